"""This module words the line under the title of a summary, of the campaign's page and of the cards."""

from core.base.i18n import _


def subtitle(title: str, *facts: str, players: bool) -> str:
    """Return the facts and whom the document is for. A fact is left out if it is the title, as a date often is."""
    version = _("Players’ version") if players else _("GM’s version")
    return " · ".join(each for each in (*facts, version) if each and each != title)
