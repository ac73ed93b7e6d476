"""This module starts Qt for command-line commands, which may have no screen."""

import os
import sys

from PySide6.QtWidgets import QApplication


def require_application() -> None:
    """Create the `QApplication` if there is none, on Qt's offscreen platform if Linux has no display.

    Windows and macOS always have a screen, and their offscreen platform lacks the system's fonts.
    """
    if QApplication.instance() is None:
        headless = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
        QApplication(["kyusho", "-platform", "offscreen"] if headless else ["kyusho"])
