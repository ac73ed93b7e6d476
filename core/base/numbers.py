"""This module parses the numbers that people type into exact values, and formats numbers for display."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from core.base import limits
from core.base.errors import AmbiguousError, InputError
from core.base.i18n import _, pgettext

Number = int | Fraction
Score = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
# A total that builds up during play may exceed the limit on a number that is entered.
Total = Annotated[int, Meta(ge=-(10**15), le=10**15)]

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−ー‐–", "-") | {"。": ".", "、": ","})
_RUN_OF_DIGITS = re.compile(r"([0-9])(?:[-~〜]([0-9]))?")
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,' ’])\d{3}((?P=mark)\d{3})*(?P<tail>[.,]\d+)?", re.ASCII)


def is_raised_or_circled(character: str) -> bool:
    return unicodedata.category(character) == "No"


def plain(text: str) -> str:
    """Return typed text trimmed, with the full-width digits and signs of any keyboard or IME turned into ASCII.

    Superscript and circled digits are left alone, so that `60¹` does not become 601.
    """
    if text.isascii():
        return text.strip()
    runs = (("".join(run), kept) for kept, run in groupby(text, is_raised_or_circled))
    normalised = "".join(run if kept else unicodedata.normalize("NFKC", run) for run, kept in runs)
    return normalised.translate(_MINUS_SIGNS).strip()


def decimal_mark() -> str:
    return pgettext("decimal mark", ".")


def parse_number(text: str, *, decimal: str | None = None, grouping: str | None = None) -> Fraction:
    """Parse typed text into an exact `Fraction`, accepting either a point or a comma as the decimal mark.

    Text such as `1,250` could mean two numbers, so it is refused unless its mark is given as `decimal` or `grouping`.
    """
    digits = plain(text)
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped["mark"]
        if mark == grouping or mark not in ".," or grouped["tail"] or digits.count(mark) > 1:
            if not (grouped["tail"] or "").startswith(mark):
                digits = digits.replace(mark, "")
        elif mark != decimal:
            raise AmbiguousError(
                _("“{text}” could be thousands or decimals. Write it as {whole} or {decimal}.").format(
                    text=digits, whole=digits.replace(mark, ""), decimal=digits + "0"
                )
            )
    if not _PLAIN.fullmatch(digits):
        raise InputError(_("“{text}” is not a number.").format(text=text[: limits.NAME_LENGTH]))
    return from_decimal(Decimal(digits.replace(",", ".")))


def parse_adjustment(text: str, advice: str) -> tuple[str, Fraction]:
    """Split a typed adjustment such as `-5`, `+12` or `=30` into its sign ("-", "+" or "=") and its amount.

    A number with no sign could mean subtract, add or set, so it raises `InputError` with `advice` as the message.
    """
    typed = re.fullmatch(r"([+-](?=\s*[^\s+-])|=)(.+)", plain(text))
    if not typed:
        raise InputError(advice)
    return typed[1], parse_number(typed[2])


def from_decimal(value: Decimal) -> Fraction:
    # Both checks come before the conversion, because turning 1e999999999 into a fraction would take minutes.
    if not value.is_finite() or value.copy_abs() > limits.NUMBER:
        raise InputError(_("A number must lie between −{limit} and {limit}.").format(limit=limits.NUMBER))
    if -int(value.as_tuple().exponent) > limits.DECIMAL_PLACES:
        raise InputError(_("A number may have {limit} decimals at most.").format(limit=limits.DECIMAL_PLACES))
    return Fraction(value)


def whole(value: Fraction) -> int:
    if value.denominator != 1:
        raise InputError(_("This must be a whole number."))
    return value.numerator


def require_not_negative(value: Number, field: str) -> None:
    if value < 0:
        raise InputError(_("This must be at least {limit}.").format(limit=0), field)


def require_positive(value: Number, field: str) -> None:
    if value <= 0:
        raise InputError(_("This must be above 0."), field)


def rounded(value: Number, places: int = 2) -> Decimal:
    """Return a `Decimal` rounded to `places` decimals, without trailing zeros. Halves round away from zero."""
    units = (abs(value) * 10**places * 2 + 1) // 2
    while places and units % 10 == 0:
        units, places = units // 10, places - 1
    return Decimal(f"{units if value > 0 else -units}e-{places}")


def show(value: Number, places: int = 2) -> str:
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return format(rounded(value, places), "f").replace("-", "−").replace(".", decimal_mark())


def show_exact(value: Number) -> str:
    """Format a number with all its decimals, so that an entered value such as 0.025 is not shown rounded."""
    return show(value, limits.DECIMAL_PLACES)


def show_signed(value: Number) -> str:
    return f"+{show(value)}" if value >= 0 else show(value)


def show_term(value: Number) -> str:
    """Format a number as a term that follows another in a sum, such as `+ 4` or `− 4`."""
    return f"+ {show(value)}" if value >= 0 else f"− {show(-value)}"


def show_chance(chance: Number) -> str:
    """Format a probability as a whole percentage. A chance that only rounds to 0% or 100% reads "<1%" or ">99%"."""
    percent = show(chance * 100, 0)
    if percent == "0" and chance > 0:
        return "<1%"
    return ">99%" if percent == "100" and chance < 1 else f"{percent}%"


def digits_label(digits: Sequence[int]) -> str:
    """Format a list of digits with consecutive digits as ranges, such as `1–3, 7`."""
    runs = [[digit for _place, digit in run] for _gap, run in groupby(enumerate(digits), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def parse_digits(text: str) -> tuple[int, ...]:
    """Parse digits and ranges of digits, so that `1-3, 7` gives (1, 2, 3, 7)."""
    runs = [
        _RUN_OF_DIGITS.fullmatch(run) for run in re.sub(r" *([-~〜]) *", r"\1", plain(text)).replace(",", " ").split()
    ]
    spans = [range(int(run[1]), int(run[2] or run[1]) + 1) if run else range(0) for run in runs]
    if not all(spans):
        raise InputError(_("Write digits as 1-3, 7."))
    return tuple(digit for span in spans for digit in span)
