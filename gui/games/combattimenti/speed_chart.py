"""This module plots a Combattimenti attack's chances against its declared speed. A click on the plot sets the speed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip

from core.base.i18n import _
from core.base.numbers import show, show_chance
from core.base.values import replace
from core.dice.odds import Odds
from core.games.combattimenti import choices
from core.games.combattimenti.rules.odds import ChancesAtSpeed, SpeedCurve, speed_curve
from gui.controller import Controller
from gui.games.combattimenti.questions import View, drafted_attack
from gui.games.odds_chart import OddsChart
from gui.jobs import Job, Work
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.plotting import Axis
from gui.widgets.text import LEFT, RIGHT, draw_text, text_width, tooltip

# A curve is worked out only after this pause, so that the click that asked for it is painted first.
_IDLE_MILLISECONDS = 40
_DOT = 4


class SpeedChart(OddsChart):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._curve: SpeedCurve | None = None
        # `points` is empty until the curve has been worked out, and `declared` is the point of the attack in the draft.
        self.points: Sequence[ChancesAtSpeed] = ()
        self.declared = ChancesAtSpeed(Fraction(0), Fraction(0), Fraction(0))
        self._job, self._idle = Job(self), QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(lambda: self._job.start(self._work_out()))
        self.setAccessibleName(_("Chances by speed"))
        self.setAccessibleDescription(_("Click to declare that speed, or press V."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def _view(self) -> View:
        return self._controller.view  # type: ignore[return-value]

    def present(self, odds: Odds) -> None:
        if (setup := self._view.setup) is None or (action := drafted_attack(self._view)) is None:
            return
        curve, declared = speed_curve(setup.scene, action), ChancesAtSpeed(action.speed, odds.lands, odds.hurts)
        if (curve, declared) != (self._curve, self.declared):
            self.update()
        if curve != self._curve:
            self._job.cancel()
            self._curve, self.points = curve, ()
        self.declared = declared
        if not (self.points or self._job.running):
            self._idle.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._idle.stop()
            self._job.cancel()

    def _work_out(self) -> Work[None]:
        points = []
        for point in self._curve.points() if self._curve else ():
            points.append(point)
            yield None
        self.points = points
        self.update()

    @property
    def axis(self) -> Axis:
        labels = text_width(show_chance(Fraction(1)), sizes.font(11)) + px(6)
        box = self._plot_box.adjusted(labels, px(_DOT + 2), -px(_DOT + 1), 0)
        return Axis(0, float(self._curve.speeds[-1]) if self._curve else 1, box)

    def _nearest(self, x: float) -> ChancesAtSpeed:
        speed = self.axis.amount_at(x)
        return min(self.points, key=lambda point: abs(point.speed - speed))

    def _declare(self, x: float) -> None:
        if (setup := self._view.setup) and self._curve:
            speed = min(self._curve.speeds, key=lambda each: abs(each - self.axis.amount_at(x)))
            self._controller.choose(choices.checked(setup, replace(setup.choices, speed=speed)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._controller.attempt(partial(self._declare, event.position().x()))

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.points):
            return super().event(event)
        speed, lands, hurts = self._nearest(event.x())
        words = _("At {speed} m/s: {lands} to land, {hurts} to hurt.").format(
            speed=show(speed), lands=show_chance(lands), hurts=show_chance(hurts)
        )
        QToolTip.showText(event.globalPos(), tooltip(f"{words}\n{self.accessibleDescription()}"), self)
        return True

    def _lines(self) -> Iterator[tuple[str, str, Qt.PenStyle, str]]:
        """Yield each plotted chance's field, legend, style of line and colour."""
        yield "lands", "━ " + _("lands"), Qt.PenStyle.SolidLine, theme.colours().party
        yield "hurts", "┅ " + _("hurts"), Qt.PenStyle.DotLine, theme.colours().harm

    def _paint_frame(self, painter: QPainter, axis: Axis) -> None:
        colours, small, box, rest = theme.colours(), sizes.font(sizes.SMALL), axis.box, self._caption_box
        for _field, legend, _style, colour in reversed(list(self._lines())):
            rest.setRight(rest.right() - draw_text(painter, rest, legend, colour, small, RIGHT) - px(10))
        if text_width(title := _("Chances by speed, in m/s"), small) <= rest.width():
            draw_text(painter, rest, title, colours.quiet, small)
        for chance in (Fraction(1), Fraction(1, 2), Fraction(0)):
            y = box.bottom() - round(chance * box.height())
            painter.fillRect(box.left(), y + 1, box.width(), 1, QColor(colours.line))
            label = QRect(0, y - px(7), box.left() - px(5), px(14))
            draw_text(painter, label, show_chance(chance), colours.quiet, sizes.font(11), RIGHT)
        axis.paint(painter)

    def _paint_declared_speed(self, painter: QPainter, box: QRect, x: int) -> None:
        """Write the declared speed beside its line, on the side that the rising curves leave free."""
        text, font = _("{speed} m/s").format(speed=show(self.declared.speed)), sizes.font(sizes.SMALL, bold=True)
        before = QRect(box.left(), box.top() + px(2), x - box.left() - px(6), px(16))
        after = QRect(x + px(6), box.bottom() - px(17), box.right() - x - px(6), px(16))
        rooms = (after, before) if self.declared.hurts > Fraction(1, 4) else (before, after)
        if room := next((each for each in rooms if text_width(text, font) <= each.width()), None):
            draw_text(painter, room, text, theme.colours().accent, font, RIGHT if room is before else LEFT)

    def paintEvent(self, event: QPaintEvent) -> None:
        axis, accent = self.axis, theme.colours().accent
        box, x = axis.box, axis.x_of(self.declared.speed)

        def place(point: ChancesAtSpeed, field: str) -> QPoint:
            return QPoint(axis.x_of(point.speed), box.bottom() + 1 - round(getattr(point, field) * box.height()))

        with QPainter(self) as painter:
            self._paint_frame(painter, axis)
            painter.fillRect(x, box.top(), 1, box.height(), QColor(accent))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            points = sorted({*self.points, self.declared})
            for field, _legend, style, colour in self._lines():
                painter.setPen(QPen(QColor(colour), px(2), style))
                painter.drawPolyline([place(point, field) for point in points])
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                painter.drawEllipse(place(self.declared, field), px(_DOT), px(_DOT))
            self._paint_declared_speed(painter, box, x)
