"""This module keeps what the GM has typed into a form but not saved, in one small file for each form."""

import shutil
from contextlib import suppress
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from core.base.codec import decode, encode
from core.base.errors import FileError, InputError
from core.base.values import Value
from core.storage.atomic import read_at_most, write_atomically
from core.storage.home import data_folder, data_name_for

_LARGEST_FILE = 2**24


class FormKind(StrEnum):
    """A `FormKind` says what a form edits. The values are part of the file format."""

    SHEET = "sheet"
    NEW_COMBATANT = "new combatant"
    # This form amends a sheet that an entry of the log added or changed.
    AMENDED_SHEET = "amended sheet"
    CREATURE = "creature"
    NOTE = "note"
    STATUS = "status"
    BODY_PLAN = "body plan"
    HOUSE_RULES = "house rules"
    CUE = "reminder"
    IMPORT = "import"
    # This kind covers any form that asks for little more than a name.
    NAME = "name"


class Subject(NamedTuple):
    """A `Subject` identifies a form. `key` tells apart forms of one kind, such as the sheets of two combatants."""

    kind: FormKind
    key: str = ""


class KeptForm(Value, frozen=True, kw_only=True):
    format: Literal["kyusho-form"] = "kyusho-form"
    version: Literal[1] = 1
    subject: Subject
    title: str
    # Only the edited fields are here, by name. Each kind of field has its own shape, which may hold invalid text.
    edits: dict[str, Any]
    # This is what else the form needs to restore the edits, such as a sheet's lists as they were when it opened, or
    # the ids of the combatants who are to get a status.
    opened: dict[str, Any] = {}


class KeptForms:
    """`KeptForms` stores the unfinished forms of one session, or of one game's library."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A form that cannot be written stays here in memory. The session's own file reports a full disk.
        self._unwritten: dict[Subject, KeptForm] = {}
        self._damaged = 0

    @classmethod
    def of_session(cls, session: Path) -> Self:
        return cls(data_folder() / "forms" / data_name_for(session))

    @classmethod
    def of_library(cls, system: str) -> Self:
        return cls(data_folder() / "forms" / system)

    def _path(self, subject: Subject) -> Path:
        return self._folder / f"{sha256(ascii(tuple(map(str, subject))).encode()).hexdigest()[:20]}.json"

    def _read(self, path: Path) -> KeptForm | None:
        """Return the unsaved form stored in a file, or None if the file is absent, unreadable or damaged.

        Only a damaged file is deleted, and counted for `take_damaged_count`. An unreadable one may be readable later.
        """
        try:
            data = read_at_most(path, _LARGEST_FILE)
        except FileError:
            return None
        with suppress(InputError):
            form: KeptForm = decode(data, KeptForm)
            if path == self._path(form.subject):
                return form
        with suppress(OSError):
            path.unlink()
            self._damaged += 1
        return None

    def take_damaged_count(self) -> int:
        """Return how many damaged forms have been deleted since the last call."""
        count, self._damaged = self._damaged, 0
        return count

    def get(self, subject: Subject) -> KeptForm | None:
        return self._unwritten.get(subject) or self._read(self._path(subject))

    def all(self) -> list[KeptForm]:
        paths = []
        with suppress(OSError):
            paths = list(self._folder.glob("*.json"))
        written = {form.subject: form for form in filter(None, map(self._read, paths))}
        return sorted((written | self._unwritten).values(), key=lambda form: form.title)

    def put(self, form: KeptForm) -> None:
        """Write a form's unsaved edits to disk, or hold them in memory if that fails.

        This happens at each keystroke, so it does not wait for the disk.
        """
        self._unwritten[form.subject] = form
        with suppress(FileError, OSError, UnicodeError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path(form.subject), encode(form), sync=False)
            del self._unwritten[form.subject]

    def drop(self, subject: Subject) -> None:
        self._unwritten.pop(subject, None)
        with suppress(OSError):
            self._path(subject).unlink()

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def move_to(self, session: Path) -> None:
        """Move these unsaved forms to the folder for the file `session`, replacing any forms that were there."""
        forms, other = self.all(), self.of_session(session)
        if other._folder != self._folder:
            other.clear()
            self.clear()
            self._folder = other._folder
            for form in forms:
                self.put(form)
