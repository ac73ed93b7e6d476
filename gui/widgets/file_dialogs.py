"""This module asks the GM for a file to open or save, starting in the folder where they last chose one."""

from pathlib import Path

import platformdirs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.base.i18n import _
from core.storage.atomic import is_absent
from core.storage.home import with_ending
from gui.style.sizes import px

# The main window keeps the folder in the Qt property of this name.
LAST_FOLDER = "lastFolder"
_SIDEBAR_WIDTH = 150


def _main_window(widget: QWidget) -> QWidget:
    return _main_window(parent) if (parent := widget.parentWidget()) else widget


def _usual_folder(parent: QWidget) -> str:
    folders = (_main_window(parent).property(LAST_FOLDER), platformdirs.user_documents_dir())
    return next((each for each in folders if each and Path(each).is_dir()), str(Path.home()))


def _ask(dialog: QFileDialog, parent: QWidget) -> Path | None:
    # Qt's own translations lack these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Kind of file:"))
    # Qt's own dialog, used if the system has none, cuts its detail view short and names file types in English.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    if sidebar := dialog.findChild(QWidget, "sidebar"):
        sidebar.setMinimumWidth(px(_SIDEBAR_WIDTH))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    # The system's file dialog does not always give the keyboard focus back.
    parent.activateWindow()
    dialog.deleteLater()
    return chosen


def _remember_folder(chosen: Path | None, parent: QWidget) -> Path | None:
    if chosen:
        _main_window(parent).setProperty(LAST_FOLDER, str(chosen.parent))
    return chosen


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    """Ask the GM for an existing file, and return None if they cancel.

    If `folder` is given, the dialog starts there, and the GM's usual folder is not changed.
    """
    dialog = QFileDialog(parent, title, str(folder or _usual_folder(parent)), f"{kinds};;{_('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    chosen = _ask(dialog, parent)
    return chosen if folder else _remember_folder(chosen, parent)


def _may_replace(parent: QWidget, title: str, path: Path) -> bool:
    buttons, text = QMessageBox.StandardButton, _("“{name}” already exists. Replace it?").format(name=path.name)
    question = QMessageBox(QMessageBox.Icon.Warning, title, text, buttons.Yes | buttons.No, parent)
    question.setTextFormat(Qt.TextFormat.PlainText)
    question.setDefaultButton(buttons.No)
    answer = question.exec()
    parent.activateWindow()
    question.deleteLater()
    return answer == buttons.Yes


def with_ending_if_free(parent: QWidget, title: str, chosen: Path, ending: str) -> Path | None:
    """Return the `chosen` path with its `ending`, such as ".pdf", added if it lacks it.

    If adding it gives the name of an existing file, ask the GM whether to replace that, and return None if they refuse.
    Qt's dialogs add no ending to some names, and their warning about overwriting is then about the wrong file.
    """
    path = with_ending(chosen, ending)
    return path if path == chosen or is_absent(path) or _may_replace(parent, title, path) else None


def file_to_save(parent: QWidget, title: str, kind: str, name: str) -> Path | None:
    """Ask the GM where to save a file, suggesting `name`, and return None if they cancel.

    The path always has the ending of `name`.
    """
    ending = Path(name).suffix
    dialog = QFileDialog(parent, title, _usual_folder(parent), f"{kind} (*{ending})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(ending)
    dialog.selectFile(name)
    if not (chosen := _remember_folder(_ask(dialog, parent), parent)):
        return None
    path = with_ending_if_free(parent, title, chosen, ending)
    return path or file_to_save(parent, title, kind, with_ending(chosen, ending).name)
