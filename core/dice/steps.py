"""Procedures that stop and ask for dice, and the ways of answering them.

A rule is written once, as a generator that yields each `Die` or `Choice` and is sent the answer. Typed dice,
rolled dice, amendments, the command line and the forecast all drive that same generator.
"""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.values import replace

T = TypeVar("T")

D10 = range(1, 11)
D20 = range(1, 21)
D100 = range(100)


def key_prefix(part: int) -> str:
    """Return what the keys of one part's dice begin with."""
    return f"{part}: " if part else ""


class _InPart(Struct, frozen=True, kw_only=True):
    # Tells apart the dice of several actions that are one command.
    part: int = 0
    # The combatant whose body belongs beside it.
    about: int | None = None
    # Names the later entry that needs it, where a correction asks for it.
    later: str = ""


class Ask(_InPart, frozen=True):
    """`subject` tells apart asks with one purpose, by what they are about: a strike, a status or an attempt."""

    purpose: str
    subject: int | str
    faces: range

    @property
    def key(self) -> str:
        """Answers are kept by key, so each stays with its die when a change adds or drops another."""
        return f"{self.later}{key_prefix(self.part)}{self.purpose} {self.subject}"


class Die(Ask, frozen=True):
    """A die to be rolled."""


class Choice(Ask, frozen=True):
    """A decision between numbered options, of which 0 is the default."""


Steps = Generator[Ask, int, T]
Answers = Mapping[str, int]
Answered = tuple[tuple[Ask, int], ...]
Roll = Callable[[range], int]


class Progress(NamedTuple, Generic[T]):
    """How far some answers take a procedure. It has a `result` exactly when nothing is `wanted`."""

    answered: Answered
    wanted: Ask | None
    result: T | None

    @property
    def answers(self) -> dict[str, int]:
        return {ask.key: face for ask, face in self.answered}


def require_face(ask: Ask, face: int) -> int:
    if face not in ask.faces:
        raise InputError(
            _("A D{sides} shows {lowest} to {highest}, not {face}.").format(
                sides=len(ask.faces), lowest=ask.faces[0], highest=ask.faces[-1], face=face
            )
        )
    return face


def advance(steps: Steps[T], answer: Callable[[Ask], int | None]) -> Progress[T]:
    """Runs `steps` until they end or `answer` has nothing to say."""
    answered = []
    try:
        ask = next(steps)
        while (face := answer(ask)) is not None:
            answered.append((ask, require_face(ask, face)))
            ask = steps.send(face)
    except StopIteration as end:
        return Progress(tuple(answered), None, end.value)
    return Progress(tuple(answered), ask, None)


def complete(steps: Steps[T], answer: Callable[[Ask], int]) -> T:
    """Runs `steps` to their end, trusting every answer and keeping none."""
    try:
        ask = next(steps)
        while True:
            ask = steps.send(answer(ask))
    except StopIteration as end:
        result: T = end.value
        return result


def rolling(roll: Roll) -> Callable[[Ask], int]:
    """Answers by rolling every die and taking every default."""
    return lambda ask: roll(ask.faces) if isinstance(ask, Die) else 0


def pick(options: Sequence[T], roll: Roll) -> T:
    return options[roll(range(len(options)))]


def scripted(steps: Steps[T], faces: Iterable[int], choice: int = 0) -> T:
    """Runs `steps` on exactly these faces, in order. Too few, too many or an impossible one is an error."""
    left = list(faces)[::-1]
    given = len(left)

    def answer(ask: Ask) -> int:
        if isinstance(ask, Choice):
            return choice
        if not left:
            raise InputError(
                _("Too few dice: die {number}, a D{sides} ({purpose}), is missing.").format(
                    number=given + 1, sides=len(ask.faces), purpose=ask.purpose
                ),
                "dice",
            )
        with within(f"dice[{given - len(left)}]"):
            return require_face(ask, left.pop())

    result = complete(steps, answer)
    if left:
        raise InputError(
            _("Too many dice: the rules used {used} of the {given} given.").format(used=given - len(left), given=given),
            "dice",
        )
    return result


def as_part(steps: Steps[T], part: int) -> Steps[T]:
    try:
        ask = next(steps)
        while True:
            ask = steps.send((yield replace(ask, part=part)))
    except StopIteration as end:
        result: T = end.value
        return result


def without_dice(result: T) -> Steps[T]:
    yield from ()
    return result


def show_face(faces: range, face: int) -> str:
    return f"{face:02d}" if faces == D100 else str(face)


def typed_face(faces: range, digits: str) -> int | None:
    """The face that these digits finish, or None while another digit could follow."""
    if faces == D10:
        return int(digits) or 10
    return int(digits) if len(digits) == 2 or int(digits) * 10 > faces[-1] else None
