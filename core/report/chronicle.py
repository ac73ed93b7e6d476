"""What happened in a session, counted from the entries that still stand."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from core.events import Event
from core.fight import AnyCombatant, Stage
from core.numbers import Number
from core.scene import Fate
from core.session.history import History, HistoryEntry
from core.session.state import SessionState
from core.view_models import Feat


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
    # By the name of the skill or status.
    feats: defaultdict[Feat, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


@dataclass
class PlayedFight:
    """`first` and `last` have the state in which each combatant entered and left the fight."""

    end: SessionState
    first: dict[int, SessionState] = field(default_factory=dict)
    last: dict[int, SessionState] = field(default_factory=dict)
    after_round: dict[int, SessionState] = field(default_factory=dict)
    revealed: set[int] = field(default_factory=set)

    def combatant(self, who: int) -> AnyCombatant:
        return self.last[who].fight.combatants[who]

    def fate(self, who: int) -> Fate:
        return self.last[who].scene.fate(who)

    def follow(self, entry: HistoryEntry) -> None:
        self.end = state = entry.after
        # What the end of a round does, such as poison, comes in the entry that opens the next.
        self.after_round[entry.before.fights[entry.fight_id].round] = state
        for who, combatant in state.fight.combatants.items():
            self.first.setdefault(who, state)
            self.last[who] = state
            if not combatant.hidden:
                self.revealed.add(who)


def _is_play(entry: HistoryEntry) -> bool:
    """Resting after a fight has ended, or looking in on it later, is no part of how it went."""
    before = entry.before.fights.get(entry.fight_id)
    if before is None or entry.after.fight.stage is Stage.PREPARED:
        return False
    return Stage.RUNNING in (before.stage, entry.after.fight.stage) or entry.amends is not None


class Chronicle:
    def __init__(self, history: History) -> None:
        self.state = history.state
        self.events = [(entry, event) for entry, _position, event in history.standing_events()]
        self.amendments = [entry for entry in history.done if entry.amends]
        self.fights: dict[int, PlayedFight] = {}
        self.tallies: defaultdict[int, Tally] = defaultdict(Tally)
        for entry in filter(_is_play, history.done):
            if entry.fight_id not in self.fights:
                self.fights[entry.fight_id] = PlayedFight(entry.after)
            self.fights[entry.fight_id].follow(entry)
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
        for credit in log.credits(event):
            self.tallies[credit.who].feats[credit.feat][credit.name] += 1
        for harm in log.harms(event):
            if harm.amount > 0:
                self.tallies[harm.target].taken += harm.amount
            else:
                self.tallies[harm.target].healing_received -= harm.amount
                if harm.by is not None:
                    self.tallies[harm.by].healing_given -= harm.amount
