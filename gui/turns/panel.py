"""This module assembles the turn panel: the round, its phases, the order of turns, and the turn button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from core.base.i18n import _
from core.draft.model import Rolling
from core.model.fight import Stage
from core.model.fight_cues import is_decided
from core.model.sheets import side_label
from core.narration.log import stage_label
from core.session import rounds
from core.session.commands.fights import EndFight, StartFight
from core.session.commands.turns import EndTurn
from core.session.decisions import Command
from gui.controller import Controller
from gui.turns.order import TurnList, turns_of
from gui.widgets.boxes import Box, column, row
from gui.widgets.button import Button, Chip, Look, option
from gui.widgets.chips import ChipBar
from gui.widgets.text import Label


class TurnPanel(Box):
    def __init__(self, controller: Controller) -> None:
        super().__init__("panel")
        self._controller = controller
        self.round = Label("", "text", 20, bold=True)
        self.initiative = Label("", "quiet", 13)
        self.initiative.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.phases = ChipBar(22)
        self.turns = TurnList(controller)
        self.button = Button(Chip(""), 34, prominent=True)
        self.end_fight = Button(Chip(_("End fight"), self._run(EndFight()), Look.WARNING), 26)
        # "End fight" appears in the heading, so that the main button changes neither its place nor its meaning.
        heading = row(self.round, self.initiative, self.end_fight, grows=self.initiative)
        heading.addStrut(self.end_fight.height())
        items = (heading, self.phases, self.turns, self.button)
        self.setLayout(column(*items, spacing=6, margin=12, grows=self.turns))
        controller.changed.connect(self.refresh)
        controller.view_changed.connect(self._refresh_button)
        self.refresh()
        self._refresh_button()

    def _run(self, command: Command) -> Callable[[], None]:
        return partial(self._controller.attempt, partial(self._controller.do, command))

    def _main_chip(self) -> Chip:
        state = self._controller.state
        if state.fight.stage is not Stage.RUNNING:
            label = _("Start fight") if state.fight.stage is Stage.PREPARED else _("Resume fight")
            return Chip(label, self._run(StartFight()) if state.fight.combatants else None)
        if rounds.awaits_dice(state.game, state.scene):
            view = self._controller.view
            run = partial(self._controller.attempt, self._controller.confirm)
            return Chip(_("Roll"), run if isinstance(view.mode, Rolling) or view.can_resume else None)
        return Chip(_("End turn"), self._run(EndTurn()), key="N")

    def _refresh_button(self) -> None:
        self.button.present(self._main_chip())

    def refresh(self) -> None:
        state = self._controller.state
        fight, labels = state.fight, state.game.labels
        self.round.say(_("Round {number}").format(number=fight.round) if fight.round else _("Not started"))
        initiative = labels.initiative(state.scene)
        totals = (f"{side_label(side)} {initiative[side]}" for side in fight.sides() if side in initiative)
        self.initiative.say(" · ".join(totals) if fight.stage is Stage.RUNNING else stage_label(fight.stage))
        phases = labels.phases(state.scene)
        self.phases.present([option(each.label, None, chosen=each.current) for each in phases])
        turns = turns_of(state)
        resized = len(turns) != len(self.turns.rows)
        self.turns.present(turns)
        if resized:
            self.turns.updateGeometry()
        self.turns.select([index for index, turn in enumerate(turns) if turn.acting])
        self.turns.reveal_acting()
        self.phases.setVisible(bool(phases))
        can_end = fight.stage is Stage.RUNNING and is_decided(state.scene)
        self.initiative.setHidden(can_end)
        self.end_fight.setVisible(can_end)
