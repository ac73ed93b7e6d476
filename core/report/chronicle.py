"""What happened in a session, as far as one audience knows, counted from the entries that still stand."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from core.fight import AnyCombatant, Stage
from core.i18n import _
from core.moment import Moment
from core.numbers import Number
from core.scene import AnyScene, Fate
from core.session.audience import Audience
from core.session.history import HistoryEntry
from core.session.timeline import Logged, LoggedEntry, logged_entries
from core.view_models import Blow, Feat


@dataclass
class Tally:
    strikes: int = 0
    hits: int = 0
    criticals: int = 0
    fumbles: int = 0
    dealt: Number = 0
    taken: Number = 0
    healing_given: Number = 0
    healing_received: Number = 0
    hits_taken: list[Blow] = field(default_factory=list)
    # By the name of the skill or status.
    feats: defaultdict[Feat, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


class Fall(NamedTuple):
    who: int
    round: int
    # None where nobody in view did it.
    by: int | None


@dataclass
class PlayedFight:
    """`first` and `last` have the entries with which each combatant came into the audience's view, and left it."""

    audience: Audience
    end: LoggedEntry
    first: dict[int, LoggedEntry] = field(default_factory=dict)
    last: dict[int, LoggedEntry] = field(default_factory=dict)
    after_round: dict[int, AnyScene] = field(default_factory=dict)
    # Those whom the players saw, whoever the audience is.
    revealed: set[int] = field(default_factory=set)
    first_blow: Blow | None = None
    falls: dict[int, Fall] = field(default_factory=dict)
    # The round in which each surrendered or fled.
    left_in: dict[int, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.audience.history.state.fights.get(self.end.entry.fight_id, self.end.after.fight).name

    @property
    def is_over(self) -> bool:
        return (
            self.audience.history.state.fights.get(self.end.entry.fight_id, self.end.after.fight).stage is Stage.ENDED
        )

    def combatant(self, who: int) -> AnyCombatant:
        known = self.audience.as_known(self.last[who].entry, self.last[who].after[who])
        assert known is not None
        return known

    def fate(self, who: int) -> Fate:
        return self.last[who].after.fate(who)

    def stayed(self, who: int) -> bool:
        return self.last[who] is self.end

    def follow(self, logged: LoggedEntry, players: Audience) -> None:
        self.end, entry = logged, logged.entry
        # What the end of a round does, such as poison, comes in the entry that opens the next.
        number = entry.before.fights[entry.fight_id].round
        self.after_round[number] = self.after_round[logged.after.fight.round] = logged.after
        for who, combatant in logged.after.fight.combatants.items():
            if self.audience.sees(entry, combatant):
                self.first.setdefault(who, logged)
                self.last[who] = logged
                if combatant.withdrawn:
                    self.left_in.setdefault(who, number)
            if who not in self.revealed and players.sees(entry, combatant):
                self.revealed.add(who)

    def note(self, logged: Logged, moment: Moment, blows: list[Blow]) -> None:
        actor = logged.event.actor
        self.first_blow = self.first_blow or next((each for each in blows if moment.sees(each.by)), None)
        for who in filter(moment.fell, logged.event.involved):
            if moment.sees(who):
                by = actor if actor is not None and actor != who and moment.sees(actor) else None
                self.falls.setdefault(who, Fall(who, logged.round, by))


def _is_play(entry: HistoryEntry) -> bool:
    """Resting after a fight has ended, or looking in on it later, is no part of how it went."""
    before = entry.before.fights.get(entry.fight_id)
    return before is not None and Stage.RUNNING in (before.stage, entry.after.fight.stage)


class Chronicle:
    def __init__(self, audience: Audience) -> None:
        self.audience, self.state = audience, audience.history.state
        self.entries = list(logged_entries(audience.history))
        self.events = [each for entry in self.entries for each in entry.events]
        self.fights: dict[int, PlayedFight] = {}
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        # Every blow on someone in view, with its event. Whoever struck it may be hidden.
        self.blows: list[tuple[Logged, Moment, Blow]] = []
        # All other damage whose figure is known, such as a status's, by whom it hurt.
        self.harms: list[tuple[Logged, Moment, int]] = []
        players = audience if audience.players else Audience(audience.history, players=True)
        for logged in self.entries:
            fight_id, played = logged.entry.fight_id, None
            if _is_play(logged.entry):
                if (played := self.fights.get(fight_id)) is None:
                    played = self.fights[fight_id] = PlayedFight(audience, logged)
                played.follow(logged, players)
            for each in logged.events[logged.is_a_mobs :]:
                self._count(each, played)

    def fight_name(self, logged: Logged) -> str:
        return self.state.fights.get(logged.entry.fight_id, logged.entry.after.fight).name

    def when(self, logged: Logged) -> str:
        if logged.entry.after.fight.stage is not Stage.RUNNING:
            return _("Between fights")
        return _("{fight}, round {round}").format(fight=self.fight_name(logged), round=logged.round)

    def _count(self, logged: Logged, played: PlayedFight | None) -> None:
        log, event, moment = self.state.game.log, logged.event, self.audience.moment(logged)
        blows = [blow for blow in log.blows(event) if moment.sees(blow.target)]
        if played:
            played.note(logged, moment, blows)
        for blow in blows:
            self.blows.append((logged, moment, blow))
            attacker, target = self.tallies[blow.by], self.tallies[blow.target]
            attacker.strikes += 1
            attacker.criticals += blow.critical
            attacker.fumbles += blow.fumble
            attacker.dealt += blow.damage
            target.taken += blow.damage
            if blow.location:
                attacker.hits += 1
                target.hits_taken.append(blow)
        # An attack on nobody in view is not told, so its skills are not counted.
        for credit in log.credits(event) if blows or not any(log.blows(event)) else ():
            if credit.on is None or moment.sees(credit.on):
                self.tallies[credit.who].feats[credit.feat][credit.name] += 1
        for harm in (each for each in log.harms(event) if moment.shows_numbers_of(each.target)):
            if harm.amount > 0:
                self.tallies[harm.target].taken += harm.amount
                self.harms.append((logged, moment, harm.target))
            else:
                self.tallies[harm.target].healing_received -= harm.amount
                if harm.by is not None:
                    self.tallies[harm.by].healing_given -= harm.amount
