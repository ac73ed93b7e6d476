"""What the window leaves undone until it is needed, and the work that goes on behind it."""

import os
import re
import shutil
import subprocess
import sys
import threading
from itertools import count

import pytest
from PySide6.QtCore import QObject, QTimer

from core.base.values import replace
from core.cli import COMMANDS, opens_the_window
from core.games.registry import GAMES
from core.simulation.samples import example_sheets
from core.storage.library import Library
from core.storage.library_records import Creature
from core.storage.session_file import SessionFile
from gui.jobs import Job, each_from_a_thread, in_a_thread, run_to_end
from gui.prep.library import LibraryDialog
from gui.selftest.driver import wait_until
from gui.widgets.listing import Listing
from tests.program import kyusho
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, example

MODULES_AT_THE_START = """
import sys
from pathlib import Path
from gui.app.application import Application, open_window
assert open_window(Application([]), Path(sys.argv[1])).table
print(*sys.modules)
"""
MODULES_AT_THE_FIRST_PAINT = """
import os, sys
from pathlib import Path
from gui.app.application import Application, open_window
from gui.window.opening_page import OpeningPage
def paint(page, wait=OpeningPage.wait_until_painted):
    page.painted.connect(lambda: print("painted", len(page.cards.rows), len(page.turns.turns.rows)))
    wait(page)
    print(*sys.modules, flush=True)
    os._exit(0)
OpeningPage.wait_until_painted = paint
open_window(Application([]), Path(sys.argv[1]))
"""
TYPING_DURING_THE_START = """
import subprocess, sys
from pathlib import Path
from gui.app.application import Application, open_window
from gui.selftest.driver import wait_until
from gui.window.opening_page import OpeningPage
def type_and_paint(page, wait=OpeningPage.wait_until_painted):
    found = subprocess.check_output(["xdotool", "search", "--sync", "--onlyvisible", "--name", "Kyusho$"], text=True)
    subprocess.run(["xdotool", "windowfocus", "--sync", found.split()[0], "key", *sys.argv[2:]], check=True)
    wait(page)
OpeningPage.wait_until_painted = type_and_paint
window = open_window(Application([]), Path(sys.argv[1]))
wait_until(lambda: window.table.popover, "the last key's question")
history = window.table.controller.history
print(len(history.undo_steps), len(history.redo_steps))
"""
SWITCHING = """
import sys, weakref
from pathlib import Path
from gui.app.application import Application, open_window
from gui.selftest.driver import wait_until
window = open_window(Application([]), Path(sys.argv[1]))
first = weakref.ref(window.table.controller.history)
window.sessions.open(Path(sys.argv[2]))
wait_until(lambda: first() is None, "the first session to be freed")
"""


