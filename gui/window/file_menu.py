"""This module builds the File menu."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from core.base.i18n import _
from core.games.api.game import Game
from core.games.registry import GAMES
from gui.widgets.menu_items import Menu, MenuCommand, MenuItems
from gui.window.session_menus import roster_file_items
from gui.window.sessions import SessionManager
from gui.window.table_page import TablePage


def _for_each_game(begin: Callable[[Game], None]) -> list[MenuCommand]:
    return [MenuCommand(each.labels.title(), partial(begin, each)) for each in GAMES.values()]


def file_menu(
    sessions: SessionManager, table: TablePage | None, recent: Mapping[Path, str], closing: MenuItems
) -> Menu:
    items: MenuItems = [
        Menu(_("New session"), lazy_items=partial(_for_each_game, sessions.begin_empty)),
        Menu(_("Sample"), lazy_items=partial(_for_each_game, sessions.begin_sample)),
        MenuCommand(_("Open…"), sessions.choose_and_open, "Ctrl+O"),
        Menu(_("Recent"), [MenuCommand(label, partial(sessions.open, path)) for path, label in recent.items()]),
    ]
    if table:
        next_week = [
            MenuCommand(_("Rested"), partial(sessions.begin_with_same_party, rested=True)),
            MenuCommand(_("As they are now"), partial(sessions.begin_with_same_party, rested=False)),
        ]
        items.insert(1, Menu(_("New session with this party"), next_week))
        items += (
            MenuCommand(_("Save"), sessions.save, "Ctrl+S"),
            MenuCommand(_("Save as…"), sessions.save_as, "Ctrl+Shift+S"),
            MenuCommand(_("Backups…"), sessions.show_backups),
            None,
            *roster_file_items(table),
            None,
            MenuCommand(_("Close the session"), sessions.close, "Ctrl+W"),
        )
    return Menu(_("&File"), [*items, *closing])
