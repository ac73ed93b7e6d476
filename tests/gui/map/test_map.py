"""The map under the mouse and the keyboard."""

import pytest

from core.grid.sets import each_square
from gui.forms.popover import Popover
from gui.players.view import PlayerView
from tests.gui.gm import shown_text

PLACES = {"Archer": (1, 1), "Mage": (1, 4), "Bandit": (7, 1), "Ogre": (7, 4)}
WALL = [(3, 0), (3, 1), (3, 2)]


@pytest.fixture
def gm(at_table):
    gm = at_table(*PLACES, prepare=lambda table: table.lay_out(12, 8, PLACES, WALL))
    gm.give_turn("Archer")
    return gm


def walls(gm):
    return sorted(each_square(gm.state.fight.map.wall_squares))


def test_without_a_map_nothing_of_it_shows_and_a_shots_distance_is_a_guess(at_table):
    gm = at_table("Archer", "Ogre")
    assert not (gm.table.attack.tabs.map.isVisible() or gm.table.attack.tabs.switch.isVisible())
    gm.click_card("Ogre")
    assert "2 squares? A guess" in gm.chips()
    gm.press("D")
    gm.answer(distance="2")
    assert "2 squares" in gm.chips()


def test_a_drag_shows_its_way_round_a_wall_and_warns_where_it_is_too_far(gm):
    with gm.dragging((1, 1), (2, 1), (4, 1)):
        assert gm.map_line == "Archer: 7 squares, 2 too many"
        assert (3, 3) in gm.table.attack.tabs.map.view.preview.trail.path
        assert gm.at("Archer") == (1, 1)
    assert (gm.at("Archer"), gm.message) == ((4, 1), "Archer: 7 squares, 2 too many")
    gm.press("Ctrl+Z")
    assert gm.at("Archer") == (1, 1)


@pytest.mark.parametrize(("to", "message"), [((3, 1), "cannot stand in a wall"), ((12, 1), "would be off the map")])
def test_a_token_dropped_where_it_cannot_stand_goes_back_with_the_reason(gm, to, message):
    before = gm.state
    with gm.dragging((1, 1), (2, 1), to):
        assert message in gm.map_line
    assert message in gm.message
    assert gm.state is before


def test_a_large_token_moves_by_the_square_that_it_is_held_at(gm):
    with gm.dragging((8, 5), (9, 5), (10, 6)):
        pass
    assert gm.at("Ogre") == (9, 5)


def test_the_arrows_move_in_one_step_and_escape_lets_go(gm):
    entries = len(gm.history.done)
    gm.press("J", "Down", "Esc")
    assert (gm.at("Archer"), len(gm.history.done)) == ((1, 1), entries)
    gm.press("J", "Down", "Down", "Right")
    assert gm.map_line == "Archer: 3 squares, 2 left"
    gm.press("Return")
    assert (gm.at("Archer"), len(gm.history.done)) == ((2, 3), entries + 1)
    gm.click_square((7, 1))
    gm.type("45")
    assert gm.dice[0] == "45"


def test_pointing_gives_the_distance_to_the_nearest_square_and_the_chance(gm):
    gm.point_at((8, 5))
    assert "9 squares" in gm.map_line
    assert gm.map_line.endswith("54% to hit, 6% to be parried")
    gm.click_square((8, 5))
    assert gm.odds.startswith("54% hits, 6% parried")


def test_an_area_is_aimed_with_the_arrows(gm):
    gm.give_turn("Mage")
    gm.press("V")
    gm.click_button("Fireball")
    assert gm.table.attack.tabs.map.isVisible()
    gm.press("J")
    assert gm.map_line == "Ogre"
    gm.press("Up")
    assert gm.map_line == "Bandit, Ogre"
    gm.press("Return", "Return")
    assert [gm.state.scene[blow.target].name for blow in gm.view.blows] == ["Bandit", "Ogre"]


