"""The summary on paper and as a page."""

import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLineEdit

from core.report.model import Chart, Series
from core.session.commands.fights import EndFight
from core.storage.session_file import SessionFile
from gui.selftest.scenes import play
from gui.summary.dialog import SummaryDialog
from gui.summary.pictures import chart_image
from tests.core.storage.test_kept_files import KEPT, expected
from tests.gui.gm import when_modal
from tests.program import kyusho
from tests.table import FANATIC_BLOOD, Table, empty_session, example

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Reading a PDF needs poppler's pdftotext.")


def pages_of(session, folder, *options):
    result = kyusho("summary", session, "-o", folder / "summary.pdf", *options)
    assert result.returncode == 0, result.stderr
    text = subprocess.check_output(["pdftotext", "-layout", folder / "summary.pdf", "-"], encoding="utf-8")
    return text.split("\f")[:-1]


@needs_poppler
@pytest.mark.parametrize(
    ("system", "words"), [("fanatic-blood", ["渡し場の夜", "蝙蝠", "fighting"]), ("combattimenti", ["Niccolò"])]
)
def test_names_can_be_searched_in_the_pdf(tmp_path, system, words):
    text = "".join(pages_of(KEPT / f"{system}-1.kyusho", tmp_path))
    assert [word for word in words if word not in text] == []


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_forty_combatants_break_across_pages_whole_and_under_their_header(tmp_path, paper):
    with closing(SessionFile.create(tmp_path / "crowd.kyusho", empty_session(FANATIC_BLOOD))) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", name="<b>x</b>"), file=file)
        for number in range(40):
            table.add(example(FANATIC_BLOOD, "Goblin", name=f"First{number} {'of the long name ' * 4}Last{number}"))
        table.start(9, 1).do(EndFight())

    pages = pages_of(file.path, tmp_path, "--paper", paper)
    firsts, lasts = ([re.findall(rf"{word}(\d+)", page) for page in pages] for word in ("First", "Last"))
    assert firsts == lasts
    assert [number for page in firsts for number in page] == [str(number) for number in range(40)]
    assert sum(map(bool, firsts)) > 1
    assert all("Fate" in page for page in pages if "First" in page)
    assert "<b>x</b>" in pages[0]


def test_the_page_needs_no_other_file(tmp_path):
    kyusho("summary", KEPT / "fanatic-blood-1.kyusho", "-o", tmp_path / "summary.HTML", "--lang", "it")
    page = (tmp_path / "summary.HTML").read_text("utf-8")
    assert 'lang="it"' in page
    assert set(re.findall(r'(?:src|href)="([^,"]*)', page)) == {"data:image/png;base64"}


def test_the_preview_exports_the_version_that_it_shows(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+P")
    summary = gm.opened(SummaryDialog)
    gm.enter(summary.audience, "Players")
    gm.choose_file(tmp_path / "evening")
    gm.click_button("Markdown", summary)
    assert "| Bandit | Enemies | unhurt | hurt | fighting |" in (tmp_path / "evening.md").read_text("utf-8")


@needs_poppler
def test_printing_goes_through_the_print_dialog(at_table, tmp_path):
    def print_to_file(dialog):
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
        dialog.accept()

    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    when_modal(print_to_file)
    gm.click_button("Print", gm.opened(SummaryDialog))
    assert b"Bandit" in subprocess.check_output(["pdftotext", tmp_path / "printed.pdf", "-"])


@needs_poppler
@pytest.mark.parametrize(
    ("system", "name"), [("fanatic-blood", "Knight the bold"), ("combattimenti", "Thug 1 the bold")]
)
def test_a_session_of_the_first_format_is_played_to_its_end_and_printed(launch, tmp_path, system, name):
    gm = launch(Path(shutil.copy(KEPT / f"{system}-1a.kyusho", tmp_path)))
    gm.press("N")
    play(gm)
    gm.click_button("End fight")
    gm.press("Ctrl+P")
    gm.choose_file(tmp_path / "evening")
    gm.click_button("PDF", gm.opened(SummaryDialog))
    text = subprocess.check_output(["pdftotext", tmp_path / "evening.pdf", "-"], encoding="utf-8")
    assert name in text
    assert text.count("Winner:") == 1 + expected(KEPT / f"{system}-1a", "summary.txt").count("Winner:")


def test_a_fight_without_a_wound_is_charted_along_the_foot_of_the_axis(qapp):
    image = chart_image(Chart("Worst wound, %", (Series("Tizio", {0: 0, 1: 0}),)))
    inked = [y for y in range(image.height()) if image.pixelColor(image.width() // 4, y).lightness() < 200]
    assert min(inked) > 0.6 * image.height()
