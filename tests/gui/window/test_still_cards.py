"""Cards keep their places and heights during a turn, and a mob's pips tell its members' states apart."""

from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent, QImage
from PySide6.QtWidgets import QApplication, QToolTip

from core.model.scene import Fate
from core.session.commands.combatants import SetFate
from gui.combatants.card_painting import opener_box
from gui.combatants.rows import MobCard
from tests.gui.attack.test_mobs import click_row
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example

CAST = {
    FANATIC_BLOOD: (("Knight", "Mage", "Ogre", "Bandit"), "Goblin", (9, 1)),
    COMBATTIMENTI: (("Tizio", "Caia", "Bouncer", "Guard dog"), "Thug", (20, 1, 1, 1, 1)),
}


def places(gm):
    return [gm.table.cards.row_box(index) for index in range(len(gm.table.cards.rows))]


@pytest.mark.parametrize("size", [(1024, 640), (1366, 768)])
@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_card_moves_whatever_befalls_anyone(at_table, system, opened, size):
    names, mob, initiative = CAST[system]
    gm = at_table(*names, system=system, initiative=initiative, prepare=lambda t: t.add(example(system, mob), 3))
    gm.resize(*size)
    if opened:
        click_row(gm, MobCard, opener_box)
    before = places(gm)
    gm.attack(names[2], "")
    assert places(gm) == before
    for status in ("Covered in burning pitch", "Deafened by the bell"):
        gm.click_card(names[1])
        gm.give_status(status)
        assert places(gm) == before
    gm.press("H", "S")
    gm.type("Left unfinished")
    gm.click_card(names[3])
    assert (gm.table.unfinished.isVisible(), places(gm)) == (True, before)
    for name, fate in ((names[3], "Down"), (f"{mob} 2", "Fled"), (f"{mob} 1", "Surrendered"), (f"{mob} 3", "Down")):
        gm.click_card(name)
        gm.menu("Combatant", "Fate", fate)
        assert (gm.fate(name), places(gm)) == (fate.lower(), before)
    gm.click_card(names[2])
    assert places(gm) == before


def test_the_list_scrolls_for_a_key_and_not_for_a_click_or_for_esc(at_table):
    gm = at_table(
        "Knight",
        *(example(FANATIC_BLOOD, "Ogre", name=f"Ogre {letter * 2}") for letter in "abcdefghijklmnopqrstuvwxyz"),
    )
    gm.resize(1024, 640)
    cards, bar = gm.table.cards, gm.table.cards.verticalScrollBar()
    foot = QPoint(40, cards.viewport().height() - 2)
    bar.setValue(100)
    bar.setValue(100 + cards.row_box(cards.rowAt(foot.y())).center().y() - foot.y())
    scrolled = bar.value()
    gm.click(cards.viewport(), foot)
    assert (len(gm.view.draft.selected), bar.value()) == (1, scrolled)
    gm.press("Escape")
    assert bar.value() == scrolled
    gm.click(cards.viewport(), foot)
    gm.press("Down")
    assert cards.viewport().rect().contains(cards.card_box(gm.view.draft.selected[0]))


STATES = ("unhurt", "scratched", Fate.DOWN, Fate.FLED, Fate.SURRENDERED)


@pytest.fixture
def mobs(at_table):
    """The first member of each of five mobs is in a different state."""

    def prepare(table):
        for state in STATES:
            table.add(example(FANATIC_BLOOD, "Goblin", name=f"Mob {state}", hp=100, hp_now=100), 3)
            if state == "scratched":
                table.edit(f"Mob {state} 1", hp_now=99)
            elif state != "unhurt":
                table.do(SetFate(table.ids(f"Mob {state} 1"), state))

    return at_table("Knight", prepare=prepare)


def test_pips_differ_in_grey(mobs):
    def greys(state):
        box = mobs.table.cards.card_box(mobs.combatant(f"Mob {state} 1").id)
        image = mobs.table.cards.viewport().grab(box).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
        return [image.pixelColor(x, y).red() for x in range(image.width()) for y in range(image.height())]

    for one, other in combinations(STATES, 2):
        apart = [abs(a - b) > 50 for a, b in zip(greys(one), greys(other), strict=True)]
        assert sum(apart) > len(apart) / 12, (one, other)


def test_a_pip_has_its_own_tooltip_and_a_screen_reader_hears_every_member(mobs):
    cards = mobs.table.cards
    point = cards.card_box(mobs.combatant("Mob fled 1").id).center()
    QApplication.sendEvent(
        cards.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, cards.viewport().mapToGlobal(point))
    )
    assert ("Mob fled 1, 100 / 100, fled" in QToolTip.text(), "Mob fled 2" in QToolTip.text()) == (True, False)
    QToolTip.hideText()
    assert cards.describe(cards.rows[-1]).splitlines()[:2] == [
        "Mob surrendered: 2 of 3, 1 surrendered, 2 unhurt",
        "Mob surrendered 1, 100 / 100, surrendered",
    ]
