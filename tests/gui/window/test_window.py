"""What holds on every screen."""

from collections import Counter

import pytest
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QWidget

from core.base.languages import LANGUAGES
from core.storage.settings import load_settings
from gui.selftest.driver import wait_until
from gui.style import sizes
from gui.window.help import HelpDialog
from gui.window.menus import commands_in
from tests.program import kyusho
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example


def sample(launch, system):
    gm = launch()
    gm.click_button("Try the sample", index=SYSTEMS.index(system))
    gm.press("Down")
    return gm


def test_the_selftest_passes_and_leaves_its_screenshots(tmp_path):
    result = kyusho("selftest", "--shots", tmp_path)
    assert result.returncode == 0, result.stderr[-2000:]
    wanted = {
        "fanatic-blood",
        "combattimenti",
        "volley",
        "player-view",
        "mob",
        "map",
        *(f"language-{code}" for code in LANGUAGES),
    }
    wanted |= {"verdict", "correction", "flight", "figures", "small-window"}
    assert wanted <= {path.stem for path in tmp_path.glob("*.png")}


def test_an_old_log_reads_in_the_new_language_and_the_choice_is_kept(at_table):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.menu("View", "Language", "日本語")
    assert "クリティカル" in gm.breakdown
    assert load_settings().language == "ja"


@pytest.mark.parametrize("language", LANGUAGES.values())
def test_twelve_combatants_and_the_log_fit_a_small_laptop(at_table, language):
    gm = at_table("Knight", *(example(FANATIC_BLOOD, "Ogre", name=f"{'Long name ' * 9}{each}") for each in range(11)))
    gm.menu("View", "Language", language)
    gm.press("Down", "Alt+2", "Return")
    assert gm.window.size() == QSize(1366, 768)
    assert gm.table.cards.verticalScrollBar().maximum() == 0
    assert gm.table.log.list.height() >= 72


def test_a_name_stays_text(at_table):
    name = "<b>x</b> & co"
    gm = at_table(example(FANATIC_BLOOD, "Knight", name=name), "Bandit")
    gm.attack("Bandit", "44")
    tip = QTextDocument()
    tip.setHtml(gm.table.top_bar.undo.toolTip())
    assert name in gm.breakdown
    assert name in tip.toPlainText()
    assert "Undo: <b>x</b> && co attacks Bandit" in [each.text() for each in gm.open_menu("Edit").actions()]


def test_a_command_that_is_not_possible_is_greyed_out_and_its_key_does_nothing(at_table):
    gm = at_table("Knight", "Bandit")
    menu = gm.open_menu("Edit")
    assert [each.isEnabled() for each in menu.actions()[:2]] == [True, False]
    menu.close()
    before = gm.state
    gm.press("Ctrl+Shift+Z")
    assert "nothing to redo" not in gm.message
    gm.press("Ctrl+Z", "Ctrl+Shift+Z")
    assert gm.state is before


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_shortcut_has_one_meaning_and_help_lists_it(launch, system):
    gm = sample(launch, system)
    commands = [each for each in commands_in(gm.window.menu_bar.menus) if each.key]
    assert max(Counter(each.key for each in commands).values()) == 1
    gm.press("F1")
    page = gm.opened(HelpDialog).tabs.currentWidget().toPlainText()
    assert [each.text for each in commands if each.text not in page] == []


@pytest.mark.parametrize("system", [FANATIC_BLOOD, COMBATTIMENTI])
@pytest.mark.parametrize("key", ["E", "S", "Ctrl+L", "Ctrl+E", "Ctrl+F", "Ctrl+P"])
def test_every_control_has_an_accessible_name(launch, system, key):
    gm = sample(launch, system)
    gm.press(key)
    controls = [
        each
        for each in gm.window.findChildren(QWidget)
        if isinstance(each, QAbstractButton | QComboBox | QLineEdit) and each.isVisible()
        if not isinstance(each.parent(), QComboBox)
    ]
    assert [
        each for each in controls if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def test_an_idle_window_runs_no_timer_and_a_long_log_makes_no_widgets(launch):
    gm = sample(launch, FANATIC_BLOOD)
    widgets = len(gm.window.findChildren(QWidget))
    for _ in range(30):
        gm.type("+1")
        gm.press("Return")
    assert len(gm.log) > 30
    assert len(gm.window.findChildren(QWidget)) < widgets + 5
    wait_until(lambda: not any(each.isActive() for each in gm.window.findChildren(QTimer)), "every timer to stop")


@pytest.mark.parametrize("goblins", [1, 20], ids=["tall cards", "short cards"])
def test_hit_points_are_drawn_whole_where_lists_get_a_smaller_font_as_on_windows(at_table, monkeypatch, goblins):
    gm = at_table("Knight", *["Goblin"] * goblins)
    gm.click_card(gm.names[-1])
    gm.press("Right")
    drawn, draw = [], QPainter.drawText
    monkeypatch.setattr(QPainter, "drawText", lambda *arguments: drawn.append(arguments[-1]) or draw(*arguments))
    gm.table.cards.setFont(sizes.font(9))
    gm.table.cards.grab()
    assert {"60 / 60", "12 / 12"} <= set(drawn)
