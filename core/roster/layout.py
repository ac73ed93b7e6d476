"""This module finds the tables in a roster's grid: their headers, and whether combatants are in rows or columns."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.games.roster_columns import GEAR, NAME, SHEET, Column, Keys
from core.roster.cells import is_numeral
from core.roster.grid import Cell, Grid, Row
from core.roster.headers import Headers

_ROWS_ABOVE_A_HEADER = 30
_HEADERS_DOWN_A_COLUMN = 200


class Fit(NamedTuple):
    """A `Fit` scores how well a row would serve as a table's header. The better fit compares as greater."""

    has_name: bool
    # `known` counts the different columns that the row's cells name, and `width` counts its filled cells.
    known: int
    has_required: bool
    width: int


class Table(NamedTuple):
    # This is the row right above the header if that row may be a title, and is empty otherwise.
    title: Row
    # These are the header's cells, and the text that they give each column.
    header_cells: list[Cell]
    header: dict[int, str]
    rows: list[Row]


def uncovered_cells(row: Row) -> list[Cell]:
    """Return the cells of a row, without the cells that are covered by a merged cell."""
    return [cell for cell in row.values() if not cell.covered]


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in uncovered_cells(row)]


def _fit(row: Row, headers: Headers) -> Fit:
    columns = headers.columns(_texts(row))
    return Fit(NAME in columns, len({*columns} - {None}), all(each in columns for each in headers.required), len(row))


def _best_row(grid: Grid, headers: Headers) -> Fit:
    first_rows = islice(grid.rows.values(), _ROWS_ABOVE_A_HEADER)
    return max((_fit(row, headers) for row in first_rows), default=Fit(False, 0, False, 0))


def best_fit(grid: Grid, headers: Headers) -> tuple[Fit, bool]:
    """Return the `Fit` of the likeliest header near the start of a grid, and whether that header runs down a column."""
    rows = islice(grid.rows.items(), _HEADERS_DOWN_A_COLUMN)
    corner = Grid({number: dict(islice(row.items(), _ROWS_ABOVE_A_HEADER)) for number, row in rows})
    across, down = _best_row(grid, headers), _best_row(corner.turned(), headers)
    runs_down = down.known > max(across.known, 1) and (down.has_name or across.known < 2)
    return down if runs_down else across, runs_down


def is_attack_or_skill_column(header: str, headers: Headers) -> bool:
    """Return whether a header's column belongs to an attack, a skill or gear, and not to the sheet itself."""
    column = headers.column(header)
    return column is not None and column.part != SHEET


def _is_header(row: Row, last_header: Row, headers: Headers) -> bool:
    cells = uncovered_cells(row)
    numbers = sum(is_numeral(cell.text) for cell in cells)
    if len(cells) < 2 or 3 * numbers > len(cells):
        return False
    fit = _fit(row, headers)
    if fit.has_name:
        columns = [headers.column(cell.text) for cell in cells]
        # Within a table, a row may well have a creature or a side called Enemy, and a weapon called Attack.
        if last_header and NAME not in columns and fit.known <= 2:
            return not numbers and fit.has_required and any(each and each.part == SHEET for each in columns)
        return fit.known > (numbers + 2 if numbers else 1)
    # A further row of a combatant may well have a skill called Parry and a weapon called Attack.
    above = (last_header.get(cell.column) for cell in cells)
    goes_on = all(each and is_attack_or_skill_column(each.text, headers) for each in above)
    return not (numbers or goes_on) and fit.known > max(1, len(cells) / 2)


def _header_rows(grid: Grid, headers: Headers) -> set[int]:
    """Return the row numbers of the headers of all the tables in a grid.

    If no row is plainly a header, the likeliest row is taken, so that the error can say which column it lacks.
    """
    found, last = set[int](), Row()
    for number, row in grid.rows.items():
        names_span_two_rows = any(
            cell.covered and index in row and not row[index].covered and headers.column(cell.text) == NAME
            for index, cell in grid.rows.get(number + 1, {}).items()
        )
        if (names_span_two_rows and not found) or _is_header(row, last, headers):
            found.add(number)
            last = row
    first_rows = list(islice(grid.rows, _ROWS_ABOVE_A_HEADER))
    if not any(_fit(grid.rows[number], headers).has_name for number in found):
        named = (number for number in first_rows if _fit(grid.rows[number], headers).has_name)
        if top := max(named, key=lambda number: len(grid.rows[number]), default=None):
            found.add(top)
    if not found and first_rows:
        found.add(max(first_rows, key=lambda each: (_fit(grid.rows[each], headers).known, len(grid.rows[each]) > 1)))
    repeated = {tuple(_texts(grid.rows[number])) for number in found}
    return {number for number, row in grid.rows.items() if tuple(_texts(row)) in repeated}


