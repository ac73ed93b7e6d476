"""What has been done in a session, and undoing it."""

from collections.abc import Iterator

from msgspec import Struct

from core.dice import Answers
from core.errors import InputError
from core.fight import Event
from core.i18n import _
from core.session.state import Change, SessionState
from core.view_models import Moment


class HistoryEntry(Struct, frozen=True, eq=False):
    """One GM action, with the states on either side of it. Undo goes back to `before`: nothing is inverted."""

    index: int
    events: tuple[Event, ...]
    answers: Answers
    before: SessionState
    after: SessionState
    amends: "HistoryEntry | None"

    @property
    def fight_id(self) -> int:
        return self.after.current

    @property
    def moment(self) -> Moment:
        # An amended attack may name someone who has since left the fight.
        return Moment((self.amends or self).before.scene, self.after.scene)


class History:
    def __init__(self, start: SessionState) -> None:
        self.start = start
        self.done: list[HistoryEntry] = []
        self.undone: list[HistoryEntry] = []

    @property
    def state(self) -> SessionState:
        return self.done[-1].after if self.done else self.start

    def apply(self, change: Change, answers: Answers | None = None) -> HistoryEntry:
        amends = None if change.amends is None else self.done[change.amends]
        step = HistoryEntry(len(self.done), change.events, answers or {}, self.state, change.state, amends)
        self.done.append(step)
        self.undone.clear()
        return step

    def undo(self) -> None:
        if not self.done:
            raise InputError(_("There is nothing to undo."))
        self.undone.append(self.done.pop())

    def redo(self) -> None:
        if not self.undone:
            raise InputError(_("There is nothing to redo."))
        self.done.append(self.undone.pop())

    def this_fight(self) -> Iterator[HistoryEntry]:
        """The current fight's steps, the latest first."""
        current = self.state.current
        return (step for step in reversed(self.done) if step.fight_id == current)

    def standing_version(self, step: HistoryEntry) -> HistoryEntry:
        """The latest amendment of an attack, or the attack itself."""
        original = step.amends or step
        return next((each for each in reversed(self.done[original.index :]) if each.amends is original), original)

    def standing_events(self) -> Iterator[tuple[HistoryEntry, Event]]:
        """Every event in order, with each amended attack replaced where it stood by its latest version."""
        latest = {step.amends.index: step for step in self.done if step.amends}
        for step in self.done:
            if step.amends:
                yield from ((step, event) for event in step.events[1:])
            else:
                yield step, latest.get(step.index, step).events[0]
                yield from ((step, event) for event in step.events[1:])
