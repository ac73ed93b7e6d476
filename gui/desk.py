"""What the GM has in hand and has not committed: the target, the attack and the dice typed so far."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import QObject, QRect, Signal

from core.dice import Answers, Ask, Steps
from core.errors import InputError, KyushoError
from core.fight import Action, Stage
from core.game import GameScene
from core.odds import Odds
from core.session import play
from core.session.history import HistoryEntry
from core.session.pending import Pending
from core.session.state import Change, SessionState
from gui.composer import Composer
from gui.controller import Controller
from gui.prompts import Prompt, prompt_for
from gui.widgets.chips import Chip
from gui.widgets.popover import Question

# Dice that are neither an attack's nor the round's, such as the roll against a new status.
Errand = Callable[[SessionState], Steps[Change]]


class Desk(QObject):
    changed = Signal()
    # A question, and the place on the screen that it is about, if any.
    asked = Signal(object, object)

    def __init__(self, controller: Controller, composer: type[Composer], parent: QObject) -> None:
        super().__init__(parent)
        self.controller = controller
        self.target: int | None = None
        self.selected: list[int] = []
        # Whoever acts out of turn. The turn returns once they have.
        self.stand_in: int | None = None
        # Whether Enter attacks. It does not after an attack, until a target is picked again.
        self.armed = False
        self.amending: HistoryEntry | None = None
        self.errand: Errand | None = None
        self.pending: Pending[Change] | None = None
        # The dice of the last action, which stay in view, and the scene that they were rolled in.
        self.rolled: tuple[tuple[tuple[Ask, int], ...], GameScene] | None = None
        self.action: Action | None = None
        self.odds: Mapping[int, Odds] = {}
        self.prompt = Prompt("")
        self.fault = ""
        self._answers: Answers = {}
        self._anchor: QRect | None = None
        self._let_go: HistoryEntry | None = None
        self._turn = self._current_turn()
        self.composer = composer(self)
        for step in controller.history.done:
            if action := controller.game.actions.attack_behind(step.events[0]):
                self.composer.remember(action)
        controller.travelled.connect(self._put_down)
        controller.changed.connect(self._follow_session)
        self.refresh()

    @property
    def scene(self) -> GameScene:
        """An amended attack is judged against the fight as it then stood."""
        return (self.amending.amends or self.amending).before.scene if self.amending else self.controller.state.scene

    @property
    def attacker(self) -> int | None:
        fight = self.controller.state.fight
        return fight.acting if self.stand_in is None and fight.stage is Stage.RUNNING else self.stand_in

    @property
    def shown(self) -> int | None:
        """Whose body is in the middle."""
        candidates = (self.target, self.attacker, *self.scene.fight.combatants)
        return next((who for who in candidates if who is not None), None)

    @property
    def subjects(self) -> list[int]:
        """Whom a command such as Edit or Status is about: the selection, or else whoever is shown."""
        return [] if self.amending or self.shown is None else self.selected[:] or [self.shown]

    @property
    def last_step(self) -> HistoryEntry | None:
        done = self.controller.history.done
        return done[-1] if done else None

    @property
    def offers(self) -> list[Chip]:
        busy = self.armed or self.amending or self.stand_in is not None or self.last_step is self._let_go
        return [] if busy else self.composer.offer_chips()

    def attempt(self, run: Callable[[], object], anchor: QRect | None = None) -> None:
        """Runs something that the GM asked for. A refusal shows beside the dice."""
        self._anchor = anchor
        try:
            run()
        except KyushoError as error:
            self.fault = error.message if isinstance(error, InputError) else str(error)
            self.changed.emit()
        finally:
            self._anchor = None

    def ask(self, question: Question) -> None:
        self.asked.emit(question, self._anchor)

    def refresh(self) -> None:
        """Works out again what follows from the GM's choices. Dice already typed stay."""
        if self.pending:
            self._answers = self.pending.answers
        before, self.action, self.pending, self.fault = self.action, self.composer.action(), None, ""
        # Beside an attack's dice stay the odds that it had, until the GM sets up another.
        if self.armed or not self.rolled or self.action != before:
            self.odds = self._work_out_odds()
        self.prompt = prompt_for(self)
        if self.prompt.steps:
            try:
                self.pending = Pending(self.prompt.steps, self._answers)
            except InputError as error:
                self.fault = error.message
        self.changed.emit()

    def _work_out_odds(self) -> Mapping[int, Odds]:
        with suppress(InputError):
            if self.action:
                return self.controller.game.odds.odds(self.scene, self.action)
        return {}

    def _current_turn(self) -> tuple[int, int, int | None, Stage]:
        state = self.controller.state
        return state.current, state.fight.round, state.fight.acting, state.fight.stage

    def _put_down(self) -> None:
        self.stand_in = self.amending = self.errand = self.pending = self.rolled = None
        self.armed, self._answers = False, {}
        self.composer.clear()

    def _follow_session(self) -> None:
        if self._turn != self._current_turn():
            self._turn, rolled = self._current_turn(), self.rolled
            self._put_down()
            self.target, self.selected = None, []
            self.rolled = rolled if self.last_step and self.last_step.answers else None
        if self.stand_in not in (None, *self.scene.fight.combatants):
            self._put_down()
        present = self.scene.fight.combatants
        self.selected = [who for who in self.selected if who in present]
        if self.target not in present:
            self.target, self.armed = None, False
        self.refresh()

    def pick(self, who: int, *, adding: bool = False) -> None:
        """Makes someone the target. `adding` puts them into the selection, or takes them out of it."""
        if who not in self.scene.fight.combatants:
            return
        if adding and who in self.selected:
            self.selected.remove(who)
            self.target = self.selected[-1] if self.selected else None
        else:
            self.target, self.selected = who, [*self.selected, who] if adding else [who]
        self.armed, self.rolled = True, None
        self.refresh()

    def act_as(self, who: int, target: int | None = None) -> None:
        """Lets someone act at once, whoever's turn it is."""
        self._put_down()
        self.stand_in, self.target = who, target
        self.armed, self.selected = target is not None, [] if target is None else [target]
        self.refresh()

    def amend(self, step: HistoryEntry) -> None:
        step = self.controller.history.standing_version(step)
        action = self.controller.game.actions.attack_behind(step.events[0])
        assert action is not None
        self._put_down()
        self.amending, self.stand_in, self._answers = step, action.by, step.answers
        self.target = self.composer.reopen(action)
        self.selected = [self.target]
        self.refresh()

    def send_on(self, errand: Errand) -> None:
        """Commits it at once if it needs no dice."""
        if change := Pending(lambda: errand(self.controller.state)).progress.result:
            self.controller.apply(change)
        else:
            self.errand = errand
            self.refresh()

    def abandon(self) -> None:
        if self.amending:
            self.target, self.selected = None, []
        self._put_down()
        self.let_go()

    def let_go(self) -> None:
        self._let_go = self.last_step
        self.refresh()

    def end_turn(self) -> None:
        self.controller.apply(play.end_turn(self.controller.state))

    def with_dice(self, change: Callable[[Pending[Change]], object]) -> None:
        """Types, takes back or picks among the dice in hand."""
        if self.pending:
            self.fault = ""
            change(self.pending)
            self.changed.emit()

    def confirm(self) -> None:
        """Enter."""
        if self.prompt.run:
            self.prompt.run()
        elif pending := self.pending:
            self.fault = ""
            if change := pending.confirm(self.controller.roll):
                self._commit(change, pending)
            else:
                self.changed.emit()

    def _commit(self, change: Change, pending: Pending[Change]) -> None:
        scene, amending = self.scene, self.amending
        if self.action and self.armed and not (amending or self.errand):
            self.composer.remember(self.action)
        self._put_down()
        self.rolled = pending.progress.answered, scene
        self.controller.apply(change, pending.progress.answers)
        if not amending:
            self.composer.follow_up(change.events[0])
