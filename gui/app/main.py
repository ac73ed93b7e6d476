"""This module is the `kyusho` program's entry point. It imports only what the window or the given command needs."""

import builtins
import gc
import sys
from pathlib import Path

from core.cli import opens_the_window

# Kyusho keeps nearly every object that it makes. At Python's default of 700, the collector scans them again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_garbage_rarely() -> None:
    """Make the garbage collector run rarely, and nearly always on young objects only.

    A full collection would freeze the window for tenths of a second in a long session.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 0, 1_000)


def load_qt_without_its_import_hook() -> None:
    """Load PySide, and take out the hook that it puts on every later import.

    The hook reads each module's source in order to serve `from __feature__ import …`, which Kyusho does not use.
    """
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def main() -> int:
    collect_garbage_rarely()
    if opens_the_window(argv := sys.argv[1:]):
        load_qt_without_its_import_hook()
        from gui.app.application import run_window

        return run_window(Path(argv[0]) if argv else None)
    from gui.app.command_line import run_command

    return run_command(argv)
