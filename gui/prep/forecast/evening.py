"""This module shows how the party fares if it goes through the evening's prepared fights without a rest."""

from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.session.state import SessionState
from core.simulation.forecast import evening_scenario, fights_ahead, tallying
from core.simulation.tally import Tally
from core.simulation.wording import percent
from core.simulation.workers import Workers
from gui.prep.forecast.chart_data import Bar
from gui.prep.forecast.late_chart import LateChart
from gui.prep.forecast.tasks import Kind, Task, Tasks
from gui.widgets.boxes import column, row
from gui.widgets.text import Label

_MOST_ROWS = 12


class Evening(QWidget):
    def __init__(self, tasks: Tasks, workers: Workers) -> None:
        super().__init__()
        self._tasks, self._workers = tasks, workers
        self.tally = Tally()
        self.text = Label("", "text", 15, wrap=True)
        self.through = LateChart(_("Chance to have won so far"), lambda charts: charts.BarRows, 100)
        self.falls = LateChart(_("Goes down at some time"), lambda charts: charts.BarRows, 100)
        self._titles = [Label(each.accessibleName(), "text", 13, bold=True) for each in (self.through, self.falls)]
        charts = row(column(self._titles[0], self.through), column(self._titles[1], self.falls), spacing=24)
        charts.setStretch(0, 1)
        charts.setStretch(1, 1)
        self.setLayout(column(self.text, charts, spacing=14, grows=charts))

    def clear(self) -> None:
        self.tally = Tally()
        self.text.say("")
        self.through.present(None)
        self.falls.present(None)
        for each in self._titles:
            each.hide()

    def start(self, state: SessionState, fights: int, seed: int) -> None:
        self.clear()
        if len(ahead := fights_ahead(state)) < 2:
            self.text.say(_("Prepare another fight, and this shows how the party fares in one after the other."))
            return
        names = [state.fights[each].name for each in ahead]

        def show(tallies: dict[None, Tally]) -> None:
            self.tally = tally = tallies[None]
            through = [tally.chance_to_win_at_least(number) for number in range(1, len(names) + 1)]
            sentence = _("With no rest in between, the party gets through all these fights {chance} of the time.")
            self.text.say(sentence.format(chance=percent(through[-1])))
            self.through.present_bars(
                [Bar(name, each, each, percent(each), "party") for name, each in zip(names, through, strict=True)][
                    :_MOST_ROWS
                ]
            )
            falls = [(each.name, tally.chance(tally.downs[each.id])) for each in state.party[:_MOST_ROWS]]
            self.falls.present_bars([Bar(name, each, each, percent(each), "harm") for name, each in falls])
            for each in self._titles:
                each.show()

        results = tallying({None: evening_scenario(state, ahead)}, self._workers, fights, seed)
        self._tasks.start(
            Kind.EVENING, Task(results, show, _("Playing the evening…"), lambda: self.tally.fights / fights)
        )
