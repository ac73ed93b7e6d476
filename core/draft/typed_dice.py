"""This module holds the dice that the GM types, or Kyusho rolls, for a command that has not been committed."""

from collections.abc import Mapping
from typing import Annotated, Self, TypeVar

from msgspec import Meta

from core.base.numbers import Count
from core.base.values import Value, replace
from core.dice.steps import Ask, Choice, Die, Owner, Roll, require_face, typed_face
from core.draft.dice_list import DiceList, Slot

T = TypeVar("T")


def _without(entries: Mapping[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in entries.items() if each != key}


def _memory_key(die: Die) -> str:
    return f"{die.key} for {die.owner}"


class TypedDice(Value, frozen=True, omit_defaults=True):
    """A `TypedDice` holds the faces and choices that have been entered so far for one command.

    The command's rule is replayed from its start on each input, so changing the action keeps the dice that still apply.
    """

    # The answers are kept by key, in the order of entry, including those that the action does not ask for at present.
    answers: dict[str, Count] = {}
    # `digit_for` is the key of the die that the GM has picked or begun, and `digit` is its first digit of two.
    digit: Annotated[str, Meta(pattern=r"\A[0-9]?\Z")] = ""
    digit_for: str = ""
    # This has the owner for whom each answer was rolled, if it was not typed. When the action changes, such a face does
    # not pass to another owner whose dice are called.
    rolled_for: dict[str, Owner] = {}
    # This has every face that Kyusho has rolled for the command, so that no die is ever rolled twice.
    rolled: dict[str, Count] = {}

    @property
    def touched(self) -> bool:
        return bool(self.answers or self.digit or self.rolled)

    def face_of(self, slot: Slot) -> int | None:
        ask, face = slot.ask, self.answers.get(key := slot.ask.key)
        if slot.is_called and isinstance(ask, Die) and self.rolled_for.get(key, ask.owner) != ask.owner:
            return None
        return face if face in ask.faces else None

    def was_rolled(self, ask: Ask) -> bool:
        return isinstance(ask, Die) and ask.key in self.rolled_for and _memory_key(ask) in self.rolled

    def half_typed(self, ask: Ask) -> str:
        return self.digit if ask.key == self.digit_for else ""

    def picking(self, ask: Ask | None) -> Self:
        """Return the dice with the next digit going to `ask` or, with None, to whichever die is next."""
        return replace(self, digit="", digit_for=ask.key if ask else "")

    def forgetting(self, ask: Ask) -> Self:
        """Return the dice with one die or choice cleared and picked, so that it can be entered again."""
        kept = replace(self, answers=_without(self.answers, ask.key), rolled_for=_without(self.rolled_for, ask.key))
        return kept.picking(ask)

    def answering(self, ask: Ask, face: int) -> Self:
        dice = self.forgetting(ask).picking(None)
        return replace(dice, answers={**dice.answers, ask.key: require_face(ask, face)})

    def face_to_roll(self, die: Die, roll: Roll) -> int:
        """Return the face that Kyusho has already rolled for a die, or else roll it."""
        face = self.rolled.get(_memory_key(die))
        return face if face is not None and face in die.faces else roll(die.faces)

    def with_rolled(self, faces: list[tuple[Die, int]]) -> Self:
        """Return the dice with faces that Kyusho has rolled."""
        if not faces:
            return self
        return replace(
            self,
            answers=self.answers | {die.key: face for die, face in faces},
            rolled_for=self.rolled_for | {die.key: die.owner for die, _face in faces},
            rolled=self.rolled | {_memory_key(die): face for die, face in faces},
        )

    def typing(self, digit: int, ask: Ask) -> Self:
        """Return the dice with a digit typed for a die or a choice. A choice's options are numbered from 1.

        Raise `InputError` if the digits make a face that the die does not have.
        """
        if isinstance(ask, Choice):
            return self.answering(ask, digit - 1) if digit - 1 in ask.faces else self
        face = typed_face(ask.faces, f"{self.half_typed(ask)}{digit}")
        return replace(self, digit=str(digit), digit_for=ask.key) if face is None else self.answering(ask, face)

    def last_typed(self, dice: DiceList) -> Ask | None:
        """Return the die or choice of a list that the GM entered last, or None if Kyusho rolled them all."""
        typed = {
            each.ask.key: each.ask for each in dice.slots if each.face is not None and not self.was_rolled(each.ask)
        }
        return next((typed[key] for key in reversed(self.answers) if key in typed), None)
