"""Finding the tables in a grid: which way they run, where each begins, and what its header says."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.roster.cells import is_numeral
from core.roster.grid import Cell, Grid, Row
from core.roster.headers import Headers
from core.roster_columns import NAME

_ROWS_ABOVE_A_HEADER = 30
_HEADERS_DOWN_A_COLUMN = 200


class Fit(NamedTuple):
    """How well a row would do as a header. The better one is the greater."""

    has_name: bool
    known: int
    has_required: bool
    width: int


class Table(NamedTuple):
    # The row that is right above the header, if it may be a title.
    title: Row
    # The header's cells, and the text that they give each column.
    header_cells: list[Cell]
    header: dict[int, str]
    rows: list[Row]


def own_cells(row: Row) -> list[Cell]:
    return [cell for cell in row.values() if not cell.covered]


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in own_cells(row)]


def _fit(row: Row, headers: Headers) -> Fit:
    columns = headers.columns(_texts(row))
    return Fit(NAME in columns, len({*columns} - {None}), all(each in columns for each in headers.required), len(row))


def _best_row(grid: Grid, headers: Headers) -> Fit:
    first_rows = islice(grid.rows.values(), _ROWS_ABOVE_A_HEADER)
    return max((_fit(row, headers) for row in first_rows), default=Fit(False, 0, False, 0))


def best_fit(grid: Grid, headers: Headers) -> tuple[Fit, bool]:
    """How well the start of the grid has a header, and whether that runs down a column."""
    rows = islice(grid.rows.items(), _HEADERS_DOWN_A_COLUMN)
    corner = Grid({number: dict(islice(row.items(), _ROWS_ABOVE_A_HEADER)) for number, row in rows})
    across, down = _best_row(grid, headers), _best_row(corner.turned(), headers)
    runs_down = down.known > max(across.known, 1) and (down.has_name or across.known < 2)
    return down if runs_down else across, runs_down


def _is_header(row: Row, headers: Headers) -> bool:
    texts = _texts(row)
    numbers = sum(map(is_numeral, texts))
    if len(texts) < 2 or 3 * numbers > len(texts):
        return False
    fit = _fit(row, headers)
    return fit.known > max(1, numbers) and (fit.has_name or (2 * fit.known > len(texts) and not numbers))


def _header_rows(grid: Grid, headers: Headers) -> set[int]:
    """Where no row is plainly a header, the likeliest is taken, so that a refusal can say what it lacks."""
    found = {number for number, row in grid.rows.items() if _is_header(row, headers)}
    first_rows = list(islice(grid.rows, _ROWS_ABOVE_A_HEADER))
    if not any(_fit(grid.rows[number], headers).has_name for number in found):
        named = (number for number in first_rows if _fit(grid.rows[number], headers).has_name)
        if top := max(named, key=lambda number: len(grid.rows[number]), default=None):
            found.add(top)
    if not found and first_rows:
        found.add(max(first_rows, key=lambda each: (_fit(grid.rows[each], headers).known, len(grid.rows[each]) > 1)))
    repeated = {tuple(_texts(grid.rows[number])) for number in found}
    return {number for number, row in grid.rows.items() if tuple(_texts(row)) in repeated}


def _under_groups(upper: Row, lower: Row, headers: Headers) -> dict[int, tuple[Cell, str]]:
    """`armour head` for a `head` under `armour`, by column. In a CSV, a group's title stands over its first."""
    group, title, joined, first = None, None, {}, min(lower, default=0)
    for column in sorted({*upper, *lower}):
        group, below = upper.get(column, group), lower.get(column)
        # What stands over the names is a title, and not a group.
        if below and headers.column(below.text) == NAME and column == first:
            group, title = None, upper.get(column)
        elif group and below and not below.covered and not (title and group.text == title.text):
            text = f"{group.text} {below.text}"
            if headers.column(text):
                joined[column] = group, text
    return joined


def _is_second_tier(upper: Row, lower: Row, headers: Headers) -> bool:
    """It has no figures and no name, and goes on from the header above it."""
    cells = own_cells(lower)
    if any(is_numeral(cell.text) for cell in cells):
        return False
    if any(cell.column in upper and headers.column(upper[cell.column].text) == NAME for cell in cells):
        return False
    grouped = _under_groups(upper, lower, headers)
    return len(cells) > 1 and all(cell.column in grouped or headers.column(cell.text) for cell in cells)


def _two_tiers(upper: Row, lower: Row, headers: Headers) -> Table:
    header = {cell.column: cell.text for cell in (*own_cells(upper), *own_cells(lower))}
    header |= {column: text for column, (_group, text) in _under_groups(upper, lower, headers).items()}
    return Table({}, [*upper.values(), *lower.values()], header, [])


def _one_tier(above: Row, row: Row, headers: Headers) -> Table:
    """The row above may have titles for groups of columns."""
    grouped = _under_groups(above, row, headers)
    header = {cell.column: cell.text for cell in own_cells(row)}
    header |= {column: text for column, (_group, text) in grouped.items()}
    return Table({} if grouped else above, [*row.values(), *(group for group, _text in grouped.values())], header, [])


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
        is_title = not table.header or len(own_cells(above)) == 1 < len(table.header)
        below = grid.rows.get(number + 1, {})
        if table.header:
            yield table._replace(rows=table.rows[:-1]) if is_title else table
        if _is_second_tier(row, below, headers):
            table, second_tier = _two_tiers(row, below, headers)._replace(title=above if is_title else {}), number + 1
        else:
            table = _one_tier(above if is_title else {}, row, headers)
    if table.header:
        yield table
