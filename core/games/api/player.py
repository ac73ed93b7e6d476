"""This module defines `Player`, which chooses a combatant's actions in a forecast and for a suggestion at the table.

All of its choices are rulings of Kyusho's. They follow from the exact odds of each attack.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from math import inf
from typing import Generic, Protocol

from msgspec import Struct

from core.dice.steps import Roll, pick
from core.grid.sets import Square
from core.model import board
from core.model.actions import ActionT, Outcome
from core.model.events import Event, RoundBegan, TurnEnded
from core.model.fight import AnyCombatant
from core.model.scene import AnyScene, SceneT
from core.model.temperaments import Temperament

_TYPICAL_OPPONENTS = 3


class Memory:
    """A `Memory` holds what the tactics need to know of a fight's past, such as who last hurt whom."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.last_target: dict[int, int] = {}
        self.last_hurt_by: dict[int, int] = {}
        # Each item is the id of a combatant, and the id of a skill that they have used by itself.
        self.used_this_turn: set[tuple[int, int]] = set()
        self._last_seen: tuple[AnyScene | None, str, list[int]] = None, "", []
        for event in events:
            if isinstance(event, TurnEnded | RoundBegan):
                self.used_this_turn.clear()
            self.note(event)

    def note(self, event: Event) -> None:
        if (target := event.first_target) is not None and (actor := event.actor) is not None:
            self.last_target[actor] = target
            for who in event.hurt:
                if who != actor:
                    self.last_hurt_by[who] = actor
        elif used := event.skill_used:
            self.used_this_turn.add(used)

    def visible_foes(self, scene: AnyScene, by: int) -> Sequence[int]:
        """Return the ids of the foes whom a combatant knows of. Hidden foes count only once no other is left.

        The last answer is kept, since a mob's members all choose in the same scene.
        """
        combatants = scene.fight.combatants
        if scene is not self._last_seen[0] or combatants[by].side != self._last_seen[1]:
            foes = scene.foes_of(by)
            self._last_seen = scene, combatants[by].side, [who for who in foes if not combatants[who].hidden] or foes
        return self._last_seen[2]


class Purpose(Enum):
    """A `Purpose` says what an action that the tactics chose is for."""

    ATTACK = auto()
    # The action is a volley or an area, which achieves more than an attack on one target would.
    ATTACK_SEVERAL = auto()
    HEAL = auto()
    CURE = auto()
    STRENGTHEN = auto()
    WEAKEN = auto()
    RELOAD = auto()


class PickedAs(Enum):
    """`PickedAs` says why a target was picked: for the attacker's temperament, or for want of a choice."""

    THE_ONLY_ONE = auto()
    AT_RANDOM = auto()
    NEAREST = auto()
    # Among equally near opponents, the attacker stays on the one whom it attacked last.
    ALREADY_FIGHTING = auto()
    LAST_TO_HURT = auto()
    MOST_DANGEROUS = auto()
    SOONEST_TO_DROP = auto()


class Intent(Struct, Generic[ActionT], frozen=True):
    """An `Intent` is the action that the tactics choose next for a combatant, with the reasons for it.

    The action holds none of the defender's choices, such as a reaction or a parry.
    """

    action: ActionT
    purpose: Purpose
    # This compares the action with others. It is the share of a combatant's fall that the action brings about or
    # prevents, times that combatant's threat.
    worth: float = 0.0
    # These two are set for an attack on one target. `tries` is the mean number of such attacks that drop the target.
    picked_as: PickedAs | None = None
    tries: float | None = None
    # The combatant first walks to this square. `is_in_reach` is false if the target is still too far from there.
    move_to: Square | None = None
    is_in_reach: bool = True
    # This is the square at which an area is aimed.
    aimed_at: Square | None = None


