"""This module shows the exact odds of the attack, skill or check that is being prepared."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.base.i18n import _, listed
from core.base.numbers import show_chance
from core.dice.odds import Odds
from core.draft.view import View
from core.wording.phrases import chance_to_land, landing_figures
from core.wording.view_models import TargetChances
from gui.attack.odds_table import paint_odds_table
from gui.controller import Controller
from gui.games.odds_chart import status_figures
from gui.games.registry import GAME_UIS
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.text import CENTRE, RIGHT, draw_fitted, draw_wrapped, text_width, tooltip

_FIGURES_WIDTH = 200
# In a lower band than this, the figures stand in a row and there is no chart.
_LEAST_CHART_HEIGHT = 104


def odds_in_a_line(view: View) -> str:
    """Return an action's chance of success as a short text, such as "Before the roll: 60% to land", or else "".

    The text stands in for the full odds while a verdict or a correction's consequences take their room.
    """
    if view.shown is not None and view.shown in view.odds:
        chance = chance_to_land(view.odds[view.shown])
        return chance if view.takes_dice else _("Before the roll: {figure}").format(figure=chance)
    if (
        len(view.target_chances) == 1
        and view.target_chances[0].figures
        and view.result
        and view.progress
        and view.progress.answered
    ):
        return _("Before the roll: {figure}").format(figure=" ".join(view.target_chances[0].figures[0]))
    return ""


class OddsView(QWidget):
    """An `OddsView` shows the odds of the action being prepared, in the space above the action's chips and dice.

    One target's odds are large figures, with the game's chart if there is room. Several targets' odds are a table.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._odds: Mapping[int, Odds] = {}
        self._lines: list[TargetChances] = []
        # `_notice` is a sentence that shows in place of the odds while there are none.
        self._notice = ""
        self.chart = GAME_UIS[controller.game.id].odds_chart(controller)
        self.chart.setParent(self)
        self.setAccessibleName(_("Odds"))

    def figures(self, odds: Odds) -> list[tuple[str, str]]:
        """Return an attack's chances and mean damage as pairs of texts, such as ("40%", "hurts")."""
        return [
            *landing_figures(odds, with_parries=any(each.parried for each in self._controller.view.odds.values())),
            (show_chance(odds.hurts), _("hurts")),
            (show_chance(odds.downs), _("drops it")),
            (self._controller.game.labels.mean_text(odds.mean), _("mean damage")),
            *status_figures(odds),
        ]

    def _odds_lines(self, view: View) -> list[TargetChances]:
        if view.mob_attacks:
            members = Counter(each.targets[0] for each in view.mob_attacks)
            names = {who: view.scene[who].name + (f" ×{members[who]}" if members[who] else "") for who in view.odds}
        else:
            # Only a few targets may fit, so the target whose body is shown comes first.
            names = {who: view.scene[who].name for who in sorted(view.odds, key=lambda who: who != view.shown)}
        return [TargetChances(name, self.figures(view.odds[who])) for who, name in names.items()]

    def refresh(self) -> None:
        view = self._controller.view
        lines, notice = self._odds_lines(view) or view.target_chances, view.shown_odds.notice
        if not notice and view.actor is not None and view.action is None and not view.draft.selected:
            notice = _("The exact odds appear here once there is a target.")
        if (lines, notice, view.odds) != (self._lines, self._notice, self._odds):
            self._lines, self._notice, self._odds = lines, notice, view.odds
            figures = [listed(" ".join(figure) for figure in line.figures) for line in lines]
            named = "\n".join(f"{line.name}: {each}" for line, each in zip(lines, figures, strict=True))
            self.setAccessibleDescription(view.shown_odds.notice or (named if len(lines) > 1 else "".join(figures)))
            self.setToolTip(tooltip(named) if len(lines) > 1 else "")
            self.update()
        self._update_chart()

    @property
    def _charted(self) -> Odds | None:
        roomy = self.height() >= px(_LEAST_CHART_HEIGHT) and not (self._controller.view.mob_attacks or self._notice)
        return next(iter(self._odds.values())) if len(self._odds) == 1 and roomy else None

    def _update_chart(self) -> None:
        odds = None if self.isHidden() else self._charted
        if odds:
            self.chart.present(odds)
        self.chart.setVisible(odds is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.chart.setGeometry(self.rect().adjusted(px(_FIGURES_WIDTH), 0, 0, 0))
        self._update_chart()

    def _paint_column(self, painter: QPainter, figures: Sequence[tuple[str, str]]) -> None:
        colours, step, width = theme.colours(), self.height() // len(figures), px(_FIGURES_WIDTH)
        big, small = sizes.font(min(step * 100 / px(100) - 5, 22), bold=True), sizes.font(13)
        for index, (figure, label) in enumerate(figures):
            draw_fitted(painter, QRect(0, index * step, px(76), step), figure, colours.text, big, RIGHT)
            draw_fitted(painter, QRect(px(84), index * step, width - px(88), step), label, colours.quiet, small)

    def _paint_row(self, painter: QPainter, figures: Sequence[tuple[str, str]]) -> None:
        colours, big, small = theme.colours(), sizes.font(24, bold=True), sizes.font(13)
        widths = [max(text_width(figure, big), text_width(label, small)) + px(12) for figure, label in figures]
        cell = QRect(0, self.height() // 2 - px(25), 0, px(32))
        for (figure, label), width in zip(figures, widths, strict=True):
            cell = QRect(cell.right() + 1, cell.top(), width * self.width() // sum(widths), cell.height())
            draw_fitted(painter, cell, figure, colours.text, big, CENTRE)
            draw_fitted(painter, cell.adjusted(0, px(32), 0, px(18)), label, colours.quiet, small, CENTRE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._notice:
                quiet = theme.colours().quiet
                draw_wrapped(painter, self.rect(), self._notice, quiet, sizes.font(13), Qt.AlignmentFlag.AlignCenter)
            elif odds := self._charted:
                figures = self.figures(odds)
                self._paint_column(painter, figures[: len(figures) - len(odds.inflicts)])
            elif len(self._lines) == 1 and self._lines[0].figures and not self._controller.view.mob_attacks:
                self._paint_row(painter, self._lines[0].figures)
            elif self._lines:
                paint_odds_table(painter, self.rect(), self._lines)
