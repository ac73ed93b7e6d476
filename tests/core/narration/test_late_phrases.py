"""A phrase that is given after the event mends its post, and gives nothing away."""

import pytest

from core.base.values import replace
from core.narration.players_history import PlayersHistory
from core.narration.post import Extent, post
from core.narration.told_history import ToldHistory
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example

ATTACKS = {
    FANATIC_BLOOD: ("Knight", "Dire wolf", "Bite", (45, 90)),
    COMBATTIMENTI: ("Tizio", "Bouncer", "Punch", (15, 1)),
}


def posts_after_an_edit(system, alias=None, name="Bruin"):
    hero, foe, weapon, faces = ATTACKS[system]
    table = Table(system, example(system, hero), example(system, foe, name="Bruin", alias=alias)).start(9, 1)
    entry = table.attack("Bruin", weapon, hero, *faces, **({"location": "chest"} if system == COMBATTIMENTI else {}))
    attacks = tuple(replace(each, phrase="its paws") for each in table["Bruin"].sheet.attacks)
    table.edit("Bruin", name=name, phrase="the cave bear", attacks=attacks)
    return [post(told(table.history), entry.index, 0, Extent.ENTRY) for told in (ToldHistory, PlayersHistory)]


@pytest.mark.parametrize("system", ATTACKS)
def test_a_phrase_given_later_mends_an_earlier_post(system):
    assert [each[:35] for each in posts_after_an_edit(system)] == ["The cave bear attacks with its paws"] * 2


@pytest.mark.parametrize("system", ATTACKS)
def test_an_alias_hides_a_phrase_given_later(system):
    gms, players = posts_after_an_edit(system, alias="Shadow")
    assert ("bear" in gms, "bear" in players, "paws" in players) == (True, False, False)


def test_the_phrase_of_a_new_name_does_not_reach_back_to_the_old():
    assert all(each.startswith("Bruin attacks") for each in posts_after_an_edit(FANATIC_BLOOD, name="Cave bear"))
