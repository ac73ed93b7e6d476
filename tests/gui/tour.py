"""A walk through every screen, dialog and popover. Each stop is a name and the window that shows it."""

from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QTabWidget

from core.base.i18n import _, pgettext
from core.base.values import replace
from core.roster.writing import roster_csv
from core.storage.home import data_folder
from core.storage.library_records import Creature
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.dialog import Dialog
from gui.forms.folding_row import FoldingRow
from gui.games.combattimenti.speed_chart import SpeedChart
from gui.players.view import PlayerView
from gui.portraits.cropping import CropDialog
from gui.prep.forecast.dialog import ForecastDialog
from gui.selftest.driver import settle, wait_until
from gui.summary.dialog import SummaryDialog
from gui.window.menus import commands_in
from tests.core.roster.workbooks import xlsx


def example(name):
    stem, _space, number = name.rpartition(" ")
    return f"{example(stem)} {number}" if number.isdigit() else pgettext("example", name)


def _pages(dialog):
    title, tabs = dialog.windowTitle(), dialog.findChild(QTabWidget)
    if isinstance(dialog, SheetDialog):
        assert len(dialog.forms) == tabs.count() > 1
    for index in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(index)
        settle()
        yield f"{title} {index}", dialog
        for entry in [each for each in dialog.findChildren(FoldingRow) if each.isVisible()][-2:]:
            entry.open()
            settle()
            # If the editor's line wraps, its new height reaches each of the layouts round it one event later.
            settle()
            yield f"{title} {index} {entry.header.name}", dialog
            entry.fold()


def _whatever_opened(gm):
    """A dialog gets the size that it would on a screen as large as the window."""
    settle()
    if gm.window.table and (popover := gm.table.popover):
        yield popover.accessibleName(), gm.window
        popover.dismiss()
    for dialog in [each for each in gm.window.findChildren(Dialog) if each.isVisible()]:
        dialog.resize(dialog.size_on(gm.window.size()))
        if isinstance(dialog, ForecastDialog):
            wait_until(lambda shown=dialog: shown.details.chart.chart, "the charts")
            gm.click_button(_("Cancel"), dialog)
        elif isinstance(dialog, SummaryDialog):
            gm.summary()
        yield from _pages(dialog)
        dialog.close()
    settle()


def _questions(gm, asked):
    """Each command that asks for more, and is possible now for the first time."""
    for command in list(commands_in(gm.window.menu_bar.menus)):
        if (
            "…" in command.text
            and command.text not in asked
            and command.possible()
            and command.key not in ("K", "Ctrl+K")
        ):
            asked.add(command.text)
            with patch.object(QFileDialog, "exec", return_value=0):
                gm.window.attempt(command.run)
            yield from _whatever_opened(gm)


def _players_screen(gm, name):
    gm.press("F9")
    view = gm.opened(PlayerView)
    view.resize(gm.window.size())
    settle()
    yield name, view
    view.close()


def _with_its_chart(gm, name):
    chart = gm.table.attack.odds.chart
    wait_until(lambda: not (isinstance(chart, SpeedChart) and chart.isVisible()) or chart.points, "the chart")
    yield name, gm.window


def _beginning(gm, game):
    yield "welcome", gm.window
    gm.click_button(_("New session"), index=game)
    yield from _whatever_opened(gm)
    gm.click_button(_("New session"), index=game)
    gm.press("Return", on=gm.opened(Dialog))
    yield "empty table", gm.window
    gm.press("Ctrl+W")
    gm.click_button(_("Try the sample"), index=game)
    yield "sample", gm.window


def _mishaps(gm):
    controller, knight = gm.table.controller, gm.combatant(example("Knight")).sheet
    for hp in (knight.hp, 99):
        controller.notify_library_changed(controller.library.put([Creature(gm.state.system, replace(knight, hp=hp))]))
    yield "replaced in the library", gm.window
    controller.library.path.unlink()
    controller.file.path.unlink()
    gm.window.sessions.check_files()
    yield "files deleted", gm.window
    gm.click_button(_("Backups…"), gm.window.library_notice)
    yield from _whatever_opened(gm)
    gm.click_button(_("Leave it so"))
    gm.click_button(_("Close"), gm.window.notice)


def _corrections(gm):
    """The knight has just felled a goblin. Everything is as it was afterwards."""
    gm.give_turn(example("Goblin 2"))
    gm.attack(example("Knight"), "4090")
    gm.click_card(example("Knight"))
    gm.type("+5")
    gm.press("Return", "A")
    yield "amending a heal", gm.window
    gm.press("Esc", "Esc", "PgUp", "PgUp", "PgUp", "A")
    gm.click_card(example("Goblin 2"))
    yield "a conflict", gm.window
    gm.press("Return", "PgDown", "PgDown", "Del")
    yield "restoring", gm.window
    gm.press("Esc", *["Ctrl+Z"] * 4)


