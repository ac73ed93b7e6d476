"""This module arranges a summary's slices (horizontal strips) on pages, and adds pages as more sections arrive."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter

from core.base.i18n import _
from core.report.export import PAPERS
from core.report.model import Block
from gui.jobs import Work
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.typesetting import WIDTH, Slice, slices_of, title_slices

_MARGINS_MM = QMarginsF(17, 15, 17, 12)
_FOOTER = 30
# A group's first slices always stay together: a heading, a table's header and the first row.
_OPENING_SLICES = 3


def layout_of(paper: str) -> QPageLayout:
    size = QPageSize(QPageSize.PageSizeId[PAPERS[paper]])
    return QPageLayout(size, QPageLayout.Orientation.Portrait, _MARGINS_MM, QPageLayout.Unit.Millimeter)


class Pages:
    def __init__(self, title: str, subtitle: str, layout: QPageLayout) -> None:
        self._title, self._subtitle, self.layout = title, subtitle, layout
        self._height = layout.paintRect().height() * WIDTH / layout.paintRect().width() - _FOOTER
        self._pages: list[list[Slice]] = [[]]
        self._room = self._height
        # The caller sets this once every section of the summary has been added.
        self.is_whole = False
        self._place(title_slices(title, subtitle))

    @property
    def count(self) -> int:
        """Return how many of the summary's pages are finished, meaning pages to which nothing more will be added."""
        last = self._pages[-1]
        return len(self._pages) - (not (self.is_whole or last[-1].ends_page))

    def _place(self, group: list[Slice]) -> None:
        pages, needed = self._pages, sum(each.height for each in group)
        # A group so tall that it could leave most of a page empty is broken up, but never just under its heading.
        broken = needed >= self._height * 2 / 3
        for run in [group[:_OPENING_SLICES], *([each] for each in group[_OPENING_SLICES:])] if broken else [group]:
            if run and pages[-1] and (pages[-1][-1].ends_page or sum(each.height for each in run) > self._room):
                pages.append([*run[0].repeated])
                self._room = self._height - sum(each.height for each in pages[-1])
            pages[-1] += run
            self._room -= sum(each.height for each in run)

    def add(self, blocks: Sequence[Block]) -> Work[None]:
        group = []
        for each in slices_of(blocks, self._room):
            for draw in each.pictures:
                yield None
                draw()
            group.append(each)
            if not each.keep_with_next:
                self._place(group)
                group = []
            yield None
        self._place(group)

    def _paint_footer(self, painter: QPainter, number: int) -> None:
        box, bottom = QRectF(0, self._height, WIDTH, _FOOTER - 2), Qt.AlignmentFlag.AlignBottom
        painter.setFont(paper_font(10))
        painter.setPen(QColor("#444"))
        title = painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideRight, WIDTH // 3)
        running_title = f"{title} · {self._subtitle}".translate(PAPER_SUBSTITUTES)
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft | bottom, running_title)
        page = _("Page {page} of {pages}").format(page=number, pages=self.count if self.is_whole else "…")
        painter.drawText(box, Qt.AlignmentFlag.AlignRight | bottom, page)

    def paint(self, painter: QPainter, number: int, width: float) -> None:
        """Paint one page of the summary at the origin, `width` wide and without margins. `number` counts from 1."""
        hints = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.LosslessImageRendering)
        painter.scale(width / WIDTH, width / WIDTH)
        top = 0.0
        for each in self._pages[number - 1]:
            painter.save()
            painter.translate(0, top)
            each.paint(painter)
            painter.restore()
            top += each.height
        self._paint_footer(painter, number)
        painter.restore()
