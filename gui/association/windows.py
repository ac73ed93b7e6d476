"""This module associates session files with Kyusho on Windows, in the current user's part of the registry."""

import sys
from contextlib import suppress
from pathlib import Path

from core.base.errors import FileError
from core.base.i18n import _
from core.storage.session_paths import SUFFIX

assert sys.platform == "win32"

import ctypes  # noqa: E402
import winreg  # noqa: E402

CLASSES = r"Software\Classes"
_KIND = "Kyusho.Session"
_COMMAND = rf"{_KIND}\shell\open\command"
_ASSOCIATIONS_CHANGED = 0x08000000


def _values(program: Path) -> dict[str, str]:
    """Return the Windows registry keys, with their values, that make `program` open sessions. Parents come first."""
    return {
        _KIND: _("Kyusho session"),
        rf"{_KIND}\DefaultIcon": f"{program},0",
        rf"{_KIND}\shell": "open",
        rf"{_KIND}\shell\open": "",
        _COMMAND: f'"{program}" "%1"',
        SUFFIX: _KIND,
    }


def _value(key: str) -> str | None:
    with suppress(OSError):
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}")
    return None


def _remove(key: str) -> None:
    """Delete a Windows registry key, or only clear its value if it has subkeys, which Explorer may have added."""
    with winreg.OpenKey(
        winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}", access=winreg.KEY_READ | winreg.KEY_WRITE
    ) as own:
        if winreg.QueryInfoKey(own)[0]:
            winreg.SetValue(own, "", winreg.REG_SZ, "")
        else:
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}")


def is_associated(program: Path) -> bool:
    return all(_value(key) == _values(program)[key] for key in (SUFFIX, _COMMAND))


def set_associated(program: Path, *, wanted: bool) -> None:
    values = _values(program)
    try:
        for key in values if wanted else reversed(values):
            if wanted:
                winreg.SetValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}", winreg.REG_SZ, values[key])
            elif _value(key) is not None:
                _remove(key)
    except OSError as error:
        raise FileError(_("Windows refused the change: {reason}").format(reason=error.strerror)) from error
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
