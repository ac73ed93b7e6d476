"""This module turns the session's history into the log's lines. A line's text is built only when first needed."""

from dataclasses import dataclass
from functools import cached_property

from core.corrections.consequences import corrected_title
from core.corrections.correction import members_left_out
from core.model.actions import Attack
from core.model.events import (
    Event,
    MobAttacked,
    RoundBegan,
    SharedEvent,
    TurnGiven,
)
from core.narration.log import is_logged, log_entry
from core.narration.mob_results import first_log_line
from core.session.history import History, HistoryEntry
from core.wording.view_models import LogEntry


@dataclass(frozen=True)
class LogLine:
    """A `LogLine` is one line of the log. It stands for the event at `position` in the history entry `source`."""

    source: HistoryEntry
    position: int
    # If the line stands for a mob member's attack that was struck out, and so has no event, this is the member's id.
    struck_member: int | None = None

    @property
    def event(self) -> Event:
        return self.source.events[self.position]

    @property
    def is_struck(self) -> bool:
        return bool(self.source.struck or self.struck_member)

    @property
    def heads_a_mob(self) -> bool:
        return isinstance(self.event, MobAttacked) and not self.is_struck

    @property
    def is_worth_opening(self) -> bool:
        """Return whether the log should show this line's breakdown unasked, when the line is among the newest.

        That is so for what the GM entered and for a game's own events, but not for routine lines such as a new turn.
        """
        is_the_gms_own = self.position == 0 and not isinstance(self.event, TurnGiven)
        return is_the_gms_own or not isinstance(self.event, SharedEvent)

    @property
    def under_a_mob(self) -> bool:
        return bool(self.position or self.struck_member) and isinstance(self.source.events[0], MobAttacked)

    @property
    def member(self) -> int | None:
        """Return the id of the mob member whose attack this log line shows, or None for any other line."""
        if self.struck_member:
            return self.struck_member
        return self.event.actor if self.under_a_mob and self.event.is_action else None

    @property
    def attacks(self) -> list["LogLine"]:
        """Return the lines of the single attacks that a mob's log line unfolds into, including struck-out attacks."""
        if not self.heads_a_mob:
            return []
        scene = self.source.before.scene

        def can_be_named(attack: Attack) -> bool:
            return all(who in scene for who in (attack.by, *attack.targets))

        made = (LogLine(self.source, position) for position in range(1, len(self.source.events)))
        struck = filter(can_be_named, members_left_out(self.source))
        return [*made, *(LogLine(self.source, 0, each.by) for each in struck)]

    @property
    def corrected(self) -> bool:
        return self.source.corrected and self.position == 0 and not self.struck_member

    @cached_property
    def entry(self) -> LogEntry:
        if self.struck_member:
            return LogEntry(corrected_title(self.source, self.struck_member))
        return log_entry(self.source, self.position) if self.position else first_log_line(self.source)


def _lines_of(entry: HistoryEntry) -> list[LogLine]:
    has_one_line = entry.struck or isinstance(entry.events[0], MobAttacked)
    events = entry.events[:1] if has_one_line else entry.events
    return [LogLine(entry, position) for position, event in enumerate(events) if is_logged(event)]


class LogLines:
    def __init__(self) -> None:
        self.in_order: list[LogLine] = []
        self._entries: list[HistoryEntry] = []

    def follow(self, history: History) -> None:
        """Bring the log's lines up to date with the history, rebuilding them from the first new or changed entry on."""
        same = min(len(self._entries), len(history.entries))
        while same and self._entries[same - 1] is not history.entries[same - 1]:
            same -= 1
        kept = len(self.in_order)
        while kept and self.in_order[kept - 1].source.number >= same:
            kept -= 1
        self._entries[same:] = history.entries[same:]
        self.in_order = self.in_order[:kept] + [line for entry in self._entries[same:] for line in _lines_of(entry)]

    def at(self, number: int) -> LogLine | None:
        """Return the first log line of the entry with this number, or None if the entry has no line."""
        return next((line for line in self.in_order if line.source.number == number), None)

    def shown(self, unfolded: LogLine | None) -> list[LogLine]:
        """Return the log's lines, with the attacks of the `unfolded` mob inserted under that mob's line."""
        if unfolded is None:
            return self.in_order
        after = self.in_order.index(unfolded) + 1
        return [*self.in_order[:after], *unfolded.attacks, *self.in_order[after:]]

    def round_around(self, line: LogLine) -> list[LogLine]:
        """Return the log lines of the combat round that `line` is in, with mobs' single attacks and none struck out."""
        rounds: list[list[LogLine]] = [[]]
        for each in (each for each in self.in_order if each.source.fight_id == line.source.fight_id):
            if isinstance(each.event, RoundBegan):
                rounds.append([])
            rounds[-1] += (each, *each.attacks)
        return [each for each in next(each for each in rounds if line in each) if not each.is_struck]
