"""This module defines the subcommands and options of the command line."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from core import __version__
from core.base import limits
from core.base.decoding import ENCODINGS
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.languages import LANGUAGES
from core.base.numbers import parse_number, plain
from core.games.registry import GAMES
from core.simulation import USUAL_FIGHTS

_PAPERS = ("a4", "letter")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _chance(text: str) -> float:
    typed = plain(text)
    with within("--win"):
        return float(parse_number(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1))


def _whole_number_between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most):
            raise ArgumentTypeError(
                _("This must be a whole number from {least} to {most}.").format(least=least, most=most)
            )
        return int(text)

    return read


def _encoding(text: str) -> str:
    def letters(name: str) -> str:
        return "".join(filter(str.isalnum, name)).lower()

    for encoding, label in ENCODINGS.items():
        if letters(text) in (letters(encoding), letters(label)):
            return encoding
    raise ArgumentTypeError(_("The choices are: {choices}.").format(choices=", ".join(ENCODINGS.values())))


def parse(argv: Sequence[str]) -> Namespace:
    """Parse the command-line arguments. In the result, `command` is the name of the subcommand."""
    parser = _Parser(
        prog="kyusho",
        usage="kyusho [FILE]\n       kyusho COMMAND ...",
        description=_("Opens the window on FILE or on the last session, or runs a command."),
    )
    parser.add_argument("--version", action="version", version=f"Kyusho {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="kyusho")

    for name, purpose in (
        ("resolve", _("resolve JSON requests")),
        ("odds", _("give the exact odds of JSON requests")),
    ):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("file", metavar="FILE", type=Path, nargs="?", help=_("standard input if left out"))
    commands.choices["resolve"].add_argument("--lang", choices=LANGUAGES, default="en")

    command = commands.add_parser("roster", help=_("read a roster file and print its sheets as JSON"))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--system", required=True, choices=GAMES)
    command.add_argument("--encoding", type=_encoding, help=", ".join(ENCODINGS.values()))

    command = commands.add_parser("summary", help=_("write a session’s summary"))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("-o", "--output", metavar="OUT", type=Path, help=_("ending in pdf, html, md, txt or csv"))
    command.add_argument("--lang", choices=LANGUAGES, default="en")
    command.add_argument("--players", action="store_true", help=_("leave out what only the GM may see"))
    command.add_argument(
        "--reveal", action="store_true", help=_("with --players, add the figures of fights that are over")
    )
    either = command.add_mutually_exclusive_group()
    either.add_argument("--log", action="store_true", help=_("add the full log"))
    either.add_argument("--campaign", action="store_true", help=_("write the campaign’s page"))
    command.add_argument("--paper", choices=_PAPERS, default="a4")

    command = commands.add_parser("cards", help=_("write a card to print for each character"))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help=_("ending in pdf"))
    command.add_argument("--gm", action="store_true", help=_("add a page for each prepared fight"))
    command.add_argument("--lang", choices=LANGUAGES, default="en")
    command.add_argument("--paper", choices=_PAPERS, default="a4")

    command = commands.add_parser("forecast", help=_("simulate a session’s current fight"))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--fights", metavar="N", type=_whole_number_between(1, limits.NUMBER), default=USUAL_FIGHTS)
    command.add_argument("--plain", action="store_true", help=_("leave out skills and statuses"))
    command.add_argument("--seed", metavar="S", type=int, default=0)

    command = commands.add_parser("tune", help=_("propose changes that give the party a chosen chance to win"))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--win", metavar="P", type=_chance, required=True, help=_("the chance, as 0.7 or 70%%"))
    command.add_argument("--keep", metavar="NAME", action="append", default=[], help=_("leave this opponent as it is"))
    command.add_argument("--seed", metavar="S", type=int, default=0)
    command.add_argument("-o", "--output", metavar="OUT", type=Path, help=_("write a copy with the first applied"))

    command = commands.add_parser("sample", help=_("write a sample session, and play in it"))
    command.add_argument("system", metavar="ID", choices=GAMES, help=", ".join(GAMES))
    command.add_argument("file", metavar="FILE", type=Path)
    command.add_argument("--actions", metavar="N", type=_whole_number_between(0, limits.SAMPLE_ACTIONS), default=0)
    command.add_argument("--seed", metavar="S", type=int)

    command = commands.add_parser("selftest", help=_("play both games in the real window"))
    command.add_argument("--shots", metavar="DIR", type=Path, help=_("leave screenshots here"))

    return parser.parse_args(argv)
