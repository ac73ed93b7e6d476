"""The `kyusho` program. It imports only what the window or the one command needs."""

import gc
import sys
from pathlib import Path

from core.cli import opens_the_window

# Kyusho keeps nearly all that it makes. At Python's usual 700, the collector goes through it again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_garbage_rarely() -> None:
    """In small collections. A full one would hold up a long session's window for tenths of a second."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 0, 1_000)


def main() -> int:
    collect_garbage_rarely()
    if opens_the_window(argv := sys.argv[1:]):
        # The window switches it on again, once it is built.
        gc.disable()
        from gui.app.application import run_window

        return run_window(Path(argv[0]) if argv else None)
    from gui.app.command_line import run_command

    return run_command(argv)
