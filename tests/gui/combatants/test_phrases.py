"""Phrases in the editors of sheets, weapons and statuses."""

import pytest

from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example_with_phrases


def edit(gm, name):
    gm.click_card(name)
    gm.press("E")
    return gm.opened(SheetDialog)


@pytest.mark.parametrize(
    ("typed", "phrases"),
    [
        ({"name": "Grishnak"}, (None, None)),
        ({"name": "Goblin 7"}, ("the goblin", "goblins")),
        ({"name": "Imp", "phrase": "the imp", "plural": "imps"}, ("the imp", "imps")),
        ({"phrase": "the imp", "name": "Imp"}, ("the imp", None)),
        ({"name": "Gobelin", "phrase": "the goblin"}, ("the goblin", None)),
    ],
)
def test_a_new_name_empties_the_phrases_of_the_old_one(at_table, typed, phrases):
    gm = at_table(example_with_phrases(FANATIC_BLOOD, "Goblin"), initiative=None)
    editor = edit(gm, "Goblin")
    for key, text in typed.items():
        gm.open_tab(editor, "General" if key == "name" else "In posts")
        gm.fill(editor.forms[editor.tabs.currentIndex()], **{key: text})
    if len(typed) == 1:
        assert ("phrase is emptied" in shown_text(editor)) is (phrases[0] is None)
    gm.click_button("Save", editor)
    sheet = gm.combatant(typed["name"]).sheet
    assert (sheet.phrase, sheet.plural) == phrases


def test_a_new_name_that_was_left_unsaved_comes_back_without_the_old_phrase(at_table):
    gm = at_table(example_with_phrases(FANATIC_BLOOD, "Goblin"), initiative=None)
    editor = edit(gm, "Goblin")
    gm.fill(editor.forms[0], name="Grishnak")
    gm.click_button("Close", editor)
    gm.click_button("Save", edit(gm, "Goblin"))
    assert gm.combatant("Grishnak").sheet.phrase is None


def opened_row(gm, editor, tab):
    gm.open_tab(editor, tab)
    row = editor.forms[editor.tabs.currentIndex()].fields[0].editor.rows[0]
    gm.click(row.header)
    return row.editor


@pytest.mark.parametrize(("system", "name"), [(FANATIC_BLOOD, "Goblin"), (COMBATTIMENTI, "Thug")])
@pytest.mark.parametrize("phrase", [None, "an axe"])
def test_a_renamed_weapon_has_no_phrase_but_the_one_typed_for_it(at_table, system, name, phrase):
    gm = at_table(example_with_phrases(system, name), system=system, initiative=None)
    editor = edit(gm, name)
    gm.fill(opened_row(gm, editor, "Attacks"), name="Axe", **({"phrase": phrase} if phrase else {}))
    gm.click_button("Save", editor)
    weapon = gm.combatant(name).sheet.attacks[0]
    assert (weapon.name, weapon.phrase) == ("Axe", phrase)


def test_a_renamed_spell_loses_its_phrase(at_table):
    gm = at_table(example_with_phrases(FANATIC_BLOOD, "Mage"), initiative=None)
    editor = edit(gm, "Mage")
    gm.fill(opened_row(gm, editor, "Skills"), name="Ice bolt")
    gm.click_button("Save", editor)
    assert [each.weapon.phrase for each in gm.combatant("Mage").sheet.skills[:2]] == [None, "six missiles"]


@pytest.mark.parametrize(("typed", "phrase"), [("Sword", "a sword"), ("Axe", None)])
def test_a_preset_weapon_keeps_its_phrase_only_with_its_name(at_table, typed, phrase):
    gm = at_table(example_with_phrases(FANATIC_BLOOD, "Goblin"), initiative=None)
    editor = edit(gm, "Goblin")
    gm.open_tab(editor, "Attacks")
    weapons = editor.forms[1].fields[0].editor
    gm.enter(weapons.picker.search, "Sword")
    gm.press("Return", on=editor)
    gm.fill(weapons.rows[-1].editor, name=typed)
    gm.click_button("Save", editor)
    assert gm.combatant("Goblin").sheet.weapon(typed).phrase == phrase


def test_an_alias_is_given_with_its_phrase_and_another_alias_drops_that(at_table):
    gm = at_table("Knight", "Goblin", initiative=None)
    gm.click_card("Goblin")
    for typed, phrase in ({"alias": "Child", "alias_phrase": "the child"}, "the child"), ({"alias": "Monk"}, None):
        gm.menu("Combatant", "Alias")
        gm.answer(**typed)
        assert gm.combatant("Goblin").sheet.alias_phrase == phrase


def test_a_status_brings_its_phrase_and_a_new_one_can_be_given_one(at_table):
    gm = at_table("Knight", initiative=None)
    gm.click_card("Knight")
    gm.give_status("Burning")
    gm.press("S")
    gm.type("Doom")
    popover = gm.opened(Popover)
    gm.click_button("+ It also…", popover)
    gm.pick_from_menu("has a phrase")
    gm.fill(popover.form.fields[0].editor.editor, phrase="the doom")
    gm.press("Return")
    assert [each.phrase for each in gm.combatant("Knight").statuses] == ["lingering flames", "the doom"]
