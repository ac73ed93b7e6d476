"""This package holds Kyusho's command line: its parser and its subcommands."""

from collections.abc import Sequence

COMMANDS = ("resolve", "odds", "roster", "summary", "cards", "forecast", "tune", "sample", "selftest")


def opens_the_window(argv: Sequence[str]) -> bool:
    """Tell whether the command line asks for Kyusho's window: it has no arguments, or only a file's name.

    The parser is not used for this, so that the window can start without loading it.
    """
    return len(argv) <= 1 and not any(word in COMMANDS or word.startswith("-") for word in argv)
