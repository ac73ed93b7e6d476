"""A token that no longer fits where it stands."""

import pytest

from core.model.scene import Fate
from core.narration.log import side_effects
from core.session.commands.combatants import BringBack, RemoveCombatants, SetFate, SetHidden
from core.session.commands.fights import OpenFight, PrepareFight
from core.session.commands.maps import PaintWalls, Place
from tests.table import FANATIC_BLOOD, Table


@pytest.fixture
def table():
    """A map of 6 by 4 with a wall down its fourth column. The brigand stands against the wall, in the last row."""
    table = Table(FANATIC_BLOOD, {"name": "Warden", "hp": 30}, {"name": "Brigand", "side": "enemies", "hp": 30})
    return table.lay_out(6, 4, {"Warden": (0, 0), "Brigand": (2, 3)}, [(3, y) for y in range(4)]).start(9, 1)


def test_someone_who_grows_moves_to_the_nearest_place_that_fits_and_one_undo_takes_it_back(table):
    told = list(side_effects(table.edit("Brigand", size=2)))
    assert (table.at("Brigand"), told) == ((1, 2), ["Moved to the nearest place with room: Brigand"])
    table.session.undo()
    assert (table.at("Brigand"), table["Brigand"].sheet.size) == ((2, 3), 1)


def test_someone_who_grows_too_large_for_any_place_leaves_the_map(table):
    told = list(side_effects(table.edit("Brigand", size=3)))
    assert (table.at("Brigand"), told) == (None, ["Off the map, still in the fight: Brigand"])


@pytest.mark.parametrize("way", ["healed", "overruled", "back from flight", "back from absence"])
def test_someone_who_returns_under_another_token_steps_aside(table, way):
    warden = table["Warden"].id
    if way == "back from absence":
        table.do(RemoveCombatants((warden,)))
    elif way == "back from flight":
        table.do(SetFate((warden,), Fate.FLED))
    else:
        table.edit("Warden", hp_now=0)
    table.do(Place({table["Brigand"].id: (0, 0)}))
    if way == "healed":
        table.edit("Warden", hp_now=5)
    else:
        table.do(BringBack(warden) if way == "back from absence" else SetFate((warden,), Fate.FIGHTING))
    assert (table.at("Brigand"), table.at("Warden") in [(0, 1), (1, 0)]) == ((0, 0), True)


def test_someone_who_is_revealed_in_a_wall_steps_out_of_it(table):
    table.do(SetHidden(table.ids("Brigand"), hidden=True))
    table.do(PaintWalls([(2, 3)]))
    table.do(SetHidden(table.ids("Brigand"), hidden=False))
    assert table.at("Brigand") in [(1, 3), (2, 2)]


def test_two_whom_the_gm_has_set_on_one_square_stay_there(table):
    table.do(Place({table["Brigand"].id: (0, 0)}))
    table.edit("Brigand", hp_now=5)
    assert table.at("Brigand") == table.at("Warden") == (0, 0)


def test_going_to_another_fight_and_back_moves_only_someone_who_has_grown_meanwhile(table):
    table.add({"name": "Horse", "side": "enemies", "hp": 30})
    table.do(Place({table["Horse"].id: (2, 3), table["Warden"].id: (2, 0)}))
    table.do(PrepareFight())
    table.edit("Warden", size=2)
    table.do(OpenFight(1))
    assert [table.at(name) for name in ("Brigand", "Horse", "Warden")] == [(2, 3), (2, 3), (1, 0)]
