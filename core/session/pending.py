"""Dice being typed or rolled for a command that has not been committed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from core.dice import Answers, Ask, Choice, Die, Progress, Roll, Steps, advance, require_face, typed_face

T = TypeVar("T")


class Pending(Generic[T]):
    """A procedure and the answers so far. It is replayed from the start on each input."""

    def __init__(self, begin: Callable[[], Steps[T]], answers: Answers | None = None) -> None:
        self._begin = begin
        self._answers = dict(answers or {})
        self.digits = ""
        self._replay()

    def _replay(self, otherwise: Callable[[Ask], int | None] = lambda _ask: None) -> None:
        def answer(ask: Ask) -> int | None:
            return self._answers[ask.key] if ask.key in self._answers else otherwise(ask)

        self.progress: Progress[T] = advance(self._begin(), answer)
        self._answers |= self.progress.answers

    @property
    def answers(self) -> Answers:
        """All that were given, including those to dice that are not asked for at the moment."""
        return self._answers

    @property
    def touched(self) -> bool:
        return bool(self._answers or self.digits)

    def answer(self, ask: Ask, face: int) -> None:
        self._answers[ask.key] = require_face(ask, face)
        self.digits = ""
        self._replay()

    def type_digit(self, digit: str) -> None:
        """An impossible face raises `InputError`, and the digit before it stays."""
        ask = self.progress.wanted
        if isinstance(ask, Choice):
            if int(digit) - 1 in ask.faces:
                self.answer(ask, int(digit) - 1)
        elif ask is not None:
            face = typed_face(ask.faces, self.digits + digit)
            if face is None:
                self.digits += digit
            else:
                self.answer(ask, face)

    def accept_digits(self) -> None:
        if self.digits and self.progress.wanted:
            self.answer(self.progress.wanted, int(self.digits))

    def take_back(self) -> None:
        """A digit if one is half typed, else the last die."""
        if self.digits:
            self.digits = self.digits[:-1]
        elif self.progress.answered:
            self.forget(self.progress.answered[-1][0])

    def forget(self, ask: Ask) -> None:
        del self._answers[ask.key]
        self.digits = ""
        self._replay()

    def confirm(self, roll: Roll) -> T | None:
        """Enter. Gives the result if that finishes it.

        A half-typed die is accepted, and nothing is rolled. Otherwise the choice in hand takes its default and
        the dice are rolled, up to the next choice, which the GM should see before it is made.
        """
        if self.digits:
            self.accept_digits()
            return None
        if isinstance(self.progress.wanted, Choice):
            self._answers[self.progress.wanted.key] = 0
        self._replay(lambda ask: roll(ask.faces) if isinstance(ask, Die) else None)
        return self.progress.result
