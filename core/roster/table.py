"""A spreadsheet's rows as sheets: a header, then a row for each combatant, and further rows for their attacks."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from core import limits
from core.bodies import BodyPlan
from core.errors import InputError
from core.game import Game
from core.games.registry import GAMES
from core.i18n import _, listed
from core.roster.cells import Marks, marks_for_whole_numbers, marks_shown_by
from core.roster.grids import Grid
from core.roster.headers import Headers
from core.roster.sheet_builder import Roster, RosterError, SheetBuilder, roster_of
from core.roster.vocabulary import meaning
from core.roster_columns import SHEET, Column, Holds
from core.session.party import require_room

_ROWS_ABOVE_A_HEADER = 30


class _Heading(NamedTuple):
    column: Column
    text: str
    marks: Marks


def _is_name(column: Column | None) -> bool:
    return column is not None and (column.part, column.field) == (SHEET, "name")


def _known(headers: Headers, row: list[str]) -> list[Column]:
    return [column for column in map(headers.column, row) if column]


def _header_row(grid: Grid, headers: Headers) -> int | None:
    filled = islice((index for index, row in enumerate(grid.rows) if any(row)), _ROWS_ABOVE_A_HEADER)
    known = {index: _known(headers, grid.rows[index]) for index in filled}
    candidates = [index for index, columns in known.items() if any(map(_is_name, columns))]
    return max(candidates, key=lambda index: len(known[index]), default=None)


def _place(row: int, header: str) -> str:
    return _("row {row}, column “{column}”").format(row=row, column=header)


class _Table:
    def __init__(self, grid: Grid, top: int, game: Game, bodies: Mapping[str, BodyPlan]) -> None:
        self._game, self._bodies = game, bodies
        self._header = grid.rows[top]
        self._rows = [(number, row) for number, row in enumerate(grid.rows[top + 1 :], top + 2) if any(row)]
        self._builders: list[SheetBuilder] = []
        self._faults: list[str] = []
        self._warnings: list[str] = []
        self._refuse_other_game()
        self._headings = self._read_header(top + 1, grid.delimiter)

    def _refuse_other_game(self) -> None:
        def fit(game: Game) -> tuple[int, bool]:
            return len(_known(Headers(game, self._bodies), self._header)), game is self._game

        if (best := max(GAMES.values(), key=fit)) is not self._game:
            message = _("These columns are for {other}, not for {game}.")
            raise InputError(message.format(other=best.labels.title(), game=self._game.labels.title()))

    def _cells(self, index: int) -> list[str]:
        return [row[index] for _number, row in self._rows if index < len(row) and row != self._header]

    def _read_header(self, number: int, delimiter: str) -> dict[int, _Heading]:
        headers = Headers(self._game, self._bodies)
        columns = {index: column for index, column in enumerate(map(headers.column, self._header)) if column}
        numeric = [index for index, column in columns.items() if column.holds in (Holds.WHOLE, Holds.NUMBER)]
        marks = marks_shown_by(cell for index in numeric for cell in self._cells(index))
        headings: dict[int, _Heading] = {}
        for index, column in columns.items():
            if twin := next((each for each in headings.values() if each.column == column), None):
                fault = _("This says the same as the column “{column}”.").format(column=twin.text)
                raise RosterError(
                    [_("{place}: {fault}").format(place=_place(number, self._header[index]), fault=fault)]
                )
            own = (
                marks_for_whole_numbers(self._cells(index), marks, delimiter) if column.holds is Holds.WHOLE else marks
            )
            headings[index] = _Heading(column, self._header[index], own)
        unknown = (index for index in range(len(self._header)) if index not in columns)
        if ignored := [self._header[index] or str(index + 1) for index in unknown if any(self._cells(index))]:
            self._warnings.append(_("Columns ignored: {names}").format(names=listed(ignored)))
        return headings

    def _fault(self, place: str, fault: str) -> None:
        self._faults.append(_("{place}: {fault}").format(place=place, fault=fault))

    def _read_row(self, number: int, row: list[str]) -> None:
        place = _("row {row}").format(row=number)
        if any(row[len(self._header) :]):
            self._fault(place, _("This row is longer than the header. Does a number or name hold the separator?"))
            return
        cells = {heading: row[index] if index < len(row) else "" for index, heading in self._headings.items()}
        named = any(cell and _is_name(heading.column) for heading, cell in cells.items())
        if named:
            require_room(len(self._builders) + 1)
            self._builders.append(SheetBuilder(self._game, self._bodies, place))
        for part in {heading.column.part for heading, cell in cells.items() if cell} - {SHEET}:
            if self._builders:
                self._builders[-1].begin(part, place)
        for (column, header, marks), cell in cells.items():
            if not cell:
                if named:
                    self._builders[-1].require(column, _place(number, header))
            elif named or (self._builders and column.part != SHEET):
                self._builders[-1].take(column, cell, marks, _place(number, header))
            else:
                self._fault(_place(number, header), _("This row has no name, so it can only add an attack or a skill."))

    def roster(self) -> Roster:
        for number, row in self._rows:
            first, *others = filter(None, row)
            remark = not others and (first.startswith("#") or len(row) == 1 < len(self._header) - 1)
            # A row of totals has nothing but figures, which tells it from a combatant who is called Total.
            totals = meaning("footer", first) and not any(map(str.isalpha, "".join(others)))
            if remark or totals:
                self._warnings.append(_("Row {row} was ignored: {text}").format(row=number, text=first[:80]))
            elif row != self._header:
                self._read_row(number, row)
            if len(self._faults) >= limits.LIST_LENGTH:
                break
        return roster_of(self._builders, self._faults, self._warnings)


def read_table(grids: list[Grid], game: Game, bodies: Mapping[str, BodyPlan]) -> Roster:
    """Reads the first of a workbook's sheets that has a header."""
    for grid in grids:
        if (top := _header_row(grid, Headers(game, bodies))) is not None:
            roster = _Table(grid, top, game, bodies).roster()
            if others := [each.name for each in grids if each is not grid and each.rows]:
                roster.warnings.append(_("Sheets ignored: {names}").format(names=listed(others)))
            return roster
    raise InputError(_("No header was found. A roster needs a row with a column called name, 名前 or nome."))
