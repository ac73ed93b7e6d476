"""Nothing that matters is cut short or faint, on any screen, in any language, at any size."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.base.languages import LANGUAGES
from core.storage.settings import Settings, load_settings, save_settings
from gui.forms.dialog import Dialog
from gui.selftest.driver import activate
from gui.selftest.playing import open_sample
from gui.style import sizes
from tests.gui import tour
from tests.gui.inspection import cut_text, faint_text
from tests.table import FANATIC_BLOOD, example

ROOT = Path(__file__).parents[3]
SMALLEST, LARGE = (1024, 640), (3840, 2160)


@pytest.mark.parametrize(
    ("size", "percent", "theme"), [(SMALLEST, 100, "light"), (LARGE, 200, "dark")], ids=["smallest", "large"]
)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_dialog_and_popover_shows_its_text_whole_and_clear(launch, language, size, percent, theme):
    faults, visited = [], set()
    for walk in (tour.fanatic_blood, tour.combattimenti):
        save_settings(Settings(language=language, theme=theme, text_percent=percent, motion=False))
        gm = launch()
        gm.resize(*size)
        assert (gm.window.size(), gm.window.text_percent) == (QSize(*size), percent)
        for name, window in walk(gm):
            visited.add(type(window))
            faults += [f"{name}: {fault}" for fault in (*cut_text(window), *faint_text(window))]
        gm.press("Ctrl+W")
        gm.window.hide()
    assert not faults, "\n".join(faults)
    assert visited >= set(Dialog.__subclasses__())


def test_the_inspection_fails_on_hit_points_that_are_cut_short(at_table, monkeypatch):
    gm = at_table("Knight", "Bandit")
    assert cut_text(gm.window) == []

    def paint_row(painter, box, _row):
        shown = painter.fontMetrics().elidedText("60 / 60", Qt.TextElideMode.ElideMiddle, 34)
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft, shown)

    monkeypatch.setattr(gm.table.cards, "paint_row", paint_row)
    assert any(each.startswith("“60 / 60” is cut to ") for each in cut_text(gm.window))


def test_the_inspection_fails_on_a_label_with_too_little_room_or_contrast(at_table, monkeypatch):
    gm = at_table("Knight", "Bandit")

    def paint_row(painter, box, _row):
        painter.setPen(QColor("#333333"))
        painter.drawText(box.adjusted(0, 0, 20 - box.width(), 0), Qt.AlignmentFlag.AlignLeft, "Knight")

    monkeypatch.setattr(gm.table.cards, "paint_row", paint_row)
    assert any("“Knight” overflows" in each for each in cut_text(gm.window))
    assert any("“Knight” has a contrast of 1." in each for each in faint_text(gm.window))


@pytest.mark.parametrize(
    ("window", "chosen", "percent"),
    [
        ((1024, 640), None, 90),
        ((1366, 768), None, 100),
        ((1920, 1080), None, 120),
        ((3840, 2160), None, 190),
        ((3840, 2160), 100, 100),
        ((1366, 768), 200, 120),
        ((900, 560), 150, 85),
    ],
)
def test_text_suits_the_window_or_is_as_chosen_and_never_larger_than_fits(window, chosen, percent):
    assert sizes.text_percent(QSize(*window), chosen) == percent


def test_a_larger_text_size_takes_effect_at_once_keeps_the_attack_and_says_what_fits(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.type("45")
    before, dice = gm.table.attack.button.height(), gm.dice
    gm.menu("View", "Text size", "200%")
    assert gm.table.attack.button.height() == pytest.approx(before * 1.2, abs=1)
    assert (gm.dice, load_settings().text_percent) == (dice, 200)
    assert "room for 120%" in gm.message


def test_the_panels_and_the_window_come_back_as_they_were_left(at_table, launch):
    gm = at_table("Knight", "Bandit")
    gm.resize(1366, 700)
    usual, handle = gm.table.panels.sizes(), gm.table.panels.handle(1)
    start = handle.mapTo(gm.window, handle.rect().center())
    QTest.mousePress(activate(gm.window), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(activate(gm.window), start + QPoint(80, 0))
    QTest.mouseRelease(activate(gm.window), Qt.MouseButton.LeftButton, pos=start + QPoint(80, 0))
    dragged = gm.table.panels.sizes()
    assert dragged[0] == usual[0] + 80
    gm.press("Ctrl+Q")
    assert load_settings().window_place
    gm = launch()
    assert gm.window.height() == 700
    gm.resize(1366, 700)
    assert gm.table.panels.sizes() == dragged
    gm.menu("View", "Reset the panels")
    assert gm.table.panels.sizes() == usual


def test_whoever_is_acting_stays_in_view_as_the_window_shrinks(at_table):
    gm = at_table(*(example(FANATIC_BLOOD, "Knight", name=each) for each in "ABCDEFGHIJ"), "Ogre")
    gm.give_turn("I")
    gm.resize(*SMALLEST)
    assert gm.table.turns.turns.viewport().rect().contains(gm.table.turns.turns.row_box(8))


def test_a_screen_at_200_percent_gets_the_same_layout_drawn_at_twice_the_pixels(tmp_path, monkeypatch):
    """Qt reads the factor as it starts, so this takes a process of its own."""
    monkeypatch.setenv("QT_SCALE_FACTOR", "2")
    script = "from tests.gui.window.test_fit import print_what_a_sharp_screen_shows as run; run()"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=ROOT)
    assert result.stdout.split("\n")[:3] == ["2048", "2.0", "[]"]


def print_what_a_sharp_screen_shows():
    _application = QApplication([])
    gm = open_sample(FANATIC_BLOOD)
    gm.resize(*SMALLEST)
    gm.click_card("Dire wolf")
    figure = gm.table.attack.body.placement.figure.image({}, QColor("white"))
    print(gm.window.grab().width(), figure.devicePixelRatio(), cut_text(gm.window), sep="\n")
    gm.window.close()


def test_the_page_is_made_anew_for_a_larger_window_but_not_for_a_title_bars_worth(at_table):
    gm = at_table("Knight", "Bandit")
    gm.resize(1920, 1040)
    page = gm.table
    gm.resize(1920, 1009)
    assert (gm.window.text_percent, gm.table) == (120, page)
