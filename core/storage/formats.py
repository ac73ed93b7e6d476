"""This module tells Kyusho's files from other files, reads their tables, and migrates older versions of them."""

import codecs
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Raw

from core.base import limits
from core.base.codec import Codec, Picture, decode, encode
from core.base.errors import FileError, InputError
from core.base.i18n import _
from core.storage.atomic import read_at_most

T = TypeVar("T")

# Each field is kept as the JSON that it was read or encoded as, so that a save copies old documents
# instead of encoding them again.
Document = dict[str, Raw]
Tables = dict[str, dict[str, Document]]

_HEADER_TABLE = "kyusho"
_PICTURES_TABLE = "pictures"
CAMPAIGN_TABLE = "campaign"
_WITHOUT_PICTURES = Codec()


class DamagedFileError(FileError):
    """A `DamagedFileError` says that a file could be read, but that its content is damaged or of the wrong kind."""


class RecordError(InputError):
    """A `RecordError` names the first faulty record of a table. The records before that one are sound."""

    def __init__(self, message: str, table: str, number: int) -> None:
        super().__init__(message)
        self.table, self.number = table, number


def document(fields: Mapping[str, object], codec: Codec = _WITHOUT_PICTURES) -> Document:
    return {name: Raw(codec.encode(value)) for name, value in fields.items()}


def field_of(record: Document, name: str, kind: Any, codec: Codec = _WITHOUT_PICTURES) -> Any:
    if name not in record:
        raise InputError(_("The field “{name}” is required.").format(name=name))
    try:
        return codec.decode(record[name], kind)
    except InputError as error:
        raise error.within(name) from error


@contextmanager
def in_record(table: str, number: int) -> Iterator[None]:
    """Turn any `InputError` raised inside the block into a `RecordError` that names the record."""
    try:
        yield
    except InputError as error:
        raise RecordError(_("Record {number}: {fault}").format(number=number, fault=error), table, number) from error


def header_of(tables: Tables) -> Document:
    return tables.get(_HEADER_TABLE, {}).get("1", {})


def documents_of(tables: Tables, table: str) -> list[Document]:
    """Return a table's documents in the order of their ids. Raise `RecordError` if an id from 1 up is missing."""
    documents = tables.get(table, {})
    try:
        return [documents[str(number)] for number in range(1, len(documents) + 1)]
    except KeyError as error:
        number = int(error.args[0])
        raise RecordError(_("Record {number} is missing.").format(number=number), table, number) from error


def table_of(documents: Iterable[Document]) -> dict[str, Document]:
    return {str(number): each for number, each in enumerate(documents, 1)}


def with_header(tables: Tables, fields: Document) -> Tables:
    return tables | {_HEADER_TABLE: table_of([header_of(tables) | fields])}


def codec_for(tables: Tables) -> Codec:
    """Return a JSON codec that can turn a picture's digest back into the picture, for the pictures stored in a file."""
    stored = documents_of(tables, _PICTURES_TABLE)
    return Codec({field_of(each, "digest", str): Picture(field_of(each, "content", str)) for each in stored})


def store_pictures(tables: Tables, codec: Codec) -> None:
    """Replace the table of pictures in `tables` with the pictures that `codec` has read or written, if they differ."""
    if list(codec.pictures) != [field_of(each, "digest", str) for each in documents_of(tables, _PICTURES_TABLE)]:
        stored = (document({"digest": digest, "content": str(picture)}) for digest, picture in codec.pictures.items())
        tables[_PICTURES_TABLE] = table_of(stored)


def file_bytes(tables: Tables) -> bytes:
    """Return a file's tables as JSON.

    The header, the pictures and the campaign come first, so that if the file is cut short, the remaining records still
    have everything that they refer to.
    """
    leading = (_HEADER_TABLE, _PICTURES_TABLE, CAMPAIGN_TABLE)
    return encode({name: tables[name] for name in leading if name in tables} | tables)


