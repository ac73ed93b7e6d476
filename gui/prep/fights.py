"""This module holds the dialog that lists a session's fights, where the GM adds, renames, opens and removes them."""

from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.model.sheets import PARTY
from core.narration.log import stage_label
from core.session.commands import fights
from core.session.commands.resting import RestParty
from core.session.decisions import Command
from core.storage.kept_forms import FormKind, Subject
from core.wording.phrases import names_by_mob
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import TextEditor
from gui.forms.unsaved_input import FormContent, FormKeeper
from gui.widgets.boxes import row
from gui.widgets.button import Look
from gui.widgets.listing import Listing
from gui.widgets.text import Label


class FightsDialog(Dialog):
    keeper: FormKeeper

    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("The evening’s fights"), 720, 420)
        self._controller = controller
        self.listing = Listing(self.windowTitle(), [_("Fight"), _("State"), _("Round"), _("Opponents")])
        self.name = TextEditor()
        self.name.setAccessibleName(_("Name"))
        hint = _("Opening another fight pauses this one. The party comes along, with its wounds, until it rests.")
        tools = [
            self.button(_("New fight"), self._add_fight),
            self.button(_("Duplicate"), lambda: controller.do(fights.DuplicateFight(self._chosen))),
            self.button(_("Remove"), lambda: controller.do(fights.RemoveFight(self._chosen))),
            self.button(_("Rest the party"), lambda: controller.do(RestParty())),
        ]
        self.keeper = FormKeeper(controller, self)
        self.lay_out(
            Label(hint, "quiet", 13, wrap=True),
            self.listing,
            row(self.name, self.button(_("Rename"), self._rename), grows=self.name),
            grows=self.listing,
            tools=tools,
            main=self.button(_("Open"), self._open, Look.CHOSEN),
        )
        self.listing.current_changed.connect(self._show_name)
        self.listing.doubleClicked.connect(lambda: self.attempt(self._open))
        controller.changed.connect(self._refresh)
        self._refresh()

    def typed(self) -> FormContent:
        return {"name": self.name.typed()}

    def retype(self, typed: FormContent) -> None:
        self.name.retype(typed.get("name"))

    @property
    def _chosen(self) -> int:
        return list(self._controller.state.fights)[self.listing.current]

    @property
    def _subject(self) -> Subject:
        return Subject(FormKind.NAME, f"fight {self._chosen}")

    @property
    def _is_name_edited(self) -> bool:
        return self.name.value() != self._controller.state.fights[self._chosen].name

    def _do_with_typed_name(self, command: Command) -> None:
        subject = self._subject
        self._controller.do(command)
        self._controller.forms_for(subject).drop(subject)

    def _add_fight(self) -> None:
        """Add a new fight to the session. If the GM has just typed a name, give that name to the new fight."""
        self._do_with_typed_name(fights.PrepareFight((self.name.value() or "") if self._is_name_edited else ""))

    def _rename(self) -> None:
        if self._is_name_edited:
            self._do_with_typed_name(fights.RenameFight(self._chosen, self.name.value() or ""))

    def _open(self) -> None:
        chosen = self._chosen
        self._rename()
        if chosen != self._controller.state.current:
            self._controller.do(fights.OpenFight(chosen))
        self.accept()

    def _show_name(self) -> None:
        name = self._controller.state.fights[self._chosen].name
        self.keeper.leave(quietly=True)
        self.name.set_value(name)
        self.keeper.begin(self._subject, _("New name for {fight}").format(fight=name))

    def _refresh(self) -> None:
        state = self._controller.state
        rows = [
            [
                f"▶ {fight.name}" if fight_id == state.current else fight.name,
                stage_label(fight.stage),
                str(fight.round or ""),
                names_by_mob(each for each in fight.combatants.values() if each.side != PARTY),
            ]
            for fight_id, fight in state.fights.items()
        ]
        self.listing.blockSignals(True)
        self.listing.present(rows, list(state.fights).index(state.current))
        self.listing.blockSignals(False)
        self._show_name()
