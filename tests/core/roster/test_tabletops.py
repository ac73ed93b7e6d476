"""Characters from CCFOLIA and Udonarium."""

import json

import pytest

from core.base.errors import InputError
from core.games.roster_columns import CellKind, Column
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


def with_resources(*resources):
    status = [{"label": label, "value": now, "max": most} for label, now, most in [("HP", 9, 9), *resources]]
    return json.dumps({"kind": "character", "data": {"name": "騎士", "status": status}})


def test_a_resource_with_a_maximum_becomes_a_counter():
    content = with_resources(("MP", 0, "５"), ("弾", 7, 6), ("矢", 12, 0), ("気分", "良", "最高"), ("生命力", 3, 4))
    ((knight, _count),), warnings, _pictures = roster_in(content)
    assert (knight.counters, knight.counter_limits) == ({"MP": 0, "弾": 7}, {"MP": 5})
    assert warnings == [
        "騎士: ignored 矢, 気分, 生命力",
        "騎士, 弾: Its present value 7 was taken, and not its maximum 6.",
    ]


def test_a_udonarium_resource_becomes_a_counter_unless_the_gm_says_otherwise():
    content = character("狼").replace('"器用度"', '"MP" type="numberResource" currentValue="3"')
    (wolf,) = sheets_in(content)
    assert (wolf.counters, wolf.counter_limits) == ({"MP": 3}, {"MP": 24})
    assert sheets_in(content, meanings={"MP": None})[0].counters == {}


def test_udonarium_takes_the_resource_called_hp_and_not_the_footprint():
    (sheet,) = sheets_in(character("狼"))
    assert (sheet.name, sheet.hp_now, sheet.hp, sheet.evade, sheet.size) == ("狼", 18, 20, 25, 1)


def test_a_room_gives_its_living_characters_alone():
    room = f"<room><card/>{character('狼')}{character('骸骨', 'graveyard')}<terrain/></room>"
    entries, warnings, _pictures = roster_in(
        zipped({"any name.xml": room, "chat.xml": "<chat-tab-list/>", "map.png": b"\0"})
    )
    assert [sheet.name for sheet, _count in entries] == ["狼"]
    assert warnings == [
        "In the graveyard, and left out: 骸骨",
        "Not characters: card, terrain",
        "狼: ignored 生命力, 器用度, size",
    ]


def test_neither_the_chat_nor_a_door_refuses_a_room():
    door = '<character><data name="common"><data name="name">扉</data></data></character>'
    chat = "<chat-tab-list>\x08" + "<chat>…</chat>" * 2_000_000
    roster = roster_in(zipped({"chat.xml": chat, "data.xml": f"<room>{door}{character('狼' + chr(8))}</room>"}))
    assert [sheet.name for sheet, _count in roster.entries] == ["狼"]
    assert roster.warnings[0].startswith("扉 was left out. Nothing here gives the hit points")


def ccfolia(**values):
    params = [{"label": label, "value": value} for label, value in values.items()]
    return json.dumps({"kind": "character", "data": {"name": "岩蟹", "params": params}})


def udonarium(**values):
    data = "".join(f'<data name="{label}">{value}</data>' for label, value in {"name": "岩蟹", **values}.items())
    return f"<character>{data}</character>"


@pytest.mark.parametrize("written", [ccfolia, udonarium])
class TestBothTabletops:
    def test_a_word_for_an_optional_number_is_left_out_and_named(self, written):
        ((crab, _count),), (warning,), _pictures = roster_in(written(HP=25, サイズ="ふつう"))
        assert (crab.hp, crab.size) == (25, 1)
        assert warning.startswith("Not understood under “サイズ”, and left out: ふつう")

    def test_without_hit_points_the_labels_are_named_and_the_gm_can_pick_one(self, written):
        content = written(甲羅HP=30, 鋏HP=12)
        with pytest.raises(InputError, match=r"岩蟹: .*hit points.*saw: 甲羅HP, 鋏HP"):
            roster_in(content)
        assert sheets_in(content, meanings={"鋏HP": Column("hp", CellKind.WHOLE, "hp")})[0].hp == 12

    @pytest.mark.parametrize(("value", "cause"), [("30¹", "footnote"), ("#REF!", "shows the error")])
    def test_a_number_that_would_be_misread_is_refused(self, written, value, cause):
        with pytest.raises(InputError, match=f"岩蟹, 回避: .*{cause}"):
            roster_in(written(HP=25, 回避=value))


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


def test_what_had_to_be_chosen_or_joined_is_told():
    groups = '<data name="剣"><data name="威力">7</data></data><data name="弓"><data name="命中">70</data></data>'
    evade = '<data name="回避" type="numberResource" currentValue="0">60</data>'
    content = udonarium(HP=9).replace("</character>", f"{groups}{evade}<chat-palette>2d6</chat-palette></character>")
    assert roster_in(content).warnings == [
        "岩蟹: ignored chat-palette",
        "岩蟹, 回避: Its present value 0 was taken, and not its maximum 60.",
        "岩蟹: One attack was put together from the groups 剣, 弓.",
    ]
