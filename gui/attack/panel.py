"""The middle panel: who attacks whom, the target's body, the odds or the verdict, the attack and its dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

from core.draft.view import View
from core.fight import Stage
from core.i18n import _
from core.session.verdicts import badges_on
from gui import theme
from gui.attack.body_and_map import BodyAndMap
from gui.attack.dice import DiceList
from gui.attack.heading import Heading
from gui.attack.odds import OddsView, odds_in_a_line
from gui.attack.prompts import Prompt, prompt_for, refusal
from gui.attack.steps import StepStrip
from gui.attack.turn_chips import turn_chips
from gui.attack.verdict import VerdictView
from gui.body.view import BodyView, Place
from gui.controller import Controller
from gui.games.registry import GAME_UIS
from gui.map.panel import MapPanel
from gui.roster.conditions import ask_modifier, condition_chips
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.chips import Button, Chip, ChipBar, Look
from gui.widgets.text import Label

# The attack and its odds or verdict share this much, so that the body keeps its size while dice come and go.
_LOWER_HEIGHT = 304
# A game with no map has room to spare.
_LOWER_HEIGHT_WITHOUT_MAP = 330
_BUTTON_WIDTH = 176


class AttackPanel(Box):
    def __init__(self, controller: Controller) -> None:
        super().__init__("panel")
        self._controller, self._composer = controller, GAME_UIS[controller.game.id].composer
        self.heading = Heading()
        self._defences = Label("", "quiet", 13)
        self._defences.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.conditions = ChipBar(22, 1)
        self.body, self.map = BodyView(), MapPanel(controller)
        self.weapons, self.options, self.choices = ChipBar(30, 1), ChipBar(26), ChipBar(28, 1)
        self.dice = DiceList(controller)
        self.message = Label("", "quiet", 13, wrap=True)
        self.button = Button(Chip(""), 46, prominent=True)
        self.odds, self.verdict, self.steps = OddsView(controller), VerdictView(), StepStrip()
        self.odds_line = Label("", "quiet", theme.SMALL_PIXELS, wrap=True)
        self.odds_line.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._lay_out()
        for bar in (self.conditions, self.weapons, self.options, self.choices):
            bar.chosen.connect(self._run)
        self.map.view.put_down.connect(self.dice.setFocus)
        self.body.clicked.connect(partial(self._run_on, self._composer.click_location))
        self.body.double_clicked.connect(partial(self._run_on, self._composer.double_click_location))
        controller.view_changed.connect(self.refresh)
        self.refresh()

    def _lay_out(self) -> None:
        facts = row(self.conditions, self._defences, grows=self.conditions)
        facts.addStrut(22)
        body = QWidget()
        body.setLayout(column(facts, self.body, spacing=4, grows=self.body))
        self.tabs = BodyAndMap(self._controller, body, self.map)
        heading = row(self.heading, self.tabs.switch, grows=self.heading)
        # The button is in the last corner of all, which nothing that comes and goes can move.
        self.button.setMinimumWidth(_BUTTON_WIDTH)
        self.odds_line.setFixedWidth(_BUTTON_WIDTH)
        dice = column(self.dice, self.message, spacing=3)
        ending = row(dice, column(row(None, self.odds_line), None, self.button, spacing=2), grows=dice)
        self.action_box = Box("card", column(self.weapons, self.options, self.choices, ending, spacing=5, margin=10))
        told = column(self.odds, self.verdict, self.steps, self.action_box)
        for each in (self.odds, self.verdict, self.steps):
            told.setStretchFactor(each, 1)
        self._strut, lower = QWidget(), QWidget()
        self._strut.setFixedSize(0, _LOWER_HEIGHT if self._controller.game.on_map else _LOWER_HEIGHT_WITHOUT_MAP)
        lower.setLayout(row(told, self._strut, spacing=0))
        layout = column(heading, self.tabs, lower, spacing=4, grows=self.tabs)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)

    def _run(self, run: Callable[[], object], anchor: QRect | None = None) -> None:
        self.dice.setFocus()
        self._controller.attempt(run, anchor)

    def _run_on(self, run: Callable[[View, Controller, str], None], location: str, anchor: QRect) -> None:
        self._run(partial(run, self._controller.view, self._controller, location), anchor)

    def aim_on_the_body(self) -> None:
        self.tabs.bring_up(on_map=False)
        self.body.setFocus()

    def offer_options(self) -> None:
        """Every chip in one menu, for the keyboard."""
        view = self._controller.view
        chips = [
            *self.choices.chips,
            *self._composer.manoeuvre_chips(view, self._controller),
            *(self._option_chips(view) if view.setup else self.options.chips),
            *self.conditions.chips,
        ]
        self.options.offer(chips, on_screen(self.options if self.options.isVisible() else self.dice))

    def refresh(self) -> None:
        view = self._controller.view
        prompt = prompt_for(view)
        self._strut.setVisible(
            bool(view.setup or view.progress or view.verdict) or view.now.fight.stage is Stage.RUNNING
        )
        self.heading.present(view)
        self._refresh_facts(view)
        self.body.present(None if view.shown is None else view.body_scene.body(view.shown), self._places(view))
        self.dice.refresh()
        self._refresh_chips(view)
        self._refresh_message(view, prompt)
        run = partial(self._run, self._controller.confirm) if prompt.possible else None
        self.button.present(Chip(next(iter(self.dice.options), prompt.label), run, Look.CHOSEN, key="Return"))
        self._refresh_telling(view)

    def _refresh_telling(self, view: View) -> None:
        """One of the three has the room: a flight in hand, or else what has just happened, or else the odds."""
        verdict = None if view.steps else view.verdict
        self.steps.present(view.steps)
        self.verdict.present(verdict)
        self.odds.setHidden(bool(verdict or view.steps))
        self.odds.refresh()
        self.odds_line.say(odds_in_a_line(view) if verdict else "")

    def _refresh_facts(self, view: View) -> None:
        scene, shown = view.body_scene, view.shown
        facts = [] if shown is None else [scene.body(shown).label, *view.game.labels.defences(scene, shown)]
        if shown is not None and scene[shown].name != self.heading.named:
            facts.insert(0, scene[shown].name)
        self._defences.say(" · ".join(facts))

    def _places(self, view: View) -> list[Place]:
        if (who := view.shown) is None:
            return []
        body = view.body_scene.body(who)
        notes, aimed = self._composer.location_notes(view, who), self._composer.aimed_location(view)
        chances = view.odds[who].locations if who in view.odds and view.result is None else {}
        struck = badges_on(view.game, view.blows, who)
        return [
            Place(
                id=spot.location,
                label=body.label_of(spot.location),
                details=" · ".join(filter(None, [notes.get(spot.location), spot.protection])),
                harm=spot.harm,
                severity=spot.severity,
                chance=chances.get(spot.location),
                aimed=spot.location == aimed and spot.location not in struck,
                badge=struck.get(spot.location, ""),
            )
            for spot in view.game.labels.spots(view.body_scene, who)
        ]

    def _option_chips(self, view: View) -> list[Chip]:
        controller = self._controller
        chips = [*turn_chips(view, controller), *self._composer.option_chips(view, controller)]
        if not view.any_time:
            chips.append(Chip(_("+ Modifier"), partial(ask_modifier, controller), Look.OFFERED, _("Modifier"), "M"))
        return chips + (condition_chips(controller, view.actor) if view.actor != view.shown else [])

    def _refresh_chips(self, view: View) -> None:
        controller, weapons, options = self._controller, [], []
        # Under someone else's result, the actor's weapons would pass for the one that was used.
        if view.setup and (view.by in (None, view.actor) or view.mob) and not (view.offers or view.can_resume):
            # The verdict has their room until another target is picked.
            if not (view.blows and view.actor in view.now.fight.acted):
                chips = enumerate(self._composer.weapon_chips(view, controller), 1)
                weapons = [chip._replace(key=f"Alt+{number}" if number <= 9 else "") for number, chip in chips]
                weapons += self._composer.manoeuvre_chips(view, controller)
            options = self._option_chips(view)
        elif view.setup is None and view.subjects and not (view.takes_dice or view.can_resume):
            check = Chip(_("Check"), partial(self._composer.ask_check, view, controller), Look.OFFERED, key="X")
            options = [*self._composer.idle_chips(view, controller), check]
        self.conditions.present(condition_chips(controller, view.shown))
        self.weapons.present(weapons)
        self.options.present(options)
        self.choices.present(self.dice.choice_chips() or self._composer.offer_chips(view, controller))
        for bar in (self.weapons, self.options, self.choices):
            bar.setVisible(bool(bar.chips))

    def _refresh_message(self, view: View, prompt: Prompt) -> None:
        if self._controller.remark:
            self.message.say(*self._controller.remark)
        elif view.fault:
            self.message.say(refusal(view), "harm")
        elif warnings := view.warnings:
            self.message.say(" ".join(warnings), "accent")
        else:
            self.message.say("" if self.dice.options else prompt.hint, "quiet")
        # It keeps its line while empty, so that a remark moves no chip from under the pointer.
        self.message.setVisible(bool(self.message.text()) or not self.dice.options)
