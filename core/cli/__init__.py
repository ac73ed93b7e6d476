"""The command line."""

from collections.abc import Sequence

COMMANDS = ("resolve", "odds", "roster", "summary", "forecast", "sample", "selftest")


def opens_the_window(argv: Sequence[str]) -> bool:
    """It is told without the parser, which the window's start does not wait for."""
    return len(argv) <= 1 and not any(word in COMMANDS or word.startswith("-") for word in argv)
