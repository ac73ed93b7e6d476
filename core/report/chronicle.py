"""What happened in a session, counted from the steps that still stand."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from core.fight import Combatant, Event, Stage
from core.numbers import Number
from core.session.history import History, HistoryEntry
from core.session.state import SessionState
from core.sheets import Sheet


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
    struck_at: Counter[str] = field(default_factory=Counter)


@dataclass
class PlayedFight:
    """`first` and `last` have the state in which each combatant entered and left the fight."""

    end: SessionState
    first: dict[int, SessionState] = field(default_factory=dict)
    last: dict[int, SessionState] = field(default_factory=dict)
    after_round: dict[int, SessionState] = field(default_factory=dict)
    revealed: set[int] = field(default_factory=set)

    def combatant(self, who: int) -> Combatant[Sheet]:
        return self.last[who].fight.combatants[who]

    def follow(self, step: HistoryEntry) -> None:
        self.end = state = step.after
        # What the end of a round does, such as poison, comes in the step that opens the next.
        self.after_round[step.before.fights[step.fight_id].round] = state
        for who, combatant in state.fight.combatants.items():
            self.first.setdefault(who, state)
            self.last[who] = state
            if not combatant.hidden:
                self.revealed.add(who)


def _is_play(step: HistoryEntry) -> bool:
    """Resting after a fight has ended, or looking in on it later, is no part of how it went."""
    before = step.before.fights.get(step.fight_id)
    if before is None or step.after.fight.stage is Stage.PREPARED:
        return False
    return Stage.RUNNING in (before.stage, step.after.fight.stage) or step.amends is not None


class Chronicle:
    def __init__(self, history: History) -> None:
        self.state = history.state
        self.events: list[tuple[HistoryEntry, Event]] = list(history.standing_events())
        self.amendments = [step for step in history.done if step.amends]
        self.fights: dict[int, PlayedFight] = {}
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        for step in filter(_is_play, history.done):
            if step.fight_id not in self.fights:
                self.fights[step.fight_id] = PlayedFight(step.after)
            self.fights[step.fight_id].follow(step)
        self.revealed = {who for fight in self.fights.values() for who in fight.revealed}
        for _step, event in self.events:
            self._count(event)

    def _count(self, event: Event) -> None:
        log = self.state.game.log
        for blow in log.blows(event):
            attacker, target = self.tallies[blow.by], self.tallies[blow.target]
            attacker.strikes += 1
            attacker.criticals += blow.critical
            attacker.fumbles += blow.fumble
            attacker.dealt += blow.damage
            target.taken += blow.damage
            if blow.location:
                attacker.hits += 1
                target.struck_at[blow.location] += 1
        for harm in log.harms(event):
            if harm.amount > 0:
                self.tallies[harm.target].taken += harm.amount
            else:
                self.tallies[harm.target].healing_received -= harm.amount
                if harm.by is not None:
                    self.tallies[harm.by].healing_given -= harm.amount
