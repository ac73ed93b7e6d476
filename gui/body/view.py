"""This module has the widget that shows the clickable body diagram."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QGroupBox, QSizePolicy

from core.base.i18n import _, listed
from core.model.bodies import VITAL
from core.model.drawings import drawing_of
from core.model.figures import Appearance
from gui.body import callouts
from gui.body.badges import badge_boxes, paint_badge
from gui.body.callouts import Callout
from gui.body.figure import MARGIN, FigureImage, figure_image, skin_of
from gui.body.labels import LocationDisplay, LocationLabel, label_size
from gui.body.outline import outline_of
from gui.jobs import Work, run_to_end
from gui.style import theme
from gui.style.sizes import font, px
from gui.widgets.boxes import on_screen

_BADGE_TEXT = 21
_BADGE_SWELL = 1.6
_MOTION_MILLISECONDS = 320
# In a diagram less tall than this, a label has two lines instead of three, which leaves the drawing more room.
_THREE_LINES_FROM = 250
_STEEL = "#4f86c6"
_WOUND = "#f0554b"


class Layout(NamedTuple):
    figure: FigureImage | None = None
    corner: QPoint = QPoint()
    face: QRectF = QRectF()
    callouts: Mapping[str, Callout] = {}


class BodyView(QGroupBox):
    """A `BodyView` shows a body with a clickable label for each location.

    The class is a group box only so that a screen reader treats the labels as a group.
    """

    # Both signals carry the location's id, and a rectangle on the screen where the location was picked.
    picked = Signal(str, QRect)
    picked_twice = Signal(str, QRect)
    # This signal is emitted when one of the labels gains or loses the keyboard focus.
    focus_moved = Signal()

    def __init__(self, *, enter_picks_twice: bool = False) -> None:
        """Make an empty body diagram.

        Enter on a label acts as a click and Shift+Enter as a double click, or the reverse with `enter_picks_twice`.
        """
        super().__init__()
        self._enter_picks_twice = enter_picks_twice
        self.appearance: Appearance | None = None
        self.displays: Sequence[LocationDisplay] = ()
        self.placement = Layout()
        # `_is_waiting` is true inside `arranged_once`, and `_is_outdated` once a layout has been put off.
        self._is_waiting = self._is_outdated = False
        self._pointed: str | None = None
        self._labels: list[LocationLabel] = []
        # This first label reserves the labels' place in the tab order.
        self._label(0).hide()
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(px(140))
        self.setAccessibleName(_("Body"))
        self.motion = QVariantAnimation(self, startValue=_BADGE_SWELL, endValue=1.0, duration=_MOTION_MILLISECONDS)
        self.motion.setEasingCurve(QEasingCurve.Type.OutBack)
        self.motion.valueChanged.connect(self._update_badges)

    def present(self, appearance: Appearance | None, displays: Sequence[LocationDisplay]) -> None:
        if (appearance, displays) == (self.appearance, self.displays):
            return
        badges_before = self._badges()
        self.appearance, self.displays = appearance, displays
        if self._badges() != badges_before:
            self.motion.stop()
            if self._badges() and self.isVisible() and QApplication.isEffectEnabled(Qt.UIEffect.UI_General):
                self.motion.start()
        if appearance:
            facts = [appearance.name, appearance.figure.label if appearance.figure else "", _("Down") * appearance.down]
            self.setAccessibleDescription(listed(filter(None, facts)))
        self._arrange()

    def lay_out_in_steps(self, appearance: Appearance | None, displays: Sequence[LocationDisplay]) -> Work[Layout]:
        """Work out and return the `Layout` of a body's figure and labels at this widget's size, without showing it.

        This generator yields between its slow parts. Their results are cached, so an early run makes the body quick to
        show.
        """
        if appearance is None or not displays:
            return Layout()
        ids, drawing = tuple(display.id for display in displays), drawing_of(appearance)
        roomy = [label_size(displays, 3)] if self.height() >= px(_THREE_LINES_FROM) else []
        for label in (*roomy, label_size(displays, 2), label_size(displays, 2, snug=True)):
            if drawing:
                yield None
                outline_of(drawing, ids)
                yield None
            if arranged := drawing and callouts.beside_the_drawing(drawing, ids, label, self.size()):
                yield None
                box = arranged.drawing.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
                figure = figure_image(appearance, box.size(), self.devicePixelRatioF())
                return Layout(figure, box.topLeft(), arranged.face, arranged.callouts)
        return Layout(callouts=callouts.in_a_grid(ids, label_size(displays, 3), self.size()))

    def _label(self, index: int) -> LocationLabel:
        if index == len(self._labels):
            self._labels.append(label := LocationLabel(self))
            label.clicked.connect(lambda: self._pick(label))
            label.focus_moved.connect(self._follow_focus)
            self.setTabOrder(self._labels[index - 1], label)
        return self._labels[index]

    @contextmanager
    def arranged_once(self) -> Iterator[None]:
        """Put off laying out the body diagram until the end of a block that may change or resize it several times."""
        self._is_waiting = True
        try:
            yield
        finally:
            self._is_waiting = False
        if self._is_outdated:
            self._arrange()

    def _arrange(self) -> None:
        """Lay out the figure and its labels. A hidden diagram waits until it is shown, since its size is not final."""
        self._is_outdated = self._is_waiting or not self.isVisible()
        if not self._is_outdated:
            self.placement = run_to_end(self.lay_out_in_steps(self.appearance, self.displays))
            self._present_labels()

    def _present_labels(self) -> None:
        for index, display in enumerate(self.displays):
            label, callout = self._label(index), self.placement.callouts[display.id]
            label.present(display, callout.side, pointed=display.id == self._pointed, drawn=callout.line is not None)
            label.setGeometry(callout.box)
            label.show()
        for label in self._labels[len(self.displays) :]:
            label.hide()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._arrange()

    def _badges(self) -> dict[str, str]:
        return {display.id: display.badge for display in self.displays if display.badge}

    def _badge_boxes(self) -> dict[str, QRectF]:
        figure, corner = self.placement.figure, self.placement.corner
        centres = {location: point + corner for location, point in figure.centres.items()} if figure else {}
        spared = [self.placement.face, *(QRectF(each.box) for each in self.placement.callouts.values())]
        return badge_boxes(self._badges(), centres, self._badge_font(), QRectF(self.rect()), spared)

    def _badge_font(self) -> QFont:
        return font(_BADGE_TEXT if self.height() >= px(_THREE_LINES_FROM) else _BADGE_TEXT * 0.75, bold=True)

    def _update_badges(self) -> None:
        for box in self._badge_boxes().values():
            across, down = box.width() * _BADGE_SWELL / 2, box.height() * _BADGE_SWELL / 2
            self.update(box.adjusted(-across, -down, across, down).toRect())

    def location_at(self, point: QPoint) -> str | None:
        figure, corner, _face, labels = self.placement
        on_figure = figure and figure.location_at(QPointF(point - corner))
        return on_figure or next((location for location, each in labels.items() if each.box.contains(point)), None)

    def point_on(self, location: str) -> QPoint:
        figure, corner, _face, labels = self.placement
        if figure and location in figure.centres:
            return figure.centres[location].toPoint() + corner
        return labels[location].box.center()

    def _tint(self, display: LocationDisplay, skin: QColor) -> QColor:
        tint = theme.blend(skin, _STEEL, 0.75) if display.covered else skin
        if display.chance:
            likeliest = max(each.chance or 0 for each in self.displays)
            tint = theme.blend(tint, theme.colours().accent_fill, 0.85 * float(display.chance / likeliest) ** 2)
        if display.severity or display.struck or display.id == VITAL:
            share = 0.8 if display.id == VITAL else 0.35 + 0.65 * float(display.severity)
            tint = theme.blend(tint, _WOUND, max(share, 0.85 * display.struck))
        return theme.blend(tint, "white", 0.35) if display.id == self._pointed else tint

    def _paint_tiles(self, painter: QPainter, skin: QColor) -> None:
        colours = theme.colours()
        for display in self.displays:
            painter.setBrush(theme.blend(self._tint(display, skin), colours.panel, 0.9))
            painter.setPen(
                QPen(QColor(colours.text), 2) if display.aimed or display.struck else QPen(QColor(colours.line))
            )
            painter.drawRoundedRect(self.placement.callouts[display.id].box.adjusted(1, 1, -1, -1), px(8), px(8))

    def _paint_figure(self, painter: QPainter, figure: FigureImage, skin: QColor) -> None:
        colours = theme.colours()
        tints = {display.id: self._tint(display, skin) for display in self.displays}
        outlined = [display.id for display in self.displays if display.aimed or display.struck]
        painter.drawImage(self.placement.corner, figure.image(tints, skin, outlined, QColor(colours.text)))
        for location, callout in self.placement.callouts.items():
            if callout.line:
                # This wider stroke behind the line keeps the line visible against the figure.
                painter.setPen(QPen(theme.blend(colours.panel, colours.line, 0.3), 2.4))
                painter.drawLine(callout.line)
                painter.setPen(QPen(QColor(colours.accent if location == self._pointed else colours.quiet), 1))
                painter.drawLine(callout.line)
                painter.setBrush(QColor(colours.panel))
                painter.drawEllipse(callout.line.p2(), px(2.4), px(2.4))
        scale = self.motion.currentValue() if self.motion.state() is QVariantAnimation.State.Running else 1
        for location, badge in self._badge_boxes().items():
            paint_badge(painter, badge, self._badges()[location], self._badge_font(), scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.appearance is None or self._is_outdated:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.placement.figure:
                self._paint_figure(painter, self.placement.figure, skin_of(self.appearance))
            else:
                self._paint_tiles(painter, skin_of(self.appearance))

    def point_at(self, location: str | None) -> None:
        if location != self._pointed:
            self._pointed = location
            self.setCursor(Qt.CursorShape.PointingHandCursor if location else Qt.CursorShape.ArrowCursor)
            if self.isVisible():
                self._present_labels()

    def _anchor_at(self, point: QPoint) -> QRect:
        return on_screen(self, QRect(point, QSize(1, 1)).adjusted(8, -8, 8, 8))

    def _pick(self, label: LocationLabel, *, twice: bool = False) -> None:
        (self.picked_twice if twice else self.picked).emit(
            label.display.id, self._anchor_at(self.point_on(label.display.id))
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.point_at(self.location_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if location := self.location_at(point):
            second = event.type() == QEvent.Type.MouseButtonDblClick or event.button() == Qt.MouseButton.RightButton
            (self.picked_twice if second else self.picked).emit(location, self._anchor_at(point))

    def take_keyboard(self) -> None:
        """Give the keyboard focus to the label of the location that is aimed at, or else to the first label."""
        for index in sorted(range(len(self.displays)), key=lambda each: not self.displays[each].aimed)[:1]:
            self._label(index).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _follow_focus(self) -> None:
        self.point_at(next((each.display.id for each in self._labels if each.hasFocus()), None))
        self.focus_moved.emit()

    @property
    def has_keyboard(self) -> bool:
        return any(each.hasFocus() for each in self._labels)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here = next((index for index, each in enumerate(self._labels) if each.hasFocus()), None)
        steps: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
        if here is not None and event.key() in steps:
            self._labels[(here + steps[event.key()]) % len(self.displays)].setFocus(Qt.FocusReason.TabFocusReason)
        elif here is not None and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._pick(self._labels[here], twice=shift != self._enter_picks_twice)
        else:
            event.ignore()
