"""This module shows the tuner: the difficulty that the GM wants, the opponents' numbers, and the proposals."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.errors import within
from core.base.i18n import _
from core.model.scene import AnyScene
from core.session.state import SessionState
from core.simulation.levers import Changes
from core.simulation.search import MOST_PROPOSALS
from core.simulation.tuner import FIGHTS_FOR_A_PROPOSAL, Proposal, rechecking, still_to_change, tuning
from core.simulation.wording import Difficulty, changes_text, percent, range_text
from core.simulation.workers import Workers
from gui.forms.number_editors import NumberEditor
from gui.prep.forecast.dials import Dials, Marks
from gui.prep.forecast.tasks import Kind, Task, Tasks
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, keep_room_for, row
from gui.widgets.button import Button, Chip, Look, option
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label, tooltip

Attempt = Callable[[Callable[[], object]], None]

_USUAL_GOAL = 70
_CARD_HEIGHT = 44


class ProposalCard(Box):
    def __init__(self) -> None:
        self.text, self.win = Label("", "text", 13, wrap=True), Label("", "text", 17, bold=True)
        self.range, self.button = Label("", "quiet", sizes.SMALL), Button(Chip(""))
        layout = row(self.text, self.win, self.range, self.button, spacing=10, grows=self.text)
        layout.setContentsMargins(px(10), px(3), px(8), px(3))
        super().__init__("card", layout)
        self.setFixedHeight(px(_CARD_HEIGHT))
        self.range.setFixedWidth(px(92))
        # A card keeps its place while it is hidden, so that no Apply moves as later proposals come in.
        keep_room_for(self)


class Tuner(QWidget):
    """A `Tuner` asks for proposals and shows them. It passes those that the GM applies to `change`."""

    def __init__(
        self,
        state: SessionState,
        marks: Marks,
        tasks: Tasks,
        workers: Workers,
        change: Callable[[Changes], None],
        attempt: Attempt,
    ) -> None:
        super().__init__()
        self._state, self._tasks, self._workers, self._change, self._attempt = state, tasks, workers, change, attempt
        self.goal: float | None = None
        self.proposals: Sequence[Proposal] = ()
        self._applied: tuple[Changes, AnyScene] | None = None
        self._is_out_of_reach = False
        self._difficulties = {each: Button(Chip("")) for each in Difficulty}
        self.typed_goal = NumberEditor(_USUAL_GOAL)
        self.typed_goal.setAccessibleName(_("The party’s chance to win, in percent"))
        self.typed_goal.setFixedWidth(px(58))
        self.typed_goal.returnPressed.connect(self._ask_as_typed)
        self.dials = Dials(state, marks, change, attempt)
        self.note, self.cards = Label("", "quiet", 13), [ProposalCard() for _each in range(MOST_PROPOSALS)]
        wanted = row(
            Label(_("I want it"), bold=True),
            *self._difficulties.values(),
            None,
            Label(_("The party wins"), "quiet", 13),
            self.typed_goal,
            Label("%", "quiet", 13),
            Button(Chip(_("Tune"), self._ask_as_typed)),
            spacing=6,
        )
        keeping = row(
            Label(_("Keep everyone’s:"), "quiet", sizes.SMALL), *self.dials.kept_dials.values(), None, spacing=12
        )
        self.setLayout(column(wanted, self.dials, keeping, self.note, *self.cards, spacing=5, grows=self.dials))
        tasks.changed.connect(self._show)
        self.dials.marks_changed.connect(self._show)
        self._show()

    def _ask_as_typed(self) -> None:
        def ask() -> None:
            with within(_("The party wins")):
                goal = float(self.typed_goal.value() or 0) / 100
            self.ask_for(goal)

        self._attempt(ask)

    def ask_for(self, goal: float) -> None:
        self.dials.apply_typed()
        found, before = tuning(self._state, goal, self.dials.staying, self._workers), self._workers.fights_played

        def progress() -> float:
            played = (self._workers.fights_played - before) / FIGHTS_FOR_A_PROPOSAL
            return min(max(played, len(self.proposals)), len(self.proposals) + 0.9) / (MOST_PROPOSALS + 1)

        self.goal, self.proposals, self._is_out_of_reach = goal, (), False
        self.typed_goal.set_value(round(goal * 100))
        self._tasks.start(Kind.TUNING, Task(found, self._take, _("Trying changes…"), progress))

    def _take(self, proposals: Sequence[Proposal]) -> None:
        for each in proposals[len(self.proposals) :]:
            announce(self, f"{changes_text(each.made_for, each.changes)}, {percent(each.win)}")
        self.proposals, self._is_out_of_reach = proposals, any(not each.meets_goal for each in proposals)

    def _check_again(self, proposal: Proposal) -> None:
        assert self.goal is not None
        self._is_out_of_reach = False
        at, before = self.proposals.index(proposal), self._workers.fights_played

        def take(checked: Sequence[Proposal]) -> None:
            self.proposals = (*self.proposals[:at], *(checked or [proposal]), *self.proposals[at + 1 :])

        def progress() -> float:
            return (self._workers.fights_played - before) / FIGHTS_FOR_A_PROPOSAL

        checking = rechecking(self._state, [proposal], self.goal, self._workers)
        self._tasks.start(Kind.TUNING, Task(checking, take, _("Checking it again…"), progress))

    def _apply(self, proposal: Proposal) -> None:
        self.dials.apply_typed()
        if not proposal.is_stale(self._state):
            self._change(proposal.changes)
            self._applied = proposal.changes, self._state.scene
            self._show()

    def present(self, state: SessionState) -> None:
        if state.current != self._state.current:
            self.goal, self.proposals = None, ()
        self._state = state
        self.dials.present(state)
        self._show()

    def _chip_for(self, proposal: Proposal) -> Chip:
        if self._applied == (proposal.changes, self._state.scene):
            return Chip(_("Applied"))
        if self.dials.staying.forbids(proposal.changes):
            return Chip(_("Ruled out"), tip=_("This changes something that you have ticked to keep. Tune again."))
        if not proposal.is_stale(self._state):
            return Chip(_("Apply"), partial(self._attempt, partial(self._apply, proposal)), Look.CHOSEN)
        if not still_to_change(self._state, proposal):
            return Chip(_("Outdated"), tip=_("These creatures have changed since. Tune again."))
        again = partial(self._attempt, partial(self._check_again, proposal))
        return Chip(_("Check again"), again, Look.OFFERED, _("The fight has changed since this was checked."))

    def _show_card(self, card: ProposalCard, proposal: Proposal) -> None:
        chip = self._chip_for(proposal)
        holds = not proposal.is_stale(self._state) or self._applied == (proposal.changes, self._state.scene)
        card.text.say(changes_text(proposal.made_for, proposal.changes, briefly=True), "text" if holds else "quiet")
        card.text.setToolTip(tooltip(changes_text(proposal.made_for, proposal.changes)))
        card.win.say(percent(proposal.win) if holds else "?", "accent" if proposal.meets_goal and holds else "quiet")
        has_range = holds and proposal.win_range and proposal.win_range[0] != proposal.win_range[1]
        card.range.say(range_text(proposal.win_range) if has_range and proposal.win_range else "")
        card.button.present(chip._replace(room_for=_("Check again")))
        card.button.setVisible(bool(proposal.changes))

    def _note(self) -> str:
        if self.goal is None:
            return _("Pick a difficulty for proposals, or type over any number.")
        if not self.proposals:
            return (
                _("Playing the fight with changes…")
                if Kind.TUNING in self._tasks
                else _("Stopped before any proposal was found.")
            )
        first = self.proposals[0]
        if self._is_out_of_reach and not first.is_stale(self._state):
            return _("{goal} is out of reach with what may change. This is the nearest:").format(
                goal=percent(self.goal)
            )
        if not first.changes:
            return _("The fight is like that already.")
        return _("Each was checked on fresh dice. Beside it is the party’s chance to win.")

    def _show(self) -> None:
        for difficulty, button in self._difficulties.items():
            ask = partial(self._attempt, partial(self.ask_for, difficulty.goal))
            tip = _("The party wins {range} of the time.").format(range=percent(difficulty.goal))
            button.present(option(difficulty.label, ask, chosen=self.goal == difficulty.goal, tip=tip))
        self.note.say(self._note())
        for index, card in enumerate(self.cards):
            card.setVisible(index < len(self.proposals))
            if index < len(self.proposals):
                self._show_card(card, self.proposals[index])
