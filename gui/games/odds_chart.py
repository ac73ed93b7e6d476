"""This module defines the chart that a game shows beside the odds of an attack on one target."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.base.numbers import show_chance
from core.dice.odds import Odds
from gui.controller import Controller
from gui.style.sizes import px
from gui.widgets.plotting import AXIS_HEIGHT, CAPTION_HEIGHT


def status_figures(odds: Odds) -> list[tuple[str, str]]:
    """Return the chance of each status that an attack can give, as pairs such as ("40%", "Poison takes hold")."""
    return [(show_chance(each), _("{status} takes hold").format(status=name)) for name, each in odds.inflicts.items()]


class OddsChart(QWidget):
    """An `OddsChart` paints itself, since a chart library takes longer to load than an attack takes to make."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller

    @property
    def _caption_box(self) -> QRect:
        return QRect(0, 0, self.width(), px(CAPTION_HEIGHT))

    @property
    def _plot_box(self) -> QRect:
        return self.rect().adjusted(0, px(CAPTION_HEIGHT), 0, -px(AXIS_HEIGHT))

    def present(self, odds: Odds) -> None:
        """Chart the attack in the draft, which has these odds."""
        raise NotImplementedError
