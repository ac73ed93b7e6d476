"""Bringing a window to the front, wherever it was."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def come_forward(window: QWidget) -> None:
    """With its dialogs, which a system may have minimised along with it."""
    children = window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for each in (window, *(child for child in children if child.isWindow() and child.isVisible())):
        if each.isMinimized():
            each.setWindowState(each.windowState() & ~Qt.WindowState.WindowMinimized)
        elif each.isVisible() and not each.isModal() and not each.windowHandle().isExposed():
            # It went with its owner, and Qt takes it to be on the screen still.
            each.hide()
            each.show()
    window.show()
    window.raise_()
    window.activateWindow()
