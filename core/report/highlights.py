"""This module finds the summary's highlights: the session's records, and each player character's best moment."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from core.base.i18n import _, listed, pgettext
from core.base.numbers import Number, show_chance
from core.model.events import SharedEvent
from core.model.fight import AnyCombatant
from core.model.sight import UNSEEN
from core.narration.timeline import LoggedEvent
from core.narration.verdicts import verdict_on
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Table
from core.wording.event_facts import Blow, EventFacts, landed
from core.wording.harm import harm_sentences
from core.wording.nouns import named
from core.wording.sentences import paragraph, say

_LONG_ODDS = _CLOSE_CALL = Fraction(1, 2)


class _Merit(NamedTuple):
    """A `_Merit` scores one event as a candidate for a character's best moment.

    Merits are compared field by field, so the first field weighs most. Damage is last, since the players do not know
    it.
    """

    felled: int = 0
    criticals: int = 0
    healed: Number = 0
    hits_and_statuses: int = 0
    other_successes: int = 0
    damage: Number = 0


def _in_brief(logged: LoggedEvent) -> str:
    told = verdict_on(logged)
    return told._replace(announcements=told.announcements[:1]).text if told else ""


def _effect_on_target(chronicle: Chronicle, logged: LoggedEvent, who: int, only: Blow | None = None) -> str:
    """Return a text on what an attack did to one target or, if `only` is given, on what that one blow did.

    For an event with at most one blow, return the event's shortened verdict.
    """
    game, moment = chronicle.state.game, logged.moment
    blows = logged.facts.blows
    if len(blows) <= 1:
        return _in_brief(logged)
    hits = [only] if only else landed(each for each in blows if each.target == who)
    opening = say(_("{attacker} attacks."), attacker=named(moment, blows[0].by)) if moment.sees(blows[0].by) else ""
    return paragraph([opening, *harm_sentences(hits, moment, game.narrator.damage_words(moment))])


def _with_fight_and_round(chronicle: Chronicle, logged: LoggedEvent, text: str) -> str:
    return f"{text}\n({chronicle.when(logged)})"


def _was_out(logged: LoggedEvent, who: int) -> bool:
    """Return whether a combatant was already out of the fight before an event. Striking them is no feat."""
    before = logged.moment.before
    return who in before and not before.fighting(who)


def _hit_points_restored(logged: LoggedEvent, who: int) -> Number:
    """Return how much an event raised a combatant's health, in the game's own measure, or 0 if it did not."""
    health = logged.game.labels.health
    return max(health(logged.moment.after, who).level - health(logged.moment.before, who).level, 0)


def _actors_merit(logged: LoggedEvent, actor: int, facts: EventFacts) -> _Merit:
    """Return an action's `_Merit`, its score as the actor's best moment. If an ally goes down, the score is zero."""
    event, moment = logged.event, logged.moment
    allies = {who for who in event.involved if moment.combatant(who).side == moment.combatant(actor).side}
    if any(map(moment.fell, allies)):
        return _Merit()
    attacked_allies = allies & {each.target for each in facts.blows}
    blows = [each for each in facts.blows if each.target not in allies and not _was_out(logged, each.target)]
    healed = {each.target for each in facts.harms if each.by == actor and moment.shows_numbers_of(each.target)}
    statuses = sum(each.target not in (actor, *attacked_allies) for each in facts.statuses_gained)
    return _Merit(
        felled=sum(map(moment.fell, {each.target for each in blows})),
        criticals=sum(each.critical for each in blows),
        healed=sum(_hit_points_restored(logged, who) for who in healed),
        hits_and_statuses=sum(bool(each.location) for each in blows) + statuses,
        damage=sum(each.damage for each in blows),
    )


def _merits(logged: LoggedEvent) -> Iterator[tuple[int, _Merit]]:
    if (actor := logged.event.actor) == UNSEEN:
        return
    facts = logged.facts
    blows = facts.blows
    yield from ((each.target, _Merit(other_successes=1)) for each in blows if len(blows) == 1 and not each.location)
    yield from ((each.who, _Merit(other_successes=2)) for each in facts.checks if each.passed)
    if actor is not None:
        yield actor, _actors_merit(logged, actor, facts)


def best_moments(chronicle: Chronicle) -> dict[int, tuple[str, str]]:
    """Return each party member's best moment by id, as two texts: when the moment was, and what happened."""
    party, best = {each.id for each in chronicle.state.party}, dict[int, LoggedEvent]()
    merits: defaultdict[int, _Merit] = defaultdict(_Merit)
    for logged in chronicle.events:
        if not isinstance(logged.event, SharedEvent) and not party.isdisjoint(logged.event.involved):
            for who, merit in _merits(logged):
                if who in party and merit > merits[who]:
                    merits[who], best[who] = merit, logged
    return {who: (chronicle.when(logged), _in_brief(logged)) for who, logged in best.items()}


