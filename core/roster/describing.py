"""This module describes a sheet in the words of a roster's columns, so that the GM can check an import."""

from collections.abc import Mapping

from core.base.i18n import listed
from core.base.numbers import Number, show_exact
from core.games.api.game import Game
from core.games.roster_columns import COUNT, SHEET, Column, Keys
from core.model.bodies import VITAL
from core.model.sheets import Sheet
from core.roster.headers import header_for
from core.roster.vocabulary import spelled

# These fields are left out of the description, since a card already shows them.
_CONDITION = (COUNT, "hp", "hp_now")


def _keyed(column: Column, values: Mapping[str, Number], language: str) -> str:
    word = spelled("column", column.word, language)
    if column.keys is Keys.LOCATIONS_OR_ALL and len(values) > 2:
        figures = {value for key, value in values.items() if value or key != VITAL}
        if len(figures) == 1 and (figure := figures.pop()):
            return f"{word} {show_exact(figure)}"
    topic = column.topic if column.keys is Keys.NAMES else "location"
    named = (
        f"{spelled(topic, key, language) if topic else key} {show_exact(each)}" for key, each in values.items() if each
    )
    return f"{word}: {text}" if (text := listed(named)) else ""


def described_numbers(game: Game, sheet: Sheet, language: str) -> list[str]:
    """Return a sheet's own numbers as texts, each with its roster header, leaving out zeros and hit points.

    The numbers of the sheet's attacks, and of skills that have rows of their own, are left out too.
    """
    figures = []
    for column in game.roster_columns:
        is_shown = column.part == SHEET and column.is_numeric and column.field not in _CONDITION
        if is_shown and (value := getattr(sheet, column.field)):
            figures.append(
                _keyed(column, value, language)
                if column.keys
                else f"{header_for(column, language)} {show_exact(value)}"
            )
    return list(filter(None, figures))


def differences(game: Game, one: Sheet, other: Sheet, language: str) -> list[str]:
    """Return the roster's header word, in `language`, for each field in which two sheets differ."""
    words: dict[str, str] = {}
    for column in game.roster_columns:
        if (field := column.part or column.field) != COUNT and getattr(one, field) != getattr(other, field):
            words.setdefault(field, spelled("column", column.word, language))
    return list(words.values())
