"""This module assembles the middle panel: heading, body diagram, odds or verdict, and the action's chips and dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from core.base.i18n import _, join_sentences
from core.draft.view import View
from core.draft.warnings import warnings_for
from core.model.actions import Attack
from core.model.fight import Stage
from gui.attack.action_box import ActionBox
from gui.attack.body_and_map import BodyAndMap
from gui.attack.drawing_ahead import DrawingAhead
from gui.attack.first_steps import AddCallbacks, FirstSteps
from gui.attack.heading import Heading
from gui.attack.location_displays import location_displays
from gui.attack.odds import odds_in_a_line
from gui.attack.outcome import OutcomeBand
from gui.attack.prompts import Prompt, prompt_for, refusal_text
from gui.attack.turn_chips import turn_chips
from gui.body.view import BodyView
from gui.combatants.conditions import ask_modifier, condition_chips
from gui.controller import Controller
from gui.correcting.controls import amending_chips
from gui.forms.popover import Question
from gui.games.registry import GAME_UIS
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.fitted_line import FittedLine
from gui.widgets.screen_reader import announce
from gui.widgets.still_chips import ChipGroup, Lane
from gui.widgets.text import RIGHT, Label

_MARGIN, _MARGIN_ABOVE, _MARGIN_BELOW, _GAP = 14, 4, 6, 4
_HEADING_HEIGHT = 30
# The band of the odds and the verdict has its usual height, unless a map needs the room.
_USUAL_BAND, _LEAST_BAND = 136, 84
# This height gives a map of nine rows its line of tools and squares of 40 pixels.
_ROOM_FOR_A_MAP = 390
_LEAST_PICTURE = 190
# A correction's consequences get a taller band, as long as that leaves room above it for the tallest question.
_CORRECTION_BAND, _ROOM_FOR_A_QUESTION = 180, 280
# Skills and options fill the first line, and then whatever the offers leave of the second.
_OPTION_LANES = Lane(0), Lane(1, from_right=True)
_OFFER_LANES = Lane(1), Lane(0)


class AttackPanel(Box):
    """The `AttackPanel` is a stack of bands, whose places do not depend on what is picked, typed or shown in a turn."""

    def __init__(self, controller: Controller, adding: AddCallbacks) -> None:
        super().__init__("panel")
        self._controller, self._composer = controller, GAME_UIS[controller.game.id].composer
        self.heading, self._defences, self.conditions = Heading(), FittedLine(RIGHT), ChipBar(22, 1)
        self.body = BodyView(enter_picks_twice=self._composer.aims_by_double_click())
        self.first_steps = FirstSteps(adding)
        self._nobody = Label(_("Click a card to see its body."), "quiet", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.tabs = BodyAndMap(controller, self._body_page())
        self._top = QWidget(self)
        self._top.setLayout(row(self.heading, self.tabs.switch, grows=self.heading))
        self.tabs.setParent(self)
        self.outcome = band = OutcomeBand(controller, self)
        self.odds, self.verdict, self.steps, self.consequences = band.odds, band.verdict, band.steps, band.consequences
        self.action_box = box = ActionBox(controller)
        box.setParent(self)
        self.weapons, self.options, self.choices = box.weapons, box.options, ChipGroup()
        self.dice, self.button, self.message = box.dice, box.button, box.message
        for bar in (self.conditions, self.weapons, self.options):
            bar.chosen.connect(self._run)
        self.tabs.keyboard_released.connect(self.dice.setFocus)
        self.body.picked.connect(partial(self._run_on, self._composer.click_location))
        self.body.picked_twice.connect(partial(self._run_on, self._composer.double_click_location))
        self.body.focus_moved.connect(self._refresh_prompt)
        controller.view_changed.connect(self.refresh)
        DrawingAhead(controller, self.body)
        self.refresh()

    def _body_page(self) -> QWidget:
        facts = row(self.conditions, self._defences, grows=self.conditions)
        facts.setStretch(1, 1)
        page = QWidget()
        page.setLayout(column(facts, self.body, self.first_steps, self._nobody, spacing=0))
        for instead in (self.first_steps, self._nobody):
            instead.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        return page

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.action_box.height() + px(_HEADING_HEIGHT + _LEAST_BAND + _LEAST_PICTURE))

    def _band_height(self, room: int) -> int:
        """Return the height of the band of the odds and the verdict, which shares `room` with the body or the map."""
        view = self._controller.view
        if not (
            view.now.fight.stage is Stage.RUNNING or view.setup or view.progress or view.verdict or view.correcting
        ):
            return 0
        picture = _LEAST_PICTURE if view.state.fight.map is None or view.correcting else _ROOM_FOR_A_MAP
        usual = max(min(px(_USUAL_BAND), room - px(picture)), px(_LEAST_BAND))
        return max(min(px(_CORRECTION_BAND), room - px(_ROOM_FOR_A_QUESTION)), usual) if view.correcting else usual

    def _place_bands(self) -> None:
        left, width, gap = px(_MARGIN), self.width() - 2 * px(_MARGIN), px(_GAP)
        top = px(_MARGIN_ABOVE) + px(_HEADING_HEIGHT)
        foot = self.height() - px(_MARGIN_BELOW) - self.action_box.height()
        room = foot - top - 2 * gap
        band = self._band_height(room)
        self._top.setGeometry(left, px(_MARGIN_ABOVE), width, px(_HEADING_HEIGHT))
        self.tabs.setGeometry(left, top, width, room - band)
        self.outcome.place(QRect(left, foot - gap - band, width, band), top)
        self.action_box.setGeometry(left, foot, width, self.action_box.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_bands()

    def place_for(self, question: Question, anchor: QRect | None) -> QRect:
        """Return the rectangle on the screen beside which a question opens. `anchor` is what was clicked, if anything.

        A question with a live preview opens above the band that shows the preview, and so does one asked by a key.
        """
        if anchor and not question.on_edit:
            return anchor
        band = on_screen(self, self.outcome.box)
        return band.united(on_screen(self.action_box))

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
            *(chip for chip in self.options.chips if chip not in self.choices.chips),
            *self.conditions.chips,
            *self.dice.retyping_chips(),
        ]
        self.options.offer(chips, on_screen(self.options))

    def refresh(self) -> None:
        view = self._controller.view
        with self.body.arranged_once():
            self.action_box.show_chips(shown=view.shown is not None)
            self._place_bands()
            self.heading.present(view)
            self._refresh_facts(view)
            self._refresh_body(view)
            self.dice.refresh()
            self._refresh_chips(view)
            self.outcome.refresh(view)
            self._refresh_details(view)
            self._refresh_prompt()
        # Without this call, Qt would paint the widgets that have just been shown a second time.
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def _refresh_details(self, view: View) -> None:
        chance = odds_in_a_line(view) if self.odds.isHidden() and not self.steps.steps else ""
        self.action_box.say_details(chance or (self._composer.weapon_details(view) if self.weapons.chips else ""))

    def _refresh_prompt(self) -> None:
        prompt = prompt_for(self._controller.view)
        self._refresh_message(self._controller.view, prompt)
        press = self._controller.roll_called_die if self._controller.view.called_die else self._controller.confirm
        run = partial(self._run, press) if prompt.possible else None
        on_map = self.tabs.map_if_built
        key = "" if self.body.has_keyboard or (on_map and on_map.view.takes_enter) else prompt.key
        self.button.present(Chip(next(iter(self.dice.options), prompt.label), run, Look.CHOSEN, key=key))

    def _refresh_facts(self, view: View) -> None:
        scene, shown = view.now, view.shown
        facts = [] if shown is None else [scene.body(shown).label, *view.game.labels.defences(scene, shown)]
        if shown is not None and scene[shown].name != self.heading.subject_name:
            facts.insert(0, scene[shown].name)
        self._defences.say(" · ".join(facts))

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

    def _modifier_chips(self, view: View) -> list[Chip]:
        if view.any_time or (view.correcting and not isinstance(view.action, Attack)):
            return []
        return [Chip(_("+ Modifier"), partial(ask_modifier, self._controller), Look.OFFERED, _("Modifier"), "M")]

    def _refresh_chips(self, view: View) -> None:
        controller, composer = self._controller, self._composer
        weapons, modifier, lasting, passing, own_conditions = (list[Chip]() for _group in range(5))
        # Under another combatant's result, the actor's chosen weapon would be mistaken for the weapon that was used.
        if view.setup and (view.by in (None, view.actor) or view.mob) and not view.can_resume:
            chips = enumerate(composer.weapon_chips(view, controller), 1)
            weapons = [chip._replace(key=f"Alt+{number}" if number <= 9 else "") for number, chip in chips]
            weapons += composer.manoeuvre_chips(view, controller)
            modifier, lasting = self._modifier_chips(view), composer.skill_chips(view, controller)
            passing = [*composer.option_chips(view, controller), *turn_chips(view, controller)]
            own_conditions = condition_chips(controller, view.actor)
        elif view.correcting:
            passing = [*turn_chips(view, controller), *amending_chips(self.window(), controller)]
        elif view.setup is None and view.subjects and not (view.takes_dice or view.can_resume):
            check = Chip(_("Check"), partial(composer.ask_check, view, controller), Look.OFFERED, key="X")
            lasting = [*composer.idle_chips(view, controller), check]
        # The actor's statuses and counters stay among the options, whoever's body is shown.
        self.conditions.present(
            [] if own_conditions and view.shown == view.actor else condition_chips(controller, view.shown)
        )
        self.conditions.setVisible(bool(self.conditions.chips))
        self.choices = ChipGroup(
            self.dice.choice_chips() or composer.offer_chips(view, controller), _OFFER_LANES, urgent=True
        )
        # The members of a mob share their chips, so the chips keep their places as the turn passes among the members.
        actor = view.shown if view.actor is None else view.now[view.actor].mob or view.actor
        owner = actor, view.now.fight.round, view.correcting
        self.weapons.present(owner, ChipGroup(weapons))
        self.options.present(
            owner,
            ChipGroup(modifier, [Lane(0, from_right=True)]),
            ChipGroup(lasting, _OPTION_LANES),
            self.choices,
            ChipGroup(passing, _OPTION_LANES),
            ChipGroup(own_conditions, _OPTION_LANES[::-1]),
        )

    def _refresh_message(self, view: View, prompt: Prompt) -> None:
        before, hint, details = self.message.text(), "" if self.dice.options else prompt.hint, self.action_box.details
        # The count of a volley's strikes must show somewhere, even if the chips have left no room for it.
        if view.placed is not None and details.isHidden():
            hint = " · ".join(filter(None, [details.text(), hint]))
        if self._controller.remark:
            self.message.say(*self._controller.remark)
        elif self.body.has_keyboard:
            self.message.say(_("Enter aims here, Shift+Enter edits, and Esc goes back."), "quiet")
        elif (suggestion := view.suggestion) and (suggestion.walk or not view.fault):
            # Until the walk is made, a fault or a warning would be about the wrong place.
            self.message.say(
                join_sentences([suggestion.text, *(() if suggestion.walk else warnings_for(view))]), "accent"
            )
        elif view.fault:
            self.message.say(refusal_text(view), "harm")
        elif warnings := warnings_for(view):
            self.message.say(" ".join(warnings), "accent")
        else:
            self.message.say(hint, "accent" if view.correcting else "quiet")
        if self.message.text() not in (before, hint):
            announce(self.message, self.message.text())
