"""Opening and saving, and what the window does when they go wrong."""

import shutil
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from core.storage.home import data_folder
from core.storage.session_file import read_session
from gui.application import saving_sentence
from gui.crash import install_crash_hook
from gui.selftest.driver import wait_until
from tests.gui.gm import when_modal


def test_a_restart_reopens_the_last_session_on_the_same_turn_with_undo_intact(at_table, launch):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("N", "Ctrl+Q")
    gm = launch()
    assert (gm.acting, gm.hp("Bandit")) == ("Bandit", 6)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm.acting, gm.hp("Bandit")) == ("Knight", 30)


def test_save_as_recent_and_open(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.choose_file(tmp_path / "copy")
    gm.press("Ctrl+Shift+S")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+W")
    gm.click_button("night")
    assert gm.hp("Bandit") == 30
    gm.choose_file(tmp_path / "copy.kyusho")
    gm.press("Ctrl+O")
    assert gm.hp("Bandit") == 6


def test_recent_lists_a_file_as_soon_as_it_is_saved_as(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.choose_file(tmp_path / "copy")
    gm.press("Ctrl+Shift+S")
    gm.attack("Bandit", "44")
    gm.menu("File", "Recent", "night")
    assert gm.hp("Bandit") == 30


def test_while_the_folder_is_away_the_fight_goes_on_and_quitting_warns(at_table, tmp_path):
    gm, warnings = at_table("Knight", "Bandit"), []
    away = shutil.move(tmp_path, f"{tmp_path} away")
    gm.attack("Bandit", "44")
    assert (gm.hp("Bandit"), gm.table.top_bar.saved.text()) == (6, "Not saved")
    assert "no such file or folder" in gm.window.unsaved.text.text()

    when_modal(lambda warning: (warnings.append(warning.text()), gm.press("Esc", on=warning)))
    gm.press("Ctrl+Q")
    assert "will be lost" in warnings[0]
    assert gm.window.isVisible()

    shutil.move(away, tmp_path)
    wait_until(lambda: gm.table.top_bar.saved.text() == "Saved", "the retry")
    assert read_session(tmp_path / "night.kyusho").state == gm.state
    assert not gm.window.unsaved.isVisible()


def test_a_damaged_last_session_does_not_stop_the_start_and_its_backup_is_offered(at_table, launch, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+Q")
    (tmp_path / "night.kyusho").write_text("{")
    gm = launch()
    assert "night.kyusho”, and has left it as it is" in gm.window.notice.text.text()
    gm.click_button("Open the newest good backup")
    assert gm.hp("Bandit") == 6


def test_a_second_window_says_that_the_session_is_open(at_table, launch):
    at_table("Knight", "Bandit")
    second = launch().window
    assert second.table is None
    assert "is open in another Kyusho" in second.notice.text.text()


def test_an_unexpected_exception_is_logged_and_says_whether_the_session_is_saved(at_table, monkeypatch):
    gm, messages = at_table("Knight", "Bandit"), []
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    install_crash_hook(saving_sentence)
    monkeypatch.setattr("core.session.commands.turns.require_running", lambda _state: 1 / 0)
    when_modal(lambda box: (messages.append(box.text()), gm.click(box.button(QMessageBox.StandardButton.Ok))))
    gm.press("N")
    log = data_folder() / "errors.log"
    assert "The session is saved" in messages[0]
    assert str(log) in messages[0]
    assert "ZeroDivisionError" in log.read_text("utf-8")


@pytest.mark.parametrize(
    ("choice", "hp", "kept"),
    [("Go on with this copy", 6, "night (other copy)"), ("Open the other copy", 30, "night (played here)")],
)
def test_the_gm_chooses_between_a_synced_copy_and_their_own(at_table, tmp_path, choice, hp, kept):
    gm, path = at_table("Knight", "Bandit"), tmp_path / "night.kyusho"
    path.write_bytes(path.read_bytes().replace(b"New session", b"From the desktop"))
    gm.attack("Bandit", "44")
    assert "Both copies are kept" in gm.window.unsaved.text.text()
    gm.click_button(choice)
    assert (gm.hp("Bandit"), gm.window.settings.last_session, gm.window.unsaved.isVisible()) == (hp, str(path), False)
    titles = {read_session(each).state.title for each in (path, tmp_path / f"{kept}.kyusho")}
    assert titles == {"New session", "From the desktop"}


def test_quitting_after_the_file_was_replaced_keeps_both_copies_and_says_so_first(at_table, tmp_path):
    gm, path = at_table("Knight", "Bandit"), tmp_path / "night.kyusho"
    older = path.read_bytes()
    gm.attack("Bandit", "44")
    path.write_bytes(older)
    gm.press("Ctrl+Q")
    assert gm.window.isVisible()
    assert "Actions in this copy: 5. In the other: 4." in gm.window.unsaved.text.text()
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()
    assert (path.read_bytes(), read_session(tmp_path / "night (played here).kyusho").state) == (older, gm.state)
