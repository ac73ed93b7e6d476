"""Kyusho among the other programs of a desktop: a double click on a session, a second start, and no console."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QTextBrowser

from core.base import languages
from core.base.i18n import _
from core.session.history import History
from core.storage.session_file import SessionFile
from gui.app.application import open_window
from gui.app.main import main
from gui.association import linux
from gui.association.this_system import is_associated
from gui.selftest.driver import settle, wait_until
from gui.window import single_instance
from gui.window.help import HelpDialog
from tests.core.storage.test_kept_files import KEPT
from tests.gui.gm import Gm, shown_text, when_modal
from tests.program import PROGRAM
from tests.table import FANATIC_BLOOD, empty_session

OFFER = "Open sessions with a double click"
on_linux = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("update-desktop-database"), reason="It needs desktop-file-utils."
)
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="It needs the registry.")


@on_linux
def test_linux_learns_the_type_and_its_program_and_forgets_them(launch):
    gm, share = launch(), Path(os.environ["XDG_DATA_HOME"])
    gm.click_button(OFFER)
    assert "application/x-kyusho-session:*.kyusho" in (share / "mime" / "globs2").read_text()
    assert "application/x-kyusho-session=kyusho.desktop" in (share / "applications" / "mimeinfo.cache").read_text()
    assert f'Exec="{PROGRAM}" %f' in (share / "applications" / "kyusho.desktop").read_text("utf-8")
    gm.menu("File", OFFER)
    assert "kyusho" not in (share / "mime" / "globs2").read_text()
    assert not is_associated()


@on_linux
def test_any_folders_name_makes_a_valid_entry_and_a_moved_program_is_offered_again():
    linux.set_associated(program := Path('/opt/急所 "100%" $HOME\\/kyusho'), wanted=True)
    entry = Path(os.environ["XDG_DATA_HOME"], "applications", "kyusho.desktop")
    assert subprocess.run(["desktop-file-validate", entry], check=False).returncode == 0
    assert (linux.is_associated(program), is_associated()) == (True, False)


@on_linux
def test_a_desktop_without_its_tools_says_which_it_lacks(launch, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (gm := launch()).click_button(OFFER)
    assert "update-mime-database, which is not installed" in shown_text(gm.window)


@on_windows
def test_windows_learns_the_ending_and_its_command_and_forgets_them(launch):
    import winreg

    from gui.association.windows import CLASSES

    def value(key):
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}")

    (gm := launch()).click_button(OFFER)
    assert value(rf"{value('.kyusho')}\shell\open\command") == f'"{PROGRAM}.exe" "%1"'
    # As Explorer does.
    winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\.kyusho\OpenWithProgids").Close()
    gm.menu("File", OFFER)
    assert value(".kyusho") == ""
    with pytest.raises(FileNotFoundError):
        value("Kyusho.Session")


def test_the_open_event_of_macos_opens_the_session(launch, qapp, tmp_path):
    SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD))).close()
    gm = Gm(open_window(qapp, None))
    QApplication.sendEvent(qapp, QFileOpenEvent(str(tmp_path / "night.kyusho")))
    settle()
    assert gm.window.sessions.path == (tmp_path / "night.kyusho").resolve()
    gm.window.close()
    gm.window.deleteLater()


@pytest.mark.parametrize("names_the_session", [True, False])
def test_a_second_start_brings_the_first_window_forward_and_ends(at_table, names_the_session):
    gm = at_table("Knight", "Bandit")
    gm.window.showMinimized()
    command = [PROGRAM, *([gm.window.sessions.path] if names_the_session else [])]
    with ThreadPoolExecutor() as executor:
        second = executor.submit(subprocess.run, command, timeout=60, check=False)
        wait_until(second.done, "the second start to end")
    assert (second.result().returncode, gm.window.isMinimized()) == (0, False)


def test_a_session_whose_holder_does_not_answer_is_reported(launch, qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(single_instance, "PATIENCE_SECONDS", 0.01)
    holder = SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))
    gm = Gm(open_window(qapp, holder.path))
    holder.close()
    assert "is open in another Kyusho" in shown_text(gm.window)
    gm.window.close()
    gm.window.deleteLater()


def test_a_command_with_no_console_says_where_to_give_it(qapp, monkeypatch):
    told = []
    when_modal(lambda message: (told.extend([message.text(), message.detailedText()]), message.close()))
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    monkeypatch.setattr(sys, "argv", ["kyusho", "summary", str(KEPT / "fanatic-blood-1.kyusho")])
    assert main() == 0
    assert ("use kyusho.exe" in told[0], "渡し場の夜" in told[1]) == (True, True)


@pytest.mark.parametrize("command", [["--version"], ["summary", KEPT / "fanatic-blood-1.kyusho"]])
def test_a_closed_pipe_is_no_fault(command):
    reader, writer = os.pipe()
    os.close(reader)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    result = subprocess.run([PROGRAM, *command], stdout=writer, stderr=subprocess.PIPE, env=environment, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


def test_ctrl_y_redoes(at_table):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    hurt = gm.hp("Bandit")
    gm.press("Ctrl+Z")
    assert gm.hp("Bandit") > hurt
    gm.press("Ctrl+Y")
    assert gm.hp("Bandit") == hurt


def test_a_mac_is_told_of_its_own_key(launch, monkeypatch):
    monkeypatch.setattr(languages, "sys", SimpleNamespace(platform="darwin"))
    (gm := launch()).press("F1")
    assert any("Cmd-click" in each.toPlainText() for each in gm.opened(HelpDialog).findChildren(QTextBrowser))
    languages.set_language("it")
    assert "Cmd+Z" in _("More has happened since this roll. Undo that first, with Ctrl+Z.")


def test_a_minimised_dialog_comes_back_with_its_window_or_its_key(at_table):
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    summary = gm.summary()
    for bring_back in (lambda: gm.window.open_document(gm.window.sessions.path), lambda: gm.press("Ctrl+P")):
        summary.setWindowState(Qt.WindowState.WindowMinimized)
        bring_back()
        assert not summary.isMinimized()


def test_the_players_screen_is_not_tied_to_the_gms_window(at_table):
    gm = at_table("Knight", "Bandit")
    gm.press("F9")
    assert gm.table.tools.player_view().windowHandle().transientParent() is None


def test_ctrl_s_and_save_as_say_where_the_session_is(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+S")
    assert gm.message.endswith("night.kyusho”.")
    gm.choose_file(tmp_path / "copy")
    gm.press("Ctrl+Shift+S")
    assert gm.message.endswith("copy.kyusho”.")


def test_an_export_starts_in_the_folder_of_the_last(at_table, tmp_path):
    (folder := tmp_path / "for the players").mkdir()
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    gm.export("Text", folder / "evening")
    offered = []
    when_modal(lambda dialog: (offered.append(Path(dialog.directory().path())), dialog.reject()))
    gm.click_button("CSV", gm.summary())
    assert offered == [folder]