def _joins(title: Column | None, together: Column | None, alone: Column | None, *, is_beneath: bool) -> bool:
    """Return whether a group's title and a header below it are read together, as "armour" and "head" are.

    `title` and `alone` are the columns that the title and the header mean by themselves, and `together` is the column
    that they mean when joined. A title such as "Skills" must not turn the reflexes beneath it, or everything to its
    right, into skills. A unit beneath `counter Shots` must not become part of the counter's name.
    """
    if together is None or (title and title.keys is Keys.NAMES and title.word == together.word):
        return False
    by_location = together.keys in (Keys.LOCATIONS, Keys.LOCATIONS_OR_ALL)
    if alone:
        return is_beneath and (
            by_location or together.part == GEAR or (together.part == "attacks" and together.keys is None)
        )
    return is_beneath or by_location


def _under_groups(upper: Row, lower: Row, headers: Headers) -> dict[int, tuple[Cell, str]]:
    """Return the headers that join a title above them, as `head` under `armour` gives `armour head`.

    The result maps a column's number to the title's cell and the joined text. A CSV has no merged cells, so there a
    title stands only over the first column of its group.
    """
    columns = sorted({*upper, *lower})
    names = (cell.column for cell in (*upper.values(), *lower.values()) if headers.column(cell.text) == NAME)
    # A title that starts above the name column, or to the left of it, is the title of the whole table.
    first, group, joined = min(names, default=0), None, {}
    for column in columns:
        if (over := upper.get(column)) and not over.covered:
            group = over if column > first else None
        if group and (below := lower.get(column)) and not below.covered:
            text = f"{group.text} {below.text}"
            if headers.column(below.text) == NAME and over and is_attack_or_skill_column(group.text, headers):
                joined[column] = group, group.text
            elif _joins(
                headers.column(group.text),
                headers.column(text),
                headers.column(below.text),
                is_beneath=over is not None,
            ):
                joined[column] = group, text
    return joined


def _is_second_tier(upper: Row, lower: Row, headers: Headers) -> bool:
    """Return whether the row under a header continues the header: it has several cells, but no numeral and no name.

    Such a row cannot hold a further attack, since there is no combatant above it.
    """
    meanings = zip(upper, headers.columns([cell.text for cell in upper.values()]), strict=True)
    names = next((index for index, column in meanings if column == NAME), None)
    cells = uncovered_cells(lower)
    return bool(names) and len(cells) > 1 and not any(cell.column == names or is_numeral(cell.text) for cell in cells)


def _two_tiers(upper: Row, lower: Row, headers: Headers) -> Table:
    """Return a table, still without rows, whose header takes two lines.

    An unknown word in the lower line, such as "max", does not replace a known header above it.
    """
    grouped, header = _under_groups(upper, lower, headers), {cell.column: cell.text for cell in uncovered_cells(upper)}
    used = [
        cell
        for cell in uncovered_cells(lower)
        if cell.column in grouped or headers.column(cell.text) or not headers.column(header.get(cell.column, ""))
    ]
    header |= {cell.column: grouped[cell.column][1] if cell.column in grouped else cell.text for cell in used}
    return Table({}, [*upper.values(), *used], header, [])


def _one_tier(above: Row, row: Row, headers: Headers) -> Table:
    """Return a table, still without rows, whose header is `row`, joined with any group titles in the row `above`."""
    grouped = _under_groups(above, row, headers)
    header = {cell.column: cell.text for cell in uncovered_cells(row)}
    header |= {column: text for column, (_group, text) in grouped.items()}
    return Table({} if grouped else above, [*row.values(), *(group for group, _text in grouped.values())], header, [])


def _is_title(row: Row, table_above: Table, headers: Headers) -> bool:
    cells, header = uncovered_cells(row), table_above.header
    return len(cells) == 1 < len(header) and not is_attack_or_skill_column(header.get(cells[0].column, ""), headers)


def tables_in(grid: Grid, headers: Headers) -> Iterator[Table]:
    tops, second_tier = _header_rows(grid, headers), None
    table = Table({}, [], {}, [])
    for number, row in grid.rows.items():
        if number == second_tier:
            continue
        if number not in tops:
            table.rows.append(row)
            continue
        above = table.rows[-1] if table.rows else {}
        is_title = not table.header or _is_title(above, table, headers)
        below = grid.rows.get(number + 1, {})
        if table.header:
            yield table._replace(rows=table.rows[:-1]) if is_title else table
        if _is_second_tier(row, below, headers):
            table, second_tier = _two_tiers(row, below, headers)._replace(title=above if is_title else {}), number + 1
        else:
            table = _one_tier(above if is_title else {}, row, headers)
    if table.header:
        yield table
