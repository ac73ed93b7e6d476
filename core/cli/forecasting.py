"""This module carries out the `forecast` and `tune` subcommands of the command line."""

import sys
from argparse import Namespace
from collections import deque
from contextlib import closing

from core.base.codec import encode_for_people
from core.base.errors import InputError, within
from core.base.i18n import _
from core.cli.output import output_path
from core.session.commands.adjusting import AdjustOpponents, opponents_by_creature
from core.session.state import SessionState
from core.simulation import wording
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS
from core.simulation.forecast import forecasting, sides_of, taking_part
from core.simulation.levers import Staying
from core.simulation.tuner import require_goal, tuning
from core.simulation.workers import Workers
from core.storage.saved_evening import read_evening
from core.storage.session_file import SessionFile, read_session
from core.storage.session_paths import SUFFIX, require_unused

_PLACES = 4


def _print(answer: object) -> None:
    sys.stdout.buffer.write(encode_for_people(answer) + b"\n")


def _rounded(ends: tuple[float, float]) -> list[float]:
    return [round(each, _PLACES) for each in ends]


def print_forecast(arguments: Namespace) -> None:
    state = read_session(arguments.file).state
    with closing(Workers()) as workers:
        (forecast,) = deque(forecasting(state, workers, arguments.fights, arguments.seed, plain=arguments.plain), 1)
    tally, sides, combatants = forecast.own, sides_of(state), taking_part(state)

    def estimate(count: int) -> dict[str, float]:
        return {"chance": round(tally.chance(count), _PLACES), "margin": round(tally.margin(count), _PLACES)}

    _print(
        {
            "fight": state.fight.name,
            "fights": tally.fights,
            "text": wording.headline(state, forecast),
            "wins": {side: estimate(tally.wins[side]) for side in sides},
            "drawn": estimate(tally.wins[None]),
            "rounds": dict(sorted(tally.rounds.items())),
            "down": {each.name: estimate(tally.downs[each.id]) for each in combatants},
            "range": {
                "wins": {side: _rounded(forecast.range_of_wins(side)) for side in sides},
                "down": {each.name: _rounded(forecast.range_of_downs(each.id)) for each in combatants},
            },
            "unplayed": wording.unplayed(state),
            "drawn_after_rounds": DRAWN_AFTER_ROUNDS,
            "tactics": state.game.tactics.description(state.scene),
            "plain": arguments.plain,
        }
    )


def _copies_named(state: SessionState, name: str) -> set[int]:
    def names(copies: tuple[int, ...]) -> set[str]:
        return {
            each.casefold() for each in (wording.creature_name(state, copies), *(state.scene[w].name for w in copies))
        }

    if found := {who for each in opponents_by_creature(state.scene) if name.casefold() in names(each) for who in each}:
        return found
    raise InputError(_("No opponent is called “{name}”.").format(name=name), "--keep")


def print_proposals(arguments: Namespace) -> None:
    with within("--win"):
        require_goal(arguments.win)
    if output := arguments.output and output_path(arguments.output, SUFFIX, arguments.file):
        require_unused(output)
    history, campaign, _source = read_evening(arguments.file)
    state = history.state
    staying = Staying(frozenset(who for name in arguments.keep for who in _copies_named(state, name)))
    with closing(Workers()) as workers:
        (proposals,) = deque(tuning(state, arguments.win, staying, workers, arguments.seed), 1)
    if output:
        if proposals[0].changes:
            history.do(AdjustOpponents(proposals[0].changes))
        SessionFile.create(output, history, campaign).close()
    listed = [
        {
            "text": wording.changes_text(state, each.changes),
            "win": round(each.win, _PLACES),
            "margin": round(each.margin, _PLACES),
            "range": each.win_range and _rounded(each.win_range),
            "meets_goal": each.meets_goal,
        }
        for each in proposals
    ]
    _print({"proposals": listed})
