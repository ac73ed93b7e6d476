"""This module opens a library creature's sheet for editing, and saves the edits onto the creature's latest version."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.model.bodies import BodyPlan
from core.model.sheets import Sheet, find_body
from core.session.commands.combatants import side_last_used
from core.simulation.samples import example_sheets
from core.storage.kept_forms import FormKind, Subject
from core.storage.library_records import Creature, creature_of
from gui.combatants.sheet_dialog import SheetTask, open_sheet_dialog
from gui.controller import Controller


def bodies_with(controller: Controller, creature: Creature | None) -> Mapping[str, BodyPlan]:
    """Return the session's body plans by id, together with any body plan that is stored with a library creature."""
    own = {creature.body.id: creature.body} if creature and creature.body else {}
    return {**controller.state.bodies, **own}


def _subject_of(controller: Controller, creature: Creature) -> Subject:
    """Return the key under which the unsaved edits to a library creature's sheet are kept, which is usually its id.

    A built-in example has no id, so its key is its name. A library creature of that name inherits those edits.
    """
    by_name = Subject(FormKind.CREATURE, f"name {creature.name}")
    if creature.id and not controller.forms_for(by_name).get(by_name):
        return Subject(FormKind.CREATURE, f"id {creature.id}")
    return by_name


def edit_creature(window: QWidget, controller: Controller, creature: Creature | None) -> None:
    """Open a library creature's sheet for editing, or an empty sheet if `creature` is None."""
    library = controller.library
    creature = creature and library.latest_version(creature)

    def save(opened: Sheet | None, sheet: Sheet) -> None:
        latest = creature and library.latest_version(creature)
        bodies = {**bodies_with(controller, creature), **bodies_with(controller, latest)}
        sheet = latest.sheet.with_edits(opened, sheet) if latest and opened else sheet
        body = find_body(bodies, sheet.body)
        edited = creature_of(controller.game, sheet.fitted(body).completed(body), bodies)
        controller.notify_library_changed(library.edit(edited._replace(id=latest.id) if latest else edited))

    subject = _subject_of(controller, creature) if creature else Subject(FormKind.CREATURE)
    sheet, side = creature.sheet if creature else None, side_last_used(controller.history)
    task = SheetTask(subject, sheet, bodies_with(controller, creature), save, side)
    if creature:
        task = task._replace(latest=lambda: library.latest_version(creature).sheet)
    open_sheet_dialog(window, controller, task)


def reopen_creature(window: QWidget, controller: Controller, key: str) -> None:
    """Reopen the sheet of the library creature whose unsaved edits are kept under `key`.

    Raise `InputError` if the creature is no longer in the library. An empty key stands for a new creature.
    """
    controller.library.sync()
    examples = (Creature(controller.game.id, sheet) for sheet in example_sheets(controller.game))
    creatures = (*controller.library.creatures(controller.game), *examples)
    creature = next((each for each in creatures if key in (f"id {each.id}", f"name {each.name}")), None)
    if key and creature is None:
        raise InputError(_("That creature is no longer in the library. The library’s Undo may bring it back."))
    edit_creature(window, controller, creature)
