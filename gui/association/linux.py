"""This module installs and removes Kyusho's MIME type, icon and menu entry on Linux, in the user's own data folder."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import platformdirs

import assets
from core.base.errors import FileError
from core.base.i18n import _
from core.storage.atomic import write_atomically, writing

_ENTRY = "applications/kyusho.desktop"


def _quoted(program: Path) -> str:
    """Return the program's path, quoted for the Exec line of a desktop entry.

    The format escapes twice: first the argument, and then the whole value.
    """
    argument = re.sub(r'["`$\\]', r"\\\g<0>", str(program))
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'


def _files(program: Path) -> dict[str, bytes]:
    entry = (assets.ROOT / "desktop" / "kyusho.desktop").read_bytes()
    return {
        "icons/hicolor/scalable/apps/kyusho.svg": (assets.ROOT / "icons" / "kyusho.svg").read_bytes(),
        "mime/packages/kyusho.xml": (assets.ROOT / "desktop" / "kyusho.xml").read_bytes(),
        _ENTRY: entry.replace(b"Exec=kyusho", b"Exec=" + os.fsencode(_quoted(program))),
    }


def is_associated(program: Path) -> bool:
    with suppress(OSError):
        return (platformdirs.user_data_path() / _ENTRY).read_bytes() == _files(program)[_ENTRY]
    return False


def set_associated(program: Path, *, wanted: bool) -> None:
    folder = platformdirs.user_data_path()
    indexers = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    if missing := [each for each in indexers if wanted and not shutil.which(each)]:
        raise FileError(_("This needs the program {name}, which is not installed.").format(name=missing[0]))
    for name, content in _files(program).items():
        with writing(path := folder / name):
            if wanted:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)
            else:
                path.unlink(missing_ok=True)
    # A packaged Kyusho puts its own libraries on LD_LIBRARY_PATH, and they may not suit the system's programs.
    environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
    for indexer in filter(shutil.which, indexers):
        subprocess.run([indexer, folder / indexers[indexer]], env=environment, capture_output=True, check=False)
