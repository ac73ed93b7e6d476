"""What the players are told of a hold or a flight whose other party is hidden."""

import pytest

from core.games.combattimenti.actions import Flee, Grapple, SetHold
from core.games.combattimenti.events import Pursuit
from core.games.combattimenti.scene import Hold
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.post import Extent, post
from tests.table import COMBATTIMENTI, Table

# Their ids. The fight has the first.
CAIO, SPY = 2, 3
GRAB, BREAK_OUT = Grapple(by=SPY, target=CAIO), Grapple(by=CAIO, target=SPY, breaking_free=True)
FLIGHT = Flee(by=CAIO, pursuer=SPY)


@pytest.fixture
def table():
    table = Table(COMBATTIMENTI, {"name": "Caio", "side": "party", "speed": 5})
    table.add({"name": "Spy", "side": "enemies", "speed": 5}, hidden=True)
    return table.start(15, 10)


def told(table, entry):
    return post(PlayersHistory(table.history), entry.index, 0, Extent.ENTRY)


def test_a_hold_by_someone_hidden_is_felt_and_stays_on_the_players_screen(table):
    assert told(table, table.act(GRAB, 5, 15)) == ""
    assert told(table, table.act(GRAB, 15, 5)) == "Something unseen has a grip on Caio.\n(Caio: agility 5)"
    assert player_screen(PlayersHistory(table.history)).cards[0].statuses == ["held"]
    stuck = "Caio cannot break free of the unseen grip.\n(Caio: agility 5)"
    assert told(table, table.act(BREAK_OUT, 5, 15)) == stuck
    assert told(table, table.act(BREAK_OUT, 15, 5)) == "Caio breaks free of the unseen grip.\n(Caio: agility 15)"
    assert told(table, table.act(SetHold(who=CAIO, hold=Hold(SPY, cornered=True)))) == (
        "Something unseen has Caio cornered."
    )


@pytest.mark.parametrize(
    ("faces", "choice", "text"),
    [
        ((15, 5), Pursuit.STAY, "Caio runs, and is 10 m away."),
        ((15, 5, 3, 18), Pursuit.CHASE, "Something unseen catches up with Caio."),
        ((15, 5, 18, 3), Pursuit.CHASE, "Caio makes a run for it and flees the fight."),
    ],
)
def test_a_flight_from_someone_hidden_is_told_without_them(table, faces, choice, text):
    sentences, dice = told(table, table.act(FLIGHT, *faces, choice=choice)).splitlines()
    assert (sentences, "Spy" in dice) == (text, False)


def test_a_characters_own_grab_and_chase_are_told_against_something_unseen(table):
    grab = told(table, table.act(Grapple(by=CAIO, target=SPY), 15, 5))
    assert grab == "Caio gets a grip on something unseen.\n(Caio: agility 15)"
    chase = told(table, table.act(Flee(by=SPY, pursuer=CAIO), 15, 5, 3, 18, choice=Pursuit.CHASE))
    assert chase == "Caio runs after something unseen, and catches up with it.\n(Caio: reflexes 5, chase 18)"


def test_nothing_is_told_of_what_befalls_the_one_who_is_hidden(table):
    assert told(table, table.act(Grapple(by=SPY, target=CAIO, breaking_free=True), 15, 5)) == ""
    assert told(table, table.act(Flee(by=SPY, pursuer=CAIO), 15, 5, choice=Pursuit.STAY)) == ""
