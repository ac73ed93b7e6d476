"""Running a command, and turning a refusal into one line and an exit status."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence

from core.base.errors import KyushoError
from core.cli import commands
from core.cli.parser import parse

BAD_INPUT = 2
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)

Command = Callable[[Namespace], int | None]


def run(argv: Sequence[str], with_qt: Mapping[str, Command]) -> int:
    """`with_qt` has the commands that only the window's package can carry out."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            arguments = parse(argv)
            command = with_qt.get(arguments.command) or getattr(commands, arguments.command)
            return command(arguments) or 0
        finally:
            sys.stdout.flush()
    except KyushoError as error:
        print("kyusho:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    except OSError as error:
        if error.errno not in _CLOSED_PIPE or error.filename:
            raise
        # Whoever was reading has what they wanted. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
