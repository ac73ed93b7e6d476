"""This module decides where Kyusho keeps its own files, and what they are called."""

import os
import re
import zlib
from itertools import count
from pathlib import Path

import platformdirs

_UNFIT = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
# Japanese takes three bytes a character, and most file systems allow 255 bytes in a name.
_LONGEST_STEM = 50


def data_folder() -> Path:
    return Path(os.environ.get("KYUSHO_HOME") or platformdirs.user_data_dir("Kyusho", appauthor=False))


def file_stem(title: str) -> str:
    """Return a title as a file name's stem that every system accepts, and that cannot lead into another folder."""
    stem = _UNFIT.sub(" ", title)[:_LONGEST_STEM].strip(" .")
    return f"Kyusho {stem}".strip() if not stem or _WINDOWS_DEVICE.fullmatch(stem) else stem


def data_name_for(path: Path) -> str:
    """Return the name under which the data folder keeps a file's backups, draft and forms.

    The name includes a checksum of the path, so that two files of the same name are kept apart.
    """
    return f"{file_stem(path.stem)} {zlib.crc32(os.fsencode(path.resolve())):08x}"


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    stem = file_stem(title)
    paths = (folder / (f"{stem} ({number}){suffix}" if number > 1 else stem + suffix) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def with_ending(path: Path, ending: str) -> Path:
    """Return a path that ends in `ending`, such as ".pdf". A dot in the name, as in "Vol.2", stays part of the name."""
    return path if path.suffix.lower() == ending else path.parent / (path.name.rstrip(".") + ending)
