"""This module forecasts a fight by simulating it many times from its current state, without changing the session."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import sqrt
from typing import NamedTuple

from core.base.codec import encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Roll, Steps, complete, rolling
from core.games.api.game import Game
from core.model.actions import Action, Attack, Outcome
from core.model.cues import Cue, GivesStatus, Step, UsesSkill
from core.model.fight import Stage
from core.model.fight_cues import FightCue, due_cues, each_cue, has_opponents, is_broken, is_due, skill_users
from core.model.scene import AnyScene, Fate
from core.model.sheets import party_first
from core.session import rounds
from core.session.commands.mob_attack import MobAttack
from core.session.state import SessionState
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS, taking_a_cue, turn_of

USUAL_FIGHTS = 1000
_Z_95 = 1.96
_MOST_PREPARED = 20_000


class Ending(NamedTuple):
    """An `Ending` is the result of one simulated fight. `winner` is the winning side, or None for a draw."""

    winner: str | None
    rounds: int
    down: frozenset[int]


class Forecast:
    """A `Forecast` tallies simulated fights: which side won, in which round, and who went down."""

    def __init__(self, state: SessionState) -> None:
        scene, self.fight = state.scene, state.fight
        self.combatants = {each.id: each for each in scene.combatants if scene.fighting(each.id) or each.is_waiting}
        self.sides = party_first(each.side for each in self.combatants.values())
        self.fights = 0
        self.wins: Counter[str | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.downs: Counter[int] = Counter()

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self.wins[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        self.downs.update(self.combatants.keys() & ending.down)

    def chance(self, count: int) -> float:
        return count / self.fights

    def margin(self, count: int) -> float:
        """Return the margin of error, from 0 to 1, in the chance of a result that `count` of the simulated fights had.

        The margin is the longer arm of the 95% Wilson interval, which does not shrink to nothing at 0% and 100%.
        """
        chance, spread = self.chance(count), _Z_95**2 / self.fights
        centre = (chance + spread / 2) / (1 + spread)
        half = sqrt(spread * (chance * (1 - chance) + spread / 4)) / (1 + spread)
        return abs(centre - chance) + half

    def rounds_at(self, share: float) -> int:
        """Return the number of the round by which a share of the simulated fights, such as 0.5 for half, had ended."""
        return sorted(self.rounds.elements())[min(int(share * self.fights), self.fights - 1)]


class _Simulation:
    """A `_Simulation` plays one fight again and again by the game's own rules.

    For speed, it keeps no history and prepares a recurring action only once.
    """

    def __init__(self, game: Game, scene: AnyScene, roll: Roll) -> None:
        self._game, self._roll, self._answer = game, roll, rolling(roll)
        self._start = rounds.open_round(game, scene).scene if scene.fight.stage is Stage.PREPARED else scene
        # No skill gives a status that waits for a turn, so the only such statuses are those present at the start.
        statuses = (status for each in scene.combatants for status in each.statuses)
        self._statuses_wait = any(status.until_turn_of or status.until_turn_ends for status in statuses)
        self._cues = [each for each in each_cue(scene) if each.cue.then]
        self._player = game.tactics.player(scene)
        self._prepared: dict[bytes, Callable[[AnyScene], Steps[Outcome[AnyScene]]]] = {}

    def _steps(self, scene: AnyScene, action: Action, involved: list[int]) -> Steps[Outcome[AnyScene]]:
        """Return the generator that asks for an action's dice and resolves it, caching the work that needs no dice.

        The cache key includes the statuses, because nothing else that changes in a fight affects the preparation.
        """
        combatants = scene.fight.combatants
        key = encode((action, [combatants[each].statuses for each in involved]))
        if key not in self._prepared:
            if len(self._prepared) > _MOST_PREPARED:
                self._prepared.clear()
            self._prepared[key] = self._game.rules.prepare(scene, action)
        return self._prepared[key](scene)

    def _member_steps(self, scene: AnyScene, attack: Action) -> Steps[Outcome[AnyScene]]:
        assert isinstance(attack, Attack)
        return self._steps(scene, attack, [attack.by, *attack.involved])

    def _turn(self, scene: AnyScene, waiting: list[int]) -> tuple[AnyScene, bool]:
        """Simulate one turn of a combatant or a mob, and return the new scene and whether the fight goes on.

        As a shortcut, the fight is known to go on if everyone involved in the turn is still fighting.
        """
        for who in waiting:
            scene = scene.with_combatant(who, hidden=False) if scene[who].hidden else scene
        turn, involved = turn_of(self._player, scene, waiting, self._roll), list(waiting)
        try:
            action = next(turn)
            while True:
                if isinstance(action, MobAttack):
                    involved += {who: None for attack in action.attacks for who in attack.involved}
                    steps = action.steps_using(self._game, scene, self._member_steps)
                else:
                    involved += action.involved
                    steps = self._steps(scene, action, involved)
                outcome = complete(steps, self._answer)
                scene = outcome.scene
                action = turn.send(outcome)
        except StopIteration:
            return scene, all(map(scene.fighting, involved)) or scene.is_contested

    def _with_cues_taken(self, scene: AnyScene) -> AnyScene:
        """Return the scene after every cue that is due has been taken, or the same scene if none is due."""
        while any(is_due(scene, each) for each in self._cues):
            found = next(each for each in due_cues(scene) if each.cue.then)
            commands = taking_a_cue(self._game, found, self._roll)
            with suppress(StopIteration):
                command = next(commands)
                while True:
                    outcome = complete(command.steps(self._game, scene), self._answer)
                    scene = outcome.scene
                    command = commands.send(outcome)
        return scene

    def _phase(self, scene: AnyScene) -> tuple[AnyScene, bool]:
        """Simulate turns in the round's current phase, and return the new scene and whether the fight goes on.

        This shortcut stops when the phase or the fight ends, when a cue is taken, or when a status could expire or cost
        the next combatant their turn. `rounds.pass_turn_on` handles those cases.
        """
        game, queue = self._game, self._game.turns.queue(scene)
        while waiting := rounds.yet_to_act(game, scene):
            scene, goes_on = self._turn(scene, waiting)
            if self._cues and (cued := self._with_cues_taken(scene)) is not scene:
                return rounds.end_turn(game, cued), cued.is_contested
            scene = rounds.end_turn(game, scene)
            following = rounds.next_to_act(scene, queue)
            if not goes_on or following is None or self._statuses_wait or scene.stopped_by(following):
                return scene, goes_on
            scene = scene.with_fight(acting=following)
        return rounds.end_turn(game, scene), True

    def fight(self) -> Ending:
        game, scene = self._game, self._start
        last_round = scene.fight.round + DRAWN_AFTER_ROUNDS - 1
        while scene.fight.round <= last_round:
            scene = self._with_cues_taken(scene) if self._cues else scene
            if not ((is_contested := scene.is_contested) or has_opponents(scene)):
                break
            if scene.fight.acting is not None:
                scene, goes_on = self._phase(scene) if is_contested else (rounds.end_turn(game, scene), True)
                if not (goes_on or has_opponents(scene)):
                    break
            elif game.turns.awaits_dice(scene):
                scene = complete(game.turns.roll(scene), self._answer).scene
            scene = rounds.pass_turn_on(game, scene).scene
        sides = scene.sides_fighting()
        down = frozenset(who for who in scene.fight.combatants if scene.fate(who) is Fate.DOWN)
        return Ending(sides[0] if len(sides) == 1 else None, min(scene.fight.round, last_round), down)


def _without_skills(game: Game, scene: AnyScene) -> AnyScene:
    """Return the scene without skills and statuses, and without the steps of its cues that use or give them."""
    plain = game.tactics.without_skills(scene)

    def kept(cues: tuple[Cue, ...], owners: tuple[int, ...] = ()) -> tuple[Cue, ...]:
        def is_plain(step: Step) -> bool:
            if isinstance(step, UsesSkill):
                return bool(skill_users(plain, step, owners))
            return not isinstance(step, GivesStatus)

        return tuple(
            cue if is_broken(scene, FightCue(cue, owners)) else replace(cue, then=tuple(filter(is_plain, cue.then)))
            for cue in cues
        )

    combatants = {
        each.id: replace(each, sheet=replace(each.sheet, cues=kept(each.sheet.cues, (each.id,))))
        for each in plain.combatants
    }
    return plain.with_fight(combatants=combatants, cues=kept(scene.fight.cues))


def has_skills(state: SessionState) -> bool:
    """Tell whether the current fight has any skills or statuses, which a plain forecast would leave out."""
    return _without_skills(state.game, state.scene) != state.scene


def simulate(state: SessionState, roll: Roll, *, plain: bool = False) -> Iterator[Ending]:
    """Return an endless iterator of `Ending`s, each from simulating the current fight once from its present state.

    With `plain`, skills and statuses are left out.
    """
    if not has_opponents(state.scene):
        raise InputError(_("A forecast needs two sides that are still fighting."))
    scene = state.game.tactics.simplified(_without_skills(state.game, state.scene) if plain else state.scene)
    return iter(_Simulation(state.game, scene, roll).fight, None)
