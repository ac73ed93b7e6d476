"""The largest map with the most tokens, and a large mob."""

from statistics import quantiles

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from core.base import limits
from core.dice.random_dice import seeded_roll
from core.model.sheets import PARTY as PARTYS_SIDE
from core.session.commands.setup import CallSidesDice
from core.session.commands.turns import GiveTurn
from core.session.history import History
from core.storage.session_file import SessionFile
from gui.selftest.driver import Driver, settle
from gui.window.main_window import MainWindow
from tests.benchmarks.measuring import Row, safe_write, timed
from tests.benchmarks.pauses import longest_pause
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example

PARTY = ("Knight", "Archer", "Mage", "Priest")
MOB = 30
MOB_ATTACKS = 40
WALLS = [(x, y) for x in range(5, limits.MAP_SIDE, 8) for y in range(limits.MAP_SIDE) if (x + y) % 15 > 1]
# Round the whole map and back, so that paths of every length are searched for.
POINTER = [(step % 57 + 1, step * 7 % 57 + 1) for step in range(200)]


def _table(count, creature="Goblin"):
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name, hp=1000, hp_now=1000) for name in PARTY))
    table.add(example(FANATIC_BLOOD, creature), count)
    return table


def _full_map():
    table = _table(limits.COMBATANTS - len(PARTY))
    spots = ((x, y) for y in range(2, limits.MAP_SIDE, 4) for x in range(2, limits.MAP_SIDE, 4))
    return table.lay_out(limits.MAP_SIDE, limits.MAP_SIDE, dict(zip(table.names, spots, strict=False)), WALLS)


def _thugs(count):
    """They have so many targets that few of those fall before the last blow."""
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Caia"))
    table.add(example(COMBATTIMENTI, "Tizio"), 24)
    table.add(example(COMBATTIMENTI, "Thug"), count)
    table.start().do(GiveTurn(table["Thug 1"].id))
    return table


def _saved(table, path):
    SessionFile.create(path, History(table.state)).close()
    return path


def _open(table, path):
    return Driver(MainWindow(QApplication.instance(), seeded_roll(1), _saved(table, path)))


def _p95(times):
    return quantiles(times, n=20)[-1]


def _following_the_pointer(driver, bare):
    ours, least = [], []
    for square in POINTER:
        ours.append(timed(lambda square=square: driver.point_at(square)))
        least.append(timed(lambda: (bare.repaint(), settle())))
    return _p95(ours), _p95(least)


def _on_the_map(path, bare):
    table = _full_map()
    driver = _open(table.start(9, 1), path)
    view = driver.table.attack.tabs.map.view
    driver.press("Ctrl+0")
    with driver.dragging(table.at("Knight"), (3, 8)):
        yield Row("A drag among 200 tokens, 95th percentile", *_following_the_pointer(driver, bare), value=33)
        assert view.preview.reach
    driver.give_turn("Mage")
    driver.click_button("Fireball")
    yield Row("An area among 200 tokens, 95th percentile", *_following_the_pointer(driver, bare), value=33)
    assert view.preview.area
    driver.window.close()


def _spread_with_odds(driver):
    driver.press("W")
    while driver.table.controller.view.shown_odds.is_working:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    settle()


def _a_mob(path, bare):
    driver = _open(_table(MOB).start(1, 9), path)
    spreading, ours, least = [], [], []
    for _ in range(MOB_ATTACKS):
        spreading.append(timed(lambda: _spread_with_odds(driver)))
        ours.append(timed(lambda: (QTest.keyClick(driver.window.windowHandle(), Qt.Key.Key_Return), settle())))
        assert len(driver.table.controller.view.blows) == MOB
        data = path.read_bytes()
        least.append(timed(lambda data=data: (bare.repaint(), settle(), safe_write(path.with_name("plain"), data))))
        driver.press("Ctrl+Z", "Esc")
    driver.window.close()
    yield Row("A mob of 30 spread, with its odds, 95th percentile", _p95(spreading), _p95(least))
    yield Row("A mob of 30 resolved, painted and saved, 95th percentile", _p95(ours), _p95(least), value=100)


def playing(folder):
    bare = QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    yield from _on_the_map(folder / "map.kyusho", bare)
    yield from _a_mob(folder / "mob.kyusho", bare)


def _with_called_dice(table):
    table.do(CallSidesDice(PARTYS_SIDE, called=True))
    return table


def pausing(folder):
    for where, play, table in (
        ("in a mob of 100 with covers", FANATIC_BLOOD, _table(100, "Cave spider").start(1, 9)),
        (
            "in a mob of 100 on players who call their dice",
            "called",
            _with_called_dice(_table(100, "Cave spider")).start(1, 9),
        ),
        ("in a mob of 100 in Combattimenti", COMBATTIMENTI, _thugs(100)),
        ("among 200 tokens", "crowd", _full_map().start(1, 9)),
    ):
        yield longest_pause(where, "mobs_process", play, _saved(table, folder / f"pausing {play}.kyusho"))
