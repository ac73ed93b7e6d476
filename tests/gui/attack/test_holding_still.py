"""Within a turn, whatever is there before and after a click or a key stays where it was, at the size that it had."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, QRect

from gui.widgets.button import Button
from tests.gui.gm import Gm
from tests.table import COMBATTIMENTI, FANATIC_BLOOD

SIZES = [(1366, 768), (1024, 640)]


def places(gm):
    """The box of each band, button and card on the window, by a name that outlasts a change of its numbers."""
    table, panel, found, seen = gm.table, gm.table.attack, {}, Counter()

    def note(name, widget, part=None):
        if widget.isVisible():
            seen[name] += 1
            found[name, seen[name]] = QRect(part or widget.rect()).translated(widget.mapTo(gm.window, QPoint()))

    bands = ("heading", "tabs", "body", "action_box", "weapons", "options", "dice", "button", "message")
    for name in bands:
        note(name, getattr(panel, name))
    for each in (panel.odds, panel.steps):
        note("outcome", each)
    # A long verdict rises over the body, so only its foot is fixed.
    if panel.verdict.isVisible():
        band = panel.odds.geometry()
        assert panel.verdict.geometry().contains(band)
        assert panel.verdict.geometry().bottomLeft() == band.bottomLeft()
        note("outcome", panel.odds.parentWidget(), band)
    if on_map := panel.tabs.map_if_built:
        note("map", on_map.view)
    named = {"undo": table.top_bar.undo, "turn": table.turns.button, "turns": table.turns.turns, "log": table.log.list}
    for name, widget in named.items():
        note(name, widget)
    actor = gm.view.actor and gm.view.now[gm.view.actor]
    for button in table.findChildren(Button):
        if button not in (panel.button, *named.values()) and not (table.popover and table.popover.isAncestorOf(button)):
            # A counterattacker or a pursuer has chips of their own, even if they read the same.
            whose = actor and (actor.mob or actor.name) if panel.action_box.isAncestorOf(button) else ""
            whose = "cues" if table.cues.isAncestorOf(button) else whose
            note(f"{whose} “{re.sub('[0-9]+', '#', button.chip.text)}”", button)
    for who in gm.state.scene.combatants:
        if not who.mob:
            note(f"card of {who.name}", table.cards.viewport(), table.cards.card_box(who.id))
    return found


class WatchedGm(Gm):
    """Fails at any click or key that moves something, from `begin_turn` on."""

    def begin_turn(self, name):
        self.last = None
        self.give_turn(name)
        self.last = places(self)

    def _compare(self):
        if getattr(self, "last", None):
            before, self.last = self.last, places(self)
            moved = {name: (box, self.last[name]) for name, box in before.items() if self.last.get(name, box) != box}
            assert not moved

    def click(self, *arguments, **options):
        super().click(*arguments, **options)
        self._compare()

    def press(self, *keys, on=None):
        for key in keys:
            super().press(key, on=on)
            self._compare()

    def type(self, text, on=None):
        for character in text:
            super().type(character, on)
            self._compare()


@pytest.fixture(params=SIZES, ids=str)
def sample(request, launch):
    def open_it(system):
        gm = WatchedGm(launch().window)
        gm.click_button("Try the sample", index=[FANATIC_BLOOD, COMBATTIMENTI].index(system))
        gm.resize(*request.param)
        return gm

    return open_it


def test_a_plain_attack_with_a_skill_a_modifier_and_a_called_location(sample):
    gm = sample(FANATIC_BLOOD)
    gm.begin_turn("Knight")
    gm.click_card("Marsh snake")
    gm.click_card("Dire wolf")
    gm.press("Alt+2", "Alt+1")
    gm.click_button("Sure blow")
    gm.click_button("+ Modifier")
    gm.answer(amount="-10")
    gm.click_location("belly", twice=True)
    gm.type("4791")
    gm.press("Return")
    assert gm.verdict.headline.startswith("Hit to the belly")
    assert gm.chips("weapons")
    gm.click_card("Marsh snake")


def test_a_reaction_and_a_status(sample):
    gm = sample(FANATIC_BLOOD)
    gm.begin_turn("Marsh snake")
    gm.click_card("Mage")
    gm.click_button("Knight: Cover")
    gm.type("459080")
    gm.press("Return")
    assert gm.statuses("Knight") == ["Poison"]


def test_a_volley(sample):
    gm = sample(FANATIC_BLOOD)
    gm.begin_turn("Mage")
    gm.click_button("Six missiles")
    for name in ("Marsh snake", "Marsh snake", "Dire wolf", "Dire wolf", "Dire wolf", "Marsh snake"):
        gm.click_card(name)
    gm.type("3480757872711590")
    gm.press("Return")
    assert gm.verdict


def test_a_mob_closes_in_and_attacks_on_a_map(sample):
    gm = sample(FANATIC_BLOOD)
    gm.open_the_last_fight()
    gm.press("Return", "Return")
    gm.type("19")
    gm.press("Return")
    gm.begin_turn("Goblin 1")
    gm.press("I", "W", "V", "V", "Return")
    assert gm.verdict
    assert gm.table.attack.tabs.map.isVisible()


def test_the_blow_that_decides_a_fight(at_table):
    gm = WatchedGm(at_table("Knight", "Goblin").window)
    gm.begin_turn("Knight")
    gm.attack("Goblin", "4590")
    assert gm.table.turns.end_fight.isVisible()


def test_a_blow_at_another_speed_and_its_counterattack(sample):
    gm = sample(COMBATTIMENTI)
    gm.begin_turn("Thug 2")
    gm.click_card("Caia")
    gm.click_button("Running")
    gm.click_button("Running")
    gm.press("P", "P", "V")
    gm.answer(speed="5.5")
    gm.click_location("face")
    gm.type("0220")
    gm.press("Return")
    assert gm.chips("choices") == ["Caia counters", "Caia flees"]
    gm.press("C")
    gm.type("1502")
    gm.press("Return")
    assert gm.log[-1].startswith("Caia counter")


def test_a_flight_with_the_pursuers_choice(sample):
    gm = sample(COMBATTIMENTI)
    gm.begin_turn("Thug 1")
    gm.press("F")
    gm.click_card("Tizio")
    gm.type("1505")
    assert gm.table.attack.steps.isVisible()
    while gm.view.result is None:
        gm.press("Return")
    assert gm.verdict


def test_a_correction_holds_still_within_itself(sample):
    gm = sample(FANATIC_BLOOD)
    gm.give_turn("Knight")
    gm.attack("Dire wolf", "4791")
    gm.press("A")
    gm.last = places(gm)
    gm.click_card("Marsh snake")
    gm.click_die(0)
    gm.type("46")
    assert gm.table.attack.consequences.isVisible()


def test_a_map_of_14_by_9_keeps_squares_of_40_pixels_through_a_turn(at_table):
    squares_of = {"Knight": (2, 3), "Mage": (2, 4), "Marsh snake": (5, 4)}
    gm = at_table(*squares_of, prepare=lambda table: table.lay_out(14, 9, squares_of))
    gm.resize(1366, 768)
    panel, squares = gm.table.attack, []
    gm.give_turn("Marsh snake")
    for step, shown in (
        (lambda: gm.click_card("Mage"), panel.odds.isVisible),
        (lambda: gm.press("I"), lambda: gm.chips("choices")),
        (lambda: gm.type("45"), lambda: gm.dice),
        (lambda: gm.press("Return"), lambda: gm.verdict),
    ):
        step()
        assert shown()
        squares.append(round(panel.tabs.map.view.square_pixels))
    assert squares == [40] * 4
    assert not panel.verdict.geometry().intersects(panel.tabs.geometry())
