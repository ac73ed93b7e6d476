"""Only a heal or a cure reaches an ally who has fallen."""

import pytest

from core.games.fanatic_blood import choosing
from core.games.fanatic_blood.actions import UseSkill
from core.narration.timeline import logged_entry
from core.narration.verdicts import entry_verdict
from tests.table import FANATIC_BLOOD, Table

RAGE = {"do": "status", "status": {"name": "Rage", "rounds": 2}}


def chief_uses(*effects):
    """He uses a skill on all his allies, of whom three of the five goblins are down. Return the table."""
    skill = {"name": "War cry", "affects": "allies", "everyone": True, "effects": effects}
    table = Table(
        FANATIC_BLOOD, {"name": "Knight", "hp": 9}, {"name": "Chief", "side": "enemies", "hp": 20, "skills": [skill]}
    )
    table.add({"name": "Goblin", "side": "enemies", "hp": 10}, 5)
    for number, hit_points in ((1, 0), (2, -3), (3, -30)):
        table.edit(f"Goblin {number}", hp_now=hit_points)
    chief = table.start(1, 9)["Chief"]
    table.act(choosing.prepare_skill_use(table.scene, chief.id, chief.sheet.skills[0], ())[1])
    return table


def enraged(table):
    return [name for name in table.names if "Rage" in table.statuses(name)]


def test_a_status_on_all_allies_leaves_out_the_fallen():
    table = chief_uses(RAGE)
    assert enraged(table) == ["Chief", "Goblin 4", "Goblin 5"]
    told = entry_verdict(logged_entry(table.history.done[-1]))
    assert told.sentences[0] == "Chief uses “War cry” on themselves and on Goblin 4 and Goblin 5."


@pytest.mark.parametrize(("heals_first", "raised"), [(True, ["Goblin 1", "Goblin 2"]), (False, [])])
def test_a_heal_reaches_them_and_its_status_only_those_whom_it_has_raised(heals_first, raised):
    heal = {"do": "heal", "amount": 5}
    table = chief_uses(*((heal, RAGE) if heals_first else (RAGE, heal)))
    assert [table[f"Goblin {number}"].sheet.hp_left for number in (1, 2, 3)] == [5, 2, -25]
    assert enraged(table) == ["Chief", *raised, "Goblin 4", "Goblin 5"]


def test_a_fallen_ally_who_is_picked_by_hand_gets_no_status_and_the_gm_sees_that_first():
    table = chief_uses(RAGE)
    use = UseSkill(by=table["Chief"].id, skill=table["Chief"].sheet.skills[0].id, on=table.ids("Goblin 1"))
    assert table.state.game.drafting.target_chances(table.scene, use)[0].figures == [("", "down, so it has no effect")]
    table.act(use)
    assert table.statuses("Goblin 1") == {}
