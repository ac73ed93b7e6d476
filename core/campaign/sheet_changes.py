"""This module finds and words the lasting changes to a character's sheet, such as "hit points 62 → 68".

It goes by the columns of a roster, which already list every field of a game's sheet and name it in each language.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import UNSET

from core.base.i18n import _
from core.base.numbers import decimal_mark, rounded
from core.games.api.game import Game
from core.games.roster_columns import SHEET, CellKind, Column
from core.model.evenings import SheetChange
from core.model.sheets import Sheet
from core.roster.headers import header_for
from core.roster.vocabulary import spelled

# These fields change in play, or are the GM's own bookkeeping. `Sheet.fresh` clears the wounds and the uses spent.
_PASSING = {"count", "side", "hp_now", "counters", "defence", "worn", "cues", "notes", "figure", "temperament"}
_WORDING = {"alias", "phrase", "alias_phrase", "plural"}
_TOO_LONG = (CellKind.JSON, CellKind.NOTE)
_PLACES = 6


def _as_text(column: Column, value: Any) -> str:
    """Return a field's value in a form that is the same in every language."""
    if value is None or value is UNSET or column.holds in _TOO_LONG:
        return ""
    match column.holds:
        case CellKind.NUMBER:
            return format(rounded(value, _PLACES), "f")
        case CellKind.RANGE:
            return f"{value[0]}–{value[1]}"
        case CellKind.FLAG:
            return "yes" if value else "no"
    return str(value)


def _field_changes(columns: Sequence[Column], before: object, after: object, item: str) -> Iterator[SheetChange]:
    for column in columns:
        old, new = getattr(before, column.field), getattr(after, column.field)
        values = {key: (old.get(key), new.get(key)) for key in old | new} if column.keys else {None: (old, new)}
        for key, pair in values.items():
            if pair[0] != pair[1]:
                owner = "" if column.field == "name" else item
                yield SheetChange(column.word, key, owner, _as_text(column, pair[0]), _as_text(column, pair[1]))


def _item_changes(columns: Sequence[Column], before: Sequence[Any], after: Sequence[Any]) -> Iterator[SheetChange]:
    """Yield the changes to one list of a sheet, such as its weapons: those added, removed and edited."""
    word, earlier = next(each.word for each in columns if each.field == "name"), {each.id: each for each in before}
    for item in after:
        if old := earlier.pop(item.id, None):
            yield from _field_changes(columns, old, item, item.name)
        else:
            yield SheetChange(word, None, "", "", item.name)
    yield from (SheetChange(word, None, "", each.name, "") for each in earlier.values())


def sheet_changes(game: Game, before: Sheet, after: Sheet) -> tuple[SheetChange, ...]:
    before, after, changes = before.fresh(), after.fresh(), list[SheetChange]()
    lasting = [each for each in game.roster_columns if each.field not in _PASSING | _WORDING]
    for part in dict.fromkeys(each.part for each in lasting):
        columns = [each for each in lasting if each.part == part]
        if part == SHEET:
            changes += _field_changes(columns, before, after, "")
        else:
            changes += _item_changes(columns, getattr(before, part), getattr(after, part))
    return tuple(dict.fromkeys(changes))


def _shown(column: Column, value: str, language: str) -> str:
    if column.is_numeric:
        return value.replace(".", decimal_mark()).replace("-", "−") or "–"
    topic = "flag" if column.holds is CellKind.FLAG else column.topic
    is_a_word = column.holds in (CellKind.FLAG, CellKind.CHOICE, CellKind.CHOICE_OR_NAME)
    return (spelled(topic, value, language) if is_a_word else value) or "–"


def change_text(game: Game, change: SheetChange, language: str) -> str:
    column = next((each for each in game.roster_columns if each.word == change.column), None)
    if column is None or column.holds in _TOO_LONG:
        return _("{name} revised").format(name=change.item or change.column)
    if column.field == "name" and not change.before:
        return _("gained {name}").format(name=change.after)
    if column.field == "name" and not change.after:
        return _("lost {name}").format(name=change.before)
    # A roster's header abbreviates the hit points.
    field = _("hit points") if column.field == "hp" else header_for(column._replace(key=change.key or None), language)
    before, after = (_shown(column, each, language) for each in (change.before, change.after))
    text = f"{field} {before} → {after}"
    return _("{item}: {change}").format(item=change.item, change=text) if change.item else text
