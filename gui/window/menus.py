"""Commands as Qt's menus and shortcuts."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.commands import Command, Menu
from gui.widgets.text import key_name, menu_text

Runner = Callable[[Callable[[], object]], None]


def commands_in(items: Sequence[Command | Menu | None]) -> Iterator[Command]:
    for item in items:
        if isinstance(item, Menu):
            yield from commands_in(item.items)
        elif item:
            yield item


def _pressed(event: QKeyEvent) -> QKeySequence:
    key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else event.key()
    return QKeySequence(key | (event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier).value)


class MenuBar(QMenuBar):
    def __init__(self, menus: Sequence[Menu], run: Runner) -> None:
        super().__init__()
        self.menus, self._run = menus, run
        self._actions: list[tuple[QAction, Command]] = []
        for menu in menus:
            self._fill(self.addMenu(menu.text), menu.items)
        self.refresh()

    def _fill(self, menu: QMenu, items: Sequence[Command | Menu | None]) -> None:
        for item in items:
            if isinstance(item, Menu):
                submenu = menu.addMenu(menu_text(item.text))
                submenu.setEnabled(bool(item.items))
                self._fill(submenu, item.items)
            elif item is None:
                menu.addSeparator()
            else:
                self._add(menu, item)

    def _add(self, menu: QMenu, command: Command) -> None:
        action = menu.addAction(menu_text(command.text))
        if command.yields_key:
            action.setText(f"{action.text()}\t{key_name(command.key)}")
        else:
            action.setShortcut(QKeySequence(command.key))
        action.setAutoRepeat(False)
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command.run))
        self._actions.append((action, command))

    def refresh(self) -> None:
        for action, command in self._actions:
            action.setEnabled(bool(command.possible()))
            if command.checked:
                action.setChecked(command.checked())
            if command.current_text:
                action.setText(menu_text(command.current_text()))

    def context_menu(self, items: Sequence[Command | Menu | None]) -> QMenu:
        menu, known = QMenu(self), len(self._actions)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill(menu, items)
        self.refresh()
        del self._actions[known:]
        return menu

    def run_yielded(self, event: QKeyEvent) -> None:
        """Runs the command for a key that no widget wanted."""
        for _action, command in self._actions:
            if command.yields_key and QKeySequence(command.key) == _pressed(event) and command.possible():
                self._run(command.run)
