"""Spreadsheets, as people really save them."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import InputError, KyushoError
from core.base.values import replace
from core.roster.result import RosterError
from core.session.commands.combatants import AddCombatants
from tests.core.roster.reading import FILES, roster_in, sheets_in, zipped
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, empty_session

CLEAN = {system: (FILES / f"{system}.csv").read_text("utf-8") for system in SYSTEMS}
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def nameless(sheets):
    return [
        replace(each, name="", attacks=[replace(attack, name="", id=0) for attack in each.attacks]) for each in sheets
    ]


def with_header(text, change):
    header, rest = text.split("\n", 1)
    return f"{change(header)}\n{rest}"


def test_a_fanatic_blood_roster():
    entries, warnings, _pictures = roster_in(CLEAN[FANATIC_BLOOD])
    knight = entries[0][0]
    assert ([(sheet.name, count) for sheet, count in entries], warnings) == (
        [("Knight", 1), ("Goblin", 2), ("Dire wolf", 1)],
        [],
    )
    assert knight.armour == {"head": 4, "arm": 10, "torso": 10, "leg": 10, "foot": 10, "vital": 0}
    assert [(each.name, each.range) for each in knight.attacks] == [("Longsword", (1, 1)), ("Short bow", (2, 12))]


def test_a_combattimenti_roster():
    _tizio, other = sheets_in(CLEAN[COMBATTIMENTI], COMBATTIMENTI)
    punch = other.weapon("Punch")
    assert (other.name, other.speed, punch.coefficient, other.skill_for(punch)) == ("Niccolò", 5.5, Fraction(3, 50), 4)


@pytest.mark.parametrize(
    "name",
    [
        "fanatic-blood.ja.shift-jis.csv",
        "fanatic-blood.xlsx",
        "fanatic-blood.xls",
        "fanatic-blood.ods",
        "combattimenti.it.windows-1252.csv",
    ],
)
def test_another_language_or_a_workbook_gives_the_same_numbers(name):
    system = name.split(".")[0]
    assert nameless(sheets_in((FILES / name).read_bytes(), system)) == nameless(sheets_in(CLEAN[system], system))


WAYS_OF_SAVING = {
    "Windows-1252": lambda text: text.encode("cp1252"),
    "a BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Unicode text from Excel": lambda text: text.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "Excel's preamble": lambda text: "sep=;\n" + text.replace(",", ";"),
    "a title": lambda text: "Friday's game, week 3\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,,\n\n"),
    "stray spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()),
    "full-width digits": lambda text: text.translate(FULL_WIDTH),
    "capitals and armor": lambda text: with_header(text, lambda line: line.replace("armour", "armor").upper()),
    "columns reversed": lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_file_as_people_save_it_gives_the_clean_files_result(system, way):
    roster = roster_in(WAYS_OF_SAVING[way](CLEAN[system]), system)
    assert roster.entries == roster_in(CLEAN[system], system).entries
    assert roster.warnings == [] or way in ("Windows-1252", "a title")


@pytest.mark.parametrize("text", ['name,hp\nDragon,"1,250"', "name;hp\nDragon;1.250", "name\thp\nDragon\t1 250"])
def test_thousands_separators(text):
    assert sheets_in(text)[0].hp == 1250


def test_a_number_that_could_be_thousands_or_decimals_is_refused():
    with pytest.raises(RosterError, match="row 2, column “resistance”: “1,250” could be thousands or decimals"):
        roster_in("name\tresistance\nOx\t1,250", COMBATTIMENTI)


@pytest.mark.parametrize(("cell", "reach"), [("1～3", (1, 3)), ("3", (1, 3)), ("2 - 12", (2, 12))])
def test_ranges(cell, reach):
    assert sheets_in(f"name,hp,attack,range\nArcher,9,Bow,{cell}")[0].attacks[0].range == reach


@pytest.mark.parametrize(
    "cell",
    [
        "12-Feb",
        "2月12日",
        "12/02/2026",
        "46065",
        "Feb-40",
        "02-dic",
        "12 febbraio 2026",
        "Feb 12, 2026",
        "2/12",
        "12.02.26",
        "2026-02-12 00:00:00",
        "2026/2/12",
        "2026年2月12日",
        "2040年2月",
    ],
)
def test_a_range_that_became_a_date_is_named(cell):
    with pytest.raises(RosterError, match="row 2, column “range”: A spreadsheet has made a date"):
        roster_in(f"name;hp;attack;range\nArcher;9;Bow;{cell}")


def test_every_bad_cell_is_named_at_once():
    with pytest.raises(RosterError) as refusal:
        roster_in("Title\nname,hp,evade,count\nKnight,9¹,#REF!,\nFine,5,5,\n\nBat,1,1,201")
    assert [fault.split(":")[0] for fault in refusal.value.faults] == [
        "row 3, column “hp”",
        "row 3, column “evade”",
        "row 6, column “count”",
    ]


def test_a_row_of_totals_is_no_combatant():
    entries, warnings, _pictures = roster_in("name,side,hp\nKnight,party,5\nTotal,,5")
    assert (len(entries), warnings) == (1, ["Not used, in row 3: Total, 5"])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("狼", "cp932"),
        ("ゴブリン", "cp932"),
        ("狼", "utf-8"),
        ("Zoë", "utf-8"),
        ("騎士", "cp932"),
        ("騎士", "utf-8"),
        ("Niccolò", "cp1252"),
        ("Müller", "cp1252"),
    ],
)
def test_one_foreign_name_under_english_headers(name, encoding):
    assert sheets_in(CLEAN[FANATIC_BLOOD].replace("Knight", name).encode(encoding))[0].name == name


def test_unknown_columns_are_listed():
    assert roster_in("name,hp,luck\nKnight,5,7").warnings == ["Columns ignored: luck"]


def test_text_that_is_not_unicode_says_how_it_was_read_and_can_be_read_otherwise():
    content = "name,hp\nD’Artagnan,60".encode("cp1252")
    assert roster_in(content).warnings == ["The text was read as Shift-JIS."]
    assert sheets_in(content, encoding="cp1252")[0].name == "D’Artagnan"
    with pytest.raises(InputError, match="Line 2 is not text in UTF-8"):
        roster_in(content, encoding="utf_8")


def test_two_stray_quotation_marks_that_swallow_rows_are_named():
    (warning,) = roster_in('name,hp,notes\nKnight,60,"brave\nGoblin,12,small\nOrc,20,6 feet 2"').warnings
    assert warning.startswith("row 2: One cell holds what look like further rows")


REFUSED = {
    "columns are for Combattimenti": CLEAN[COMBATTIMENTI],
    "gives the names.*saw: Knight, 60": "Knight,60",
    "longer than the header": "name,hp\nKnight,1,250",
    "says the same as": "name,hp,生命力\nKnight,1,2",
    "100 characters at most": f"name,hp\n{'x' * 101},1",
    "must be at most 200": "name,hp,count\nRat,1,201",
    "must lie between": "name,hp\nRat,1e999",
    "5000 combatants": "name,hp\n" + "Rat,1\n" * 5001,
    "500000 cells": "name,hp\n" + "1," * 500_000,
    "Row 3 opens a quotation mark": 'name,hp,notes\nKnight,60,brave\nSquire,30,"\nGoblin,12,small\n',
    "Unpacked, this is larger": zipped({"data.xml": b"<room>" + b" " * 2**24}),
    "zip file cannot be read": (FILES / "fanatic-blood.xlsx").read_bytes()[:900],
    "workbook cannot be read": (FILES.parent / "sectors-in-a-circle.xls").read_bytes(),
    "not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81\x8d",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        roster_in(REFUSED[cause])


@settings(max_examples=200)
@given(
    name=st.sampled_from(sorted(path.name for path in FILES.iterdir())),
    place=st.floats(0, 1),
    lost=st.integers(0, 9),
    added=st.binary(max_size=4) | st.sampled_from([b",", b'"', b"\n", b"-", b".", b"9" * 40]),
)
def test_a_roster_changed_anywhere_gives_sheets_or_one_of_our_errors(name, place, lost, added):
    sound = (FILES / name).read_bytes()
    cut, system = int(place * len(sound)), COMBATTIMENTI if COMBATTIMENTI in name else FANATIC_BLOOD
    with suppress(KyushoError):
        entries, _warnings, _pictures = roster_in(sound[:cut] + added + sound[cut + lost :], system)
        added_up = AddCombatants(entries).change(empty_session(system)).state
        assert len(added_up.fight.combatants) == sum(count for _sheet, count in entries)


@pytest.mark.parametrize("headers", ["To hit,Damage", "命中率,ダメージ", "Per colpire,Danno"])
def test_everyday_words_head_an_attacks_figures(headers):
    (sheet,) = sheets_in(f"Name,HP,Attack,{headers}\nOrc,20,Axe,55,12")
    assert [(each.name, each.accuracy, each.power) for each in sheet.attacks] == [("Axe", 55, 12)]


@pytest.mark.parametrize(
    ("weapon", "kind", "is_queried"),
    [
        ("Short Bow", "", True),
        ("長弓", "", True),
        ("Elbow", "", False),
        ("Bow", "melee", False),
        ("Bow", "ranged", False),
    ],
)
def test_a_weapon_that_sounds_ranged_and_has_no_kind_is_queried(weapon, kind, is_queried):
    roster = roster_in(f"Name,HP,Attack,Accuracy,Power,Kind\nOrc,20,{weapon},55,12,{kind}")
    assert [f"“{weapon}” has no kind" in each for each in roster.warnings] == [True] * is_queried
