"""This module reads the value of one cell of a roster, however the value is spelled."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from core.base import limits
from core.base.codec import decode
from core.base.errors import AmbiguousError, InputError
from core.base.i18n import _
from core.base.numbers import from_decimal, is_raised_or_circled, parse_number, plain, whole
from core.base.spreadsheet import ERROR_VALUE, without_formula_guard
from core.games.roster_columns import COUNTER, CellKind, Column
from core.roster.grid import DateCell, ErrorCell, NumberCell, UncalculatedCell
from core.roster.vocabulary import meaning

_OTHER_MARK = {".": ",", ",": "."}
_SURELY_DECIMAL = re.compile(r"[+-]?(?:(?:0?|\d{4,})(?=[.,]\d+$)|[\d.,]+(?=[.,](?:\d{1,2}|\d{4,})$))([.,])\d+")
_THREE_DECIMALS = re.compile(r"[+-]?\d{1,3}([.,])(\d{3})")
_EXPONENT = re.compile(r"[+-]?\d+([.,]\d+)?e[+-]?\d{1,3}", re.ASCII | re.IGNORECASE)
_QUOTIENT = re.compile(r"(\d{1,90})÷([1-9]\d{0,90})", re.ASCII)
_RANGE = re.compile(r"(?:([\d.,]+)\s*[-~〜—]\s*)?([\d.,]+)", re.ASCII)
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary|braio)?|mar(?:ch|zo)?|apr(?:ile?)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember|embre)?|dec(?:ember)?|gen(?:naio)?|mag(?:gio)?|giu(?:gno)?|lug(?:lio)?|ago(?:sto)?"
    "|set(?:tembre)?|ott(?:obre)?|dic(?:embre)?)"
)
_DAY, _MONTH_NUMBER, _YEAR = r"(?:[0-2]?\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)?\d\d"
# These are the ways in which a spreadsheet writes a date as text. Other words beside a number are the GM's own.
_DATE_FORMS = (
    rf"{_DAY}[-/. ]+{_MONTH}\.?(?:[-/. ]+{_YEAR})?",
    rf"{_MONTH}[-/. ]+(?:{_DAY}(?:[-/., ]+{_YEAR})?|{_YEAR})",
    rf"{_DAY}/{_MONTH_NUMBER}|{_MONTH_NUMBER}/{_DAY}|{_MONTH_NUMBER}/(?:19|20)\d\d",
    rf"{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_YEAR}[-/.]{_MONTH_NUMBER}[-/.]{_DAY}",
    rf"(?:\w+年)?{_MONTH_NUMBER}月{_DAY}日|\w+年{_MONTH_NUMBER}月",
)
_DATE = re.compile(rf"(?:{'|'.join(_DATE_FORMS)})(?:[ T]\d\d?[:.]\d\d.*)?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\d\s*(?:[*†‡※]+\d?|\[\d+\])$")
_NUMERAL = re.compile(r"[+-]?[\d.,]*\d%?", re.ASCII)
_NOW_AND_MOST = re.compile(r"'?(-?\d{1,7}) */ *(\d{1,7})", re.ASCII)
_LIST_SEPARATORS = re.compile(r"[,;、，；\n]")
_DASHES = re.compile(r"[-–—－:= ]*[-–—－=][-–—－:= ]*")
# A spreadsheet counts days from 1900, so a date of our time that lost its format is one of these numbers.
_DAY_NUMBERS = range(30_000, 60_000)


class Marks(NamedTuple):
    """`Marks` says which of `.` and `,` a file uses for decimals and for thousands. None means that it is unknown."""

    decimal: str | None = None
    grouping: str | None = None


def is_numeral(cell: str) -> bool:
    return len(cell) < limits.NAME_LENGTH and bool(_NUMERAL.fullmatch(plain(cell)))


def is_dash(cell: str) -> bool:
    """Return whether a cell holds only dashes or a ruled line, which is how a table says that there is nothing."""
    return len(cell) < limits.NAME_LENGTH and bool(_DASHES.fullmatch(cell))


def current_and_maximum(cell: str, *, may_exceed: bool = False) -> tuple[str, str] | None:
    """Return the current value and the maximum of hit points or a counter, as two texts, from a cell such as `28/34`.

    Return None for any other cell. Unless it `may_exceed` the maximum, the first number must not be the greater.
    """
    found = None if isinstance(cell, DateCell) else _NOW_AND_MOST.fullmatch(plain(cell[: limits.NAME_LENGTH]))
    return (found[1], found[2]) if found and (may_exceed or int(found[1]) <= int(found[2])) else None


def marks_shown_by(cells: Iterable[str]) -> Marks:
    """Return which of `.` and `,` a file's cells use for decimals and thousands, or empty `Marks` if unclear."""
    typed_in = (plain(cell) for cell in cells if not isinstance(cell, NumberCell) and len(cell) < limits.NAME_LENGTH)
    shown = {found[1] for found in map(_SURELY_DECIMAL.fullmatch, typed_in) if found}
    if len(shown) != 1:
        return Marks()
    (decimal,) = shown
    return Marks(decimal, _OTHER_MARK[decimal])


