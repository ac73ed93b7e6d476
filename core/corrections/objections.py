"""This module finds the objections to a command: the reasons why it may not fit a fight after a correction."""

from collections.abc import Sequence
from contextlib import suppress

from core.base.errors import InputError
from core.base.i18n import _
from core.dice.steps import advance
from core.games.api.game import Game
from core.grid.footprints import Footprint
from core.grid.sets import Square
from core.model import board
from core.model.actions import Action, Attack, Move
from core.model.events import Event
from core.model.fight_cues import trigger_holds
from core.model.scene import AnyScene
from core.narration.log import route_text
from core.session.commands import fights, resting, setup
from core.session.commands.cues import AnswerCue
from core.session.commands.fights import EndFight
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act, RollDice
from core.session.decisions import Command, Objection
from core.session.history import HistoryEntry
from core.session.state import SessionState
from core.wording.phrases import names_by_mob, why_unable

_FOR_THE_WHOLE_SESSION = (
    *(fights.PrepareFight, fights.DuplicateFight, fights.OpenFight, fights.RenameFight, fights.RemoveFight),
    *(fights.PrepareDuel, resting.RestParty, resting.PassDays),
    *(setup.RenameSession, setup.SetHouseRules, setup.SaveBody, setup.RemoveBody, RollDice),
)


def parts_of(command: Command) -> list[Command]:
    """Split a mob's attack or move into a command for each member, so that each can be kept or left out alone.

    Any other command is returned as its own single part.
    """
    if isinstance(command, MobAttack):
        return [Act(each) for each in command.attacks]
    if isinstance(command, Act) and isinstance(command.action, Move):
        return [Act(Move(to={who: square})) for who, square in command.action.to.items()]
    return [command]


def join_parts(command: Command, parts: Sequence[Command]) -> Command:
    """Join the parts of a mob's attack or move into one command of the same kind as `command`."""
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
    """Return the error message with which the rules refuse a command, or "" if they do not refuse it.

    The command is tried only as far as its first die or choice, so a later refusal is not found. Nothing is changed.
    """
    try:
        advance(command.run(state), lambda _ask: None)
    except InputError as error:
        return error.message
    return ""


def belongs_to_its_fight(entry: HistoryEntry, command: Command) -> bool:
    """Return whether a command makes sense only in the fight in which the GM gave it.

    A command for the whole session, or one such as healing the party, means the same in any fight.
    """
    event = entry.events[0]
    party = {each.id for each in (*entry.before.party, *entry.after.party)}
    is_for_the_party = event.actor is None and bool(event.involved) and party.issuperset(event.involved)
    return not (isinstance(command, _FOR_THE_WHOLE_SESSION) or is_for_the_party)


def _who_is_in_the_way(scene: AnyScene, who: int, to: Square) -> str:
    there = board.standing_on(scene, Footprint(*to, scene[who].sheet.squares_across).squares)
    others = [scene[each] for each in there if each != who and scene.fighting(each)]
    return _("The square is taken by {names}.").format(names=names_by_mob(others)) if others else ""


def _against_action(game: Game, scene: AnyScene, action: Action, this_turn: Sequence[Event]) -> dict[Objection, str]:
    found = {Objection.UNABLE: why_unable(scene, action.actor) if action.actor else ""}
    if isinstance(action, Attack) and not any(map(scene.fighting, action.targets)):
        is_away = not any(scene[who].is_present for who in action.targets)
        found[Objection.TARGET_GONE if is_away else Objection.TARGET_DOWN] = why_unable(scene, action.targets[0])
    if waiting := [who for who in action.targets if scene[who].is_waiting]:
        found[Objection.TARGET_GONE] = why_unable(scene, waiting[0])
    if game.rules.without_lapsed_reactions(scene, action) != action:
        found[Objection.REACTION] = _("It has no use left, or its owner cannot act.")
    if isinstance(action, Move) and action.actor and game.on_map:
        route = game.on_map.route(scene, action.actor, action.to[action.actor])
        found[Objection.TOO_FAR] = _("It takes {route}.").format(route=route_text(route)) if route.breaks_a_rule else ""
        found[Objection.SQUARE_TAKEN] = _who_is_in_the_way(scene, action.actor, action.to[action.actor])
    return found | {Objection.NO_RIGHT: game.rules.why_not_allowed(scene, action, this_turn)}


def objections_to(state: SessionState, part: Command, this_turn: Sequence[Event]) -> dict[Objection, str]:
    """Return why an action, a cue or a fight's end does not fit a state, as a sentence for each kind of `Objection`.

    For instance, the actor may be unable to act or the target may be down. Any other command has no objections, and
    outright refusals are left to `refusal_of`. `this_turn` has the events of the turn's actions, the latest first.
    """
    if isinstance(part, EndFight) and state.scene.is_contested:
        return {Objection.FIGHT_GOES_ON: _("More than one side is still fighting.")}
    if isinstance(part, AnswerCue):
        with suppress(InputError):
            if not trigger_holds(state.scene, part.found_in(state.scene)):
                return {Objection.NOT_DUE: _("What it waits for has not happened.")}
    if isinstance(part, Act):
        # A part that names someone or something that is not there is refused outright.
        with suppress(InputError):
            found = _against_action(state.game, state.scene, part.action, this_turn)
            return {each: reason for each, reason in found.items() if reason}
    return {}
