"""This module finds the dice in a reply pasted from a forum or a chat."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.base import limits
from core.base.direction import LEFT_TO_RIGHT_MARK
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import plain
from core.dice.steps import D66_SIDES, D100, Ask

# A chat puts the speaker's name on a line of its own, at most this many lines above a die.
_MOST_LINES_BACK = 8
_ARROW = r"\s{0,3}(?:->|=>|→|>)\s{0,3}"
_NUMBERS = r"\d{1,7}(?:, ?\d{1,7}){0,99}"
# A dice bot writes `(1D100<=70) > 37`, `(1D20+4) > 11[11]+4 > 15`, `(2D20) > 15[4,11] > 15` or `(2B100) > 12,88`.
_BOT = re.compile(
    r"\((?P<count>\d{0,3})(?P<kind>[db])(?P<sides>\d{1,3})(?P<sum>[-+*/])?(?P<rest>[^()\n]{0,40})\)"
    rf"{_ARROW}(?P<total>{_NUMBERS})(?:\[(?P<faces>{_NUMBERS})\])?",
    re.ASCII | re.IGNORECASE,
)
# Combattimenti's own page writes `d20 -> 11+4`, with the face first.
_BY_HAND = re.compile(
    rf"(?<!\w)(?P<count>\d{{0,3}})d(?P<sides>\d{{1,3}})\s{{0,3}}(?:->|=>|→)\s{{0,3}}(?P<total>{_NUMBERS})(?![\dd])",
    re.ASCII | re.IGNORECASE,
)
_ANOTHER_DIE = re.compile(r"[db]\d", re.IGNORECASE)
_REMARK_IN_BRACKETS = re.compile(r" ?(\([^()]*\))")
_FORUM_QUOTE = re.compile(r"\[quote\b(?:(?!\[quote\b).)*?\[/quote\]", re.IGNORECASE | re.DOTALL)


class RepliedDie(NamedTuple):
    sides: int
    face: int
    # These are the reply's lines up to the die, and any remark in brackets after it, which may name its roller.
    lines: Sequence[str]

    def face_on(self, ask: Ask) -> int:
        """Return this face as the rules read it, or raise `InputError` if they ask for another kind of die."""
        if self.sides != len(ask.faces):
            problem = _("The pasted text has a D{pasted}, but a D{awaited} is awaited. Nothing was changed.")
            raise InputError(problem.format(pasted=self.sides, awaited=len(ask.faces)))
        # A bot's D100 runs from 1 to 100, and its 100 is the 00 of real dice.
        return 0 if ask.faces == D100 and self.face == len(D100) else self.face


def _faces(found: re.Match[str]) -> list[int]:
    """Return the faces of one roll, or raise `InputError` if it has only a total, or not one number for each die."""
    fields = found.groupdict()
    faces = [int(each) for each in (fields.get("faces") or found["total"]).split(",")]
    is_a_total = fields.get("sum") and not fields.get("faces")
    if is_a_total or _ANOTHER_DIE.search(fields.get("rest", "")) or len(faces) != int(found["count"] or 1):
        raise InputError(_("Kyusho cannot tell the dice in “{roll}”. Type each as it fell.").format(roll=found[0]))
    return faces


def _dice_in_line(line: str, earlier: Sequence[str]) -> Iterator[RepliedDie]:
    found = sorted((*_BOT.finditer(line), *_BY_HAND.finditer(line)), key=lambda each: each.start())
    start, before = 0, [*earlier]
    for each in found:
        before, start = [*before[-_MOST_LINES_BACK:], line[start : each.start()]], each.end()
        remark = _REMARK_IN_BRACKETS.match(line, start)
        lines = [*before, remark[1]] if remark else before
        for face in _faces(each):
            if (sides := int(each["sides"])) == D66_SIDES:
                yield from (RepliedDie(6, digit, lines) for digit in divmod(face, 10))
            else:
                yield RepliedDie(sides, face, lines)


def dice_in_reply(text: str) -> list[RepliedDie]:
    """Return the dice that a reply reports, in order. What it quotes is skipped, since that repeats older posts.

    Text past the limit of a reply's length has no dice.
    """
    # A reply may repeat a name from a post, with the marks that Kyusho put round it.
    text = text.replace(LEFT_TO_RIGHT_MARK, "")
    text = _FORUM_QUOTE.sub("", plain(text).replace("**", "")) if len(text) <= limits.REPLY_LENGTH else ""
    own = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith(">")]
    return [die for at, line in enumerate(own) for die in _dice_in_line(line, own[max(at - _MOST_LINES_BACK, 0) : at])]
