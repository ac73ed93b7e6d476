"""This module keeps a session's draft in a small file of its own, so that typing a die need not save the session."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple

from msgspec import Raw

from core.base.codec import Codec, Picture, decode, encode, parametrised
from core.base.errors import FileError
from core.base.lazy import lazy_modules
from core.base.values import Value
from core.draft.model import Draft, DraftOf
from core.games.registry import GAMES
from core.session.commands.stored import command_type
from core.storage.atomic import read_at_most, write_atomically
from core.storage.home import data_folder, data_name_for

# A migration is loaded only for a file that needs it.
if TYPE_CHECKING:
    from core.storage.migrations import amendments_6, cues_9, draft_5, draft_6
else:
    amendments_6, cues_9, draft_5, draft_6 = lazy_modules(
        "core.storage.migrations", "amendments_6", "cues_9", "draft_5", "draft_6"
    )

_LARGEST_FILE = 2**22
_VERSION: Final = 10


class _Stored(Value, frozen=True, omit_defaults=True):
    format: Literal["kyusho-draft"]
    version: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    # The stamp shows whether the session has been played on since the draft was saved, here or on another machine.
    stamp: str
    draft: Raw
    # The pictures are keyed by digest. A draft has pictures when it amends a sheet that has a portrait.
    pictures: dict[str, str] = {}


class StoredDraft(NamedTuple):
    draft: Draft
    was_migrated: bool = False
    lost_an_amendment: bool = False


@cache
def draft_type(system: str) -> Any:
    return parametrised(DraftOf, GAMES[system].choices_type, GAMES[system].status_type, command_type(system))


def draft_path(session: Path) -> Path:
    return data_folder() / "drafts" / f"{data_name_for(session)}.json"


def load_draft(session: Path, system: str, stamps: Iterable[str]) -> StoredDraft | None:
    """Return a session's stored draft, or None if there is none or it was saved at another point in the session.

    `stamps` are the fingerprints of the session's log that are accepted. Raise `KyushoError` if the draft's file is
    damaged.
    """
    path = draft_path(session)
    if not os.path.lexists(path):
        return None
    stored: _Stored = decode(read_at_most(path, _LARGEST_FILE), _Stored)
    if stored.stamp not in stamps:
        return None
    codec = Codec({digest: Picture(content) for digest, content in stored.pictures.items()})
    # Versions 9 and 10 only added to version 8.
    if stored.version >= 8:
        return StoredDraft(codec.decode(stored.draft, draft_type(system)))
    old, lost_an_amendment = amendments_6.draft(stored.draft) if stored.version < 5 else (bytes(stored.draft), False)
    old = draft_5.draft(old) if stored.version < 6 else old
    return StoredDraft(codec.decode(cues_9.draft(draft_6.draft(old)), draft_type(system)), True, lost_an_amendment)


def save_draft(session: Path, draft: Draft, stamp: str) -> None:
    """Write a session's draft without waiting for the disk, which is enough for it to survive a killed process.

    A failure is ignored, since saving the session itself reports a full disk.
    """
    path = draft_path(session)
    with suppress(FileError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        codec = Codec()
        content = Raw(codec.encode(draft))
        pictures = {digest: str(picture) for digest, picture in codec.pictures.items()}
        write_atomically(path, encode(_Stored("kyusho-draft", _VERSION, stamp, content, pictures)), sync=False)
