"""This module edits a sheet's counters, each with its value and perhaps a maximum."""

from collections.abc import Mapping
from typing import Any

from core.base.i18n import _
from core.base.values import require_distinct
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Item, Values
from gui.forms.list_editor import FormList
from gui.forms.number_editors import NumberEditor, ScoreEditor


def _fields() -> list[Item]:
    tip = _("A rest fills a counter that has a maximum, and so can a skill.")
    return [
        Field("name", _("Name"), TextEditor(), 3),
        Field("value", _("Value"), ScoreEditor(None, _("full"))),
        Field("limit", _("Maximum"), NumberEditor(None, _("none")), tip=tip),
    ]


class CountersEditor(FormList):
    """A `CountersEditor` has the counters' values as its own value, and gives their maximums in `limits`."""

    def __init__(self, limits: Mapping[str, int]) -> None:
        super().__init__(_("+ Counter"), _fields, 5)
        self._given_limits = limits

    def _counters(self) -> list[Values]:
        counters: list[Values] = super().value()
        require_distinct([each["name"] for each in counters], "")
        return counters

    def value(self) -> dict[str, int]:
        return {
            each["name"]: (each["limit"] or 0) if each["value"] is None else each["value"] for each in self._counters()
        }

    def limits(self) -> dict[str, int]:
        return {each["name"]: each["limit"] for each in self._counters() if each["limit"] is not None}

    def set_value(self, value: Any) -> None:
        limits = self._given_limits
        super().set_value([{"name": name, "value": each, "limit": limits.get(name)} for name, each in value.items()])

    def add_missing(self, limits: Mapping[str, int]) -> None:
        """Add each of these counters that the list lacks, filled to its maximum."""
        present = {str(each.form.fields[0].editor.value()).casefold() for each in self.rows}
        for name, most in limits.items():
            if name.casefold() not in present:
                self._add({"name": name, "value": most, "limit": most})
                self._note_change()
