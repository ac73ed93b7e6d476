"""This module holds and paints the pages of a summary or of cards, and adds pages as more sections arrive."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter

from core.base.direction import in_reading_order
from core.base.i18n import _
from core.report.export import PAPERS
from core.report.model import Block, Card
from gui.jobs import Work
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.page_breaks import PageBreaks
from gui.summary.slices import WIDTH, Next, height_of, paint_stacked
from gui.summary.typesetting import slices_of, title_slices

_MARGINS_MM = QMarginsF(17, 15, 17, 12)
_FOOTER = 30


def layout_of(paper: str) -> QPageLayout:
    size = QPageSize(QPageSize.PageSizeId[PAPERS[paper]])
    return QPageLayout(size, QPageLayout.Orientation.Portrait, _MARGINS_MM, QPageLayout.Unit.Millimeter)


class Pages:
    def __init__(self, title: str, subtitle: str, layout: QPageLayout) -> None:
        self._title, self._subtitle, self.layout = title, subtitle, layout
        self._height = layout.paintRect().height() * WIDTH // layout.paintRect().width() - _FOOTER
        self._pages = PageBreaks(self._height)
        self._is_whole = False

    @property
    def is_whole(self) -> bool:
        """Return whether every section has been added. The caller sets this, and the last two pages may then change."""
        return self._is_whole

    @is_whole.setter
    def is_whole(self, is_whole: bool) -> None:
        self._is_whole = is_whole
        self._pages.even_out()

    @property
    def count(self) -> int:
        """Return how many pages can be shown, which leaves out a page that is still being filled."""
        return len(self._pages) - (self._pages.is_last_page_open and not self.is_whole)

    def add(self, blocks: Sequence[Block]) -> Work[None]:
        # Cards are cut out and handed round, so they have no title above them.
        if not (self._pages or (blocks and isinstance(blocks[0], Card))):
            self._pages.place(title_slices(self._title, self._subtitle))
        group = []
        for each in slices_of(blocks, self._pages.room, self._height):
            for draw in each.pictures:
                yield None
                draw()
            group.append(each)
            if each.next in (Next.ANY_PAGE, Next.NEW_PAGE):
                self._pages.place(group)
                group = []
            yield None
        self._pages.place(group)

    def _paint_footer(self, painter: QPainter, number: int) -> None:
        box, bottom = QRectF(0, self._height, WIDTH, _FOOTER - 2), Qt.AlignmentFlag.AlignBottom
        painter.setFont(paper_font(10))
        painter.setPen(QColor("#444"))
        title = painter.fontMetrics().elidedText(self._title, Qt.TextElideMode.ElideRight, WIDTH // 3)
        running_title = in_reading_order(f"{title} · {self._subtitle}").translate(PAPER_SUBSTITUTES)
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft | bottom, running_title)
        page = _("Page {page} of {pages}").format(page=number, pages=self.count if self.is_whole else "…")
        painter.drawText(box, Qt.AlignmentFlag.AlignRight | bottom, page)

    def paint(self, painter: QPainter, number: int, width: float) -> None:
        """Paint one page of the summary at the origin, `width` wide and without margins. `number` counts from 1."""
        hints = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform | hints.LosslessImageRendering)
        painter.scale(width / WIDTH, width / WIDTH)
        painter.save()
        slices = self._pages[number - 1]
        scale = min(self._height / height_of(slices), 1)
        painter.translate(WIDTH * (1 - scale) / 2, 0)
        painter.scale(scale, scale)
        paint_stacked(painter, slices)
        painter.restore()
        self._paint_footer(painter, number)
        painter.restore()
