"""This module runs long work without freezing the window: a little at a time between Qt's events, or on a thread."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Event, Thread
from time import perf_counter, sleep
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")
# `Work` is a generator that does a long task and yields often, so that Qt can handle events. A step is the code between
# two yields. The generator yields True to ask for a pause, as when waiting for a thread.
Work = Generator[bool | None, None, T]

_SECONDS_AT_A_TIME = 0.01
_WAITING_MILLISECONDS = 4
# Qt releases Python's global lock many times while it paints, and each time waits this long to get the lock back.
_SWITCH_SECONDS = 0.0002
_POLLING_MILLISECONDS = 100
# Python collects garbage on whichever thread happens to allocate. A Qt object that is destroyed on another thread takes
# one of Qt's locks and then waits for Python's, while the window's thread may do the reverse, and both hang. So
# automatic collection is off while any of these threads runs, and the window's thread collects instead.
_threads: list[Thread] = []


def _collect_garbage_if_due() -> None:
    if gc.get_count()[0] > gc.get_threshold()[0]:
        gc.collect(1)


def _resume_collecting() -> None:
    """Switch automatic garbage collection on again or, while a thread still runs, try again shortly."""
    _threads[:] = filter(Thread.is_alive, _threads)
    if _threads:
        _collect_garbage_if_due()
        QTimer.singleShot(_POLLING_MILLISECONDS, _resume_collecting)
    else:
        gc.enable()


def in_a_thread(run: Callable[[], T]) -> Work[T]:
    """Call `run` on another thread, yield until it ends, and then return its result or raise its exception.

    `run` must touch no widget and no data that can change, apart from the current language.
    """
    result: Future[T] = Future()

    def running() -> None:
        try:
            result.set_result(run())
        except Exception as error:
            result.set_exception(error)

    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    _threads.append(thread := Thread(target=running))
    thread.start()
    try:
        while not result.done():
            _collect_garbage_if_due()
            yield True
        thread.join()
    finally:
        _resume_collecting()
    return result.result()


def each_from_a_thread(items: Iterable[T], take: Callable[[list[T]], Work[None]]) -> Work[None]:
    """Iterate over `items` on another thread, and call `take` on this thread with each batch of newly arrived items.

    Closing the generator stops the other thread after its next item.
    """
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


def run_to_end(work: Work[T]) -> T:
    """Run a `Work` generator to its end, blocking, and return its result. This is for callers that have no window."""
    try:
        while True:
            if next(work):
                sleep(_WAITING_MILLISECONDS / 1000)
    except StopIteration as end:
        result: T = end.value
        return result


class Job(QObject):
    """A `Job` advances one `Work` generator on the GUI thread, about 10 ms at a time, so the window stays responsive.

    Starting new work cancels the old. The work also stops when the job's Qt parent is deleted.
    """

    # This signal fires when the work has begun, made progress or ended.
    advanced = Signal()

    def __init__(self, parent: QObject, attempt: Callable[[Callable[[], None]], None] = lambda run: run()) -> None:
        """Create an idle job. The job runs its work through `attempt`, which can catch errors and show them."""
        super().__init__(parent)
        self._work: Work[None] | None = None
        self._attempt = attempt
        # A step may run an event loop of its own, as when a printer asks a question, so the job can be called mid-step.
        self._is_in_a_step = False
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
            if not self._is_in_a_step:
                work.close()
            self.advanced.emit()

    def finish(self) -> None:
        while self.running and not self._is_in_a_step:
            sleep(self._timer.interval() / 1000)
            self._advance()

    def _advance(self) -> None:
        try:
            self._attempt(self._take_steps)
        finally:
            self.advanced.emit()

    def _take_steps(self) -> None:
        work, end, goes_on = self._work, perf_counter() + _SECONDS_AT_A_TIME, False
        self._is_in_a_step = True
        try:
            for waiting in work or ():
                if self._work is not work:
                    return
                if goes_on := bool(waiting) or perf_counter() > end:
                    self._timer.start(_WAITING_MILLISECONDS if waiting else 0)
                    return
        finally:
            self._is_in_a_step = False
            if self._work is work and not goes_on:
                self._work = None
