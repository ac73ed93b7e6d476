"""The main window."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow

import assets
from core.dice import Roll
from core.errors import FileError, KyushoError
from core.games.registry import GAMES
from core.i18n import _
from core.languages import LANGUAGES
from core.storage.formats import DamagedFileError
from core.storage.session_file import SUFFIX
from core.storage.settings import load_settings, save_settings
from core.values import replace
from gui import theme
from gui.language import apply_language, language_for
from gui.menu_items import Menu, MenuCommand, MenuItems
from gui.widgets.boxes import Box, column
from gui.widgets.chips import Chip, Look
from gui.window.help import HelpDialog
from gui.window.menus import MenuBar
from gui.window.notice import Notice
from gui.window.saving_notice import SavingNotice
from gui.window.session_menus import roster_file_items, session_menus
from gui.window.sessions import Sessions
from gui.window.table_page import TablePage
from gui.window.tools import Tools
from gui.window.welcome import WelcomePage


class MainWindow(QMainWindow):
    def __init__(self, application: QApplication, roll: Roll, path: Path | None = None) -> None:
        super().__init__()
        self._application = application
        self.settings = load_settings()
        self.sessions = Sessions(self, roll)
        self.table: TablePage | None = None
        self.setWindowIcon(QIcon(str(assets.ROOT / "icons" / "kyusho.svg")))
        self.setAcceptDrops(True)
        self.resize(1366, 768)
        self._apply_settings()
        self._open_first(path or (Path(self.settings.last_session) if self.settings.last_session else None))
        self.sessions.switched.connect(self._follow_switch)
        self.sessions.moved.connect(self._note_session)
        self.sessions.moved.connect(self._build_menus)

    def _open_first(self, path: Path | None) -> None:
        try:
            if path:
                self.sessions.open(path)
        except FileError as error:
            self._build(None)
            self._report(error)
        else:
            self._follow_switch()

    def _apply_settings(self) -> None:
        apply_language(self._application, language_for(self.settings.language))
        theme.apply_theme(self._application, self.settings.theme)
        self._application.setEffectEnabled(Qt.UIEffect.UI_General, self.settings.motion)

    def _change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings)
        self._apply_settings()
        if self.table:
            self.table.controller.file.forget_view()
            self.table.tools.follow_appearance(language_for(self.settings.language))
        self._build(self.table.tools if self.table else None)

    def _note_session(self) -> None:
        controller, before = self.sessions.controller, self.settings
        self.settings = before.having_opened(controller.file.path) if controller else replace(before, last_session=None)
        if self.settings != before:
            save_settings(self.settings)

    def _follow_switch(self) -> None:
        self._note_session()
        controller = self.sessions.controller
        if self.table:
            self.table.tools.close_windows()
        self._build(Tools(self, controller, language_for(self.settings.language)) if controller else None)
        if controller and controller.file.draft_was_damaged:
            self.notice.tell(_("The action that was in hand could not be read, and was dropped. The session is whole."))

    def _build(self, tools: Tools | None) -> None:
        """Makes the page and the menus anew, for another session, language or theme."""
        controller = self.sessions.controller
        if self.table:
            self.table.retire()
        self.table = TablePage(controller, tools, self) if controller and tools else None
        page = self.table or WelcomePage(self.sessions, self.settings.recent_labels(), self.attempt)
        self.notice = Notice()
        self.unsaved = SavingNotice(self.sessions, self.attempt, self.notice)
        self.setCentralWidget(Box("page", column(self.notice, self.unsaved, page, spacing=0, grows=page)))
        self._build_menus()
        if self.table:
            self.table.roster.menu_wanted.connect(self._show_card_menu)
            self.table.controller.saving_changed.connect(self._follow_saving, Qt.ConnectionType.UniqueConnection)
        self._follow_saving()
        page.setFocus()

    def _build_menus(self) -> None:
        in_session = session_menus(self.table) if self.table else ()
        self.menu_bar = MenuBar([self._file_menu(), *in_session, self._view_menu(), self._help_menu()], self.attempt)
        self.setMenuBar(self.menu_bar)

    def _follow_saving(self) -> None:
        controller = self.sessions.controller
        self.setWindowTitle(f"{controller.state.title.replace('[*]', '[*][*]')} – Kyusho" if controller else "Kyusho")
        if controller and str(controller.file.path) != self.settings.last_session:
            self._note_session()
        self.unsaved.refresh()

    def _report(self, error: KyushoError) -> None:
        remedies = []
        if isinstance(error, DamagedFileError) and error.backup:
            recover = partial(self.attempt, partial(self.sessions.recover, error.backup))
            remedies.append(Chip(_("Open the newest good backup"), recover, Look.CHOSEN))
        self.notice.tell(str(error), *remedies)

    def attempt(self, run: Callable[[], object]) -> None:
        """Trouble with a file shows across the window, and any other refusal beside the dice."""

        def reporting() -> None:
            try:
                run()
            except FileError as error:
                self._report(error)

        if self.table:
            self.table.controller.attempt(reporting)
        else:
            reporting()

    def _file_menu(self) -> Menu:
        sessions = self.sessions
        recent = [
            MenuCommand(label, partial(sessions.open, path)) for path, label in self.settings.recent_labels().items()
        ]
        items: MenuItems = [
            Menu(
                _("New session"),
                [MenuCommand(each.labels.title(), partial(sessions.begin_empty, each)) for each in GAMES.values()],
            ),
            Menu(
                _("Sample"),
                [MenuCommand(each.labels.title(), partial(sessions.begin_sample, each)) for each in GAMES.values()],
            ),
            MenuCommand(_("Open…"), sessions.choose_and_open, "Ctrl+O"),
            Menu(_("Recent"), recent),
        ]
        if self.table:
            next_week = [
                MenuCommand(_("Rested"), partial(sessions.begin_next_week, rested=True)),
                MenuCommand(_("As they are now"), partial(sessions.begin_next_week, rested=False)),
            ]
            items.insert(1, Menu(_("New session with this party"), next_week))
            items += (
                MenuCommand(_("Save as…"), sessions.save_as, "Ctrl+Shift+S"),
                None,
                *roster_file_items(self.table),
            )
            items += (None, MenuCommand(_("Close the session"), sessions.close, "Ctrl+W"))
        return Menu(_("&File"), [*items, MenuCommand(_("Quit"), self.close, "Ctrl+Q")])

    def _view_menu(self) -> Menu:
        def choices(setting: str, labels: Mapping[Any, str]) -> list[MenuCommand]:
            def chosen(value: str | None) -> bool:
                return bool(getattr(self.settings, setting) == value)

            return [
                MenuCommand(label, partial(self._change_settings, **{setting: value}), checked=partial(chosen, value))
                for value, label in labels.items()
            ]

        items: MenuItems = [
            *([MenuCommand(_("Player view"), self.table.tools.open_player_view, "F9")] if self.table else []),
            Menu(_("Theme"), choices("theme", {"dark": _("Dark"), "light": _("Light")})),
            Menu(_("Language"), choices("language", {None: _("As the system")} | LANGUAGES)),
            MenuCommand(
                _("Motion"),
                partial(self._change_settings, motion=not self.settings.motion),
                checked=lambda: self.settings.motion,
            ),
        ]
        return Menu(_("&View"), items)

    def _help_menu(self) -> Menu:
        def show(tab: int) -> None:
            HelpDialog(self, self.menu_bar.menus, tab).show()

        rules_tab = 1 + (list(GAMES).index(self.table.controller.game.id) if self.table else 0)
        items = [
            MenuCommand(_("Shortcuts"), partial(show, 0), "F1"),
            MenuCommand(_("Rules at a glance"), partial(show, rules_tab), "F2"),
            MenuCommand(_("About"), partial(show, -1)),
        ]
        return Menu(_("&Help"), items)

    def _show_card_menu(self, point: QPoint) -> None:
        if self.table:
            self.menu_bar.context_menu(self.table.roster_commands.commands()).popup(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.table and not event.isAutoRepeat() and not self.table.type_key(event):
            self.menu_bar.run_yielded(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or (self.table and event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        for path in paths:
            if self.table and path.suffix.lower() != SUFFIX:
                self.attempt(partial(self.table.tools.import_file, path))
            else:
                self.attempt(partial(self.sessions.open, path))
        if self.table and not paths:
            self.attempt(partial(self.table.tools.import_text, event.mimeData().text()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()

        def leave() -> None:
            if self.sessions.may_leave(quitting=True):
                if self.table:
                    self.table.tools.close_windows()
                    self.table.controller.close()
                event.accept()

        self.attempt(leave)
