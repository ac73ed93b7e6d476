"""This module carries out the command line's subcommands, apart from those that need Qt."""

import sys
from argparse import Namespace
from collections.abc import Callable
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from core.base.errors import InputError
from core.base.languages import set_language
from core.cli import requests
from core.dice.random_dice import seeded_roll
from core.games.registry import find_game
from core.session.history import History
from core.simulation import samples
from core.storage.atomic import reading
from core.storage.session_file import SessionFile
from core.storage.session_paths import require_unused


def _answer_requests(path: Path | None, answer: Callable[[object], requests.Answer]) -> None:
    source: BinaryIO = sys.stdin.buffer
    if path is not None and path != Path("-"):
        with reading(path):
            source = path.open("rb")
    with source:
        if faults := requests.answer_all(source, answer, sys.stdout.buffer):
            raise InputError(faults[0])


def resolve(arguments: Namespace) -> None:
    set_language(arguments.lang)
    _answer_requests(arguments.file, requests.resolve)


def odds(arguments: Namespace) -> None:
    _answer_requests(arguments.file, requests.odds)


def roster(arguments: Namespace) -> None:
    # The module is imported here because its spreadsheet libraries would slow the start of every other subcommand.
    from core.cli.roster import print_roster

    print_roster(arguments)


def sample(arguments: Namespace) -> None:
    require_unused(arguments.file)
    roll, history = (
        seeded_roll(arguments.seed),
        History(samples.sample_session(find_game(arguments.system), date.today())),
    )
    for command in chain(samples.OPENING, islice(samples.endless_play(history, roll), arguments.actions)):
        history.do(command, roll=roll)
    SessionFile.create(arguments.file, history).close()


def forecast(arguments: Namespace) -> None:
    # The module is imported here and in `tune` because it loads all that worker processes need.
    from core.cli.forecasting import print_forecast

    print_forecast(arguments)


def tune(arguments: Namespace) -> None:
    from core.cli.forecasting import print_proposals

    print_proposals(arguments)
