"""Commands for the course of a fight: turns, actions and statuses."""

from typing import Annotated, Generic

from msgspec import Meta

from core.actions import Action, Outcome
from core.codec import validated
from core.dice import Steps, as_part
from core.errors import InputError
from core.events import DiceRolled, Event, StatusEnded, TurnEnded, TurnGiven
from core.fight import Stage, StatusT
from core.game import Game
from core.i18n import _
from core.plain_dice import Formula
from core.scene import AnyScene
from core.session import rounds
from core.session.commands.base import DiceCommand, PlainCommand
from core.session.history import Change
from core.session.state import SessionState


def require_running(state: SessionState) -> None:
    if state.fight.stage is not Stage.RUNNING:
        raise InputError(_("This fight is not running."))


class Act(DiceCommand, frozen=True):
    """One or more of the game's actions, each in the fight as the one before left it."""

    actions: tuple[Action, ...]

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        events: tuple[Event, ...] = ()
        for part, action in enumerate(self.actions):
            steps = game.performing.prepare(scene, validated(action))(scene)
            happened, scene = yield from as_part(steps, part)
            events += happened
        return Outcome(events, scene)


def act(*actions: Action) -> Act:
    return Act(actions)


class RollForRound(DiceCommand, frozen=True, tag="roll_for_round"):
    """The dice that the round awaits, such as initiative."""

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        if not rounds.awaits_dice(game, scene):
            raise InputError(_("The round awaits no dice."))
        return game.turns.roll(scene)


class GiveStatus(DiceCommand, Generic[StatusT], frozen=True, tag="give_status"):
    who: Annotated[tuple[int, ...], Meta(min_length=1)]
    status: StatusT

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        self.status.check_scores(game.labels.modifier_labels())
        return game.performing.inflict(scene, self.who, validated(self.status))


class RollDice(DiceCommand, frozen=True, tag="roll_dice"):
    """For the log alone."""

    formula: Formula

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        faces = yield from self.formula.roll()
        return Outcome((DiceRolled(formula=self.formula, faces=faces),), scene)


class LiftStatus(PlainCommand, frozen=True):
    who: int
    name: str

    def change(self, state: SessionState) -> Change:
        scene = state.scene.without_status(self.who, self.name)
        return Change((StatusEnded((self.who,), text=self.name),), state.with_scene(scene))


def _with_their_mob(scene: AnyScene, who: int) -> tuple[int, ...]:
    return tuple(filter(scene.fighting, scene.mob_of(who))) or (who,)


class EndTurn(PlainCommand, frozen=True):
    def change(self, state: SessionState) -> Change:
        require_running(state)
        if (who := state.fight.acting) is None:
            raise InputError(_("It is nobody’s turn yet."))
        scene = rounds.end_turn(state.game, state.scene).with_fight(acting=None)
        return Change((TurnEnded(_with_their_mob(scene, who)),), state.with_scene(scene))


class GiveTurn(PlainCommand, frozen=True):
    """Whoever had the turn keeps their place, unless they have already acted. A mob is given it together."""

    who: int

    def change(self, state: SessionState) -> Change:
        require_running(state)
        game, scene, who = state.game, state.scene, state.scene[self.who].id
        if rounds.awaits_dice(game, scene):
            scene = game.turns.start_with(scene, who)
        ended, scene = rounds.expire_after_turns(scene)
        # A mob goes on with those who have yet to act, and starts afresh only where none has.
        afresh = [who] if rounds.yet_to_act(game, scene.with_fight(acting=who)) else scene.mob_of(who)
        scene = scene.with_fight(acted=tuple(each for each in scene.fight.acted if each not in afresh))
        expired, scene = rounds.begin_turn(game, scene, who)
        return Change((TurnGiven(_with_their_mob(scene, who)), *ended, *expired), state.with_scene(scene))
