"""This module takes a session from version 7 to 8, and a library from version 6 to 7.

Both changes concern Fanatic Blood's skills. Earlier versions ignored the `attack` of a skill that had no volley,
effects, area, cost or `affects`, so the migration drops it. And up to version 2, the use of a skill recorded its
healing in `heals` and `healed`, which become consequences.
"""

from contextlib import suppress
from typing import Any

from core.base.errors import InputError
from core.storage.formats import Document, Tables, document, field_of, header_of
from core.storage.migrations.files_1 import reading
from core.storage.migrations.values_1 import Json

_MADE_THE_ATTACK_COUNT = ("volley", "effects", "area", "spend", "affects")


def _without_ignored_attack(skills: Any) -> Any:
    """Return a Fanatic Blood skill's JSON, or lists of skills, without an `attack` that older versions ignored."""
    if isinstance(skills, list):
        return [_without_ignored_attack(each) for each in skills]
    if (
        isinstance(skills, dict)
        and skills.get("attack") is not None
        and not any(map(skills.get, _MADE_THE_ATTACK_COUNT))
    ):
        return {key: value for key, value in skills.items() if key != "attack"}
    return skills


def _with_healing_as_consequences(event: Json) -> Json:
    amount = event.get("heals", 0)
    healed = [{"did": "healed", "amount": amount, **change} for change in event.get("healed", ())]
    kept = {key: value for key, value in event.items() if key not in ("heals", "healed")}
    return kept | {"consequences": [*healed, *event.get("consequences", ())]} if healed else kept


def _migrated(value: Any) -> Any:
    """Return old JSON with Fanatic Blood's skills rid of ignored attacks, and their healing stored as consequences."""
    if isinstance(value, list):
        return [_migrated(each) for each in value]
    if not isinstance(value, dict) or value.get("system") == "combattimenti":
        return value
    if value.get("event") == "skill_used":
        return _with_healing_as_consequences(value)
    return {
        key: _without_ignored_attack(inner)
        if (key == "skills" and isinstance(inner, list)) or (key == "value" and value.get("kind") == "skill")
        else _migrated(inner)
        for key, inner in value.items()
    }


def _migrated_record(record: Document, table: str) -> Document:
    # Most records mention neither an attack nor healing, and decoding them would slow the opening of a long session.
    if not any(word in bytes(raw) for raw in record.values() for word in (b'"attack"', b'"heal')):
        return record
    # A damaged record is left as it is, so that reading it names the damage and keeps the records before it.
    with suppress(InputError), reading(table, 0):
        old = {name: field_of(record, name, Any) for name in record}
        return record | document({name: new for name, new in _migrated(old).items() if new != old[name]})
    return record


def migrated_tables(old: Tables) -> Tables:
    """Return a library's or a session's tables with every skill, and every use of a skill, in the new form."""
    return {name: {key: _migrated_record(each, name) for key, each in table.items()} for name, table in old.items()}


def session(old: Tables) -> Tables:
    return migrated_tables(old) if field_of(header_of(old), "system", str) == "fanatic-blood" else old
