import codecs
import csv

import pytest
from hypothesis import example as also
from hypothesis import given
from hypothesis import strategies as st

from core.base.codec import convert
from core.base.errors import InputError
from core.base.languages import LANGUAGES, set_language
from core.base.values import replace
from core.games.built_in_bodies import bodies_for
from core.games.registry import GAMES
from core.roster.writing import roster_csv
from core.simulation import samples
from core.simulation.samples import example_presets
from tests.core.roster.reading import reader_for, sheets_in
from tests.table import FANATIC_BLOOD, SYSTEMS, example, played_sample

GAME = GAMES[FANATIC_BLOOD]
KNIGHT = samples.example_sheets(GAME)[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_reads_back_whole_with_its_skills_counters_and_wounds(system, language):
    set_language(language)
    wounded = [each.sheet for each in played_sample(system, 16).state.scene.combatants]
    sheets = [*samples.example_sheets(GAMES[system]), *wounded]
    assert any(sheet != sheet.rested() for sheet in wounded)
    assert sheets_in(roster_csv(GAMES[system], sheets, language, {}), system) == sheets


@given(st.text("ab 騎'\"=+-@,;|#<>1", min_size=1).map(str.strip).filter(bool))
@also("name")
@also("Total")
def test_any_name_reads_back(name):
    sheets = [replace(KNIGHT, name=name, notes=f"{name}\n{name}", counters={name: 1})]
    assert sheets_in(roster_csv(GAME, sheets, "en", {})) == sheets


def test_a_spreadsheet_finds_no_formula_and_no_date_in_it():
    data = roster_csv(GAME, [replace(KNIGHT, name="=1+1")], "en", {})
    row = next(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert data.startswith(codecs.BOM_UTF8)
    assert (row["name"], row["range"]) == ("'=1+1", "1~1")


@pytest.mark.parametrize("language", ["en", "ja", "it"])
def test_every_effect_and_field_of_a_skill_reads_back(language):
    game = GAMES[FANATIC_BLOOD]
    bodies = bodies_for(game)
    wordy = {
        "name": "=Hex",
        "text": 'One, "two"\nthree',
        "spend": {"Mana": 2, "矢": 1},
        "range": [2, 5],
        "attack": "Spear",
    }
    skills = [
        *example_presets(game, "skill"),
        wordy | {"affects": "all", "modifiers": {"parry_armour": 2, "resist": 1}},
    ]
    fields = example(FANATIC_BLOOD, "Bandit", skills=skills, counters={"Mana": 3, "矢": 9}, abilities={"Lore": 12})
    sheet = convert(fields, game.sheet_type).completed(bodies["biped"])
    written = roster_csv(game, [sheet], language, bodies).decode("utf-8-sig")
    assert reader_for().read_text(written) == ([(sheet, 1)], [], {})


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        ("poison", "This is not valid JSON"),
        ('"[{""do"":""burn""}]"', "“burn” is not one of the choices"),
        ('"[{""do"":""cover""}]"', "Only a reaction can cover"),
    ],
)
def test_a_bad_effect_is_named_by_its_cell(cell, fault):
    with pytest.raises(InputError, match=f"row 2, column “skill effects json”: .*{fault}"):
        reader_for().read_text(f"name,hp,skill,skill effects json\nA,1,S,{cell}\n")
