"""Duels and traitors: belonging to the party is apart from one's side in a fight."""

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session.commands.combatants import BringBack, RemoveCombatants
from core.session.commands.fights import EndFight, OpenFight, PrepareDuel, PrepareFight
from core.session.commands.mobs import Group
from core.session.commands.sheets import EditSheet
from tests.core.narration.test_secrets import all_that_is_told
from tests.core.simulation.playing import endings
from tests.table import FANATIC_BLOOD, Table


def party():
    sword = [{"name": "Sword", "accuracy": 90, "power": 10}]
    return Table(
        FANATIC_BLOOD,
        *({"name": name, "hp": hp, "attacks": sword} for name, hp in [("Ada", 90), ("Bo", 10), ("Cy", 10)]),
    )


def party_names(table):
    return [each.name for each in table.state.party]


def test_a_duel_has_a_forecast_and_a_named_winner_and_both_go_back_to_the_party_with_their_wounds():
    table = party()
    first_fight = table.state.current
    table.do(PrepareDuel(*table.ids("Ada", "Bo")))
    assert (table.names, table.state.fight.name) == (["Ada", "Bo"], "Ada against Bo")
    assert {each.winner for each in endings(table.state, 20)} == {"Ada"}
    table.start(9, 1)
    table.attack("Bo", "Sword", "Ada", 45, 90)
    table.attack("Ada", "Sword", "Bo", 45, 90)
    table.do(EndFight())
    assert "Ada wins." in as_plain_text(build_report(table.history, "en"))
    assert "80/90" in all_that_is_told(table).replace(" ", "")
    table.do(OpenFight(first_fight))
    assert [(each.name, each.side, each.sheet.hp_left) for each in table.scene.combatants] == [
        ("Ada", "party", 80),
        ("Bo", "party", 0),
        ("Cy", "party", 10),
    ]


@pytest.mark.parametrize("second", ["Ada", "Foe"])
def test_a_duel_needs_two_members_of_the_party(second):
    table = party()
    table.add({"name": "Foe", "side": "enemies", "hp": 5})
    with pytest.raises(InputError, match="two different members"):
        table.do(PrepareDuel(*table.ids("Ada", second)))


@pytest.mark.parametrize(("stays", "names"), [(True, ["Ada", "Bo", "Cy"]), (False, ["Ada", "Cy"])])
def test_a_traitor_is_in_the_next_fight_only_if_they_stay_in_the_party(stays, names):
    table = party()
    bo = table["Bo"]
    table.do(EditSheet(bo.id, bo.sheet, replace(bo.sheet, side="enemies"), stays_in_party=stays))
    assert table["Bo"].side == "enemies"
    table.do(PrepareFight())
    assert sorted(party_names(table)) == sorted(table.names) == names
    assert {each.side for each in table.scene.combatants} == {"party"}


def test_a_duel_leaves_out_a_later_member_and_takes_back_an_absent_duellist_on_their_own_side():
    table = party()
    first_fight = table.state.current
    table.do(PrepareDuel(*table.ids("Ada", "Bo")))
    duel, (bo,) = table.state.current, table.ids("Bo")
    table.do(OpenFight(first_fight))
    table.add({"name": "Di", "hp": 10})
    table.do(OpenFight(duel))
    table.do(RemoveCombatants((bo,)))
    table.do(BringBack(bo))
    assert sorted((each.name, each.side) for each in table.scene.combatants) == [("Ada", "Ada"), ("Bo", "Bo")]
    assert sorted(party_names(table)) == ["Ada", "Bo", "Cy", "Di"]


def test_a_duellist_goes_back_to_their_mob_in_the_party():
    table = party()
    table.do(Group(table.ids("Bo", "Cy"), "Squires"))
    table.do(PrepareDuel(*table.ids("Ada", "Bo")))
    table.do(PrepareFight())
    assert table.scene.mob_of(table["Bo"].id) == list(table.ids("Bo", "Cy"))
