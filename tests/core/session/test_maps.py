"""A fight's map: placing, walls, moving, and what the map gives an attack."""

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from core.base.errors import InputError
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.draft import on_map, targeting, transitions
from core.draft.warnings import warnings_for
from core.games.fanatic_blood.choices import Choices
from core.model import board
from core.model.scene import Fate
from core.narration.map_picture import map_picture
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.session.commands.combatants import SetFate, SetHidden
from core.session.commands.fights import DuplicateFight
from core.session.commands.maps import PaintWalls, Place, PlaceEveryone, RemoveMap, SizeMap
from core.session.commands.turns import GiveTurn
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example

WALL = [(3, 0), (3, 1), (3, 2)]


def table_of(*names):
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name, skills=()) for name in names))


@pytest.fixture
def table():
    places = {"Archer": (1, 1), "Knight": (0, 4), "Bandit": (7, 1), "Dragon": (8, 3)}
    return table_of(*places).lay_out(12, 8, places, WALL).start(9, 1)


def test_a_move_goes_round_a_wall_and_one_too_long_is_logged_as_that(table):
    table.move("Archer", (4, 1))
    assert (table.at("Archer"), table.last_entry()) == ((4, 1), "Archer moves: 7 squares, 2 too many")
    table.session.undo()
    assert (table.at("Archer"), table.state.fight.moved) == ((1, 1), {})


def test_moves_add_up_within_a_round_and_start_afresh_in_the_next(table):
    table.move("Knight", (3, 4))
    table.move("Knight", (6, 4))
    assert table.last_entry() == "Knight moves: 3 squares, 1 too many"
    table.end_turns(4)
    assert table.state.game.on_map.squares_left(table.scene, table["Knight"].id) == 5


def test_a_path_leads_through_allies_and_round_enemies():
    places = {"Knight": (0, 0), "Archer": (1, 0), "Bandit": (3, 0)}
    table = table_of(*places).lay_out(6, 2, places).start(9, 1)
    (route,) = table.move("Knight", (4, 0)).events[0].routes
    assert (route.cost, (3, 0) in route.path) == (6, False)
    table.session.undo()
    assert table.move("Knight", (2, 0)).events[0].routes[0].cost == 2


def test_a_move_with_no_way_there_is_made_with_a_warning(table):
    table.do(PaintWalls([(3, y) for y in range(8)]))
    table.move("Archer", (4, 1))
    assert table.last_entry() == "Archer moves: 3 squares, through a wall or an opponent"


def test_a_large_creature_does_not_fit_through_a_narrow_gap():
    table = table_of("Knight", "Ogre").lay_out(8, 5, {"Ogre": (0, 0)}, [(3, y) for y in range(4)]).start(9, 1)
    assert table.move("Ogre", (5, 0)).events[0].routes[0].blocked


@pytest.mark.parametrize(
    ("name", "to", "message"),
    [
        ("Archer", (12, 0), "Archer would be off the map, which is 12 × 8 squares"),
        ("Dragon", (9, 3), "Dragon would be off the map"),
        ("Archer", (3, 1), "Archer cannot stand in a wall"),
        ("Dragon", (1, 2), "Dragon cannot stand in a wall"),
    ],
)
def test_a_place_off_the_map_or_in_a_wall_is_refused(table, name, to, message):
    before = table.state
    for attempt in (lambda: table.move(name, to), lambda: table.do(Place({table[name].id: to}))):
        with pytest.raises(InputError, match=message):
            attempt()
    assert table.state is before


@pytest.mark.parametrize(("width", "message"), [(61, "at most 60"), (0, "at least 1")])
def test_a_map_past_its_limit_is_refused_at_its_field(table, width, message):
    with pytest.raises(InputError, match=message) as refusal:
        table.do(SizeMap(width, 8))
    assert str(refusal.value).startswith("width")


def test_shrinking_keeps_every_combatant_and_every_wall(table):
    walls = table.state.fight.map.wall_squares
    table.do(SizeMap(3, 3))
    assert table.names == ["Archer", "Knight", "Bandit", "Dragon"]
    assert [name for name in table.names if table.at(name)] == ["Archer"]
    table.do(SizeMap(12, 8))
    assert table.state.fight.map.wall_squares == walls


def test_one_who_grows_past_the_edge_can_still_be_moved_back(table):
    table.edit("Dragon", footprint=6)
    table.move("Dragon", (6, 2))
    assert table.at("Dragon") == (6, 2)


