"""The clickable body diagram."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from core.bodies import VITAL, BodyPlan
from core.i18n import _, listed
from core.numbers import show_chance
from gui import theme
from gui.body import callouts
from gui.body.badges import badge_boxes, paint_badge
from gui.body.figure import Figure, figure_of
from gui.widgets.boxes import on_screen
from gui.widgets.text import LEFT, RIGHT, draw_text

_LINE = 16
_BADGE_PIXELS = 21
_BADGE_SWELL = 1.6
_MOTION_MILLISECONDS = 320


class Place(NamedTuple):
    """One location as it is to be shown."""

    id: str
    label: str
    details: str
    harm: str = ""
    severity: Fraction = Fraction(0)
    chance: Fraction | None = None
    aimed: bool = False
    # The damage that it has just taken.
    badge: str = ""

    @property
    def struck(self) -> bool:
        return bool(self.badge)

    @property
    def title(self) -> str:
        return f"◎ {self.label}" if self.aimed else f"▶ {self.label}" if self.struck else self.label

    @property
    def prospect(self) -> str:
        """With its word, so that it is not taken for a wound."""
        return _("hit {chance}").format(chance=show_chance(self.chance)) if self.chance else ""


class _Layout(NamedTuple):
    figure: Figure | None
    corner: QPoint
    labels: dict[str, QRect]


class BodyView(QWidget):
    # Each has the location, and where on the screen it was picked.
    clicked = Signal(str, QRect)
    double_clicked = Signal(str, QRect)

    def __init__(self) -> None:
        super().__init__()
        self._body: BodyPlan | None = None
        self.places: Sequence[Place] = ()
        self._pointed: str | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(150)
        self.setAccessibleName(_("Body"))
        self.motion = QVariantAnimation(self, startValue=_BADGE_SWELL, endValue=1.0, duration=_MOTION_MILLISECONDS)
        self.motion.setEasingCurve(QEasingCurve.Type.OutBack)
        self.motion.valueChanged.connect(self._update_badges)

    def present(self, body: BodyPlan | None, places: Sequence[Place]) -> None:
        if (body, places) != (self._body, self.places):
            badges_before = self._badges()
            self._body, self.places = body, places
            if self._badges() != badges_before:
                self.motion.stop()
                if self._badges() and self.isVisible() and QApplication.isEffectEnabled(Qt.UIEffect.UI_General):
                    self.motion.start()
            self._point_at(self._pointed if any(place.id == self._pointed for place in places) else None)
            self.update()

    def _badges(self) -> dict[str, str]:
        return {place.id: place.badge for place in self.places if place.badge}

    def _badge_boxes(self) -> dict[str, QRectF]:
        figure, corner, _labels = self._layout()
        anchors = {location: point + corner for location, point in figure.anchors.items()} if figure else {}
        boxes = badge_boxes(self._badges(), anchors, theme.font(_BADGE_PIXELS, bold=True))
        return {location: box.translated(0, min(self.height() - box.bottom(), 0)) for location, box in boxes.items()}

    def _update_badges(self) -> None:
        for box in self._badge_boxes().values():
            across, down = box.width() * _BADGE_SWELL / 2, box.height() * _BADGE_SWELL / 2
            self.update(box.adjusted(-across, -down, across, down).toRect())

    def _layout(self) -> _Layout:
        ids = [place.id for place in self.places]
        room = QSize(self.width() - int(1.5 * callouts.WIDTH), self.height())
        drawn = self._body and callouts.fit_beside(len(ids), room)
        figure = figure_of(self._body, room, self.devicePixelRatioF()) if self._body and drawn else None
        if figure is None:
            return _Layout(None, QPoint(), callouts.in_a_grid(ids, self.size()) if ids else {})
        corner = QPoint((self.width() - figure.size.width()) // 2, (self.height() - figure.size.height()) // 2)
        anchors = {location: point + corner for location, point in figure.anchors.items()}
        return _Layout(figure, corner, callouts.beside(ids, anchors, self.size()))

    def location_at(self, point: QPoint) -> str | None:
        figure, corner, labels = self._layout()
        on_figure = figure and figure.location_at(QPointF(point - corner))
        return on_figure or next((location for location, box in labels.items() if box.contains(point)), None)

    def point_on(self, location: str) -> QPoint:
        figure, corner, labels = self._layout()
        if figure and location in figure.anchors:
            return figure.anchors[location].toPoint() + corner
        return labels[location].center()

    def _tint(self, place: Place) -> QColor:
        colours = theme.colours()
        likeliest = max(each.chance or 0 for each in self.places)
        tint = QColor(colours.flesh)
        if place.chance:
            tint = theme.blend(tint, colours.accent_fill, float(place.chance / likeliest))
        if place.severity or place.id == VITAL:
            tint = theme.blend(tint, "#f0554b", 0.8 if place.id == VITAL else 0.25 + 0.75 * float(place.severity))
        return theme.blend(tint, "white", 0.35) if place.id == self._pointed else tint

    def _paint_label(self, painter: QPainter, box: QRect, place: Place, align: Qt.AlignmentFlag, *, drawn: bool) -> int:
        """Gives the width of its first line. A place that is `drawn` has its badge on the drawing."""
        colours = theme.colours()
        line = QRect(box.left(), box.top(), box.width(), _LINE + 2)
        lit = colours.accent if place.aimed or place.id == self._pointed else colours.text
        width = draw_text(
            painter, line, place.title, colours.harm if place.struck else lit, theme.font(bold=True), align
        )
        if aside := place.prospect or ("" if drawn else place.badge):
            rest = line.adjusted(width + 6, 0, 0, 0) if align == LEFT else line.adjusted(0, 0, -width - 6, 0)
            ink = colours.harm if place.struck else colours.accent
            width += 6 + draw_text(painter, rest, aside, ink, theme.font(theme.SMALL_PIXELS, bold=place.struck), align)
        cramped = place.harm and box.height() < callouts.HEIGHT - 4
        for text, colour, bold in ((place.details, colours.quiet, False), (place.harm, colours.harm, True))[
            bool(cramped) :
        ]:
            line.translate(0, _LINE)
            draw_text(painter, line, text, colour, theme.font(theme.SMALL_PIXELS, bold=bold), align)
        return width

    def _paint_tiles(self, painter: QPainter, labels: dict[str, QRect]) -> None:
        colours = theme.colours()
        for place in self.places:
            painter.setBrush(theme.blend(self._tint(place), colours.panel, 0.8))
            painter.setPen(QPen(QColor(colours.text), 2) if place.aimed or place.struck else QPen(QColor(colours.line)))
            painter.drawRoundedRect(labels[place.id].adjusted(1, 1, -1, -1), 8, 8)
            self._paint_label(painter, labels[place.id].adjusted(10, 5, -6, 0), place, LEFT, drawn=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        figure, corner, labels = self._layout()
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if figure is None:
                self._paint_tiles(painter, labels)
                return
            tints = {place.id: self._tint(place) for place in self.places}
            outlined = [place.id for place in self.places if place.aimed or place.struck]
            painter.drawImage(corner, figure.image(tints, QColor(colours.flesh), outlined, QColor(colours.text)))
            for place in self.places:
                box = labels[place.id]
                on_the_left = box.left() == 0
                width = (
                    self._paint_label(
                        painter, box, place, LEFT if on_the_left else RIGHT, drawn=place.id in figure.anchors
                    )
                    + 8
                )
                if place.id in figure.anchors:
                    level = box.top() + _LINE / 2 + 1
                    start = QPointF(width if on_the_left else box.right() - width, level)
                    bend = QPointF(
                        max(width, box.right() - 12) if on_the_left else min(start.x(), box.left() + 12), level
                    )
                    end = figure.anchors[place.id] + corner
                    painter.setPen(QPen(QColor(colours.accent if place.id == self._pointed else colours.quiet), 1))
                    painter.setBrush(painter.pen().color())
                    painter.drawPolyline([start, bend, end])
                    painter.drawEllipse(end, 1.5, 1.5)
            scale = self.motion.currentValue() if self.motion.state() is QVariantAnimation.State.Running else 1
            for location, badge in self._badge_boxes().items():
                paint_badge(painter, badge, self._badges()[location], _BADGE_PIXELS, scale)

    def _point_at(self, location: str | None) -> None:
        described = (place for place in self.places if location in (None, place.id))
        lines = ([each.title, each.prospect, each.badge, each.details, each.harm] for each in described)
        self.setAccessibleDescription("\n".join(listed(filter(None, line)) for line in lines))
        if location != self._pointed:
            self._pointed = location
            self.setCursor(Qt.CursorShape.PointingHandCursor if location else Qt.CursorShape.ArrowCursor)
            self.update()

    def _spot(self, point: QPoint) -> QRect:
        return on_screen(self, QRect(point, QSize(1, 1)).adjusted(8, -8, 8, 8))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.location_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if location := self.location_at(point):
            second = event.type() == QEvent.Type.MouseButtonDblClick or event.button() == Qt.MouseButton.RightButton
            (self.double_clicked if second else self.clicked).emit(location, self._spot(point))

    def focusInEvent(self, event: QFocusEvent) -> None:
        ordered = sorted(self.places, key=lambda place: not place.aimed)
        self._point_at(ordered[0].id if ordered else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ids = [place.id for place in self.places]
        steps: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
        if ids and event.key() in steps:
            here = ids.index(self._pointed) if self._pointed in ids else -1
            self._point_at(ids[(here + steps[event.key()]) % len(ids)])
        elif self._pointed and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self.double_clicked if shifted else self.clicked).emit(
                self._pointed, self._spot(self.point_on(self._pointed))
            )
        else:
            event.ignore()
