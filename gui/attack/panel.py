"""This module assembles the middle panel: heading, body diagram, odds or verdict, and the action's chips and dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QWidget

from core.base.i18n import _
from core.draft.view import View
from core.draft.warnings import warnings_for
from core.model.actions import Attack
from core.model.fight import Stage
from gui.attack.body_and_map import BodyAndMap
from gui.attack.dice import DiceStrip
from gui.attack.drawing_ahead import DrawingAhead
from gui.attack.first_steps import AddCallbacks, FirstSteps
from gui.attack.heading import Heading
from gui.attack.location_displays import location_displays
from gui.attack.odds import OddsView, odds_in_a_line
from gui.attack.prompts import Prompt, prompt_for, refusal_text
from gui.attack.steps import StepStrip
from gui.attack.turn_chips import turn_chips
from gui.attack.verdict import VerdictView
from gui.body.view import BodyView
from gui.combatants.conditions import ask_modifier, condition_chips
from gui.controller import Controller
from gui.correcting.consequences import ConsequencesView
from gui.correcting.controls import amending_chips
from gui.games.registry import GAME_UIS
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label, tooltip

# The action and its odds or verdict share this height, so that the body keeps its size while dice come and go.
_LOWER_HEIGHT = 304
# In a game with no map the panel has room to spare, so the panel's lower part is taller.
_LOWER_HEIGHT_WITHOUT_MAP = 330
_BUTTON_WIDTH = 176
_MOST_OF_THE_HEIGHT = 0.52
# In a panel narrower than this, the dice need the whole width and the button goes under them.
_BUTTON_BESIDE_DICE_FROM = 640


class AttackPanel(Box):
    def __init__(self, controller: Controller, adding: AddCallbacks) -> None:
        super().__init__("panel")
        self._controller, self._composer = controller, GAME_UIS[controller.game.id].composer
        self.heading = Heading()
        self._defences = Label("", "quiet", 13, wrap=True)
        self._defences.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.conditions = ChipBar(22, 1)
        self.body = BodyView(enter_picks_twice=self._composer.aims_by_double_click())
        self.first_steps, self._nobody = (
            FirstSteps(adding),
            Label(_("Click a card to see its body."), "quiet", wrap=True),
        )
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.weapons, self.options, self.choices = ChipBar(30, 1), ChipBar(26), ChipBar(28, 1)
        self.dice = DiceStrip(controller)
        self.message = Label("", "quiet", 13, wrap=True)
        self.button = Button(Chip(""), 42, prominent=True)
        self.odds, self.verdict, self.steps = OddsView(controller), VerdictView(), StepStrip()
        self.consequences = ConsequencesView(controller)
        self.odds_line = Label("", "quiet", sizes.SMALL, wrap=True)
        self.odds_line.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._lay_out()
        for bar in (self.conditions, self.weapons, self.options, self.choices):
            bar.chosen.connect(self._run)
        self.tabs.keyboard_released.connect(self.dice.setFocus)
        self.body.picked.connect(partial(self._run_on, self._composer.click_location))
        self.body.picked_twice.connect(partial(self._run_on, self._composer.double_click_location))
        self.body.focus_moved.connect(self._refresh_prompt)
        controller.view_changed.connect(self.refresh)
        DrawingAhead(controller, self.body)
        self.refresh()

    def _lay_out(self) -> None:
        facts = row(self.conditions, self._defences, grows=self.conditions)
        facts.setStretch(1, 1)
        facts.addStrut(px(22))
        body = QWidget()
        body.setLayout(column(facts, self.body, self.first_steps, self._nobody, spacing=4))
        for instead in (self.first_steps, self._nobody):
            instead.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.tabs = BodyAndMap(self._controller, body)
        heading = row(self.heading, self.tabs.switch, grows=self.heading)
        # The main button is in the bottom right corner, where it stays put as other widgets appear and disappear.
        self.button.setMinimumWidth(px(_BUTTON_WIDTH))
        self._dice_and_button = QGridLayout()
        self._dice_and_button.setHorizontalSpacing(px(8))
        self._dice_and_button.setVerticalSpacing(px(2))
        self._dice_and_button.setColumnStretch(0, 1)
        self._narrow = False
        self._place_the_button()
        bars = (self.weapons, self.options, self.choices)
        self.action_box = Box("card", column(*bars, self._dice_and_button, spacing=5, margin=9))
        outcome_views = self.odds, self.verdict, self.steps, self.consequences
        outcome_column = column(*outcome_views, self.action_box)
        for each in outcome_views:
            outcome_column.setStretchFactor(each, 1)
        self._strut, lower = QWidget(), QWidget()
        lower.setLayout(row(outcome_column, self._strut, spacing=0))
        layout = column(heading, self.tabs, lower, spacing=4, grows=self.tabs)
        layout.setContentsMargins(px(14), px(8), px(14), px(10))
        self.setLayout(layout)

    def _place_the_button(self) -> None:
        bottom, grid = Qt.AlignmentFlag.AlignBottom, self._dice_and_button
        for each in (self.dice, self.odds_line, self.message, self.button):
            grid.removeWidget(each)
        self.odds_line.setAlignment(Qt.AlignmentFlag.AlignLeft if self._narrow else Qt.AlignmentFlag.AlignRight)
        self.odds_line.setMaximumWidth(self.maximumWidth() if self._narrow else px(_BUTTON_WIDTH))
        grid.addWidget(self.dice, 0, 0, *((1, 2) if self._narrow else (2, 1)))
        grid.addWidget(self.odds_line, *((1, 0) if self._narrow else (0, 1)))
        grid.addWidget(self.message, 2, 0)
        grid.addWidget(self.button, 1, 1, 2, 1, bottom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        usual = px(_LOWER_HEIGHT if self._controller.game.on_map else _LOWER_HEIGHT_WITHOUT_MAP)
        self._strut.setFixedSize(0, min(usual, int(self.height() * _MOST_OF_THE_HEIGHT)))
        if self._narrow != (narrow := self.width() < px(_BUTTON_BESIDE_DICE_FROM)):
            self._narrow = narrow
            self._place_the_button()
        self._refresh_dice()

    def _run(self, run: Callable[[], object], anchor: QRect | None = None) -> None:
        self.dice.setFocus()
        self._controller.attempt(run, anchor)

    def _run_on(self, run: Callable[[View, Controller, str], None], location: str, anchor: QRect) -> None:
        self._run(partial(run, self._controller.view, self._controller, location), anchor)

    def aim_on_the_body(self) -> None:
        self.tabs.bring_up(on_map=False)
        self.body.take_keyboard()

    def offer_options(self) -> None:
        """Open a menu of the middle panel's chips, apart from the weapons, so that the keyboard can reach them."""
        view = self._controller.view
        chips = [
            *(self.consequences.chips if view.correcting else ()),
            *self.choices.chips,
            *self._composer.manoeuvre_chips(view, self._controller),
            *(self._option_chips(view) if view.setup else self.options.chips),
            *self.conditions.chips,
            *self.dice.retyping_chips(),
        ]
        self.options.offer(chips, on_screen(self.options if self.options.isVisible() else self.dice))

    def refresh(self) -> None:
        view = self._controller.view
        with self.body.arranged_once():
            self._strut.setVisible(
                bool(view.setup or view.progress or view.verdict or view.correcting)
                or view.now.fight.stage is Stage.RUNNING
            )
            self.heading.present(view)
            self._refresh_facts(view)
            self._refresh_body(view)
            self._refresh_dice()
            self._refresh_chips(view)
            self._refresh_prompt()
            self._refresh_outcome(view)
            if self.isVisible():
                # The body's room is known only once each of the nested layouts has had its turn.
                for _depth in range(3):
                    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        # Without this call, Qt would paint the widgets that have just been shown a second time.
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def _refresh_prompt(self) -> None:
        prompt = prompt_for(self._controller.view)
        self._refresh_message(self._controller.view, prompt)
        is_called = self._controller.view.called_die is not None
        press = self._controller.roll_called_die if is_called else self._controller.confirm
        run = partial(self._run, press) if prompt.possible else None
        on_map = self.tabs.map_if_built
        key = "" if self.body.has_keyboard or (on_map and on_map.view.takes_enter) else prompt.key
        self.button.present(Chip(next(iter(self.dice.options), prompt.label), run, Look.CHOSEN, key=key))

    def _refresh_dice(self) -> None:
        self.dice.refresh()

    def _refresh_outcome(self, view: View) -> None:
        """Show one thing above the dice: a correction's consequences, an escape's stages, the verdict, or the odds."""
        corrects = view.correcting and bool(view.rerun or not view.steps)
        steps, verdict = [] if corrects else view.steps, None if corrects or view.steps else view.verdict
        without_odds = bool(corrects or verdict or steps)
        # The odds are hidden first, since showing a widget makes Qt lay the panel out and needlessly resize the chart.
        if without_odds:
            self.odds.hide()
        self.odds_line.say(odds_in_a_line(view) if verdict or corrects else "")
        self.steps.present(steps)
        self.verdict.present(verdict)
        if corrects:
            self.consequences.refresh()
        self.consequences.setVisible(corrects)
        self.odds_line.setVisible(bool(self.odds_line.text()))
        self.odds.setHidden(without_odds)
        self.odds.refresh()

    def _refresh_facts(self, view: View) -> None:
        scene, shown = view.now, view.shown
        facts = [] if shown is None else [scene.body(shown).label, *view.game.labels.defences(scene, shown)]
        if shown is not None and scene[shown].name != self.heading.subject_name:
            facts.insert(0, scene[shown].name)
        self._defences.say(" · ".join(facts))
        self._defences.setToolTip(tooltip(self._defences.text()))

    def _refresh_body(self, view: View) -> None:
        scene, preparing = view.now, view.now.fight.stage is Stage.PREPARED
        if view.shown is None:
            self.body.present(None, [])
        else:
            self.body.present(scene.appearance(scene[view.shown]), location_displays(view, view.shown))
        instead = self.first_steps if preparing else self._nobody
        for each in (self.body, self.first_steps, self._nobody):
            each.setVisible(each is (instead if view.shown is None else self.body))
        if preparing:
            self.first_steps.present(view.state)

    def _option_chips(self, view: View) -> list[Chip]:
        controller = self._controller
        chips = [*turn_chips(view, controller), *self._composer.skill_chips(view, controller)]
        chips += self._composer.option_chips(view, controller)
        if not (view.any_time or (view.correcting and not isinstance(view.action, Attack))):
            chips.append(Chip(_("+ Modifier"), partial(ask_modifier, controller), Look.OFFERED, _("Modifier"), "M"))
        return chips + (condition_chips(controller, view.actor) if view.actor != view.shown else [])

    def _refresh_chips(self, view: View) -> None:
        controller, weapons, options = self._controller, [], []
        # Under another combatant's result, the actor's chosen weapon would be mistaken for the weapon that was used.
        if view.setup and (view.by in (None, view.actor) or view.mob) and not (view.offers or view.can_resume):
            # After an attack, the verdict takes the room of the weapon chips until another target is picked.
            if not (view.blows and view.actor in view.now.fight.acted):
                chips = enumerate(self._composer.weapon_chips(view, controller), 1)
                weapons = [chip._replace(key=f"Alt+{number}" if number <= 9 else "") for number, chip in chips]
                weapons += self._composer.manoeuvre_chips(view, controller)
            options = self._option_chips(view)
        elif view.correcting:
            options = [*turn_chips(view, controller), *amending_chips(self.window(), controller)]
        elif view.setup is None and view.subjects and not (view.takes_dice or view.can_resume):
            check = Chip(_("Check"), partial(self._composer.ask_check, view, controller), Look.OFFERED, key="X")
            options = [*self._composer.idle_chips(view, controller), check]
        if view.steps and self.dice.options:
            # An escape that waits for the pursuer's choice needs the room of these chips, and has no use for them.
            weapons = options = []
        self.conditions.present(condition_chips(controller, view.shown))
        self.weapons.present(weapons)
        self.options.present(options)
        self.choices.present(self.dice.choice_chips() or self._composer.offer_chips(view, controller))
        for bar in (self.conditions, self.weapons, self.options, self.choices):
            bar.setVisible(bool(bar.chips))

    def _refresh_message(self, view: View, prompt: Prompt) -> None:
        before = self.message.text()
        if self._controller.remark:
            self.message.say(*self._controller.remark)
        elif self.body.has_keyboard:
            self.message.say(_("Enter aims here, Shift+Enter edits, and Esc goes back."), "quiet")
        elif view.fault:
            self.message.say(refusal_text(view), "harm")
        elif warnings := warnings_for(view):
            self.message.say(" ".join(warnings), "accent")
        else:
            self.message.say("" if self.dice.options else prompt.hint, "accent" if view.correcting else "quiet")
        if self.message.text() not in (before, prompt.hint):
            announce(self.message, self.message.text())
        # The message keeps its line while empty, so that a new remark moves no chip from under the pointer.
        self.message.setVisible(bool(self.message.text()) or not self.dice.options)
