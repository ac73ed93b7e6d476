"""This module holds an import's controls, which set the workbook's sheet, the encoding and what each column means."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.base.decoding import ENCODINGS
from core.base.i18n import _, pgettext
from core.roster.headers import Headers, header_for
from core.roster.reading import RosterReader
from core.roster.result import Options, excerpt
from gui.forms.editors import ChoiceEditor
from gui.forms.unsaved_input import note_edit
from gui.style.sizes import px
from gui.widgets.boxes import row
from gui.widgets.text import Label

_WIDEST_CHOICE = 240


class ImportChoices(QWidget):
    changed = Signal()

    def __init__(self, language: str, options: Options) -> None:
        super().__init__()
        self._language = language
        self.options = options
        self._headers: Headers | None = None
        self._labels: dict[ChoiceEditor, Label] = {}
        self.sheet = self._choice(pgettext("of a workbook", "Sheet"))
        self.encoding = self._choice(_("Encoding"))
        self.header = self._choice(_("Column"))
        self.meaning = self._choice(_("Read as"))
        self.setLayout(line := row(spacing=12))
        for editor, label in self._labels.items():
            line.addWidget(label)
            line.addWidget(editor, stretch=1)
        line.addStretch(0)
        self.sheet.activated.connect(lambda: self._change(self.options._replace(sheet=self.sheet.value())))
        self.encoding.activated.connect(lambda: self._change(self.options._replace(encoding=self.encoding.value())))
        self.header.activated.connect(self._follow_header)
        self.meaning.activated.connect(self._give_meaning)

    def _choice(self, label: str) -> ChoiceEditor:
        editor = ChoiceEditor({})
        editor.setAccessibleName(label)
        editor.setMaximumWidth(px(_WIDEST_CHOICE))
        self._labels[editor] = Label(label, "quiet")
        return editor

    def _show(self, editor: ChoiceEditor, shown: bool) -> None:
        editor.setVisible(shown)
        self._labels[editor].setVisible(shown)

    def _change(self, options: Options) -> None:
        self.options = options
        self.changed.emit()
        note_edit(self)

    def _give_meaning(self) -> None:
        self._change(
            self.options._replace(meanings={**self.options.meanings, self.header.value(): self.meaning.value()})
        )

    def present(self, reader: RosterReader) -> None:
        self.sheet.set_options({name: excerpt(name) for name in reader.sheets})
        self.sheet.set_value(reader.sheet)
        self.encoding.set_options(ENCODINGS if reader.encoding else {None: "", **ENCODINGS})
        self.encoding.set_value(reader.encoding)
        chosen = self.header.value() if self.header.count() else None
        self._headers, seen = reader.headers, reader.headers.seen
        # Headers that were not understood come first, and stay first once the GM has said what they mean.
        order = sorted(seen, key=lambda header: seen[header] is not None and header not in self.options.meanings)
        self.header.set_options({header: excerpt(header) for header in order})
        self.header.set_value(chosen)
        self._follow_header()
        shown = {self.sheet: len(reader.sheets) > 1, self.encoding: reader.has_encoding}
        shown |= {self.header: bool(seen), self.meaning: bool(seen)}
        for editor, is_shown in shown.items():
            self._show(editor, is_shown)
        self.setVisible(any(shown.values()))

    def _follow_header(self) -> None:
        if self._headers and self.header.count():
            header = self.header.value()
            meanings = {column: excerpt(header_for(column, self._language)) for column in self._headers.choices(header)}
            self.meaning.set_options({None: _("Not used"), **meanings})
            self.meaning.set_value(self._headers.seen[header])
