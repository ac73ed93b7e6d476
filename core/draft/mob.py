"""This module works out a mob's turn in the draft: which members have yet to act, and whom each member attacks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.base import limits
from core.games.api.game import Game
from core.model import board
from core.model.actions import Action, Attack
from core.model.choices import Choices, Setup
from core.model.scene import AnyScene

AnySetup = Setup[AnyScene, Choices, Action]


class MobTurn(NamedTuple):
    """A `MobTurn` assigns targets to the members of a mob who have yet to act, and builds their attacks."""

    game: Game
    # The setup's target is the combatant whom the GM picked last.
    setup: AnySetup
    # These are the ids of the members who have yet to act.
    waiting: Sequence[int]

    @property
    def targets(self) -> dict[int, int]:
        """Return the target's id by member id, for the mob's members who have yet to act and have a valid target.

        The members are in the order of attack, which groups them by target.
        """
        scene, chosen = self.setup.scene, self.setup.choices.mob_targets
        order = {target: place for place, target in enumerate(dict.fromkeys(chosen.values()))}
        valid = (each for each in chosen.items() if each[0] in self.waiting and self.can_attack(each[1]))
        return dict(sorted(valid, key=lambda each: (order[each[1]], scene[each[0]].id)))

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

    @property
    def in_view(self) -> AnySetup:
        """Return the `Setup` of the one member's attack whose weapon and options the window shows for the whole mob."""
        picked, targets = self.setup.target, self.targets
        if targets:
            on_picked = (each for each in targets.items() if each[1] == picked)
            return self.setup_for(*next(on_picked, next(reversed(targets.items()))))
        if picked is not None and self.can_attack(picked):
            return self.setup_for(self.best_placed(self.waiting, picked)[0], picked)
        return self.setup

    @property
    def attacks(self) -> tuple[Attack, ...]:
        actions = (self.game.drafting.action(self.setup_for(*each)) for each in self.targets.items())
        return tuple(each for each in actions if isinstance(each, Attack))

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
        scene, places = self.setup.scene, self.setup.scene.fight.places
        return who not in places and any(scene[each].side == scene[who].side for each in places if each in scene)

    @property
    def can_spread(self) -> bool:
        """Return whether any mob member who has no target has an enemy in reach."""
        scene = self.setup.scene
        foes = {who: board.squares_of(scene, [who]) for who in scene.foes_of(self.setup.by)}
        for member in self.idle:
            # Measuring the distance to every enemy would be too slow for a mob of 30 among 200 combatants.
            within = board.within_reach(scene, member, reach) if (reach := self._reach(member)) else None
            near = (who for who, squares in foes.items() if within is None or not squares or squares & within)
            if any(not self._remoteness(member, who, reach)[0] for who in near):
                return True
        return False

    def best_placed(self, members: Sequence[int], target: int) -> list[int]:
        """Return the mob's `members` sorted for an attack on a target: those in reach first, and then by distance."""
        return sorted(members, key=lambda member: self._remoteness(member, target, self._reach(member)))

    def with_count(self, target: int, count: int) -> dict[int, int]:
        """Return target ids by member id, changed so that `count` of the mob attack `target`, if enough are free."""
        targets = self.targets
        on_it = [member for member, each in targets.items() if each == target]
        kept = {member: each for member, each in targets.items() if member not in on_it[count:]}
        return kept | dict.fromkeys(self.best_placed(self.idle, target)[: max(count - len(on_it), 0)], target)

    def spread(self, over: Sequence[int]) -> Mapping[int, int]:
        """Return target ids by member id, after giving each mob member without a target the nearest enemy in reach.

        `over` has the ids of the enemies to choose from. Between equally near enemies, a member takes the enemy with
        the fewest attackers.
        """
        targets = self.targets
        counts = Counter(targets.values())
        for member in self.idle:
            reach = self._reach(member)
            ranks = {each: (*self._remoteness(member, each, reach), counts[each]) for each in over}
            if in_reach := [each for each in over if not ranks[each][0]]:
                targets[member] = min(in_reach, key=ranks.__getitem__)
                counts[targets[member]] += 1
        return targets
