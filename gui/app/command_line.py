"""This module runs a command-line command, and supplies the commands that need Qt: `summary`, `cards` and `selftest`.

Qt is imported only when a command needs it.
"""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from core.cli.run import run
from gui.app.no_console import run_without_console


def _summary(arguments: Namespace) -> None:
    from core.cli.summary import write_summary
    from gui.summary.renderers import RENDERERS

    write_summary(arguments, RENDERERS)


def _cards(arguments: Namespace) -> None:
    from core.cli.cards import write_cards
    from gui.summary.renderers import RENDERERS

    write_cards(arguments, RENDERERS["pdf"])


def _selftest(arguments: Namespace) -> int:
    from gui.selftest.run import selftest

    return selftest(arguments.shots)


def run_command(argv: Sequence[str]) -> int:
    running = partial(run, argv, {"summary": _summary, "cards": _cards, "selftest": _selftest})
    return running() if sys.stdout else run_without_console(running)
