"""Is this fight too hard? The fight is played many times, a moment at a time, so that the window stays alive."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from core.codec import convert
from core.errors import within
from core.forecast import USUAL_FIGHTS, Ending, Forecast, simulate
from core.i18n import _
from core.numbers import Positive
from core.random_dice import seeded_roll
from core.session.autoplay import DRAWN_AFTER_ROUNDS
from core.sheets import side_label
from gui import theme
from gui.controller import Controller
from gui.widgets.boxes import column, row
from gui.widgets.chips import Look
from gui.widgets.dialog import Dialog, Listing
from gui.widgets.editors import NumberEditor
from gui.widgets.form import Field, Form
from gui.widgets.histogram import Histogram
from gui.widgets.text import Label

_SECONDS_AT_A_TIME = 0.012
_SECONDS_BETWEEN_FIGURES = 0.1


class ForecastDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Forecast"), 860, 580)
        self._controller = controller
        self.tally = Forecast(controller.state)
        self._endings: Iterator[Ending] = iter(())
        self._shown_at = 0.0
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self.attempt(self._play_some))
        self.wins = Label("", "text", 20, bold=True, wrap=True)
        self.rounds = Label("", "quiet", 13, wrap=True)
        self.chart = Histogram(_("Rounds"))
        self.downs = Listing(_("Chance to go down"), [_("Name"), _("Side"), _("Goes down")])
        self.progress = QProgressBar(format="%v / %m")
        self.form = Form(
            [
                Field("fights", _("Fights to play"), NumberEditor(USUAL_FIGHTS)),
                Field("seed", _("Seed"), NumberEditor()),
            ],
            2,
        )
        self.form.set_values({"fights": USUAL_FIGHTS})
        self._cancel = self.button(_("Cancel"), self._stop)
        drawn = _("A fight is drawn after {count} rounds. ± is the 95% margin.").format(count=DRAWN_AFTER_ROUNDS)
        tactics = Label(f"{controller.game.tactics.description()} {drawn}", "quiet", theme.SMALL_PIXELS, wrap=True)
        figures = row(column(self.rounds, self.chart, grows=self.chart), self.downs, spacing=16)
        figures.setStretch(0, 1)
        figures.setStretch(1, 1)
        self.lay_out(
            self.wins,
            figures,
            tactics,
            row(self.form, column(None, self.progress), spacing=16),
            grows=figures,
            tools=[self._cancel],
            main=self.button(_("Run again"), self._start, Look.CHOSEN),
        )
        self.finished.connect(self._timer.stop)
        self.attempt(self._start)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def _start(self) -> None:
        self._stop()
        state, values = self._controller.state, self.form.values()
        with within(_("Fights to play")):
            self.progress.setMaximum(convert(values["fights"], Positive))
        self._endings = simulate(state, seeded_roll(values["seed"]))
        self.tally, self._shown_at = Forecast(state), 0.0
        self._cancel.show()
        self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        self._cancel.hide()
        if self.tally.fights:
            self._show_figures()

    def _play_some(self) -> None:
        began = time.monotonic()
        while self.tally.fights < self.progress.maximum() and time.monotonic() - began < _SECONDS_AT_A_TIME:
            self.tally.add(next(self._endings))
        if self.tally.fights == self.progress.maximum():
            self._stop()
        elif began - self._shown_at > _SECONDS_BETWEEN_FIGURES:
            self._shown_at = began
            self._show_figures()

    def _estimate(self, count: int) -> str:
        return f"{self.tally.chance(count):.0%} ± {max(self.tally.margin(count), 0.01):.0%}"

    def _show_figures(self) -> None:
        tally = self.tally
        lines = [
            _("{side} to win: {chance}").format(side=side_label(side), chance=self._estimate(tally.wins[side]))
            for side in tally.sides
        ]
        if tally.wins[None]:
            lines.append(_("A draw: {chance}").format(chance=self._estimate(tally.wins[None])))
        self.wins.say("\n".join(lines))
        spread = _("It usually ends in round {median}, and 8 times in 10 from round {low} to {high}.")
        self.rounds.say(spread.format(median=tally.rounds_at(0.5), low=tally.rounds_at(0.1), high=tally.rounds_at(0.9)))
        self.chart.present({float(number): count for number, count in tally.rounds.items()})
        self.downs.present(
            [each.name, side_label(each.side), self._estimate(tally.downs[who])]
            for who, each in tally.combatants.items()
        )
        self.progress.setValue(tally.fights)
