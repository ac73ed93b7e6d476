"""This module defines summaries and cards as blocks of finished text and numbers, which a format only lays out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.base.numbers import Number
from core.base.spreadsheet import Cell
from core.model.figures import Appearance
from core.narration.map_picture import MapPicture
from core.wording.sheet_text import Item, Part
from core.wording.view_models import LogEntry


class Heading(NamedTuple):
    text: str
    # On paper, such a heading is the title of a new page.
    starts_page: bool = False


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
    """A `Chart` is a grid of small charts, with one for each series."""

    # This names what the chart measures, such as hit points.
    measure: str
    series: Sequence[Series]
    # This is true if the horizontal axis counts a campaign's evenings from 1, and not a fight's rounds from 0.
    by_evening: bool = False

    @property
    def numbers(self) -> range:
        """Return the rounds or evenings along the horizontal axis, which all the small charts share."""
        known = [number for each in self.series for number in each.levels] or [1]
        return range(1 if self.by_evening else min(known), max(known) + 1)


class Log(NamedTuple):
    """A `Log` block holds entries of the GM's log, each with its arithmetic."""

    entries: Sequence[LogEntry]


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


class Card(NamedTuple):
    """A `Card` block is a character's sheet for their player. On paper it takes half a page, or several halves."""

    name: str
    subtitle: str
    appearance: Appearance
    scores: Sequence[Item]
    # This has each body location's digits, name and protection, by the location's id.
    places: Mapping[str, Item]
    # This says how to read the body.
    caption: str
    parts: Sequence[Part]


class Creature(NamedTuple):
    """A `Creature` block is the sheet of a creature and its copies, on the GM's page for a prepared fight."""

    name: str
    appearance: Appearance
    # The items of one paragraph follow one another on a line.
    paragraphs: Sequence[Sequence[Item]]


class Plan(NamedTuple):
    """A `Plan` block is the map of a prepared fight."""

    picture: MapPicture


# The last three blocks are only ever printed, or exported as a PDF.
Block = Heading | Paragraph | Table | Log | Chart | Characters | Card | Creature | Plan


class Picture(NamedTuple):
    media_type: str
    content: bytes


class Report(NamedTuple):
    title: str
    subtitle: str
    language: str
    blocks: Sequence[Block]
    # These are the rows of the CSV export, with their header. A summary has one for each strike.
    csv_rows: Sequence[Sequence[Cell]]
