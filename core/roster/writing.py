"""This module writes sheets as a CSV roster that Kyusho can import again."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import UNSET

from core.base import limits
from core.base.codec import encode
from core.base.numbers import rounded
from core.base.spreadsheet import Cell, as_csv
from core.base.values import replace
from core.games.api.game import Game
from core.games.roster_columns import COUNT, SHEET, CellKind, Column
from core.model.bodies import BodyPlan
from core.model.sheets import Sheet
from core.roster.headers import header_for
from core.roster.vocabulary import spelled


def _owners(sheet: Sheet, part: str) -> Sequence[Any]:
    return [sheet] if part == SHEET else getattr(sheet, part)


def _columns(game: Game, sheets: Sequence[Sheet]) -> list[Column]:
    """Return the columns to export. A field such as armour gets a column for each location or name on any sheet."""
    columns = []
    for column in game.roster_columns:
        if column.keys is None:
            columns.append(column)
        else:
            keys = (
                key for sheet in sheets for each in _owners(sheet, column.part) for key in getattr(each, column.field)
            )
            columns += (column._replace(key=key) for key in dict.fromkeys(keys))
    return columns


def _number(value: Fraction) -> Cell:
    """Return a number as a cell: a decimal if that is exact, and otherwise a quotient such as `1280÷19`.

    Written with a slash, the quotient could be taken for a date by a spreadsheet.
    """
    decimal = rounded(value, limits.DECIMAL_PLACES)
    return decimal if decimal == value else f"{value.numerator}÷{value.denominator}"


def _cell(column: Column, owner: Any, language: str) -> Cell:
    value: Any = 1 if column.field == COUNT else getattr(owner, column.field)
    if column.key is not None:
        value = value.get(column.key)
    if value is None or value is UNSET:
        return ""
    match column.holds:
        case CellKind.NUMBER:
            return _number(value)
        case CellKind.JSON:
            return encode(value).decode() if value else ""
        case CellKind.LOCATIONS:
            return ", ".join(spelled("location", each, language) for each in value)
        case CellKind.RANGE:
            # A spreadsheet would take a range with a hyphen for a date.
            return f"{value[0]}~{value[1]}"
        case CellKind.FLAG:
            return spelled("flag", "yes" if value else "no", language)
        case CellKind.CHOICE | CellKind.CHOICE_OR_NAME:
            return spelled(column.topic, str(value), language)
    cell: Cell = value
    return cell


def _named(sheet: Sheet, bodies: Mapping[str, BodyPlan]) -> Sheet:
    body = bodies.get(sheet.body)
    return replace(sheet.by_name(), body=body.name if body and body.name else sheet.body)


def roster_csv(game: Game, sheets: Sequence[Sheet], language: str, bodies: Mapping[str, BodyPlan]) -> bytes:
    sheets = [_named(sheet, bodies) for sheet in sheets]
    columns = _columns(game, sheets)
    rows: list[list[Cell]] = [[header_for(column, language) for column in columns]]
    for sheet in sheets:
        owners = {column.part: _owners(sheet, column.part) for column in columns}
        rows += (
            [
                _cell(each, owners[each.part][line], language) if line < len(owners[each.part]) else ""
                for each in columns
            ]
            for line in range(max(map(len, owners.values())))
        )
    return as_csv(rows)