class Player(ABC, Generic[SceneT, ActionT]):
    """A `Player` chooses the actions of all the combatants in one fight, and keeps the odds that it has worked out.

    It is made for the scene in which play starts. Later scenes may differ from that in harm, uses, counters, statuses,
    places and who is fighting, but not in the sheets' scores.
    """

    @abstractmethod
    def intent(self, scene: SceneT, by: int, memory: Memory, roll: Roll) -> Intent[ActionT] | None:
        """Return what a combatant would do next on their turn, or None if nothing that they can do is of any use."""

    @abstractmethod
    def turn(self, scene: SceneT, by: int, memory: Memory, roll: Roll) -> Generator[ActionT, Outcome[SceneT], None]:
        """Yield each action of a combatant's turn, with the defenders' choices, and be sent that action's outcome."""

    @abstractmethod
    def aimed_for_a_cue(
        self, scene: SceneT, by: int, skill_id: int | str, memory: Memory, roll: Roll
    ) -> ActionT | None:
        """Return the action in which a combatant uses the skill that a cue calls for, or None if it has no target."""

    @abstractmethod
    def usual_attack(self, scene: SceneT, by: int, target: int) -> ActionT | None:
        """Return the best attack that a combatant can make on a target turn after turn, or None if none does anything.

        A skill with limited uses, or one that is held back for a cue, counts only if nothing else does anything.
        """

    @abstractmethod
    def threat(self, who: int) -> float:
        """Return how dangerous a combatant is: the share of an unhurt opponent that they drop in an average turn."""

    @abstractmethod
    def exposure(self, who: int) -> float:
        """Return the share of an unhurt combatant that one of their opponents drops in an average turn."""

    @abstractmethod
    def unplayed(self, who: int) -> list[str]:
        """Return the names of a combatant's skills, statuses and so on that the tactics cannot play."""


class _Option(Protocol):
    @property
    def tries(self) -> float: ...


def typical_opponents(
    combatants: Sequence[AnyCombatant], sides: Iterable[str], kinds: Mapping[int, int]
) -> dict[str, list[int]]:
    """Return, for each side, the ids of a few different opponents, against whom its members are rated."""
    found = {}
    for side in sides:
        one_of_each = {kinds[each.id]: each.id for each in combatants if each.side != side}
        found[side] = list(one_of_each.values())[:_TYPICAL_OPPONENTS]
    return found


def targets_in_order(
    scene: AnyScene,
    by: int,
    foes: Sequence[int],
    best_attack: Callable[[int], _Option | None],
    threat: Callable[[int], float],
    memory: Memory,
    roll: Roll,
) -> Iterator[tuple[int, PickedAs]]:
    """Yield `foes` in the order in which a combatant's temperament picks them, each with the reason.

    `best_attack` gives the combatant's best attack on a foe, which says in how many tries it drops them.
    """
    temperament, left = scene[by].temperament, list(foes)
    if len(left) == 1:
        yield left[0], PickedAs.THE_ONLY_ONE
    elif temperament in (Temperament.RUTHLESS, Temperament.BOLD):
        left.sort(key=lambda who: option.tries if (option := best_attack(who)) else inf)
        if temperament is Temperament.BOLD:
            left.sort(key=threat, reverse=True)
        for who in left:
            yield who, PickedAs.MOST_DANGEROUS if temperament is Temperament.BOLD else PickedAs.SOONEST_TO_DROP
    else:
        while left:
            is_random = temperament is Temperament.RANDOM
            picked = (pick(left, roll), PickedAs.AT_RANDOM) if is_random else _by_habit(scene, by, left, memory, roll)
            yield picked
            left.remove(picked[0])


def _by_habit(scene: AnyScene, by: int, foes: Sequence[int], memory: Memory, roll: Roll) -> tuple[int, PickedAs]:
    """Return the foe who last hurt a vengeful combatant, or else the nearest. Off the map, all are equally near."""
    if scene[by].temperament is Temperament.VENGEFUL and (who := memory.last_hurt_by.get(by, by)) in foes:
        return who, PickedAs.LAST_TO_HURT
    is_on_the_map = by in scene.fight.places
    if is_on_the_map and len(foes := board.nearest(scene, by, foes)) == 1:
        return foes[0], PickedAs.NEAREST
    if (who := memory.last_target.get(by, by)) in foes:
        return who, PickedAs.ALREADY_FIGHTING
    return pick(foes, roll), PickedAs.NEAREST if is_on_the_map else PickedAs.AT_RANDOM
