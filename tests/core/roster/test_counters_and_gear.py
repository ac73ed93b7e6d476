"""These tests read counters, cues, gear and treated wounds as a GM types them into a spreadsheet."""

import json
from argparse import Namespace

import pytest

from core.base.errors import InputError
from core.cli.requests import resolve
from core.cli.roster import print_roster
from core.games.registry import GAMES
from core.games.roster_columns import COUNTER
from core.roster.cells import Marks, value_of
from core.roster.column_memory import meanings_to_remember, remembered_meanings
from core.roster.describing import described_numbers, differences
from core.roster.grid import DateCell
from core.roster.headers import header_for
from tests.core.roster.reading import reader_for, roster_in, sheets_in
from tests.core.roster.workbooks import FORMATS, Merged
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS

GUARD = """\
name;counter Knives;attack;attack spend Knives;gear;gear worn;gear resistance face;gear modifier reflexes;cues
Guard;2/3;Knife;1;Helmet;;60;;[{"when": {"on": "health"}, "then": [{"do": "skill", "skill": "Knife"}]}]
;;;;Shield;no;;2;
"""


def one_sheet(text, system=COMBATTIMENTI):
    ((sheet, _count),), warnings, _pictures = roster_in(text, system)
    assert warnings == []
    return sheet


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("counter Shots", "1/2"),
        ("counter Shots", "'1 / 2"),
        ("カウンター（Shots）", "１／２"),
        ("counter Shots,counter max Shots", "1/2,2"),
        ("counter Shots,Counter Max: shots", "1,2"),
        ("counter (max) Shots,counter Shots", "2,1"),
        ("contatore Shots,contatore massimo Shots", "1,2"),
        ("カウンター Shots,カウンター上限（Shots）", "1,2"),
    ],
)
def test_a_counter_with_its_maximum(headers, cells):
    sheet = one_sheet(f"name,hp,{headers}\nAl,9,{cells}", FANATIC_BLOOD)
    assert (sheet.counters, sheet.counter_limits) == ({"Shots": 1}, {"Shots": 2})


def test_a_row_of_units_does_not_rename_a_counter():
    (sheet,) = sheets_in("name,counter Shots,counter max Shots\n,-,pieces\nAl,1,2", COMBATTIMENTI)
    assert (sheet.counters, sheet.counter_limits) == ({"Shots": 1}, {"Shots": 2})


def test_a_counter_may_be_called_max():
    assert one_sheet("name,counter max,counter (max speed)\nAl,1,2").counters == {"max": 1, "max speed": 2}


@pytest.mark.parametrize(
    "header",
    [
        GUARD.split("\n")[0],
        "nome;contatore Knives;attacco;attacco consuma Knives;equipaggiamento;indossato;"
        "resistenza equipaggiamento volto;equipaggiamento riflessi;inneschi",
        "名前;カウンター Knives;武器;武器消費 Knives;装備;着用;装備耐久 顔;装備修正（反射）;キュー",
    ],
)
def test_gear_ammunition_and_a_cue(header):
    guard = one_sheet("\n".join([header, *GUARD.split("\n")[1:]]))
    assert [(each.name, each.worn, each.resistance, each.modifiers) for each in guard.gear] == [
        ("Helmet", True, {"face": 60}, {}),
        ("Shield", False, {}, {"reflexes": 2}),
    ]
    assert (guard.attacks[0].spend, guard.cues[0].then[0].skill) == ({"Knives": 1}, guard.attacks[0].id)
    assert (guard.reflexes, guard.resistance) == (0, {})


def test_gear_has_a_value_for_everywhere_and_stand_ins():
    sheet = one_sheet("name,gear,gear resistance,gear resistance belly\nAl,Plate,30,50")
    assert set(sheet.gear[0].resistance.values()) == {30, 50}
    assert (sheet.resistance_at("abdomen"), sheet.resistance_at("left_leg")) == (150, 130)


@pytest.mark.parametrize("write", [FORMATS["xlsx"], FORMATS["ods"]])
def test_a_score_under_the_title_gear_is_not_the_creatures(write):
    rows = [
        [Merged("Name", 2), Merged("Gear", columns=3)],
        [None, "Name", "Resistance", "Reflexes"],
        ["Al", "Mail", 9, -1],
    ]
    sheet = one_sheet(write({"Roster": rows}))
    assert (sheet.reflexes, sheet.gear_modifier("reflexes"), sheet.resistance_at("face")) == (0, -1, 109)


