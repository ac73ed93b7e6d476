"""This module defines how a game's rule pauses to ask for a die or a choice, and the ways of supplying the answers.

A rule is written once, as a generator that yields each `Die` or `Choice` and is sent the answer. Typed dice, rolled
dice, amendments, the command line and the forecast all drive that same generator.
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
D66_SIDES = 66

# A die belongs to the combatant with this id, or to the side with this name, or else to the GM.
Owner = int | str | None


def key_prefix(part: int) -> str:
    """Return the text, such as "3: ", that starts the keys of the dice in one part of a command, or "" for part 0.

    In a mob's attack, each member's attack is one part.
    """
    return f"{part}: " if part else ""


def part_of(key: str) -> int:
    """Return the part of a command that the die with this key belongs to, or 0 if the key has no such prefix."""
    prefix, has_one, _rest = key.partition(": ")
    return int(prefix) if has_one and prefix.isdecimal() else 0


class _InPart(Struct, frozen=True, kw_only=True):
    # The part tells apart the dice of several actions that make up one command, such as a mob's attacks.
    part: int = 0
    # This is the id of the combatant whose body is shown beside the die.
    about: int | None = None
    # When a correction asks for a die that a later entry needs, this prefix of the key names that entry.
    later: str = ""


class Ask(_InPart, frozen=True):
    """An `Ask` is a rule's request for one die roll or one choice.

    `subject` tells apart requests with the same purpose, by the strike, status or attempt that each is about.
    """

    purpose: str
    subject: int | str
    faces: range

    @property
    def key(self) -> str:
        """Return the string, such as "attack 1", under which the answer to this die roll or choice is stored.

        Storing by key keeps each answer with its die when a change adds or drops another die.
        """
        return f"{self.later}{key_prefix(self.part)}{self.purpose} {self.subject}"


class Die(Ask, frozen=True):
    """A `Die` is a rule's request for one die to be rolled.

    The methods let the draft look past a die that nobody has rolled yet, so that players can answer in any order.
    """

    @property
    def owner(self) -> Owner:
        return None

    @property
    def stand_in(self) -> int | None:
        """Return the face to assume while this die is missing, or None if the dice after it cannot be foreseen.

        The face should do no harm, because a target who drops is spared the later dice of a mob's attack.
        """
        return self.faces[0]

    def hangs_on(self, earlier: "Die") -> bool:
        """Return whether an earlier die's face decides if this die is rolled at all, as an attack does for an evade."""
        return False

    def is_judged_with(self, earlier: "Die") -> bool:
        """Return whether this die's result cannot be told until an earlier die is known."""
        return self.hangs_on(earlier)


class Choice(Ask, frozen=True):
    """A `Choice` is a rule's request for a decision between numbered options. Option 0 is the default."""


# `Steps` is a rule in progress: a generator that yields each request, is sent its answer, and returns the result.
Steps = Generator[Ask, int, T]
# This maps each request's `Ask.key` to the face rolled or the option chosen.
Answers = Mapping[str, int]
Answered = tuple[tuple[Ask, int], ...]
# A `Roll` is given the possible faces of a die, and returns one at random.
Roll = Callable[[range], int]


class Progress(NamedTuple, Generic[T]):
    """A `Progress` records how far a rule got with the dice and choices that were answered.

    Either the rule finished and has a `result`, or `wanted` is the die or choice that it needs next.
    """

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
    """Run a rule's generator, answering each die and choice with `answer`, until it ends or `answer` returns None.

    The returned `Progress` has the answers used, and either the rule's result or the request that went unanswered.
    """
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
    """Run a rule's generator to the end, answering each die and choice with `answer`, and return the rule's result.

    The answers are neither checked nor recorded.
    """
    try:
        ask = next(steps)
        while True:
            ask = steps.send(answer(ask))
    except StopIteration as end:
        result: T = end.value
        return result


def rolling(roll: Roll) -> Callable[[Ask], int]:
    """Return a function that answers a rule by rolling every die and taking the default of every choice."""
    return lambda ask: roll(ask.faces) if isinstance(ask, Die) else 0


def pick(options: Sequence[T], roll: Roll) -> T:
    return options[roll(range(len(options)))]


def scripted(steps: Steps[T], faces: Iterable[int], choice: int = 0) -> T:
    """Run a rule's generator with exactly the given die faces, in order, and return the rule's result.

    Every choice is answered with `choice`. Raise `InputError` if there are too few faces or too many, or if a die
    cannot show its face.
    """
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
    """Wrap a rule's generator so that each die and choice is tagged with `part`, such as a mob member's id.

    The tag keeps apart the dice of several actions in one command.
    """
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
    """Return the die face that the digits typed so far mean, or None if another digit could still follow.

    On a d10, a single digit is always enough, and 0 means 10.
    """
    if faces == D10:
        return int(digits) or 10
    return int(digits) if len(digits) == 2 or int(digits) * 10 > faces[-1] else None
