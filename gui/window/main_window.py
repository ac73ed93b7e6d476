"""This module holds the main window, which shows either the welcome page or the open session.

What the first paint does not need is imported where it is used, so that the cards and the turns show sooner.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

import assets
from core.base.errors import FileError, KyushoError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Roll
from core.storage.atomic import is_absent
from core.storage.database import InUseError
from core.storage.session_paths import SUFFIX
from core.storage.settings import PanelShares, load_settings, save_settings
from gui.forms.dialog import finish_exports
from gui.style import sizes
from gui.style.language import language_for
from gui.widgets.boxes import Box, column
from gui.widgets.bring_to_front import bring_to_front
from gui.widgets.button import Chip, Look
from gui.widgets.file_dialogs import LAST_FOLDER
from gui.window.appearance import (
    apply_appearance,
    restore_geometry,
    saved_geometry,
    text_percent,
    text_size_still_suits,
)
from gui.window.double_click import double_click_items
from gui.window.notice import Notice
from gui.window.opening_page import OpeningPage
from gui.window.sessions import RecoverableError, SessionManager, losses_on_opening
from gui.window.single_instance import RequestWatcher

if TYPE_CHECKING:
    from gui.players.view import PlayerView
    from gui.window.table_page import TablePage
    from gui.window.tools import Tools

_RESIZING_MILLISECONDS = 150


class MainWindow(QMainWindow):
    def __init__(
        self, application: QApplication, roll: Roll, path: Path | None = None, *, at_start: bool = False
    ) -> None:
        """Create the window and open the session at `path`, or else the session that was open last.

        With `at_start`, a window that has no saved position is maximised, and it stays empty until `show_in_stages`.
        """
        super().__init__()
        self._application, self._is_complete = application, False
        self.settings = load_settings()
        self.sessions = SessionManager(self, roll)
        self.table: TablePage | None = None
        # This is the path of the session to open at start-up, if another Kyusho already has that session open.
        self.open_elsewhere: Path | None = None
        self._requests = RequestWatcher(self, lambda: self.sessions.path)
        self.setWindowIcon(QIcon(str(assets.ROOT / "icons" / "kyusho.svg")))
        self.setAcceptDrops(True)
        self.setProperty(LAST_FOLDER, self.settings.last_folder)
        self.setMinimumSize(sizes.LEAST_ROOM * (sizes.LEAST_PERCENT / 100))
        self.resized = QTimer(self, singleShot=True, interval=_RESIZING_MILLISECONDS)
        self.resized.timeout.connect(self._follow_size)
        self._apply_settings(self._set_initial_geometry(fill_screen=at_start))
        self._refusal = self._open_first(path or (Path(last) if (last := self.settings.last_session) else None))
        self._follow_title()
        if not at_start:
            self._complete()

    def _open_first(self, path: Path | None) -> FileError | None:
        try:
            if path:
                self.sessions.open(path)
        except FileError as error:
            self.open_elsewhere = path if isinstance(error, InUseError) else None
            return error
        return None

    def show_in_stages(self) -> None:
        """Show the window with the session's cards and turns, and then load and build the rest of it."""
        if self.sessions.controller:
            page = OpeningPage(self.sessions.controller, self.settings.panels)
            # PySide never frees a central widget's Python object, so the page, which holds the session, is boxed.
            self.setCentralWidget(Box("page", column(page)))
            # An empty menu holds the place of the bar, so that nothing moves when the menus arrive.
            self.menuBar().setNativeMenuBar(False)
            self.menuBar().addMenu(" ")
            self.show()
            page.wait_until_painted()
        self._complete()
        self.show()

    def _complete(self) -> None:
        self.sessions.library.look_for_loss()
        if self._refusal:
            self._build(None)
            self._report(self._refusal)
        else:
            self._follow_switch()
        self.sessions.switched.connect(self._follow_switch)
        self.sessions.recovered.connect(self._tell)
        self.sessions.moved.connect(self._note_move)
        self.sessions.moved.connect(self._build_menus)
        self._is_complete = True

    def open_document(self, path: Path) -> None:
        self.attempt(partial(self.sessions.open, path))
        bring_to_front(self)

    def _set_initial_geometry(self, *, fill_screen: bool) -> QSize:
        """Give the window its saved or default position and size, and return the size that it will have once shown."""
        if not restore_geometry(self, self.settings.window_place):
            self.resize(sizes.USUAL_ROOM)
            if fill_screen:
                self.resize(self.size().boundedTo(self.screen().availableSize() * 0.9))
                self.setWindowState(Qt.WindowState.WindowMaximized)
        filling = self.windowState() & (Qt.WindowState.WindowMaximized | Qt.WindowState.WindowFullScreen)
        return self.screen().availableSize() if filling else self.size()

    def _apply_settings(self, size: QSize) -> None:
        self.text_percent = text_percent(self._application, self.settings, size)
        apply_appearance(self._application, self.settings, self.text_percent)

    def _remember(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings)

    def _change_settings(self, **changes: Any) -> None:
        # A running export must finish first, or it would go on in the new language.
        if not finish_exports(self):
            return
        self._remember(**changes)
        self._apply_settings(self.size())
        if self.table:
            self.table.controller.forget_view()
            self.table.tools.follow_appearance(language_for(self.settings.language))
        self._build(self.table.tools if self.table else None)
        if (changes.get("text_percent") or 0) > self.text_percent:
            told = _("This window has room for {percent}%. Larger text needs a larger window or screen.")
            self._remark(told.format(percent=self.text_percent))

    def _remark(self, text: str) -> None:
        if self.table:
            self.table.controller.tell(text, "accent")
        else:
            self.notice.tell(text, is_trouble=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.start()

    def _follow_size(self) -> None:
        """Rebuild the page at another text size if the resized window calls for one.

        If a pop-up question is open, wait until it closes, because rebuilding the page would dismiss the question.
        """
        if self.table and self.table.popover:
            self.table.popover.closed.connect(self.resized.start)
        elif not text_size_still_suits(self.text_percent, self._application, self.settings, self.size()):
            self._apply_settings(self.size())
            self._build(self.table.tools if self.table else None, self.notice)

    def _note_panels(self, shares: PanelShares) -> None:
        """Record the sizes to which the GM dragged the panels in the settings, which are written to disk later."""
        self.settings = replace(self.settings, panels=shares)

    def _place_player_view(self, view: "PlayerView") -> None:
        restore_geometry(view, self.settings.player_view_place)
        view.closing.connect(lambda: self._remember(player_view_place=saved_geometry(view)))
        view.key_passed_on.connect(self._take_player_views_key)

    def _take_player_views_key(self, event: QKeyEvent) -> None:
        """Handle a key that was pressed in the players' screen as if it had been pressed in the main window.

        The main window is activated only for a pop-up question, since in front it could be seen by the players.
        """
        if self.table and not self.table.type_key(event):
            self.menu_bar.run_command_for_key(event, shortcuts_too=True)
        if self.table and self.table.popover:
            self.activateWindow()

    def _note_session(self) -> None:
        controller, before = self.sessions.controller, self.settings
        self.settings = (
            before.with_recent_session(controller.file.path) if controller else replace(before, last_session=None)
        )
        if self.settings != before:
            save_settings(self.settings)

    def _note_move(self) -> None:
        """Record the session's new path in the settings, and drop the old path from the recent files if it is gone."""
        if (left := self.settings.last_session) and is_absent(Path(left)):
            self.settings = replace(self.settings, recent=tuple(each for each in self.settings.recent if each != left))
        self._note_session()

    def _carry_player_view_on(self, evening_left: str) -> None:
        """Reopen the players' screen for the campaign's next evening. Any other session may not be for this table."""
        if self.table and self.table.controller.file.campaign.follows == evening_left:
            self.table.tools.open_player_view()
        else:
            self._remark(_("The players’ screen closed with its session."))

    def _follow_switch(self) -> None:
        from gui.window.tools import Tools

        self._note_session()
        self._requests.look()
        controller, left = self.sessions.controller, self.table
        had_player_view = bool(left and left.tools.player_view())
        if left:
            left.tools.close_windows()
        language = language_for(self.settings.language)
        services = self._place_player_view, lambda: self.settings, self._remember, self.open_document
        self._build(Tools(self, controller, language, *services) if controller else None)
        if left and had_player_view:
            self._carry_player_view_on(left.controller.file.campaign.evening_id)
        if self.table:
            # At the start, the window has yet to be shown, and "Previously" must come up in front of it.
            QTimer.singleShot(0, self.table, self.table.tools.recall_last_evening)
        if controller and (losses := losses_on_opening(controller)):
            self._tell(losses, self.sessions.show_backups if controller.file.actions_missing else None)

    def _build(self, tools: "Tools | None", notice: Notice | None = None) -> None:
        """Rebuild the window's page and menus, as is needed for another session, language, theme or text size."""
        from gui.window.library_notice import LibraryNotice
        from gui.window.saving_notice import SavingNotice
        from gui.window.table_page import TablePage

        controller = self.sessions.controller
        on_map = self.table.attack.tabs.on_map if self.table and self.table.tools is tools else True
        if self.table:
            self.table.end_interactions()
        self.table = TablePage(controller, tools, self, self.settings.panels) if controller and tools else None
        page = self.table or self._welcome_page()
        self.notice = notice or Notice()
        self.unsaved = SavingNotice(self.sessions, self.attempt, self.notice)
        self.library_notice = LibraryNotice(self.sessions, self.attempt)
        notices = (self.notice, self.unsaved, self.library_notice)
        self.setCentralWidget(Box("page", column(*notices, page, spacing=0, grows=page)))
        self._build_menus()
        if self.table:
            self.table.attack.tabs.bring_up(on_map=on_map)
            self.table.panels.dragged.connect(self._note_panels)
            self.table.cards.menu_wanted.connect(self._show_card_menu)
            self.table.controller.saving_changed.connect(self._follow_saving, Qt.ConnectionType.UniqueConnection)
        self._follow_saving()
        page.setFocus()

    def _welcome_page(self) -> QWidget:
        from gui.window.welcome import WelcomePage

        return WelcomePage(self.sessions, self.settings.recent_labels(), double_click_items(self._remark), self.attempt)

    def _build_menus(self) -> None:
        from gui.window.menus import MenuBar
        from gui.window.window_menus import window_menus

        menus = window_menus(self, self.sessions, self.table, self.settings, self._change_settings, self._remark)
        self.menu_bar = MenuBar(menus, self.attempt)
        self.setMenuBar(self.menu_bar)

    def _follow_title(self) -> None:
        controller = self.sessions.controller
        self.setWindowTitle(f"{controller.state.title.replace('[*]', '[*][*]')} – Kyusho" if controller else "Kyusho")

    def _follow_saving(self) -> None:
        self._follow_title()
        controller = self.sessions.controller
        if controller and str(controller.file.path) != self.settings.last_session:
            self._note_move()
        self.unsaved.refresh()
        self.library_notice.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if (
            event.type() == QEvent.Type.ActivationChange
            and self._is_complete
            and self.isActiveWindow()
            and self.isVisible()
        ):
            self.sessions.check_files()
            self._requests.look()
            self._follow_saving()

    def _tell(self, text: str, show_backups: Callable[[], object] | None = None) -> None:
        remedies = [Chip(_("Backups…"), partial(self.attempt, show_backups), Look.CHOSEN)] if show_backups else []
        self.notice.tell(text, *remedies)

    def _report(self, error: KyushoError) -> None:
        self._tell(
            str(error), partial(self.sessions.show_backups_of, error) if isinstance(error, RecoverableError) else None
        )

    def attempt(self, run: Callable[[], object]) -> None:
        """Call `run`. Show a `FileError` in the notice strip and, in a session, any other `KyushoError` by the dice."""

        def reporting() -> None:
            try:
                run()
            except FileError as error:
                self._report(error)

        if self.table:
            self.table.controller.attempt(reporting)
        else:
            reporting()

    def _show_card_menu(self, point: QPoint, clicked: list[int]) -> None:
        if self.table:
            self.menu_bar.context_menu(self.table.combatant_commands.commands_for(clicked)).popup(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.table and not event.isAutoRepeat() and not self.table.type_key(event):
            self.menu_bar.run_command_for_key(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or (self.table and (event.mimeData().hasText() or event.mimeData().hasImage())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from gui.portraits.pictures import offers_picture

        if self.table and offers_picture(event.mimeData()):
            self.attempt(
                partial(self.table.drop_picture, event.mimeData(), self.mapToGlobal(event.position().toPoint()))
            )
            return
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        for path in paths:
            if self.table and path.suffix.lower() != SUFFIX:
                self.attempt(partial(self.table.tools.import_file, path))
            else:
                self.attempt(partial(self.sessions.open, path))
        if self.table and not paths:
            self.attempt(partial(self.table.take_text, event.mimeData().text()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()

        def leave() -> None:
            if self.sessions.may_leave(quitting=True):
                if self.table:
                    self.table.end_interactions()
                    self.table.tools.close_windows()
                    self.table.controller.close()
                self._remember(window_place=saved_geometry(self), last_folder=self.property(LAST_FOLDER))
                event.accept()

        self.attempt(leave)
