"""Typing in the search of a full library."""

from itertools import cycle

from core.base import limits
from core.base.values import replace
from core.games.registry import GAMES
from core.simulation.samples import example_sheets
from core.storage.library import Library
from core.storage.library_records import Creature
from gui.prep.library import LibraryDialog
from gui.selftest.playing import start
from tests.benchmarks.measuring import Row, timed
from tests.benchmarks.playing import rest
from tests.table import FANATIC_BLOOD

KEYS = [*"GOBLIN", "Space", "4", "9", *["Backspace"] * 9, "Down", "R", "A", "Backspace", "Backspace"]


def _slowest_key(creatures):
    game = GAMES[FANATIC_BLOOD]
    sheets = zip(range(creatures), cycle(example_sheets(game)))
    Library().put(Creature(game.id, replace(sheet, name=f"{sheet.name} {number}")) for number, sheet in sheets)
    driver = start()
    driver.window.sessions.begin_sample(game)
    rest(1000)
    driver.press("Ctrl+L")
    dialog = driver.opened(LibraryDialog)
    assert dialog.listing.count > creatures
    slowest = max(timed(lambda key=key: driver.press(key, on=dialog)) for key in KEYS)
    driver.window.close()
    return slowest


def searching():
    small, full = map(_slowest_key, (limits.CREATURES // 100, limits.CREATURES))
    yield Row("The slowest key in a library of 5,000", full, small, value=50)
