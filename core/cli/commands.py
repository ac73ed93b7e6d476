"""This module carries out the `resolve`, `odds`, `roster`, `sample` and `forecast` subcommands of the command line."""

import sys
from argparse import Namespace
from collections.abc import Callable
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from core.base.codec import encode_for_people
from core.base.errors import InputError
from core.base.languages import set_language
from core.cli import requests
from core.dice.random_dice import seeded_roll
from core.games.registry import find_game
from core.session.history import History
from core.simulation import samples
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS
from core.simulation.forecast import Forecast, simulate
from core.storage.atomic import reading
from core.storage.session_file import SessionFile, read_session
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
    state = read_session(arguments.file).state
    tally = Forecast(state)
    for ending in islice(simulate(state, seeded_roll(arguments.seed), plain=arguments.plain), arguments.fights):
        tally.add(ending)

    def estimate(count: int) -> dict[str, float]:
        return {"chance": round(tally.chance(count), 4), "margin": round(tally.margin(count), 4)}

    answer = {
        "fight": state.fight.name,
        "fights": tally.fights,
        "wins": {side: estimate(tally.wins[side]) for side in tally.sides},
        "drawn": estimate(tally.wins[None]),
        "rounds": dict(sorted(tally.rounds.items())),
        "down": {each.name: estimate(tally.downs[who]) for who, each in tally.combatants.items()},
        "drawn_after_rounds": DRAWN_AFTER_ROUNDS,
        "tactics": state.game.tactics.description(state.scene),
        "plain": arguments.plain,
    }
    sys.stdout.buffer.write(encode_for_people(answer) + b"\n")
