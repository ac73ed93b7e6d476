"""Garbage is collected on the window's thread alone, since destroying a Qt object on another can hang both."""

import gc
import threading

from gui.jobs import in_a_thread, run_to_end
from gui.selftest.driver import wait_until


class Garbage:
    def __init__(self, collected_on):
        self.cycle, self.collected_on = self, collected_on

    def __del__(self):
        self.collected_on.add(threading.current_thread())


def test_work_on_a_thread_never_collects_garbage_there(qapp):
    collected_on = set()

    def litter():
        for _ in range(3 * gc.get_threshold()[0]):
            Garbage(collected_on)

    run_to_end(in_a_thread(litter))
    gc.collect()
    assert collected_on == {threading.main_thread()}


def test_collecting_resumes_once_the_thread_of_cancelled_work_has_ended(qapp):
    may_end = threading.Event()
    next(work := in_a_thread(may_end.wait))
    work.close()
    was_enabled = gc.isenabled()
    may_end.set()
    assert not was_enabled
    wait_until(gc.isenabled, "automatic collection to resume")
