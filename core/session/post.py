"""Entries of the log as a post for a forum or a chat: prose, with each die and its owner, and no bookkeeping."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from core import events
from core.fight import Stage
from core.i18n import _, listed, ngettext
from core.session.audience import Audience
from core.session.history import EventPlace
from core.session.timeline import Logged, LoggedEntry, entries_of_fight, logged_entry
from core.session.verdicts import entry_verdict, told_together, verdict_on
from core.verdicts import Rolled, spoken_names


class Extent(Enum):
    ENTRY = auto()
    ROUND = auto()
    FIGHT = auto()


class Passage(NamedTuple):
    round: int
    text: str
    dice: str = ""


def _dice(logged: Iterable[Logged], audience: Audience) -> str:
    rolls: list[Rolled] = []
    for each in logged:
        event, moment = each.event, audience.moment(each)
        if event.actor is None or moment.sees(event.actor):
            rolls += each.entry.after.game.verdicts.rolls(event, moment)
    by_owner = (
        _("{owner}: {dice}").format(owner=owner, dice=listed(" ".join(filter(None, roll[1:])) for roll in own))
        for owner, own in groupby(rolls, key=lambda roll: roll.owner)
    )
    return " · ".join(by_owner)


def _aside(logged: Logged, audience: Audience) -> str:
    """What belongs in the story and is worth no verdict."""
    event, moment = logged.event, audience.moment(logged)
    seen = list(filter(moment.sees, event.involved))
    match event:
        case events.Noted() if audience.may_read(logged):
            return event.text
        case events.FightStarted():
            in_view = [each.id for each in moment.after.combatants if moment.sees(each.id)]
            return _("The fight begins, with {names}.").format(names=spoken_names(moment, in_view)) if in_view else ""
        case events.Moved() if seen:
            return ngettext("{names} moves.", "{names} move.", len(seen)).format(names=spoken_names(moment, seen))
    return ""


def _passage(logged: Logged, audience: Audience, number: int) -> Iterator[Passage]:
    if told := verdict_on(logged, audience):
        yield Passage(number, told.text, _dice([logged], audience))
    elif aside := _aside(logged, audience):
        yield Passage(number, aside)


def _entry_passages(logged: LoggedEntry, audience: Audience) -> Iterator[Passage]:
    if logged.is_a_mobs:
        if told := entry_verdict(logged, audience):
            yield Passage(logged.events[0].round, told.text, _dice(logged.events, audience))
        return
    number = logged.events[0].round if logged.events else 0
    for each in told_together(logged.events):
        number = each.event.number if isinstance(each.event, events.RoundBegan) else number
        yield from _passage(each, audience, number)


def passages(entries: Iterable[LoggedEntry], audience: Audience) -> Iterator[Passage]:
    return (passage for entry in entries for passage in _entry_passages(entry, audience))


def _written(told: Iterable[Passage]) -> Iterator[str]:
    return (f"{each.text}\n({each.dice})" if each.dice else each.text for each in told)


def post(audience: Audience, place: EventPlace, extent: Extent) -> str:
    """Of the event at `place`, or of its round or fight. Nothing, where there is nothing for this audience."""
    logged = logged_entry(audience.history, place.entry)
    if extent is Extent.ENTRY:
        if logged.is_a_mobs and place.position == 0:
            return "\n\n".join(_written(_entry_passages(logged, audience)))
        picked = (each for each in logged.events if each.position == place.position)
        return "\n\n".join(text for each in picked for text in _written(_passage(each, audience, each.round)))
    fight, entry = audience.history.state.fights[logged.entry.fight_id], logged.entry
    began = [each.number for each in entry.events[: place.position + 1] if isinstance(each, events.RoundBegan)]
    wanted = began[-1] if began else entry.before.fights.get(entry.fight_id, fight).round
    parts = []
    told = passages(entries_of_fight(audience.history, entry.fight_id), audience)
    for number, in_round in groupby(told, key=lambda passage: passage.round):
        if extent is Extent.FIGHT or number == wanted:
            parts += [_("Round {number}").format(number=number)] if number else []
            parts += _written(in_round)
    named = extent is Extent.FIGHT and parts and not (audience.players and fight.stage is Stage.PREPARED)
    return "\n\n".join([fight.name, *parts] if named else parts)
