"""The exact odds of the attack, skill or check in hand."""

from collections import Counter
from collections.abc import Mapping
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.draft.view import View
from core.i18n import _, listed
from core.numbers import show_chance
from core.odds import Odds
from core.view_models import Prospect
from gui import theme
from gui.controller import Controller
from gui.widgets.text import CENTRE, RIGHT, draw_text, text_width, tooltip

if TYPE_CHECKING:
    from gui.widgets.histogram import Histogram

_FIGURES_WIDTH = 240
_CAPTION_HEIGHT = 18
_NAME_WIDTH = 130
_COLUMN_GAP = 18
_LEAST_CHART_HEIGHT = 84


def odds_in_a_line(view: View) -> str:
    """All that there is room for beside a verdict."""
    if view.shown is not None and view.shown in view.odds:
        template = _("It has a {chance} chance to land") if view.takes_dice else _("It had a {chance} chance to land")
        return template.format(chance=show_chance(view.odds[view.shown].lands))
    if (
        len(view.prospects) == 1
        and view.prospects[0].figures
        and view.result
        and view.progress
        and view.progress.answered
    ):
        return _("Before the roll: {figure}").format(figure=" ".join(view.prospects[0].figures[0]))
    return ""


class OddsView(QWidget):
    """It takes the room that the dice leave: figures and a chart, then one line, then nothing."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._odds: Mapping[int, Odds] = {}
        self._lines: list[Prospect] = []
        self._awaited = False
        self.chart: Histogram | None = None
        self._loading = QTimer(self, singleShot=True, interval=30)
        self._loading.timeout.connect(self._load_chart)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(_("Odds"))

    def figures(self, odds: Odds) -> list[tuple[str, str]]:
        return [
            (show_chance(odds.lands), _("lands")),
            (show_chance(odds.hurts), _("hurts")),
            (show_chance(odds.downs), _("drops it")),
            (self._controller.game.labels.mean_text(odds.mean), _("mean damage")),
            *(
                (show_chance(chance), _("{status} takes hold").format(status=name))
                for name, chance in odds.inflicts.items()
            ),
        ]

    def _odds_lines(self, view: View) -> list[Prospect]:
        if view.mob_attacks:
            members = Counter(each.targets[0] for each in view.mob_attacks)
            names = {who: view.scene[who].name + (f" ×{members[who]}" if members[who] else "") for who in view.odds}
        else:
            # There may be room for only a few, of which one must be that of the body above.
            names = {who: view.scene[who].name for who in sorted(view.odds, key=lambda who: who != view.shown)}
        return [Prospect(name, self.figures(view.odds[who])) for who, name in names.items()]

    def refresh(self) -> None:
        view = self._controller.view
        lines = self._odds_lines(view) or view.prospects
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
        return self.height() >= _LEAST_CHART_HEIGHT and not (self.isHidden() or self._controller.view.mob_attacks)

    @property
    def _charted(self) -> Odds | None:
        return next(iter(self._odds.values())) if len(self._odds) == 1 and self._roomy else None

    def _load_chart(self) -> None:
        from gui.widgets.histogram import Histogram

        self.chart = Histogram(_("Damage, if it lands"))
        self.chart.setParent(self)
        self._update_chart()

    def _update_chart(self) -> None:
        odds = self._charted
        if self.chart is None:
            if odds:
                self._loading.start()
            return
        self.chart.setVisible(bool(odds and odds.lands))
        if odds:
            self.chart.setGeometry(self.rect().adjusted(_FIGURES_WIDTH, _CAPTION_HEIGHT, 0, 0))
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
        colours, step = theme.colours(), self.height() // 4
        for index, (figure, label) in enumerate(self.figures(odds)[:4]):
            big = theme.font(min(step - 5, 22), bold=True)
            draw_text(painter, QRect(0, index * step, 84, step), figure, colours.text, big, RIGHT)
            draw_text(painter, QRect(94, index * step, _FIGURES_WIDTH - 96, step), label, colours.quiet, theme.font(13))
        if not odds.lands:
            return
        caption = QRect(_FIGURES_WIDTH + 4, 0, self.width() - _FIGURES_WIDTH, _CAPTION_HEIGHT)
        taken = draw_text(painter, caption, _("Damage, if it lands"), colours.quiet, theme.font(theme.SMALL_PIXELS))
        statuses = listed(" ".join(figure) for figure in self.figures(odds)[4:])
        draw_text(
            painter, caption.adjusted(taken + 12, 0, -6, 0), statuses, colours.accent, theme.font(13, bold=True), RIGHT
        )

    def _paint_lone_figure(self, painter: QPainter, figure: str, label: str) -> None:
        colours, middle = theme.colours(), self.width() // 2
        draw_text(
            painter, self.rect().adjusted(0, 0, -middle, 0), figure, colours.text, theme.font(34, bold=True), RIGHT
        )
        draw_text(painter, self.rect().adjusted(middle + 10, 0, 0, 0), label, colours.quiet, theme.font(15))

    def _column_widths(self) -> list[int]:
        """The names', and then each figure's with its label."""
        bold, small = theme.font(13, bold=True), theme.font(12)
        rows = (
            [
                min(text_width(name, bold), _NAME_WIDTH),
                *(text_width(a, bold) + 5 + text_width(b, small) for a, b in figures),
            ]
            for name, figures in self._lines
        )
        return [max(column) + _COLUMN_GAP for column in zip_longest(*rows, fillvalue=0)]

    def _paint_lines(self, painter: QPainter) -> None:
        """Short lines go side by side where there is no room for all under each other."""
        colours, widths = theme.colours(), self._column_widths()
        abreast = max(min(self.width() // sum(widths), ceil(len(self._lines) * 18 / max(self.height(), 1))), 1)
        rows = ceil(len(self._lines) / abreast)
        step = max(min(self.height() // rows, 24), 16)
        for index, (name, figures) in enumerate(self._lines):
            left, top = index % abreast * sum(widths), index // abreast * step
            if top + step > self.height():
                more = f"+{len(self._lines) - index} …"
                corner = QRect(0, top - step, self.width(), step)
                draw_text(painter, corner, more, colours.accent, theme.font(12), RIGHT)
                break
            for (figure, label), width in zip([(name, ""), *figures], widths, strict=False):
                cell = QRect(left, top, min(width - _COLUMN_GAP + 2, self.width() - left), step)
                taken = draw_text(painter, cell, figure, colours.text, theme.font(13, bold=True))
                draw_text(painter, cell.adjusted(taken + 5, 0, 0, 0), label, colours.quiet, theme.font(12))
                left += width

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if odds := self._charted:
                self._paint_figures(painter, odds)
            elif [len(each.figures) for each in self._lines] == [1] and self._roomy:
                self._paint_lone_figure(painter, *self._lines[0].figures[0])
            elif self._lines:
                self._paint_lines(painter)
            elif self._awaited and self.height() > _CAPTION_HEIGHT:
                hint = _("The exact odds appear here once there is a target.")
                draw_text(painter, self.rect(), hint, theme.colours().quiet, theme.font(13), CENTRE)