def test_one_who_has_fled_leaves_the_map_and_comes_back_to_their_square(table):
    table.do(SetFate(table.ids("Bandit"), Fate.FLED))
    assert len(map_picture(table.state).tokens) == 3
    assert on_map.preview_move(table.session.view, table["Bandit"].id, (6, 1)).text.startswith("Bandit has fled")
    table.do(SetFate(table.ids("Bandit"), Fate.FIGHTING))
    assert board.footprint_of(table.scene, table["Bandit"].id).corner == (7, 1)


def test_combattimenti_has_no_map():
    with pytest.raises(InputError, match="not played on squares"):
        Table(COMBATTIMENTI).do(SizeMap(5, 5))


def test_a_duplicated_fight_has_the_map_and_its_places(table):
    table.do(DuplicateFight(table.state.current))
    copy = list(table.state.fights.values())[-1]
    assert copy.map == table.state.fight.map
    assert {copy.combatants[who].name: at for who, at in copy.places.items()} == {
        name: table.at(name) for name in table.names
    }


@settings(max_examples=25)
@given(st.integers(1, 14), st.integers(1, 9), st.integers(1, 20))
def test_placing_everyone_overlaps_nobody_and_keeps_the_sides_apart(width, height, goblins):
    table = table_of("Knight", "Archer", "Dragon")
    table.add(example(FANATIC_BLOOD, "Goblin"), goblins)
    table.do(SizeMap(width, height))
    table.do(PlaceEveryone())
    taken = 0
    for _who, footprint in board.footprints(table.scene):
        assert not footprint.squares & (taken | ~table.state.fight.map.squares)
        taken |= footprint.squares
    if width > 12 and height > 7:
        assert not board.off_the_map(table.scene)
        assert table.at("Knight")[0] + 6 <= min(table.at(name)[0] for name in table.names[2:])


def aimed(table, target):
    table.do(GiveTurn(table["Archer"].id))
    table.session.change_draft(transitions.pick, table[target].id)
    return table.session.view


def test_the_map_gives_a_shot_its_distance_unless_the_gm_gives_one(table):
    assert aimed(table, "Bandit").action.aims[0].distance == 6
    table.session.change_draft(transitions.choose, Choices(distances={table["Bandit"].id: 2}))
    assert table.session.view.action.aims[0].distance == 2


def test_from_afar_an_archer_can_hit_a_dragons_head_and_with_no_map_the_distance_is_a_guess(table):
    dragon = table["Dragon"].id
    table.do(PaintWalls(WALL, built=False))
    view = aimed(table, "Dragon")
    assert (view.odds[dragon].locations["head"] > 0, warnings_for(view)) == (True, [])
    table.edit("Archer", attacks=(replace(table["Archer"].sheet.attacks[0], range=(1, 12)),))
    table.do(RemoveMap())
    assert [each.partition(".")[0] for each in warnings_for(table.session.view)] == ["The distance is a guess"]


def test_moving_later_changes_no_amendment(table):
    aimed(table, "Bandit")
    table.session.confirm(seeded_roll(0))
    shot = table.history.done[-1]
    table.move("Bandit", (4, 1))
    table.amend(shot, 98)
    assert (table.history.entries[shot.number].events[0].action.aims[0].distance, table.at("Bandit")) == (6, (4, 1))


def test_closing_in_stops_in_reach_and_no_two_share_a_square():
    table = table_of("Knight")
    table.add(example(FANATIC_BLOOD, "Goblin"), 6)
    table.lay_out(9, 9, {"Knight": (4, 4), **{f"Goblin {each + 1}": (6, each + 2) for each in range(6)}}).start(1, 9)
    routes = table.act(on_map.closing_in(table.session.view)).events[0].routes
    distances = [board.distance_between(table.scene, table["Knight"].id, each.who) for each in routes]
    assert not any(each.breaks_a_rule for each in routes)
    assert distances.count(1) >= 3
    assert len(set(table.state.fight.places.values())) == 7


def test_a_wall_stops_no_shot_but_the_gm_is_told_and_closing_in_gets_clear_of_it(table):
    view = aimed(table, "Bandit")
    assert (view.fault, warnings_for(view)) == ("", ["A wall is between Archer and Bandit."])
    table.act(on_map.closing_in(view))
    assert warnings_for(aimed(table, "Bandit")) == []
    with pytest.raises(InputError, match="in reach already"):
        on_map.closing_in(table.session.view)


