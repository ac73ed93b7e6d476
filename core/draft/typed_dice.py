"""This module holds the dice that the GM types or rolls for a command that has not been committed."""

from collections.abc import Callable
from typing import Annotated, Self, TypeVar

from msgspec import Meta

from core.base.numbers import Count
from core.base.values import Value, replace
from core.dice.steps import Ask, Choice, Die, Progress, Roll, Steps, advance, require_face, typed_face

T = TypeVar("T")


class TypedDice(Value, frozen=True, omit_defaults=True):
    """A `TypedDice` holds the faces and choices that the GM has entered so far for one command.

    The command's rule is replayed from its start on each input, so changing the action keeps the dice that still apply.
    """

    # The answers are kept by key, including the answers for dice that the action does not ask for at the moment.
    answers: dict[str, Count] = {}
    # `digit` is the first digit of a die that needs a second, and `digit_for` is that die's key.
    digit: Annotated[str, Meta(pattern=r"\A[0-9]?\Z")] = ""
    digit_for: str = ""

    @property
    def touched(self) -> bool:
        return bool(self.answers or self.digit)

    def progress(self, steps: Steps[T], otherwise: Callable[[Ask], int | None] = lambda _ask: None) -> Progress[T]:
        def answer(ask: Ask) -> int | None:
            face = self.answers.get(ask.key)
            return face if face in ask.faces else otherwise(ask)

        return advance(steps, answer)

    def half_typed(self, wanted: Ask | None) -> str:
        return self.digit if isinstance(wanted, Die) and wanted.key == self.digit_for else ""

    def answering(self, ask: Ask, face: int) -> Self:
        return type(self)({**self.answers, ask.key: require_face(ask, face)})

    def forgetting(self, ask: Ask) -> Self:
        return type(self)({key: face for key, face in self.answers.items() if key != ask.key})

    def typing(self, digit: int, wanted: Ask | None) -> Self:
        """Return the dice with a digit typed for the awaited die or choice. A choice's options are numbered from 1.

        Raise `InputError` if the digits make a face that the die does not have.
        """
        if isinstance(wanted, Choice) and digit - 1 in wanted.faces:
            return self.answering(wanted, digit - 1)
        if not isinstance(wanted, Die):
            return self
        face = typed_face(wanted.faces, f"{self.half_typed(wanted)}{digit}")
        return replace(self, digit=str(digit), digit_for=wanted.key) if face is None else self.answering(wanted, face)

    def accepting_digit(self, wanted: Ask | None) -> Self:
        digit = self.half_typed(wanted)
        return self.answering(wanted, int(digit)) if wanted and digit else self

    def taking_back(self, progress: Progress[T], typed_last: str = "") -> Self:
        """Return the dice after Backspace, which erases a half-typed digit if there is one.

        Otherwise Backspace erases the die whose key is `typed_last`, or failing that the last die.
        """
        if self.half_typed(progress.wanted) or not progress.answered:
            return type(self)(self.answers)
        asks = [ask for ask, _face in progress.answered]
        return self.forgetting(next((ask for ask in asks if ask.key == typed_last), asks[-1]))

    def confirming(self, begin: Callable[[], Steps[T]], wanted: Ask | None, roll: Roll) -> tuple[Self, Progress[T]]:
        """Return the dice after Enter, and how far the command gets with them.

        If a die is half typed, accept its single digit and roll nothing. Otherwise give an awaited choice its default,
        and roll the dice up to the next choice, which the GM should see before it is made.
        """
        if self.half_typed(wanted):
            dice = self.accepting_digit(wanted)
            return dice, dice.progress(begin())
        dice = self.answering(wanted, 0) if isinstance(wanted, Choice) else self
        progress = dice.progress(begin(), lambda ask: roll(ask.faces) if isinstance(ask, Die) else None)
        return type(self)(dice.answers | progress.answers), progress