@pytest.mark.parametrize(("system", "other"), [SYSTEMS, SYSTEMS[::-1]])
def test_the_start_loads_one_game_and_no_dialog(tmp_path, system, other):
    kyusho("sample", system, path := tmp_path / "night.kyusho")
    loaded = set(subprocess.check_output([sys.executable, "-c", MODULES_AT_THE_START, path], text=True).split())
    assert f"core.games.{system.replace('-', '_')}.game" in loaded
    assert not [name for name in loaded if other.replace("-", "_") in name]
    assert not loaded & {"pyqtgraph", "core.cli.parser", "gui.summary.dialog", "gui.combatants.sheet_dialog"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_cards_and_turns_are_painted_before_the_rest_is_loaded(tmp_path, system):
    kyusho("sample", system, path := tmp_path / "night.kyusho")
    said = subprocess.check_output([sys.executable, "-c", MODULES_AT_THE_FIRST_PAINT, path], text=True).split()
    assert said[0] == "painted"
    assert min(int(said[1]), int(said[2])) > 1
    later = ("gui.attack", "gui.log", "gui.body", "migrations.", "tactics", "requests", "mob_odds", "text.card")
    assert [name for name in said if any(part in name for part in later)] == []


@pytest.mark.skipif(not (shutil.which("xvfb-run") and shutil.which("xdotool")), reason="real keys need X11's tools")
def test_keys_typed_during_the_start_are_not_lost(tmp_path):
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Archer", "Bandit")))
    table.start(9, 1)
    SessionFile.create(path := tmp_path / "night.kyusho", table.history).close()
    command = ["xvfb-run", "-a", sys.executable, "-c", TYPING_DURING_THE_START, path, "n", "n", "ctrl+z", "t"]
    said = subprocess.check_output(command, text=True, env=os.environ | {"QT_QPA_PLATFORM": "xcb"}, timeout=120)
    assert said.split() == [str(len(table.history.undo_steps) + 1), "1"]


def test_no_command_is_taken_for_a_files_name():
    listed = re.findall(r"^    (\w+) ", kyusho("--help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted(COMMANDS)
    assert not any(opens_the_window([word]) for word in (*listed, "--version"))
    assert opens_the_window(["summary.kyusho"])


def test_a_long_list_words_only_the_rows_in_view(qtbot):
    worded = []
    qtbot.addWidget(listing := Listing("Creatures", ["Name"]))
    listing.show()
    listing.present_lazily(5000, lambda row: worded.append(row) or [f"Rat {row}"], 4000)
    listing.grab()
    assert 4000 in worded
    assert len(worded) < 200


@pytest.mark.parametrize("count", [16, 100])
def test_a_column_fits_the_last_row_in_view(qtbot, count):
    qtbot.addWidget(listing := Listing("Creatures", ["Name", "Side"]))
    listing.resize(600, 600)
    listing.show()
    listing.present([["A goblin slinger" if row == 15 else "Rat", "Enemies"] for row in range(count)])
    assert listing.columnWidth(0) > listing.fontMetrics().horizontalAdvance("A goblin slinger")


def test_the_last_of_a_large_library_is_found_and_added(at_table):
    game = GAMES[FANATIC_BLOOD]
    sheet = example_sheets(game)[-1]
    Library().put(Creature(game.id, replace(sheet, name=f"Imp{number}")) for number in range(300))
    gm = at_table("Knight", initiative=None)
    gm.press("Ctrl+L")
    gm.type("imp299", on=(library := gm.opened(LibraryDialog)))
    gm.press("Return", on=library)
    assert [each.name for each in gm.state.scene.combatants] == ["Knight", "Imp299"]


def test_a_fault_on_the_other_thread_is_raised_on_this_one():
    with pytest.raises(ZeroDivisionError):
        run_to_end(in_a_thread(lambda: 1 // 0))


def test_a_job_takes_items_in_order_and_cancel_ends_its_thread(qapp):
    taken, threads, parent = [], set(), QObject()

    def items():
        threads.add(threading.current_thread())
        yield from count()

    def take(batch):
        taken.extend(batch)
        yield None

    job = Job(parent)
    job.start(each_from_a_thread(items(), take))
    wait_until(lambda: taken, "the first items")
    job.cancel()
    (thread,) = threads
    wait_until(lambda: not thread.is_alive(), "the thread to end")
    assert thread is not threading.current_thread()
    assert taken == list(range(len(taken)))


def test_a_job_is_running_within_a_step_and_can_be_cancelled_there(qapp):
    seen, parent = [], QObject()

    def work():
        seen.append(job.running)
        job.cancel()
        yield None
        seen.append("went on")

    (job := Job(parent)).start(work())
    job.finish()
    assert (seen, job.running) == ([True], False)


def test_a_newcomer_is_drawn_ahead_while_an_earlier_result_is_in_view(at_table):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+L")
    gm.type("dragon", on=(library := gm.opened(LibraryDialog)))
    gm.press("Return", "Esc", on=library)
    wait_until(lambda: not any(each.isActive() for each in gm.window.findChildren(QTimer)), "the window to rest")
    assert gm.table.controller.view.result
    assert gm.names[-1] == "Dragon"


def test_a_closed_session_is_freed(tmp_path):
    for name in "ab":
        kyusho("sample", FANATIC_BLOOD, tmp_path / f"{name}.kyusho")
    subprocess.run([sys.executable, "-c", SWITCHING, tmp_path / "a.kyusho", tmp_path / "b.kyusho"], check=True)
