"""This module stores the few preferences that outlast a run. A failure to read or write them is never reported."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field

from core.base.codec import decode, encode
from core.base.errors import KyushoError
from core.base.values import replace
from core.storage.atomic import read_at_most, write_atomically
from core.storage.home import data_folder

_RECENT_SESSIONS = 8
_LARGEST_FILE = 2**16


_Share = Annotated[float, Meta(ge=0, le=1)]


class PanelShares(Struct, frozen=True, kw_only=True):
    """`PanelShares` holds each panel's size as a share of the window.

    `cards` and `right` are shares of the width, and `turns` is a share of the height. With 0, the window chooses.
    """

    # The settings file stores this field as "roster".
    cards: _Share = field(default=0, name="roster")
    right: _Share = 0
    turns: _Share = 0


class Settings(Struct, frozen=True, kw_only=True):
    # None means the system's language.
    language: str | None = None
    theme: Literal["dark", "light"] = "dark"
    motion: bool = True
    post_arithmetic: bool = False
    # None means a text size that suits the window's size.
    text_percent: Annotated[int, Meta(ge=1, le=1000)] | None = None
    panels: PanelShares = PanelShares()
    # These hold the position and size of each window, in Qt's own encoding.
    window_place: str = ""
    player_view_place: str = ""
    recent: tuple[str, ...] = ()
    last_session: str | None = None
    # This is the folder in which the GM last chose a file to import or export.
    last_folder: str = ""
    # This holds, for each game, what the GM has said that a roster's headers mean.
    column_meanings: dict[str, dict[str, str]] = {}

    def recent_labels(self) -> dict[Path, str]:
        """Return a label for each recent session. Sessions of the same name also show their folder's name."""
        paths = [Path(each) for each in self.recent]
        stems = Counter(path.stem for path in paths)
        return {path: f"{path.stem} ({path.parent.name})" if stems[path.stem] > 1 else path.stem for path in paths}

    def with_recent_session(self, path: Path) -> Self:
        recent = tuple(dict.fromkeys((str(path), *self.recent)))
        return replace(self, recent=recent[:_RECENT_SESSIONS], last_session=str(path))


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    with suppress(KyushoError):
        settings: Settings = decode(read_at_most(_path(), _LARGEST_FILE), Settings)
        if not any("\0" in path for path in (*settings.recent, settings.last_session or "")):
            return settings
    return Settings()


def save_settings(settings: Settings) -> None:
    # A file name that is not valid Unicode cannot be written as JSON.
    with suppress(KyushoError, OSError, UnicodeError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(), encode(settings))
