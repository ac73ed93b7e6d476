"""This module recovers the intact records of a file that was cut short, or is garbled from some point on."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from core.base import limits
from core.base.codec import decode
from core.base.errors import InputError
from core.storage.atomic import read_at_most
from core.storage.formats import Document, Format, RecordError, Tables, tables_in

T = TypeVar("T")

_TABLE = re.compile(r'\s*[{,]\s*"(\w+)"\s*:\s*\{')
_DOCUMENT = re.compile(r'\s*,?\s*"(\d{1,9})"\s*:\s*(?=\{)')
_BEFORE_THE_LOG = re.compile(r'(?=,\s*"log"\s*:\s*\{\s*"1"\s*:\s*\{)')
_END_OF_TABLE = re.compile(r"\s*\}")


def _whole_documents(text: str) -> Iterator[tuple[str, str, Document]]:
    position, parser = 0, json.JSONDecoder()
    while table := _TABLE.match(text, position):
        position = table.end()
        while key := _DOCUMENT.match(text, position):
            position = parser.raw_decode(text, key.end())[1]
            yield table[1], key[1], decode(text[key.end() : position].encode(), Document)
        if not (end := _END_OF_TABLE.match(text, position)):
            return
        position = end.end()


def _whole_tables(data: bytes) -> Tables:
    with suppress(InputError):
        return tables_in(data)
    tables: Tables = {}
    # A byte that is not UTF-8 becomes a character that cannot be encoded again, which ends the search there.
    text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
    # The search starts again at a session's log, which damage to the earlier evenings before it must not cost.
    for part in _BEFORE_THE_LOG.split(text, maxsplit=1):
        with suppress(ValueError, RecursionError, InputError):
            for table, key, document in _whole_documents(part):
                tables.setdefault(table, {})[key] = document
    return tables


def _read_up_to_first_fault(tables: Tables, read: Callable[[Tables], T]) -> tuple[T, Tables]:
    """Drop each table's records from its first faulty one on, and return `read`'s result with the shortened tables."""
    while True:
        try:
            return read(tables), tables
        except RecordError as error:
            documents = tables.get(error.table, {})
            sound = takewhile(documents.__contains__, map(str, range(1, error.number)))
            if len(kept := {key: documents[key] for key in sound}) == len(documents):
                raise
            tables = tables | {error.table: kept}


def salvaged_tables(path: Path, file_format: Format[T]) -> Tables:
    """Return a possibly damaged file's tables, migrated, with the records that are whole JSON up to the damage.

    Raise `InputError` if the file has no sound header. This is quick, since the records are not checked against each
    other.
    """
    tables = _whole_tables(read_at_most(path, limits.FILE_BYTES))
    return _read_up_to_first_fault(tables, lambda each: file_format.up_to_date(each, path)[0])[0]


def salvage(path: Path, file_format: Format[T]) -> tuple[T, Tables]:
    """Return the session's history or the library's contents in a file, and its tables, up to the first fault."""
    return _read_up_to_first_fault(salvaged_tables(path, file_format), file_format.read)
