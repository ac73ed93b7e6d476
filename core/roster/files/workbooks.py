"""This module holds what the readers of xls, xlsx and ods workbooks share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from core.base.errors import InputError, KyushoError
from core.base.i18n import _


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