def _the_next_evening(gm):
    gm.window.sessions.begin_with_same_party(rested=True)
    gm.press("Return", on=gm.opened(Dialog))
    yield from _whatever_opened(gm)
    yield "in a campaign", gm.window
    for tool in (gm.table.tools.open_summary, gm.table.tools.open_campaign):
        tool()
        gm.enter(gm.summary().audience, _("Players’ version"))
        yield from _whatever_opened(gm)
    gm.table.tools.open_evenings()
    yield from _whatever_opened(gm)


def fanatic_blood(gm):
    asked = set()
    yield from _beginning(gm, 0)
    gm.give_turn(example("Knight"))
    gm.click_card(example("Dire wolf"))
    gm.click_button(example("Sure blow"))
    gm.type("47")
    yield from _with_its_chart(gm, "attack")
    gm.click_die(1)
    yield "keypad", gm.window
    gm.click_keypad("✓")
    yield from _questions(gm, asked)
    gm.type("91")
    gm.press("Return")
    yield "verdict", gm.window
    yield from _players_screen(gm, "players' verdict")
    gm.press("A")
    yield "amending", gm.window
    yield from _questions(gm, asked)
    gm.press("Esc")
    gm.attack(example("Goblin 1"), "4590")
    yield "fall", gm.window
    yield from _corrections(gm)
    gm.give_turn(example("Marsh snake"))
    gm.click_card(example("Knight"))
    gm.type("459080")
    gm.press("Return")
    yield "poison", gm.window
    gm.press("E")
    yield from _whatever_opened(gm)
    gm.give_turn(example("Mage"))
    gm.click_button(example("Six missiles"))
    for name in ("Goblin 2", "Goblin 2", "Marsh snake", "Dire wolf"):
        gm.click_card(example(name))
    gm.type("34")
    yield "volley", gm.window
    gm.press("Return")
    yield "volley's verdict", gm.window
    gm.press("Del")
    gm.open_the_last_fight()
    yield "prepared map", gm.window
    gm.press("Return", "Return")
    gm.type("19")
    gm.press("Return", "I", "W")
    yield "mob", gm.window
    gm.press("Return")
    yield "mob's verdict", gm.window
    yield from _players_screen(gm, "players' map")
    gm.give_turn(example("Mage"))
    gm.press("V")
    gm.click_card(example("Dragon"))
    yield "dragon", gm.window
    gm.press("S", "Down")
    yield from _whatever_opened(gm)
    yield from _questions(gm, asked)
    sheets = [each.sheet for each in gm.state.scene.combatants]
    for text in (roster_csv(gm.state.game, sheets, "en", gm.state.bodies).decode("utf-8-sig"), "no roster"):
        gm.table.tools.import_text(text)
        yield from _whatever_opened(gm)
    rows = [["name", "hp", "luck", "type"], ["Knight", 5, 7, "beast"]]
    (workbook := data_folder() / "two.xlsx").write_bytes(xlsx({"Heroes": rows, "Foes": rows}))
    gm.table.tools.import_file(workbook)
    yield from _whatever_opened(gm)
    yield from _mishaps(gm)
    picture = QImage(300, 400, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.darkCyan)
    gm.press("F1")
    yield from _whatever_opened(gm)
    CropDialog(gm.window, picture, print).show()
    yield from _whatever_opened(gm)


def combattimenti(gm):
    asked = set()
    yield from _beginning(gm, 1)
    gm.give_turn(example("Tizio"))
    gm.click_card(example("Thug 1"))
    gm.click_location("face")
    gm.type("9")
    yield from _with_its_chart(gm, "attack")
    yield from _questions(gm, asked)
    gm.type("03")
    gm.press("Return")
    yield "verdict", gm.window
    gm.give_turn(example("Caia"))
    gm.click_card(example("Thug 1"))
    gm.click_location("left_arm")
    gm.type("1903")
    gm.press("Return")
    yield "second wound", gm.window
    gm.give_turn(example("Thug 2"))
    gm.attack(example("Caia"), "0220")
    yield "counter offered", gm.window
    gm.press("Return")
    gm.give_turn(example("Tizio"))
    gm.press("U")
    gm.attack(example("Thug 1"), "1803")
    yield "held", gm.window
    gm.give_turn(example("Thug 1"))
    gm.press("F")
    gm.type("19031505")
    yield "flight", gm.window
    gm.type("1")
    gm.press("Return")
    yield "fled", gm.window
    yield from _players_screen(gm, "players' flight")
    gm.open_the_last_fight()
    gm.press("Return")
    yield "who starts", gm.window
    yield from _the_next_evening(gm)
