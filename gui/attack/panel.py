"""The middle panel: who attacks whom, the target's body, the attack, its dice and its odds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

from core.fight import Stage
from core.i18n import _
from gui import theme
from gui.attack.dice import DiceList
from gui.attack.odds import OddsView
from gui.body.view import BodyView, Place
from gui.desk import Desk
from gui.roster.conditions import ask_modifier, condition_chips
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.chips import Button, Chip, ChipBar, Look
from gui.widgets.text import Label

# The attack and the odds share this much, so that the body keeps its size while dice come and go.
_LOWER_HEIGHT = 304


class AttackPanel(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel")
        self._desk, colours = desk, theme.colours()
        self.attacker = Label("", colours.accent, 21, bold=True)
        self._verb = Label("", colours.quiet, 15)
        self.target = Label("", colours.harm, 21, bold=True)
        self._defences = Label("", colours.quiet, 13)
        self._defences.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.conditions = ChipBar(22, 1)
        self.body = BodyView()
        self.weapons, self.options, self.choices = ChipBar(30, 1), ChipBar(26), ChipBar(28, 1)
        self.dice = DiceList(desk)
        self.message = Label("", colours.quiet, 13, wrap=True)
        self.button = Button(Chip(""), 46, prominent=True)
        self.odds = OddsView(desk)
        self._lay_out()
        for bar in (self.conditions, self.weapons, self.options, self.choices):
            bar.chosen.connect(self._run)
        self.body.clicked.connect(partial(self._run_on, desk.composer.click_location))
        self.body.double_clicked.connect(partial(self._run_on, desk.composer.double_click_location))
        desk.changed.connect(self.refresh)
        self.refresh()

    def _lay_out(self) -> None:
        heading = row(self.attacker, self._verb, self.target, None)
        facts = row(self.conditions, self._defences, grows=self.conditions)
        facts.addStrut(22)
        dice = row(self.dice, column(None, self.button), grows=self.dice)
        self.action_box = Box(
            "card", column(self.weapons, self.options, dice, self.choices, self.message, spacing=5, margin=10)
        )
        self._strut, lower = QWidget(), QWidget()
        self._strut.setFixedSize(0, _LOWER_HEIGHT)
        lower.setLayout(row(column(self.action_box, self.odds, grows=self.odds), self._strut, spacing=0))
        layout = column(heading, facts, self.body, lower, spacing=4, grows=self.body)
        layout.setContentsMargins(14, 10, 14, 10)
        self.setLayout(layout)

    def _run(self, run: Callable[[], object], anchor: QRect | None = None) -> None:
        self.dice.setFocus()
        self._desk.attempt(run, anchor)

    def _run_on(self, run: Callable[[str], None], location: str, anchor: QRect) -> None:
        self._run(partial(run, location), anchor)

    def offer_options(self) -> None:
        """Every chip in one menu, for the keyboard."""
        self.options.offer([*self.options.chips, *self.conditions.chips], on_screen(self.options))

    def refresh(self) -> None:
        desk = self._desk
        self._strut.setVisible(desk.attacker is not None or desk.scene.fight.stage is Stage.RUNNING)
        self._refresh_heading()
        self.body.present(None if desk.shown is None else desk.scene.body(desk.shown), self._places())
        self.dice.refresh()
        self._refresh_chips()
        self._refresh_message()
        ready = desk.prompt.run or desk.pending
        run = partial(self._run, desk.confirm) if ready else None
        self.button.present(Chip(next(iter(self.dice.options), desk.prompt.label), run, Look.CHOSEN, key="Return"))
        self.odds.refresh()

    def _refresh_heading(self) -> None:
        desk, colours = self._desk, theme.colours()
        scene, by, shown = desk.scene, desk.attacker, desk.shown
        first = verb = second = ""
        if by is None:
            first = scene.fight.name if shown is None else scene[shown].name
        elif shown is None or shown == by:
            first, verb = scene[by].name, _("is acting") if desk.stand_in is None else _("acts out of turn")
        else:
            first, verb, second = scene[by].name, desk.composer.heading(), scene[shown].name
        self.attacker.say(first, colours.text if by is None else colours.accent)
        self._verb.say(verb)
        self.target.say(second, colours.of_side(scene[shown].side) if shown is not None else "")
        labels = desk.controller.game.labels
        self._defences.say(
            "" if shown is None else " · ".join([scene.body(shown).label, *labels.defences(scene, shown)])
        )

    def _places(self) -> list[Place]:
        desk, who = self._desk, self._desk.shown
        if who is None:
            return []
        game, body = desk.controller.game, desk.scene.body(who)
        notes, aimed = desk.composer.location_notes(desk.action), desk.composer.aimed_location()
        chances = desk.odds[who].locations if who in desk.odds else {}
        blows = game.log.blows(desk.last_step.events[0]) if desk.last_step and desk.rolled else ()
        struck = {blow.location for blow in blows if blow.target == who}
        return [
            Place(
                id=spot.location,
                label=body.location(spot.location).label,
                details=" · ".join(filter(None, [notes.get(spot.location), spot.protection])),
                harm=spot.harm,
                severity=spot.severity,
                chance=chances.get(spot.location),
                aimed=spot.location == aimed and spot.location not in struck,
                struck=spot.location in struck,
            )
            for spot in game.labels.spots(desk.scene, who)
        ]

    def _refresh_chips(self) -> None:
        desk, weapons, options = self._desk, [], []
        if desk.attacker is not None and not desk.errand and not desk.offers:
            chips = enumerate(desk.composer.weapon_chips(), 1)
            weapons = [chip._replace(key=f"Alt+{number}" if number <= 9 else "") for number, chip in chips]
            options = desk.composer.option_chips()
            options.append(Chip(_("+ Modifier"), partial(ask_modifier, desk), Look.OFFERED, _("Modifier"), "M"))
            if desk.attacker != desk.shown:
                options += condition_chips(desk, desk.attacker)
        self.conditions.present([] if desk.shown is None else condition_chips(desk, desk.shown))
        self.weapons.present(weapons)
        self.options.present(options)
        self.choices.present(self.dice.choice_chips() or desk.offers)
        for bar, chips_shown in ((self.weapons, weapons), (self.options, options), (self.choices, self.choices.chips)):
            bar.setVisible(bool(chips_shown))

    def _warnings(self) -> list[str]:
        desk = self._desk
        if not (desk.action and desk.pending) or desk.errand or not (desk.armed or desk.amending):
            return []
        warnings = desk.composer.warnings(desk.action)
        if desk.odds and not any(odds.lands for odds in desk.odds.values()):
            warnings.append(_("This attack cannot hit."))
        elif desk.odds and not any(odds.hurts for odds in desk.odds.values()):
            warnings.append(_("This attack cannot do any damage."))
        return warnings

    def _refresh_message(self) -> None:
        colours = theme.colours()
        if self._desk.fault:
            self.message.say(self._desk.fault, colours.harm)
        elif warnings := self._warnings():
            self.message.say(" ".join(warnings), colours.accent)
        else:
            self.message.say("" if self.dice.options else self._desk.prompt.hint, colours.quiet)
        self.message.setVisible(bool(self.message.text()))
