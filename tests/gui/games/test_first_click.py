"""The volley or area that a turn starts on is ready for the first click."""

import pytest

from tests.gui.games.test_weapon_row import FRIEND, MIREI, OGRE, use


def win_the_next_initiative(gm):
    while gm.state.fight.acting is not None:
        gm.press("N")
    gm.type("91")
    gm.press("Return")
    assert (gm.acting, gm.view.result is not None) == ("Mirei", True)


@pytest.mark.parametrize("first", [None, "Friend"], ids=["under the initiative", "after a friend"])
def test_the_first_click_on_an_enemy_places_a_strike_of_the_volley_that_was_used_last(at_table, first):
    gm = at_table(MIREI, FRIEND, OGRE)
    use(gm, "Darts", 3)
    win_the_next_initiative(gm)
    if first:
        gm.click_card(first)
    gm.click_card("Ogre")
    assert gm.view.placed == {gm.combatant("Ogre").id: 1}


def test_the_first_click_on_the_map_aims_the_area_that_was_used_last(at_table):
    blast = {"name": "Blast", "area": {"shape": "burst", "size": 1}, "weapon": {"kind": "magic", "range": [1, 9]}}
    places = {"Mirei": (0, 0), "Ogre": (4, 0)}
    gm = at_table(MIREI | {"skills": [blast]}, OGRE, prepare=lambda table: table.lay_out(8, 4, places))
    gm.click_button("Blast")
    gm.click_square((4, 1))
    gm.press("Return")
    win_the_next_initiative(gm)
    gm.click_square((4, 1))
    assert gm.view.area.targets == [gm.combatant("Ogre").id]
