"""No two tokens on a map have the same label, and the players' labels and faces give no secret away."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.narration.map_picture import map_picture
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.token_labels import token_labels
from tests.table import FANATIC_BLOOD, Table, example


@pytest.mark.parametrize(
    "labels",
    [
        {"Knight": "Kn", "Goblin 2": "G2", "騎士": "騎"},
        {"Knight": "Kni", "Knave": "Kna"},
        {"Goblin 1": "Go1", "Ghoul 1": "Gh1", "Ghoul 2": "Gh2"},
        {"Goblin": "Go", "Goblin chief": "GC", "Goblin slinger": "GS"},
        {"Maria": "Mi", "Marco": "Mc"},
        {"ゴブリン 1": "ゴブ1", "ゴーレム 1": "ゴー1"},
        {"ゴブリン": "ゴ", "ゴブリン弓兵": "ゴ弓", "ゴブリン戦士": "ゴ戦"},
        {"Goblin 101": "G101", "Rat 101": "R101"},
    ],
)
def test_a_label_is_as_short_as_the_other_names_allow(labels):
    assert token_labels(tuple(labels)) == tuple(labels.values())


@given(st.lists(st.text("Gg1 ゴß", min_size=1, max_size=4), max_size=30))
def test_no_two_labels_are_the_same(names):
    assert len({each.casefold() for each in token_labels(tuple(names))}) == len(names)


def test_the_players_tokens_depend_on_nobody_hidden_and_on_no_true_name():
    def tokens(true_name, hidden_name):
        masked = example(FANATIC_BLOOD, "Bandit", name=true_name, alias="Stranger")
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), masked)
        table.add(example(FANATIC_BLOOD, "Bandit", name=hidden_name), hidden=True)
        table.lay_out(5, 5, {name: (x, 0) for x, name in enumerate(table.names)}).start(9, 1)
        return map_picture(table.state).tokens, player_screen(PlayersHistory(table.history)).map.tokens

    gms, players = tokens("Knave", "Stalker")
    assert ([each.label for each in gms], [each.label for each in players]) == (["Kni", "Kna", "St"], ["Kn", "St"])
    assert players == tokens("Mayor", "Wolf")[1]
    assert players[0].appearance == gms[0].appearance
