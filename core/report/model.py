"""A summary as blocks of finished text and figures, which every format only lays out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.bodies import BodyPlan
from core.numbers import Number
from core.spreadsheet import Cell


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


class BodyMap(NamedTuple):
    name: str
    body: BodyPlan
    hits: Mapping[str, int]
    caption: str


class BodyMaps(NamedTuple):
    maps: Sequence[BodyMap]


Block = Heading | Paragraph | Table | Chart | BodyMaps


class Report(NamedTuple):
    title: str
    subtitle: str
    language: str
    blocks: Sequence[Block]
    # A header, then a row for each strike.
    strikes: Sequence[Sequence[Cell]]
