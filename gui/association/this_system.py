"""This module checks and sets whether a double click on a session file opens Kyusho, on Windows or on Linux.

macOS needs no association, because it reads the app's own list of document types.
"""

import sys
import sysconfig
from pathlib import Path

if sys.platform == "win32":
    from gui.association import windows as _system
else:
    from gui.association import linux as _system


def _program() -> Path:
    if not getattr(sys, "frozen", False):
        return Path(sysconfig.get_path("scripts"), "kyusho.exe" if sys.platform == "win32" else "kyusho")
    return Path(sys.executable).with_name("kyusho-window.exe" if sys.platform == "win32" else "kyusho")


def is_associated() -> bool:
    return _system.is_associated(_program())


def set_associated(*, wanted: bool) -> None:
    _system.set_associated(_program(), wanted=wanted)
