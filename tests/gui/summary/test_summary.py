"""The summary on paper and as a page."""

import re
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from threading import Event, Timer

import pytest
from PySide6.QtWidgets import QLineEdit

from core.report import build
from core.session.commands.fights import EndFight
from core.session.history import History
from core.storage.session_file import SessionFile, read_session
from gui.selftest.driver import wait_until
from gui.selftest.playing import play
from gui.summary.dialog import HAS_QTS_PRINT_DIALOG, SummaryDialog
from tests.core.storage.test_kept_files import KEPT
from tests.gui.gm import when_modal
from tests.program import kyusho
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, empty_session, example, played_sample

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Reading a PDF needs poppler's pdftotext.")
needs_qts_print_dialog = pytest.mark.skipif(not HAS_QTS_PRINT_DIALOG, reason="The system's own takes no test's clicks.")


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
    with closing(SessionFile.create(tmp_path / "crowd.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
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
    gm.export("Markdown", tmp_path / "evening")
    assert "| Bandit | Enemies | unhurt | badly hurt | fighting |" in (tmp_path / "evening.md").read_text("utf-8")


@needs_qts_print_dialog
@pytest.mark.qt_log_ignore("QPainter::begin", extend=True)
def test_a_print_that_fails_says_so(at_table, tmp_path):
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")

    def print_to_a_folder_that_goes(dialog):
        dialog.accepted.connect(lambda: dialog.printer().setOutputFileName(str(tmp_path / "gone" / "printed.pdf")))
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
        dialog.accept()

    when_modal(print_to_a_folder_that_goes)
    gm.click_button("Print…", gm.opened(SummaryDialog))
    assert gm.summary().fault.text().startswith("Nothing was printed")


@needs_qts_print_dialog
def test_printing_goes_through_the_print_dialog(at_table, tmp_path):
    def print_to_file(dialog):
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
        dialog.accept()

    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    when_modal(print_to_file)
    gm.click_button("Print", gm.opened(SummaryDialog))
    assert gm.summary().done_note.text() == "Saved: printed.pdf"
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
    gm.export("PDF", tmp_path / "evening")
    text = subprocess.check_output(["pdftotext", tmp_path / "evening.pdf", "-"], encoding="utf-8")
    assert name in text
    assert "Not finished" not in text


@needs_poppler
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_first_page_is_the_characters_and_no_later_page_has_a_bitmap(tmp_path, system):
    kyusho("sample", system, tmp_path / "night.kyusho", "--actions", "120", "--seed", "4")
    first, *rest = pages_of(tmp_path / "night.kyusho", tmp_path)
    assert first.count("Best moment") == len(read_session(tmp_path / "night.kyusho").state.party)
    assert ("Fate" in first, "Fate" in rest[0]) == (False, True)
    images = subprocess.check_output(["pdfimages", "-list", tmp_path / "summary.pdf"], encoding="utf-8")
    assert {line.split()[0] for line in images.splitlines()[2:]} == {"1"}


def test_a_session_that_keeps_its_date_for_a_name_prints_it_once(launch, tmp_path):
    gm = launch()
    gm.click_button("New session")
    gm.name_the_session()
    gm.press("Ctrl+P")
    gm.export("Text", tmp_path / "evening")
    assert (tmp_path / "evening.txt").read_text("utf-8").count(str(gm.state.date.year)) == 1


def test_with_no_printer_it_says_so(at_table, monkeypatch):
    monkeypatch.setattr("gui.summary.dialog.NEEDS_A_PRINTER", True)
    monkeypatch.setattr("PySide6.QtPrintSupport.QPrinterInfo.availablePrinterNames", list)
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    gm.click_button("Print", gm.opened(SummaryDialog))
    assert gm.summary().fault.text().startswith("No printer is installed")


@pytest.fixture
def long_evening(launch, tmp_path):
    SessionFile.create(tmp_path / "long.kyusho", played_sample(FANATIC_BLOOD, 200)).close()
    return launch(tmp_path / "long.kyusho")


@pytest.fixture
def held_back(monkeypatch):
    """Every fight's section waits until this is set."""
    released, section = Event(), build.fight_section

    def waiting(played):
        released.wait(20)
        yield from section(played)

    monkeypatch.setattr(build, "fight_section", waiting)
    yield released
    released.set()


def test_the_first_page_shows_before_the_rest_is_made_and_cancel_leaves_it(long_evening, held_back):
    long_evening.press("Ctrl+P")
    summary = long_evening.opened(SummaryDialog)
    wait_until(lambda: summary.preview.page_count, "the first page")
    assert summary.progress.isVisible()
    long_evening.click_button("Cancel", summary)
    assert (summary.busy, summary.progress.isVisible()) == (False, False)
    # What comes before the first fight takes one page of A4, and two where the system's paper is Letter.
    assert summary.preview.page_count in (1, 2)


def test_a_cancelled_export_writes_no_file(long_evening, held_back, tmp_path):
    long_evening.press("Ctrl+P")
    long_evening.choose_file(tmp_path / "evening")
    long_evening.click_button("PDF", summary := long_evening.opened(SummaryDialog))
    long_evening.click_button("Cancel", summary)
    held_back.set()
    assert long_evening.summary().done_note.text() == "Cancelled"
    assert not (tmp_path / "evening.pdf").exists()


@pytest.mark.parametrize("key", ["Esc", "Ctrl+W"])
def test_closing_does_not_lose_an_export_that_is_under_way(long_evening, held_back, tmp_path, key):
    long_evening.press("Ctrl+P")
    long_evening.choose_file(tmp_path / "evening")
    long_evening.click_button("Markdown", summary := long_evening.opened(SummaryDialog))
    Timer(0.2, held_back.set).start()
    long_evening.press(key, on=summary if key == "Esc" else None)
    wait_until(lambda: not long_evening.window.findChildren(SummaryDialog), "the summary to close")
    assert "| Fate |" in (tmp_path / "evening.md").read_text("utf-8")


@needs_poppler
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_preview_has_the_pages_of_the_pdf(long_evening, tmp_path, paper):
    long_evening.press("Ctrl+P")
    long_evening.enter((summary := long_evening.opened(SummaryDialog)).paper, paper)
    long_evening.enter(summary.with_log, "")
    long_evening.export("PDF", tmp_path / "evening")
    text = subprocess.check_output(["pdftotext", tmp_path / "evening.pdf", "-"], encoding="utf-8")
    assert text.count("\f") == summary.preview.page_count > 5


def test_the_preview_follows_what_was_played_while_it_was_open(at_table):
    gm = at_table("Knight", "Bandit")
    gm.press("Ctrl+P")
    before = gm.summary().preview.pages
    gm.attack("Bandit", "44")
    gm.press("Ctrl+P")
    wait_until(lambda: gm.summary().preview.pages is not before, "new pages")


def test_an_export_that_fails_as_the_session_closes_is_told_of_first(long_evening, held_back, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    long_evening.press("Ctrl+P")
    long_evening.choose_file(folder / "evening")
    long_evening.click_button("Markdown", summary := long_evening.opened(SummaryDialog))
    folder.rmdir()
    Timer(0.2, held_back.set).start()
    long_evening.press("Ctrl+W")
    assert (summary.isVisible(), summary.fault.text()[:15]) == (True, "Could not write")
    long_evening.press("Ctrl+W")
    assert long_evening.window.table is None


def test_an_export_ends_in_the_language_that_it_began_in(long_evening, held_back, tmp_path):
    long_evening.press("Ctrl+P")
    long_evening.choose_file(tmp_path / "evening")
    long_evening.click_button("Markdown", long_evening.opened(SummaryDialog))
    Timer(0.2, held_back.set).start()
    long_evening.menu("View", "Language", "日本語")
    assert not re.search("[ぁ-ん]", (tmp_path / "evening.md").read_text("utf-8"))
    assert not long_evening.window.findChildren(SummaryDialog)


def test_the_command_reveals_figures_only_when_asked_and_writes_the_campaigns_page(tmp_path):
    SessionFile.create(path := tmp_path / "night.kyusho", played_sample(FANATIC_BLOOD, 200)).close()
    assert "Damage dealt" not in kyusho("summary", path, "--players").stdout
    assert "Damage dealt" in kyusho("summary", path, "--players", "--reveal").stdout
    assert kyusho("summary", path, "--campaign").stdout.startswith("The campaign")
    assert kyusho("summary", path, "--campaign", "--log").returncode == 2
