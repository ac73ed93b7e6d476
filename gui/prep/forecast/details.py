"""This module shows the forecast's details: the margins of sampling, the rounds, who goes down, and the tactics."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import within
from core.base.i18n import _, pgettext
from core.base.numbers import Positive
from core.model.sheets import side_label
from core.session.state import SessionState
from core.simulation import USUAL_FIGHTS, wording
from core.simulation.forecast import Forecast, taking_part
from core.simulation.plain import has_skills
from core.simulation.tally import Tally
from gui.forms.editors import FlagEditor
from gui.forms.number_editors import NumberEditor
from gui.prep.forecast.late_chart import LateChart
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import column, row, scrolling
from gui.widgets.button import Button, Chip
from gui.widgets.listing import Listing
from gui.widgets.text import Label

_WITHOUT_SKILLS = 4


class Details(QWidget):
    def __init__(self, run_again: Callable[[], None]) -> None:
        super().__init__()
        self.wins, self.rounds = Label("", "text", 13, wrap=True), Label("", "quiet", 13, wrap=True)
        self.chart = LateChart(_("Rounds"), lambda charts: charts.Histogram, 70)
        header = [_("Name"), _("Side"), _("Goes down"), pgettext("of a chance", "Range"), _("With no skills")]
        self.downs = Listing(_("Chance to go down"), header)
        self.tactics = Label("", "quiet", sizes.SMALL, wrap=True)
        self.fights = NumberEditor(USUAL_FIGHTS)
        self.fights.setAccessibleName(_("Fights to play"))
        self.fights.setFixedWidth(px(90))
        self.fights.returnPressed.connect(run_again)
        self.compare = FlagEditor(_("Compare with no skills or statuses"))
        self.compare.toggled.connect(run_again)
        left = scrolling(column(self.wins, self.rounds, self.chart, self.tactics, grows=self.chart))
        figures = row(left, self.downs, spacing=16)
        figures.setStretch(0, 1)
        figures.setStretch(1, 1)
        again = Button(Chip(_("Run again"), run_again, tip=_("Play it on new dice.")))
        options = row(Label(_("Fights to play"), "quiet", 13), self.fights, again, None, self.compare)
        self.setLayout(column(figures, options, margin=0, grows=figures))

    @property
    def fights_to_play(self) -> int:
        with within(_("Fights to play")):
            count: int = convert(self.fights.value(), Positive)
        return count

    def clear(self, state: SessionState) -> None:
        self.wins.say("")
        self.rounds.say("")
        self.chart.present(None)
        self.downs.present([])
        self.tactics.say(wording.tactics_text(state))
        self.compare.setVisible(has_skills(state))

    def present(self, state: SessionState, forecast: Forecast, plain: Tally | None) -> None:
        own, combatants = forecast.own, taking_part(state)
        self.wins.say("\n".join(wording.wins_in_detail(state, own, plain)))
        self.rounds.say(wording.rounds_text(own, plain))
        self.chart.present({float(number): fights for number, fights in own.rounds.items()}, self.rounds.text())

        def cells(at: int) -> list[str]:
            who = combatants[at]
            chance, ends = wording.estimate(own, own.downs[who.id]), wording.range_text(forecast.range_of_downs(who.id))
            return [
                who.name,
                side_label(who.side),
                chance,
                ends,
                wording.estimate(plain, plain.downs[who.id]) if plain else "",
            ]

        self.downs.setColumnHidden(_WITHOUT_SKILLS, plain is None)
        self.downs.present_lazily(len(combatants), cells)