def test_an_attack_on_one_who_is_off_the_map_says_that_nothing_is_measured(table):
    table.add(example(FANATIC_BLOOD, "Goblin"))
    assert warnings_for(aimed(table, "Goblin")) == ["Not on the map, so no distance is measured: Goblin."]


spots = st.tuples(st.integers(0, 7), st.integers(0, 7))


@settings(max_examples=40)
@given(st.sampled_from(["burst", "line", "cone"]), st.lists(spots, min_size=5, max_size=5), spots)
def test_those_on_the_lit_squares_are_the_ones_struck(shape, places, aimed_at):
    weapon = {"kind": "magic", "accuracy": 50, "power": 1, "range": [1, 20]}
    spell = {"name": "Blast", "area": {"shape": shape, "size": 3}, "affects": "all", "weapon": weapon}
    others = (example(FANATIC_BLOOD, name, skills=()) for name in ("Knight", "Bandit", "Ogre", "Dragon"))
    table = Table(FANATIC_BLOOD, {"name": "Mage", "hp": 9, "quickness": 99, "skills": [spell]}, *others)
    session = table.lay_out(12, 12, dict(zip(table.names, places, strict=True))).start(9, 1).session
    session.change_draft(transitions.choose, Choices(skill=table["Mage"].sheet.skills[0].id))
    previewed = on_map.preview_area(session.view, aimed_at)
    session.change_draft(targeting.aim_area, aimed_at)
    picture = on_map.picture_with_draft(map_picture(table.state), session.view)
    lit = {each.who for each in picture.tokens[1:] if each.footprint.squares & picture.area}
    assert (previewed.area, previewed.caught) == (picture.area, lit)
    session.confirm(seeded_roll(0))
    assert {blow.target for blow in session.view.blows} == lit


@settings(max_examples=30)
@given(spots, spots, spots)
def test_the_players_map_is_the_same_wherever_someone_hidden_is(lair, wall, to):
    def seen(hidden_at):
        table = table_of("Knight", "Archer", "Bandit", "Slime")
        table.do(SetHidden(table.ids("Slime"), hidden=True))
        table.lay_out(9, 9, {"Knight": (8, 8)} | ({"Slime": hidden_at} if hidden_at else {}), [])
        table.do(PaintWalls([wall]))
        table.do(PlaceEveryone())
        table.start(9, 1)
        if to != wall:
            table.move("Knight", to)
            table.do(Place({table["Slime"].id: (8, 0)}))
        return player_screen(PlayersHistory(table.history)).map

    assert seen(lair) == seen(None)
    assert len(seen(lair).tokens) == 3


@settings(max_examples=40)
@given(
    places=st.lists(spots, min_size=9, max_size=16, unique=True),
    weapon=st.sampled_from([(1, 1), (1, 2), (2, 6)]),
)
def test_a_mob_closes_in_by_the_rules_and_onto_squares_of_their_own(places, weapon):
    table = table_of("Knight")
    table.add(
        {
            "name": "G",
            "side": "enemies",
            "hp": 1,
            "attacks": [{"name": "W", "accuracy": 1, "power": 1, "range": weapon}],
        },
        8,
    )
    table.lay_out(8, 8, dict(zip(table.names, places, strict=False)), places[9:]).start(1, 9)
    try:
        move = on_map.closing_in(table.session.view)
    except InputError:
        reject()
    assert not any(each.breaks_a_rule for each in table.act(move).events[0].routes)
    assert len(set(table.state.fight.places.values())) == 9


def test_after_a_spell_the_line_above_the_map_goes_by_that_spells_own_range():
    weapon = {"kind": "magic", "accuracy": 50, "power": 1, "range": [1, 8]}
    spell = {"name": "Fireball", "area": {"shape": "burst", "size": 1}, "weapon": weapon}
    others = ({"name": name, "side": "enemies", "hp": 50} for name in ("Near", "Far"))
    table = Table(FANATIC_BLOOD, {"name": "Mage", "hp": 9, "skills": [spell]}, *others)
    session = table.lay_out(14, 3, {"Mage": (0, 0), "Near": (7, 0), "Far": (12, 0)}).start(9, 1).session
    session.change_draft(transitions.choose, Choices(skill=table["Mage"].sheet.skills[0].id))
    session.change_draft(targeting.aim_area, (8, 0))
    session.confirm(seeded_roll(0))
    lines = [on_map.preview_token(session.view, who).text.split(" · ")[-1] for who in table.ids("Near", "Far")]
    assert lines == ["7 squares", "12 squares, out of range"]
