"""This module plays a fight again and again by the game's own rules and tactics, without keeping a history."""

from collections.abc import Callable, Generator, Iterable
from functools import cache
from typing import Any, NamedTuple

from core.base.codec import encode
from core.dice.random_dice import seeded_roll
from core.dice.steps import Roll, Steps, complete, rolling
from core.games.api.game import Game
from core.games.api.player import Memory
from core.model.actions import Action, Attack, Move, Outcome
from core.model.fight import Stage
from core.model.fight_cues import due_cues, each_cue, has_opponents, is_due
from core.model.scene import AnyScene, Fate
from core.session import rounds
from core.session.commands.base import DiceCommand
from core.session.commands.mob_attack import MobAttack
from core.session.displacing import with_room_made
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS, taking_a_cue, turn_of

_MOST_PREPARED = 20_000

# `Dice` gives the roll for the turns of the combatant with an id or, for None, the roll for everything else.
Dice = Callable[[int | None], Roll]


def dice_of_fight(seed: int | str, number: int) -> Dice:
    """Return the dice of one simulated fight, with a separate series for each combatant's turns.

    A change to one creature then leaves the others' dice as they were, so that two versions of a fight differ less by
    chance. Nothing depends on which process plays the fight, or on which fights it played before.
    """
    return cache(lambda who: seeded_roll(f"{seed} {number} {who}"))


class Played(NamedTuple):
    """`Played` is one simulated fight: its last scene, and the ids of all who were down at some time in it."""

    scene: AnyScene
    rounds: int
    went_down: frozenset[int]


class Simulation:
    """A `Simulation` holds what all the playings of one fight share: its tactics, and the actions already prepared."""

    def __init__(self, game: Game, start: AnyScene) -> None:
        self.game, self.player = game, game.tactics.player(start)
        self.cues = [each for each in each_cue(start) if each.cue.then]
        self._prepared: dict[bytes, Callable[[AnyScene], Steps[Outcome[AnyScene]]]] = {}

    def steps(self, scene: AnyScene, action: Action) -> Steps[Outcome[AnyScene]]:
        """Return the generator that asks for an action's dice and resolves it, caching the work that needs no dice.

        The cache key includes the statuses, because nothing else that changes in a fight affects the preparation.
        """
        combatants = scene.fight.combatants
        key = encode((action, [combatants[each].statuses for each in (action.actor, *action.involved) if each]))
        if (prepared := self._prepared.get(key)) is None:
            if len(self._prepared) > _MOST_PREPARED:
                self._prepared.clear()
            prepared = self._prepared[key] = self.game.rules.prepare(scene, action)
        return prepared(scene)

    def play(self, scene: AnyScene, dice: Dice) -> Played:
        """Play the fight once, from its start or from a scene in which the party has come to it worse for wear."""
        return _Playing(self, scene, dice).to_the_end()


