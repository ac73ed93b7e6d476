"""This module shows what stays in view above the forecast's tabs: the verdict, its gauge, and earlier tries."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.base.i18n import _, join_sentences
from core.model.scene import AnyScene
from core.model.sheets import PARTY
from core.session.state import SessionState
from core.simulation import wording
from core.simulation.forecast import Forecast
from core.simulation.tuner import why_not_tunable
from core.simulation.wording import Difficulty
from gui.prep.forecast.chart_data import Gauge
from gui.prep.forecast.late_chart import LateChart
from gui.style.sizes import px
from gui.style.theme import Ink
from gui.widgets.boxes import column
from gui.widgets.text import Label, tooltip

_INKS: dict[Difficulty, Ink] = {
    Difficulty.DEADLY: "harm",
    Difficulty.HARD: "accent",
    Difficulty.FAIR: "party",
    Difficulty.EASY: "good",
}
# With fewer fights than this, a chance may still be 7 points off, and is called rough.
_FIGHTS_TO_SETTLE = 200
_TRIES_SHOWN = 6


class _Try(NamedTuple):
    scene: AnyScene
    # This says which change led to the try.
    label: str
    win: float


class Overview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.remark = Label("", "text", 19, bold=True, wrap=True), Label("", "text", 13, wrap=True)
        self.gauge = LateChart(_("The party’s chance to win"), lambda charts: charts.WinGauge, 50)
        self.gauge.setFixedHeight(px(50))
        self.tried = Label("", "quiet", 13)
        self._tries: list[_Try] = []
        self._label = self._unplayed = ""
        self.setLayout(column(self.headline, self.remark, self.gauge, spacing=4))

    def forget_tries(self) -> None:
        self._tries = []
        self.tried.say("")

    def begin(self, label: str) -> None:
        """Start on a new forecast, and grey out the last until its first figures come. `label` says what changed."""
        self._label, self._unplayed = label, ""
        self.headline.say(self.headline.text() or _("Playing it…"), "quiet")

    def say_instead(self, text: str) -> None:
        self.headline.say(text, "quiet")
        self.remark.say("")
        self.gauge.present(None)

    def note_unplayed(self, text: str) -> None:
        self._unplayed = text

    def _note_try(self, scene: AnyScene, win: float) -> None:
        at = next((at for at, each in enumerate(self._tries) if each.scene == scene), len(self._tries))
        self._tries[at : at + 1] = [_Try(scene, self._tries[at].label if self._tries[at:] else self._label, win)]
        wins = [
            f"[{wording.percent(one.win)}]" if one.scene is scene else wording.percent(one.win) for one in self._tries
        ]
        self.tried.say(_("Tried: {list}").format(list=" · ".join(wins[-_TRIES_SHOWN:])) if len(wins) > 1 else "")
        self.tried.setToolTip(tooltip("\n".join(f"{wording.percent(one.win)}  {one.label}" for one in self._tries)))

    def present(self, state: SessionState, forecast: Forecast, goal: float | None) -> None:
        own, is_the_partys = forecast.own, not why_not_tunable(state)
        is_rough = own.fights < _FIGHTS_TO_SETTLE
        rough = _("Rough, from only {count} fights.").format(count=own.fights) if is_rough else ""
        self.headline.say(wording.headline(state, forecast), "quiet" if is_rough else "text")
        self.remark.say(join_sentences(filter(None, [rough, wording.likeliest_text(state, forecast), self._unplayed])))
        self.gauge.setVisible(is_the_partys)
        if is_the_partys:
            win = own.chance_to_win(PARTY)
            if not is_rough:
                self._note_try(state.scene, win)
            bands = tuple((each.least, each.label, ink) for each, ink in _INKS.items())
            earlier = tuple(each.win for each in self._tries if each.scene != state.scene)
            self.gauge.present(Gauge(win, forecast.range_of_wins(PARTY), bands, goal, earlier), self.headline.text())