def _hardest_blow(chronicle: Chronicle) -> Iterator[list[str]]:
    known = (
        (logged, moment, blow)
        for logged, moment, blow in chronicle.blows
        if blow.damage and blow.location and moment.shows_numbers_of(blow.target)
    )
    if hardest := max(known, key=lambda each: each[2].damage, default=None):
        logged, _moment, blow = hardest
        label = _("The hardest blow taken") if chronicle.told.for_players else _("The hardest blow")
        damage = _("{damage} damage").format(damage=chronicle.state.game.labels.damage_text(blow.damage))
        yield [
            label,
            damage,
            _with_fight_and_round(chronicle, logged, _effect_on_target(chronicle, logged, blow.target, blow)),
        ]


def _longest_odds(chronicle: Chronicle) -> Iterator[list[str]]:
    least, found = _LONG_ODDS, None
    for logged in (each for each in chronicle.events if not isinstance(each.event, SharedEvent)):
        moment = logged.moment
        for shot in chronicle.state.game.rules.long_shots(moment.before, logged.event):
            is_a_feat = shot.chance < least and not any(_was_out(logged, each.target) for each in logged.facts.blows)
            if is_a_feat and UNSEEN not in logged.event.involved:
                known = shot.against is None or moment.shows_numbers_of(shot.against)
                if known and moment.combatant(shot.who).is_open_to_players:
                    least, found = shot.chance, (logged, moment.name(shot.who))
    if found:
        figure = _("{name}, at {chance}").format(name=found[1], chance=show_chance(least))
        yield [_("The longest odds beaten"), figure, _with_fight_and_round(chronicle, found[0], _in_brief(found[0]))]


def _closest_call(chronicle: Chronicle) -> Iterator[list[str]]:
    least, found = _CLOSE_CALL, None
    struck = [(logged, moment, blow.target) for logged, moment, blow in chronicle.blows if blow.damage]
    for logged, moment, who in (*struck, *chronicle.harms):
        if moment.combatant(who).is_open_to_players and who in moment.after and moment.after.fighting(who):
            health = chronicle.state.game.labels.health(moment.after, who)
            if health.left < least:
                least, found = health.left, (logged, who, f"{moment.name(who)}: {health.text}")
    if found:
        logged, who, figure = found
        yield [
            _("The closest call"),
            figure,
            _with_fight_and_round(chronicle, logged, _effect_on_target(chronicle, logged, who)),
        ]


def _criticals_and_fumbles(chronicle: Chronicle, characters: list[AnyCombatant]) -> Iterator[list[str]]:
    tallies = [(each.name, chronicle.tallies[each.id]) for each in characters]
    criticals, fumbles = (
        [(name, each.criticals) for name, each in tallies],
        [(name, each.fumbles) for name, each in tallies],
    )
    for label, counts in ((_("Criticals"), criticals), (_("Fumbles"), fumbles)):
        if total := sum(count for _name, count in counts):
            yield [label, str(total), listed(f"{name} ×{count}" for name, count in counts if count)]


def records_section(chronicle: Chronicle, characters: list[AnyCombatant]) -> Iterator[Block]:
    rows = [
        *_hardest_blow(chronicle),
        *_longest_odds(chronicle),
        *_closest_call(chronicle),
        *_criticals_and_fumbles(chronicle, characters),
    ]
    if rows:
        yield Heading(_("The evening’s records"))
        yield Table([_("Record"), pgettext("a record", "Figure"), _("What happened")], rows)
