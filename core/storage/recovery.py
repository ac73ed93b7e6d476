"""The copies that a file can be recovered from, and how each differs from what there is now."""

from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from core import limits
from core.errors import KyushoError
from core.storage.atomic import read_at_most
from core.storage.backups import backups_of, keep_latest_for_good, latest_backup
from core.storage.formats import Format, Loaded, Tables
from core.storage.salvage import salvage, salvaged_tables


class Copy(NamedTuple):
    """The counts are of a session's actions, or of the library's entries."""

    path: Path
    saved: datetime
    holds: int
    lacks: int
    has_besides: int
    # It is the sound part of the file itself, and no backup.
    is_remains: bool


def _items_in(path: Path, file_format: Format[Any]) -> set[Hashable] | None:
    with suppress(KyushoError):
        return file_format.items(salvaged_tables(path, file_format))
    return None


def copies_of(path: Path, file_format: Format[Any], present: Tables | None) -> list[Copy]:
    """The newest first, and each content once. With nothing `present`, they are compared with the latest backup."""
    found = [(each.path, each.saved, _items_in(each.path, file_format)) for each in backups_of(path)]
    readable = [(each, saved, items) for each, saved, items in found if items is not None]
    measure = file_format.items(present) if present else next((items for _each, _saved, items in readable), None)
    if not present:
        with suppress(KyushoError, OSError):
            remains = file_format.items(salvage(path, file_format)[1])
            is_best = measure is None or remains > measure
            readable.insert(0 if is_best else 1, (path, datetime.fromtimestamp(int(path.stat().st_mtime)), remains))
            measure = remains if is_best else measure
    copies: dict[tuple[int, bool], Copy] = {}
    for each, saved, items in readable:
        now = measure or set()
        copy = Copy(each, saved, len(items), len(now - items), len(items - now), each == path)
        copies.setdefault((hash(frozenset(items)), copy.is_remains), copy)
    return list(copies.values())


def is_as_last_saved(path: Path) -> bool:
    latest = latest_backup(path)
    with suppress(KyushoError):
        return latest is None or read_at_most(latest, limits.FILE_BYTES) == read_at_most(path, limits.FILE_BYTES)
    return False


def missing_from(path: Path, file_format: Format[Any], loaded: Loaded[Any] | None) -> int:
    """How much of what was last saved here the file no longer has. If any, that backup is kept for good."""
    if not (latest := latest_backup(path)):
        return 0
    with suppress(KyushoError):
        if loaded and read_at_most(latest, limits.FILE_BYTES) == loaded.data:
            return 0
    missing = len((_items_in(latest, file_format) or set()) - (file_format.items(loaded.tables) if loaded else set()))
    if missing:
        keep_latest_for_good(path)
    return missing
