"""This module gives a workbook's numbers as their cells show them, which is also how a CSV or a copy has them."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from core.base import limits
from core.base.numbers import rounded
from core.roster.grid import NumberCell, RoundedCell

# This matches quoted text, an escaped or padding character, and a colour or a currency in brackets.
_LITERAL_IN_A_FORMAT = re.compile(r'"[^"]*"|[\\_*].|\[[^<>=\]]*\]')
# This does not match a format with a condition, a fraction, an exponent, or a last comma that divides by 1,000.
_FIXED_DECIMALS = re.compile(r"[^0#?.\[]*(?=\.?[0#?])(?:[0#?,]*[0#?])?(?:\.([0#?]*))?[^0#?,/]*")
_SIGNIFICANT_DIGITS = 15


def number_cell(value: float, *, percent: bool = False, places: int | None = None) -> NumberCell:
    """Return the cell for a stored number, rounded to `places` decimals if that is given."""
    value, unit = (value * 100, "%") if percent else (value, "")
    # A spreadsheet shows 15 digits, and past them lies only the noise of binary fractions.
    stored = f"{value:.{_SIGNIFICANT_DIGITS}g}"
    if places is None or not math.isfinite(value) or Decimal(stored).as_tuple().exponent in range(-places, 1000):
        return NumberCell(stored + unit)
    return RoundedCell(f"{rounded(Fraction(stored), min(places, limits.DECIMAL_PLACES)):f}{unit}")


@lru_cache
def _style_of(number_format: str, *, negative: bool) -> tuple[bool, int | None]:
    """Return whether an Excel number format shows a percentage, and its number of decimals if that is fixed.

    `0%` shows 1 as 100%, whereas `0"%"` shows 1 as 1%. A second section, after a semicolon, is for negative numbers.
    """
    sections = _LITERAL_IN_A_FORMAT.sub("", number_format).split(";")
    section = sections[1] if negative and len(sections) > 1 else sections[0]
    fixed = _FIXED_DECIMALS.fullmatch(section)
    return "%" in section, len(fixed[1] or "") if fixed else None


def formatted_number(value: float, number_format: str) -> NumberCell:
    """Return the cell for a number that has an Excel number format, such as `0.0`."""
    percent, places = _style_of(number_format, negative=value < 0)
    return number_cell(value, percent=percent, places=places)


def displayed_number(value: float, shown: str, *, percent: bool) -> NumberCell:
    """Return the cell for a number that is stored beside the text that shows it, as in an OpenDocument file.

    Only the text's digits are compared with the number, since its marks depend on the language of whoever saved it.
    """
    exact = number_cell(value, percent=percent)
    digits = re.sub(r"[^0-9]", "", shown)
    if digits and shown != exact and math.isfinite(value * 100):
        size = abs(Fraction(exact.removesuffix("%")))
        for places in range(_SIGNIFICANT_DIGITS):
            if str(rounded(size * 10**places, 0)).lstrip("0") == digits.lstrip("0"):
                return number_cell(value, percent=percent, places=places)
    return exact
