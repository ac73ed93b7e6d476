"""This module applies the appearance settings (language, text size, theme, motion), and builds their menu items."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication, QWidget

from core.base.i18n import _
from core.base.languages import LANGUAGES
from core.storage.settings import PanelShares, Settings
from gui.style import sizes, theme
from gui.style.language import apply_language, language_for
from gui.widgets.menu_items import Menu, MenuCommand, MenuItems

_TEXT_PERCENTS = (85, 100, 120, 150, 200)


@cache
def _system_text_pixels(application: QApplication) -> int:
    """Return the system's text size in pixels. The result is cached from a call made before Kyusho sets its font."""
    return QFontInfo(application.font()).pixelSize()


def text_percent(application: QApplication, settings: Settings, window: QSize) -> int:
    return sizes.text_percent(window, settings.text_percent, _system_text_pixels(application))


def text_size_still_suits(percent: int, application: QApplication, settings: Settings, window: QSize) -> bool:
    """Return whether the current text size, `percent`, is still right for the window's size.

    An automatic text size may be 5 percentage points off. That is not worth rebuilding the page for, and a title bar
    alone can make that much difference.
    """
    leeway = sizes.PERCENT_STEP if settings.text_percent is None else 0
    fits = sizes.text_percent(window, percent) == percent
    return fits and abs(text_percent(application, settings, window) - percent) <= leeway


def apply_appearance(application: QApplication, settings: Settings, percent: int) -> None:
    apply_language(application, language_for(settings.language))
    sizes.apply_text_percent(application, percent)
    theme.apply_theme(application, settings.theme)
    # A new Qt style brings back the system's own fonts for menus, lists and tooltips, which on Windows are smaller.
    application.setFont(sizes.font())
    application.setEffectEnabled(Qt.UIEffect.UI_General, settings.motion)


def saved_geometry(window: QWidget) -> str:
    return bytes(window.saveGeometry().toBase64().data()).decode()


def restore_geometry(window: QWidget, place: str) -> bool:
    """Restore a window's saved position and size from the base64 text `place`, and return whether that worked.

    If the window's screen is gone, Qt moves the window onto another screen.
    """
    return window.restoreGeometry(QByteArray.fromBase64(place.encode()))


def appearance_items(settings: Settings, change: Callable[..., None]) -> MenuItems:
    """Return the menu items for text size, theme, language, motion and resetting the panels.

    `change` takes fields of the settings as keyword arguments, and must rebuild the menus.
    """

    def choices(setting: str, labels: Mapping[Any, str]) -> list[MenuCommand]:
        def is_chosen(value: object) -> bool:
            return bool(getattr(settings, setting) == value)

        return [
            MenuCommand(label, partial(change, **{setting: value}), checked=partial(is_chosen, value))
            for value, label in labels.items()
        ]

    percents = {each: f"{each}%" if each else _("To suit the window") for each in (None, *_TEXT_PERCENTS)}
    return [
        Menu(_("Text size"), choices("text_percent", percents)),
        Menu(_("Theme"), choices("theme", {"dark": _("Dark"), "light": _("Light")})),
        Menu(_("Language"), choices("language", {None: _("As the system")} | LANGUAGES)),
        MenuCommand(_("Motion"), partial(change, motion=not settings.motion), checked=lambda: settings.motion),
        MenuCommand(_("Reset the panels"), partial(change, panels=PanelShares())),
    ]
