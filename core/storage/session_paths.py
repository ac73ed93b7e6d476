"""This module chooses the paths of new session files, so that none is ever written over another."""

import os
from contextlib import suppress
from pathlib import Path

from core.base.errors import FileError
from core.base.i18n import _
from core.storage.home import data_folder, unused_path

SUFFIX = ".kyusho"
STEM_OF_A_COPY = 30


def require_unused(path: Path) -> None:
    if os.path.lexists(path):
        raise FileError(_("“{path}” already exists.").format(path=path))


def new_session_path(title: str) -> Path:
    folder = data_folder() / "sessions"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return unused_path(folder, title, SUFFIX)


def unused_path_beside(path: Path, name: str) -> Path:
    """Return an unused session path in the folder of `path`, named by a template such as "{name} (damaged)"."""
    return unused_path(path.parent, name.format(name=path.stem[:STEM_OF_A_COPY]), SUFFIX)
