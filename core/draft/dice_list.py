"""This module lists the dice of a command that is being entered, including those that come after a missing die."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from core.base.errors import InputError
from core.dice.steps import Ask, Choice, Die, Owner, Progress, Steps
from core.model.called_dice import CalledDice
from core.model.scene import AnyScene

T = TypeVar("T")


class Slot(NamedTuple):
    """A `Slot` is the place of one die or choice in a command, with its face if it has one."""

    ask: Ask
    face: int | None
    # This is the scene in which the die is rolled. For a correction's later dice, it differs from die to die.
    scene: AnyScene
    is_called: bool = False
    # This is false if the die is rolled only on some faces of a die that is still missing.
    is_needed: bool = True
    # This is false if the die's result cannot be told until a missing die is known.
    is_judged: bool = True

    @property
    def owner(self) -> Owner:
        return self.ask.owner if isinstance(self.ask, Die) else None

    @property
    def is_awaited(self) -> bool:
        """Return whether this is a called die that its owner could roll now."""
        return self.is_called and self.is_needed and self.face is None

    @property
    def is_due_from_kyusho(self) -> bool:
        return isinstance(self.ask, Die) and not self.is_called and self.is_judged and self.face is None


def slot_for(ask: Ask, face: int | None, scene: AnyScene, called: CalledDice) -> Slot:
    return Slot(ask, face, scene, isinstance(ask, Die) and called.of_owner(ask.owner, scene))


class DiceList(NamedTuple):
    """A `DiceList` holds the slots of a command, in the order in which the rules ask for them."""

    slots: Sequence[Slot] = ()

    @property
    def wanted(self) -> Slot | None:
        """Return the first die or choice that is missing, or None if the command has all that it needs."""
        return next((each for each in self.slots if each.face is None), None)

    @property
    def has_called(self) -> bool:
        return any(each.is_called for each in self.slots)

    @property
    def awaited(self) -> list[Slot]:
        return [each for each in self.slots if each.is_awaited]

    @property
    def is_due_from_kyusho(self) -> bool:
        return any(each.is_due_from_kyusho for each in self.slots)

    def find(self, key: str) -> Slot | None:
        return next((each for each in self.slots if each.ask.key == key), None) if key else None


def look_ahead(
    steps: Steps[T],
    scene: AnyScene,
    called: CalledDice,
    face_of: Callable[[Slot], int | None],
    most_missing: int | None = None,
) -> tuple[Progress[T], DiceList]:
    """Run a rule to list the dice that it will ask for, including those that come after a die with no face yet.

    `face_of` gives a slot's face, or None if it is missing. To see past a missing die, the rule is given that die's
    `stand_in` face. The run stops at an unanswered choice, and after `most_missing` missing dice. The `Progress` that
    is returned covers only the faces before the first missing one, so no stand-in ever reaches a result.
    """
    slots: list[Slot] = []
    missing: list[Die] = []

    def place(ask: Ask) -> int | None:
        slot = slot_for(ask, None, scene, called)
        if missing:
            if not isinstance(ask, Die):
                return None
            # Only a die of the same part can bear on another, which keeps a large mob's list quick.
            related = list(takewhile(lambda each: each.part == ask.part, reversed(missing)))
            slot = slot._replace(
                is_needed=not any(map(ask.hangs_on, related)), is_judged=not any(map(ask.is_judged_with, related))
            )
            if not slot.is_needed and ask.stand_in is None:
                return None
        slots.append(slot._replace(face=(face := face_of(slot))))
        if face is not None or isinstance(ask, Choice):
            return face
        assert isinstance(ask, Die)
        missing.append(ask)
        return None if len(missing) == most_missing else ask.stand_in

    result = None
    try:
        ask = next(steps)
        while (face := place(ask)) is not None:
            ask = steps.send(face)
    except StopIteration as end:
        result = None if missing else end.value
    except InputError:
        # A refusal that follows from a stand-in may never come true.
        if not missing:
            raise
    dice = DiceList(slots)
    known = takewhile(lambda each: each.face is not None, slots)
    answered = tuple((each.ask, each.face) for each in known if each.face is not None)
    return Progress(answered, dice.wanted and dice.wanted.ask, result), dice
