"""This module describes a sheet in the words of a roster's columns, so that the GM can check an import."""

from collections.abc import Mapping

from core.base.i18n import listed
from core.base.numbers import Number, show_exact
from core.games.api.game import Game
from core.games.roster_columns import COUNT, GEAR, SHEET, Column, Keys
from core.model.bodies import VITAL
from core.model.sheets import Sheet
from core.roster.headers import header_for
from core.roster.vocabulary import spelled

# These fields are left out of the description, since a card already shows them.
_CONDITION = (COUNT, "hp", "hp_now")


def _keyed(column: Column, values: Mapping[str, Number], language: str) -> str:
    word = spelled("column", column.word, language)
    if column.keys is Keys.LOCATIONS_OR_ALL and column.part == SHEET and len(values) > 2:
        figures = {value for key, value in values.items() if value or key != VITAL}
        if len(figures) == 1 and (figure := figures.pop()):
            return f"{word} {show_exact(figure)}"
    topic = column.topic if column.keys in (Keys.NAMES, Keys.SCORES) else "location"
    named = (
        f"{spelled(topic, key, language) if topic else key} {show_exact(each)}" for key, each in values.items() if each
    )
    return f"{word}: {text}" if (text := listed(named)) else ""


def _numbers(game: Game, part: str, owner: object, language: str) -> list[str]:
    figures = []
    for column in game.roster_columns:
        is_shown = column.part == part and column.is_numeric and column.field not in _CONDITION
        if is_shown and (value := getattr(owner, column.field)):
            figures.append(
                _keyed(column, value, language)
                if column.keys
                else f"{header_for(column, language)} {show_exact(value)}"
            )
    return list(filter(None, figures))


def described_numbers(game: Game, sheet: Sheet, language: str) -> list[str]:
    """Return the numbers of a sheet and its gear as texts with their roster headers, leaving out zeros and hit points.

    The numbers of the sheet's attacks, and of skills that have rows of their own, are left out too.
    """
    described = _numbers(game, SHEET, sheet, language)
    for piece in getattr(sheet, GEAR, ()):
        numbers = listed(_numbers(game, GEAR, piece, language))
        described.append(f"{piece.name} ({numbers})" if numbers else piece.name)
    return described


def differences(game: Game, one: Sheet, other: Sheet, language: str) -> list[str]:
    """Return the roster's header word, in `language`, for each field in which two sheets differ."""
    words: dict[str, str] = {}
    for column in game.roster_columns:
        if (field := column.part or column.field) != COUNT and getattr(one, field) != getattr(other, field):
            words.setdefault(field, spelled("column", column.word, language))
    return list(words.values())
