"""Telling our files from others, and bringing older versions of them up to date."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Raw

from core import limits
from core.codec import Codec, Picture, decode
from core.errors import FileError, InputError
from core.i18n import _
from core.storage.atomic import read_at_most
from core.storage.backups import backups_of

T = TypeVar("T")

# Each field is kept as the JSON that it was read or encoded as, so that a save copies old documents
# instead of encoding them again.
Document = dict[str, Raw]
Tables = dict[str, dict[str, Document]]

_HEADER_TABLE = "kyusho"
_PICTURES_TABLE = "pictures"
_WITHOUT_PICTURES = Codec()


class DamagedFileError(FileError):
    """`backup` is the newest earlier copy that is sound, if there is one."""

    def __init__(self, message: str, path: Path, backup: Path | None) -> None:
        super().__init__(message)
        self.path = path
        self.backup = backup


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
def in_record(number: int) -> Iterator[None]:
    """Names the record in any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(_("Record {number}: {fault}").format(number=number, fault=error)) from error


def header_of(tables: Tables) -> Document:
    return tables.get(_HEADER_TABLE, {}).get("1", {})


def documents_of(tables: Tables, table: str) -> list[Document]:
    """In the order of their ids, which run from 1 without a gap unless some were lost."""
    documents = tables.get(table, {})
    try:
        return [documents[str(number)] for number in range(1, len(documents) + 1)]
    except KeyError as error:
        raise InputError(_("Record {number} is missing.").format(number=error.args[0])) from error


def table_of(documents: Iterable[Document]) -> dict[str, Document]:
    return {str(number): each for number, each in enumerate(documents, 1)}


def codec_for(tables: Tables) -> Codec:
    """One that knows the file's pictures."""
    stored = documents_of(tables, _PICTURES_TABLE)
    return Codec({field_of(each, "digest", str): Picture(field_of(each, "content", str)) for each in stored})


def store_pictures(tables: Tables, codec: Codec) -> None:
    """Makes the file's pictures those that `codec` has met."""
    if list(codec.pictures) != [field_of(each, "digest", str) for each in documents_of(tables, _PICTURES_TABLE)]:
        stored = (document({"digest": digest, "content": str(picture)}) for digest, picture in codec.pictures.items())
        tables[_PICTURES_TABLE] = table_of(stored)


def unchanged(tables: Tables) -> Tables:
    """The migration to a version that only added to the one before. The new number turns an older Kyusho away."""
    return tables


class Loaded(NamedTuple, Generic[T]):
    content: T
    tables: Tables
    # The file as it is on the disk, and the version of the format that it is in.
    data: bytes
    version: int


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str
    version: int
    read: Callable[[Tables], T]
    # Each turns the tables of the version that is its key into those of the next.
    migrations: Mapping[int, Callable[[Tables], Tables]] = field(default_factory=dict)

    def new_tables(self, **header: object) -> Tables:
        codec = Codec()
        tables = {_HEADER_TABLE: table_of([document({"format": self.name, "version": self.version, **header}, codec)])}
        store_pictures(tables, codec)
        return tables

    def load(self, path: Path) -> Loaded[T]:
        """Never writes."""
        try:
            return self._load(path)
        except InputError as error:
            message = _("Kyusho cannot use “{path}”, and has left it as it is. {reason}")
            backup = next(filter(self._is_sound, backups_of(path)), None)
            raise DamagedFileError(message.format(path=path, reason=error), path, backup) from error

    def _is_sound(self, path: Path) -> bool:
        try:
            self._load(path)
        except (InputError, FileError):
            return False
        return True

    def _tables(self, data: bytes) -> Tables:
        if not data.strip():
            raise InputError(_("The file is empty."))
        decode(data, Raw)
        foreign = InputError(_("It is another kind of file."))
        try:
            tables: Tables = decode(data, Tables)
            if field_of(header_of(tables), "format", str) == self.name:
                return tables
        except InputError as error:
            raise foreign from error
        raise foreign

    def _load(self, path: Path) -> Loaded[T]:
        data = read_at_most(path, limits.FILE_BYTES)
        tables = self._tables(data)
        version: int = field_of(header_of(tables), "version", int)
        if version > self.version:
            raise FileError(_("“{path}” was saved by a newer Kyusho. Update to open it.").format(path=path))
        for older in range(version, self.version):
            if older not in self.migrations:
                raise InputError(_("There has never been a format {version}.").format(version=older))
            tables = self.migrations[older](tables)
            header_of(tables).update(document({"version": older + 1}))
        return Loaded(self.read(tables), tables, data, version)
