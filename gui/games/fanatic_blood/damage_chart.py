"""This module charts how likely each amount of damage is, if a Fanatic Blood attack lands."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from core.base.i18n import _, listed
from core.dice.odds import Odds
from gui.controller import Controller
from gui.games.odds_chart import OddsChart, status_figures
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.plotting import Axis, binned
from gui.widgets.text import LEFT, RIGHT, draw_fitted, text_width

_LABEL_HEIGHT = 16


class DamageChart(OddsChart):
    """A `DamageChart` is a histogram of damage, in which the amounts that would drop the target are red."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._odds: Odds | None = None
        self.setAccessibleName(_("Damage, if it lands"))

    def present(self, odds: Odds) -> None:
        if odds is not self._odds:
            self._odds = odds
            self.update()

    def _paint_caption(self, painter: QPainter, odds: Odds) -> None:
        colours, box, small = theme.colours(), self._caption_box, sizes.font(sizes.SMALL)
        statuses = listed(" ".join(figure) for figure in status_figures(odds))
        taken = draw_fitted(painter, box, statuses, colours.accent, sizes.font(13, bold=True), RIGHT)
        if not statuses or text_width(self.accessibleName(), small) + px(12) <= box.width() - taken:
            draw_fitted(painter, box, self.accessibleName(), colours.quiet, small)

    def _paint_threshold(self, painter: QPainter, x: int, label: str) -> None:
        harm, box = theme.colours().harm, self._plot_box
        painter.setPen(QPen(QColor(harm), 1, Qt.PenStyle.DashLine))
        painter.drawLine(x, box.top(), x, box.bottom())
        left, width, align = (0, x, RIGHT) if x > box.center().x() else (x, box.width() - x, LEFT)
        room = QRect(left + px(5), box.top(), width - px(10), px(_LABEL_HEIGHT))
        draw_fitted(painter, room, label, harm, sizes.font(sizes.SMALL), align)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (odds := self._odds) is None or not odds.lands:
            return
        landings, colours = sum(odds.landed.values()), theme.colours()
        bars, width = binned({float(damage): count / landings for damage, count in odds.landed.items() if count})
        axis, tallest = (
            Axis.around(bars, width, self._plot_box.adjusted(0, px(_LABEL_HEIGHT), 0, 0)),
            max(bars.values()),
        )
        lethal = odds.lethal if odds.lethal is not None and odds.lethal > 0 else None
        reach = (axis.high - axis.low) / 4
        with QPainter(self) as painter:
            self._paint_caption(painter, odds)
            if lethal and axis.low - reach <= lethal <= axis.high + reach:
                edge = float(lethal) - 0.5
                axis = axis._replace(low=min(axis.low, edge - 2 * width), high=max(axis.high, edge + 2 * width))
                left = _("{damage} left").format(damage=self._controller.game.labels.damage_text(lethal))
                self._paint_threshold(painter, axis.x_of(edge), left)
            for start, weight in bars.items():
                # Even the least likely amount is possible, so its bar keeps a visible height.
                height = max(round(weight / tallest * axis.box.height()), 1)
                first, last = (axis.x_of(start - 0.5 + width * share) for share in (0.1, 0.9))
                ink = QColor(colours.harm if lethal and start >= lethal else colours.quiet)
                painter.fillRect(first, axis.box.bottom() + 1 - height, max(last - first, 1), height, ink)
            axis.paint(painter)