def test_walls_are_painted_and_rubbed_out_by_dragging_and_by_keys(gm):
    gm.click_button("Walls")
    with gm.dragging((3, 0), (3, 2)):
        pass
    with gm.dragging((0, 7), (2, 7)):
        pass
    assert walls(gm) == [(0, 7), (1, 7), (2, 7)]
    gm.press("Esc", "Ctrl+Z", "Shift+W", "Up", "Space", "Up", "Space", "Esc")
    (x, y), above = walls(gm)[::-1]
    assert above == (x, y - 1)


def test_a_map_past_its_limit_is_refused_and_a_smaller_one_keeps_everyone(gm):
    gm.click_button("12 × 8")
    gm.answer(width="61")
    assert "at most 60" in shown_text(gm.opened(Popover))
    gm.answer(width="5")
    assert (gm.names, gm.message) == (list(PLACES), "2 no longer fit on the map, and stay in the fight.")
    gm.click_card("Bandit")
    gm.click_square((4, 6))
    gm.click_button("Place everyone")
    assert gm.at("Bandit") == (4, 6)
    assert gm.at("Ogre")


def test_one_key_switches_body_and_map_and_a_large_window_shows_both(gm):
    def shown():
        return gm.table.attack.tabs.map.isVisible(), gm.table.attack.body.isVisible()

    assert shown() == (True, False)
    gm.press("V")
    assert shown() == (False, True)
    gm.resize(1920, 1080)
    assert shown() == (True, True)


def test_a_large_map_zooms_and_is_panned_by_its_empty_squares(gm):
    gm.click_button("12 × 8")
    gm.answer(width="60", height="60")
    view = gm.table.attack.tabs.map.view
    gm.press("Ctrl+0")
    assert view.viewport().rect().contains(gm.square_point((59, 59)))
    whole = view.square_pixels
    gm.press(*["Ctrl++"] * 8)
    assert view.square_pixels > 4 * whole
    x, y = view.middle()
    with gm.dragging((x, y), (x - 1, y), (x - 4, y)):
        pass
    assert view.middle()[0] > x


def test_the_players_see_the_map_without_whoever_is_hidden(gm):
    gm.click_card("Bandit")
    gm.press("H", "F9")
    assert [each.label for each in gm.opened(PlayerView).content.map.tokens] == ["Ar", "Ma", "Og"]


def test_someone_hidden_is_revealed_by_a_chip_on_their_turn(gm):
    gm.click_card("Bandit")
    gm.press("H", "G")
    gm.click_button("Reveal")
    assert not any(each.hidden for each in gm.state.scene.combatants)


def test_an_aimed_area_stays_lit_while_the_pointer_moves_on_and_a_far_one_is_refused_by_its_square(gm):
    view = gm.table.attack.tabs.map.view
    gm.give_turn("Mage")
    gm.click_button("Fireball")
    gm.click_square((7, 3))
    aimed = view.drawing.picture.area
    gm.point_at((1, 2))
    assert view.drawing.picture.area == aimed != view.drawing.picture.next_area
    assert [each.label for each in view.drawing.picture.tokens if each.targeted] == ["Ba", "Og"]
    gm.click_square((10, 5))
    assert gm.message.startswith("That square is out of range: the distance is 10")


def test_a_wall_under_the_wall_tool_still_shows(gm):
    gm.click_button("Walls")
    gm.point_at(WALL[0])
    assert sorted(each_square(gm.table.attack.tabs.map.view.drawing.picture.walls)) == WALL


def test_each_click_sets_down_another_member_of_a_mob(gm):
    gm.click_card("Bandit")
    gm.press("Ctrl+D", "Ctrl+D", "Ctrl+D")
    gm.select("Bandit 2", "Bandit 3", "Bandit 4")
    gm.press("Ctrl+G")
    gm.answer(name="Gang")
    assert gm.map_line == "Click a card, then a square, to place: Gang × 3"
    gm.click_card("Bandit 2")
    for x in range(3):
        gm.click_square((x, 7))
    assert [gm.at(f"Bandit {number}") for number in (2, 3, 4)] == [(0, 7), (1, 7), (2, 7)]
