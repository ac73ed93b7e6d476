"""This module unpacks a zip file only as far as it is read, and only up to a size limit."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _


@contextmanager
def unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError) as error:
        raise InputError(_("This zip file cannot be read ({reason}).").format(reason=error)) from error


class _CountingReader(io.RawIOBase):
    def __init__(self, member: IO[bytes], archive: "Archive") -> None:
        self._member, self._archive = member, archive

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._member.read(len(buffer))
        self._archive.require_room(len(data))
        self._archive.unpacked += len(data)
        buffer[: len(data)] = data
        return len(data)


class Archive(zipfile.ZipFile):
    def __init__(self, data: bytes, limit: int = limits.ROSTER_UNPACKED_BYTES) -> None:
        with unzipping():
            super().__init__(io.BytesIO(data))
        self._limit, self.unpacked = limit, 0

    def require_room(self, size: int) -> None:
        if self.unpacked + size > self._limit:
            message = _("Unpacked, this is larger than the limit of {limit} kB.")
            raise InputError(message.format(limit=self._limit // 1024))

    def open(self, name: str | zipfile.ZipInfo, *_reading: Any, **_options: Any) -> IO[bytes]:
        member = self.getinfo(name) if isinstance(name, str) else name
        # Python unpacks other compression methods in one go, at any size. No spreadsheet or tabletop uses them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(zipfile.compressor_names.get(member.compress_type))  # type: ignore[attr-defined]
        return io.BufferedReader(_CountingReader(super().open(member), self))

    def whole(self, name: str) -> bytes:
        self.require_room(self.getinfo(name).file_size)
        with unzipping():
            return self.read(name)
