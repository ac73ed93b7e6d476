"""Opens and summarises a session in a new process, and prints the milliseconds and the megabytes that it took.

It does the same to the short session that is named first, so that what is loaded only once does not count.
"""

import sys
from pathlib import Path

from core.report.build import build_report
from core.report.plain import as_plain_text
from core.storage.session_file import read_session
from gui.app.main import collect_garbage_rarely
from tests.benchmarks.measuring import peak_megabytes, timed


def summarise(path):
    as_plain_text(build_report(read_session(Path(path)), "en"))


if __name__ == "__main__":
    collect_garbage_rarely()
    summarise(sys.argv[1])
    before = peak_megabytes()
    print(timed(lambda: summarise(sys.argv[2])), peak_megabytes() - before)
