"""This module shares out simulated fights between worker processes, so that every core plays."""

import gc
import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent import futures
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from threading import Lock, Thread
from time import perf_counter

from core.simulation.scenarios import Batch, Ending, play_batch

_MOST_CORES = 8
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# Starting a worker takes longer than this, so less work is quicker done without one.
_SECONDS_BEFORE_STARTING = 0.05
# A window shows its first figures before any worker competes for the processor.
_SECONDS_BEFORE_STARTING_BESIDE_A_WINDOW = 0.3


def _end_with_the_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _set_up_worker() -> None:
    # Ctrl+C in a terminal reaches every process, and is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The caches of odds are large and never garbage, so frequent collections would only scan them again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The pool ends its workers only if the parent ends in good order, and not if it crashes or is killed.
    Thread(target=_end_with_the_parent, daemon=True).start()


class Workers:
    """`Workers` plays batches of fights on every core. Its processes start when first needed, and end with `close`.

    If they cannot start, or fail later, this process plays everything. The endings are the same either way.
    """

    def __init__(self, count: int | None = None, *, has_a_window: bool = False) -> None:
        """This process counts as one core's worker, unless it `has_a_window` that playing would slow."""
        cores = min(os.cpu_count() or 1, _MOST_CORES)
        self._count = (cores if has_a_window and cores > 1 else cores - 1) if count is None else count
        self._has_a_window = has_a_window
        self._pool: Executor | None = None
        # Each of these is done once a worker has started, so that no batch has to wait for one.
        self._greetings: list[Future[int]] = []
        self._seconds_played = 0.0
        self._lock = Lock()
        # These count the fights played so far, in all and by the worker processes.
        self.fights_played = self.fights_played_by_workers = 0

    def close(self) -> None:
        with self._lock:
            pool, self._pool, self._count, self._greetings = self._pool, None, 0, []
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self) -> None:
        # The module is imported here, as the pool's own is, so that the forecast's window opens without waiting for it.
        from multiprocessing import get_context

        try:
            with self._lock:
                if self._count and self._pool is None:
                    # A fork would copy the window's threads in mid-step, and Windows has none.
                    self._pool = futures.ProcessPoolExecutor(self._count, get_context("spawn"), _set_up_worker)
                    self._greetings = [self._pool.submit(os.getpid) for _worker in range(self._count)]
        except (OSError, NotImplementedError, RuntimeError):
            self.close()

    def _hand_out(self, waiting: deque[Batch], out: dict[Future[list[Ending]], Batch]) -> None:
        """Give each worker that has started a batch, and a second while there is work enough to keep all busy."""
        ready, kept_here = sum(each.done() for each in self._greetings), 0 if self._has_a_window else 1
        try:
            while (
                (pool := self._pool)
                and len(waiting) > kept_here
                and len(out) < ready * (2 if len(waiting) > ready + 1 else 1)
            ):
                future = pool.submit(play_batch, waiting[0])
                out[future] = waiting.popleft()
        except (OSError, RuntimeError):
            self.close()

    def play(self, batches: Iterable[Batch]) -> Generator[tuple[Batch, list[Ending]]]:
        """Yield each batch with its endings, roughly in order. Closing the generator drops the rest."""
        waiting, out = deque(batches), dict[Future[list[Ending]], Batch]()
        delay = _SECONDS_BEFORE_STARTING_BESIDE_A_WINDOW if self._has_a_window else _SECONDS_BEFORE_STARTING
        while waiting or out:
            if waiting and self._seconds_played > delay:
                self._start()
            self._hand_out(waiting, out)
            if waiting and not (self._has_a_window and out):
                batch, began = waiting.popleft(), perf_counter()
                endings = play_batch(batch)
                self._seconds_played += perf_counter() - began
                self.fights_played += len(endings)
                yield batch, endings
            else:
                # The pool does not wake a waiter for a batch that `close` cancels.
                wait(out, timeout=0.1, return_when=FIRST_COMPLETED)
            for future in [each for each in out if each.done()]:
                batch = out.pop(future)
                if future.cancelled() or future.exception():
                    # Any error that is the fight's own is then raised here, in the user's language.
                    self.close()
                    waiting.appendleft(batch)
                else:
                    self.fights_played += len(batch.numbers)
                    self.fights_played_by_workers += len(batch.numbers)
                    yield batch, future.result()
