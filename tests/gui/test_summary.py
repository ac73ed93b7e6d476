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
from core.storage.session_file import SessionFile, read_session
from gui.selftest.playing import play
from gui.summary.charts import level_ticks
from gui.summary.dialog import SummaryDialog
from tests.core.storage.test_kept_files import KEPT
from tests.gui.gm import when_modal
from tests.program import kyusho
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, empty_session, example

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Reading a PDF needs poppler's pdftotext.")


def pages_of(session, folder, *options):
    result = kyusho("summary", session, "-o", folder / "summary.pdf", *options)
    assert result.returncode == 0, result.stderr
    text = subprocess.check_output(["pdftotext", "-layout", folder / "summary.pdf", "-"], encoding="utf-8")
    return text.split("\f")[:-1]


@needs_poppler
@pytest.mark.parametrize(
    ("system", "words"), [("fanatic-blood", ["渡し場の夜", "蝙蝠", "Not finished"]), ("combattimenti", ["Niccolò"])]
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
    firsts, lasts = (
        [re.findall(rf"{word}(\d+)", page.partition("Fate")[2]) for page in pages] for word in ("First", "Last")
    )
    assert firsts == lasts
    assert [number for page in firsts for number in page] == [str(number) for number in range(40)]
    assert sum(map(bool, firsts)) > 1
    assert "and 33 others." in " ".join(pages[1].split())
    assert "<b>x</b>" in pages[0]


def test_the_page_needs_no_other_file(tmp_path):
    kyusho("summary", KEPT / "fanatic-blood-1.kyusho", "-o", tmp_path / "summary.HTML", "--lang", "it")
    page = (tmp_path / "summary.HTML").read_text("utf-8")
    assert 'lang="it"' in page
    assert set(re.findall(r'(?:src|href)="([^,"]*)', page)) == {"data:image/png;base64", "data:image/svg+xml;base64"}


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
@pytest.mark.qt_log_ignore("QPainter::begin", extend=True)
def test_a_print_that_fails_says_so(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")

    def print_to_a_folder_that_goes(dialog):
        dialog.accepted.connect(lambda: dialog.printer().setOutputFileName(str(tmp_path / "gone" / "printed.pdf")))
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
        dialog.accept()

    when_modal(print_to_a_folder_that_goes)
    gm.click_button("Print…", summary := gm.opened(SummaryDialog))
    assert summary.fault.text().startswith("Nothing was printed")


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
    assert "Not finished" not in text


@pytest.mark.parametrize(
    ("levels", "ticks"),
    [((0, 0), [0, 2, 4, 6, 8, 10]), ((60, -15), [-20, 0, 20, 40, 60]), ((0, 251), [0, 100, 200, 300])],
)
def test_a_charts_scale_is_round_and_takes_in_zero_and_every_level(levels, ticks):
    assert list(level_ticks(Chart("Worst wound, %", [Series("Tizio", dict(enumerate(levels)))]))) == ticks


@needs_poppler
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_first_page_is_the_characters_and_no_later_page_has_a_bitmap(tmp_path, system):
    kyusho("sample", system, tmp_path / "night.kyusho", "--actions", "120", "--seed", "4")
    first, *rest = pages_of(tmp_path / "night.kyusho", tmp_path)
    assert first.count("Best moment") == len(read_session(tmp_path / "night.kyusho").state.party)
    assert ("strikes first" in first, "strikes first" in rest[0]) == (False, True)
    images = subprocess.check_output(["pdfimages", "-list", tmp_path / "summary.pdf"], encoding="utf-8")
    assert {line.split()[0] for line in images.splitlines()[2:]} == {"1"}


def test_a_session_that_keeps_its_date_for_a_name_prints_it_once(launch):
    gm = launch()
    gm.click_button("New session")
    gm.name_the_session()
    gm.press("Ctrl+P")
    report = gm.opened(SummaryDialog).report()
    assert f"{report.title} {report.subtitle}".count(str(gm.state.date.year)) == 1