def marks_for_whole_numbers(cells: list[str], marks: Marks, delimiter: str) -> Marks:
    """Return the `Marks` for a column of whole numbers, taking the mark in a cell such as `1,250` for thousands.

    The file's own `marks` win if they are known. If every number ends like `1,000`, the mark could be either, and
    counts as thousands only if that is the custom for the file's delimiter.
    """
    found = [_THREE_DECIMALS.fullmatch(plain(cell)) for cell in cells if cell]
    used = {each[1] for each in found if each}
    if marks.decimal or len(used) != 1:
        return marks
    (mark,) = used
    by_custom = (delimiter, mark) in ((",", ","), (";", "."))
    return Marks(grouping=mark) if by_custom or not all(each and each[2] == "000" for each in found) else marks


def _became_a_date(text: str) -> AmbiguousError:
    return AmbiguousError(
        _("A spreadsheet has made a date of this (“{text}”). Type it again, with ~ in a range: 2~12.").format(text=text)
    )


def _require_no_footnote(text: str) -> None:
    """Raise `AmbiguousError` for a number with a footnote's mark. Words, such as `2 m²`, are no number to misread."""
    if (any(map(is_raised_or_circled, text)) or _FOOTNOTE.search(text)) and not any(map(str.isalpha, text)):
        message = _("“{text}” has a footnote’s mark or the like. Leave only the number.")
        raise AmbiguousError(message.format(text=text[: limits.NAME_LENGTH]))


def _require_value(cell: str) -> None:
    if isinstance(cell, UncalculatedCell):
        message = _("This formula was saved without its value. Open the file in a spreadsheet, and save it again.")
        raise AmbiguousError(message)
    if isinstance(cell, ErrorCell) or ERROR_VALUE.match(cell):
        raise AmbiguousError(_("The spreadsheet shows the error {text} here.").format(text=cell[: limits.NAME_LENGTH]))


def _require_no_percent(cell: str) -> None:
    """Raise `AmbiguousError` if a cell holds a percentage.

    This is for columns where % is unclear: 6% as a coefficient is 0.06, and 50% of hit points is half of them, whereas
    an accuracy of 60% is simply 60.
    """
    if plain(cell).endswith("%") and is_numeral("".join(cell.split()).removeprefix("'")):
        raise AmbiguousError(_("“{text}” could mean two things here. Write it without %.").format(text=cell))


def _number(cell: str, marks: Marks) -> Fraction:
    if isinstance(cell, DateCell):
        raise _became_a_date(cell)
    text = plain(cell).removeprefix("'").removesuffix("%")
    _require_no_footnote(text)
    if isinstance(cell, NumberCell) or _EXPONENT.fullmatch(text):
        return from_decimal(Decimal(text.replace(",", ".")))
    if quotient := _QUOTIENT.fullmatch(text):
        from_decimal(Decimal(int(quotient[1]) // int(quotient[2])))
        return Fraction(int(quotient[1]), int(quotient[2]))
    return parse_number(text, decimal=marks.decimal, grouping=marks.grouping)


def read_range(cell: str, marks: Marks) -> tuple[int, int]:
    text = plain(cell).removeprefix("'")[: limits.NAME_LENGTH]
    if isinstance(cell, DateCell) or _DATE.fullmatch(text):
        raise _became_a_date(text)
    _require_no_footnote(text)
    if not (found := _RANGE.fullmatch(text)):
        raise InputError(_("Write a range as 1-3, or as 3 for 1 to 3."))
    nearest, farthest = (whole(_number(each, marks)) for each in found.groups("1"))
    if farthest in _DAY_NUMBERS and found[1] is None:
        raise _became_a_date(text)
    return min(nearest, farthest) if found[1] is None else nearest, farthest


def _choice(topic: str, cell: str) -> str:
    if (word := meaning(topic, cell)) is None:
        raise InputError(_("“{name}” is not one of the choices.").format(name=cell[: limits.NAME_LENGTH]))
    return word


def _text(column: Column, cell: str) -> str:
    if isinstance(cell, DateCell):
        if column.holds is CellKind.NOTE:
            return cell.removesuffix(" 00:00:00")
        raise _became_a_date(cell)
    text = without_formula_guard(str(cell))
    return text if column.holds is CellKind.NOTE else re.sub(r"\s*[\r\n\t]\s*", " ", text)


def value_of(column: Column, cell: str, marks: Marks) -> object:
    _require_value(cell)
    if (column.holds is CellKind.NUMBER and not column.is_percentage) or column.field == "hp_now":
        _require_no_percent(cell)
    if column.word == COUNTER.word and isinstance(cell, DateCell):
        message = _("A spreadsheet has made a date of this (“{text}”). Type it again, after an apostrophe: '1/2.")
        raise AmbiguousError(message.format(text=cell))
    match column.holds:
        case CellKind.WHOLE:
            return whole(_number(cell, marks))
        case CellKind.NUMBER:
            return _number(cell, marks)
        case CellKind.RANGE:
            return read_range(cell, marks)
        case CellKind.FLAG:
            return _choice("flag", cell) == "yes"
        case CellKind.CHOICE:
            return _choice(column.topic, cell)
        case CellKind.CHOICE_OR_NAME:
            return meaning(column.topic, cell) or _text(column, cell)
        case CellKind.LOCATIONS:
            return [name for each in _LIST_SEPARATORS.split(cell) if (name := each.strip())]
        case CellKind.JSON:
            return decode(cell.encode(), Any)
        case CellKind.TEXT | CellKind.NOTE:
            return _text(column, cell)
