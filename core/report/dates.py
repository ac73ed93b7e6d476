"""This module writes a date in the language that Kyusho is set to.

It does not use the system's locale, which may be for another language, or Qt, which the command line lacks.
"""

from datetime import date

from core.base.i18n import pgettext


def date_text(day: date) -> str:
    months = pgettext(
        "the months", "January February March April May June July August September October November December"
    )
    return pgettext("a date", "{day} {month} {year}").format(
        day=day.day, month=months.split()[day.month - 1], year=day.year
    )
