"""This module holds what the readers of xls, xlsx and ods workbooks share."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from core.base.errors import InputError, KyushoError
from core.base.i18n import _

_LITERAL_IN_A_FORMAT = re.compile(r'"[^"]*"|[\\_*].')


@contextmanager
def reading_workbook() -> Iterator[None]:
    """Turn any error from reading a workbook into an `InputError`, and silence the libraries' warnings.

    The libraries have no single exception for a damaged file, and they warn of features that matter only for writing.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except KyushoError:
        raise
    except Exception as error:
        reason = str(error)[:200] or type(error).__name__
        raise InputError(_("This workbook cannot be read ({reason}).").format(reason=reason)) from error


@lru_cache
def shows_percent(number_format: str) -> bool:
    """Return whether a number format multiplies by 100: `0%` shows 1 as 100%, whereas `0"%"` shows 1 as 1%."""
    return "%" in _LITERAL_IN_A_FORMAT.sub("", number_format)
