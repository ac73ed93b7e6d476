"""This module turns `Menu` and `MenuCommand` values into Qt's menus and shortcuts."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from gui.widgets.keys import key_name
from gui.widgets.menu_items import Menu, MenuCommand
from gui.widgets.text import menu_text

Runner = Callable[[Callable[[], object]], None]


def commands_in(items: Sequence[MenuCommand | Menu | None]) -> Iterator[MenuCommand]:
    for item in items:
        if isinstance(item, Menu):
            yield from commands_in(item.items)
        elif item:
            yield item


def _pressed(event: QKeyEvent) -> QKeySequence:
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
    return QKeySequence(key | (event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier).value)


class _Dropdown(QMenu):
    """A `_Dropdown` is a menu that greys out impossible commands as it opens, and not on every change to the fight.

    While the menu is closed, its shortcuts stay enabled, and each checks its command when it is pressed.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        items: Sequence[MenuCommand | Menu | None],
        run: Runner,
        lazy_items: Callable[[], Sequence[MenuCommand]] | None = None,
    ) -> None:
        super().__init__(title, parent)
        self._run, self._late_items = run, lazy_items
        self._commands: dict[QAction, MenuCommand] = {}
        for item in items:
            if isinstance(item, Menu):
                inner = _Dropdown(self, menu_text(item.text), item.items, run, item.lazy_items)
                self.addMenu(inner).setEnabled(bool(item.items or item.lazy_items))
            elif item is None:
                self.addSeparator()
            else:
                self._add(item)
        self.aboutToShow.connect(self._refresh)
        self.aboutToHide.connect(self._enable_shortcuts)

    def _add(self, command: MenuCommand) -> None:
        action = self.addAction(menu_text(command.text))
        if command.yields_key:
            action.setText(f"{action.text()}\t{key_name(command.key)}")
        elif command.key:
            action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setAutoRepeat(False)
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command.run) if command.possible() else None)
        self._commands[action] = command

    def _refresh(self) -> None:
        for command in self._late_items() if self._late_items and not self._commands else ():
            self._add(command)
        for action, command in self._commands.items():
            action.setEnabled(bool(command.possible()))
            if command.checked:
                action.setChecked(command.checked())
            if command.current_text:
                action.setText(menu_text(command.current_text()))

    def _enable_shortcuts(self) -> None:
        for action in self._commands:
            action.setEnabled(True)


class MenuBar(QMenuBar):
    def __init__(self, menus: Sequence[Menu], run: Runner) -> None:
        super().__init__()
        # macOS's native bar would turn every key that a menu names into a live shortcut, in all of Kyusho's windows.
        self.setNativeMenuBar(False)
        self.menus, self._run = menus, run
        for menu in menus:
            self.addMenu(_Dropdown(self, menu.text, menu.items, run))

    @cached_property
    def _by_key(self) -> dict[str, list[MenuCommand]]:
        by_key: dict[str, list[MenuCommand]] = {}
        for command in commands_in(self.menus):
            for key in command.keys:
                by_key.setdefault(QKeySequence(key).toString(), []).append(command)
        return by_key

    def context_menu(self, items: Sequence[MenuCommand | Menu | None]) -> QMenu:
        menu = _Dropdown(self, "", items, self._run)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def run_command_for_key(self, event: QKeyEvent, *, shortcuts_too: bool = False) -> None:
        """Run the menu command for a key press that no widget wanted, such as Enter or an arrow.

        With `shortcuts_too`, match ordinary shortcuts as well. Qt runs those itself, but only in their own window.
        """
        for command in self._by_key.get(_pressed(event).toString(), ()):
            if (command.yields_key or shortcuts_too) and command.possible():
                self._run(command.run)
