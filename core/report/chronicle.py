"""This module counts up what happened in a session for the summary, as far as the GM or the players know it.

Entries that were undone or struck out do not count.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.base.i18n import _
from core.base.numbers import Number
from core.model.fight import AnyCombatant, Stage
from core.model.moment import Moment
from core.model.scene import AnyScene, Fate
from core.model.sight import UNSEEN
from core.narration.timeline import LoggedEntry, LoggedEvent
from core.narration.told_history import MeasuredBlow, ToldHistory
from core.wording.event_facts import Blow


@dataclass
class Tally:
    """A `Tally` holds one combatant's totals for the whole session, such as hits, damage and healing."""

    strikes: int = 0
    hits: int = 0
    criticals: int = 0
    fumbles: int = 0
    taken: Number = 0
    healing_given: Number = 0
    healing_received: Number = 0
    hits_taken: list[Blow] = field(default_factory=list)
    skills_used: Counter[str] = field(default_factory=Counter)
    # A status that a combatant gives to themselves is not counted.
    statuses_given: Counter[str] = field(default_factory=Counter)
    checks: int = 0
    checks_passed: int = 0


class Fall(NamedTuple):
    who: int
    round: int
    # This is the id of the attacker who brought the combatant down, or None if no other combatant in view did.
    by: int | None


