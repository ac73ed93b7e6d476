"""Counterattacks, flight and the order of turns."""

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.games.combattimenti.actions import Flee, MoveInOrder
from core.games.combattimenti.rules import follow_ups
from core.games.combattimenti.rules.attack import usual_attack
from core.games.combattimenti.rules.turns import order
from core.model.scene import Fate
from core.session.commands.turns import GiveTurn
from tests.table import COMBATTIMENTI, Table, example


def duel(pursuers_speed=5):
    """The thug runs at 5 m/s, with reflexes 1 and agility 2 against Tizio's 2 and 3."""
    return Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio", speed=pursuers_speed), example(COMBATTIMENTI, "Thug"))


def flee(table, *faces, held=False, chase=False):
    action = Flee(by=table["Thug"].id, pursuer=table["Tizio"].id, held=held)
    return table.act(action, *faces, choice=int(chase)).events[0]


def pursue(table, weapon, *faces):
    tizio = table["Tizio"]
    action = usual_attack(table.scene, tizio.id, table["Thug"].id, tizio.sheet.weapon(weapon), "chest")
    return table.act(action, *faces).events[0]


@pytest.mark.parametrize(
    ("faces", "defence", "may_counter"),
    [((20, 20), "dodge", True), ((20, 20, 1), "parry", True), ((1, 1), "dodge", True), ((2, 1), "dodge", False)],
    ids=["dodged", "parried and wounded", "hit for nothing", "wounded"],
)
def test_who_may_counter(faces, defence, may_counter):
    table = duel()
    event = table.attack("Tizio", "Punch", "Thug", *faces, defence=defence).events[0]
    assert follow_ups.may_counter(table.scene, event) is may_counter


def test_a_counterattack_neither_moves_nor_uses_a_turn():
    table = duel().start(15, 3)
    table.attack("Tizio", "Punch", "Thug", 10, 20)
    table.act(replace(table.action("Thug", "Punch", "Tizio"), counter=True), 10, 20)
    assert table.acting == "Tizio"
    table.end_turns()
    assert table.acting == "Thug"


@pytest.mark.parametrize(
    ("speed", "faces", "how", "ending", "gap"),
    [
        (5, (11, 10), {"held": True}, "held", None),
        (5, (12, 10, 11, 10), {"held": True}, "away", 5),
        (5, (12, 10), {}, "away", 10),
        (6, (11, 10), {"chase": True}, "caught", 5),
        (6, (12, 10, 8, 7), {"chase": True}, "escaped", 10),
        (5, (11, 10, 8, 8, 7, 8), {"chase": True}, "caught", 5),
        (4, (11, 10, 7, 8), {"chase": True}, "away", 5),
    ],
)
def test_how_a_flight_ends(speed, faces, how, ending, gap):
    table = duel(speed)
    event = flee(table, *faces, **how)
    assert (event.ending, event.gap) == (ending, gap)
    assert table.fate("Thug") is (Fate.FLED if ending == "escaped" else Fate.FIGHTING)


def test_the_fugitives_total_stands_against_the_next_melee_attack_alone():
    table = duel(9)
    caught = flee(table, 11, 10, chase=True)
    assert [each.name for each in follow_ups.pursuers_weapons(table.scene, caught)] == ["Punch", "Stick"]
    assert pursue(table, "Punch", 10).reflex == 12
    assert pursue(table, "Punch", 10, 19).reflex == 20


def test_a_shot_gets_a_fresh_die_and_a_turned_back_until_the_fugitive_attacks():
    table = duel()
    away = flee(table, 11, 10)
    assert [each.name for each in follow_ups.pursuers_weapons(table.scene, away)] == ["Stone"]
    assert pursue(table, "Stone", 1, 1, 18).reflex == 18.5
    table.attack("Thug", "Stone", "Tizio", 1, 1, 18)
    assert pursue(table, "Stone", 1, 1, 18).reflex == 19


def test_a_flight_needs_both_speeds():
    with pytest.raises(InputError, match="above 0 for Tizio"):
        flee(duel(0))


def in_order(table):
    return [table.scene[who].name for who in order(table.scene)]


def test_initiative_ties_go_by_reflexes_then_the_roster():
    table = Table(
        COMBATTIMENTI, *({"name": name, "reflexes": score} for name, score in zip("CDBA", (1, 1, 2, 0), strict=True))
    )
    assert in_order(table.start(10, 10, 9, 12)) == ["A", "B", "C", "D"]


def test_initiative_is_rolled_once_and_a_newcomer_rolls_as_the_next_round_opens():
    table = duel().start(15, 3)
    table.act(MoveInOrder(who=table["Thug"].id, places=-1))
    table.add(example(COMBATTIMENTI, "Bouncer"))
    table.end_turns(3)
    table.roll(20)
    assert in_order(table) == ["Bouncer", "Thug", "Tizio"]


def test_the_gm_can_just_name_who_starts():
    table = duel().start()
    table.do(GiveTurn(table["Thug"].id))
    table.end_turns(2)
    assert (table.state.fight.round, table.acting) == (2, "Thug")
