"""Characters from CCFOLIA and Udonarium."""

import json

import pytest

from core.errors import InputError
from tests.core.roster.reading import FILES, roster_in, sheets_in, zipped
from tests.table import COMBATTIMENTI


def character(name, place="table"):
    return f"""<character location.name="{place}"><data name="character">
        <data name="common"><data name="name">{name}</data><data name="size">3</data></data>
        <data name="detail"><data name="能力">
            <data name="生命力">7</data>
            <data name="HP" type="numberResource" currentValue="18">20</data>
            <data name="回避">２５</data>
            <data name="器用度">24</data>
        </data></data>
    </data></character>"""


def test_ccfolia():
    ((knight, _count),), warnings, _pictures = roster_in((FILES / "ccfolia.json").read_bytes())
    assert (knight.name, knight.hp_now, knight.hp, knight.evade, knight.parry) == ("騎士", 41, 60, 30, 25)
    assert warnings == ["騎士: ignored 矢, 信仰, initiative"]


@pytest.mark.parametrize("hp", [{"value": 9, "max": 0}, {"value": "9"}, {"max": 9}])
def test_ccfolia_as_generators_write_it(hp):
    (sheet,) = sheets_in(json.dumps({"kind": "character", "data": {"status": [{"label": "hp", **hp}]}}))
    assert (sheet.hp_now, sheet.hp) == (9, 9)


def test_udonarium_takes_the_resource_called_hp_and_not_the_footprint():
    (sheet,) = sheets_in(character("狼"))
    assert (sheet.name, sheet.hp_now, sheet.hp, sheet.evade, sheet.size) == ("狼", 18, 20, 25, 1)


def test_a_room_gives_its_living_characters_alone():
    room = f"<room><card/>{character('狼')}{character('骸骨', 'graveyard')}<terrain/></room>"
    entries, warnings, _pictures = roster_in(
        zipped({"any name.xml": room, "chat.xml": "<chat-tab-list/>", "map.png": b"\0"})
    )
    assert [sheet.name for sheet, _count in entries] == ["狼"]
    assert warnings == ["In the graveyard, and left out: 骸骨", "狼: ignored 生命力, 器用度"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<room><terrain/></room>", "no character"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><room>&b;</room>', "not valid XML"),
        ('{"kind": "character", "data": {"name": "騎士"}}', "騎士"),
        ('{"kind": ' + "[" * 100_000, "not valid JSON"),
    ],
    ids=["no character", "an entity", "no hit points", "nested"],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        roster_in(content)


def test_they_give_no_combattimenti_sheets():
    with pytest.raises(InputError, match="Fanatic Blood only"):
        roster_in(character("狼"), COMBATTIMENTI)
