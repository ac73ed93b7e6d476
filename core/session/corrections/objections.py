"""This module finds what speaks against a command in a fight that a correction has changed."""

from collections.abc import Sequence

from core.actions import Action, Attack, Move
from core.dice import advance
from core.errors import InputError
from core.events import Event
from core.game import Game
from core.i18n import _
from core.scene import AnyScene, Fate
from core.session.commands.fights import EndFight
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act
from core.session.decisions import Command, Objection
from core.session.state import SessionState
from core.view_models import why_unable


def parts_of(command: Command) -> list[Command]:
    """Split a mob's attack or move into a command for each member, so that each can stand or lapse alone."""
    if isinstance(command, MobAttack):
        return [Act(each) for each in command.attacks]
    if isinstance(command, Act) and isinstance(command.action, Move):
        return [Act(Move(to={who: square})) for who, square in command.action.to.items()]
    return [command]


def joined(command: Command, parts: Sequence[Command]) -> Command:
    """Put parts together again, as a command of the kind that `parts_of` took them from."""
    actions = [each.action for each in parts if isinstance(each, Act)]
    if isinstance(command, MobAttack):
        return MobAttack(tuple(actions))
    if len(actions) > 1:
        return Act(Move(to={who: square for each in actions for who, square in each.to.items()}))
    return parts[0]


def actor_of(part: Command) -> int | None:
    action: Action | None = part.action if isinstance(part, Act) else None
    return action.actor if action else None


def refusal_of(state: SessionState, command: Command) -> str:
    """Return the reason why the rules refuse a command outright, or ""."""
    try:
        advance(command.run(state), lambda _ask: None)
    except InputError as error:
        return error.message
    return ""


def _against_action(game: Game, scene: AnyScene, action: Action, this_turn: Sequence[Event]) -> dict[Objection, str]:
    if not all(who in scene for who in (*filter(None, [action.actor]), *action.targets)):
        return {}
    found = {Objection.UNABLE: why_unable(scene, action.actor) if action.actor else ""}
    if isinstance(action, Attack) and not any(map(scene.fighting, action.targets)):
        has_fled = all(scene.fate(who) is Fate.FLED for who in action.targets)
        found[Objection.TARGET_GONE if has_fled else Objection.TARGET_DOWN] = why_unable(scene, action.targets[0])
    if game.performing.without_lapsed_reactions(scene, action) != action:
        found[Objection.REACTION] = _("It has no use left, or its owner cannot act.")
    try:
        found[Objection.NO_RIGHT] = game.rerunning.why_no_right(scene, action, this_turn)
    except InputError as error:
        found[Objection.REFUSED] = error.message
    return found


def objections_to(state: SessionState, part: Command, this_turn: Sequence[Event]) -> dict[Objection, str]:
    """Return all that speaks against one part of a command, each with its reason, the weightiest first.

    `this_turn` has the actions since the turn began, the latest first.
    """
    scene, found = state.scene, {}
    if isinstance(part, Act):
        found = _against_action(state.game, scene, part.action, this_turn)
        part = Act(state.game.performing.without_lapsed_reactions(scene, part.action))
    elif isinstance(part, EndFight) and scene.is_contested:
        found[Objection.FIGHT_GOES_ON] = _("More than one side is still fighting.")
    found[Objection.REFUSED] = refusal_of(state, part)
    return {each: found[each] for each in Objection if found.get(each)}
