"""This module lays widgets out from left to right, and wraps them onto further lines as words wrap."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.style.sizes import px

_GAP_ACROSS = 8
_GAP_DOWN = 6


def wrap(widths: Iterable[int], room: int, gap: int) -> Iterator[tuple[int, int, int]]:
    """Yield the line number, left edge and width of each item, when items wrap onto lines that are `room` wide."""
    line = left = 0
    for wanted in widths:
        width = min(wanted, room)
        if left and left + width > room:
            line, left = line + 1, 0
        yield line, left, width
        left += width + gap


class WrappingRow(QWidget):
    """A `WrappingRow` wraps its widgets onto as many lines as they need. It hides itself if they are all hidden."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def add(self, part: QWidget) -> None:
        part.setParent(self)
        part.show()
        self._parts.append(part)

    def arrange(self) -> None:
        hints = {each: each.sizeHint() for each in self._parts if not each.isHidden()}
        height, top = max((each.height() for each in hints.values()), default=0), 0
        places = wrap((each.width() for each in hints.values()), self.width(), px(_GAP_ACROSS))
        for (part, hint), (line, left, width) in zip(hints.items(), places, strict=True):
            top = line * (height + px(_GAP_DOWN))
            part.setGeometry(left, top + (height - hint.height()) // 2, width, hint.height())
        self.setFixedHeight(top + height)
        self.setHidden(not hints)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.arrange()
        return super().event(event)
