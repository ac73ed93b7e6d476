"""A pursuer who lets a fugitive go, or only stays behind."""

import pytest

from core.games.combattimenti.actions import Flee
from core.games.combattimenti.events import Pursuit
from core.games.combattimenti.scene import gap_of
from core.model.fight_cues import is_decided
from core.model.scene import Fate
from core.narration.players_history import PlayersHistory
from core.narration.post import Extent, post
from core.session.commands.combatants import SetHidden
from tests.table import COMBATTIMENTI, Table

TIZIO, CAIO = 2, 3
PUNCH = {"name": "Punch", "kind": "unarmed", "coefficient": "0.06", "speed": 8}
STONE = {"name": "Stone", "kind": "ranged", "coefficient": "0.02", "speed": 15}
FLIGHT = Flee(by=CAIO, pursuer=TIZIO)


@pytest.fixture(params=[[PUNCH], [PUNCH, STONE]], ids=["no missile", "a missile"])
def table(request):
    sides = {"Tizio": "party", "Caio": "enemies", "Sempronio": "party"}
    sheets = ({"name": name, "side": side, "speed": 4, "attacks": request.param} for name, side in sides.items())
    return Table(COMBATTIMENTI, *sheets).start(10, 20, 1)


def test_whoever_is_let_go_has_fled_until_that_is_undone(table):
    table.act(FLIGHT, 15, 5, choice=Pursuit.LET_GO)
    assert (table.fate("Caio"), gap_of(table.scene, CAIO), is_decided(table.scene)) == (Fate.FLED, 0, True)
    assert "the pursuer lets them go" in table.last_entry()
    table.session.undo()
    assert table.fate("Caio") is Fate.FIGHTING


def test_a_pursuer_who_stays_leaves_the_fugitive_to_the_others(table):
    table.act(FLIGHT, 15, 5, choice=Pursuit.STAY)
    assert (table.fate("Caio"), gap_of(table.scene, CAIO)) == (Fate.FIGHTING, 8)


def test_a_correction_turns_staying_into_letting_go_and_back(table):
    table.amend(table.act(FLIGHT, 15, 5, choice=Pursuit.STAY), 15, 5, choice=Pursuit.LET_GO)
    assert table.fate("Caio") is Fate.FLED
    table.amend(table.history.done[-1], 15, 5, choice=Pursuit.STAY)
    assert (table.fate("Caio"), gap_of(table.scene, CAIO)) == (Fate.FIGHTING, 8)


def test_the_players_hear_of_no_chase_that_never_was(table):
    table.edit("Caio", side="party")
    table.edit("Tizio", side="enemies")

    def told():
        entry = table.act(FLIGHT, 15, 5, choice=Pursuit.LET_GO)
        sentences = post(PlayersHistory(table.history), entry.index, 0, Extent.ENTRY).splitlines()[0]
        table.session.undo()
        return sentences

    assert "and gives up the chase. Caio flees the fight." in told()
    table.do(SetHidden((TIZIO,), hidden=True))
    assert told().startswith("Caio makes a run for it and flees the fight.")


def test_a_blow_after_a_flight_is_a_conflict_once_the_fugitive_is_let_go(table):
    flight = table.act(FLIGHT, 15, 5, choice=Pursuit.STAY)
    table.end_turns()
    table.attack("Tizio", "Punch", "Caio", 20)
    assert table.amend(flight, 15, 5, choice=Pursuit.LET_GO).conflicts
    assert (table.fate("Caio"), table["Caio"].sheet.wounds) == (Fate.FLED, {})
