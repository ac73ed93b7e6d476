"""This module holds the page on which a session is played: the cards, the attack panel, the turns and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Count, plain
from core.draft import entering
from core.storage.kept_forms import FormKind, KeptForm
from core.storage.settings import PanelShares
from gui.attack.background_odds import BackgroundOdds
from gui.attack.first_steps import AddCallbacks
from gui.attack.panel import AttackPanel
from gui.combatants.absent import AbsentBar
from gui.combatants.cards import CardList
from gui.combatants.commands import CombatantCommands
from gui.controller import Controller
from gui.correcting.controls import edit_sheet, open_controls
from gui.cues.panel import CuePanel
from gui.forms.popover import Popover, Question
from gui.log.panel import LogPanel
from gui.portraits.pictures import clipboard_has_picture
from gui.turns.panel import TurnPanel
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.button import Chip
from gui.widgets.chips import ChipBar
from gui.window.panels import Panels
from gui.window.tools import Tools
from gui.window.top_bar import TopBar
from gui.window.unfinished import Openers, UnfinishedBar

_DIE_ENDINGS = (" ", "\u3000", ",", "、")


def _is_a_shortcut(event: QKeyEvent) -> bool:
    """Return whether a key was pressed with Ctrl, Alt or the system's key. Windows reports AltGr as Ctrl with Alt."""
    keys = Qt.KeyboardModifier
    held = event.modifiers() & (keys.ControlModifier | keys.AltModifier | keys.MetaModifier)
    return bool(held) and held != keys.ControlModifier | keys.AltModifier


