"""Holds, the gap that a flight leaves, and striking with a fractured limb."""

from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.games.combattimenti.actions import ChangeWounds, ComeBack, Flee, Grapple, SetHold
from core.games.combattimenti.events import Pursuit
from core.games.combattimenti.rules.attack import unbroken_limb
from core.games.combattimenti.rules.contests import chance_to_grapple
from core.games.combattimenti.rules.warnings import warnings, why_hopeless, why_useless
from core.games.combattimenti.scene import Hold, gap_of, hold_on
from core.model.scene import Fate
from tests.table import COMBATTIMENTI, Table

# Their ids. The fight has the first.
TIZIO, CAIO, SEMPRONIO = 2, 3, 4
ATTACKS = [
    {"name": "Punch", "kind": "unarmed", "coefficient": "0.06", "speed": 8},
    {"name": "Stone", "kind": "ranged", "coefficient": "0.02", "speed": 15},
]
FLIGHT = Flee(by=CAIO, pursuer=TIZIO)


@pytest.fixture
def table():
    fighters = (("Tizio", "party", 3, 5), ("Caio", "enemies", 1, 4), ("Sempronio", "party", 0, 4))
    sheets = (
        {"name": name, "side": side, "agility": agility, "speed": speed, "attacks": ATTACKS}
        for name, side, agility, speed in fighters
    )
    return Table(COMBATTIMENTI, *sheets).start(15, 10, 5)


def wound(table, who, location, typed):
    table.act(ChangeWounds.as_typed((who,), location, typed))


@pytest.mark.parametrize(("faces", "hold"), [((10, 11), Hold(TIZIO)), ((10, 12), None), ((10, 13), None)])
def test_a_grab_has_to_win_and_a_tie_is_no_win(table, faces, hold):
    table.act(Grapple(by=TIZIO, target=CAIO), *faces)
    assert hold_on(table.scene, CAIO) == hold


def test_the_chance_of_a_grab_is_that_of_its_dice(table):
    won = sum(own + 3 > other + 1 for own in range(1, 21) for other in range(1, 21))
    assert chance_to_grapple(table.scene, Grapple(by=TIZIO, target=CAIO)) == Fraction(won, 400)


def test_breaking_free_lifts_a_hold_and_failing_keeps_it(table):
    table.act(SetHold(who=CAIO, hold=Hold(TIZIO, cornered=True)))
    table.act(replace(FLIGHT, held=True), 5, 5)
    assert hold_on(table.scene, CAIO) == Hold(TIZIO, cornered=True)
    table.act(Grapple(by=CAIO, target=TIZIO, breaking_free=True), 15, 5)
    assert hold_on(table.scene, CAIO) is None


def test_the_holders_fall_lifts_a_hold_and_healing_does_not_bring_it_back(table):
    table.act(SetHold(who=CAIO, hold=Hold(TIZIO)))
    wound(table, TIZIO, "face", "=100")
    assert hold_on(table.scene, CAIO) is None
    wound(table, TIZIO, "face", "=0")
    assert hold_on(table.scene, CAIO) is None


def test_a_gap_stands_for_everyone_until_the_fugitive_comes_back(table):
    table.act(FLIGHT, 15, 5, choice=Pursuit.STAY)
    table.end_turns(3)
    assert warnings(table.scene, table.action("Sempronio", "Punch", "Caio")) == ["Caio is 8 m away, out of reach."]
    assert warnings(table.scene, table.action("Caio", "Punch", "Tizio")) == ["Caio is 8 m away, out of reach."]
    assert warnings(table.scene, table.action("Sempronio", "Stone", "Caio")) == []
    table.act(ComeBack(who=CAIO))
    assert warnings(table.scene, table.action("Sempronio", "Punch", "Caio")) == []


def test_a_second_flight_widens_the_gap_and_a_later_chase_closes_it(table):
    with pytest.raises(InputError, match="Caio is not away"):
        table.act(replace(FLIGHT, chasing=True))
    table.act(FLIGHT, 5, 15, choice=Pursuit.STAY)
    table.act(FLIGHT, 5, 15, choice=Pursuit.STAY)
    assert gap_of(table.scene, CAIO) == 8
    table.act(replace(FLIGHT, chasing=True), 3, 12)
    assert gap_of(table.scene, CAIO) == 0


def test_an_amended_flight_brings_back_one_who_had_escaped(table):
    flight = table.act(FLIGHT, 15, 5, 18, 2, choice=Pursuit.CHASE)
    assert table.fate("Caio") is Fate.FLED
    table.amend(flight, 15, 5, choice=Pursuit.STAY)
    assert (table.fate("Caio"), gap_of(table.scene, CAIO)) == (Fate.FIGHTING, 8)


def test_a_later_blow_meets_the_total_of_the_amended_flight(table):
    flight = table.act(FLIGHT, 7, 15, choice=Pursuit.CHASE)
    blow = table.attack("Tizio", "Punch", "Caio", 12)
    table.amend(flight, 2, 15, choice=Pursuit.CHASE)
    assert table.history.done[-1].events[0].reflex == blow.events[0].reflex - 5


def test_breaking_free_is_struck_out_once_the_grab_has_failed(table):
    grabbed = table.act(Grapple(by=TIZIO, target=CAIO), 15, 5)
    table.act(Grapple(by=CAIO, target=TIZIO, breaking_free=True), 5, 15)
    (conflict,) = table.amend(grabbed, 5, 15).conflicts
    assert (conflict.reason, table.history.entries[-1].struck) == ("Caio is not held.", "lapsed")


def test_a_fractured_limb_is_a_warning_and_the_other_is_offered_while_it_is_sound(table):
    punch = table.action("Tizio", "Punch", "Caio")
    wound(table, TIZIO, "right_arm", "=100")
    assert warnings(table.scene, punch) == ["Tizio would strike with a fractured limb: Right arm."]
    assert warnings(table.scene, replace(punch, limb=unbroken_limb(table.scene, punch))) == []
    wound(table, TIZIO, "left_arm", "=100")
    assert unbroken_limb(table.scene, punch) is None


def test_the_speed_that_a_hopeless_attack_is_told_to_reach_is_the_least_that_will_do(table):
    def reason(speed):
        return why_hopeless(table.scene, table.action("Tizio", "Punch", "Caio", speed=speed))

    assert reason("1.25") == "This attack cannot hit: Caio always dodges 1.25 m/s. It takes more than 1.25 m/s."
    assert reason("4") == "This attack cannot do any damage there. It takes 4.1 m/s."
    assert reason("4.1") == ""


def test_a_weapon_that_can_do_nothing_is_flagged(table):
    punch = table["Tizio"].sheet.weapon("Punch")
    assert [why_useless(replace(punch, **fields), 0) for fields in ({}, {"coefficient": 0}, {"speed": 0})] == [
        "",
        "It can do nothing: its coefficient is 0.",
        "It can do nothing at 0 m/s: a wound takes 4.1 m/s.",
    ]
