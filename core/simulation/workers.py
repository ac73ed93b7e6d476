"""This module shares out simulated fights between this process and worker processes, one for each further core."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from threading import Lock, Thread
from time import perf_counter

from core.simulation.scenarios import Batch, Ending, play_batch

_MOST_WORKERS = 7
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# Starting a worker takes longer than this, so less work is quicker done without one.
_SECONDS_BEFORE_STARTING = 0.05


def _end_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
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

    def __init__(self, count: int | None = None) -> None:
        self._count = min((os.cpu_count() or 1) - 1, _MOST_WORKERS) if count is None else count
        self._pool: ProcessPoolExecutor | None = None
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
        try:
            with self._lock:
                if self._count and self._pool is None:
                    # A fork would copy the window's threads in mid-step, and Windows has none.
                    self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _set_up_worker)
                    self._greetings = [self._pool.submit(os.getpid) for _worker in range(self._count)]
        except (OSError, NotImplementedError, RuntimeError):
            self.close()

    def _hand_out(self, waiting: deque[Batch], out: dict[Future[list[Ending]], Batch]) -> None:
        """Give each worker that has started a batch, and a second while there is work enough to keep all busy."""
        ready = sum(each.done() for each in self._greetings)
        try:
            while (
                (pool := self._pool) and len(waiting) > 1 and len(out) < ready * (2 if len(waiting) > ready + 1 else 1)
            ):
                future = pool.submit(play_batch, waiting[0])
                out[future] = waiting.popleft()
        except (OSError, RuntimeError):
            self.close()

    def play(self, batches: Iterable[Batch]) -> Generator[tuple[Batch, list[Ending]]]:
        """Yield each batch with its endings, roughly in order. Closing the generator drops the rest."""
        waiting, out = deque(batches), dict[Future[list[Ending]], Batch]()
        while waiting or out:
            if waiting and self._seconds_played > _SECONDS_BEFORE_STARTING:
                self._start()
            self._hand_out(waiting, out)
            if waiting:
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
