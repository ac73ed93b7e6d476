"""Opening and saving, and what the window does when they go wrong."""

import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from core.base.values import replace
from core.storage.home import data_folder
from core.storage.library_records import Creature
from core.storage.session_file import read_session
from gui.app.application import saving_sentence
from gui.app.crash import install_crash_hook
from gui.backups import RecoveryDialog
from gui.prep.library import LibraryDialog
from gui.selftest.driver import wait_until
from gui.widgets.button import Button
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
    gm.click_button("Backups…")
    backups = gm.opened(RecoveryDialog)
    assert [[backups.listing.cells(row)[cell] for cell in (1, 2)] for row in (0, 1)] == [
        ["5", "Nothing: it is the latest"],
        ["4", "Lacks 1 action, the last"],
    ]
    gm.press("Return", on=backups)
    assert gm.hp("Bandit") == 6
    assert gm.window.notice.text.text() == "Recovered 5 actions, as “New session (recovered).kyusho”."


def test_the_latest_backup_is_chosen_though_an_older_one_has_an_action_that_was_undone(at_table, launch, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+Z", "N", "Ctrl+Q")
    (tmp_path / "night.kyusho").write_text("{")
    gm = launch()
    gm.click_button("Backups…")
    gm.press("Return", on=gm.opened(RecoveryDialog))
    assert (gm.hp("Bandit"), gm.acting) == (30, "Bandit")


def test_an_earlier_backup_of_the_open_session_opens_beside_it(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.menu("File", "Backups")
    gm.press("Down", "Return", on=gm.opened(RecoveryDialog))
    assert (gm.hp("Bandit"), len(read_session(tmp_path / "night.kyusho").done)) == (30, 5)


def test_quitting_after_the_file_was_deleted_saves_it_again_and_says_so_first(at_table, tmp_path):
    gm, path = at_table("Knight", "Bandit"), tmp_path / "night.kyusho"
    path.unlink()
    gm.press("Ctrl+Q")
    assert (gm.window.isVisible(), "had been deleted" in gm.window.notice.text.text()) == (True, True)
    gm.press("Ctrl+Q")
    assert (gm.window.isVisible(), read_session(path).state) == (False, gm.state)


def test_a_last_session_that_is_gone_offers_its_backups(at_table, launch, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+Q")
    (tmp_path / "night.kyusho").unlink()
    gm = launch()
    gm.click_button("Backups…")
    gm.press("Return", on=gm.opened(RecoveryDialog))
    assert gm.hp("Bandit") == 6


def test_a_rename_is_noticed_as_the_gm_comes_back_to_the_window(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.press("F1")
    renamed = (tmp_path / "night.kyusho").rename(tmp_path / "friday.kyusho")
    gm.window.activateWindow()
    wait_until(gm.window.notice.isVisible, "the notice")
    assert ("has been renamed" in gm.window.notice.text.text(), gm.window.settings.last_session) == (True, str(renamed))


def keep_in_library(gm, name):
    gm.select(name)
    gm.menu("Combatant", "Keep in the library")


def kept(gm):
    return {each.name: each.sheet.hp for each in gm.window.sessions.library.creatures(gm.state.game)}


def test_keeping_over_a_namesake_is_told_and_can_be_undone_now_or_after_a_restart(at_table, launch):
    gm = at_table("Knight", "Bandit")
    gm.window.sessions.library.put([Creature(gm.state.system, replace(gm.combatant("Knight").sheet, hp=99))])
    keep_in_library(gm, "Knight")
    assert gm.window.library_notice.text.text() == "Replaced in the library: Knight."
    gm.click_button("Undo", gm.window.library_notice)
    assert kept(gm) == {"Knight": 99}
    keep_in_library(gm, "Knight")
    gm.press("Ctrl+Q")
    gm = launch()
    gm.press("Ctrl+L")
    gm.click_button("Undo", library := gm.opened(LibraryDialog))
    assert (kept(gm), library.told.text()) == ({"Knight": 99}, "Undone. Replaced in the library: Knight.")
    gm.click_button("Redo", library)
    assert [each.isEnabled() for each in library.findChildren(Button) if each.chip.text == "Redo"] == [False]


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_text("{")], ids=["deleted", "cut short"])
def test_a_lost_library_is_told_at_the_start_and_restored(at_table, launch, mishap):
    gm = at_table("Knight", "Bandit")
    keep_in_library(gm, "Bandit")
    gm.press("Ctrl+Q")
    mishap(data_folder() / "library.json")
    gm = launch()
    gm.click_button("Backups…", gm.window.library_notice)
    gm.press("Return", on=gm.opened(RecoveryDialog))
    assert (kept(gm), gm.window.library_notice.isVisible()) == ({"Bandit": 30}, False)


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
