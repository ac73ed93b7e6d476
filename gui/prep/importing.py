"""This module holds the import dialog, which previews a roster before anything is added to the fight or the library."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.base.codec import Picture, convert
from core.base.decoding import ENCODINGS
from core.base.errors import InputError, KyushoError
from core.base.i18n import _, join_sentences, listed, listed_briefly
from core.base.values import replace, require_distinct
from core.games.roster_columns import COUNT, SIDE
from core.model.sheets import PARTY, Sheet, side_choices
from core.roster.column_memory import meanings_to_remember, remembered_meanings
from core.roster.describing import described_numbers, differences
from core.roster.headers import Headers, header_for
from core.roster.reading import RosterReader
from core.roster.result import Options, Roster
from core.session.commands.combatants import AddCombatants
from core.storage.kept_forms import FormKind, Subject
from core.storage.library_records import creature_of
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import ChoiceEditor, FlagEditor
from gui.forms.unsaved_input import FormContent, FormKeeper
from gui.portraits.pictures import default_crop, portrait_from, read_picture
from gui.prep.import_choices import ImportChoices
from gui.prep.sheet_rows import SheetListing, SheetRow
from gui.style.sizes import px
from gui.widgets.boxes import column
from gui.widgets.button import Look
from gui.widgets.text import Label

_NAMES_TOLD = 8


def _with_portraits(roster: Roster) -> Roster:
    """Return an imported roster with each picture that came with it cropped into its sheet's portrait.

    A picture that cannot be used adds a warning, and its sheet is still imported.
    """

    @cache
    def portrait(read: Callable[[], bytes]) -> Picture:
        image = read_picture(read())
        return portrait_from(image, default_crop(image))

    entries, warnings = list(roster.entries), list(roster.warnings)
    for index, read in roster.pictures.items():
        sheet, copies = entries[index]
        try:
            entries[index] = replace(sheet, portrait=portrait(read)), copies
        except KyushoError as error:
            warnings.append(_("{name} has no portrait. {reason}").format(name=sheet.name, reason=error))
    return Roster(entries, warnings)


class ImportDialog(Dialog):
    # This signal carries the `Outcome` of adding the roster to the library.
    kept_in_library = Signal(object)
    # This signal carries the column meanings to remember for later imports. It fires when the roster is accepted.
    meanings_learned = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        source: str,
        key: str,
        language: str,
        remembered: Mapping[str, str],
        read: Callable[[RosterReader], Roster],
    ) -> None:
        super().__init__(parent, _("Import: {source}").format(source=source), 960, 560)
        self._controller, self._language, self._read = controller, language, read
        state = controller.state
        self._remembered, self._headers = remembered, Headers(state.game, state.bodies, {})
        self._roster = Roster([], [])
        self._heading = Label(wrap=True)
        self.choices = ImportChoices(language, Options(meanings=remembered_meanings(remembered, self._headers)))
        self.listing = SheetListing(self.windowTitle(), state.game)
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName(_("Warnings"))
        self.replaces = Label("", "accent", 13, wrap=True)
        self.side = ChoiceEditor({None: _("As listed"), **side_choices(state.fight.sides())})
        self.side.setAccessibleName(_("Side"))
        self.side.setSizeAdjustPolicy(ChoiceEditor.SizeAdjustPolicy.AdjustToContents)
        self.hidden = FlagEditor(_("Add as hidden"))
        to_library = self.button(_("Add to the library"), self._add_to_library)
        self._to_fight = self.button(_("Add to the fight"), self._add_to_fight, Look.CHOSEN)
        tools = [to_library, Label(_("Side")), self.side, self.hidden]
        self._roster_widgets: list[QWidget] = [self.listing, self._to_fight, *tools]
        shown = column(self.listing, self.remarks, spacing=10)
        items = (self._heading, self.choices, shown, self.replaces)
        self.keeper = FormKeeper(controller, self)
        self.lay_out(*items, grows=shown, tools=tools, main=self._to_fight, draft=True)
        self.side.currentIndexChanged.connect(self._list_entries)
        self.choices.changed.connect(self._read_again)
        self.accepted.connect(self._emit_meanings)
        self._read_again()
        self.keeper.begin(Subject(FormKind.IMPORT, key), self.windowTitle())
        (self._to_fight if self._roster.entries else self.remarks).setFocus()

    def typed(self) -> FormContent:
        options = self.choices.options
        meanings = {header: column and header_for(column, "en") for header, column in options.meanings.items()}
        chosen = {"sheet": options.sheet, "encoding": options.encoding, "meanings": meanings}
        return chosen | {"side": self.side.typed(), "hidden": self.hidden.typed()}

    def retype(self, typed: FormContent) -> None:
        typed = self.typed() | typed
        meanings = convert(typed["meanings"], dict[str, str | None])
        self.choices.options = Options(
            convert(typed["sheet"], str | None),
            next((each for each in ENCODINGS if each == typed["encoding"]), None),
            {header: self._headers.column(meant) if meant else None for header, meant in meanings.items()},
        )
        self.side.retype(typed["side"])
        self.hidden.retype(typed["hidden"])
        self._read_again()

    def _read_again(self) -> None:
        state = self._controller.state
        how_to_pick = _("If the text looks wrong or cannot be read, pick another encoding under “Encoding”, above.")
        reader = RosterReader(state.game, state.bodies, self.choices.options, how_to_pick)
        try:
            self._roster = _with_portraits(self._read(reader))
            self._heading.say(_("This is what Kyusho understood. Check the names and the numbers."), "quiet")
        except KyushoError as error:
            self._roster = Roster([], [str(error)])
            advice = _("Mend what is named here, or say what a column is.") if reader.headers.seen else ""
            self._heading.say(join_sentences([_("Nothing was imported."), advice]), "harm")
        has_roster = bool(self._roster.entries)
        self.choices.present(reader)
        remarks = [*self._hints(reader.headers), *self._roster.warnings]
        self.remarks.setPlainText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        self.remarks.setMaximumHeight(px(120) if has_roster else self.maximumHeight())
        for widget in self._roster_widgets:
            widget.setVisible(has_roster)
        self._to_fight.setEnabled(has_roster)
        self.fault.hide()
        self._list_entries()

    def _hints(self, headers: Headers) -> Iterator[str]:
        for header, meant in remembered_meanings(self._remembered, self._headers).items():
            if meant and headers.seen.get(header) == meant:
                told = _("“{header}” is read as {meaning}, as in an earlier import.")
                yield told.format(header=header, meaning=header_for(meant, self._language))
        if {sheet.side for sheet, _copies in self._roster.entries} == {PARTY} and SIDE not in headers.seen.values():
            yield _("All of these are in the party. If they are enemies, pick their side below.")
        present = {each.name for each in self._controller.state.scene.combatants}
        if again := [sheet.name for sheet, _copies in self._roster.entries if sheet.name in present]:
            told = _("Already in this fight, which would get a numbered copy: {names}")
            yield told.format(names=listed_briefly(again, _NAMES_TOLD))

    def _emit_meanings(self) -> None:
        self.meanings_learned.emit(meanings_to_remember(self._remembered, self.choices.options.meanings, self._headers))

    def _replaced(self) -> list[str]:
        game, library = self._controller.game, self._controller.library
        library.sync()
        kept = {each.name: each.sheet for each in library.creatures(game)}
        pairs = ((kept[sheet.name], sheet) for sheet, _copies in self._entries if kept.get(sheet.name, sheet) != sheet)
        changes = ((new.name, listed(differences(game, old, new, self._language))) for old, new in pairs)
        return [
            _("{name} ({changes})").format(name=name, changes=fields) if fields else name for name, fields in changes
        ]

    @property
    def _entries(self) -> list[tuple[Sheet, int]]:
        """Return each imported sheet with its number of copies, moved to the side that the GM picked, if any.

        The GM can pick a side because a virtual tabletop's file does not tell monsters from the party.
        """
        return [
            (replace(sheet, side=self.side.value() or sheet.side), copies) for sheet, copies in self._roster.entries
        ]

    def _list_entries(self) -> None:
        state = self._controller.state
        self.listing.present_sheets(
            [
                SheetRow(
                    sheet,
                    state.bodies,
                    f"{sheet.name} ×{copies}" if copies > 1 else sheet.name,
                    described_numbers(state.game, sheet, self._language),
                )
                for sheet, copies in self._entries
            ]
        )
        replaced = self._replaced()
        warning = _("“Add to the library” would replace: {names}. The library’s Undo brings them back.")
        self.replaces.say(warning.format(names=listed_briefly(replaced, _NAMES_TOLD)))
        self.replaces.setVisible(bool(replaced))

    def _add_to_fight(self) -> None:
        try:
            self._controller.do(AddCombatants(self._entries, hidden=self.hidden.value()))
        except InputError as error:
            if error.field != COUNT:
                raise
            raise InputError(
                join_sentences([error.message, _("Add them to the library, and take from there.")])
            ) from error
        self.accept()

    def _add_to_library(self) -> None:
        state = self._controller.state
        creatures = [creature_of(state.game, sheet, state.bodies) for sheet, _copies in self._entries]
        try:
            require_distinct([creature.name for creature in creatures], "")
        except InputError as error:
            raise InputError(error.message) from error
        outcome = self._controller.library.put(creatures)
        self.accept()
        self.kept_in_library.emit(outcome)
