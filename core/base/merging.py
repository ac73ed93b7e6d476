"""This module does a three-way merge, to apply an edit to a value that has changed since the edit began."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict

T = TypeVar("T")


def _merged_entries(current: Mapping[Any, Any], opened: Mapping[Any, Any], edited: Mapping[Any, Any]) -> dict[Any, Any]:
    entries = {}
    for key in {**edited, **current}:
        if (value := merged(current.get(key), opened.get(key), edited.get(key))) is not None:
            entries[key] = value
    return entries


def _have_ids(*values: object) -> bool:
    return all(isinstance(each, tuple) and all(hasattr(item, "id") for item in each) for each in values)


def _by_id(items: Any) -> dict[int, Any]:
    """Return weapons, skills or cues keyed by id. A new item has no id yet, so it gets a unique negative key."""
    return {item.id or -position: item for position, item in enumerate(items, 1)}


def merged(current: T, opened: T, edited: T) -> T:
    """Return the result of a three-way merge: the value `current`, with the changes that turned `opened` into `edited`.

    Structs, dicts and tuples of things with ids are merged part by part. In a conflict, `edited` wins.
    """
    if edited == opened:
        return current
    if current == opened:
        return edited
    if isinstance(current, Struct) and isinstance(opened, Struct) and isinstance(edited, Struct):
        if not type(current) is type(opened) is type(edited):
            return edited
        now, before = asdict(current), asdict(opened)
        return type(current)(**{key: merged(now[key], before[key], value) for key, value in asdict(edited).items()})
    if isinstance(current, dict) and isinstance(opened, dict) and isinstance(edited, dict):
        return cast(T, _merged_entries(current, opened, edited))
    if _have_ids(current, opened, edited):
        return cast(T, tuple(_merged_entries(_by_id(current), _by_id(opened), _by_id(edited)).values()))
    return edited
