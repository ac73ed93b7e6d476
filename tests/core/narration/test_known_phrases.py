"""A phrase stays with the name that it belongs to: on copies, through edits, and under an alias."""

import pytest

from core.base.errors import InputError
from core.base.languages import set_language
from core.base.values import replace
from core.cli.requests import resolve
from core.games.registry import GAMES
from core.narration.players_history import PlayersHistory
from core.session.commands.combatants import SetAlias
from core.session.commands.mobs import Group
from core.session.commands.sheets import EditSheet
from core.simulation.samples import example_presets, example_sheets
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, example_with_phrases


@pytest.fixture
def table():
    table = Table(
        FANATIC_BLOOD, example_with_phrases(FANATIC_BLOOD, "Knight"), example_with_phrases(FANATIC_BLOOD, "Ogre")
    )
    table.add(example_with_phrases(FANATIC_BLOOD, "Goblin"), 2)
    return table.start()


def as_seen(table, entry, name):
    logged = PlayersHistory(table.history).entry(entry.index).events[0]
    sheet = logged.moment.combatant(table[name].id).sheet
    return sheet.phrase, sheet.plural, logged.event.weapon_phrase


def test_an_alias_given_late_has_its_own_phrase_from_the_start_until_it_is_dropped(table):
    first = table.attack("Ogre", "Club", "Knight", 98)
    assert as_seen(table, first, "Ogre") == ("the ogre", "ogres", "a club")
    table.do(SetAlias(table.ids("Ogre"), "Shadow"))
    assert as_seen(table, first, "Ogre") == (None, None, None)
    table.edit("Ogre", alias_phrase="the shadow")
    table.do(SetAlias(table.ids("Ogre"), None, "the shadow"))
    last = table.attack("Ogre", "Club", "Knight", 98)
    assert as_seen(table, first, "Ogre") == ("the shadow", None, None)
    assert as_seen(table, last, "Ogre") == ("the ogre", "ogres", "a club")
    assert table["Ogre"].sheet.alias_phrase is None


def test_the_players_get_the_phrase_of_a_status_that_they_saw_given(table):
    table.inflict("Ogre", status="Slow", phrase="the slowness")
    table.inflict("Ogre", status="Doom", phrase="the doom", secret=True)
    seen = PlayersHistory(table.history).state.scene[table["Ogre"].id]
    assert [each.phrase for each in seen.statuses] == ["the slowness"]


def edit_all(table, **changes):
    first, *others = everyone = table.ids("Goblin 1", "Goblin 2", "Ogre")
    table.do(Group(everyone, "Horde"))
    opened = table.scene[first].sheet
    table.do(EditSheet(first, opened, replace(opened, **changes), tuple(others)))
    return [table.scene[who].sheet for who in everyone]


def test_a_phrase_edited_for_a_mixed_mob_reaches_only_the_copies(table):
    assert [(each.phrase, each.plural) for each in edit_all(table, phrase="the runt", plural="runts")] == [
        ("the runt", "runts"),
        ("the runt", "runts"),
        ("the ogre", "ogres"),
    ]


def test_a_copy_that_is_renamed_with_its_mob_loses_a_phrase_of_its_own(table):
    table.edit("Goblin 1", phrase=None)
    assert [(each.name, each.phrase) for each in edit_all(table, name="Imp 1")] == [
        ("Imp 1", None),
        ("Imp 2", None),
        ("Ogre", "the ogre"),
    ]


def test_an_alias_and_its_phrase_are_edited_together_for_a_mob(table):
    table.do(SetAlias(table.ids("Goblin 1", "Goblin 2"), "Child"))
    table.do(SetAlias(table.ids("Ogre"), "Monk", "the monk"))
    assert [each.alias_phrase for each in edit_all(table, alias_phrase="the child")] == ["the child"] * 2 + ["the monk"]
    table.do(SetAlias(table.ids("Goblin 1"), "Child"))
    assert {(each.alias, each.alias_phrase) for each in edit_all(table, alias="Pilgrim")} == {("Pilgrim", None)}


@pytest.mark.parametrize("language", ["en", "it", "ja"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_example_has_a_phrase_in_the_languages_that_have_articles(system, language):
    set_language(language)
    game = GAMES[system]
    sheets = example_sheets(game)
    named = [each for each in sheets if each.name not in ("Tizio", "Caia")]
    named += [part for each in sheets for part in (*each.attacks, *each.statuses_given())]
    named += [*example_presets(game, "weapon"), *example_presets(game, "status")]
    if language == "ja":
        assert not any(each.phrase for each in sheets)
        assert "-" not in {each.phrase for each in named}
    else:
        assert all(each.phrase for each in named)


def request(**wolf):
    bite = {"name": "Bite", "phrase": "its teeth", "accuracy": 70, "power": 5}
    attacker = {"name": "Wolf", "phrase": "the grey wolf", "hp": 9, "attacks": [bite]} | wolf
    target = {"name": "Ada", "hp": 30, "statuses": [{"name": "Fear", "phrase": "the fear"}]}
    action = {"type": "attack", "by": "Wolf", "with": "Bite", "target": "Ada"}
    return {"system": FANATIC_BLOOD, "combatants": [attacker, target], "action": action, "dice": [45, 90]}


def test_a_request_takes_phrases_and_its_text_uses_them():
    text = resolve(request())["text"]
    assert text.startswith("The grey wolf ")
    assert "with its teeth" in text


@pytest.mark.parametrize("field", ["phrase", "plural", "alias_phrase"])
@pytest.mark.parametrize("text", ["", " ", "a\nb", "x" * 101, 3])
def test_a_phrase_is_checked_as_a_name_is(field, text):
    with pytest.raises(InputError) as refusal:
        resolve(request(**{field: text}))
    assert refusal.value.field == f"combatants[0].{field}"
