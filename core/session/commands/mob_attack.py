"""This module defines the command that makes all the attacks of a mob's members."""

from collections.abc import Callable
from typing import Generic, TypeVar

from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.dice.steps import Steps, as_part
from core.games.api.game import Game
from core.model.actions import Action, Attack, Outcome
from core.model.events import Event, MobAttacked
from core.model.scene import AnyScene
from core.session.commands.base import DiceCommand

AttackT = TypeVar("AttackT", bound=Attack, covariant=True)
Perform = Callable[[AnyScene, Action], Steps[Outcome[AnyScene]]]


class MobAttack(DiceCommand, Generic[AttackT], frozen=True, tag="mob_attack"):
    """This command makes the attacks of a mob's members in order, each in the fight as the previous attack left it.

    A member with a target who is already out of the fight does not attack.
    """

    attacks: tuple[AttackT, ...]

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        return self.steps_using(game, scene, lambda now, attack: game.rules.prepare(now, validated(attack))(now))

    def steps_using(self, game: Game, scene: AnyScene, perform: Perform) -> Steps[Outcome[AnyScene]]:
        events: list[Event] = []
        made, kept = [], []
        for attack in self.attacks:
            if not all(map(scene.fighting, attack.targets)):
                kept.append(attack.by)
                continue
            steps = perform(scene, game.rules.without_lapsed_reactions(scene, attack))
            # Each die is stored under its member's id, and so stays with that member as other members come and go.
            happened, scene = yield from as_part(steps, attack.by)
            events += happened
            made.append(attack.by)
        if not made:
            raise InputError(_("None of their targets is still fighting."))
        first = scene[made[0]]
        heading = MobAttacked(tuple(made), text=first.mob or first.name, kept_their_turn=tuple(kept))
        return Outcome((heading, *events), scene)
