"""This module edits one struct, such as a skill or an effect, in an inline form."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from gui.forms.form import Field, Item, Values
from gui.forms.inline_form import InlineForm
from gui.forms.unsaved_input import FormContent, as_plain, from_plain

T = TypeVar("T", bound=Struct)


class RecordEditor(InlineForm, Generic[T]):
    """A `RecordEditor` edits one struct. Any part of the struct that has no field, such as an id, is left unchanged."""

    def __init__(
        self,
        kind: type[T],
        items: Iterable[Item],
        tools: Sequence[QWidget] = (),
        *,
        more: str = "",
        below: Field | None = None,
    ) -> None:
        super().__init__(items, tools, more=more, below=below)
        self.kind = kind
        self._without_fields: Values = {}
        self._given: T | None = None

    def typed(self) -> FormContent:
        return super().typed() | {"given": as_plain(self._given)}

    def retype(self, typed: object) -> None:
        self.set_value(from_plain(convert(typed, FormContent).get("given"), self.kind | None))
        super().retype(typed)

    def to_fields(self, value: T) -> Values:
        """Turn a struct into the values of the form's fields. A subclass overrides this if the two differ."""
        return asdict(value)

    def from_fields(self, values: Values) -> Values:
        """Turn the values of the form's fields into the values of the struct's fields."""
        return values

    def set_value(self, value: T | None) -> None:
        if value is not None:
            self._given = value
            values, shown = self.to_fields(value), {field.key for field in self.fields}
            self._without_fields = {key: each for key, each in values.items() if key not in shown and each is not UNSET}
            self.set_values(values)

    def value(self) -> T:
        values = self.from_fields(self._without_fields | self.values())
        # An empty field takes the struct's default, and is an error if the struct has no default for it.
        return convert({key: each for key, each in values.items() if each is not None and each != {}}, self.kind)
