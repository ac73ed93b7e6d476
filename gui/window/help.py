"""This module holds the help dialog, which shows the shortcuts, each game's rules at a glance and the About page."""

from collections.abc import Sequence
from html import escape

from PySide6.QtWidgets import QTabWidget, QTextBrowser, QWidget

from core import __version__
from core.base.i18n import _, listed
from core.games.registry import GAMES
from core.storage.home import data_folder
from gui.forms.dialog import Dialog
from gui.games.registry import GAME_UIS
from gui.style import theme
from gui.style.sizes import px
from gui.widgets.keys import key_name
from gui.widgets.menu_items import Menu
from gui.window.menus import commands_in


def _table(title: str, lines: Sequence[tuple[str, str]]) -> str:
    key_style = f"color: {theme.colours().accent}"
    rows = (
        f'<tr><td width="{px(230)}" style="{key_style}">{escape(key)}</td><td>{escape(text)}</td></tr>'
        for key, text in lines
    )
    return f'<h3>{escape(title)}</h3><table cellspacing="3">{"".join(rows)}</table>' if lines else ""


def _shortcuts(menus: Sequence[Menu]) -> str:
    basics = [
        (_("Click a card"), _("Makes it the target. A double click attacks at once.")),
        (_("Ctrl-click"), _("Selects several, for damage, healing, a status or a check.")),
        (_("Shift-click"), _("Selects all from the last one picked to this one.")),
        (_("Right-click a card"), _("Shows all that can be done to it.")),
        ("0 … 9", _("Types the next die. Tab finishes a half-typed one.")),
        (
            _("On a mob’s turn"),
            _("A click gives a target one member, Q and a number that many, and a right click one fewer."),
        ),
        (_("A mob’s card"), _("A pip is one member. A Ctrl-click on its name selects them all.")),
        ("-  +  =", _("Lowers, raises or sets the hit points or the wound of the selected.")),
        (_("Click the body"), _("Opens a location, or aims at it.")),
        (
            _("Double-click the body"),
            _("Calls the location, or sets its wound."),
        ),
    ]
    tables = (
        _table(
            plain_title(menu.text),
            [(listed(map(key_name, each.keys)), each.text) for each in commands_in(menu.items) if each.key],
        )
        for menu in menus
    )
    return _table(_("At the table"), basics) + "".join(tables)


def plain_title(title: str) -> str:
    """Return a menu's title without the marker of its Alt key: an `&`, which Japanese adds in brackets as in "(&F)"."""
    return title.partition("(&")[0].replace("&", "")


def _about() -> str:
    paragraphs = [
        _("Free software under the MIT licence. It uses Qt under the LGPL, and the font BIZ UDPGothic under the OFL."),
        _("The games belong to their authors. The numbers in the samples are examples of ours."),
        _("Sessions, the library and backups are in: {folder}").format(folder=data_folder()),
    ]
    return f"<h3>Kyusho {__version__}</h3>" + "".join(f"<p>{escape(each)}</p>" for each in paragraphs)


class HelpDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, menus: Sequence[Menu], tab: int) -> None:
        super().__init__(parent, _("Help"), 780, 620)
        pages = {_("Shortcuts"): _shortcuts(menus)}
        for game in GAMES.values():
            rules = GAME_UIS[game.id].rules_at_a_glance().items()
            pages[game.labels.title()] = "".join(
                f"<h3>{escape(title)}</h3><p>{escape(text)}</p>" for title, text in rules
            )
        pages[_("About")] = _about()
        self.tabs = QTabWidget()
        for title, page in pages.items():
            browser = QTextBrowser()
            browser.setProperty("role", "bare")
            browser.setHtml(page)
            self.tabs.addTab(browser, title)
        self.tabs.setCurrentIndex(tab % len(pages))
        self.lay_out(self.tabs, grows=self.tabs)
        if shown := self.tabs.currentWidget():
            shown.setFocus()