@dataclass
class PlayedFight:
    """A `PlayedFight` collects what the summary tells of one fight: who took part, who fell and who left.

    `first` and `last` hold, by combatant id, the first and the last entry in which the reader saw each combatant.
    """

    told: ToldHistory
    # This is the fight's last entry that was made while it ran, or that started or stopped it.
    end: LoggedEntry
    first: dict[int, LoggedEntry] = field(default_factory=dict)
    last: dict[int, LoggedEntry] = field(default_factory=dict)
    # This has, by round number, the scene at the end of each round.
    after_round: dict[int, AnyScene] = field(default_factory=dict)
    # These are the ids of the combatants whom the players saw, even when the summary is the GM's.
    revealed: set[int] = field(default_factory=set)
    first_blow: Blow | None = None
    falls: dict[int, Fall] = field(default_factory=dict)
    # This has, by combatant id, the round in which each combatant surrendered or fled.
    left_in: dict[int, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.told.fight_name(self.end.fight_id) or self.end.after.fight.name

    @property
    def is_over(self) -> bool:
        return self.told.stage_of(self.end.fight_id) is Stage.ENDED

    def combatant(self, who: int) -> AnyCombatant:
        return self.last[who].after[who]

    def fate(self, who: int) -> Fate:
        return self.last[who].after.fate(who)

    def are_opponents(self, one: int, other: int) -> bool:
        return one in self.last and other in self.last and self.combatant(one).side != self.combatant(other).side

    def stayed(self, who: int) -> bool:
        """Return whether the reader still saw a combatant in the fight at its last entry, even if they were down."""
        return self.last[who] is self.end

    def follow(self, logged: LoggedEntry) -> None:
        """Record from a fight's next entry who is present, who has left or been seen, and the round's latest scene."""
        self.end = logged
        # The effects at the end of a round, such as poison, come in the entry that opens the next round.
        self.after_round[logged.round] = self.after_round[logged.after.fight.round] = logged.after
        for who, combatant in logged.after.fight.combatants.items():
            if combatant.is_waiting:
                continue
            self.first.setdefault(who, logged)
            self.last[who] = logged
            if combatant.withdrawn:
                self.left_in.setdefault(who, logged.round)
            if who not in self.revealed and self.told.is_in_view(logged, combatant):
                self.revealed.add(who)

    def note(self, logged: LoggedEvent, blows: Sequence[Blow]) -> None:
        """Record from one event the fight's first blow, if none came earlier, and any combatants who went down."""
        actor = logged.event.actor
        self.first_blow = self.first_blow or next(
            (each for each in blows if UNSEEN not in (each.by, each.target)), None
        )
        for who in filter(logged.moment.fell, logged.event.involved):
            self.falls.setdefault(who, Fall(who, logged.round, None if actor in (who, UNSEEN) else actor))


class Chronicle:
    """A `Chronicle` holds the facts that the summary is written from: a session's events, fights and tallies."""

    def __init__(self, told: ToldHistory) -> None:
        self.told, self.state = told, told.state
        self.entries = list(told.entries())
        self.events = [each for entry in self.entries for each in entry.events]
        self.fights: dict[int, PlayedFight] = {}
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        # This lists every blow with its event. For the players, a blow's attacker or target may be `UNSEEN`.
        self.blows: list[tuple[LoggedEvent, Moment, Blow]] = []
        # This lists all other damage whose amount the reader knows, such as a status's, with the id of its victim.
        self.harms: list[tuple[LoggedEvent, Moment, int]] = []
        # These are the events in which the GM set a rule or a die aside.
        self.overrides: list[LoggedEvent] = []
        # These are the ids of all who were away from, and all who were in, a fight at the time of some action.
        self._away, self._present = set[int](), set[int]()
        for logged in self.entries:
            fight_id, played = logged.fight_id, None
            if logged.is_play:
                if (played := self.fights.get(fight_id)) is None:
                    played = self.fights[fight_id] = PlayedFight(told, logged)
                played.follow(logged)
            for each in logged.events[logged.is_mob_attack :]:
                self._count(each, played)

    @cached_property
    def measured_blows(self) -> list[tuple[Moment, MeasuredBlow]]:
        """Return the strikes by or at the party whose damage and odds the reader may know. The odds take some work."""
        attacks = {
            logged.place: logged
            for logged, moment, blow in self.blows
            if moment.combatant(blow.by).in_party or moment.combatant(blow.target).in_party
        }
        return [(logged.moment, each) for logged in attacks.values() for each in self.told.measured_blows(logged)]

    def was_absent(self, who: int) -> bool:
        """Return whether a member of the party missed the evening: they were away whenever anyone acted."""
        return who in self._away and who not in self._present

    def fight_name(self, logged: LoggedEvent) -> str:
        return self.told.fight_name(logged.fight_id) or logged.moment.after.fight.name

    def when(self, logged: LoggedEvent) -> str:
        if logged.moment.after.fight.stage is not Stage.RUNNING:
            return _("Between fights")
        return _("{fight}, round {round}").format(fight=self.fight_name(logged), round=logged.round)

    def _count(self, logged: LoggedEvent, played: PlayedFight | None) -> None:
        facts, moment = logged.facts, logged.moment
        if facts.is_override:
            self.overrides.append(logged)
        if played:
            played.note(logged, facts.blows)
            if logged.event.actor is not None:
                self._away.update(moment.away)
                self._present.update(moment.after.fight.combatants)
        for blow in facts.blows:
            self.blows.append((logged, moment, blow))
            attacker, target = self.tallies[blow.by], self.tallies[blow.target]
            attacker.strikes += 1
            attacker.criticals += blow.critical
            attacker.fumbles += blow.fumble
            target.taken += blow.damage
            if blow.location:
                attacker.hits += 1
                target.hits_taken.append(blow)
        for use in facts.skills_used:
            self.tallies[use.who].skills_used[use.skill] += 1
        for gain in facts.statuses_gained:
            if gain.target != gain.by:
                self.tallies[gain.by].statuses_given[gain.status] += 1
        for check in facts.checks:
            self.tallies[check.who].checks += 1
            self.tallies[check.who].checks_passed += check.passed
        for harm in (each for each in facts.harms if moment.shows_numbers_of(each.target)):
            if harm.amount > 0:
                self.tallies[harm.target].taken += harm.amount
                self.harms.append((logged, moment, harm.target))
            else:
                self.tallies[harm.target].healing_received -= harm.amount
                if harm.by is not None:
                    self.tallies[harm.by].healing_given -= harm.amount
