"""This module holds the dice that the GM types, or Kyusho rolls, for a command that has not been committed."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self, TypeVar

from msgspec import Meta

from core.base.numbers import Count
from core.base.values import Value, replace
from core.dice.steps import D10, Ask, Choice, Die, Roll, key_prefix, part_of, require_face, typed_face
from core.draft.dice_list import DiceList, Slot

T = TypeVar("T")


def _without(entries: Mapping[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in entries.items() if each != key}


def _memory_key(slot: Slot) -> str:
    return f"{slot.ask.key} for {slot.owner}" if slot.is_called else slot.ask.key


class TypedDice(Value, frozen=True, omit_defaults=True):
    """A `TypedDice` holds the faces and choices that have been entered so far for one command.

    The command's rule is replayed from its start on each input, so changing the action keeps the dice that still apply.
    """

    # The answers are kept by key, in the order of entry, including those that the action does not ask for at present.
    answers: dict[str, Count] = {}
    # `digit_for` is the key of the die that the GM has picked or begun, and `digit` is its first digit of two.
    digit: Annotated[str, Meta(pattern=r"\A[0-9]?\Z")] = ""
    digit_for: str = ""
    # This has the owner of each answer that was given for a called die. When the action changes, such a face passes to
    # nobody else, and no other face passes to a called die.
    owners: dict[str, int | str] = {}
    # This has every face that Kyusho has rolled for the command, which it takes again instead of rolling anew.
    rolled: dict[str, Count] = {}

    @property
    def touched(self) -> bool:
        return bool(self.answers or self.digit or self.rolled)

    def face_of(self, slot: Slot) -> int | None:
        face, owner = self.answers.get(slot.ask.key), self.owners.get(slot.ask.key)
        is_theirs = not slot.is_called if owner is None else owner == slot.owner
        return face if is_theirs and face in slot.ask.faces else None

    def is_kyushos_roll(self, slot: Slot) -> bool:
        return not slot.is_called and slot.face is not None and self.rolled.get(_memory_key(slot)) == slot.face

    def half_typed(self, ask: Ask) -> str:
        return self.digit if ask.key == self.digit_for else ""

    def picking(self, ask: Ask | None) -> Self:
        """Return the dice with the next digit going to `ask` or, with None, to whichever die is next."""
        return replace(self, digit="", digit_for=ask.key if ask else "")

    def forgetting(self, ask: Ask) -> Self:
        """Return the dice with one die or choice cleared and picked, so that it can be entered again."""
        return replace(self, answers=_without(self.answers, ask.key), owners=_without(self.owners, ask.key)).picking(
            ask
        )

    def _with_faces(self, slots: Sequence[Slot]) -> Self:
        faces = {each.ask.key: each.face for each in slots if each.face is not None}
        owners = {each.ask.key: each.owner for each in slots if each.is_called and each.owner is not None}
        kept = {key: owner for key, owner in self.owners.items() if key not in faces}
        return replace(self, answers=self.answers | faces, owners=kept | owners)

    def answering(self, slot: Slot, face: int) -> Self:
        return self.forgetting(slot.ask).picking(None)._with_faces([slot._replace(face=require_face(slot.ask, face))])

    def face_to_roll(self, slot: Slot, roll: Roll) -> int:
        """Return the face that Kyusho has already rolled for a die, or else roll it."""
        face = self.rolled.get(_memory_key(slot))
        return face if face is not None and face in slot.ask.faces else roll(slot.ask.faces)

    def with_rolled(self, slots: Sequence[Slot]) -> Self:
        """Return a copy with the faces of `slots` entered and marked as rolled by Kyusho, so that none is rerolled."""
        faces = {_memory_key(each): each.face for each in slots if each.face is not None}
        return replace(self._with_faces(slots), rolled=self.rolled | faces)

    def with_recorded(self, slots: Sequence[Slot]) -> Self:
        """Return a copy with a logged entry's faces entered. A die that is not called counts as rolled by Kyusho."""
        kyushos = [each for each in slots if isinstance(each.ask, Die) and not each.is_called]
        return self._with_faces(slots).with_rolled(kyushos)

    def with_typed_faces_owned(self, dice: DiceList) -> Self:
        """Return the dice with each typed face tied to its owner, so that it stays if their dice become called."""
        typed = (each for each in dice.slots if each.face is not None and not self.is_kyushos_roll(each))
        return self._with_faces([each._replace(is_called=True) for each in typed])

    def moved_to_part(self, old: int, new: int) -> Self:
        """Return a copy in which the faces entered for part `old` of the command belong to part `new`.

        Each member's attack is one part of a mob's attack, and an attack that stands alone is part 0.
        """

        def moved(key: str) -> str:
            return key_prefix(new) + key.removeprefix(key_prefix(old)) if part_of(key) == old else key

        def rekeyed(entries: Mapping[str, T]) -> dict[str, T]:
            return {moved(key): value for key, value in entries.items() if part_of(key) != new}

        return type(self)(rekeyed(self.answers), owners=rekeyed(self.owners), rolled=rekeyed(self.rolled))

    def typing(self, digit: int, slot: Slot) -> Self:
        """Return the dice with a digit typed for a die or a choice. A choice's options are numbered from 1.

        Raise `InputError` if the digits make a face that the die does not have.
        """
        ask = slot.ask
        if isinstance(ask, Choice):
            return self.answering(slot, digit - 1) if digit - 1 in ask.faces else self
        digits = f"{self.half_typed(ask)}{digit}"
        # A player calls a ten as "10", so a called D10 waits after its 1.
        face = None if slot.is_called and (ask.faces, digits) == (D10, "1") else typed_face(ask.faces, digits)
        return replace(self, digit=str(digit), digit_for=ask.key) if face is None else self.answering(slot, face)

    def last_typed(self, dice: DiceList) -> Slot | None:
        """Return the slot of `dice` that the GM filled in most recently, or None if the GM has filled in none."""
        typed = {each.ask.key: each for each in dice.slots if each.face is not None and not self.is_kyushos_roll(each)}
        return next((typed[key] for key in reversed(self.answers) if key in typed), None)
