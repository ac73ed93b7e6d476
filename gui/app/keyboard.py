"""This module makes the keyboard work on desktops where Qt by itself would drop shortcuts or the input method."""

import sys
from collections.abc import MutableMapping

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow

# Each row of letters is listed with the code of its first key, as X11 and Wayland number them.
_ROWS = {24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'", 52: "ZXCVBNM,./"}
_LATIN_BY_SCAN_CODE = {first + offset: ord(key) for first, row in _ROWS.items() for offset, key in enumerate(row)}
# macOS numbers the keys in this order. A space stands for a key that is in no row of letters.
_LATIN_BY_MAC_KEY = {
    code: ord(key) for code, key in enumerate("ASDFHGZXCV BQWERYT            ]OU[IP LJ'K; ,/NM.") if key != " "
}
# The scripts that follow Latin in Unicode start here, with Greek. Qt's codes for keys such as Esc come after them all.
_OTHER_SCRIPTS = range(0x370, sys.maxunicode + 1)


def reach_fcitx(environment: MutableMapping[str, str]) -> None:
    """If the desktop asks for the fcitx input method, let Qt reach it as IBus, since PySide has no plugin for fcitx.

    Fcitx 5 answers as IBus's portal. Without the portal, Qt would give up unless IBus itself were installed.
    """
    if "fcitx" in environment.get("QT_IM_MODULES", "") + environment.get("QT_IM_MODULE", ""):
        environment["QT_IM_MODULES"] = "wayland;fcitx;ibus"
        environment["IBUS_USE_PORTAL"] = "1"


def _latin_key(event: QKeyEvent) -> int | None:
    """Return the key that an American keyboard has in the place of a pressed letter of another script, such as Т."""
    if event.key() not in _OTHER_SCRIPTS or not chr(event.key()).isalpha():
        return None
    if sys.platform == "darwin":
        return _LATIN_BY_MAC_KEY.get(event.nativeVirtualKey())
    # Windows gives the keyboard's own codes, to which X11 and Wayland add 8.
    return _LATIN_BY_SCAN_CODE.get(event.nativeScanCode() + (8 if sys.platform == "win32" else 0))


class LatinShortcuts(QObject):
    """A `LatinShortcuts` makes shortcuts work under a layout such as Russian. The keys still type their own letters.

    Qt does this by itself only if a Latin layout is installed as well.
    """

    def __init__(self, application: QGuiApplication) -> None:
        super().__init__(application)
        # A filter on the whole application would be called for every event of every widget.
        application.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and (key := _latin_key(event)):
            latin = QKeyEvent(event.type(), key, event.modifiers(), event.text(), event.isAutoRepeat())
            QCoreApplication.sendEvent(window, latin)
            return True
        return False


def set_up_keyboard(application: QGuiApplication) -> None:
    # By default, macOS lets Tab reach only text fields and lists.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    LatinShortcuts(application)
