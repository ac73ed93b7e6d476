"""The names of copies, however the GM writes their numbers."""

import pytest

from core.base.values import replace
from core.narration.players_history import PlayersHistory
from core.session.commands.sheets import EditSheet
from tests.table import FANATIC_BLOOD, SYSTEMS, Table


def creature(system, name):
    return {"name": name, "side": "enemies"} | ({"hp": 9} if system == FANATIC_BLOOD else {})


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("山賊1", "山賊2"),
        ("山賊９", "山賊１０"),
        ("ゴブリン\u3000２", "ゴブリン\u3000３"),
        ("Goblin_2", "Goblin_3"),
        ("Goblin #2", "Goblin #3"),
        ("Goblin (2)", "Goblin (3)"),
        ("Goblin2", "Goblin3"),
        ("Goblin 01", "Goblin 02"),
        ("R2D2", "R2D2 2"),
        ("HK-47", "HK-47 2"),
        ("Lot 30.12", "Lot 30.12 2"),
    ],
)
def test_a_copy_takes_the_next_number_in_the_same_writing(system, name, copy):
    assert Table(system, creature(system, name), creature(system, name)).names == [name, copy]


def test_a_name_without_a_number_follows_its_namesakes():
    sheets = (creature(FANATIC_BLOOD, name) for name in ("山賊1", "山賊2", "山賊"))
    assert Table(FANATIC_BLOOD, *sheets).names == ["山賊1", "山賊2", "山賊3"]


@pytest.mark.parametrize(("typed", "names"), [("海賊1", ["海賊1", "海賊2"]), ("ORC", ["ORC 1", "ORC 2"])])
def test_copies_that_are_renamed_together_keep_their_numbers(typed, names):
    table = Table(FANATIC_BLOOD, creature(FANATIC_BLOOD, "山賊1"), creature(FANATIC_BLOOD, "山賊2"))
    first = table["山賊1"]
    table.do(EditSheet(first.id, first.sheet, replace(first.sheet.as_entered(), name=typed), also=table.ids("山賊2")))
    assert table.names == names


def test_the_players_number_the_copies_that_they_see_in_the_same_writing():
    table = Table(FANATIC_BLOOD, {"name": "Knight", "hp": 9})
    table.add(creature(FANATIC_BLOOD, "山賊1"), hidden=True)
    table.add(creature(FANATIC_BLOOD, "山賊1"), 2)
    seen = PlayersHistory(table.start(9, 1).history).state.scene.combatants
    assert (table.names[2:], [each.name for each in seen]) == (["山賊2", "山賊3"], ["Knight", "山賊1", "山賊2"])