def tables_in(data: bytes) -> Tables:
    # Notepad and some other editors add a byte order mark.
    data = data.removeprefix(codecs.BOM_UTF8)
    if not data.strip():
        raise InputError(_("The file is empty."))
    try:
        decode(data, Raw)
    except InputError as error:
        if data.lstrip().startswith(b"{"):
            if not (place := re.search(r"byte (\d+)", str(error.__cause__))):
                raise InputError(_("It is cut short or garbled.")) from error
            line = data.count(b"\n", 0, int(place[1])) + 1
            raise InputError(_("It is garbled in line {line}.").format(line=line)) from error
        raise InputError(_("It is another kind of file.")) from error
    try:
        tables: Tables = decode(data, Tables)
    except InputError as error:
        raise InputError(_("It is another kind of file.")) from error
    return tables


def unchanged(tables: Tables) -> Tables:
    """Return a file's tables unchanged.

    This is the migration to any version that only added to the format. Such a version has a new number so that an older
    Kyusho refuses the file.
    """
    return tables


class Loaded(NamedTuple, Generic[T]):
    content: T
    tables: Tables
    # These are the file's bytes as they are on disk, and the version of the format that those bytes are in.
    data: bytes
    version: int


@dataclass(frozen=True)
class Format(Generic[T]):
    """A `Format` describes one kind of file, a session or the library: how to read, compare and migrate it."""

    name: str
    version: int
    read: Callable[[Tables], T]
    # This returns the items that a file holds, such as its actions, to compare two copies quickly.
    items: Callable[[Tables], set[Hashable]]
    # This returns the items that a file no longer holds, but that its undo or redo would bring back.
    undone_items: Callable[[Tables], set[Hashable]]
    # Each migration turns the tables of the version that is its key into the tables of the next version.
    migrations: Mapping[int, Callable[[Tables], Tables]] = field(default_factory=dict)
    # This is the order in which every release wrote the header's fields. It is set if the order of keys matters.
    header_order: tuple[str, ...] = ()

    def new_tables(self, **header: object) -> Tables:
        codec = Codec()
        tables = {_HEADER_TABLE: table_of([document({"format": self.name, "version": self.version, **header}, codec)])}
        store_pictures(tables, codec)
        return tables

    def load(self, path: Path) -> Loaded[T]:
        """Read a file and migrate it in memory, writing nothing. Raise `DamagedFileError` if it is unusable."""
        data = read_at_most(path, limits.FILE_BYTES)
        try:
            tables, version = self.up_to_date(tables_in(data), path)
            self._require_order(tables)
            return Loaded(self.read(tables), tables, data, version)
        except InputError as error:
            message = _("Kyusho cannot use “{path}”, and has left it as it is. {reason}")
            raise DamagedFileError(message.format(path=path, reason=error)) from error

    def with_header_in_order(self, tables: Tables) -> Tables:
        header = header_of(tables)
        ordered = {name: header[name] for name in self.header_order if name in header} | header
        return tables | {_HEADER_TABLE: table_of([ordered])}

    def _require_order(self, tables: Tables) -> None:
        """Raise `InputError` if the header's fields are out of order, which shows that a tool has sorted the keys.

        The content of such a file can still be salvaged.
        """
        if list(header_of(tables)) != list(header_of(self.with_header_in_order(tables))):
            raise InputError(_("Another program has reordered its fields, which can reorder combatants and fights."))

    def up_to_date(self, tables: Tables, path: Path) -> tuple[Tables, int]:
        """Return a file's tables migrated to the current version, and the version that they were in."""
        try:
            is_ours = field_of(header_of(tables), "format", str) == self.name
        except InputError:
            is_ours = False
        if not is_ours:
            raise InputError(_("It is another kind of file."))
        version: int = field_of(header_of(tables), "version", int)
        if version > self.version:
            raise FileError(_("“{path}” was saved by a newer Kyusho. Update to open it.").format(path=path))
        for older in range(version, self.version):
            if older not in self.migrations:
                raise InputError(_("There has never been a format {version}.").format(version=older))
            tables = with_header(self.migrations[older](tables), document({"version": older + 1}))
        return tables, version
