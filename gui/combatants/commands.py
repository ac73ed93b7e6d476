"""This module has the menu commands for the selected combatants. It imports each editor only when first needed."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from core.base.codec import Picture, convert
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.values import Name, replace
from core.draft import transitions
from core.draft.view import View
from core.model.fight import Stage
from core.model.scene import Fate
from core.model.sheets import Sheet
from core.session.commands import combatants, mobs
from core.session.commands.cues import KeepWaiting
from core.session.commands.maps import TakeOffMap
from core.session.commands.sheets import EditSheet, edited_together
from core.session.commands.turns import GiveTurn
from core.session.decisions import Command
from core.session.party import is_in_another_fight
from core.storage.kept_forms import FormKind, Subject
from core.storage.library_records import creature_of
from core.wording.phrases import names_by_mob
from gui.combatants.called_dice import are_called, switch_dice
from gui.controller import Controller
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question
from gui.games.registry import GAME_UIS
from gui.portraits.pictures import picture_from_mime_data
from gui.widgets.menu_items import Menu, MenuCommand, MenuItems


class CombatantCommands:
    def __init__(self, controller: Controller, window: QWidget, clicked: tuple[int, ...] = ()) -> None:
        """Create the commands for the selected combatants or, if there are any, for those `clicked`."""
        self._controller, self._window, self._clicked = controller, window, clicked

    def _view(self) -> View:
        """Return the view for the commands, in which any clicked combatants are selected and nobody is attacked."""
        view = self._controller.view
        if not self._clicked:
            return view
        return dataclasses.replace(view, draft=replace(view.draft, selected=self._clicked), action=None)

    def commands_for(self, clicked: Sequence[int]) -> MenuItems:
        """Return the menu for a right click on combatants. It is for the whole selection if they are part of that."""
        view = self._controller.view
        if set(clicked) <= set(view.draft.selected):
            return self.commands()
        heading = MenuCommand(names_by_mob(view.now[who] for who in clicked), lambda: None, "", lambda: False)
        return [heading, None, *CombatantCommands(self._controller, self._window, tuple(clicked)).commands()]

    def add(self, side: str | None = None) -> None:
        from gui.combatants.sheet_dialog import SheetTask, open_sheet_dialog

        controller = self._controller

        def save(_opened: Sheet | None, sheet: Sheet, *, hidden: bool = False) -> None:
            controller.do(combatants.AddCombatants([(sheet, 1)], hidden=hidden))

        side = side or combatants.side_last_used(controller.history)
        task = SheetTask(
            Subject(FormKind.NEW_COMBATANT), None, controller.state.bodies, save, side, partial(save, hidden=True)
        )
        open_sheet_dialog(self._window, controller, task)

    def edit(self, who: int, *, alone: bool = False) -> None:
        """Open a combatant's sheet. Enter saves the edits for their mob or selected copies too, unless `alone`."""
        from gui.combatants.sheet_dialog import SheetTask, open_sheet_dialog

        controller, state = self._controller, self._controller.state

        def save(opened: Sheet | None, edited: Sheet, *, also: tuple[int, ...] = (), stays: bool | None = None) -> None:
            assert opened is not None
            command = EditSheet(who, opened, edited, also, stays)
            present = filter(controller.state.scene.__contains__, also)
            if any(
                command.sheet(controller.state, each) != controller.state.scene[each].sheet for each in (who, *present)
            ):
                controller.do(command)

        def latest() -> Sheet:
            return controller.state.scene[who].sheet

        task = SheetTask(Subject(FormKind.SHEET, str(who)), state.scene[who].sheet, state.bodies, save, latest=latest)
        task = task._replace(
            copies=edited_together(state.scene, who, self._subjects()),
            is_for_copies=not alone,
            is_a_member=state.scene[who].in_party,
            is_in_other_fights=is_in_another_fight(state, who),
        )
        open_sheet_dialog(self._window, controller, task)

    def ask_cue(self) -> None:
        from gui.cues.editor import ask_new_cue

        ask_new_cue(self._controller, self._view().draft.selected)

    def ask_harm(self, sign: str = "-") -> None:
        controller = self._controller
        if self._subjects():
            controller.ask(GAME_UIS[controller.game.id].composer.harm_question(self._view(), controller, sign))

    def ask_status(self, meant_for: Iterable[int] = ()) -> None:
        """Open the form that gives a status to the selected combatants, or else to the combatant shown.

        When an unfinished form is reopened, `meant_for` names its recipients. If any of them are in this fight, they
        take the place of the selection.
        """
        from gui.combatants.status_question import status_question

        self._controller.require_no_correction()
        if not (who := tuple(filter(self._controller.state.scene.__contains__, meant_for)) or self._subjects()):
            raise InputError(_("There is nobody to give a status to."))
        self._controller.ask(status_question(self._controller, who, self._controller.do_or_roll))

    def _subjects(self) -> tuple[int, ...]:
        return self._view().subjects

    def _on_subjects(self, command: Callable[[tuple[int, ...]], Command]) -> Callable[[], None]:
        return lambda: self._controller.do(command(self._subjects()))

    def _all_are(self, holds: Callable[[int], bool]) -> bool:
        return bool(self._subjects()) and all(map(holds, self._subjects()))

    def _all_hidden(self) -> bool:
        return self._all_are(lambda who: self._controller.state.scene[who].hidden)

    def _keep_in_library(self) -> None:
        state = self._controller.state
        sheets = (state.scene[who].sheet.fresh() for who in self._subjects())
        creatures = (creature_of(state.game, sheet, state.bodies) for sheet in sheets)
        self._controller.notify_library_changed(self._controller.library.put(creatures))

    def _ask_mob_name(self) -> None:
        controller, who = self._controller, self._subjects()

        def reply(values: Values) -> None:
            controller.do(mobs.Group(who, values["name"]))

        fields = [Field("name", _("The name of a mob that they are to form, or to join"), TextEditor())]
        given, kept_as = {"name": mobs.suggested_mob(controller.state.scene, who)}, Subject(FormKind.NAME, f"mob {who}")
        controller.ask(Question(_("Mob"), fields, reply, given, kept_as=kept_as))

    def _portrait_taker(self, who: tuple[int, ...]) -> Callable[[Picture], None]:
        return lambda portrait: self._controller.do(combatants.SetPortrait(who, portrait))

    def _choose_portrait(self) -> None:
        from gui.portraits.cropping import choose_portrait

        choose_portrait(self._window, self._portrait_taker(self._subjects()))

    def take_picture(self, data: QMimeData, who: tuple[int, ...]) -> None:
        """Open a dropped or pasted picture for cropping, to become the portrait of the combatants in `who`."""
        from gui.portraits.cropping import CropDialog

        if not who:
            raise InputError(_("A portrait needs an owner: drop it on a card, or click a card and paste it."))
        CropDialog(self._window, picture_from_mime_data(data), self._portrait_taker(who)).show()

    def _ask_alias(self) -> None:
        from gui.combatants.sheet_dialog import alias_fields

        controller, who = self._controller, self._subjects()

        def reply(values: Values) -> None:
            with within("alias"):
                alias = convert(values["alias"], Name | None)
            with within("alias_phrase"):
                phrase = convert(values["alias_phrase"], Name | None)
            controller.do(combatants.SetAlias(who, alias, phrase))

        sheet = controller.state.scene[who[0]].sheet
        values = {"alias": sheet.alias, "alias_phrase": sheet.alias_phrase}
        title = names_by_mob(controller.state.scene[each] for each in who)
        kept_as = Subject(FormKind.NAME, f"alias {who}")
        controller.ask(Question(title, alias_fields(), reply, values, kept_as=kept_as))

    def _fate_commands(self) -> MenuItems:
        def has(fate: Fate) -> bool:
            return self._all_are(lambda who: self._controller.state.scene.fate(who) is fate)

        labels = {
            Fate.FIGHTING: _("Fighting"),
            Fate.DOWN: _("Down"),
            Fate.SURRENDERED: _("Surrendered"),
            Fate.FLED: _("Fled"),
        }
        return [
            MenuCommand(
                label, self._on_subjects(partial(combatants.SetFate, fate=fate)), "", self._subjects, partial(has, fate)
            )
            for fate, label in labels.items()
        ]

    def commands(self) -> MenuItems:
        controller, subjects = self._controller, self._subjects

        def running() -> bool:
            return bool(subjects()) and controller.state.fight.stage is Stage.RUNNING

        def selected() -> bool:
            return bool(self._view().draft.selected and subjects())

        def members_selected() -> bool:
            return selected() and self._all_are(lambda who: controller.state.scene[who].in_party)

        def outside_the_party() -> bool:
            return self._all_are(lambda who: not controller.state.scene[who].is_open_to_players)

        def waiting() -> bool:
            return self._all_are(lambda who: controller.state.scene[who].is_waiting)

        def masked() -> bool:
            return self._all_are(lambda who: controller.state.scene[who].sheet.alias is not None)

        def in_a_mob() -> bool:
            return any(controller.state.scene[who].mob for who in subjects())

        def on_the_map() -> bool:
            return self._all_are(controller.state.fight.places.__contains__)

        def act_now() -> None:
            controller.change_draft(transitions.act_out_of_turn, subjects()[-1])

        switch_hidden = self._on_subjects(lambda who: combatants.SetHidden(who, hidden=not self._all_hidden()))
        switch_waiting = self._on_subjects(
            lambda who: combatants.SetHidden(who, hidden=False) if waiting() else KeepWaiting(who)
        )
        off_the_map = MenuCommand(_("Take off the map"), self._on_subjects(TakeOffMap), "", on_the_map)
        return [
            MenuCommand(_("Edit…"), lambda: self.edit(subjects()[-1]), "E", subjects),
            MenuCommand(_("Damage or heal…"), self.ask_harm, "-", subjects, yields_key=True),
            MenuCommand(_("Status…"), self.ask_status, "S", subjects),
            MenuCommand(
                _("Check…"),
                lambda: GAME_UIS[controller.game.id].composer.ask_check(self._view(), controller),
                "X",
                subjects,
            ),
            None,
            MenuCommand(_("Act now, out of turn"), act_now, "O", running),
            MenuCommand(_("Give the turn"), self._on_subjects(lambda who: GiveTurn(who[-1])), "G", running),
            None,
            MenuCommand(
                _("Rolls their own dice"),
                lambda: switch_dice(controller, subjects()),
                "",
                subjects,
                lambda: are_called(controller, subjects()),
            ),
            MenuCommand(_("Hidden"), switch_hidden, "H", subjects, self._all_hidden),
            MenuCommand(_("Waits to come in"), switch_waiting, "", outside_the_party, waiting),
            MenuCommand(_("Cue…"), self.ask_cue, "", subjects),
            MenuCommand(_("Alias…"), self._ask_alias, "", outside_the_party),
            MenuCommand(_("Unmask"), self._on_subjects(partial(combatants.SetAlias, alias=None)), "", masked),
            MenuCommand(_("Portrait…"), self._choose_portrait, "", subjects),
            Menu(_("Fate"), self._fate_commands()),
            None,
            MenuCommand(_("Group as a mob…"), self._ask_mob_name, "Ctrl+G", selected),
            MenuCommand(_("Split from the mob"), self._on_subjects(mobs.Separate), "Ctrl+Shift+G", in_a_mob),
            *([off_the_map] if controller.game.on_map else []),
            None,
            MenuCommand(_("Duplicate"), self._on_subjects(combatants.DuplicateCombatants), "Ctrl+D", subjects),
            MenuCommand(_("Keep in the library"), self._keep_in_library, "", subjects),
            MenuCommand(
                _("Remove from this fight"),
                self._on_subjects(combatants.RemoveCombatants),
                "Del",
                selected,
                yields_key=True,
            ),
            MenuCommand(_("Leave the party"), self._on_subjects(combatants.LeaveParty), "", members_selected),
        ]
