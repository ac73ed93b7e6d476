"""This module turns a table into sheets. Under its header, each combatant has a row, plus rows for further attacks."""

from typing import NamedTuple

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _, join_sentences, listed_briefly
from core.games.registry import GAMES
from core.games.roster_columns import NAME, SHEET, SIDE, CellKind, Column
from core.roster.cells import Marks, is_dash, is_numeral, marks_for_whole_numbers, marks_shown_by
from core.roster.gathering import roster_of
from core.roster.grid import Cell, Grid, Row
from core.roster.headers import Headers, missing_column_message
from core.roster.layout import Table, best_fit, is_attack_or_skill_column, tables_in, uncovered_cells
from core.roster.ledger import Ledger
from core.roster.result import Roster, RosterError, at_place, excerpt, require_few_sheets
from core.roster.sheet_builder import NotedCell, Place, SheetBuilder
from core.roster.sides import Sides, section_side
from core.roster.vocabulary import meaning

_REMARK_MARKS = tuple("#*†※")


class _Heading(NamedTuple):
    column: Column
    text: str
    marks: Marks


def _further_rows() -> str:
    return _("A further attack, skill or piece of gear goes on a row of its own, with no name, under the same columns.")


class _Reader:
    def __init__(self, grid: Grid, headers: Headers) -> None:
        self._grid, self._headers = grid, headers
        self._ledger, self._sides = Ledger(grid), Sides(grid)
        self._builders: list[SheetBuilder] = []
        self._faults: list[str] = []
        self._warnings: list[str] = []
        self._nameless_rows: list[str] = []
        # Each of these names is alone in its row, so it could be a heading or a combatant who is still unfinished.
        self._lone_names: list[Cell] = []
        self._ignored_columns: dict[str, None] = {}
        # Each message here names the required column that an unreadable table lacks.
        self._missing_columns: list[str] = []
        # These three fields belong to the table being read. Rows with no name add to `_current`.
        self._headings: dict[int, _Heading] = {}
        self._width = 0
        self._current: SheetBuilder | None = None

    def _place(self, row: int, header: str) -> Place:
        where, field = self._grid.row_label(row), excerpt(header)
        both = _("{place}, row “{header}”") if self._grid.transposed else _("{place}, column “{header}”")
        return Place(both.format(place=where, header=field), where, field)

    def _columns_of(self, header: dict[int, str]) -> tuple[dict[int, str], dict[int, Column | None]]:
        """Return two dictionaries keyed by column number: each header's text, and the `Column` that it means, or None.

        A repeated header gets its position, such as "(column F)", added to its text, so that the GM can tell the
        repeats apart.
        """
        first = {text: index for index, text in reversed(header.items())}
        labels = {
            index: text
            if first[text] == index
            else _("{text} ({place})").format(text=text, place=self._grid.column_label(index))
            for index, text in header.items()
        }
        columns = dict(zip(labels, self._headers.columns(list(labels.values())), strict=True))
        for index, text in header.items():
            if first[text] != index and not self._headers.is_set_by_gm(labels[index]):
                columns[index] = self._headers.column(text) if self._headers.is_known(text) else None
        return labels, columns

    def _read_header(self, table: Table) -> bool:
        """Work out what each column of a table means, and return whether the table has all the required columns."""
        top = table.header_cells[0].row
        self._width = self._grid.widths.get(top, 0)
        below: dict[int, list[Cell]] = {}
        for row in table.rows:
            for cell in uncovered_cells(row):
                below.setdefault(cell.column, []).append(cell)
        unnamed = (index for index in below if index not in table.header and not 0 < self._width < index)
        header = dict(sorted((table.header | {index: self._grid.column_label(index) for index in unnamed}).items()))
        header, columns = self._columns_of(header)
        self._headers.seen |= {header[index]: column for index, column in columns.items()}
        if missing := next((each for each in self._headers.required if each not in columns.values()), None):
            self._missing_columns.append(
                at_place(self._grid.row_label(top), missing_column_message(missing, list(header.values())))
            )
            return False
        self._ledger.account_for(table.header_cells)
        for index in (index for index, column in columns.items() if not column and index in table.header):
            self._ignored_columns[excerpt(header[index])] = None
            self._ledger.account_for(below.get(index, ()))
        texts = {index: [cell.text for cell in below.get(index, ())] for index in columns}
        self._set_headings(top, {index: (each, header[index]) for index, each in columns.items() if each}, texts)
        return True

    def _set_headings(self, top: int, known: dict[int, tuple[Column, str]], texts: dict[int, list[str]]) -> None:
        marks = marks_shown_by(text for index, each in known.items() if each[0].is_numeric for text in texts[index])
        first: dict[Column, int] = {}
        self._headings = {}
        for index, (column, header) in known.items():
            if (twin := first.setdefault(column, index)) != index:
                fault = _("This says the same as the column “{column}”.").format(column=excerpt(known[twin][1]))
                advice = "" if column.part == SHEET else _further_rows()
                raise RosterError([at_place(self._place(top, header).text, join_sentences([fault, advice]))])
            is_whole = column.holds is CellKind.WHOLE
            own = marks_for_whole_numbers(texts[index], marks, self._grid.delimiter) if is_whole else marks
            self._headings[index] = _Heading(column, header, own)
        self._sides.take_column(texts[first[SIDE]] if SIDE in first else [])

    def _read_lone_cell(self, cell: Cell, row: Row) -> bool:
        """Handle a row with one filled cell if it is a heading or a remark. Return False if it is combatant data."""
        if cell.text.startswith(_REMARK_MARKS) and not self._sides.could_head_a_section(cell):
            return True
        filled = {index: each for index, each in row.items() if index in self._headings}
        if any(each.text != cell.text for each in filled.values()):
            return False
        heading = self._headings.get(cell.column)
        spans_the_table = len(filled) > 1 or self._grid.widths.get(cell.row) == 1 < self._width - 1
        is_data = heading and (heading.column.part != SHEET or (heading.column.is_numeric and is_numeral(cell.text)))
        if is_data and not spans_the_table:
            return False
        is_name = heading is not None and heading.column == NAME
        if is_name and not spans_the_table and self._headers.required == [NAME] and not section_side(cell.text):
            if len(self._headings) > 1:
                doubt = _("“{name}” has nothing but a name. It was taken for a combatant, and not for a heading.")
                self._warnings.append(at_place(self._grid.row_label(cell.row), doubt.format(name=excerpt(cell.text))))
            return False
        if is_name or spans_the_table or cell.column < min(self._headings) or section_side(cell.text):
            self._take_heading(cell)
        if is_name and not spans_the_table and not section_side(cell.text):
            self._lone_names.append(cell)
        return True

    def _take_heading(self, cell: Cell) -> None:
        """Stop adding rows to the last combatant, since a section's heading follows, and note any side that it names.

        In a table of names alone, the heading could have been a name, so there it is still reported as unused.
        """
        self._current = None
        if self._sides.take_heading(cell) and len(self._headings) != 1:
            self._ledger.account_for([cell])

    def _warn_of_swallowed_rows(self, cell: Cell) -> None:
        lines, delimiter = cell.text.split("\n")[1:], self._grid.delimiter
        if self._width > 1 and any(line.count(delimiter) >= self._width - 1 for line in lines):
            warning = _("One cell holds what look like further rows. Is a quotation mark astray? {text}")
            self._warnings.append(at_place(self._grid.row_label(cell.row), warning.format(text=excerpt(cell.text))))

    def _begin_combatant(self, name: Cell, cells: dict[_Heading, Cell]) -> SheetBuilder:
        require_few_sheets(len(self._builders) + 1)
        builder = SheetBuilder(self._headers, self._grid.row_label(name.row))
        self._builders.append(builder)
        given = {heading.column: cell.text for heading, cell in cells.items()}
        if side := self._sides.side_for(name.text, given.get(SIDE)):
            builder.take(SIDE, side, Marks(), self._place(name.row, SIDE.word))
        for column in self._headers.required:
            if column not in given:
                header = next(each.text for each in self._headings.values() if each.column == column)
                builder.unfinished = NotedCell(self._place(name.row, header), "", _("No hit points are given."))
        return builder

    def _read_cells(self, cells: dict[_Heading, Cell]) -> None:
        own = {heading: cell for heading, cell in cells.items() if not cell.covered}
        name = next((cell for heading, cell in own.items() if heading.column == NAME), None)
        has_figures = any(heading.column.part == SHEET and heading.column.is_numeric for heading in own)
        if name and (has_figures or not is_dash(name.text)):
            self._current = self._begin_combatant(name, cells)
        elif has_figures and all(heading.column != NAME for heading in cells):
            self._leave_out_nameless(list(own.values()))
        else:
            if has_figures:
                self._refuse_under_merged_name(own)
            parts = {heading.column.part for heading in own} - {SHEET}
            cells = {heading: cell for heading, cell in cells.items() if heading.column.part in parts}
        if builder := self._current:
            for part in {heading.column.part for heading in cells} - {SHEET}:
                builder.begin(part)
            for (column, header, marks), cell in cells.items():
                builder.take(column, cell.text, marks, self._place(cell.row, header))
            self._ledger.account_for(cells.values())

    def _leave_out_nameless(self, cells: list[Cell]) -> None:
        """List a row that has a combatant's numbers but no name. Further rows below it belong to nobody."""
        self._current = None
        # Past this limit the ledger lists the rows, more briefly.
        if len(self._nameless_rows) < limits.LIST_LENGTH:
            told = _("No name is given, so this was left out: {text}")
            told = told.format(text=listed_briefly([excerpt(cell.text) for cell in cells]))
            self._nameless_rows.append(at_place(self._grid.row_label(cells[0].row), told))
            self._ledger.account_for(cells)

    def _warn_of_lone_names(self) -> None:
        told, guessed = _("“{name}” has no hit points, so it was taken for a heading."), self._sides.guessed_headings
        for cell in self._lone_names[: limits.LIST_LENGTH]:
            if cell not in guessed:
                self._warnings.append(at_place(self._grid.row_label(cell.row), told.format(name=excerpt(cell.text))))
                self._ledger.account_for([cell])

    def _refuse_under_merged_name(self, cells: dict[_Heading, Cell]) -> None:
        for heading, cell in cells.items():
            if heading.column.part == SHEET:
                fault = _("This row has no name, so it can only add an attack, a skill or a piece of gear.")
                self._faults.append(at_place(self._place(cell.row, heading.text).text, fault))

    def _read_row(self, row: Row) -> None:
        if not (own := uncovered_cells(row)) or all(is_dash(cell.text) for cell in own):
            self._ledger.account_for(own)
            return
        first, *others = own
        if not others and self._read_lone_cell(first, row):
            return
        # A row of totals has nothing but figures, which tells it from a combatant who is called Total.
        if meaning("footer", excerpt(first.text)) and not any(map(str.isalpha, "".join(cell.text for cell in others))):
            return
        if 0 < self._width < own[-1].column:
            fault = _("This row is longer than the header. Does a number or name hold the separator?")
            self._faults.append(at_place(self._grid.row_label(first.row), fault))
            return
        cells = {self._headings[index]: cell for index, cell in row.items() if index in self._headings}
        for heading, cell in list(cells.items()):
            self._warn_of_swallowed_rows(cell)
            if is_dash(cell.text) and heading.column != NAME and heading.column.holds is not CellKind.NOTE:
                self._ledger.account_for([cells.pop(heading)])
        self._read_cells(cells)

    def roster(self) -> Roster:
        for table in tables_in(self._grid, self._headers):
            self._current = None
            self._sides.end_table()
            if len(title := uncovered_cells(table.title)) == 1:
                self._take_heading(title[0])
            if self._read_header(table):
                for row in table.rows:
                    if len(self._faults) < limits.LIST_LENGTH:
                        self._read_row(row)
        if self._missing_columns and not (self._builders or self._faults):
            raise RosterError(self._missing_columns)
        self._ledger.account_for(self._sides.guessed_headings)
        self._warn_of_lone_names()
        ignored = list(self._ignored_columns)
        if any(is_attack_or_skill_column(header.rstrip("23456789"), self._headers) for header in ignored):
            self._warnings.append(_further_rows())
        message = _("Rows ignored: {names}") if self._grid.transposed else _("Columns ignored: {names}")
        columns = [message.format(names=listed_briefly(ignored))] if ignored else []
        warnings = [*self._missing_columns, *self._sides.warnings(), *self._warnings, *columns, *self._ledger.unused()]
        return roster_of(self._builders, self._faults, [*self._nameless_rows, *warnings])


