"""This module lists the copies that a file can be recovered from, and how each differs from the file as it is."""

from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from core.base import limits
from core.base.errors import KyushoError
from core.storage.atomic import read_at_most
from core.storage.backups import Backup, backups_of, keep_latest_for_good, latest_backup
from core.storage.formats import Format, Loaded, Tables
from core.storage.salvage import salvage, salvaged_tables


class RecoveryCopy(NamedTuple):
    """A `RecoveryCopy` is a backup, or the sound part of a damaged file, that the GM can recover from.

    `holds` counts the session's actions or the library's entries in the copy. `lacks` counts the ones that only the
    present content has, and `extra_count` the ones that only the copy has.
    """

    path: Path
    saved: datetime
    holds: int
    lacks: int
    extra_count: int
    # This is true if the copy is the sound part of the file itself, and not a backup.
    is_salvaged: bool
    # This is true if the copy was kept for good when the file was lost or replaced, and has items that the file lacks.
    has_what_was_lost: bool


def _items_in(path: Path, file_format: Format[Any]) -> set[Hashable] | None:
    with suppress(KyushoError):
        return file_format.items(salvaged_tables(path, file_format))
    return None


def _remains_of(path: Path, file_format: Format[Any]) -> tuple[Backup, set[Hashable]] | None:
    with suppress(KyushoError, OSError):
        items = file_format.items(salvage(path, file_format)[1])
        return Backup(path, datetime.fromtimestamp(int(path.stat().st_mtime)), is_for_good=False), items
    return None


def copies_of(path: Path, file_format: Format[Any], present: Tables | None) -> list[RecoveryCopy]:
    """Return a file's readable backups, newest first and without duplicates, each compared with the `present` tables.

    If `present` is None, the sound part of the file is listed too, in first or second place, and each copy is compared
    with the first in the list.
    """
    read = ((each, _items_in(each.path, file_format)) for each in backups_of(path))
    found = [(each, items) for each, items in read if items is not None]
    if not present and (remains := _remains_of(path, file_format)):
        found.insert(0 if not found or remains[1] > found[0][1] else 1, remains)
    measure = file_format.items(present) if present else found[0][1] if found else set()
    lost = {frozenset(items) for each, items in found if present and each.is_for_good and items - measure}
    copies: dict[tuple[frozenset[Hashable], bool], RecoveryCopy] = {}
    for each, items in found:
        content, is_salvaged = frozenset(items), each.path == path
        counts = len(items), len(measure - items), len(items - measure)
        copies.setdefault(
            (content, is_salvaged), RecoveryCopy(each.path, each.saved, *counts, is_salvaged, content in lost)
        )
    return list(copies.values())


def is_as_last_saved(path: Path) -> bool:
    latest = latest_backup(path)
    with suppress(KyushoError):
        return latest is None or read_at_most(latest, limits.FILE_BYTES) == read_at_most(path, limits.FILE_BYTES)
    return False


def missing_from(path: Path, file_format: Format[Any], loaded: Loaded[Any] | None) -> set[Hashable]:
    """Return the actions or library entries that are in a file's latest backup, but are lost from the `loaded` file.

    An item that the file's undo or redo would bring back is not lost. If anything is lost, that backup is kept for
    good.
    """
    if not (latest := latest_backup(path)):
        return set()
    with suppress(KyushoError):
        if loaded and read_at_most(latest, limits.FILE_BYTES) == loaded.data:
            return set()
    missing = _items_in(latest, file_format) or set()
    if loaded:
        missing -= file_format.items(loaded.tables) | file_format.undone_items(loaded.tables)
    if missing:
        keep_latest_for_good(path)
    return missing
