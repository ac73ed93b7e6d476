"""This module shows one skill or weapon of a sheet as a single line, which opens into an editor."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from core.base.codec import decode, encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.ids import Identified
from core.session.names import are_namesakes
from gui.forms.editors import TextEditor
from gui.forms.form import Field
from gui.forms.inline_form import InlineForm
from gui.forms.number_editors import NumberEditor
from gui.forms.record_editor import RecordEditor
from gui.forms.unsaved_input import FormContent, as_plain
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, row, scroll_to
from gui.widgets.button import Button, Chip, Look
from gui.widgets.keys import ENTER_KEYS
from gui.widgets.text import draw_fitted, draw_text, fold_mark, tooltip

T = TypeVar("T", bound=Identified)

_MOST_NUMBERS_ASKED = 3
_NAME_WIDTH = 170


class RowKind(NamedTuple, Generic[T]):
    """A `RowKind` tells a folding row how to describe, edit and store its type of value, such as a skill."""

    sentence: Callable[[T], str]
    # This function builds the full editor, given the buttons to put at the end of the editor's form.
    editor: Callable[[Sequence[QWidget]], RecordEditor[T]]
    # These are the labels, by field name, of the numbers that the GM is asked for on picking a preset.
    number_labels: Mapping[str, str]
    # This function saves a value in the GM's library.
    keep: Callable[[T], object]


def _find_numbers(holder: Any, labels: Mapping[str, str]) -> Iterator[tuple[Any, Any]]:
    """Yield the container and key of each value, at any depth of JSON data, whose key is in `labels`."""
    for key, inner in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if isinstance(inner, dict | list):
            yield from _find_numbers(inner, labels)
        elif key in labels:
            yield holder, key


def _without_phrase(plain: Mapping[str, Any]) -> dict[str, Any]:
    """Return a weapon's or a skill's JSON data without the phrase for its name. A skill's is on its own weapon."""
    kept = {key: each for key, each in plain.items() if key != "phrase"}
    return kept | {"weapon": _without_phrase(kept["weapon"])} if kept.get("weapon") else kept


class _BriefEditor(InlineForm, Generic[T]):
    """A `_BriefEditor` edits only the name and up to three numbers of a newly picked preset skill or weapon."""

    def __init__(self, value: T, labels: Mapping[str, str], tools: Sequence[QWidget]) -> None:
        plain = decode(encode(value), dict)
        places = list(_find_numbers(plain, labels))[-_MOST_NUMBERS_ASKED:]
        numbers = (
            Field(str(index), labels[key], NumberEditor(None, "∞") if key == "uses" else NumberEditor())
            for index, (_holder, key) in enumerate(places)
        )
        super().__init__([Field("name", _("Name"), TextEditor(), 2), *numbers], tools)
        self._kind, self._plain, self._places = type(value), plain, places
        self.set_values({"name": value.name} | {str(index): holder[key] for index, (holder, key) in enumerate(places)})

    def value(self) -> T:
        values = self.values()
        for index, (holder, key) in enumerate(self._places):
            holder[key] = values[str(index)]
        plain = self._plain if are_namesakes(values["name"], self._plain["name"]) else _without_phrase(self._plain)
        edited: T = decode(encode(plain | {"name": values["name"]}), self._kind)
        return edited


class _Header(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.sentence, self._is_open = "", "", False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def present(self, name: str, sentence: str, *, is_open: bool) -> None:
        self.name, self.sentence, self._is_open = name, sentence, is_open
        self.setAccessibleName(name)
        self.setAccessibleDescription(sentence)
        self.setToolTip(tooltip(f"{name}\n{sentence}"))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(_NAME_WIDTH), px(24))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, height = theme.colours(), self.height()
        with QPainter(self) as painter:
            draw_text(
                painter, QRect(2, 0, px(16), height), fold_mark(opened=self._is_open), colours.quiet, sizes.font()
            )
            ink = colours.accent if self.hasFocus() else colours.text
            draw_fitted(painter, QRect(px(20), 0, px(_NAME_WIDTH - 28), height), self.name, ink, sizes.font(bold=True))
            draw_text(
                painter, self.rect().adjusted(px(_NAME_WIDTH), 0, 0, 0), self.sentence, colours.quiet, sizes.font(13)
            )


