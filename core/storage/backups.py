"""A few earlier copies of each file, kept in the data folder."""

import time
import zlib
from contextlib import suppress
from pathlib import Path

from core.errors import FileError
from core.storage.atomic import write_atomically, writing
from core.storage.home import data_folder, stem_for

KEPT = 5


def _folder(path: Path) -> Path:
    return data_folder() / "backups" / stem_for(path)


def _write(path: Path, name: str, data: bytes) -> None:
    with writing(_folder(path)):
        _folder(path).mkdir(parents=True, exist_ok=True)
    write_atomically(_folder(path) / (name + path.suffix), data)


def backups_of(path: Path) -> list[Path]:
    """The newest first."""
    return sorted(_folder(path).glob("[0-9]*"), reverse=True)


def back_up(path: Path, data: bytes) -> None:
    """A backup that fails must not stop the fight, whose own file reports a full disk."""
    with suppress(FileError, OSError):
        earlier = backups_of(path)
        if not earlier or earlier[0].read_bytes() != data:
            _write(path, f"{time.time_ns():020d}", data)
            for oldest in earlier[KEPT - 1 :]:
                oldest.unlink()


def keep_old_version(path: Path, version: int, data: bytes) -> None:
    """This copy is never rotated away, and a migration does not go ahead without it."""
    _write(path, f"format-{version} {zlib.crc32(data):08x}", data)
