"""This module holds the commands for playing a fight: turns, actions, dice and statuses."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.dice.formula import Formula
from core.dice.steps import Steps
from core.games.api.game import Game
from core.model.actions import Action, Attack, Outcome
from core.model.events import DiceRolled, StatusEnded, TurnEnded, TurnGiven
from core.model.fight import Stage, StatusT
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.base import DiceCommand, PlainCommand
from core.session.decisions import Change, Command
from core.session.state import SessionState

StoredActionT = TypeVar("StoredActionT", bound=Action, covariant=True)


def require_running(state: SessionState) -> None:
    if state.fight.stage is not Stage.RUNNING:
        raise InputError(_("This fight is not running."))


class Act(DiceCommand, Generic[StoredActionT], frozen=True, tag="act"):
    """This command performs an action, such as an attack or a check, under the game's own rules."""

    action: StoredActionT

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        steps = game.rules.prepare(scene, validated(self.action))(scene)
        return self._as_cued(steps, scene) if self.action.actor in scene.fight.cued_to_act else steps

    def _as_cued(self, steps: Steps[Outcome[AnyScene]], before: AnyScene) -> Steps[Outcome[AnyScene]]:
        """Run the action of someone whom a cue has called on. An attack or a skill then leaves their turn unused."""
        events, scene = yield from steps
        if isinstance(self.action, Attack) or events[0].skill_used:
            cued = before.fight.cued_to_act
            at = cued.index(self.action.actor)
            scene = scene.with_fight(acted=before.fight.acted, cued_to_act=cued[:at] + cued[at + 1 :])
        return Outcome(events, scene)


class RollForRound(DiceCommand, frozen=True, tag="roll_for_round"):
    """This command rolls the dice that the round is waiting for, such as initiative."""

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        if not rounds.awaits_dice(game, scene):
            raise InputError(_("The round awaits no dice."))
        return game.turns.roll(scene)


class GiveStatus(DiceCommand, Generic[StatusT], frozen=True, tag="give_status"):
    who: Annotated[tuple[int, ...], Meta(min_length=1)]
    status: StatusT

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        self.status.check_scores(game.labels.modifier_labels())
        return game.rules.inflict(scene, self.who, validated(self.status))


class RollDice(DiceCommand, frozen=True, tag="roll_dice"):
    """This command rolls a dice formula and logs the result, with no effect on the fight."""

    formula: Formula

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        faces = yield from self.formula.roll()
        return Outcome((DiceRolled(formula=self.formula, faces=faces),), scene)


class LiftStatus(PlainCommand, frozen=True, tag="lift_status"):
    who: int
    name: str

    def change(self, state: SessionState) -> Change:
        if all(each.name != self.name for each in state.scene[self.who].statuses):
            problem = _("{name} has no status called “{status}”.")
            raise InputError(problem.format(name=state.scene[self.who].name, status=self.name))
        scene = state.scene.without_status(self.who, self.name)
        return Change((StatusEnded((self.who,), text=self.name),), state.with_scene(scene))


def _with_their_mob(scene: AnyScene, who: int) -> tuple[int, ...]:
    return tuple(filter(scene.fighting, scene.mob_of(who))) or (who,)


class EndTurn(PlainCommand, frozen=True, tag="end_turn"):
    # This is the id of the combatant whose turn is ended. None means whoever has the turn.
    who: int | None = None

    def made_explicit(self, state: SessionState, next_id: int) -> Command:
        return EndTurn(state.fight.acting) if self.who is None else self

    def change(self, state: SessionState) -> Change:
        require_running(state)
        if (who := state.fight.acting) is None:
            raise InputError(_("It is nobody’s turn yet."))
        if self.who is not None and not state.scene.has_the_turn(self.who):
            raise InputError(_("It is not {name}’s turn.").format(name=state.scene[self.who].name))
        scene = rounds.end_turn(state.game, state.scene).with_fight(acting=None)
        return Change((TurnEnded(_with_their_mob(scene, who)),), state.with_scene(scene))


class GiveTurn(PlainCommand, frozen=True, tag="give_turn"):
    """This command gives the turn to a combatant, together with their mob.

    The combatant who had the turn still gets one later in the round, unless they have already acted.
    """

    who: int

    def change(self, state: SessionState) -> Change:
        require_running(state)
        game, scene, who = state.game, state.scene, state.scene[self.who].id
        if rounds.awaits_dice(game, scene):
            scene = game.turns.start_with(scene, who)
        ended, scene = rounds.expire_after_turns(scene)
        # A mob continues with the members who have yet to act, and starts afresh only if no such member is left.
        afresh = [who] if rounds.yet_to_act(game, scene.with_fight(acting=who)) else scene.mob_of(who)
        scene = scene.with_fight(acted=tuple(each for each in scene.fight.acted if each not in afresh))
        expired, scene = rounds.begin_turn(game, scene, who)
        return Change((TurnGiven(_with_their_mob(scene, who)), *ended, *expired), state.with_scene(scene))
