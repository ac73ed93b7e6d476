"""This module lets the GM amend an entry in the same form or sheet editor in which they first entered it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.corrections.subjects import subjects_of
from core.draft import correcting, transitions
from core.draft.on_map import moved_in_amendment
from core.draft.view import View
from core.model.sheets import Sheet
from core.session.commands.combatants import AddCombatants, ChangeCounter
from core.session.commands.cues import SetCue
from core.session.commands.notes import WriteNote
from core.session.commands.resting import PassDays
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act, GiveStatus, RollDice
from core.session.decisions import Command
from core.storage.kept_forms import FormKind, Subject
from gui.combatants.conditions import counter_question
from gui.combatants.party_questions import days_question
from gui.controller import Controller
from gui.forms.form import Values
from gui.forms.popover import Question
from gui.games.registry import GAME_UIS
from gui.log.notes import note_question
from gui.log.plain_dice import dice_question
from gui.widgets.button import Chip, Look

_MOST_SHEETS = 20


def _question_for(controller: Controller) -> Question:
    def propose(command: Command) -> None:
        controller.change_draft(correcting.propose, command)

    view = controller.view
    match view.proposed:
        case WriteNote() as note:
            return note_question(view.now.fight.stage, note, propose)
        case GiveStatus() as giving:
            from gui.combatants.status_question import status_question

            return status_question(controller, giving.who, propose, giving.status)
        case ChangeCounter() as change:
            return counter_question(view.now, change, propose)
        case SetCue(cue=given):
            from gui.cues.editor import cue_question
            from gui.cues.picks import Picks

            return cue_question(Picks(controller), given, lambda cue: propose(SetCue(cue)))
        case PassDays() as passing:
            return days_question(view.state, passing, propose)
        case RollDice(formula=formula):
            return dice_question(str(formula), propose)
    assert isinstance(view.proposed, Act)
    composer = GAME_UIS[view.game.id].composer
    return composer.amending_question(view, view.proposed.action, lambda action: propose(Act(action)))


def _ask(controller: Controller) -> None:
    """Open the form in which the entry being amended was made. Each edit is previewed at once, and Enter commits."""
    question = _question_for(controller)

    def propose_and_commit(values: Values) -> None:
        question.reply(values)
        if fault := controller.view.fault:
            raise InputError(fault)
        # If the amendment needs another die, the GM types that die or rolls it with another Enter.
        if (rerun := controller.view.rerun) and rerun.is_finished:
            controller.confirm()

    def follow_edit(read: Callable[[], Values]) -> None:
        try:
            question.reply(read())
        except InputError as error:
            if last_valid := controller.view.proposed:
                controller.change_draft(correcting.propose, last_valid, error.message)

    verb = _("Amend")
    controller.ask(
        question._replace(
            reply=propose_and_commit, on_edit=follow_edit, verb=verb, other_replies={}, other_actions={}, kept_as=None
        )
    )


def _sheets_in(view: View) -> list[Sheet]:
    match view.proposed:
        case EditSheet() as edit:
            return [edit.sheet(view.state)]
        case AddCombatants() as adding:
            return [sheet for sheet, _count in adding.sheets]
    return []


def _with_sheet(view: View, index: int, sheet: Sheet) -> Command:
    if isinstance(command := view.proposed, EditSheet):
        return replace(command, opened=view.now[command.who].sheet, edited=sheet)
    assert isinstance(command, AddCombatants)
    sheets = [(sheet if at == index else old, count) for at, (old, count) in enumerate(command.sheets)]
    return replace(command, sheets=sheets)


def edit_sheet(window: QWidget, controller: Controller, number: int, index: int) -> None:
    """Open the sheet editor to amend the sheet at `index` among those that log entry `number` added or changed."""
    from gui.combatants.sheet_dialog import SheetTask, open_sheet_dialog

    def amending() -> View:
        """Return the view of this entry's amendment, and begin the amendment again if the GM has left it.

        The sheet editor can stay open while the GM does something else.
        """
        if not (controller.view.corrected and controller.view.corrected.number == number):
            controller.change_draft(correcting.begin_amending, number)
        if index >= len(_sheets_in(controller.view)):
            raise InputError(_("That entry is no longer in the log."))
        return controller.view

    def save(_opened: Sheet | None, edited: Sheet) -> None:
        controller.change_draft(correcting.propose, _with_sheet(amending(), index, edited))

    sheet, subject = _sheets_in(amending())[index], Subject(FormKind.AMENDED_SHEET, f"{number} {index}")
    assert controller.view.corrected is not None
    open_sheet_dialog(window, controller, SheetTask(subject, sheet, controller.view.corrected.after.bodies, save))


def amending_chips(window: QWidget, controller: Controller) -> Iterator[Chip]:
    """Yield the chips that reopen the form or sheet editors of the entry being amended, after the GM closed them."""
    view = controller.view
    if view.corrected is None or view.proposed is None:
        return
    for index, sheet in enumerate(_sheets_in(view)[:_MOST_SHEETS]):
        edit = partial(edit_sheet, window, controller, view.corrected.number, index)
        yield Chip(_("Edit {name}…").format(name=sheet.name), edit, Look.ACTIVE)
    if _has_a_question(view):
        yield Chip(_("Change it…"), partial(_ask, controller), Look.ACTIVE, key="A")


def _has_a_question(view: View) -> bool:
    if isinstance(command := view.proposed, Act):
        return GAME_UIS[view.game.id].composer.has_amending_question(command.action)
    return isinstance(command, WriteNote | GiveStatus | ChangeCounter | SetCue | PassDays | RollDice)


def open_controls(window: QWidget, controller: Controller) -> None:
    """Open the pop-up form of the log entry being amended, or the sheet editor if the entry has exactly one sheet.

    Other entries are amended in the middle panel. If the entry has nothing to amend, abandon the amendment and raise
    `InputError`.
    """
    view = controller.view
    if view.corrected is None or view.proposed is None:
        return
    if _has_a_question(view):
        _ask(controller)
    elif len(sheets := _sheets_in(view)) == 1:
        edit_sheet(window, controller, view.corrected.number, 0)
    elif not (sheets or view.dice.touched or subjects_of(view.proposed) or moved_in_amendment(view)):
        controller.change_draft(transitions.abandon)
        raise InputError(_("This entry has nothing to amend. Delete strikes it out."))
