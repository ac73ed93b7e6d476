"""Mobs at the table."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt

from gui.combatants.card_painting import opener_box
from gui.combatants.rows import Card, MobCard, SideHeading
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

PARTY = ("Knight", "Archer", "Mage", "Priest")


def twelve_goblins(table):
    table.add(example(FANATIC_BLOOD, "Goblin"), 12)


@pytest.fixture
def gm(at_table):
    return at_table(*PARTY, prepare=twelve_goblins, initiative=(1, 9))


class InputCounter(QObject):
    """Counts the clicks and keys that reach the window."""

    def __init__(self, window):
        super().__init__(window)
        self.count = 0
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, _window, event):
        self.count += event.type() in (QEvent.Type.MouseButtonRelease, QEvent.Type.KeyRelease)
        return False


def members_on(gm):
    return {gm.state.scene[who].name: count for who, count in gm.view.strikes_on.items()}


def roster(gm):
    def text(row):
        return row.combatant.name if isinstance(row, Card) else row.strength

    return [text(row) for row in gm.table.cards.rows if not isinstance(row, SideHeading)]


def click_row(gm, kind, place=lambda box: box):
    cards = gm.table.cards
    index = next(index for index, row in enumerate(cards.rows) if isinstance(row, kind))
    gm.click(cards.viewport(), place(cards.row_box(index)).center())


def test_a_mob_then_a_move_a_shot_a_fireball_undo_and_a_restart(gm, launch):
    inputs, entries = InputCounter(gm.window), len(gm.history.done)
    gm.press("W")
    assert members_on(gm) == dict.fromkeys(PARTY, 3)
    gm.click_button("Knight: Cover 2/2 for Mage")
    gm.press("Return")
    assert inputs.count == 3
    assert len(gm.history.done) == entries + 1
    assert [gm.state.scene[blow.target].name for blow in gm.view.blows].count("Knight") == 4
    assert "Cover 1/2" in gm.state.game.labels.uses_left(gm.combatant("Knight").sheet)

    on_the_priest = next(blow for blow in gm.view.blows if blow.target == gm.combatant("Priest").id and blow.damage)
    before = gm.hp("Priest")
    gm.open_entry(gm.log[-1])
    gm.open_entry(f"{gm.state.scene[on_the_priest.by].name} attacks Priest")
    gm.press("A", "Backspace", "Backspace")
    gm.type("97")
    gm.press("Return")
    assert gm.hp("Priest") == before + on_the_priest.damage

    gm.press("N", "V", "Return", "Shift+P")
    gm.give_turn("Archer")
    x, y = gm.at("Archer")
    with gm.dragging((x, y), (x - 1, y), (x - 3, y)):
        assert gm.map_line == "Archer: 3 squares, 2 left"
    assert gm.log[-1] == "Archer moves"

    gm.click_square((x + 6, y))
    gm.type("97")
    gm.press("Return")
    shot = gm.view.result.strikes[0].terms
    assert (shot.distance_penalty, shot.hit_target) == (9, 66)

    gm.give_turn("Mage")
    gm.click_button("Fireball")
    gm.point_at((x + 6, 5))
    caught = gm.table.attack.tabs.map.view.preview.caught
    gm.click_square((x + 6, 5))
    before = gm.state
    gm.press("Return")
    assert {blow.target for blow in gm.view.blows} == caught
    assert {gm.state.scene[who].sheet.hp for who in caught} == {gm.combatant("Goblin 1").sheet.hp}
    assert len(caught) >= 5

    after = gm.state
    gm.press("Ctrl+Z")
    assert gm.state == before
    gm.window.close()
    gm = launch()
    assert (gm.state, gm.at("Archer")) == (before, (x - 3, y))
    gm.press("Ctrl+Shift+Z")
    assert gm.state == after


def test_clicks_and_numbers_share_out_the_members_and_a_right_click_takes_one_back(gm):
    gm.click_card("Knight")
    gm.click_button("How many")
    gm.answer(count="5")
    gm.click_card("Mage")
    gm.click_card("Mage")
    gm.click(gm.table.cards.viewport(), gm.card_point("Knight"), button=Qt.MouseButton.RightButton)
    assert members_on(gm) == {"Knight": 4, "Mage": 2}
    assert "Knight ×4" in gm.odds
    gm.click_button("Spread the other 6")
    assert members_on(gm) == {"Knight": 4, "Mage": 3, "Archer": 3, "Priest": 2}


def test_the_keyboard_alone_assigns_members_and_types_their_dice_in_a_stream(gm):
    gm.press("Down")
    gm.press("Q")
    gm.answer(count="2")
    gm.type("974590")
    gm.press("Return")
    assert [bool(blow.damage) for blow in gm.view.blows] == [False, True]
    assert len(gm.view.waiting) == 10


def test_one_undo_takes_back_all_twelve(gm):
    before = gm.state
    gm.press("W", "Return")
    assert (len(gm.view.blows), gm.button) == (12, "End turn")
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_the_card_opens_into_its_members_and_the_fallen_keep_their_places(gm):
    assert roster(gm) == [*PARTY, "12 of 12"]
    gm.give_turn("Knight")
    gm.click_card("Goblin 3")
    gm.menu("Combatant", "Fate", "Down")
    click_row(gm, MobCard, opener_box)
    assert roster(gm) == [*PARTY, "11 of 12", *(f"Goblin {number}" for number in range(1, 13))]


def test_a_selection_is_split_from_its_mob_and_grouped_as_another(gm):
    gm.give_turn("Knight")
    gm.select("Goblin 11", "Goblin 12")
    gm.press("Ctrl+Shift+G")
    assert roster(gm)[4:] == ["10 of 10", "Goblin 11", "Goblin 12"]
    gm.press("Ctrl+G")
    gm.answer(name="<b>Scouts</b>")
    assert roster(gm)[4:] == ["10 of 10", "2 of 2"]
    assert gm.combatant("Goblin 12").mob == "<b>Scouts</b>"


def test_a_combattimenti_mob_takes_one_turn_with_one_enter(at_table):
    def thugs(table):
        table.add(example(COMBATTIMENTI, "Thug"), 4)

    gm = at_table("Tizio", "Caia", system=COMBATTIMENTI, prepare=thugs, initiative=(1, 1, 20))
    assert len(gm.table.turns.turns.rows) == 3
    gm.press("W")
    assert members_on(gm) == {"Tizio": 2, "Caia": 2}
    entries = len(gm.history.done)
    gm.press("Return")
    assert (len(gm.view.blows), len(gm.history.done)) == (4, entries + 1)
    assert gm.chips("choices")[:3] == ["Tizio counters Thug 1", "Tizio flees", "Caia counters Thug 2"]
