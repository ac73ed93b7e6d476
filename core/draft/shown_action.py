"""The action or roll that a draft stands for, and how far its dice take it."""

from typing import NamedTuple

from core.actions import Action, Outcome
from core.choices import Choices, Setup
from core.dice import Progress
from core.draft.model import Amending, Attacking, Draft, Rolling, ShowingResult
from core.draft.typed_dice import TypedDice
from core.errors import InputError
from core.events import Event
from core.fight import Stage
from core.scene import AnyScene
from core.session.commands.base import DiceCommand
from core.session.commands.turns import act
from core.session.history import History


def setup_of(history: History, draft: Draft) -> Setup[AnyScene, Choices, Action] | None:
    state, mode = history.state, draft.mode
    if isinstance(mode, Attacking | Amending):
        scene = history.scene_before(mode.attack) if isinstance(mode, Amending) else state.scene
        return Setup(scene, mode.by, mode.target, mode.choices, history.actions_of(mode.by))
    acting = state.fight.acting
    if isinstance(mode, Rolling) or acting is None or state.fight.stage is not Stage.RUNNING:
        return None
    target = draft.selected[-1] if draft.selected else None
    return Setup(state.scene, acting, target, state.game.choices_type(), history.actions_of(acting))


class Shown(NamedTuple):
    scene: AnyScene
    dice: TypedDice
    command: DiceCommand | None = None
    by: int | None = None
    action: Action | None = None
    result: Event | None = None
    progress: Progress[Outcome[AnyScene]] | None = None
    fault: str = ""


def _unrolled(history: History, draft: Draft) -> Shown:
    game, mode = history.state.game, draft.mode
    if isinstance(mode, Attacking | Amending) and (setup := setup_of(history, draft)):
        action = game.choosing.action(setup)
        return Shown(setup.scene, mode.dice, act(action) if action else None, mode.by, action)
    if isinstance(mode, ShowingResult):
        entry = history.done[mode.entry]
        event, dice = entry.events[0], TypedDice(dict(entry.answers))
        action = game.performing.action_behind(event)
        command = act(action) if action else mode.roll
        return Shown(history.scene_before(entry.place(0)), dice, command, event.actor, action, event)
    if isinstance(mode, Rolling):
        return Shown(history.state.scene, mode.dice, mode.pending_roll)
    return Shown(history.state.scene, TypedDice())


def shown_in(history: History, draft: Draft) -> Shown:
    shown = _unrolled(history, draft)
    if shown.command is None:
        return shown
    try:
        return shown._replace(progress=shown.dice.progress(shown.command.steps(history.state.game, shown.scene)))
    except InputError as error:
        return shown._replace(fault=error.message)
