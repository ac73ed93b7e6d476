"""This module runs the forecast window's simulations off the window's thread, one at a time, the most urgent first."""

from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from time import perf_counter
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from core.base.errors import KyushoError
from gui.jobs import Job, Work, in_a_thread

T = TypeVar("T")

# The window shows a task's latest result this often, and a more urgent task waits no longer than this.
_SECONDS_BETWEEN_RESULTS = 0.25
_SECONDS_BEFORE_THE_FIRST_RESULT = 0.1


class Kind(IntEnum):
    """A `Kind` names a task. Only one of each kind runs, and an earlier kind goes first."""

    FIRST_FIGURES = auto()
    UNPLAYED = auto()
    TUNING = auto()
    EVENING = auto()
    FORECAST = auto()
    WITHOUT_SKILLS = auto()
    INFLUENCES = auto()


class Task(NamedTuple, Generic[T]):
    """A `Task` is a simulation that yields its whole result so far, or None, after each batch of fights."""

    results: Iterator[T | None]
    show: Callable[[T], None]
    # This says what is being done, and `progress` how much of it is done, from 0 to 1.
    activity: str
    progress: Callable[[], float]
    finish: Callable[[], None] = lambda: None


def _latest(results: Iterator[T | None], seconds: float) -> tuple[T | None, bool]:
    """Return the last result that comes within some seconds, if any, and whether there are no more."""
    latest, end = None, perf_counter() + seconds
    for each in results:
        latest = latest if each is None else each
        if perf_counter() > end:
            return latest, False
    return latest, True


class Tasks(QObject):
    # This signal fires when a task has been added, has made progress, or has ended.
    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tasks: dict[Kind, Task[Any]] = {}
        self._job = Job(self)

    def __contains__(self, kind: Kind) -> bool:
        return kind in self._tasks

    @property
    def current(self) -> Task[Any] | None:
        return self._tasks[min(self._tasks)] if self._tasks else None

    def start(self, kind: Kind, task: Task[Any]) -> None:
        self._tasks[kind] = task
        if not self._job.running:
            self._job.start(self._work())
        self.changed.emit()

    def cancel(self, *kinds: Kind) -> None:
        """Drop the tasks of some kinds, or else all of them. The batch under way ends by itself, and is ignored."""
        self._tasks = {kind: task for kind, task in self._tasks.items() if kinds and kind not in kinds}
        self.changed.emit()

    def _step(self, kind: Kind, task: Task[Any]) -> Work[None]:
        seconds = _SECONDS_BEFORE_THE_FIRST_RESULT if kind is Kind.FIRST_FIGURES else _SECONDS_BETWEEN_RESULTS
        try:
            latest, is_finished = yield from in_a_thread(lambda: _latest(task.results, seconds))
        except KyushoError as error:
            if self._tasks.get(kind) is task:
                del self._tasks[kind]
                self.failed.emit(error)
            return
        if self._tasks.get(kind) is task:
            if is_finished:
                del self._tasks[kind]
            if latest is not None:
                task.show(latest)
            if is_finished:
                task.finish()

    def _work(self) -> Work[None]:
        while self._tasks:
            yield from self._step(min(self._tasks), self._tasks[min(self._tasks)])
            self.changed.emit()
