"""The current fight's log as a list of lines, which are worded only when they are looked at."""

from dataclasses import dataclass
from functools import cached_property

from core.events import Event, RoundBegan
from core.session.history import History, HistoryEntry
from core.session.log import is_logged, log_entry
from core.view_models import LogEntry


@dataclass(frozen=True)
class LogLine:
    source: HistoryEntry
    position: int

    @property
    def event(self) -> Event:
        return self.source.events[self.position]

    def superseded(self, history: History) -> bool:
        """Whether an amendment has taken its place."""
        place = self.source.place(self.position)
        return self.event.amendable and history.holds(place) and history.standing(place) is not self.event

    @cached_property
    def entry(self) -> LogEntry:
        return log_entry(self.source, self.position)


class LogLines:
    def __init__(self) -> None:
        self.newest_first: list[LogLine] = []
        self._last: HistoryEntry | None = None

    def follow(self, history: History) -> None:
        """Adds to what it has where it can, so that a long evening costs no more than a short one."""
        done, last, current = history.done, self._last, history.state.current
        carries_on = last and last.index < len(done) and done[last.index] is last and last.fight_id == current
        added = [
            LogLine(source, position)
            for source in (done[last.index + 1 :] if last and carries_on else done)
            if source.fight_id == current
            for position, event in enumerate(source.events)
            if is_logged(event)
        ]
        self.newest_first = added[::-1] + (self.newest_first if carries_on else [])
        self._last = done[-1] if done else None

    def round_around(self, line: LogLine) -> list[LogLine]:
        """In the order in which it was played."""
        rounds: list[list[LogLine]] = [[]]
        for each in reversed(self.newest_first):
            if isinstance(each.event, RoundBegan):
                rounds.append([])
            rounds[-1].append(each)
        return next(each for each in rounds if line in each)
