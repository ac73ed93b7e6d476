"""This module shows the stages of an action, such as an attempt to flee, as a row of boxes with the current one lit."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.wording.view_models import Step
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.screen_reader import announce
from gui.widgets.text import CENTRE, draw_fitted, draw_text, draw_wrapped, tooltip, wrapped_height

_GAP = 12
_TITLE_HEIGHT = 20
_TEXT_SIZES = (15, 14, 13, 12, 11, 10)


class StepStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.steps: Sequence[Step] = ()
        self.setAccessibleName(_("Steps"))
        self.hide()

    def present(self, steps: Sequence[Step]) -> None:
        if steps != self.steps:
            self.steps = steps
            words = "\n".join(f"{step.title}: {step.text}" for step in steps)
            self.setAccessibleDescription(words)
            self.setToolTip(tooltip(words))
            announce(self, next((f"{step.title}: {step.text}" for step in steps if not step.done), ""))
            self.setVisible(bool(steps))
            self.update()

    def _paint_step(self, painter: QPainter, box: QRect, index: int, size: int) -> None:
        colours, step = theme.colours(), self.steps[index]
        is_current = not step.done and all(each.done for each in self.steps[:index])
        painter.setPen(QPen(QColor(colours.accent), 2) if is_current else QPen(QColor(colours.line)))
        painter.setBrush(QColor(colours.card) if step.done or is_current else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), 8, 8)
        line = QRect(box.left() + px(8), box.top() + px(4), box.width() - px(12), px(_TITLE_HEIGHT))
        title_ink = colours.accent if is_current else colours.good if step.done else colours.quiet
        draw_fitted(
            painter, line, f"{'✓' if step.done else index + 1}  {step.title}", title_ink, sizes.font(12, bold=True)
        )
        ink = colours.text if step.done or is_current else colours.quiet
        draw_wrapped(painter, self._text_box(box), step.text, ink, sizes.font(size))
        if index:
            draw_text(
                painter,
                QRect(box.left() - px(_GAP), 0, px(_GAP), box.height()),
                "›",
                colours.quiet,
                sizes.font(18),
                CENTRE,
            )

    @staticmethod
    def _text_box(box: QRect) -> QRect:
        return box.adjusted(px(8), px(_TITLE_HEIGHT + 4), -px(5), -px(3))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.steps:
            return
        first = QRect(0, 0, (self.width() + px(_GAP)) // len(self.steps) - px(_GAP), self.height())
        room = self._text_box(first)

        def fits(size: int) -> bool:
            return all(
                wrapped_height(each.text, sizes.font(size), room.width()) <= room.height() for each in self.steps
            )

        size = next(filter(fits, _TEXT_SIZES), _TEXT_SIZES[-1])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(len(self.steps)):
                self._paint_step(painter, first.translated(index * (first.width() + px(_GAP)), 0), index, size)
