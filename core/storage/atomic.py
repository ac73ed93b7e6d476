"""Writing a file so that a crash at any moment leaves the old one or the new one, whole."""

import os
import secrets
from pathlib import Path

from core.errors import FileError
from core.i18n import _


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def _sync_folder(folder: Path) -> None:
    """Makes the rename itself survive a power cut. Windows cannot open a folder, and journals renames."""
    if os.name != "nt":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, data: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        _sync_folder(path.parent)
    except OSError as error:
        raise FileError(_("Could not write “{path}”: {reason}.").format(path=path, reason=reason(error))) from error


def read_at_most(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(_("Could not read “{path}”: {reason}.").format(path=path, reason=reason(error))) from error
    if len(data) > limit:
        raise FileError(_("“{path}” is larger than the limit of {limit} kB.").format(path=path, limit=limit // 1024))
    return data
