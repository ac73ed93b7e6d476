"""Dice being typed or rolled for a command that has not been committed."""

from collections.abc import Callable
from typing import Annotated, Self, TypeVar

from msgspec import Meta

from core.base.numbers import Count
from core.base.values import Value, replace
from core.dice.steps import Ask, Choice, Die, Progress, Roll, Steps, advance, require_face, typed_face

T = TypeVar("T")


class TypedDice(Value, frozen=True, omit_defaults=True):
    """The procedure is replayed from its start on each input, so a change to the action keeps what still applies."""

    # By key, those to dice that are not asked for at the moment included.
    answers: dict[str, Count] = {}
    # The first digit of a die that needs a second, and that die's key.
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
        """An impossible face raises `InputError`. Options are numbered from 1."""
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
        """Return the dice after Backspace. It erases a half-typed digit, else the die `typed_last`, else the last."""
        if self.half_typed(progress.wanted) or not progress.answered:
            return type(self)(self.answers)
        asks = [ask for ask, _face in progress.answered]
        return self.forgetting(next((ask for ask in asks if ask.key == typed_last), asks[-1]))

    def confirming(self, begin: Callable[[], Steps[T]], wanted: Ask | None, roll: Roll) -> tuple[Self, Progress[T]]:
        """A half-typed die is accepted, and nothing is rolled.

        Otherwise the choice in hand takes its default and the dice are rolled, up to the next choice, which the GM
        should see before it is made.
        """
        if self.half_typed(wanted):
            dice = self.accepting_digit(wanted)
            return dice, dice.progress(begin())
        dice = self.answering(wanted, 0) if isinstance(wanted, Choice) else self
        progress = dice.progress(begin(), lambda ask: roll(ask.faces) if isinstance(ask, Die) else None)
        return type(self)(dice.answers | progress.answers), progress
