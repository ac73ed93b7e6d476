"""A volley waits for all its strikes."""

import pytest
from PySide6.QtCore import Qt

from tests.gui.games.test_weapon_row import FRIEND, MIREI, OGRE, use


@pytest.fixture
def gm(at_table):
    return at_table(MIREI, FRIEND, OGRE)


def test_enter_fires_no_volley_with_strikes_left_until_the_gm_allows_fewer(gm):
    entries = len(gm.log)
    use(gm, "Darts", 1)
    left = "2 strikes are left to place. To go without them, choose “Fire fewer”."
    assert (len(gm.log), gm.message) == (entries, left)
    gm.click_button("Fire fewer")
    gm.press("Return")
    assert (len(gm.log), gm.view.action.strikes) == (entries + 1, 1)


def test_a_logged_volley_can_be_amended_to_fewer_strikes(gm):
    use(gm, "Darts", 3)
    gm.open_entry(gm.log[-1])
    gm.click_button("Amend")
    gm.click(gm.table.cards.viewport(), gm.card_point("Ogre"), button=Qt.MouseButton.RightButton)
    gm.press("Return")
    assert (gm.view.correcting, gm.history.actions_of(gm.combatant("Mirei").id)[-1].strikes) == (False, 2)
