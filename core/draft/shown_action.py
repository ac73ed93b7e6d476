"""The action or roll that a draft stands for, and how far its dice take it."""

from typing import NamedTuple

from core.actions import Action, Attack, Outcome
from core.choices import Setup
from core.dice import Progress
from core.draft.mob import AnySetup, MobTurn
from core.draft.model import Amending, Attacking, Draft, Rolling, ShowingResult
from core.draft.typed_dice import TypedDice
from core.errors import InputError
from core.events import Event, MobAttacked
from core.fight import Stage
from core.game import Game
from core.scene import AnyScene
from core.session import rounds
from core.session.commands.base import DiceCommand
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import act
from core.session.history import History
from core.statuses import Status


def _setup_and_waiting(history: History, draft: Draft) -> tuple[AnySetup | None, list[int]]:
    """Also gives those whose turn it uses. Among a mob, it is the turn of the first who has yet to act."""
    state, mode = history.state, draft.mode
    if isinstance(mode, Amending) or (isinstance(mode, Attacking) and (mode.out_of_turn or mode.any_time)):
        scene = history.scene_before(mode.attack) if isinstance(mode, Amending) else state.scene
        return Setup(scene, mode.by, mode.target, mode.choices, history.actions_of(mode.by)), []
    acting = state.fight.acting
    if isinstance(mode, Rolling) or acting is None or state.fight.stage is not Stage.RUNNING:
        return None, []
    waiting = rounds.yet_to_act(state.game, state.scene)
    by = next(iter(waiting), None) or next(filter(state.scene.able, [acting, *state.scene.mob_of(acting)]), acting)
    if isinstance(mode, Attacking):
        return Setup(state.scene, by, mode.target, mode.choices, history.actions_of(by)), waiting
    target = draft.selected[-1] if draft.selected else None
    return Setup(state.scene, by, target, state.game.choices_type(), history.actions_of(by)), waiting


def mob_turn_of(history: History, draft: Draft) -> MobTurn | None:
    """None unless several have yet to act together. A skill that picks its own targets is one member's alone."""
    game, (setup, waiting) = history.state.game, _setup_and_waiting(history, draft)
    return MobTurn(game, setup, waiting) if setup and len(waiting) > 1 and game.choosing.placed(setup) is None else None


def setup_of(history: History, draft: Draft) -> AnySetup | None:
    mob = mob_turn_of(history, draft)
    return mob.in_view if mob else _setup_and_waiting(history, draft)[0]


class Shown(NamedTuple):
    scene: AnyScene
    dice: TypedDice
    command: DiceCommand | None = None
    by: int | None = None
    action: Action | None = None
    result: Event | None = None
    progress: Progress[Outcome[AnyScene]] | None = None
    fault: str = ""


def _result(history: History, mode: ShowingResult[Status]) -> Shown:
    entry, action_behind = history.done[mode.entry], history.state.game.performing.action_behind
    event, action = entry.events[0], action_behind(entry.events[0])
    command: DiceCommand | None = act(action) if action else mode.roll
    if isinstance(event, MobAttacked):
        command = MobAttack(tuple(each for each in map(action_behind, entry.events) if isinstance(each, Attack)))
    dice = TypedDice(dict(entry.answers))
    return Shown(history.scene_before(entry.place(0)), dice, command, event.actor, action, event)


def _unrolled(history: History, draft: Draft) -> Shown:
    game, mode = history.state.game, draft.mode
    if isinstance(mode, Attacking | Amending) and (setup := setup_of(history, draft)):
        action, mob = game.choosing.action(setup), mob_turn_of(history, draft)
        if mob and len(attacks := mob.attacks) > 1:
            return Shown(setup.scene, mode.dice, MobAttack(attacks), setup.by, action)
        return Shown(setup.scene, mode.dice, act(action) if action else None, setup.by, action)
    if isinstance(mode, ShowingResult):
        return _result(history, mode)
    if isinstance(mode, Rolling):
        return Shown(history.state.scene, mode.dice, mode.pending_roll)
    return Shown(history.state.scene, TypedDice())


def _check_each(game: Game, scene: AnyScene, command: MobAttack) -> None:
    """A later member's fault shows before the first die, and not when the dice come to it."""
    for attack in command.attacks:
        try:
            game.performing.prepare(scene, attack)
        except InputError as error:
            raise InputError(f"{scene[attack.by].name}: {error.message}") from error


def shown_in(history: History, draft: Draft) -> Shown:
    game, shown = history.state.game, _unrolled(history, draft)
    if shown.command is None:
        return shown
    try:
        if isinstance(shown.command, MobAttack) and shown.result is None:
            _check_each(game, shown.scene, shown.command)
        return shown._replace(progress=shown.dice.progress(shown.command.steps(game, shown.scene)))
    except InputError as error:
        return shown._replace(fault=error.message)