class FoldingRow(Box, Generic[T]):
    """A `FoldingRow` shows a skill's or weapon's name and a one-line description. A click opens its editor below."""

    # This signal is emitted when the GM closes the row with Enter.
    finished = Signal()

    def __init__(self, value: T, kind: RowKind[T], remove_button: Callable[["FoldingRow[T]"], Button]) -> None:
        super().__init__("card")
        self._value, self._kind = value, kind
        self.editor: RecordEditor[T] | _BriefEditor[T] | None = None
        # An editor may return an untouched value in a different form, which must not count as an edit.
        self._value_as_opened: T | None = None
        self._typed_as_opened: FormContent | None = None
        self.header = _Header()
        self.header.clicked.connect(self._toggle)
        self._column = column(row(self.header, remove_button(self), grows=self.header), spacing=6, margin=6)
        self.setLayout(self._column)
        self.refresh()

    def value(self) -> T:
        edited = self.editor.value() if self.editor else self._value
        return self._value if edited == self._value_as_opened else edited

    def latest(self) -> T:
        """Return the row's skill or weapon as edited, or as it was before the edit if the row's fields are invalid."""
        with suppress(InputError):
            return self.value()
        return self._value

    def typed(self) -> FormContent:
        """Return the row's skill or weapon as JSON data, with its open editor's input if the GM has changed any."""
        entry = {"value": as_plain(self._value)}
        if self.editor and (fields := self.editor.typed()) != self._typed_as_opened:
            return entry | {"whole" if isinstance(self.editor, RecordEditor) else "brief": fields}
        return entry

    def retype(self, typed: FormContent) -> None:
        """Reopen the row's full or brief editor, and fill it with any unsaved input that `typed` returned."""
        for key, show_editor in (("whole", self.open), ("brief", self.ask_numbers)):
            if key in typed:
                show_editor()
                assert self.editor is not None
                self.editor.retype(typed[key])
                self.refresh()

    def refresh(self) -> None:
        value = self.latest()
        self.header.present(value.name, self._kind.sentence(value), is_open=isinstance(self.editor, RecordEditor))

    def _set_editor(self, editor: RecordEditor[T] | _BriefEditor[T] | None) -> None:
        if self.editor:
            self.editor.hide()
            self.editor.deleteLater()
        self.editor, self._value_as_opened = editor, None
        if editor:
            self._column.addWidget(editor)
            editor.show()
            editor.changed.connect(self.refresh)
            editor.fields[0].widget.setFocus(Qt.FocusReason.TabFocusReason)
            with suppress(InputError):
                self._value_as_opened = editor.value()
            self._typed_as_opened = editor.typed()
            scroll_to(editor)
        self.refresh()

    def ask_numbers(self) -> None:
        """Open the row's brief editor, which has only a name and a few numbers."""
        whole = Button(Chip(_("Open it all"), self.open, Look.OFFERED), 26)
        whole.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._set_editor(_BriefEditor(self._value, self._kind.number_labels, [whole]))

    def _accept_edits(self) -> bool:
        """Store the editor's value in the row and return True, or show why the edit is invalid and return False."""
        try:
            self._value = self.value()
        except InputError as error:
            assert self.editor is not None
            self.editor.show_error(error)
            return False
        return True

    def open(self) -> None:
        if not isinstance(self.editor, RecordEditor) and self._accept_edits():
            keep = Chip(_("Keep in the library"), self._keep_in_library, Look.OFFERED)
            self._keep_button = Button(keep, 26)
            editor = self._kind.editor([self._keep_button])
            editor.set_value(self._value)
            editor.changed.connect(lambda: self._keep_button.present(keep))
            self._set_editor(editor)

    def show_error(self, error: InputError) -> None:
        self.open()
        if isinstance(self.editor, RecordEditor):
            self.editor.show_error(error)

    def fold(self) -> bool:
        """Close the row's editor and return True. If its fields are invalid, show the error and return False."""
        if folded := self._accept_edits():
            self._set_editor(None)
        return folded

    def _toggle(self) -> None:
        if not isinstance(self.editor, RecordEditor):
            self.open()
        elif self.fold():
            self.header.setFocus()

    def _keep_in_library(self) -> None:
        assert self.editor is not None
        try:
            self._kind.keep(self.value())
        except InputError as error:
            self.editor.show_error(error)
        else:
            self._keep_button.present(self._keep_button.chip._replace(text=_("Kept ✓")))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self.fold():
            self.finished.emit()
