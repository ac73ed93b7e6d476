"""Qt for commands that may have no screen to use."""

import os
import sys

from PySide6.QtWidgets import QApplication


def require_application() -> None:
    """Windows and macOS always have a screen, and their offscreen platform has no fonts of the system's."""
    if QApplication.instance() is None:
        headless = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
        QApplication(["kyusho", "-platform", "offscreen"] if headless else ["kyusho"])
