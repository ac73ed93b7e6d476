"""This module chooses the window's language, and applies it to Kyusho's text and to Qt's own dialogs."""

from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication

from core.base.languages import LANGUAGES, set_language
from gui.style.fonts import bundled_family


def language_for(setting: str | None) -> str:
    wanted = (setting or "", *(tag.partition("-")[0] for tag in QLocale.system().uiLanguages()))
    return next((code for code in wanted if code in LANGUAGES), "en")


@cache
def _qt_translator(application: QApplication) -> QTranslator:
    return QTranslator(application)


@cache
def _system_family(application: QApplication) -> str:
    return QFontInfo(application.font()).family()


def apply_language(application: QApplication, code: str) -> None:
    set_language(code)
    translator = _qt_translator(application)
    application.removeTranslator(translator)
    if code != "en" and translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
    font = application.font()
    # The bundled font comes second even for Japanese, because it draws ≤ as ≥.
    font.setFamilies([_system_family(application), bundled_family()])
    application.setFont(font)