def _refuse_other_game(grid: Grid, ours: Headers) -> None:
    """Raise `InputError` if a roster's headers fit the other game better, unless the GM has set a header's meaning.

    Many games have a "speed" or a "defence". So a table is ours if it has the required columns and any column that
    only our game has, however many of its other headers the other game knows.
    """
    our_fit = best_fit(grid, ours)[0]
    for other in (Headers(game, ours.bodies, {}) for game in GAMES.values() if game is not ours.game):
        if (fit := best_fit(grid, other)[0]).has_required and fit.known > our_fit.known:
            header = list(next(tables_in(grid, other)).header.values())
            meanings = zip(ours.columns(header), other.columns(header), strict=True)
            is_ours = our_fit.has_required and any(own and not others for own, others in meanings)
            if not is_ours and not any(map(ours.is_set_by_gm, header)):
                ours.seen |= {text: ours.column(text) for text in header}
                message = _("These columns are for {other}, not for {game}.")
                raise InputError(message.format(other=other.game.labels.title(), game=ours.game.labels.title()))


def read_table(grid: Grid, headers: Headers) -> Roster:
    _fit, runs_down = best_fit(grid, headers)
    grid = grid.turned() if runs_down else grid
    _refuse_other_game(grid, headers)
    return _Reader(grid, headers).roster()