class _Playing:
    """A `_Playing` is one simulated fight under way."""

    def __init__(self, simulation: Simulation, scene: AnyScene, dice: Dice) -> None:
        self._simulation, self._game, self._dice = simulation, simulation.game, dice
        self._start = rounds.open_round(self._game, scene).scene if scene.fight.stage is Stage.PREPARED else scene
        # No skill gives a status that waits for a turn, so the only such statuses are those present at the start.
        statuses = (status for each in scene.combatants for status in each.statuses)
        self._statuses_wait = any(status.until_turn_of or status.until_turn_ends for status in statuses)
        self._memory, self._went_down = Memory(), set[int]()
        self._hurt: list[int] = []

    def _note_falls(self, scene: AnyScene, among: Iterable[int]) -> None:
        self._went_down.update([who for who in among if scene.fate(who) is Fate.DOWN])

    def _run(self, scene: AnyScene, chosen: Generator[Any, Outcome[AnyScene], None], roll: Roll) -> AnyScene:
        """Resolve each action or command that the tactics choose, and note who is hurt in `_hurt`."""
        answer, steps_of = rolling(roll), self._simulation.steps
        try:
            step = next(chosen)
            while True:
                if isinstance(step, Action):
                    steps = steps_of(scene, step)
                elif isinstance(step, MobAttack):
                    steps = step.steps_using(self._game, scene, steps_of)
                else:
                    assert isinstance(step, DiceCommand)
                    steps = step.steps(self._game, scene)
                outcome = complete(steps, answer)
                # An attack or a move brings nobody back into the fight, and most steps are one of those.
                if scene.fight.places and not isinstance(step, Attack | Move | MobAttack):
                    outcome = Outcome(outcome.events, with_room_made(scene, outcome.scene).scene)
                scene = outcome.scene
                for event in outcome.events:
                    self._memory.note(event)
                    self._hurt += event.hurt
                step = chosen.send(outcome)
        except StopIteration:
            return scene

    def _turn(self, scene: AnyScene, waiting: list[int]) -> tuple[AnyScene, bool]:
        """Simulate one turn of a combatant or a mob, and return the new scene and whether the fight goes on.

        As a shortcut, the fight is known to go on if everyone who was hurt in the turn is still fighting.
        """
        for who in waiting:
            if scene[who].hidden:
                scene = with_room_made(scene, scene.with_combatant(who, hidden=False)).scene
        roll, self._hurt = self._dice(waiting[0]), []
        scene = self._run(scene, turn_of(self._simulation.player, scene, waiting, self._memory, roll), roll)
        if all(map(scene.fighting, self._hurt)):
            return scene, True
        self._note_falls(scene, self._hurt)
        return scene, scene.is_contested

    def _with_cues_taken(self, scene: AnyScene) -> AnyScene:
        """Return the scene after every cue that is due has been taken, or the same scene if none is due."""
        while any(is_due(scene, each) for each in self._simulation.cues):
            found, roll = next(each for each in due_cues(scene) if each.cue.then), self._dice(None)
            scene = self._run(scene, taking_a_cue(self._simulation.player, found, self._memory, roll), roll)
            self._note_falls(scene, scene.fight.combatants)
        return scene

    def _phase(self, scene: AnyScene) -> tuple[AnyScene, bool]:
        """Simulate turns in the round's current phase, and return the new scene and whether the fight goes on.

        This shortcut stops when the phase or the fight ends, when a cue is taken, or when a status could expire or cost
        the next combatant their turn. `rounds.pass_turn_on` handles those cases.
        """
        game, queue = self._game, self._game.turns.queue(scene)
        while waiting := rounds.yet_to_act(game, scene):
            scene, goes_on = self._turn(scene, waiting)
            if self._simulation.cues and (cued := self._with_cues_taken(scene)) is not scene:
                return rounds.end_turn(game, cued), cued.is_contested
            scene = rounds.end_turn(game, scene)
            following = rounds.next_to_act(scene, queue)
            if not goes_on or following is None or self._statuses_wait or scene.stopped_by(following):
                return scene, goes_on
            scene = scene.with_fight(acting=following)
        return rounds.end_turn(game, scene), True

    def to_the_end(self) -> Played:
        game, scene = self._game, self._start
        last_round = scene.fight.round + DRAWN_AFTER_ROUNDS - 1
        self._note_falls(scene, scene.fight.combatants)
        while scene.fight.round <= last_round:
            scene = self._with_cues_taken(scene) if self._simulation.cues else scene
            if not ((is_contested := scene.is_contested) or has_opponents(scene)):
                break
            if scene.fight.acting is not None:
                scene, goes_on = self._phase(scene) if is_contested else (rounds.end_turn(game, scene), True)
                if not (goes_on or has_opponents(scene)):
                    break
            elif game.turns.awaits_dice(scene):
                scene = complete(game.turns.roll(scene), rolling(self._dice(None))).scene
            events, after = rounds.pass_turn_on(game, scene)
            scene = with_room_made(scene, after).scene if after.fight.places else after
            for event in events:
                # A status such as poison does its damage as the round ends.
                self._note_falls(scene, event.hurt)
        return Played(scene, min(scene.fight.round, last_round), frozenset(self._went_down))
