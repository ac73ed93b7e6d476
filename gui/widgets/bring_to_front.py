"""This module brings a window to the front, even if the window is minimised."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget


def bring_to_front(window: QWidget) -> None:
    """Restore, raise and activate a window. Restore its dialogs too, which the system may have minimised with it."""
    children = window.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for each in (window, *(child for child in children if child.isWindow() and child.isVisible())):
        if each.isMinimized():
            each.setWindowState(each.windowState() & ~Qt.WindowState.WindowMinimized)
        elif each.isVisible() and not each.isModal() and not each.windowHandle().isExposed():
            # The system hid this window along with its owner, but Qt still believes that the window is on the screen.
            each.hide()
            each.show()
    window.show()
    window.raise_()
    window.activateWindow()
