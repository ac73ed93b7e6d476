"""This module makes the sheet fields that hold a number, such as armour, for each location of a body."""

from collections.abc import Callable

from core.base.i18n import _
from core.model.bodies import BodyPlan
from gui.forms.form import Field, Item
from gui.forms.number_editors import NumberEditor


def fields_by_location(
    key: str, body: BodyPlan, editor: Callable[[], NumberEditor], spared: str | None = None
) -> list[Item]:
    """Return a sheet's fields for a number, such as armour, at each body location.

    The list starts with an "Everywhere" field, which copies what is typed to every location but the `spared` one.
    """
    editors = {location: editor() for location in body.locations}
    everywhere = NumberEditor(None)
    for location, each in editors.items():
        if location.id != spared:
            everywhere.textEdited.connect(each.setText)
    return [
        Field("", _("Everywhere"), everywhere),
        *(Field(key, body.label_of(location.id), each, entry=location.id) for location, each in editors.items()),
    ]
