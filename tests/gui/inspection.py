"""Looking over a window as it is painted, for text that is cut short or hard to read."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QEvent, QObject, QRect, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenuBar,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTreeView,
    QWidget,
)

from gui.forms.folding_row import _Header
from gui.forms.keypad import Keypad
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Popover
from gui.forms.preset_picker import _PresetList
from gui.log.line_list import LogList

# A letter may reach this far out of its box.
_SLACK = 2


class Painted(NamedTuple):
    widget: QWidget
    text: str
    # The room that it was given and the room that it takes, both on the widget.
    box: QRect
    bounds: QRect
    colour: QColor


class _PaintWatcher(QObject):
    widget = None

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.widget = watched
        return False


@contextmanager
def _watching(*, with_text):
    painted, elided, watcher = [], [], _PaintWatcher()
    draw, elide = QPainter.drawText, QFontMetrics.elidedText

    def draw_text(painter, box, flags, text):
        if text.strip() and isinstance(painter.device(), QWidget):
            bounds = painter.boundingRect(QRectF(box), int(flags), text)
            on_widget = (painter.transform().mapRect(QRectF(each)).toRect() for each in (box, bounds))
            painted.append(Painted(watcher.widget, text, *on_widget, painter.pen().color()))
        return draw(painter, box, flags, text) if with_text else painter.boundingRect(box, int(flags), text)

    def elided_text(metrics, text, *arguments):
        if (shown := elide(metrics, text, *arguments)) != text:
            elided.append((watcher.widget, text, shown))
        return shown

    QApplication.instance().installEventFilter(watcher)
    try:
        with patch.object(QPainter, "drawText", draw_text), patch.object(QFontMetrics, "elidedText", elided_text):
            yield painted, elided
    finally:
        QApplication.instance().removeEventFilter(watcher)


def _is_prose(widget, text):
    """A log line's title and a skill's sentence may be cut short, since a click opens them whole."""
    owner = widget.parentWidget()
    if isinstance(owner, LogList):
        return any(text.endswith((row.entry.title, row.entry.short_title or row.entry.title)) for row in owner.rows)
    if isinstance(owner, _PresetList):
        return any(text == row.sentence for row in owner.rows)
    return isinstance(widget, _Header) and text == widget.sentence


def _scrolls(widget):
    return isinstance(widget.parentWidget(), QAbstractScrollArea)


def _overflows(painted):
    room = painted.box if _scrolls(painted.widget) else painted.box & painted.widget.rect()
    # A line is taller than its letters.
    down = _SLACK + painted.bounds.height() // 6 if painted.bounds.height() < 2 * painted.box.height() else _SLACK
    return not room.adjusted(-_SLACK, -min(down, 8), _SLACK, min(down, 8)).contains(painted.bounds)


def _qts_own_text_is_cut(widget):
    advance = widget.fontMetrics().horizontalAdvance
    if isinstance(widget, QComboBox):
        option = QStyleOptionComboBox()
        widget.initStyleOption(option)
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, widget
        return advance(widget.currentText()) > widget.style().subControlRect(*parts).width()
    if isinstance(widget, QLineEdit):
        shown = widget.text() if isinstance(widget, NumberEditor) else ""
        return advance(shown or ("" if widget.text() else widget.placeholderText())) + 16 > widget.width()
    if isinstance(widget, QTreeView):
        columns = (each for each in range(widget.header().count()) if not widget.isColumnHidden(each))
        return any(widget.sizeHintForColumn(each) > widget.columnWidth(each) for each in columns)
    return isinstance(widget, QCheckBox | QTabBar | QMenuBar) and widget.sizeHint().width() > widget.width()


def _sticks_out(widget):
    """Of any of its parents. One that scrolls may hide it above or below, and not at the side."""
    box, parent = widget.geometry(), widget.parentWidget()
    while True:
        room = parent.rect()
        if _scrolls(parent):
            box = QRect(box.left(), 0, box.width(), 1)
        if not room.contains(box):
            return True
        if parent.isWindow():
            return False
        box, parent = box.translated(parent.pos()), parent.parentWidget()


def _name(widget):
    text = widget.currentText() if isinstance(widget, QComboBox) else getattr(widget, "text", str)()
    return f"{type(widget).__name__} “{text or widget.accessibleName()}”"


def _overlapping(controls):
    groups = {}
    for each in controls:
        groups.setdefault(each.parentWidget(), []).append(each)
    for group in groups.values():
        for at, one in enumerate(group):
            for other in group[:at]:
                if one.geometry().adjusted(1, 1, -1, -1).intersects(other.geometry()):
                    yield f"{_name(one)} lies over {_name(other)}"


def cut_text(window):
    """Every number, result and label that does not show whole."""
    with _watching(with_text=True) as (painted, elided):
        window.grab()
    shown = [each for each in window.findChildren(QWidget) if each.isVisible() and each.window() is window]
    kinds = Keypad | QAbstractButton | QLabel | QLineEdit | QComboBox | QAbstractScrollArea | Popover
    controls = [each for each in shown if isinstance(each, kinds) and not each.size().isEmpty()]
    return [
        *(f"“{text}” is cut to “{short}”" for widget, text, short in elided if not _is_prose(widget, text)),
        *(f"“{each.text}” overflows {_name(each.widget)}" for each in painted if _overflows(each)),
        *(f"{_name(each)} is too narrow" for each in shown if _qts_own_text_is_cut(each)),
        *(f"{_name(each)} sticks out" for each in controls if _sticks_out(each)),
        *_overlapping([each for each in controls if not isinstance(each, Popover | Keypad)]),
    ]


def _luminance(colour):
    channels = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour.getRgbF()[:3])
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def contrast(one, other):
    """As WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted(_luminance(QColor(each)) for each in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def faint_text(window, least=4.5):
    """All that we paint in a colour too near what is really behind it. What is switched off or covered is exempt."""
    with _watching(with_text=False) as (painted, _elided):
        behind = window.grab().toImage()
    faults = []
    for each in painted:
        point = each.widget.mapTo(window, each.bounds.center())
        covered = any(
            pop.geometry().contains(pop.parentWidget().mapFrom(window, point)) and not pop.isAncestorOf(each.widget)
            for pop in (*window.findChildren(Popover), *window.findChildren(Keypad))
            if pop.isVisible()
        )
        if each.widget.isEnabled() and each.widget.visibleRegion().contains(each.bounds.center()) and not covered:
            ratio = contrast(each.colour, behind.pixelColor(point * behind.devicePixelRatio()))
            faults += [f"“{each.text}” has a contrast of {ratio:.1f}"] if ratio < least else []
    return faults