class TablePage(QWidget):
    """A `TablePage` is the main window's page for an open session.

    The page can be rebuilt at any moment, because the controller holds the draft and `Tools` holds the open windows.
    """

    def __init__(self, controller: Controller, tools: Tools, window: QWidget, shares: PanelShares) -> None:
        super().__init__()
        self.controller, self.tools = controller, tools
        self.combatant_commands = CombatantCommands(controller, window)
        self.popover: Popover | None = None
        adding = AddCallbacks(
            self.combatant_commands.add, tools.open_library, partial(controller.attempt, tools.import_file)
        )
        self.cards, self.attack = CardList(controller), AttackPanel(controller, adding)
        BackgroundOdds(controller, self)
        self.turns, self.cues = TurnPanel(controller), CuePanel(controller)
        self.log = LogPanel(controller, tools.settings, tools.remember)
        shortcuts = [
            self._chip(_("Fights"), self.tools.open_fights, "Ctrl+E", "fights"),
            self._chip(_("Forecast"), self.tools.open_forecast, "Ctrl+F", "forecast"),
            self._chip(_("Player view"), self.tools.open_player_view, "F9", "players"),
            self._chip(_("Summary"), self.tools.open_summary, "Ctrl+P", "summary"),
        ]
        campaign = [
            self._chip(_("Previously"), self.tools.open_previously, "", "previously"),
            self._chip(_("Campaign"), self.tools.open_campaign, "", "campaign"),
        ]
        self.top_bar = TopBar(controller, shortcuts, campaign)
        self.unfinished = UnfinishedBar(controller, self._form_openers())
        # These record that the GM has just picked a log line or typed a die, so Delete is not meant for a combatant.
        self._log_was_last = self._dice_were_last = False
        self.log.line_picked.connect(self._note_log_picked)
        controller.acted.connect(self._note_action)
        self._lay_out(shares)
        controller.asked.connect(self._ask)
        self.attack.tabs.menu_wanted.connect(self.cards.menu_wanted)
        self.cards.add_wanted.connect(self.combatant_commands.add)
        self.cards.picked_by_key.connect(self.attack.dice.setFocus)
        self.log.correction_began.connect(self._open_correction)
        self.cards.edit_wanted.connect(self._edit)
        self.cards.harm_wanted.connect(partial(controller.attempt, self.combatant_commands.ask_harm))

    def _open_correction(self) -> None:
        self.attack.dice.setFocus()
        self.controller.attempt(partial(open_controls, self.window(), self.controller))

    def _edit(self, who: int) -> None:
        if self.controller.view.shows_the_past:
            self.controller.tell(_("Finish the correction first, or leave it with Esc."), "accent")
        else:
            self.combatant_commands.edit(who, alone=True)

    def _edit_amended_sheet(self, form: KeptForm) -> None:
        edit_sheet(self.window(), self.controller, *convert(form.subject.key.split(), tuple[Count, Count]))

    def _reopen_cue(self, form: KeptForm) -> None:
        from gui.cues.editor import reopen_cue

        reopen_cue(self.controller, form)

    def _note_log_picked(self) -> None:
        self._log_was_last = True

    def _note_action(self) -> None:
        self._log_was_last = self._dice_were_last = False

    def _form_openers(self) -> Openers:
        commands, tools = self.combatant_commands, self.tools
        return {
            FormKind.SHEET: lambda form: commands.edit(convert(form.subject.key, int), alone=True),
            FormKind.AMENDED_SHEET: self._edit_amended_sheet,
            FormKind.NEW_COMBATANT: lambda _form: commands.add(),
            FormKind.CREATURE: lambda form: tools.open_creature(form.subject.key),
            FormKind.NOTE: lambda _form: self.log.ask_note(),
            FormKind.STATUS: lambda form: commands.ask_status(convert(form.opened.get("who", []), list[int])),
            FormKind.BODY_PLAN: lambda form: tools.open_body_plans(form.subject.key),
            FormKind.HOUSE_RULES: lambda _form: tools.open_house_rules(),
            FormKind.CUE: self._reopen_cue,
            FormKind.IMPORT: lambda form: tools.reopen_import(form.subject.key),
        }

    def _chip(self, text: str, run: Callable[[], object], key: str, icon: str) -> Chip:
        return Chip(text, partial(self.controller.attempt, run), key=key, icon=icon)

    def _lay_out(self, shares: PanelShares) -> None:
        add_menu_chips = [
            self._chip(_("Add"), self.combatant_commands.add, "Ctrl+Shift+A", "add"),
            self._chip(_("Library"), self.tools.open_library, "Ctrl+L", "library"),
            self._chip(_("Import"), self.tools.import_file, "Ctrl+I", "import"),
        ]
        buttons = ChipBar(26, 1)
        buttons.present(add_menu_chips)
        buttons.chosen.connect(self.controller.attempt)
        under = AbsentBar(self.controller), self.unfinished, buttons
        left = Box("panel", column(self.cards, *under, margin=8, grows=self.cards))
        cues_and_log = Box("page", column(self.cues, self.log, grows=self.log))
        self.cues.refresh()
        self.panels = Panels(left, self.attack, self.turns, cues_and_log, shares)
        page = row(self.panels, margin=8)
        self.setLayout(column(self.top_bar, page, spacing=0, grows=page))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Pass the page's keyboard focus on to the dice.

        A focus proxy would do the same, but Tab would then jump from the page to the dice and skip every widget
        between.
        """
        self.attack.dice.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Make Esc only return the focus to the dice, without abandoning the draft, after Tab or B moved the focus."""
        focused = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape and focused and focused.focusPolicy() == Qt.FocusPolicy.TabFocus:
            self.attack.dice.setFocus()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.controller.view.subjects:
            self.cards.menu_wanted.emit(self._subjects_card().center(), [])

    def _subjects_card(self) -> QRect:
        return on_screen(self.cards.viewport(), self.cards.card_box(self.controller.view.subjects[-1]))

    def paste(self) -> None:
        """Take the clipboard's picture as the selected combatants' portrait, or its text as a reply or a roster."""
        if clipboard_has_picture():
            self.combatant_commands.take_picture(QGuiApplication.clipboard().mimeData(), self.controller.view.subjects)
        else:
            self.take_text(QGuiApplication.clipboard().text())

    def take_text(self, text: str) -> None:
        """Fill in the dice of a pasted or dropped reply, or else open the text as a roster."""
        from core.dice.replies import dice_in_reply

        if reply := dice_in_reply(text):
            self.controller.paste_reply(reply)
        elif self.controller.view.awaited and not self.tools.is_a_roster(text):
            problem = _("The pasted text has no die such as “d20 -> 11” or “(1D100) > 37”. Nothing was changed.")
            raise InputError(problem)
        else:
            self.tools.import_text(text)

    def drop_picture(self, data: QMimeData, point: QPoint) -> None:
        """Open a dropped picture for cropping, as the portrait of the card under `point` or else of those selected."""
        self.combatant_commands.take_picture(
            data, tuple(self.cards.members_at(point)) or self.controller.view.draft.selected
        )

    def _ask(self, question: Question, anchor: QRect | None) -> None:
        if self.popover:
            self.popover.dismiss()
        self.popover = Popover(question, self, self.attack.place_for(question, anchor), self.controller)
        self.popover.closed.connect(self._forget_question)

    def end_interactions(self) -> None:
        """Cancel any gesture on the map and close any pop-up question, before the page is replaced or closed."""
        if on_map := self.attack.tabs.map_if_built:
            on_map.view.leave()
        if self.popover:
            self.popover.dismiss()

    def _forget_question(self) -> None:
        self.popover = None
        self.attack.dice.setFocus()

    def type_key(self, event: QKeyEvent) -> bool:
        """Handle a key that the GM typed outside any text field, and return whether the key was used.

        A digit goes to the dice, and a space or a comma after it ends the die. A -, + or = opens the question that
        changes the selected combatants' hit points or wound. The typed character counts, whichever key made it. Delete
        is used if it is meant for the log or the dice.
        """
        text = "" if _is_a_shortcut(event) else plain(event.text()) or event.text()
        ends_a_die = text in _DIE_ENDINGS and (self._dice_were_last or self.controller.view.half_typed)
        if text.isdecimal() or ends_a_die:
            self.attack.dice.setFocus()
            self.attack.dice.type_text(text)
            self._dice_were_last = self.controller.view.takes_dice
        elif text in ("-", "+", "=") and self.controller.view.subjects:
            self.controller.attempt(partial(self.combatant_commands.ask_harm, text), self._subjects_card())
        else:
            return event.key() == Qt.Key.Key_Delete and self._take_delete()
        return True

    def _take_delete(self) -> bool:
        """Handle Delete: begin striking out a log line if the GM was last in the log, or erase a die just typed.

        Return False if neither applies. Only then is the key left to the menu, which removes the selected combatants.
        """
        controller = self.controller
        if self._log_was_last or self.log.isAncestorOf(self.focusWidget()):
            controller.attempt(self.log.strike_out)
        elif self._dice_were_last:
            controller.attempt(partial(controller.change_draft, entering.erase_last_die))
            self._dice_were_last = True
        else:
            return False
        return True
