"""What the GM plans for a traitor belongs to the traitor's own fight until that fight starts."""

import pytest

from core.base.values import replace
from core.report.cards import Cards
from core.report.plain import as_plain_text
from core.session.commands.combatants import RemoveCombatants
from core.session.commands.fights import EndFight, OpenFight, PrepareFight
from core.session.commands.resting import RestParty
from core.session.commands.sheets import EditSheet
from tests.core.narration.test_secrets import all_that_is_told
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example


def betrayal_planned(table, name, **changes):
    """Returns the ids of the fight that was open, and of the betrayal."""
    first = table.state.current
    table.do(PrepareFight())
    opened = table[name].sheet
    edited = replace(opened.as_entered(), side="enemies", name="Vampire", **changes)
    table.do(EditSheet(table[name].id, opened, edited, stays_in_party=True))
    return first, table.state.current


def ada_and_bo():
    sword = [{"name": "Sword", "accuracy": 90, "power": 10}]
    return Table(FANATIC_BLOOD, *({"name": name, "hp": 50, "attacks": sword} for name in ("Ada", "Bo")))


def shown_to_players(table):
    return all_that_is_told(table) + as_plain_text(Cards(table.history, players=True).report("en"))


@pytest.mark.parametrize(("system", "of"), [(FANATIC_BLOOD, "Knight"), (COMBATTIMENTI, "Tizio")])
def test_a_plan_stays_in_its_own_fight(system, of):
    table = Table(system)
    table.add(example(system, of, name="Bo", side="party"))
    loyal = table["Bo"].sheet
    first, betrayal = betrayal_planned(table, "Bo", attacks=(replace(loyal.attacks[0], name="Fangs"),))
    planned = table["Vampire"].sheet
    for _again in range(2):
        table.do(OpenFight(first))
        assert table["Bo"].sheet == loyal
        assert not any(word in shown_to_players(table) for word in ("Vampire", "Fangs"))
        table.do(OpenFight(betrayal))
        assert table["Vampire"].sheet == planned
        assert not any(word in shown_to_players(table) for word in ("Vampire", "Fangs"))
    table.do(RemoveCombatants(tuple(table.ids("Vampire"))))
    assert [each.sheet for each in table.state.party] == [loyal]


def test_a_traitor_brings_wounds_and_a_level_up_into_the_plan_and_keeps_it_once_the_fight_starts():
    table = ada_and_bo()
    first, betrayal = betrayal_planned(table, "Bo", hp=333)
    table.do(OpenFight(first))
    table.edit("Bo", hp_now=40, evade=44)
    table.do(OpenFight(betrayal))
    sheet = table["Vampire"].sheet
    assert (sheet.hp_left, sheet.hp, sheet.evade) == (323, 333, 44)
    assert "40/50" in all_that_is_told(table).replace(" ", "")
    table.do(OpenFight(first))
    assert table["Bo"].sheet.hp_left == 40
    table.do(OpenFight(betrayal))
    table.start(9, 1)
    table.do(EndFight())
    table.do(OpenFight(first))
    assert (table["Vampire"].side, table["Vampire"].sheet.hp) == ("party", 333)


@pytest.mark.parametrize("body", ["biped", "quadruped"])
def test_a_rest_reaches_a_traitor_while_the_plan_is_open(body):
    table = ada_and_bo()
    table.edit("Bo", hp_now=40)
    first, _betrayal = betrayal_planned(table, "Bo", body=body)
    table.do(RestParty())
    table.do(OpenFight(first))
    assert (table["Bo"].sheet.hp_left, table["Bo"].sheet.body) == (50, "biped")
