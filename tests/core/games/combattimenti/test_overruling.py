"""The GM's word that someone stays up covers the harm so far, and no more."""

import pytest

from core.games.combattimenti.actions import ChangeWounds
from core.model.scene import Fate
from core.session.commands.combatants import SetFate
from tests.table import COMBATTIMENTI, Table


@pytest.fixture
def table():
    """Livia has a fractured face, and the GM keeps her up."""
    paw = {"name": "Paw", "coefficient": "0.1", "speed": 10}
    table = Table(
        COMBATTIMENTI, {"name": "Livia", "wounds": {"face": 120}}, {"name": "Bear", "side": "enemies", "attacks": [paw]}
    )
    table.do(SetFate(table.ids("Livia"), Fate.FIGHTING))
    return table.start(5, 15)


@pytest.mark.parametrize(
    ("location", "force", "stays_up"),
    [("abdomen", 15, False), ("abdomen", 5, True), ("left_arm", 15, True), ("face", 2, False), ("face", 1, True)],
)
def test_only_a_new_blow_that_would_drop_her_does(table, location, force, stays_up):
    table.attack("Bear", "Paw", "Livia", force, 1, location=location)
    assert table.fighting("Livia") is stays_up


# The paw does 10% for each pip of its die, and she fails to dodge it on 7 faces of 20.
@pytest.mark.parametrize(("location", "dropping_faces"), [("abdomen", 11), ("face", 19), ("left_arm", 0)])
def test_the_odds_say_so(table, location, dropping_faces):
    action = table.action("Bear", "Paw", "Livia", location=location)
    (odds,) = table.state.game.rules.odds(table.scene, action).values()
    assert odds.downs * 400 == dropping_faces * 7


def test_healing_her_a_little_does_not_drop_her(table):
    table.act(ChangeWounds.as_typed(table.ids("Livia"), "face", "-10"))
    assert table.fighting("Livia")


def test_amending_the_new_blow_away_leaves_her_up_again(table):
    blow = table.attack("Bear", "Paw", "Livia", 15, 1, location="abdomen")
    table.amend(blow, 15, 20)
    assert table.fighting("Livia")
    table.amend(blow, 15, 1)
    assert not table.fighting("Livia")