@pytest.mark.parametrize("cell", ["Left arm, belly", "左腕、腹部", "addome; braccio sinistro;"])
def test_treated_lists_locations(cell):
    sheet = one_sheet(f"name\twound abdomen\twound left arm\ttreated\nAl\t120\t120\t{cell}")
    assert set(sheet.treated) == {"abdomen", "left_arm"}


@pytest.mark.parametrize(
    ("headers", "cells", "fault"),
    [
        ("counter Shots", "4/2", "“counter Shots”: “Shots” holds 2 at most"),
        ("counter Shots;counter max Shots", "3;2", "“counter Shots”: “Shots” holds 2 at most"),
        ("counter Shots;counter max Shots", "1/2;3", "“counter max Shots”: “Shots” has two different maximums"),
        ("cues", "flees", "“cues”: This is not valid JSON"),
        ("cues", '[{"when":{"on":"down"},"then":[{"do":"skill","skill":"Fury"}]}]', "“cues”: .*no skill called “Fury”"),
    ],
)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fault_names_its_cell(system, headers, cells, fault):
    with pytest.raises(InputError, match=f"^row 2, column {fault}[^\n]*$"):
        roster_in(f"name;{'hp' if system == FANATIC_BLOOD else 'agility'};{headers}\nAl;9;{cells}", system)


def test_a_counter_that_became_a_date_says_how_to_type_it():
    with pytest.raises(InputError, match="after an apostrophe"):
        value_of(COUNTER._replace(key="Shots"), DateCell("2026-01-02"), Marks())


@pytest.mark.parametrize(
    ("header", "cell", "reason"),
    [
        ("counter max Shots", "2", "Al has no counter called “Shots”"),
        ("attack spend Shots", "1", "Al has no counter called “Shots”"),
        ("gear resistance wing", "5", "has no location “wing”"),
        ("gear resistance", "-5", "at least 0"),
        ("gear resistance belly", "-5", "at least 0"),
        ("gear worn", "maybe", "not one of the choices"),
        ("treated", "nose", "has no location “nose”"),
    ],
)
def test_a_cell_that_is_left_out_is_named(header, cell, reason):
    (warning,) = roster_in(f"name,attack,gear,{header}\nAl,Knife,Mail,{cell}", COMBATTIMENTI).warnings
    assert warning.startswith(f"Not understood under “{header}”, and left out: {cell} (row 2).")
    assert reason in warning


def test_nameless_gear_and_a_treated_location_without_a_wound_are_named():
    nameless, unhurt = roster_in("name,gear resistance face,treated\nAl,60,face", COMBATTIMENTI).warnings
    assert nameless.startswith("Not understood under “gear resistance face”, and left out: 60 (row 2).")
    assert unhurt == "row 2, column “treated”: Face has no wound to treat."


def test_the_preview_describes_gear_and_maximums():
    game, guard = GAMES[COMBATTIMENTI], one_sheet(GUARD)
    assert described_numbers(game, guard, "en") == [
        "counter max: Knives 3",
        "counter: Knives 2",
        "Helmet (gear resistance: face 60)",
        "Shield (gear modifier: reflexes 2)",
    ]
    (plain,) = sheets_in("name\nGuard", COMBATTIMENTI)
    assert differences(game, guard, plain, "en") == ["attack", "gear", "counter max", "counter", "cues json"]


@pytest.mark.parametrize(
    "meant",
    ["counter max Knives", "attack spends Knives", "gear modifier skill", "gear resistance face", "counter (max held)"],
)
def test_the_gm_can_pick_a_new_column_and_it_is_remembered(meant):
    reader = reader_for(COMBATTIMENTI)
    reader.read_text("name,counter Knives,max held\nAl,1,3")
    headers = reader.headers
    said = {"max held": next(each for each in headers.choices("max held") if header_for(each, "en") == meant)}
    assert remembered_meanings(meanings_to_remember({}, said, headers), headers) == said


def test_the_command_lines_sheets_serve_as_a_requests_combatants(tmp_path, capsys):
    (path := tmp_path / "guard.csv").write_text(GUARD + "Thief;;;;;;;;\n", "utf-8")
    print_roster(Namespace(system=COMBATTIMENTI, file=path, encoding=None))
    combatants = json.loads(capsys.readouterr().out)
    assert combatants[0]["cues"] == [{"when": {"on": "health"}, "then": [{"do": "skill", "skill": "Knife"}]}]
    action = {"type": "attack", "by": "Guard", "target": "Thief", "with": "Knife"}
    answer = resolve({"system": COMBATTIMENTI, "combatants": combatants, "action": action, "seed": 1})
    assert answer["after"]["Guard"]["counters"] == {"Knives": 1}
