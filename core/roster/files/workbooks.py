"""What the readers of workbooks share."""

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
    """The libraries have no one class for a damaged file, and they warn of features that only a writer would miss."""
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
    """`0%` shows 1 as 100%, and `0"%"` shows it as 1%."""
    return "%" in _LITERAL_IN_A_FORMAT.sub("", number_format)
