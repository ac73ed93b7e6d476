"""Long work that never holds the window up: in short steps between its events, and on another thread."""

import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Event, Thread
from time import perf_counter
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")
# It yields between its steps: True to be left alone for a moment, as while it waits for another thread.
Work = Generator[bool | None, None, T]

_SECONDS_AT_A_TIME = 0.01
_WAITING_MILLISECONDS = 4
# Qt gives up Python's lock many times while it paints, and each time waits this long to have it back.
_SWITCH_SECONDS = 0.0002


def in_a_thread(run: Callable[[], T]) -> Work[T]:
    """For what touches no widget and nothing that can change. What it raises is raised here."""
    result: Future[T] = Future()

    def running() -> None:
        try:
            result.set_result(run())
        except Exception as error:
            result.set_exception(error)

    sys.setswitchinterval(_SWITCH_SECONDS)
    Thread(target=running).start()
    while not result.done():
        yield True
    return result.result()


def each_from_a_thread(items: Iterable[T], take: Callable[[list[T]], Work[None]]) -> Work[None]:
    """`take` is given those that have come since it last was. Closing this stops the thread after its next item."""
    ready: SimpleQueue[T] = SimpleQueue()
    stopped = Event()

    def produce() -> None:
        for item in items:
            ready.put(item)
            if stopped.is_set():
                return

    def take_the_ready() -> Work[None]:
        if batch := [ready.get() for _item in range(ready.qsize())]:
            yield from take(batch)

    try:
        for waiting in in_a_thread(produce):
            yield from take_the_ready()
            yield waiting
        yield from take_the_ready()
    finally:
        stopped.set()


def finished(work: Work[T]) -> T:
    """All at once, where there is no window to keep alive."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class Job(QObject):
    """Does one piece of work at a time, for as long as its parent lives."""

    # It has begun, done some more, or ended.
    advanced = Signal()

    def __init__(self, parent: QObject, attempt: Callable[[Callable[[], None]], None] = lambda run: run()) -> None:
        """`attempt` runs each step, and shows a refusal."""
        super().__init__(parent)
        self._work: Work[None] | None = None
        self._attempt = attempt
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(self, work: Work[None]) -> None:
        self.cancel()
        self._work = work
        self._timer.start(0)
        self.advanced.emit()

    def cancel(self) -> None:
        work, self._work = self._work, None
        self._timer.stop()
        if work:
            work.close()
            self.advanced.emit()

    def finish(self) -> None:
        while self.running:
            self._advance()

    def _advance(self) -> None:
        try:
            self._attempt(self._take_steps)
        finally:
            self.advanced.emit()

    def _take_steps(self) -> None:
        work, self._work, end = self._work, None, perf_counter() + _SECONDS_AT_A_TIME
        for waiting in work or ():
            if waiting or perf_counter() > end:
                self._work = work
                self._timer.start(_WAITING_MILLISECONDS if waiting else 0)
                return
