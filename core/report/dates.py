"""A date as the language writes it. The system's locale may be another, and the command line has no Qt."""

from datetime import date

from core.base.i18n import pgettext


def date_text(day: date) -> str:
    months = pgettext(
        "the months", "January February March April May June July August September October November December"
    )
    return pgettext("a date", "{day} {month} {year}").format(
        day=day.day, month=months.split()[day.month - 1], year=day.year
    )
