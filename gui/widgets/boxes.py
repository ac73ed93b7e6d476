"""This module has shorthands for laying widgets out in rows, columns and scrolling areas."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from gui.style.sizes import px

_LAYOUT_MILLISECONDS = 30
# In a row or a column, None stands for a gap that takes up whatever room is left.
Item = QWidget | QLayout | None


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int, grows: Item) -> QBoxLayout:
    layout.setSpacing(px(spacing))
    layout.setContentsMargins(*[px(margin)] * 4)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, int(item is grows))
        else:
            layout.addLayout(item, int(item is grows))
    return layout


def row(*items: Item, spacing: int = 8, margin: int = 0, grows: Item = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin, grows)


def column(*items: Item, spacing: int = 8, margin: int = 0, grows: Item = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin, grows)


class Box(QFrame):
    """A `Box` is a frame whose `role`, such as "card", picks its look from the style sheet."""

    def __init__(self, role: str, layout: QLayout | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("role", role)
        if layout:
            self.setLayout(layout)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setProperty("role", "bare")
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(Box("page", layout))
    return area


def keep_room_for(widget: QWidget) -> None:
    """Keep a widget's place in its layout while it is hidden, so that showing it moves nothing else."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def on_screen(widget: QWidget, part: QRect | None = None) -> QRect:
    """Return the rectangle of a widget, or of a part of the widget, in screen coordinates."""
    return (widget.rect() if part is None else part).translated(widget.mapToGlobal(QPoint()))


def tab_stops(parent: QWidget) -> list[QWidget]:
    """Return the widgets inside `parent` that take the focus from Tab, including any that are hidden or disabled."""
    inside = parent.findChildren(QWidget)
    return [each for each in inside if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()]


def scroll_to(widget: QWidget) -> None:
    """Scroll a widget into view after a short delay, which lets the layouts make room for the widget."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        QTimer.singleShot(_LAYOUT_MILLISECONDS, widget, partial(area.ensureWidgetVisible, widget, 0, 12))
