import codecs
import csv
from fractions import Fraction

import pytest
from hypothesis import example as also
from hypothesis import given, settings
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
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example, played_sample

GAME = GAMES[FANATIC_BLOOD]
KNIGHT = samples.example_sheets(GAME)[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_reads_back_whole_with_its_skills_counters_and_wounds(system, language):
    set_language(language)
    wounded = [each.sheet for each in played_sample(system, 5).state.scene.combatants]
    sheets = [*samples.example_sheets(GAMES[system]), *wounded]
    assert any(sheet != sheet.rested() for sheet in wounded)
    assert sheets_in(roster_csv(GAMES[system], sheets, language, {}), system) == sheets


@given(st.text("ab 騎'\"=+-@,;|#<>1", min_size=1).map(str.strip).filter(bool))
@also("name")
@also("Total")
@also("max Shots")
@also("max (a)")
def test_any_name_reads_back(name):
    sheets = [replace(KNIGHT, name=name, notes=f"{name}\n{name}", counters={name: 1}, counter_limits={name: 2})]
    assert sheets_in(roster_csv(GAME, sheets, "en", {})) == sheets


def some_of(keys, values):
    return st.fixed_dictionaries({}, optional=dict.fromkeys(keys, values))


COUNTERS = ["Shots", "max Shots", "massimo colpi", "上限", "矢 (火)"]
# These are in the order of the human body plan, which is the order in which an import lists wounds.
LOCATIONS = [each.id for each in bodies_for(GAMES[COMBATTIMENTI])["human"].locations]
CUES = st.fixed_dictionaries(
    {
        "when": st.sampled_from([{"on": "down"}, {"on": "health", "percent": 25}, {"on": "round", "round": 3}]),
        "text": st.sampled_from(['Run; "now", 逃げろ', "=1"]),
        "then": st.lists(
            st.sampled_from(
                [
                    {"do": "skill", "skill": "Throw"},
                    {"do": "withdraw", "fate": "fled"},
                    {"do": "status", "status": {"name": "Asleep", "ends_when_hurt": True}},
                ]
            ),
            max_size=2,
        ),
    }
)
GEAR = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Helmet", "Scudo", "鎧", "+1 cloak"]),
        "worn": st.booleans(),
        "resistance": some_of(LOCATIONS, st.sampled_from([0, 40, Fraction(5, 2), Fraction(1, 3)])),
        "modifiers": some_of(["skill", "reflexes", "toughness"], st.integers(-3, 3)),
    }
)


@st.composite
def equipped_sheets(draw, system):
    """Draw a sheet with counters, maximums and cues, and with the gear or the refills that its game has."""
    counters = draw(some_of(COUNTERS, st.integers(-1, 2)))
    maximums = draw(some_of(counters, st.integers(2, 9)))
    throw = {"name": "Throw", "spend": draw(some_of(counters, st.integers(1, 2)))}
    fields = {"name": "Al", "counters": counters, "counter_limits": maximums, "cues": draw(st.lists(CUES, max_size=2))}
    if system == FANATIC_BLOOD:
        fields |= {"hp": 9, "skills": [throw | {"effects": [{"do": "refill", "counter": each} for each in maximums]}]}
    else:
        wounds = {each: 120 for each in LOCATIONS if draw(st.booleans())}
        fields |= {"attacks": [throw], "wounds": wounds, "treated": [each for each in wounds if draw(st.booleans())]}
        fields["gear"] = draw(st.lists(GEAR, max_size=3, unique_by=lambda piece: piece["name"]))
    sheet = convert(fields, GAMES[system].sheet_type)
    return sheet.completed(bodies_for(GAMES[system])[sheet.body])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=30)
@given(data=st.data())
def test_any_counters_cues_and_gear_read_back(system, language, data):
    set_language(language)
    sheets = data.draw(st.lists(equipped_sheets(system), min_size=1, max_size=2))
    written = roster_csv(GAMES[system], sheets, language, {}).decode("utf-8-sig")
    assert reader_for(system).read_text(written) == ([(sheet, 1) for sheet in sheets], [], {})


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
    counters = {"counters": {"Mana": 3, "矢": 9, "Shots": 1}, "counter_limits": {"Shots": 2}}
    fields = example(FANATIC_BLOOD, "Bandit", skills=skills, abilities={"Lore": 12}, cues=(), **counters)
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
