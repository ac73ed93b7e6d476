"""What the players' screen may show."""

import pytest

from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.session.commands.combatants import SetHidden
from core.session.commands.fights import StartFight
from tests.table import FANATIC_BLOOD, Table, example


@pytest.fixture
def table():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre", hp=987))
    table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
    return table


def test_a_prepared_fight_shows_the_party_alone(table):
    assert [figure.name for figure in player_screen(PlayersHistory(table.history)).cards] == ["Knight"]


def test_enemies_show_how_they_look_and_no_number(table):
    table.start(9, 1).attack("Knight", "Longsword", "Ogre", 41, 90)
    screen = player_screen(PlayersHistory(table.history))
    assert [(each.name, each.look, each.left) for each in screen.cards][1:] == [("Ogre", "badly hurt", None)]
    assert (screen.verdict.headline, screen.struck.badges) == ("Hit to the torso", {"torso": ""})


def test_a_hidden_combatant_gives_no_sign_not_even_on_its_turn(table):
    table.start(9, 1).attack("Knight", "Longsword", "Ogre", 41, 90)
    before = player_screen(PlayersHistory(table.history))
    table.end_turns()
    assert table.acting == "Dire wolf"
    table.attack("Dire wolf", "Bite", "Knight", 90)
    assert player_screen(PlayersHistory(table.history)) == before


def test_revealing_shows_them_but_not_what_they_did_while_hidden(table):
    table.do(StartFight())
    table.attack("Dire wolf", "Bite", "Knight", 90)
    table.do(SetHidden(table.ids("Dire wolf"), hidden=False))
    screen = player_screen(PlayersHistory(table.history))
    assert ([each.name for each in screen.cards][-1], screen.verdict.text) == (
        "Dire wolf",
        "Dire wolf comes into view.",
    )
