"""This module words, for a post, the events that have no verdict, such as a note or a move."""

from collections.abc import Callable, Iterable, Sequence

from core.base.i18n import _, ngettext
from core.model import events
from core.model.fight import AnyCombatant
from core.model.moment import Moment
from core.model.sheets import PARTY
from core.narration.timeline import LoggedEvent
from core.wording.grammar import Words, all_of
from core.wording.nouns import Cast, all_named, number_word
from core.wording.sentences import say


def line_up_sentence(present: Sequence[AnyCombatant], name: Callable[[Iterable[AnyCombatant]], Words]) -> str:
    """Return the sentence that says who faces whom as a fight begins. `name` words a list of combatants."""
    party, others = ([each for each in present if (each.side == PARTY) is wanted] for wanted in (True, False))
    if len(present) == 2 and all(each.in_a_duel for each in present):
        party, others = [present[0]], [present[1]]
    if not (party and others):
        return say(_("The fight begins, with {names}."), names=name(present))
    template = ngettext("{party} faces {others}.", "{party} face {others}.", len(party))
    return say(template, party=name(party), others=name(others))


def _move_sentence(event: events.Moved, moment: Moment) -> str:
    names = all_named(moment, event.involved)
    if len(event.routes) > 1 or not (squares := event.routes[0].cost):
        return say(ngettext("{names} moves.", "{names} move.", names.count), names=names)
    template = ngettext("{name} moves one square.", "{name} moves {count} squares.", squares)
    return say(template, name=names, count=number_word(squares))


def sentence_without_verdict(logged: LoggedEvent) -> str:
    """Return a post's sentence for an event that has no verdict, such as a note or a move, or "" to leave it out."""
    event, moment = logged.event, logged.moment
    match event:
        case events.Noted():
            return event.text
        case events.FightStarted() if present := [each for each in moment.after.combatants if not each.is_waiting]:
            cast = Cast(moment.after.combatants)
            return line_up_sentence(present, lambda who: all_of(cast.groups(who, introducing=True)))
        case events.Moved():
            return _move_sentence(event, moment)
    return ""
