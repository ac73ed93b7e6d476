"""The endings of saved files, and what the print dialog's choices do."""

import re
import subprocess

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageRanges
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMessageBox

from core.storage.session_file import SessionFile
from gui.selftest.driver import wait_until
from gui.summary.dialog import SummaryDialog
from gui.summary.pages import Pages
from tests.gui.gm import when_modal
from tests.gui.summary.test_summary import needs_poppler, needs_qts_print_dialog
from tests.table import FANATIC_BLOOD, played_sample


def test_a_name_with_a_dot_gets_its_ending(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.choose_file(tmp_path / "Serata 30.12")
    gm.press("Ctrl+Shift+S")
    gm.press("Ctrl+P")
    gm.export("Text", tmp_path / "Vol.2")
    assert sorted(each.name for each in tmp_path.glob("[SV]*")) == ["Serata 30.12.kyusho", "Vol.2.txt"]


def test_the_last_folder_is_offered_again_after_a_restart(at_table, launch, tmp_path):
    gm, offered = at_table("Knight", "Bandit"), []
    (folder := tmp_path / "handouts").mkdir()
    gm.press("Ctrl+P")
    gm.export("Text", folder / "first")
    gm.window.close()
    gm = launch()
    gm.press("Ctrl+P")
    when_modal(lambda dialog: (offered.append(dialog.directory().dirName()), dialog.reject()))
    gm.click_button("Text", gm.summary())
    assert offered == ["handouts"]


@pytest.mark.parametrize("replaces", [True, False])
def test_the_file_with_the_added_ending_is_replaced_only_if_the_gm_says_so(at_table, tmp_path, replaces):
    gm = at_table("Knight", "Bandit")
    (older := tmp_path / "Vol.2.txt").write_text("older")

    def answer(question):
        if not replaces:
            question.finished.connect(lambda: when_modal(lambda dialog: dialog.reject()))
        question.button(QMessageBox.StandardButton.Yes if replaces else QMessageBox.StandardButton.No).click()

    def choose(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "Vol.2"))
        dialog.accept()
        when_modal(answer)

    gm.press("Ctrl+P")
    when_modal(choose)
    gm.click_button("Text", gm.summary())
    gm.summary()
    assert ("Knight" in older.read_text("utf-8")) == replaces


@pytest.fixture
def print_it(launch, tmp_path):
    """Starts to print a summary of several pages into a file, after `choose` has set the print dialog."""
    SessionFile.create(tmp_path / "long.kyusho", played_sample(FANATIC_BLOOD, 60)).close()
    gm = launch(tmp_path / "long.kyusho")
    gm.press("Ctrl+P")

    def start(choose=lambda _dialog: None):
        def answer(dialog):
            dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
            choose(dialog)
            dialog.accept()

        when_modal(answer)
        gm.click_button("Print", gm.opened(SummaryDialog))
        return gm.summary()

    start.gm = gm
    return start


def printed_pages(folder):
    text = subprocess.check_output(["pdftotext", folder / "printed.pdf", "-"], encoding="utf-8")
    return list(map(int, re.findall(r"Page (\d+) of", text)))


@needs_poppler
@needs_qts_print_dialog
def test_the_chosen_pages_are_printed_in_reverse(print_it, tmp_path):
    def choose(dialog):
        dialog.findChild(QCheckBox, "reverse").setChecked(True)
        dialog.accepted.connect(lambda: dialog.printer().setPageRanges(QPageRanges.fromString("1,3")))

    print_it(choose)
    assert printed_pages(tmp_path) == [3, 1]


@needs_poppler
@needs_qts_print_dialog
def test_a_print_is_whole_or_nothing_whenever_cancel_is_clicked(print_it, tmp_path, monkeypatch):
    summary, paint = print_it.gm.summary(), Pages.paint

    def paint_and_cancel(pages, painter, *place):
        paint(pages, painter, *place)
        if pages is not summary.preview.pages:
            summary._cancel.click()

    monkeypatch.setattr(Pages, "paint", paint_and_cancel)
    print_it()
    assert printed_pages(tmp_path) == list(range(1, summary.preview.page_count + 1))
    assert (summary.done_note.text(), summary._cancel.isEnabled()) == ("Saved: printed.pdf", True)


@needs_qts_print_dialog
def test_a_print_into_a_file_gets_its_ending_and_says_where_it_is(print_it, tmp_path):
    summary = print_it(lambda dialog: dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "Vol.2")))
    assert (tmp_path / "Vol.2.pdf").read_bytes().startswith(b"%PDF")
    assert summary.done_note.text() == "Saved: Vol.2.pdf"


@needs_qts_print_dialog
def test_on_macos_the_file_is_whole_before_the_event_loop_runs_again(print_it, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.summary.dialog.PRINTS_AT_ONCE", True)
    monkeypatch.setattr("gui.summary.dialog.HAS_QTS_PRINT_DIALOG", False)
    printed, ends = tmp_path / "printed.pdf", []

    def open_in_preview():
        ends.append(printed.exists() and printed.read_bytes().strip()[-5:])

    print_it(lambda dialog: dialog.accepted.connect(lambda: QTimer.singleShot(0, open_in_preview)))
    wait_until(lambda: ends, "Preview to open")
    assert ends == [b"%%EOF"]
    assert print_it.gm.summary().done_note.text() == "Sent to the printer"
