"""This module defines a summary as blocks of finished text and numbers, which each file format only has to lay out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.base.numbers import Number
from core.base.spreadsheet import Cell
from core.model.figures import Appearance


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # These are the indices of the columns that hold numbers, and so align on the right.
    figures: Sequence[int] = ()


class Series(NamedTuple):
    """A `Series` is the line of one small chart, such as the health of a combatant or a mob, round by round."""

    name: str
    # This has the level by the number of each round or evening. Round 0 is the start of the fight. A missing number,
    # such as an evening of absence, is a gap in the line.
    levels: Mapping[int, Number]


class Chart(NamedTuple):
    """A `Chart` is a grid of small charts on one scale, with one for each series."""

    # This names what the chart measures, such as hit points.
    measure: str
    series: Sequence[Series]
    # This is true if the horizontal axis counts a campaign's evenings from 1, and not a fight's rounds from 0.
    by_evening: bool = False


class Wound(NamedTuple):
    # This is the amount of damage as text, to be drawn on the body.
    badge: str
    # This is the wound's size as a share of the worst wound on the same body, from 0 to 1.
    share: Fraction


class Character(NamedTuple):
    name: str
    appearance: Appearance
    # The wounds are keyed by body location.
    wounds: Mapping[str, Wound]
    # Each fact is a label and a text, such as the character's condition, hits taken or best moment.
    facts: Sequence[tuple[str, str]]


class Characters(NamedTuple):
    """A `Characters` block shows each party member's portrait, wounds and facts. On paper it fills the first page."""

    characters: Sequence[Character]


Block = Heading | Paragraph | Table | Chart | Characters


class Picture(NamedTuple):
    media_type: str
    content: bytes


class Report(NamedTuple):
    title: str
    subtitle: str
    language: str
    blocks: Sequence[Block]
    # These are the rows of the CSV export: a header, and then a row for each strike.
    strikes: Sequence[Sequence[Cell]]
