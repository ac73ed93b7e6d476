"""The `kyusho` program. Qt is imported only by the commands that need it."""

import sys
from argparse import Namespace

from core.cli.parser import WINDOW
from core.cli.run import run
from gui.no_console import run_without_console


def _window(arguments: Namespace) -> int:
    from gui.application import run_window

    return run_window(arguments.file)


def _summary(arguments: Namespace) -> None:
    from core.cli.summary import write_summary
    from gui.summary.renderers import RENDERERS

    write_summary(arguments, RENDERERS)


def _selftest(arguments: Namespace) -> int:
    from gui.selftest.run import selftest

    return selftest(arguments.shots)


def _run() -> int:
    return run(sys.argv[1:], {WINDOW: _window, "summary": _summary, "selftest": _selftest})


def main() -> int:
    return _run() if sys.stdout else run_without_console(_run)
