"""This module works out which file a command's `-o` names."""

import re
from pathlib import Path

from core.base.errors import InputError
from core.base.i18n import _
from core.storage.atomic import writing
from core.storage.home import with_ending

_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9]*")


def output_path(typed: Path, usual_ending: str, session: Path) -> Path:
    """Return the path to write, with the usual ending if the name has none, as "Vol.2" has none.

    Raise `InputError` if the path leads to the session that the command reads.
    """
    with writing(typed):
        path = typed if _ENDING.fullmatch(typed.suffix) or typed.is_dir() else with_ending(typed, usual_ending)
        if path.exists() and session.exists() and path.samefile(session):
            raise InputError(_("“{path}” is the session itself. Choose another name.").format(path=path))
    return path
