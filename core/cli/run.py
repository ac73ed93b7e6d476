"""This module runs a subcommand, and turns a refusal into a one-line message and an exit status."""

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
    """Run the subcommand that the arguments name, and return the exit status.

    `with_qt` supplies the subcommands that need Qt, which only the `gui` package can carry out.
    """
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
        # The program that was reading the output has closed the pipe, which is no error. Output goes to the null device
        # so that Python does not complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
