"""This module shows the exact odds of the attack, skill or check that is being prepared."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.base.i18n import _, listed
from core.base.numbers import show_chance
from core.dice.odds import Odds
from core.draft.view import View
from core.wording.phrases import chance_to_land, landing_figures
from core.wording.view_models import TargetChances
from gui.attack.odds_table import paint_odds_table
from gui.controller import Controller
from gui.jobs import Job, Work
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.chart_library import importing_pyqtgraph
from gui.widgets.text import CENTRE, RIGHT, draw_fitted, text_width, tooltip

if TYPE_CHECKING:
    from gui.widgets.histogram import Histogram

_FIGURES_WIDTH = 220
_CAPTION_HEIGHT = 18
_LEAST_CHART_HEIGHT = 84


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

    With enough room it shows percentages and a damage chart, with less a table or one line, or else nothing.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._odds: Mapping[int, Odds] = {}
        self._lines: list[TargetChances] = []
        # `_awaited` is true while the actor has no target, so that a hint shows in place of the odds.
        self._awaited = False
        self.chart: Histogram | None = None
        self._loading = Job(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(_("Odds"))

    def figures(self, odds: Odds) -> list[tuple[str, str]]:
        """Return an attack's chances and mean damage as pairs of texts, such as ("40%", "hurts")."""
        return [
            *landing_figures(odds),
            (show_chance(odds.hurts), _("hurts")),
            (show_chance(odds.downs), _("drops it")),
            (self._controller.game.labels.mean_text(odds.mean), _("mean damage")),
            *(
                (show_chance(chance), _("{status} takes hold").format(status=name))
                for name, chance in odds.inflicts.items()
            ),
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
        lines = self._odds_lines(view) or view.target_chances
        awaited = view.actor is not None and view.action is None and not view.draft.selected
        if (lines, awaited, view.odds) != (self._lines, self._awaited, self._odds):
            self._lines, self._awaited, self._odds = lines, awaited, view.odds
            figures = [listed(" ".join(figure) for figure in line.figures) for line in lines]
            named = "\n".join(f"{line.name}: {each}" for line, each in zip(lines, figures, strict=True))
            self.setAccessibleDescription(named if len(lines) > 1 else "".join(figures))
            self.setToolTip(tooltip(named) if len(lines) > 1 else "")
            if not self.isHidden():
                self._update_chart()
                self.update()

    @property
    def _roomy(self) -> bool:
        return self.height() >= px(_LEAST_CHART_HEIGHT) and not (self.isHidden() or self._controller.view.mob_attacks)

    @property
    def _charted(self) -> Odds | None:
        return next(iter(self._odds.values())) if len(self._odds) == 1 and self._roomy else None

    def _load_chart(self) -> Work[None]:
        yield from importing_pyqtgraph()
        from gui.widgets.histogram import Histogram

        chart = Histogram(_("Damage, if it lands"), self)
        yield None
        self.chart = chart
        self._update_chart()

    def _update_chart(self) -> None:
        odds = self._charted
        if self.chart is None:
            if odds and not self._loading.running:
                self._loading.start(self._load_chart())
            return
        self.chart.setVisible(bool(odds and odds.lands))
        if odds:
            self.chart.setGeometry(self.rect().adjusted(px(_FIGURES_WIDTH), px(_CAPTION_HEIGHT), 0, 0))
            landings = sum(odds.landed.values())
            weights = {float(damage): count / landings for damage, count in odds.landed.items() if count}
            lethal = odds.lethal if odds.lethal is not None and odds.lethal > 0 else None
            left = _("{damage} left").format(damage=self._controller.game.labels.damage_text(lethal or 0))
            self.chart.present(weights, None if lethal is None else float(lethal), left)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_chart()

    def showEvent(self, event: QShowEvent) -> None:
        self._update_chart()

    def _paint_figures(self, painter: QPainter, odds: Odds) -> None:
        figures = self.figures(odds)
        rows = len(figures) - len(odds.inflicts)
        colours, step, width = theme.colours(), self.height() // rows, px(_FIGURES_WIDTH)
        big = sizes.font(min(step * 100 / px(100) - 5, 22), bold=True)
        for index, (figure, label) in enumerate(figures[:rows]):
            draw_fitted(painter, QRect(0, index * step, px(76), step), figure, colours.text, big, RIGHT)
            draw_fitted(
                painter, QRect(px(86), index * step, width - px(88), step), label, colours.quiet, sizes.font(13)
            )
        if not odds.lands:
            return
        caption = QRect(width + px(4), 0, self.width() - width - px(10), px(_CAPTION_HEIGHT))
        statuses = listed(" ".join(figure) for figure in figures[rows:])
        taken = draw_fitted(painter, caption, statuses, colours.accent, sizes.font(13, bold=True), RIGHT)
        title, small = _("Damage, if it lands"), sizes.font(sizes.SMALL)
        if not statuses or text_width(title, small) + px(12) <= caption.width() - taken:
            draw_fitted(painter, caption, title, colours.quiet, small)

    def _paint_lone_figure(self, painter: QPainter, figure: str, label: str) -> None:
        colours, middle, large = theme.colours(), self.width() // 2, sizes.font(34, bold=True)
        draw_fitted(painter, self.rect().adjusted(0, 0, -middle, 0), figure, colours.text, large, RIGHT)
        draw_fitted(painter, self.rect().adjusted(middle + px(10), 0, 0, 0), label, colours.quiet, sizes.font(15))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if odds := self._charted:
                self._paint_figures(painter, odds)
            elif [len(each.figures) for each in self._lines] == [1] and self._roomy:
                self._paint_lone_figure(painter, *self._lines[0].figures[0])
            elif self._lines:
                paint_odds_table(painter, self.rect(), self._lines)
            elif self._awaited and self.height() > px(_CAPTION_HEIGHT):
                hint = _("The exact odds appear here once there is a target.")
                draw_fitted(painter, self.rect(), hint, theme.colours().quiet, sizes.font(13), CENTRE)
