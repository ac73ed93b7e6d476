"""This module lists the main window's menus."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.games.registry import GAMES
from core.storage.settings import Settings
from gui.widgets.menu_items import Menu, MenuCommand, MenuItems
from gui.window.appearance import appearance_items
from gui.window.double_click import double_click_items
from gui.window.file_menu import file_menu
from gui.window.session_menus import player_view_items, session_menus
from gui.window.sessions import SessionManager
from gui.window.table_page import TablePage


def _help_menu(window: QWidget, table: TablePage | None, all_menus: Sequence[Menu]) -> Menu:
    def show(tab: int) -> None:
        from gui.window.help import HelpDialog

        HelpDialog(window, all_menus, tab).show()

    rules_tab = 1 + (list(GAMES).index(table.controller.game.id) if table else 0)
    items = [
        MenuCommand(_("Shortcuts"), partial(show, 0), "F1"),
        MenuCommand(_("Rules at a glance"), partial(show, rules_tab), "F2"),
        MenuCommand(_("About"), partial(show, -1)),
    ]
    return Menu(_("&Help"), items)


def window_menus(
    window: QWidget,
    sessions: SessionManager,
    table: TablePage | None,
    settings: Settings,
    change_settings: Callable[..., None],
    remark: Callable[[str], None],
) -> list[Menu]:
    closing: MenuItems = [*double_click_items(remark), MenuCommand(_("Quit"), window.close, "Ctrl+Q")]
    players = player_view_items(table.tools) if table else []
    menus = [
        file_menu(sessions, table, settings.recent_labels(), closing),
        *(session_menus(table) if table else ()),
        Menu(_("&View"), [*players, *appearance_items(settings, change_settings)]),
    ]
    menus.append(_help_menu(window, table, menus))
    return menus
