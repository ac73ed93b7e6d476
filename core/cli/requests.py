"""This module implements `kyusho resolve` and `kyusho odds`, which answer each JSON request with one line of JSON."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, BinaryIO, NamedTuple

from msgspec import Meta

from core.base import limits
from core.base.codec import convert, encode_for_people
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.ids import require_no_ids
from core.base.values import SHORT_LIST, Value, replace, require_distinct
from core.cli.request_reader import read_requests
from core.dice.odds import Odds
from core.dice.random_dice import seeded_roll
from core.dice.steps import Die, advance, scripted
from core.games.api.game import Game
from core.games.built_in_bodies import bodies_for
from core.games.registry import find_game
from core.model.actions import Action
from core.model.fight_cues import due_cues
from core.model.statuses import Status
from core.narration.timeline import logged_entry
from core.narration.verdicts import entry_verdict
from core.session.commands.combatants import AddCombatants, completed
from core.session.commands.maps import Place, SizeMap
from core.session.commands.setup import SetHouseRules
from core.session.commands.turns import Act
from core.session.decisions import Change
from core.session.history import History
from core.session.state import SessionState, new_session
from core.wording.cue_sentences import cue_sentence

Answer = dict[str, object]


class _Request(Value, frozen=True, kw_only=True):
    system: str
    house_rules: dict[str, Any] = {}
    combatants: Annotated[list[Any], Meta(min_length=1, max_length=limits.COMBATANTS)]
    action: dict[str, Any]
    dice: Any = None
    seed: int | None = None


class _Situation(NamedTuple):
    request: _Request
    state: SessionState
    action: Action
    choice: int


def _statuses(game: Game, entered: object) -> tuple[Status, ...]:
    statuses = []
    with within("statuses"):
        for index, fields in enumerate(convert(entered, Annotated[list[Any], SHORT_LIST])):
            with within(f"[{index}]"):
                statuses.append(convert(fields, game.status_type))
                statuses[-1].check_entered(game.labels.modifier_labels())
    require_distinct([each.name for each in statuses], "statuses")
    return tuple(statuses)


def _with_places(state: SessionState, places: list[object]) -> SessionState:
    """Return the state with each combatant placed on the square that a JSON request gives for them.

    If anyone is placed, the fight gets a map of the largest possible size.
    """
    for index, (who, entered) in enumerate(zip(state.fight.combatants, places, strict=True)):
        if entered is not None:
            state = state if state.fight.map else SizeMap(limits.MAP_SIDE, limits.MAP_SIDE).change(state).state
            with within(f"combatants[{index}].at"):
                state = Place({who: convert(entered, tuple[int, int])}).change(state).state
    return state


def _situation(request_fields: object) -> _Situation:
    request = convert(request_fields, _Request)
    game = find_game(request.system)
    state = new_session(game, bodies_for(game), date.today())
    with within("house_rules"):
        state = SetHouseRules(convert(request.house_rules, game.house_rules_type)).change(state).state
    sheets, statuses_by_combatant, places = [], [], []
    for index, entered in enumerate(request.combatants):
        with within(f"combatants[{index}]"):
            fields = dict(convert(entered, dict[str, Any]))
            statuses_by_combatant.append(_statuses(game, fields.pop("statuses", [])))
            places.append(fields.pop("at", None) if game.on_map else None)
            sheet = convert(fields, game.sheet_type)
            require_no_ids(sheet)
            sheets.append(completed(state, sheet))
    require_distinct([sheet.name for sheet in sheets], "combatants")
    state = AddCombatants([(sheet, 1) for sheet in sheets]).change(state).state
    for combatant, statuses in zip(state.scene.combatants, statuses_by_combatant, strict=True):
        state = state.with_combatant(replace(combatant, statuses=statuses))
    state = _with_places(state, places)
    with within("action"):
        return _Situation(request, state, *game.read_request(state.scene, request.action))


def resolve(fields: object) -> Answer:
    request, state, action, choice = _situation(fields)
    if request.dice is None:
        roll = seeded_roll(request.seed)
        progress = advance(
            Act(action).steps(state.game, state.scene), lambda ask: roll(ask.faces) if isinstance(ask, Die) else choice
        )
        faces = [face for ask, face in progress.answered if isinstance(ask, Die)]
    else:
        with within("dice"):
            faces = convert(request.dice, list[int])
    events, scene = scripted(Act(action).steps(state.game, state.scene), faces, choice)
    verdict = entry_verdict(logged_entry(History(state).add(Change(events, state.with_scene(scene)), {})))
    answer = state.game.answer_request(events[0], scene) | {"dice": faces, "text": verdict.text if verdict else ""}
    due = [cue_sentence(scene, each) for each in due_cues(scene)]
    return answer | {"cues": due} if due else answer


def _fractions(chances: Odds) -> Answer:
    figures: Answer = {name: str(getattr(chances, name)) for name in ("lands", "hurts", "downs", "mean")}
    return figures | {"inflicts": {name: str(chance) for name, chance in chances.inflicts.items()}}


def odds(fields: object) -> Answer:
    _request, state, action, _choice = _situation(fields)
    by_target = {
        state.scene[target].name: _fractions(chances)
        for target, chances in state.game.rules.odds(state.scene, action).items()
    }
    (first, *others) = by_target.values()
    return {"targets": by_target} if others else first


def answer_all(source: BinaryIO, answer: Callable[[object], Answer], output: BinaryIO) -> list[str]:
    """Write an answer to each JSON request as it arrives, and return the error messages of the refused requests."""
    faults = []
    for line_number, request in read_requests(source):
        try:
            if isinstance(request, InputError):
                raise request
            reply = answer(request)
        except InputError as error:
            reply = {"error": str(error)}
            faults.append(_("line {line}: {fault}").format(line=line_number, fault=error))
        output.write(encode_for_people(reply) + b"\n")
        output.flush()
    return faults
