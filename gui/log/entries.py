"""The current fight's log as a list of lines, which are worded only when they are looked at."""

from dataclasses import dataclass
from functools import cached_property

from core.events import DiceRolled, Event, FateSet, MobAttacked, Revealed, RoundBegan, SharedEvent, SheetEdited
from core.session.history import EventPlace, History, HistoryEntry
from core.session.log import is_logged, word_event
from core.session.mob_results import mob_entry
from core.session.timeline import logged_entry
from core.view_models import LogEntry


@dataclass(frozen=True)
class LogLine:
    history: History
    source: HistoryEntry
    position: int
    # Any amendment may change what a line says, so a line holds only for as long as this is the latest.
    last_amendment: HistoryEntry | None

    @property
    def place(self) -> EventPlace:
        return EventPlace(self.source.index, self.position)

    @property
    def event(self) -> Event:
        return self.source.events[self.position]

    @property
    def heads_a_mob(self) -> bool:
        return isinstance(self.event, MobAttacked)

    @property
    def is_news(self) -> bool:
        """Whether it is something that the table is told, and no mere bookkeeping."""
        if isinstance(event := self.event, SheetEdited):
            return any(map(self.source.moment.unmasked, event.who))
        return not isinstance(event, SharedEvent) or isinstance(event, DiceRolled | MobAttacked | FateSet | Revealed)

    @property
    def under_a_mob(self) -> bool:
        return self.position > 0 and isinstance(self.source.events[0], MobAttacked)

    @property
    def attacks(self) -> list["LogLine"]:
        """Those that a mob's line opens into."""
        positions = range(1, len(self.source.events)) if self.heads_a_mob else ()
        return [LogLine(self.history, self.source, position, self.last_amendment) for position in positions]

    @cached_property
    def amended(self) -> bool:
        return any(self.history.standing(each.place) is not each.event for each in (self, *self.attacks))

    @cached_property
    def entry(self) -> LogEntry:
        logged = logged_entry(self.history, self.source.index)
        if self.heads_a_mob:
            return mob_entry(logged)
        own = next(each for each in logged.events if each.place == self.place)
        return word_event(self.source.after.game, own.event, own.moment)


class LogLines:
    def __init__(self) -> None:
        self.in_order: list[LogLine] = []
        self._last: HistoryEntry | None = None
        self._last_amendment: HistoryEntry | None = None

    def follow(self, history: History) -> None:
        """Adds to what it has where it can, so that a long evening costs no more than a short one."""
        done, last, current = history.done, self._last, history.state.current
        amendment = history.amendments[-1] if history.amendments else None
        carries_on = last and last.index < len(done) and done[last.index] is last and last.fight_id == current
        carries_on = carries_on and amendment is self._last_amendment
        lines = (
            LogLine(history, source, position, amendment)
            for source in (done[last.index + 1 :] if last and carries_on else done)
            if source.fight_id == current
            for position, event in enumerate(source.events)
            if is_logged(event) and not (source.amends and position == 0)
        )
        self.in_order = (self.in_order if carries_on else []) + [line for line in lines if not line.under_a_mob]
        self._last, self._last_amendment = done[-1] if done else None, amendment

    def at(self, entry: int) -> LogLine | None:
        """The first line of a history entry."""
        return next((line for line in self.in_order if line.source.index == entry), None)

    def shown(self, unfolded: LogLine | None) -> list[LogLine]:
        """With one mob's attacks under its line."""
        if unfolded is None:
            return self.in_order
        after = self.in_order.index(unfolded) + 1
        return [*self.in_order[:after], *unfolded.attacks, *self.in_order[after:]]

    def round_around(self, line: LogLine) -> list[LogLine]:
        rounds: list[list[LogLine]] = [[]]
        for each in self.in_order:
            if isinstance(each.event, RoundBegan):
                rounds.append([])
            rounds[-1] += (each, *each.attacks)
        return next(each for each in rounds if line in each)
