"""This module backs up each save of a session or the library in the data folder, and thins out the older backups."""

import time
import zlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from core.base.errors import FileError
from core.storage.atomic import delete_temporary_files_in, write_atomically, writing
from core.storage.home import data_folder, data_name_for

_MINUTE = 60 * 10**9
_DAY = 24 * 60 * _MINUTE
# Each key is a span of time in nanoseconds, and its value is how many such spans keep their last backup.
# Spans with no save are not counted, so a session that lay idle for months loses none of its backups.
_THINNING = {1: 5, _MINUTE: 5, 10 * _MINUTE: 6, 60 * _MINUTE: 6, _DAY: 10, 7 * _DAY: 8}
_FOR_GOOD = "kept "
_DIGITS = 20


class Backup(NamedTuple):
    path: Path
    saved: datetime
    is_for_good: bool


def _folder(path: Path) -> Path:
    return data_folder() / "backups" / data_name_for(path)


def _write(path: Path, name: str, data: bytes, *, sync: bool = True) -> None:
    folder = _folder(path)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / (name + path.suffix), data, sync=sync)


def _files(path: Path) -> list[Path]:
    with suppress(OSError):
        return [each for each in _folder(path).iterdir() if not each.name.startswith(".")]
    return []


def _time_in(name: str) -> int | None:
    digits = name[:_DIGITS]
    return int(digits) if len(digits) == _DIGITS and digits.isdecimal() else None


def _clock_time(backup: Path) -> int | None:
    """Return the clock's time, in nanoseconds, from a backup's file name, or None if the name has no time.

    A backup's name starts with a time that sorts it. If the clock had been put back, the clock's own time follows it.
    """
    return _time_in(backup.stem.rpartition(" ")[2])


def _ordinary_backups(path: Path) -> dict[int, Path]:
    """Return the paths of a file's backups that are not kept for good, keyed by time in nanoseconds, newest first."""
    timed = ((_time_in(each.name), each) for each in _files(path))
    return dict(sorted(((saved, each) for saved, each in timed if saved is not None), reverse=True))


def _to_keep(newest_first: list[int]) -> set[int]:
    kept: set[int] = set()
    for span, count in _THINNING.items():
        last_of_each = {saved // span: saved for saved in reversed(newest_first)}
        kept.update(list(last_of_each.values())[-count:])
    return kept


def backups_of(path: Path) -> list[Backup]:
    """Return all of a file's backups, newest first, including the backups that are kept for good."""
    found = []
    for each in _files(path):
        with suppress(OSError, OverflowError, ValueError):
            saved = _time_in(each.name.removeprefix(_FOR_GOOD)) or each.stat().st_mtime_ns
            shown = datetime.fromtimestamp((_clock_time(each) or saved) // 10**9)
            found.append((saved, Backup(each, shown, each.name.startswith(_FOR_GOOD))))
    return [backup for _saved, backup in sorted(found, reverse=True)]


def latest_backup(path: Path) -> Path | None:
    """Return the path of the backup of what was last saved or opened at `path` on this machine, or None.

    An empty backup, which a power cut can leave, is skipped.
    """
    with suppress(OSError):
        return next((each for each in _ordinary_backups(path).values() if each.stat().st_size), None)
    return None


def back_up(path: Path, data: bytes) -> None:
    """Store `data` as a file's newest backup without waiting for the disk, and thin out the older backups.

    A failure is ignored so that the fight goes on. Saving the file itself reports a full disk.
    """
    with suppress(FileError, OSError):
        earlier = _ordinary_backups(path)
        newest, latest = next(iter(earlier.items()), (0, None))
        if latest and latest.stat().st_size == len(data) and latest.read_bytes() == data:
            return
        now = clock = time.time_ns()
        if latest and clock <= newest:
            # The clock has been put back. Backups keep their order, and are still spaced by the time that passes.
            now = newest + max(clock - (_clock_time(latest) or newest), 1)
        _write(path, " ".join(f"{each:0{_DIGITS}d}" for each in dict.fromkeys((now, clock))), data, sync=False)
        for saved in earlier.keys() - _to_keep([now, *earlier]):
            earlier[saved].unlink()


def keep_latest_for_good(path: Path) -> None:
    """Copy a file's latest backup under a name that is never thinned out.

    When the file has been deleted or replaced, later saves would otherwise remove the last trace of it.
    """
    with suppress(FileError, OSError):
        if (latest := latest_backup(path)) and not latest.with_name(_FOR_GOOD + latest.name).exists():
            _write(path, _FOR_GOOD + latest.stem, latest.read_bytes())


def keep_for_good(path: Path, data: bytes) -> None:
    _write(path, f"{_FOR_GOOD}{time.time_ns():0{_DIGITS}d}", data)


def keep_old_version(path: Path, version: int, data: bytes) -> None:
    """Keep for good a copy of a file that is in an older format.

    Raise `FileError` if that fails, since a migration must not go ahead without the copy.
    """
    name = f"format-{version} {zlib.crc32(data):08x}"
    if not (_folder(path) / (name + path.suffix)).exists():
        _write(path, name, data)


def follow_rename(old: Path, new: Path) -> None:
    """Move a renamed file's backups to its new name. If another file had that name, keep its latest backup for good."""
    keep_latest_for_good(new)
    with suppress(OSError):
        _folder(new).mkdir(exist_ok=True)
        for each in _files(old):
            each.rename(_folder(new) / each.name)


def delete_temporary_backups(path: Path) -> None:
    delete_temporary_files_in(_folder(path))
