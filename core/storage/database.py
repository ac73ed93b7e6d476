"""TinyDB over a storage that cannot corrupt its file, as the stock one can."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Raw
from tinydb.storages import Storage

from core import limits
from core.codec import decode, encode
from core.errors import FileError
from core.storage.atomic import read_at_most, write_atomically

# Each field is kept as the JSON that it was read or encoded as, so that a save copies old documents
# instead of encoding them again.
Document = dict[str, Raw]
Tables = dict[str, dict[str, Document]]


def document(fields: Mapping[str, object]) -> Document:
    return {name: Raw(encode(value)) for name, value in fields.items()}


def read_tables(path: Path) -> Tables:
    tables: Tables = decode(read_at_most(path, limits.FILE_BYTES), Tables)
    return tables


class AtomicStorage(Storage):
    """Holds the tables in memory. A write that fails loses nothing: it sets `failure` until a later one works."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path = path
        self.tables = tables
        self.failure: FileError | None = None

    def read(self) -> Tables:
        return self.tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self.tables = data
        self.flush()

    def flush(self) -> None:
        try:
            write_atomically(self.path, encode(self.tables))
        except FileError as error:
            self.failure = error
        else:
            self.failure = None
