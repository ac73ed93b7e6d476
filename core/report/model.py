"""A summary as blocks of finished text and figures, which every format only lays out."""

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
    # The columns that hold figures, and so align on the right.
    figures: Sequence[int] = ()


class Series(NamedTuple):
    name: str
    # At the end of each round that they were in, round 0 being the start.
    levels: Mapping[int, Number]


class Chart(NamedTuple):
    measure: str
    series: Sequence[Series]


class Wound(NamedTuple):
    badge: str
    # Against that body's worst, from 0 to 1.
    share: Fraction


class Character(NamedTuple):
    name: str
    appearance: Appearance
    wounds: Mapping[str, Wound]
    # How they stand, their wounds in words, and their best moment, each under its label.
    facts: Sequence[tuple[str, str]]


class Characters(NamedTuple):
    """On paper they fill the first page."""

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
    # A header, then a row for each strike.
    strikes: Sequence[Sequence[Cell]]
