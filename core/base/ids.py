"""This module gives ids to the weapons and skills of a sheet, so that each is still recognised after a rename."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeGuard, TypeVar
from zlib import crc32

from msgspec import UNSET, Struct
from msgspec.structs import asdict

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import Name, Value, replace


class Identified(Value, frozen=True, kw_only=True):
    name: Name
    # The id is 0 until `Sheet.completed` assigns one.
    id: int = 0


IdentifiedT = TypeVar("IdentifiedT", bound=Identified)


def first_id(name: str) -> int:
    """Return the integer id for a new weapon or skill, which is a checksum of its name.

    Deriving the id means that no counter is needed to keep a new item from taking a removed item's id.
    """
    return crc32(name.encode()) + 1


def unused_id(name: str, taken: Collection[int]) -> int:
    new_id = first_id(name)
    while new_id in taken:
        new_id += 1
    return new_id


def with_ids(items: Sequence[IdentifiedT]) -> tuple[IdentifiedT, ...]:
    taken, identified = {0, *(item.id for item in items)}, []
    for item in items:
        if not item.id:
            item = replace(item, id=unused_id(item.name, taken))
            taken.add(item.id)
        identified.append(item)
    return tuple(identified)


def find(items: Iterable[IdentifiedT], id_or_name: int | str | None) -> IdentifiedT | None:
    return next((item for item in items if id_or_name in (item.id, item.name)), None)


def has_ids(value: object) -> TypeGuard[tuple[Identified, ...]]:
    return isinstance(value, tuple) and all(isinstance(item, Identified) for item in value)


def without_ids(value: Struct) -> dict[str, object]:
    """Return the fields of a sheet, weapon or skill as a dict to print as JSON, without ids or portrait."""
    listed = (
        (key, [without_ids(item) for item in each] if has_ids(each) else each) for key, each in asdict(value).items()
    )
    return {key: each for key, each in listed if key not in ("id", "portrait") and each is not UNSET}


def require_no_ids(sheet: Struct) -> None:
    for field, value in asdict(sheet).items():
        for index, item in enumerate(value if isinstance(value, tuple) else ()):
            if isinstance(item, Identified) and item.id:
                raise InputError(_("There is no field called “{name}”.").format(name="id"), f"{field}[{index}]")
