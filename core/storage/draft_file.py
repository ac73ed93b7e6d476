"""A session's draft, in a small file of its own, so that typing a die does not rewrite the session."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Raw

from core.codec import decode, encode, parametrised
from core.draft.model import Draft, DraftOf
from core.errors import FileError
from core.games.registry import GAMES
from core.storage.atomic import read_at_most, write_atomically
from core.storage.home import data_folder, stem_for
from core.values import Value

_LARGEST_FILE = 2**22


class _Stored(Value, frozen=True):
    format: Literal["kyusho-draft"]
    version: Literal[1, 2, 3, 4]
    # Tells the session as it stood from one that has since been played on, here or on another machine.
    stamp: str
    draft: Raw


@cache
def draft_type(system: str) -> Any:
    return parametrised(DraftOf, GAMES[system].choices_type, GAMES[system].status_type)


def draft_path(session: Path) -> Path:
    return data_folder() / "drafts" / f"{stem_for(session)}.json"


def load_draft(session: Path, system: str, stamp: str) -> Draft | None:
    """None where the session as it stands has none. A damaged one raises `KyushoError`."""
    path = draft_path(session)
    if not os.path.lexists(path):
        return None
    stored: _Stored = decode(read_at_most(path, _LARGEST_FILE), _Stored)
    draft: Draft | None = decode(stored.draft, draft_type(system)) if stored.stamp == stamp else None
    return draft


def save_draft(session: Path, draft: Draft, stamp: str) -> None:
    """It outlives a kill without waiting for the disk. A failure stops nothing: the session reports a full disk."""
    path = draft_path(session)
    with suppress(FileError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, encode(_Stored("kyusho-draft", 4, stamp, Raw(encode(draft)))), sync=False)
