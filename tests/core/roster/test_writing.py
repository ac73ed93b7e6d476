import codecs
import csv

import pytest
from hypothesis import example as also
from hypothesis import given
from hypothesis import strategies as st

from core import samples
from core.games.registry import GAMES
from core.languages import LANGUAGES, set_language
from core.roster.writing import roster_csv
from core.values import replace
from tests.core.roster.reading import sheets_in
from tests.table import FANATIC_BLOOD, SYSTEMS, played_sample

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
