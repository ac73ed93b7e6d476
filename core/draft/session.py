"""A session in play: its history, and the draft that is kept in step with it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from core.dice import Answers, Ask, Roll, advance
from core.draft import reconcile, transitions
from core.draft.model import Amending, Draft, DraftOf, ShowingResult
from core.draft.view import NextStep, View, view_of
from core.errors import InputError
from core.i18n import _
from core.session.commands.amend import Amend
from core.session.commands.fights import EndFight, OpenNextFight, StartFight
from core.session.commands.turns import EndTurn, GiveStatus
from core.session.history import Command, History, HistoryEntry
from core.statuses import Status
from core.values import replace

P = ParamSpec("P")
Transition = Callable[Concatenate[History, Draft, P], Draft]
Follow = Callable[[History, Draft, HistoryEntry], Draft]
_PLAIN_STEPS: dict[NextStep, Command] = {
    NextStep.END_TURN: EndTurn(),
    NextStep.END_FIGHT: EndFight(),
    NextStep.START_FIGHT: StartFight(),
    NextStep.OPEN_NEXT_FIGHT: OpenNextFight(),
}


class Session:
    """In memory. `SessionFile` saves one as it is played."""

    def __init__(self, history: History, draft: Draft | None = None) -> None:
        self.history = history
        self._view: View | None = None
        self.draft = reconcile.reconciled(history, draft or DraftOf())

    @property
    def view(self) -> View:
        # Every change to the history makes the draft anew, so the draft alone tells whether the view is current.
        if self._view is None or self._view.draft is not self.draft:
            self._view = view_of(self.history, self.draft, self._view)
        return self._view

    def forget_view(self) -> None:
        """It holds words, which a change of language outdates."""
        self._view = None

    def _set_draft(self, draft: Draft) -> None:
        self.draft = draft

    def _run(self, command: Command, answers: Answers | None, roll: Roll | None, follow: Follow) -> HistoryEntry:
        entry = self.history.do(command, answers, roll)
        self.draft = replace(follow(self.history, self.draft, entry), fresh=entry.index)
        return entry

    def _travel(self, *, back: bool) -> None:
        before = self.history.state
        entry = self.history.undo() if back else self.history.redo()
        self.draft = reconcile.after_undo_or_redo(self.history, replace(self.draft, fresh=None), entry, before)

    def do(self, command: Command, answers: Answers | None = None, roll: Roll | None = None) -> HistoryEntry:
        return self._run(command, answers, roll, reconcile.after_command)

    def undo(self) -> None:
        self._travel(back=True)

    def redo(self) -> None:
        self._travel(back=False)

    def change_draft(self, transition: Transition[P], *arguments: P.args, **options: P.kwargs) -> None:
        self._set_draft(transition(self.history, replace(self.draft, fresh=None), *arguments, **options))

    def give_status(self, command: GiveStatus[Status]) -> None:
        """At once, unless it is rolled against."""
        if advance(command.run(self.history), lambda _ask: None).result:
            self.do(command)
        else:
            self.change_draft(transitions.begin_rolling, command)

    def retype(self, ask: Ask) -> None:
        """Opens a die of the result again. What cannot be amended is undone, as long as nothing has followed it."""
        mode = self.draft.mode
        assert isinstance(mode, ShowingResult)
        entry = self.history.done[mode.entry]
        if any(event.amendable for event in entry.events):
            self.change_draft(transitions.amend_die, entry, ask)
        elif entry is self.history.done[-1]:
            self.undo()
            self.change_draft(transitions.roll_again, entry, mode, ask)
        else:
            raise InputError(_("More has happened since this roll. Undo that first, with Ctrl+Z."))

    def confirm(self, roll: Roll) -> None:
        """Takes the view's next step."""
        view = self.view
        if view.next_step in _PLAIN_STEPS:
            self.do(_PLAIN_STEPS[view.next_step])
        elif view.next_step is NextStep.DECLINE_OFFERS:
            self.change_draft(transitions.decline_offers)
        elif view.next_step is NextStep.RESUME:
            self.change_draft(reconcile.resumed)
        elif view.takes_dice and view.progress and (command := view.command):
            dice, progress = view.dice.confirming(
                lambda: command.steps(view.game, view.scene), view.progress.wanted, roll
            )
            if progress.result is None:
                self._set_draft(transitions.with_dice(replace(self.draft, fresh=None), dice))
            elif isinstance(view.mode, Amending) and view.action:
                self._run(Amend(view.mode.attack, view.action), dice.answers, None, reconcile.after_commit)
            else:
                self._run(command, dice.answers, None, reconcile.after_commit)
