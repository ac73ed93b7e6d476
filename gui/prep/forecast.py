"""This module holds the forecast dialog, which shows how hard a fight is by simulating it many times on a thread."""

import time
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar, QWidget

from core.base.codec import convert
from core.base.errors import within
from core.base.i18n import _
from core.base.numbers import Positive
from core.dice.random_dice import seeded_roll
from core.model.sheets import ENEMIES, PARTY, side_label
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS
from core.simulation.forecast import USUAL_FIGHTS, Ending, Forecast, has_skills, simulate
from core.wording.phrases import side_title
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import FlagEditor
from gui.forms.form import Field, Form
from gui.forms.number_editors import NumberEditor
from gui.jobs import Job, Work, each_from_a_thread
from gui.style import sizes
from gui.widgets.boxes import Box, column, row
from gui.widgets.button import Look
from gui.widgets.chart_library import importing_pyqtgraph
from gui.widgets.listing import Listing
from gui.widgets.text import Label

if TYPE_CHECKING:
    from gui.widgets.histogram import Histogram

# The first results show after this many fights or this many seconds, whichever comes first.
_FIGHTS_BEFORE_FIRST_FIGURES = 20
_SECONDS_BEFORE_FIRST_FIGURES = 0.2
_SECONDS_BETWEEN_FIGURES = 0.6


class ForecastDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Forecast"), 900, 620)
        self._controller = controller
        # The first tally is for fights with skills. A second, without skills, is added if the GM asks to compare.
        self.tallies = [Forecast(controller.state)]
        self._playing, self._loading = Job(self, self.run_showing_error), Job(self)
        self._playing.advanced.connect(self._follow_playing)
        self.wins = Label("", "text", 20, bold=True, wrap=True)
        self.rounds = Label("", "quiet", 13, wrap=True)
        self.chart: Histogram | None = None
        self._chart_layout = column()
        self._chart_room = Box("page", self._chart_layout)
        self.downs = Listing(_("Chance to go down"), [_("Name"), _("Side"), _("Goes down"), _("With no skills")])
        self.progress = QProgressBar(format="%v / %m")
        self.progress.setValue(0)
        self._seeds = count()
        self.form = Form([Field("fights", _("Fights to play"), NumberEditor(USUAL_FIGHTS))])
        self.form.set_values({"fights": USUAL_FIGHTS})
        self.compare = FlagEditor(_("Compare with no skills or statuses"))
        self.compare.toggled.connect(lambda: self.attempt(self._start))
        self._cancel = self.button(_("Cancel"), self._playing.cancel)
        self._cancel.hide()
        drawn = _("A fight is drawn after {count} rounds. ± is the 95% margin.").format(count=DRAWN_AFTER_ROUNDS)
        how = controller.game.tactics.description(controller.state.scene)
        tactics = Label(f"{how} {drawn}", "quiet", sizes.SMALL, wrap=True)
        figures = row(column(self.rounds, self._chart_room, grows=self._chart_room), self.downs, spacing=16)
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
        self.finished.connect(self._playing.cancel)
        self.compare.setVisible(has_skills(controller.state))
        self.attempt(self._start)

    @property
    def running(self) -> bool:
        return self._playing.running

    def _start(self) -> None:
        self._playing.cancel()
        state, values = self._controller.state, self.form.values()
        with within(_("Fights to play")):
            self.progress.setMaximum(convert(values["fights"], Positive))
        ways = (False, True) if self.compare.value() else (False,)
        seed = next(self._seeds)
        series = [simulate(state, seeded_roll(seed), plain=plain) for plain in ways]
        self._clear_figures()
        self.tallies = [Forecast(state) for _way in ways]
        self.downs.setColumnHidden(3, len(ways) == 1)
        self.progress.setValue(0)
        self._playing.start(self._play(islice(zip(*series, strict=True), self.progress.maximum())))

    def _clear_figures(self) -> None:
        """Clear the previous forecast's chances and chart from the dialog, since the fight may have changed."""
        self.wins.say("")
        self.rounds.say("")
        self.downs.present([])
        if self.chart:
            self.chart.hide()

    def _play(self, fights: Iterator[tuple[Ending, ...]]) -> Work[None]:
        """Simulate fights on another thread, tally their endings, and update the forecast on show from time to time.

        Each item of `fights` holds one ending for each tally. Session states are immutable, so only the endings pass
        between the threads.
        """
        due = time.monotonic() + _SECONDS_BEFORE_FIRST_FIGURES

        def take(played: list[tuple[Ending, ...]]) -> Work[None]:
            nonlocal due
            for endings in played:
                for tally, ending in zip(self.tallies, endings, strict=True):
                    tally.add(ending)
            enough = not self.progress.value() and self.tallies[0].fights >= _FIGHTS_BEFORE_FIRST_FIGURES
            if enough or time.monotonic() > due:
                due = time.monotonic() + _SECONDS_BETWEEN_FIGURES
                self._show_figures()
            yield None

        yield from each_from_a_thread(fights, take)

    def _follow_playing(self) -> None:
        self._cancel.setVisible(self.running)
        if not self.running and self.tallies[0].fights != self.progress.value():
            self._show_figures()

    def _load_chart(self) -> Work[None]:
        yield from importing_pyqtgraph()
        from gui.widgets.histogram import Histogram

        chart = Histogram(_("Rounds"), self._chart_room)
        yield None
        self.chart = chart
        self._chart_layout.addWidget(chart)
        self._show_chart()

    def _show_chart(self) -> None:
        if self.chart and self.tallies[0].fights:
            self.chart.show()
            self.chart.present({float(number): fights for number, fights in self.tallies[0].rounds.items()})
        elif not (self.chart or self._loading.running):
            self._loading.start(self._load_chart())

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
        usual = {} if tally.fight.is_between_members else usual
        lines = [
            usual.get(side, _("{side} to win: {chance}")).format(side=side_title(tally.fight, side), chance=wins(side))
            for side in tally.sides
        ]
        if any(each.wins[None] for each in self.tallies):
            lines.append(_("A draw: {chance}").format(chance=wins(None)))
        self.wins.say("\n".join(lines))
        spread = _("It usually ends in round {median}, and 8 times in 10 from round {low} to {high}.")
        low, median, high = map(tally.rounds_at, (0.1, 0.5, 0.9))
        narrow = _("It ends in round {median}, 8 times in 10 or more.")
        rounds = [(narrow if low == high else spread).format(median=median, low=low, high=high)]
        rounds += (
            _("With no skills, in round {median}.").format(median=each.rounds_at(0.5)) for each in self.tallies[1:]
        )
        self.rounds.say(" ".join(rounds))
        self._show_chart()

        combatants = list(tally.combatants.values())

        def cells(row: int) -> list[str]:
            who = combatants[row]
            return [who.name, side_label(who.side), *estimates(lambda each: each.downs[who.id])]

        self.downs.present_lazily(len(combatants), cells)
        self.progress.setValue(tally.fights)
