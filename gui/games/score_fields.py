"""This module makes the fields for a sheet's scores, each of which says what it is and what is typical."""

from collections.abc import Callable

from core.base.i18n import _
from core.model.bodies import BodyPlan
from gui.forms.form import Field, Item
from gui.forms.number_editors import NumberEditor


def score_field(key: str, label: str, editor: NumberEditor, typical: tuple[int, int], meaning: str) -> Field:
    """Return the field for a score. The `typical` values are those of Kyusho's examples, and not the game's."""
    low, high = typical
    tip = _("{meaning} Our examples mostly have {low} to {high}.").format(meaning=meaning, low=low, high=high)
    hint = _("often {low}–{high}").format(low=low, high=high)
    return Field(key, label, editor, tip=tip, hint=hint, hint_in_brief=f"{low}–{high}")


def fields_by_location(
    key: str,
    body: BodyPlan,
    editor: Callable[[], NumberEditor],
    typical: tuple[int, int],
    meaning: str,
    spared: str | None = None,
) -> list[Item]:
    """Return a sheet's fields for a number, such as armour, at each body location.

    The list starts with an "Everywhere" field, which copies what is typed to every location but the `spared` one.
    """
    editors = {location: editor() for location in body.locations}
    everywhere = NumberEditor(None)
    for location, each in editors.items():
        if location.id != spared:
            everywhere.textEdited.connect(each.setText)
    first = score_field("", _("Everywhere"), everywhere, typical, meaning)
    return [
        first,
        *(Field(key, body.label_of(place.id), each, entry=place.id, tip=first.tip) for place, each in editors.items()),
    ]
