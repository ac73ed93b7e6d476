"""This module asks the GM for a file to open or save, starting in the folder where they last chose one."""

from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QWidget

from core.base.i18n import _

_LAST_FOLDER = "lastFolder"


def _main_window(widget: QWidget) -> QWidget:
    return _main_window(parent) if (parent := widget.parentWidget()) else widget


def _usual_folder(parent: QWidget) -> str:
    folders = (_main_window(parent).property(_LAST_FOLDER), platformdirs.user_documents_dir())
    return next((each for each in folders if each and Path(each).is_dir()), str(Path.home()))


def _ask(dialog: QFileDialog, parent: QWidget) -> Path | None:
    # Qt's own translations lack these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Kind of file:"))
    # Qt's own dialog, used if the system has none, cuts its detail view short and names file types in English.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    # The system's file dialog does not always give the keyboard focus back.
    parent.activateWindow()
    dialog.deleteLater()
    return chosen


def _remember_folder(chosen: Path | None, parent: QWidget) -> Path | None:
    if chosen:
        _main_window(parent).setProperty(_LAST_FOLDER, str(chosen.parent))
    return chosen


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    """Ask the GM for an existing file, and return None if they cancel.

    If `folder` is given, the dialog starts there, and the GM's usual folder is not changed.
    """
    dialog = QFileDialog(parent, title, str(folder or _usual_folder(parent)), f"{kinds};;{_('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    chosen = _ask(dialog, parent)
    return chosen if folder else _remember_folder(chosen, parent)


def file_to_save(parent: QWidget, title: str, kind: str, name: str) -> Path | None:
    """Ask the GM where to save a file, suggesting `name`, and return None if they cancel.

    The dialog adds the file extension itself, so that its warning about overwriting is about the right file.
    """
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, _usual_folder(parent), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    return _remember_folder(_ask(dialog, parent), parent)
