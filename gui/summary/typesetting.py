"""This module typesets titles, headings and paragraphs, and hands each other kind of block to its own module."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from PySide6.QtGui import QColor, QPen

from core.base.i18n import _
from core.report.model import Block, Card, Characters, Chart, Creature, Heading, Log, Paragraph, Plan, Table
from gui.style.fonts import paper_font
from gui.summary.cards import card_slices
from gui.summary.characters import character_slices
from gui.summary.charts import chart_slices
from gui.summary.creatures import creature_slices
from gui.summary.log import log_slices
from gui.summary.plan import plan_slice
from gui.summary.slices import LINES_KEPT_TOGETHER, Next, Slice, heading_slice, strip, text_in
from gui.summary.tables import table_slices


def _paragraph(text: str, *, leads: bool) -> list[Slice]:
    """Wrap a paragraph, and return one slice for each line.

    If the paragraph `leads` into a chart or a table, the two stay on the same page, unless the paragraph is long.
    """
    whole = text_in(text, paper_font(12))
    stays = Next.SAME_PAGE if leads and len(whole.lines) <= LINES_KEPT_TOGETHER // 2 else Next.ANY_PAGE
    return [strip([whole._replace(lines=[line])], 0, 2)._replace(next=stays) for line in whole.lines]


def title_slices(title: str, subtitle: str) -> list[Slice]:
    return [
        strip([text_in(title, paper_font(30, bold=True))], 0, 0),
        strip([text_in(subtitle, paper_font(13))], 0, 6, QPen(QColor("black"), 1.8)),
        Slice(8),
    ]


def slices_of(blocks: Sequence[Block], room: float, page_height: float) -> Iterator[Slice]:
    """Yield blocks as slices, the strips between which a page may break.

    `room` is the height that is left on the page where the blocks begin. The characters stretch to fill that height.
    """
    continued = Slice(0)
    for block, following in zip_longest(blocks, blocks[1:]):
        match block:
            case Heading(text, starts_page=False):
                slices: Iterable[Slice] = [heading_slice(text)]
            case Heading(text):
                title = strip([text_in(text, paper_font(24, bold=True))], 0, 3, QPen(QColor("black"), 1.8))
                slices = [title._replace(starts_page=True, next=Next.SAME_PAGE)]
            case Paragraph(text):
                slices = _paragraph(text, leads=isinstance(following, Chart | Table))
            case Table():
                slices = table_slices(block, continued)
            case Log():
                slices = log_slices(block, continued)
            case Chart():
                slices = chart_slices(block)
                if isinstance(following, Table):
                    slices[-1:] = [each._replace(next=Next.SAME_PAGE_IF_ROOM) for each in slices[-1:]]
            case Characters(characters):
                slices = character_slices(characters, room - 1)
            case Card():
                slices = card_slices(block, page_height / 2)
            case Creature():
                slices = creature_slices(block, continued)
            case Plan():
                slices = [plan_slice(block)]
        if isinstance(block, Heading):
            continued = heading_slice(_("{heading} (continued)").format(heading=block.text))
        for each in slices:
            room -= each.height
            yield each
