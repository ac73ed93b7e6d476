"""A GM at the real window: the self-test's hands, and what tests need beyond them."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLabel, QLineEdit, QToolButton

from gui.combatants.card_painting import CardParts
from gui.forms.keypad import Keypad
from gui.forms.popover import Popover
from gui.selftest.driver import Driver, settle, wait_until
from gui.summary.dialog import SummaryDialog
from gui.window.help import plain_title
from gui.window.new_session import NewSessionDialog


def shown_text(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def dragged_file(path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    return data


def when_modal(answer):
    """Calls `answer` with the modal dialog that the next click or key opens."""
    QTimer.singleShot(0, lambda: answer(dialog) if (dialog := QApplication.activeModalWidget()) else when_modal(answer))


class Gm(Driver):
    def choose_file(self, path):
        """In the file dialog that opens next."""

        def answer(dialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        when_modal(answer)

    def summary(self):
        """The one that is open, once it has done its work."""
        dialog = self.opened(SummaryDialog)
        wait_until(lambda: not dialog.busy, "the summary's work to end")
        return dialog

    def export(self, kind, path):
        self.choose_file(path)
        self.click_button(kind, self.opened(SummaryDialog))
        self.summary()

    @property
    def history(self):
        return self.table.controller.history

    @property
    def names(self):
        return [each.name for each in self.state.scene.combatants]

    @property
    def acting(self):
        return self.state.scene[self.state.fight.acting].name

    @property
    def dice(self):
        """The faces in the middle panel, with the purpose of the die that is wanted."""
        tiles = self.table.attack.dice.tiles
        wanted = next((each for each in tiles if each.is_missing), None)
        shown = (each for each in tiles if each is wanted or not each.is_missing)
        return [each.caption.purpose if each is wanted else each.face for each in shown]

    @property
    def button(self):
        return self.table.attack.button.chip.text

    @property
    def message(self):
        return self.table.attack.message.text()

    @property
    def breakdown(self):
        return self.table.log.breakdown.toPlainText()

    @property
    def log(self):
        return [line.entry.title for line in self.table.log.list.rows]

    def hp(self, name):
        return self.combatant(name).sheet.hp_left

    def at(self, name):
        return self.state.fight.places.get(self.combatant(name).id)

    @property
    def map_line(self):
        return self.table.attack.tabs.map.hint.text()

    def fate(self, name):
        return self.state.scene.fate(self.combatant(name).id)

    @property
    def view(self):
        return self.table.controller.view

    @property
    def weapon(self):
        """The name of the one in the attack that is shown."""
        return self.view.scene[self.view.by].sheet.weapon(self.view.action.weapon).name

    @property
    def heading(self):
        panel = self.table.attack.heading
        return " ".join(each.text() for each in (panel.attacker, panel.verb, panel.target)).strip()

    @property
    def verdict(self):
        """The one that is on the screen."""
        return self.table.attack.verdict.verdict if self.table.attack.verdict.isVisible() else None

    @property
    def odds(self):
        return self.table.attack.odds.accessibleDescription()

    def name_the_session(self, name="", *, switching_the_dice=False):
        dialog = self.opened(NewSessionDialog)
        self.type(name, on=dialog)
        if switching_the_dice:
            self.enter(dialog.form.fields[-1].widget, "")
        self.press("Return", on=dialog)

    def drop(self, data, on=None, at=None):
        """As from another program."""
        on = on or self.window
        point = QPointF(on.mapTo(on.window(), at or on.rect().center()))
        for kind in (QDragEnterEvent, QDropEvent):
            held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
            QApplication.sendEvent(on.window(), kind(point, Qt.DropAction.CopyAction, data, *held))
        settle()

    def card_parts(self, name):
        roster, who = self.table.cards, self.combatant(name)
        card = next(row for row in roster.rows if getattr(row, "combatant", None) == who)
        return CardParts(roster.card_box(who.id), card)

    def open_menu(self, title):
        bar = self.window.menu_bar
        action = next(each for each in bar.actions() if plain_title(each.text()) == title)
        self.click(bar, bar.actionGeometry(action).center())
        return QApplication.activePopupWidget()

    def menu(self, title, *path):
        """Clicks a menu open, and goes through it with the arrow keys and Enter."""
        self.open_menu(title)
        for start in path:
            self.pick_from_menu(start)

    def enter(self, widget, text):
        """Types over a field, picks a choice by its first letters, or ticks a box."""
        if isinstance(widget, QCheckBox):
            self.click(widget, QPoint(8, widget.height() // 2))
            return
        widget.setFocus()
        if isinstance(widget, QComboBox) and not widget.isEditable():
            index = next(index for index in range(widget.count()) if widget.itemText(index).startswith(text))
            self.press("Home", *["Down"] * index, on=widget.window())
        else:
            self.press("Ctrl+A", "Backspace", on=widget)
            self.type(text, on=widget)

    def fill(self, form, **texts):
        """`armour__head` is the entry `head` of the field `armour`."""
        for key, text in texts.items():
            self.enter(self.field(form, key.replace("__", ".")), text)

    @staticmethod
    def field(form, path):
        return next(each.widget for each in form.fields if each.path == path)

    def answer(self, **texts):
        """Fills in the popover, and presses Enter."""
        self.fill(self.opened(Popover).form, **texts)
        self.press("Return")

    def give_status(self, typed, **texts):
        """The first that the search finds, or else a new one."""
        self.press("S")
        self.type(typed)
        self.fill(self.opened(Popover).form.fields[0].editor.editor, **texts)
        self.press("Return")

    def chips(self, bar="options"):
        return [chip.text for chip in getattr(self.table.attack, bar).chips]

    def statuses(self, name):
        return [each.name for each in self.combatant(name).statuses]

    def pick_from_menu(self, start):
        """In the menu that is open."""
        menu = QApplication.activePopupWidget()
        for _item in menu.actions():
            if menu.activeAction() and menu.activeAction().text().startswith(start):
                break
            QTest.keyClick(menu, Qt.Key.Key_Down)
        assert menu.activeAction().text().startswith(start)
        QTest.keyClick(menu, Qt.Key.Key_Return)
        settle()

    def select(self, *names):
        self.click_card(names[0])
        for name in names[1:]:
            self.click(self.table.cards.viewport(), self.card_point(name), holding=Qt.KeyboardModifier.ControlModifier)

    def attack(self, target, dice):
        self.click_card(target)
        self.type(dice)
        self.press("Return")

    def click_keypad(self, keys):
        keypad = self.opened(Keypad)
        for key in keys:
            self.click_button(key, keypad)

    def open_entry(self, title):
        """The oldest with this title."""
        log = self.table.log.list
        index = self.log.index(title)
        log.reveal(index)
        self.click(log.viewport(), log.row_box(index).center())

    def open_tab(self, dialog, title):
        bar = dialog.tabs.tabBar()
        wait_until(lambda: title in map(bar.tabText, range(bar.count())), "the tab")
        index = [bar.tabText(index) for index in range(bar.count())].index(title)
        # With a wide font, the last tabs do not fit on the tests' narrow screen.
        arrow = bar.findChild(QToolButton, "ScrollRightButton")
        while arrow.isVisible() and arrow.isEnabled() and bar.tabRect(index).right() > arrow.x():
            self.click(arrow)
        self.click(bar, bar.tabRect(index).center())
