"""This module works out a mob's turn in the draft: which members have yet to act, and whom each member attacks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.base import limits
from core.base.errors import InputError
from core.base.values import replace
from core.games.api.game import Game
from core.model import board
from core.model.actions import Action, Attack
from core.model.choices import Choices, Setup
from core.model.scene import AnyScene

AnySetup = Setup[AnyScene, Choices, Action]


@dataclass(frozen=True)
class MobTurn:
    """A `MobTurn` assigns targets to the members of a mob who have yet to act, and builds their attacks.

    It keeps what it has worked out, since every typed die asks for the same targets and attacks again.
    """

    game: Game
    # The setup's target is the combatant whom the GM picked last.
    setup: AnySetup
    # These are the ids of the members who have yet to act.
    waiting: Sequence[int]

    @cached_property
    def targets(self) -> Mapping[int, int]:
        """Return the target's id by member id, for the mob's members who have yet to act and have a valid target.

        The members are in the order of attack, which groups them by target.
        """
        chosen, waiting = self.setup.choices.mob_targets, set(self.waiting)
        order = {who: place for place, who in enumerate(dict.fromkeys(chosen.values())) if self.can_attack(who)}
        valid = (each for each in chosen.items() if each[0] in waiting and each[1] in order)
        return dict(sorted(valid, key=lambda each: (order[each[1]], each[0])))

    def without_targets(self) -> "MobTurn":
        choices = replace(self.setup.choices, mob_targets={})
        return MobTurn(self.game, self.setup._replace(choices=choices), self.waiting)

    @property
    def idle(self) -> list[int]:
        """Return the ids of the mob's members who have yet to act and have no target."""
        targets = self.targets
        return [who for who in self.waiting if who not in targets]

    def can_attack(self, who: int | None) -> bool:
        scene = self.setup.scene
        return who is not None and who in scene and scene.fighting(who) and scene[who].side != scene[self.setup.by].side

    def setup_for(self, member: int, target: int | None) -> AnySetup:
        return self.setup._replace(by=member, target=target)

    @cached_property
    def in_view(self) -> AnySetup:
        """Return the `Setup` of the one member's attack whose weapon and options the window shows for the whole mob."""
        picked, targets = self.setup.target, self.targets
        if targets:
            on_picked = (each for each in targets.items() if each[1] == picked)
            return self.setup_for(*next(on_picked, list(targets.items())[-1]))
        if picked is not None and self.can_attack(picked):
            return self.setup_for(self.best_placed(self.waiting, picked)[0], picked)
        return self.setup

    @cached_property
    def attacks(self) -> tuple[Attack, ...]:
        actions = (self.game.drafting.action(self.setup_for(*each)) for each in self.targets.items())
        return tuple(each for each in actions if isinstance(each, Attack))

    @cached_property
    def fault(self) -> str:
        """Return why the rules refuse one of the mob's attacks, or "". The GM learns of it before typing any die."""
        for attack in self.attacks:
            try:
                self.game.rules.prepare(self.setup.scene, attack)
            except InputError as error:
                return f"{self.setup.scene[attack.by].name}: {error.message}"
        return ""

    def _reach(self, member: int) -> tuple[int, int] | None:
        """Return the least and the most squares at which a member can attack, or None if the map sets no limit."""
        on_map = self.game.on_map if member in self.setup.scene.fight.places else None
        return on_map.reach(self.setup_for(member, None)) if on_map else None

    def _remoteness(self, member: int, target: int, reach: tuple[int, int] | None) -> tuple[bool, int]:
        """Return a sort key for a member's target: whether it is out of reach or behind a wall, then its distance."""
        scene = self.setup.scene
        if reach and (distance := board.distance_between(scene, member, target)):
            return not reach[0] <= distance <= reach[1] or board.wall_between(scene, member, target), distance
        return (
            (True, limits.NUMBER)
            if self._is_left_off_the_map(member) or self._is_left_off_the_map(target)
            else (False, 1)
        )

    def _is_left_off_the_map(self, who: int) -> bool:
        """Return whether a combatant is off the map although others of their side are on the map."""
        scene = self.setup.scene
        return who not in scene.fight.places and scene[who].side in self._sides_on_the_map

    @cached_property
    def _sides_on_the_map(self) -> set[str]:
        scene = self.setup.scene
        return {scene[each].side for each in scene.fight.places if each in scene}

    def _in_reach_of_the_idle(self, foes: Sequence[int]) -> Iterator[tuple[int, list[tuple[int, int]]]]:
        """Yield each mob member who has no target, with the id and the distance of each of `foes` in their reach."""
        scene = self.setup.scene
        squares = {who: board.squares_of(scene, [who]) for who in foes}
        for member in self.idle:
            # Measuring the distance to every enemy would be too slow for a mob of 30 among 200 combatants.
            within = board.within_reach(scene, member, reach) if (reach := self._reach(member)) else None
            near = (who for who, each in squares.items() if within is None or not each or each & within)
            ranks = ((who, self._remoteness(member, who, reach)) for who in near)
            yield member, [(who, distance) for who, (is_out_of_reach, distance) in ranks if not is_out_of_reach]

    @cached_property
    def can_spread(self) -> bool:
        """Return whether any mob member who has no target has an enemy in reach."""
        return any(found for _member, found in self._in_reach_of_the_idle(self.setup.scene.foes_of(self.setup.by)))

    def best_placed(self, members: Sequence[int], target: int) -> list[int]:
        """Return the mob's `members` sorted for an attack on a target: those in reach first, and then by distance.

        Hidden members come last, since an attack from hiding should be the GM's own idea.
        """
        scene = self.setup.scene
        return sorted(members, key=lambda who: (scene[who].hidden, self._remoteness(who, target, self._reach(who))))

    def with_count(self, target: int, count: int) -> dict[int, int]:
        """Return target ids by member id, changed so that `count` of the mob attack `target`, if enough are free."""
        targets = self.targets
        on_it = [member for member, each in targets.items() if each == target]
        freed = set(on_it[count:])
        kept = {member: each for member, each in targets.items() if member not in freed}
        return kept | dict.fromkeys(self.best_placed(self.idle, target)[: max(count - len(on_it), 0)], target)

    def spread(self, over: Sequence[int]) -> Mapping[int, int]:
        """Return target ids by member id, after giving each mob member without a target the nearest enemy in reach.

        `over` has the ids of the enemies to choose from. Between equally near enemies, a member takes the enemy with
        the fewest attackers. Hidden members are left out, unless no other member can be given a target.
        """
        targets = dict(self.targets)
        counts = Counter(targets.values())
        able = {member: distances for member, distances in self._in_reach_of_the_idle(over) if distances}
        for member in [each for each in able if not self.setup.scene[each].hidden] or able:
            ranks = {who: (distance, counts[who]) for who, distance in able[member]}
            targets[member] = min(ranks, key=ranks.__getitem__)
            counts[targets[member]] += 1
        return targets
