"""Is this fight too hard? The fight is played many times, on a thread of its own."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count, islice
from threading import Event

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from core.codec import convert
from core.errors import within
from core.forecast import USUAL_FIGHTS, Ending, Forecast, has_skills, simulate
from core.i18n import _
from core.numbers import Positive
from core.random_dice import seeded_roll
from core.session.autoplay import DRAWN_AFTER_ROUNDS
from core.sheets import ENEMIES, PARTY, side_label
from gui import sizes
from gui.controller import Controller
from gui.widgets.boxes import column, row
from gui.widgets.button import Look
from gui.widgets.dialog import Dialog, Listing
from gui.widgets.editors import FlagEditor, NumberEditor
from gui.widgets.form import Field, Form
from gui.widgets.histogram import Histogram
from gui.widgets.text import Label

_FIGHTS_BEFORE_FIRST_FIGURES = 20
_SECONDS_BETWEEN_FIGURES = 0.6
_POLL_MILLISECONDS = 5
# Qt gives up Python's lock many times while it paints, and each time waits this long to have it back.
_SWITCH_SECONDS = 0.0002


class _Run:
    """Plays batches of fights on another thread. The states that it reads are frozen, so only endings cross over."""

    def __init__(self, series: Sequence[Iterator[Ending]], fights: int) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Each item has one fight of every series.
        self._fights = islice(zip(*series, strict=True), fights)
        self._stopped = Event()
        self._executor = ThreadPoolExecutor(1, "forecast")
        self.batch: Future[list[tuple[Ending, ...]]] | None = None

    def begin_batch(self, most: int | None) -> None:
        self.batch = self._executor.submit(self._play, most)

    def _play(self, most: int | None) -> list[tuple[Ending, ...]]:
        played, end = [], time.monotonic() + _SECONDS_BETWEEN_FIGURES
        for endings in islice(self._fights, most):
            played.append(endings)
            if self._stopped.is_set() or time.monotonic() > end:
                break
        return played

    def stop(self) -> None:
        self._stopped.set()
        self._executor.shutdown()


class ForecastDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Forecast"), 900, 620)
        self._controller = controller
        # With skills and, if they are compared, without.
        self.tallies = [Forecast(controller.state)]
        self._run: _Run | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self.attempt(self._poll))
        self.wins = Label("", "text", 20, bold=True, wrap=True)
        self.rounds = Label("", "quiet", 13, wrap=True)
        self.chart = Histogram(_("Rounds"))
        self.downs = Listing(_("Chance to go down"), [_("Name"), _("Side"), _("Goes down"), _("With no skills")])
        self.progress = QProgressBar(format="%v / %m")
        self._seeds = count()
        self.form = Form([Field("fights", _("Fights to play"), NumberEditor(USUAL_FIGHTS))])
        self.form.set_values({"fights": USUAL_FIGHTS})
        self.compare = FlagEditor(_("Compare with no skills or statuses"))
        self.compare.toggled.connect(lambda: self.attempt(self._start))
        self._cancel = self.button(_("Cancel"), self._stop)
        drawn = _("A fight is drawn after {count} rounds. ± is the 95% margin.").format(count=DRAWN_AFTER_ROUNDS)
        how = controller.game.tactics.description(controller.state.scene)
        tactics = Label(f"{how} {drawn}", "quiet", sizes.SMALL, wrap=True)
        figures = row(column(self.rounds, self.chart, grows=self.chart), self.downs, spacing=16)
        figures.setStretch(0, 1)
        figures.setStretch(1, 1)
        self.lay_out(
            self.wins,
            figures,
            tactics,
            row(self.form, column(None, self.progress), spacing=16),
            grows=figures,
            tools=[self.compare, self._cancel],
            main=self.button(_("Run again"), self._start, Look.CHOSEN),
        )
        self.finished.connect(self._stop)
        self.compare.setVisible(has_skills(controller.state))
        self.attempt(self._start)

    @property
    def running(self) -> bool:
        return self._run is not None

    def _start(self) -> None:
        self._stop()
        state, values = self._controller.state, self.form.values()
        with within(_("Fights to play")):
            self.progress.setMaximum(convert(values["fights"], Positive))
        ways = (False, True) if self.compare.value() else (False,)
        seed = next(self._seeds)
        series = [simulate(state, seeded_roll(seed), plain=plain) for plain in ways]
        self.tallies = [Forecast(state) for _way in ways]
        self.downs.setColumnHidden(3, len(ways) == 1)
        self._run = _Run(series, self.progress.maximum())
        self._cancel.show()
        self._timer.start(_POLL_MILLISECONDS)

    def _stop(self) -> None:
        run, self._run = self._run, None
        self._timer.stop()
        self._cancel.hide()
        if run:
            run.stop()
            self._take_batch(run)

    def _take_batch(self, run: _Run) -> None:
        """Whatever went wrong on the other thread is raised here."""
        batch, run.batch = run.batch, None
        for endings in batch.result() if batch else ():
            for tally, ending in zip(self.tallies, endings, strict=True):
                tally.add(ending)
        if batch and self.tallies[0].fights:
            self._show_figures()

    def _poll(self) -> None:
        """The next batch begins a tick after the last was shown, so that the painting does not compete with it."""
        assert self._run is not None
        run, played = self._run, self.tallies[0].fights
        if played == self.progress.maximum() or (run.batch and run.batch.done() and run.batch.exception()):
            self._stop()
        elif run.batch is None:
            run.begin_batch(None if played else _FIGHTS_BEFORE_FIRST_FIGURES)
        elif run.batch.done():
            self._take_batch(run)

    def _show_figures(self) -> None:
        tally = self.tallies[0]

        def estimates(tallied: Callable[[Forecast], int]) -> list[str]:
            return [
                f"{each.chance(tallied(each)):.0%} ± {max(each.margin(tallied(each)), 0.01):.0%}"
                for each in self.tallies
            ]

        def wins(side: str | None) -> str:
            chance, *plain = estimates(lambda each: each.wins[side])
            return _("{chance}; with no skills, {plain}").format(chance=chance, plain=plain[0]) if plain else chance

        usual = {PARTY: _("Party to win: {chance}"), ENEMIES: _("Enemies to win: {chance}")}
        lines = [
            usual.get(side, _("{side} to win: {chance}")).format(side=side, chance=wins(side)) for side in tally.sides
        ]
        if any(each.wins[None] for each in self.tallies):
            lines.append(_("A draw: {chance}").format(chance=wins(None)))
        self.wins.say("\n".join(lines))
        spread = _("It usually ends in round {median}, and 8 times in 10 from round {low} to {high}.")
        rounds = [spread.format(median=tally.rounds_at(0.5), low=tally.rounds_at(0.1), high=tally.rounds_at(0.9))]
        rounds += (
            _("With no skills, in round {median}.").format(median=each.rounds_at(0.5)) for each in self.tallies[1:]
        )
        self.rounds.say(" ".join(rounds))
        self.chart.present({float(number): fights for number, fights in tally.rounds.items()})

        def downs(who: int) -> list[str]:
            return estimates(lambda each: each.downs[who])

        self.downs.present([each.name, side_label(each.side), *downs(who)] for who, each in tally.combatants.items())
        self.progress.setValue(tally.fights)
