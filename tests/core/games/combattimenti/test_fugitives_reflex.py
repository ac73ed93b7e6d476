"""How long a fugitive's reflex total stands."""

import pytest

from core.games.combattimenti.actions import Flee
from core.games.combattimenti.events import Pursuit
from core.session.commands.turns import Act
from tests.table import COMBATTIMENTI, Table

ATTACKS = [{"name": "Bite", "coefficient": "0.01", "speed": 8}, {"name": "Stone", "kind": "ranged", "speed": 8}]


@pytest.fixture
def table():
    """In the dog's turn, Livia has fled with a reflex total of 19."""
    sheets = (
        {"name": name, "side": side, "speed": 5, "attacks": ATTACKS}
        for name, side in (("Livia", "party"), ("Dog", "enemies"))
    )
    table = Table(COMBATTIMENTI, *sheets).start(5, 15)
    table.flight = table.act(Flee(by=table["Livia"].id, pursuer=table["Dog"].id), 19, 2, choice=Pursuit.STAY)
    return table


def total_against_a_bite(table):
    """Return her reflex total, where any die that is asked for shows 3."""
    return table.session.do(Act(table.action("Dog", "Bite", "Livia")), roll=lambda _faces: 3).events[0].reflex


def test_it_stands_through_a_shot(table):
    table.attack("Dog", "Stone", "Livia", 1, 5, 20)
    assert total_against_a_bite(table) == 19


def test_it_lapses_once_she_attacks(table):
    table.attack("Livia", "Stone", "Dog", 1, 5, 20)
    assert total_against_a_bite(table) == 3


def test_it_lapses_with_her_next_turn_and_amending_the_flight_does_not_bring_it_back(table):
    table.end_turns(2)
    table.amend(table.flight, 18, 2, choice=Pursuit.STAY)
    assert total_against_a_bite(table) == 3
