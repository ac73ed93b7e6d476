"""This module holds the forecast's dialog, which says how hard a fight is and follows the GM's changes to it."""

from collections.abc import Iterator, Sequence
from itertools import count

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QProgressBar, QTabWidget, QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.model.fight import Stage
from core.model.sheets import PARTY
from core.narration.log import undo_title
from core.session.commands.adjusting import AdjustOpponents
from core.simulation import wording
from core.simulation.forecast import Forecast, forecasting, taking_part, tallying
from core.simulation.influences import FIGHTS_FOR_INFLUENCES, Influence, influences
from core.simulation.levers import Changes
from core.simulation.plain import has_skills
from core.simulation.scenarios import Scenario, require_two_sides
from core.simulation.tally import Tally
from core.simulation.tuner import why_not_tunable
from core.simulation.workers import Workers
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.jobs import Job
from gui.prep.forecast.chart_data import Bar
from gui.prep.forecast.details import Details
from gui.prep.forecast.dials import Marks
from gui.prep.forecast.evening import Evening
from gui.prep.forecast.late_chart import LateChart, making
from gui.prep.forecast.overview import Overview
from gui.prep.forecast.tasks import Kind, Task, Tasks
from gui.prep.forecast.tuner import Tuner
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, keep_room_for, row
from gui.widgets.button import Button, Chip
from gui.widgets.text import Label

_MOST_FALLS = 6
_PROGRESS_STEPS = 1000


class ForecastDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, controller: Controller, marks: Marks) -> None:
        """The caller keeps `marks`, so that what the GM has ticked is still ticked when the dialog is next opened."""
        super().__init__(parent, _("Forecast"), 1120, 690)
        self._controller, self._state = controller, controller.state
        self.workers, self.tasks, self._loading = Workers(has_a_window=True), Tasks(self), Job(self)
        self._seeds, self._seed = count(1), 0
        self.forecast: Forecast | None = None
        self.plain: Tally | None = None
        # This is true if the fight has moved on at the table, and the forecast waits for the GM to come back to it.
        self._is_behind = False
        # This says what the GM is changing in this dialog, while the change is made.
        self._change_label = ""
        self._goal_shown: float | None = None
        self.overview = Overview()
        self.tuner = Tuner(self._state, marks, self.tasks, self.workers, self._change, self.attempt)
        self._why_no_tuner = Label("", "quiet", 13, wrap=True)
        self.falls = LateChart(_("Who goes down"), lambda charts: charts.BarRows, 100)
        self.influences = LateChart(_("What matters most"), lambda charts: charts.BarRows, 100)
        explained = Label(_("How one changed number moves the party’s chance"), "quiet", sizes.SMALL, wrap=True)
        title = Label(self.influences.accessibleName(), "text", 13, bold=True)
        self._influences_part = Box("page", column(title, explained, self.influences, spacing=2))
        self.evening = Evening(self.tasks, self.workers)
        self.details = Details(self._run_again)
        self.tabs = self._build_tabs()
        self.activity, self.progress = Label("", "quiet", 13), QProgressBar(textVisible=False, maximum=_PROGRESS_STEPS)
        self.progress.setFixedSize(px(120), px(8))
        self._cancel, self._undo = self.button(_("Cancel"), self.tasks.cancel), Button(Chip(""))
        self.lay_out(
            self.overview,
            self.tabs,
            grows=self.tabs,
            tools=[self._undo, self.overview.tried],
            beside_close=[self.activity, self.progress, self._cancel],
        )
        keep_room_for(self.fault)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo.activate)
        self.tasks.changed.connect(self._show_progress)
        self.tasks.failed.connect(self.show_error)
        self.tabs.currentChanged.connect(self._follow_tab)
        controller.changed.connect(self._follow_session)
        self.finished.connect(self._stop)
        # Building the dialog and starting its forecast in one step would make too long a pause.
        QTimer.singleShot(0, self, self._start_afresh)

    def _build_tabs(self) -> QTabWidget:
        falls_title = Label(self.falls.accessibleName(), "text", 13, bold=True)
        charts = column(falls_title, self.falls, self._influences_part, spacing=4)
        charts.setStretch(1, 1)
        charts.setStretch(2, 1)
        this_fight = row(column(self.tuner, self._why_no_tuner), charts, spacing=24)
        this_fight.setStretch(0, 16)
        this_fight.setStretch(1, 9)
        tabs = QTabWidget()
        for title, page in (
            (_("This fight"), this_fight),
            (_("The evening"), self.evening),
            (_("Details"), self.details),
        ):
            layout = column(page)
            layout.setContentsMargins(0, px(10), 0, 0)
            tabs.addTab(Box("page", layout), title)
        return tabs

    @property
    def running(self) -> bool:
        return self.tasks.current is not None

    def _stop(self) -> None:
        self._controller.changed.disconnect(self._follow_session)
        self.tasks.cancel()
        self.workers.close()

    def _change(self, changes: Changes) -> None:
        self._controller.require_no_correction()
        self._change_label = wording.changes_text(self._state, changes)
        try:
            self._controller.do(AdjustOpponents(changes))
        finally:
            self._change_label = ""

    def _follow_session(self) -> None:
        before, state = self._state, self._controller.state
        self._state = state
        self.tuner.present(state)
        self._show_undo()
        if (state.scene, state.fights.keys()) == (before.scene, before.fights.keys()):
            return
        is_in_play = state.fight.stage is not Stage.PREPARED and not self.isActiveWindow()
        if is_in_play or state.current != before.current:
            self.overview.forget_tries()
        if is_in_play:
            # Forecasting after every attack would slow the table.
            self.tasks.cancel()
            self._is_behind = True
            self._clear()
            self.overview.say_instead(_("The fight has moved on. Click here for a new forecast."))
        else:
            steps = self._controller.history.undo_steps
            self.attempt(lambda: self._start(self._change_label or (undo_title(steps[-1]) if steps else "")))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self._is_behind:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.attempt(lambda: self._start(_("At first")))

    def _run_again(self) -> None:
        self._seed = next(self._seeds)
        self._start_afresh()

    def _clear(self) -> None:
        self.forecast = self.plain = None
        self.falls.present(None)
        self.influences.present(None)
        self.evening.clear()
        self.details.clear(self._state)

    def _start(self, label: str) -> None:
        state, fights = self._state, self.details.fights_to_play
        self._is_behind = False
        self.tasks.cancel()
        self._clear()
        self._show_undo()
        self.setWindowTitle(_("Forecast: {fight}").format(fight=state.fight.name))
        try:
            require_two_sides(state)
        except InputError as error:
            self.overview.say_instead(error.message)
            self.tabs.setEnabled(False)
            return
        self.tabs.setEnabled(True)
        self._why_no_tuner.say(problem := why_not_tunable(state))
        for widget, is_shown in (
            (self._why_no_tuner, problem),
            (self.tuner, not problem),
            (self._influences_part, not problem),
        ):
            widget.setVisible(bool(is_shown))
        self.overview.begin(label)
        self._start_forecast(fights)
        self._follow_tab()

    def _start_forecast(self, fights: int) -> None:
        state, results = self._state, forecasting(self._state, self.workers, fights, self._seed)

        def first_figures() -> Iterator[Forecast]:
            for each in results:
                yield each
                if all(tally.fights for tally in each.extremes):
                    return

        def progress() -> float:
            return self.forecast.own.fights / fights if self.forecast else 0

        self.tasks.start(Kind.FIRST_FIGURES, Task(first_figures(), self._show_forecast, _("Playing it…"), progress))
        self.tasks.start(
            Kind.FORECAST, Task(results, self._show_forecast, _("Playing it…"), progress, self._start_influences)
        )
        unplayed = map(wording.unplayed_text, [state])
        self.tasks.start(Kind.UNPLAYED, Task(unplayed, self.overview.note_unplayed, _("Playing it…"), progress))
        if self.details.compare.value() and has_skills(state):
            plain = tallying({None: Scenario.of(state, plain=True)}, self.workers, fights, self._seed)
            activity = _("Playing it with no skills…")
            self.tasks.start(
                Kind.WITHOUT_SKILLS,
                Task(plain, self._show_plain, activity, lambda: self.plain.fights / fights if self.plain else 0),
            )

    def _start_influences(self) -> None:
        self._refresh()
        if self.forecast and not why_not_tunable(self._state):
            before, harder = self.workers.fights_played, self.forecast.own.chance_to_win(PARTY) >= 0.5
            results = influences(self._state, self.workers, harder=harder)

            def progress() -> float:
                return (self.workers.fights_played - before) / FIGHTS_FOR_INFLUENCES

            self.tasks.start(
                Kind.INFLUENCES, Task(results, self._show_influences, _("Finding what matters most…"), progress)
            )

    def _follow_tab(self) -> None:
        if self.evening.isVisibleTo(self.tabs) and not (self.evening.tally.fights or Kind.EVENING in self.tasks):
            self.run_showing_error(lambda: self.evening.start(self._state, self.details.fights_to_play, self._seed))
        self._refresh()

    def _show_forecast(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self._refresh()

    def _show_plain(self, tallies: dict[None, Tally]) -> None:
        self.plain = tallies[None]
        self._refresh()

    def _show_influences(self, found: Sequence[Influence]) -> None:
        most = max([abs(each.effect) for each in found], default=0) or 1
        lengths = [(each, abs(each.effect) / most) for each in found]
        self.influences.present_bars(
            [
                Bar(wording.influence_label(self._state, each.changes), size, size, wording.points(each.effect))
                for each, size in lengths
            ]
        )

    def _refresh(self) -> None:
        if (forecast := self.forecast) is None:
            return
        self.overview.present(self._state, forecast, self.tuner.goal)
        everyone = taking_part(self._state)
        ranges = {
            each.name: forecast.range_of_downs(each.id)
            for each in [one for one in everyone if one.in_party] or everyone
        }
        likeliest = sorted(ranges, key=lambda name: ranges[name][1], reverse=True)[:_MOST_FALLS]
        shown = (name for name in ranges if name in likeliest)
        self.falls.present_bars([Bar(name, *ranges[name], wording.range_text(ranges[name]), "harm") for name in shown])
        if self.details.isVisibleTo(self.tabs):
            self.details.present(self._state, forecast, self.plain)
        if not (self.details.chart.chart or self._loading.running or Kind.FIRST_FIGURES in self.tasks):
            charts = self.overview.gauge, self.falls, self.influences, self.evening.through, self.evening.falls
            self._loading.start(making((*charts, self.details.chart)))

    def _show_undo(self) -> None:
        steps = self._controller.history.undo_steps
        decision = steps[-1].entry.decision if steps and steps[-1].kind is None else None
        can_undo = decision is not None and isinstance(decision.command, AdjustOpponents)
        undo = (lambda: self.attempt(self._controller.undo)) if can_undo else None
        self._undo.present(Chip(_("Undo the change"), undo, key="Ctrl+Z"))

    def _show_progress(self) -> None:
        task = self.tasks.current
        self.activity.say(task.activity if task else "")
        self.progress.setValue(round(min(task.progress(), 1) * _PROGRESS_STEPS) if task else 0)
        for widget in (self.progress, self._cancel):
            widget.setVisible(task is not None)
        if self.tuner.goal != self._goal_shown:
            self._goal_shown = self.tuner.goal
            self._refresh()
