"""This module names the tabs of the summary's window, which the menus can do without loading the documents."""

from enum import IntEnum

from core.base.i18n import _


class Kind(IntEnum):
    """A `Kind` is one of the documents of the summary's window, numbered as its tab is."""

    EVENING = 0
    CAMPAIGN = 1
    CARDS = 2


def tab_labels() -> dict[Kind, str]:
    return {Kind.EVENING: _("This evening"), Kind.CAMPAIGN: _("Campaign"), Kind.CARDS: _("Cards")}
