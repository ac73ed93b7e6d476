"""This module shows the summary's pages on the screen, and paints only the pages that are in view."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider

from core.base.i18n import _
from gui.style.sizes import px
from gui.summary.pages import Pages
from gui.widgets.text import draw_empty_hint

_GAP = 14
_SCROLL_STEP = 40
_PAGES_KEPT = 4
_TO_THE_ENDS: dict[int, QAbstractSlider.SliderAction] = {
    Qt.Key.Key_Home: QAbstractSlider.SliderAction.SliderToMinimum,
    Qt.Key.Key_End: QAbstractSlider.SliderAction.SliderToMaximum,
}


def _picture(pages: Pages, number: int, size: QSize, ratio: float, _is_whole: bool) -> QPixmap:
    """Return one page of the summary as a pixmap.

    `_is_whole` is only part of the cache's key, since the page's footer changes once the total page count is known.
    """
    picture, inner = QPixmap(size * ratio), pages.layout.paintRect()
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor("white"))
    scale = size.width() / pages.layout.fullRect().width()
    with QPainter(picture) as painter:
        painter.translate(inner.topLeft() * scale)
        pages.paint(painter, number, inner.width() * scale)
    return picture


class Preview(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Pages | None = None
        # `_shown` holds the page count, and whether the summary was complete, at the last call to `present`.
        self._shown, self._advice = (0, False), ""
        self._picture = lru_cache(_PAGES_KEPT)(_picture)
        self.setProperty("role", "pages")
        self.setAccessibleName(_("Summary"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(px(_SCROLL_STEP))

    @property
    def page_count(self) -> int:
        return self.pages.count if self.pages else 0

    def present(self, pages: Pages | None, advice: str) -> None:
        """Show the summary's pages, or the text `advice` until a page is ready. Call this again as pages are added."""
        shown = (pages.count, pages.is_whole) if pages else (0, False)
        if (pages, shown, advice) != (self.pages, self._shown, self._advice):
            in_view = self.verticalScrollBar().value() + self.viewport().height() > self._shown[0] * self._step
            if in_view or (pages, shown[1]) != (self.pages, self._shown[1]):
                self.viewport().update()
            if pages is not self.pages:
                self._picture.cache_clear()
            self.pages, self._shown, self._advice = pages, shown, advice
            self._fit()

    @property
    def _page_size(self) -> QSize:
        width = max(self.viewport().width() - 2 * px(_GAP), 1)
        paper = self.pages.layout.fullRect() if self.pages else None
        return QSize(width, round(width * paper.height() / paper.width()) if paper else 0)

    @property
    def _step(self) -> int:
        return self._page_size.height() + px(_GAP)

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        bar.setMaximum(max(self.page_count * self._step + px(_GAP) - height, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TO_THE_ENDS:
            self.verticalScrollBar().triggerAction(_TO_THE_ENDS[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.pages and self.page_count):
            draw_empty_hint(self.viewport(), self._advice)
            return
        top, step = self.verticalScrollBar().value() - px(_GAP), self._step
        last = min((top + self.viewport().height()) // step, self.page_count - 1)
        with QPainter(self.viewport()) as painter:
            for index in range(max(top // step, 0), last + 1):
                ratio = self.devicePixelRatioF()
                picture = self._picture(self.pages, index + 1, self._page_size, ratio, self.pages.is_whole)
                painter.drawPixmap(px(_GAP), index * step - top, picture)
