"""The current fight's log as a list of lines, which are worded only when they are looked at."""

from dataclasses import dataclass
from functools import cached_property

from core.events import Event, MobAttacked, RoundBegan
from core.session.history import History, HistoryEntry
from core.session.log import is_logged, log_entry
from core.session.mob_results import mob_entry
from core.view_models import LogEntry


@dataclass(frozen=True)
class LogLine:
    history: History
    source: HistoryEntry
    position: int

    @property
    def event(self) -> Event:
        return self.source.events[self.position]

    @property
    def heads_a_mob(self) -> bool:
        return isinstance(self.event, MobAttacked)

    @property
    def under_a_mob(self) -> bool:
        return self.position > 0 and isinstance(self.source.events[0], MobAttacked)

    @property
    def attacks(self) -> list["LogLine"]:
        """Those that a mob's line opens into."""
        positions = range(1, len(self.source.events)) if self.heads_a_mob else ()
        return [LogLine(self.history, self.source, position) for position in positions]

    @property
    def superseded(self) -> bool:
        """Whether an amendment has taken its place."""
        history, place = self.history, self.source.place(self.position)
        return self.event.amendable and history.holds(place) and history.standing(place) is not self.event

    @cached_property
    def _as_logged(self) -> LogEntry:
        return log_entry(self.source, self.position)

    @property
    def entry(self) -> LogEntry:
        """A mob's totals follow the amendments to its attacks."""
        return mob_entry(self.history, self.source) if self.heads_a_mob else self._as_logged


class LogLines:
    def __init__(self) -> None:
        self.newest_first: list[LogLine] = []
        self._last: HistoryEntry | None = None

    def follow(self, history: History) -> None:
        """Adds to what it has where it can, so that a long evening costs no more than a short one."""
        done, last, current = history.done, self._last, history.state.current
        carries_on = last and last.index < len(done) and done[last.index] is last and last.fight_id == current
        lines = (
            LogLine(history, source, position)
            for source in (done[last.index + 1 :] if last and carries_on else done)
            if source.fight_id == current
            for position, event in enumerate(source.events)
            if is_logged(event)
        )
        added = [line for line in lines if not line.under_a_mob]
        self.newest_first = added[::-1] + (self.newest_first if carries_on else [])
        self._last = done[-1] if done else None

    def shown(self, unfolded: LogLine | None) -> list[LogLine]:
        """With one mob's attacks under its line."""
        if unfolded is None:
            return self.newest_first
        after = self.newest_first.index(unfolded) + 1
        return [*self.newest_first[:after], *unfolded.attacks, *self.newest_first[after:]]

    def round_around(self, line: LogLine) -> list[LogLine]:
        """In the order in which it was played."""
        rounds: list[list[LogLine]] = [[]]
        for each in reversed(self.newest_first):
            if isinstance(each.event, RoundBegan):
                rounds.append([])
            rounds[-1] += (each, *each.attacks)
        return next(each for each in rounds if line in each)
