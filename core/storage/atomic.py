"""This module reads and writes files. A crash during a write leaves either the old file or the new one, whole."""

import errno
import glob
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.base.errors import FileError
from core.base.i18n import _

T = TypeVar("T")

# Windows refuses to replace a file that any program has open, as a virus scanner or a sync client has for a moment.
OPEN_FILES_ARE_REFUSED = sys.platform == "win32"
_SECONDS_BEFORE_EACH_RETRY = (0.001, 0.002, 0.005, *[0.01] * 24)


@contextmanager
def _as_file_error(template: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(template.format(path=path, reason=_reason(error))) from error


def _reason(error: OSError) -> str:
    """Return the reason for an `OSError` as a phrase for the GM. Usual causes, such as a full disk, are translated."""
    usual = {
        errno.ENOSPC: _("the disk is full"),
        errno.ENOENT: _("there is no such file or folder"),
        errno.EACCES: _("permission is denied"),
        errno.EROFS: _("the disk is read-only"),
    }
    return usual.get(error.errno or 0) or error.strerror or str(error)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    with _as_file_error(_("Could not read “{path}”: {reason}."), path):
        yield


@contextmanager
def writing(path: Path) -> Iterator[None]:
    with _as_file_error(_("Could not write “{path}”: {reason}."), path):
        yield


def _retry_while_in_use(run: Callable[[], T], reason: str) -> T:
    """Call `run`, and on Windows retry while the file is in use. Raise `OSError` with `reason` if it stays in use."""
    if not OPEN_FILES_ARE_REFUSED:
        return run()
    for seconds in _SECONDS_BEFORE_EACH_RETRY:
        with suppress(PermissionError):
            return run()
        time.sleep(seconds)
    raise OSError(errno.EBUSY, reason)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's own cache. A network drive may refuse the full sync.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Sync a folder, so that a rename in it survives a power cut.

    Windows and some network drives refuse to do so. That is ignored, since the file has been written anyway.
    """
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(
    path: Path, data: bytes, last_check: Callable[[], None] = lambda: None, *, sync: bool = True
) -> None:
    """Write `data` to a temporary file, which then replaces the file at `path`.

    `last_check` is called after the slow part, just before the old file is replaced, and can raise to prevent that.
    Without `sync`, the new file survives a killed process, but perhaps not a power cut.
    """
    with writing(path):
        # Replacing a symbolic link would cut it off from its file.
        path = Path(os.path.realpath(path)) if path.is_symlink() else path
        existing = path.stat() if path.exists() else None
        # A rename would replace even a read-only file, as long as its folder is writable.
        if existing and not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if existing and not path.is_file():
            raise OSError(errno.EINVAL, _("it is not an ordinary file"))
        temporary = path.parent / f".{path.name}.{os.urandom(4).hex()}.tmp"
        try:
            with temporary.open("xb") as file:
                if existing:
                    # A memory stick's file system may have no permissions to set.
                    with suppress(OSError):
                        temporary.chmod(existing.st_mode)
                file.write(data)
                if sync:
                    file.flush()
                    _sync(file.fileno())
            last_check()
            _retry_while_in_use(partial(temporary.replace, path), _("another program has it open"))
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
        if sync:
            _sync_folder(path.parent)


def write_export(path: Path, data: bytes) -> None:
    """Write a file into one of the GM's own folders, and clear away what a killed export of that file left there."""
    with writing(path):
        delete_temporary_files(Path(os.path.realpath(path)))
    write_atomically(path, data)


def delete_temporary_files(path: Path) -> None:
    """Delete the temporary files that killed writers left beside a file. A writer that is still at work would fail."""
    delete_temporary_files_in(path.parent, glob.escape(path.name))


def delete_temporary_files_in(folder: Path, pattern: str = "*") -> None:
    for leftover in folder.glob(f".{pattern}.{'?' * 8}.tmp"):
        with suppress(OSError):
            leftover.unlink()


def require_size(name: Path | str, size: int, limit: int) -> None:
    if size > limit:
        raise FileError(_("“{path}” is larger than the limit of {limit} kB.").format(path=name, limit=limit // 1024))


def is_absent(path: Path) -> bool:
    """Return whether a file is known not to exist. A file in an unreadable folder does not count as absent."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def read_at_most(path: Path, limit: int) -> bytes:
    refused = _("another program has it open, or permission is denied")
    with reading(path), _retry_while_in_use(lambda: path.open("rb"), refused) as file:
        data = file.read(limit + 1)
    require_size(path, len(data), limit)
    return data
