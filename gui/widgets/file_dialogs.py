"""Asking for a file to open or to save, starting where the GM last chose one."""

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


def _chosen(dialog: QFileDialog, parent: QWidget) -> Path | None:
    # Qt's own catalogues lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Kind of file:"))
    # Where the system lends no dialog, the details of Qt's own are cut short, and name the kinds of file in English.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    # The system's own dialog does not always hand the keyboard back.
    parent.activateWindow()
    dialog.deleteLater()
    return chosen


def _noted(chosen: Path | None, parent: QWidget) -> Path | None:
    if chosen:
        _main_window(parent).setProperty(_LAST_FOLDER, str(chosen.parent))
    return chosen


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or _usual_folder(parent)), f"{kinds};;{_('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    chosen = _chosen(dialog, parent)
    return chosen if folder else _noted(chosen, parent)


def file_to_save(parent: QWidget, title: str, kind: str, name: str) -> Path | None:
    """The dialog adds the ending itself, so that its warning about overwriting is about the right file."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, _usual_folder(parent), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    return _noted(_chosen(dialog, parent), parent)
