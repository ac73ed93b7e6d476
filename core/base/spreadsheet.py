"""This module writes CSV that a spreadsheet opens correctly, and in which a user's text cannot become a formula."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

from core.base.numbers import decimal_mark

# This matches a spreadsheet's error values and LibreOffice's own error codes, in English, Italian and Japanese. A run
# of # stands for a number that its column was too narrow to show.
ERROR_VALUE = re.compile(
    r"#(?:(?:REF|RIF|DIV/0|VALUE|VALORE|NUM|NULLO?|ERRORE?|SPILL|ESPANSIONE|スピル|CALC|FIELD|CAMPO|BLOCKED|CONNECT|BUSY"
    r"|UNKNOWN)!|N/[AD]|N[AO]ME\?|GETTING_DATA|##+)\Z|(?:Err|Errore|エラー): ?\d{3}\Z"
)
# This matches text that needs an apostrophe in front so as not to be read as a formula or an error value. Text that
# already has such apostrophes gets one more, so that reading can always take exactly one off.
_FORMULA = re.compile(rf"'*\s*(?:[=+\-–—@＝＋－＠]|{ERROR_VALUE.pattern})")
_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")

Cell = str | int | Decimal


def _cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    digits = format(Decimal(cell), "f")
    return (f"{digits}0" if _LOOKS_LIKE_THOUSANDS.fullmatch(digits) else digits).replace(".", decimal_mark())


def without_formula_guard(text: str) -> str:
    """Return a CSV cell's text without the leading apostrophe that stopped a spreadsheet reading it as a formula."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return rows as the bytes of a CSV file that Excel opens correctly.

    Excel needs the BOM to recognise UTF-8, and expects semicolons wherever the decimal mark is a comma.
    """
    output = io.StringIO()
    csv.writer(output, delimiter=";" if decimal_mark() == "," else ",").writerows(map(_cell_text, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")
