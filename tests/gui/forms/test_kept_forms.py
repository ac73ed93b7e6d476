"""What is typed into a form stays until the GM saves or discards it."""

import json
import os
import shutil
from typing import NamedTuple

import pytest

from core.base.errors import FileError
from core.base.values import replace
from core.games.fanatic_blood.actions import ChangeHitPoints, UseSkill
from core.games.registry import GAMES
from core.session.commands.combatants import ChangeCounter, DuplicateCombatants
from core.simulation import samples
from core.storage.home import data_folder
from core.storage.library import Library
from core.storage.library_records import Creature
from gui.body.plans import BodyPlansDialog
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.folding_list import FoldingList
from gui.forms.popover import Popover
from gui.prep.fights import FightsDialog
from gui.prep.house_rules import HouseRulesDialog
from gui.prep.importing import ImportDialog
from gui.prep.library import LibraryDialog
from gui.selftest.driver import settle
from tests.gui.games.test_skill_editor import SKILLS, open_list, opened
from tests.gui.gm import dragged_file, shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example


def open_sheet(gm, name="Knight"):
    gm.click_card(name)
    gm.press("E")
    return gm.opened(SheetDialog)


def open_new_sheet(gm):
    gm.press("Ctrl+Shift+A")
    return gm.opened(SheetDialog)


def open_creature(gm, name="Ogre"):
    gm.press("Ctrl+L")
    library = gm.opened(LibraryDialog)
    gm.enter(library.search, name)
    gm.click_button("Edit", library)
    library.close()
    return gm.opened(SheetDialog)


def by_key(key):
    def open_popover(gm):
        gm.press(key)
        return gm.opened(Popover)

    return open_popover


def by_menu(item, kind):
    def open_dialog(gm):
        gm.menu("Fight", item)
        return gm.opened(kind)

    return open_dialog


def open_import(gm):
    roster = gm.window.sessions.path.with_name("roster.csv")
    roster.write_text("name,hp,Dodge?\nOrc,9,35\n")
    gm.drop(dragged_file(roster))
    return gm.opened(ImportDialog)


def field_of(form, path):
    return next(each.widget for each in form.fields if each.path == path)


class Case(NamedTuple):
    open: object
    # Returns the widgets that are typed into, given the open form.
    widgets: object
    texts: tuple


def status_widgets(popover):
    picker = popover.form.fields[0].editor
    return picker.picker.search, field_of(picker.editor, "damage")


def sheet_widgets(dialog):
    return field_of(dialog.forms[0], "name"), field_of(dialog.forms[0], "evade"), field_of(dialog.forms[-3], "notes")


def plan_widgets(dialog):
    return field_of(dialog.form, "name"), field_of(dialog.form.fields[-1].editor.rows[1].form, "digits")


# Each has text that is only half typed, and could not be saved as it is.
CASES = {
    "sheet": Case(open_sheet, sheet_widgets, ("Sir Kay", "3x", "Limps")),
    "new combatant": Case(open_new_sheet, sheet_widgets, ("Troll", "3x", "Smells")),
    "library creature": Case(open_creature, sheet_widgets, ("Ogre chief", "3x", "Smells")),
    "note": Case(by_key("T"), lambda popover: [field_of(popover.form, "text")], ("The bridge is",)),
    "status": Case(by_key("S"), status_widgets, ("Frostbite", "2x")),
    "reminder": Case(
        by_menu("Cue or reminder", Popover), lambda popover: [field_of(popover.form, "text")], ("Wolves",)
    ),
    "body plan": Case(by_menu("Body plans", BodyPlansDialog), plan_widgets, ("Centaur", "2-")),
    "house rules": Case(
        by_menu("House rules", HouseRulesDialog), lambda each: [field_of(each.form, "minimum_damage")], ("2x",)
    ),
    "import": Case(open_import, lambda dialog: [dialog.choices.meaning, dialog.side], ("evade", "Enemies")),
}


def text_in(widget):
    return next(getattr(widget, way)() for way in ("toPlainText", "currentText", "text") if hasattr(widget, way))


def fill(gm, case):
    form = case.open(gm)
    for widget, text in zip(case.widgets(form), case.texts, strict=True):
        if isinstance(form, SheetDialog):
            form.tabs.setCurrentIndex(next(at for at, each in enumerate(form.forms) if each.isAncestorOf(widget)))
        gm.enter(widget, text)
    return form


def texts_on_opening(gm, case):
    return tuple(map(text_in, case.widgets(case.open(gm))))


def unfinished(gm):
    return [chip.text for chip in gm.table.unfinished.chips]


def by_esc(gm, form, _launch):
    gm.press("Esc", on=form)
    return gm


def by_another_session(gm, _form, _launch):
    path = gm.table.controller.file.path
    gm.window.sessions.begin_sample(GAMES[COMBATTIMENTI])
    gm.window.sessions.open(path)
    settle()
    return gm


def by_quitting(gm, _form, launch):
    gm.window.close()
    return launch()


def by_a_kill(gm, _form, launch):
    """The next start gets the data folder as it was while the form was open, so nothing that closing writes helps."""
    copy = shutil.copytree(data_folder(), data_folder().with_name(f"{data_folder().name} copy"))
    gm.window.close()
    os.environ["KYUSHO_HOME"] = str(copy)
    return launch()


@pytest.mark.parametrize("leave", [by_esc, by_another_session, by_quitting, by_a_kill], ids=lambda each: each.__name__)
@pytest.mark.parametrize("name", CASES)
def test_a_form_keeps_what_was_typed(at_table, launch, name, leave):
    gm, case = at_table("Knight", "Goblin"), CASES[name]
    gm = leave(gm, fill(gm, case), launch)
    assert texts_on_opening(gm, case) == case.texts


@pytest.mark.parametrize("name", CASES)
def test_an_unfinished_form_has_a_chip_that_opens_it_and_is_gone_once_it_is_discarded(at_table, name):
    gm, case = at_table("Knight", "Goblin"), CASES[name]
    form = case.open(gm)
    kind, unedited = type(form), tuple(map(text_in, case.widgets(form)))
    gm.press("Esc", on=form)
    assert unfinished(gm) == []
    gm.press("Esc", on=fill(gm, case))
    assert "is not saved" in gm.message
    gm.click_button("Unfinished", gm.table.unfinished)
    gm.pick_from_menu("Go on")
    form = gm.opened(kind)
    assert tuple(map(text_in, case.widgets(form))) == case.texts
    gm.click_button("Discard the changes", form)
    gm.press("Esc", on=form)
    assert (unfinished(gm), texts_on_opening(gm, case)) == ([], unedited)


@pytest.mark.parametrize("name", ["note", "status"])
def test_a_click_on_a_card_keeps_a_note_or_a_status(at_table, name):
    gm, case = at_table("Knight", "Goblin"), CASES[name]
    fill(gm, case)
    gm.click_card("Goblin")
    assert len(unfinished(gm)) == 1
    assert texts_on_opening(gm, case) == case.texts


def test_a_kept_note_is_gone_once_it_is_written(at_table):
    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    gm.press("T")
    gm.type(" rotten")
    gm.press("Return")
    assert (gm.log[-1], unfinished(gm)) == ("Note: The bridge is rotten", [])
    assert texts_on_opening(gm, CASES["note"]) == ("",)


def test_a_kept_form_follows_its_session_to_another_file(at_table, launch, tmp_path):
    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    gm.choose_file(tmp_path / "other.kyusho")
    gm.menu("File", "Save as")
    assert texts_on_opening(by_quitting(gm, None, launch), CASES["note"]) == CASES["note"].texts


def test_a_new_session_under_a_deleted_ones_name_has_none_of_its_forms(at_table):
    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    gm.window.close()
    gm.table.controller.file.path.unlink()
    assert unfinished(at_table("Mage", "Ogre")) == []


def test_a_body_plan_keeps_its_edits_while_another_is_looked_at(at_table):
    gm, case = at_table("Knight", "Goblin"), CASES["body plan"]
    dialog = fill(gm, case)
    dialog.start.setFocus()
    gm.press("Down", on=dialog)
    assert "Your changes to Biped are kept" in shown_text(dialog)
    gm.press("Up", on=dialog)
    assert tuple(map(text_in, case.widgets(dialog))) == case.texts


def test_a_fights_new_name_waits_for_it(at_table):
    gm = at_table("Knight", "Goblin")
    gm.press("Ctrl+E")
    gm.enter(gm.opened(FightsDialog).name, "The ford")
    gm.press("Esc", on=gm.opened(FightsDialog))
    gm.press("Ctrl+E")
    gm.click_button("Rename", gm.opened(FightsDialog))
    assert (gm.state.fight.name, gm.table.controller.kept_forms()) == ("The ford", [])


def test_a_kept_sheet_shows_and_saves_all_else_as_it_is_by_then(at_table, launch):
    gm = at_table("Priest", "Goblin")
    dialog, skills = open_list(gm, "Priest", SKILLS)
    gm.fill(opened(gm, skills, "Mend"), uses="9")
    dialog.tabs.setCurrentIndex(0)
    gm.fill(dialog.forms[0], parry="44")
    gm.press("Esc", on=dialog)
    priest = gm.combatant("Priest")
    gm.table.controller.act(UseSkill(by=priest.id, skill=priest.sheet.skill("Mend").id, on=(priest.id,)))
    gm.type("-7")
    gm.press("Return")

    gm = by_quitting(gm, None, launch)
    dialog = open_sheet(gm, "Priest")
    assert text_in(field_of(dialog.forms[0], "hp_now")) == "38"
    gm.press("Return", on=dialog)
    sheet = gm.combatant("Priest").sheet
    assert (sheet.parry, sheet.hp_left, sheet.skill("Mend").uses, sheet.skill("Mend").spent) == (44, 38, 9, 1)


@pytest.mark.parametrize("in_library", [True, False], ids=["the GM's own", "an example"])
@pytest.mark.parametrize("closed_meanwhile", [True, False])
def test_a_library_creature_takes_only_the_edit_onto_what_an_import_or_another_window_saved(
    at_table, in_library, closed_meanwhile
):
    gm, game = at_table(initiative=None), GAMES[FANATIC_BLOOD]
    ogre = next(each for each in samples.example_sheets(game) if each.name == "Ogre")
    if in_library:
        Library().put([Creature(game.id, ogre)])
    dialog = open_creature(gm)
    gm.fill(dialog.forms[0], parry="33")
    if closed_meanwhile:
        gm.press("Esc", on=dialog)
    Library().put([Creature(game.id, replace(ogre, hp=999, hp_now=999))])
    gm.press("Return", on=open_creature(gm) if closed_meanwhile else dialog)
    (saved,) = gm.table.controller.library.creatures(game)
    assert (saved.sheet.parry, saved.sheet.hp, saved.sheet.hp_left, unfinished(gm)) == (33, 999, 999, [])


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_examples_open_weapons_and_skills_come_back_exactly(at_table, system):
    """Each is opened and renamed, and the sheet is saved either at once or after it was closed and opened again."""
    names = [each.name for each in samples.example_sheets(GAMES[system]) if each.attacks or each.skills]
    gm = at_table(*names[:8], system=system, initiative=None)
    for who in list(gm.state.fight.combatants):
        saved = []
        for interrupted in (False, True):
            gm.table.combatant_commands.edit(who)
            dialog = gm.opened(SheetDialog)
            lists = [
                field.editor for form in dialog.forms for field in form.fields if isinstance(field.editor, FoldingList)
            ]
            for entry in (each for entries in lists for each in entries.rows):
                entry.open()
                field_of(entry.editor, "name").insert("!")
            if interrupted:
                gm.press("Esc", on=dialog)
                gm.table.combatant_commands.edit(who)
            gm.click_button("Save", gm.opened(SheetDialog))
            saved.append(gm.state.scene[who].sheet)
            gm.table.controller.undo()
        assert saved[0] == saved[1] != gm.state.scene[who].sheet


def test_a_new_sheet_keeps_another_body_and_its_numbers(at_table):
    gm = at_table(system=COMBATTIMENTI, initiative=None)
    dialog = open_new_sheet(gm)
    gm.fill(dialog.forms[0], name="Bear", body="Quadruped")
    gm.fill(dialog.forms[0], resistance__belly="140,5")
    gm.press("Esc", on=dialog)
    gm.press("Return", on=open_new_sheet(gm))
    sheet = gm.combatant("Bear").sheet
    assert (sheet.body, sheet.resistance, [each.name for each in sheet.attacks]) == (
        "quadruped",
        {"belly": 140.5},
        ["Bite"],
    )


@pytest.mark.parametrize("damage", [b"", b"\xff\x00", b'{"format":"kyusho-form"', b"[]", b"[" * 100_000])
def test_a_damaged_form_is_dropped_with_a_notice_and_the_session_opens(at_table, launch, damage):
    gm = at_table("Knight", "Goblin")
    for name in ("note", "reminder"):
        gm.press("Esc", on=fill(gm, CASES[name]))
    gm.window.close()
    next(each for each in data_folder().glob("forms/*/*") if b"bridge" in each.read_bytes()).write_bytes(damage)
    gm = launch()
    assert "1 form that you had not saved could not be read" in shown_text(gm.window.notice)
    assert (gm.names, unfinished(gm)) == (["Knight", "Goblin"], ["Unfinished: Cue"])


def test_a_damaged_form_and_a_damaged_draft_are_both_reported(at_table, launch):
    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    gm.window.close()
    for path in (*data_folder().glob("forms/*/*"), *data_folder().glob("drafts/*")):
        path.write_bytes(b"[")
    told = shown_text(launch().window.notice)
    assert "The half-entered action could not be read" in told
    assert "1 form that you had not saved could not be read" in told


@pytest.mark.parametrize("nonsense", [None, 7, [[]], {"fields": 1}])
@pytest.mark.parametrize("name", CASES)
def test_a_form_whose_fields_make_no_sense_opens_unedited_and_says_so(at_table, name, nonsense):
    gm, case = at_table("Knight", "Goblin"), CASES[name]
    gm.press("Esc", on=fill(gm, case))
    (path,) = data_folder().glob("forms/*/*")
    kept = json.loads(path.read_bytes())
    path.write_text(json.dumps(kept | {"edits": dict.fromkeys(kept["edits"], nonsense)}))
    assert "could not be read, and was dropped" in shown_text(case.open(gm))
    assert not path.exists()


def test_a_form_that_cannot_be_read_for_a_moment_is_not_deleted(at_table, launch, monkeypatch):
    def refuse(path, _limit):
        raise FileError(f"Could not read {path}")

    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    gm.window.close()
    with monkeypatch.context() as patch:
        patch.setattr("core.storage.kept_forms.read_at_most", refuse)
        launch().window.close()
    assert texts_on_opening(launch(), CASES["note"]) == CASES["note"].texts


@pytest.mark.parametrize("name", CASES)
def test_changes_discarded_by_a_stray_click_can_be_brought_back_and_are_kept_again(at_table, name):
    gm, case = at_table("Knight", "Goblin"), CASES[name]
    form = fill(gm, case)
    gm.click_button("Discard the changes", form)
    gm.click_button("Bring back the changes", form)
    gm.press("Esc", on=form)
    assert texts_on_opening(gm, case) == case.texts


def test_a_form_that_the_disk_refuses_is_kept_for_as_long_as_kyusho_runs(at_table):
    gm = at_table("Knight", "Goblin")
    (data_folder() / "forms").write_text("in the way")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    assert texts_on_opening(gm, CASES["note"]) == CASES["note"].texts


def test_a_new_sheet_keeps_the_side_that_it_showed(at_table):
    gm = at_table("Knight", "Goblin")
    gm.fill(open_new_sheet(gm).forms[0], name="Troll", hp="40")
    gm.press("Esc", on=gm.opened(SheetDialog))
    gm.table.controller.do(DuplicateCombatants((gm.combatant("Knight").id,)))
    gm.press("Return", on=open_new_sheet(gm))
    assert gm.combatant("Troll").side == "enemies"


@pytest.mark.parametrize("closed_meanwhile", [False, True])
@pytest.mark.parametrize("leaves_the_field", [False, True])
def test_a_signed_number_applies_to_the_hit_points_as_they_are_by_then(at_table, closed_meanwhile, leaves_the_field):
    gm = at_table("Knight", "Goblin")
    dialog = open_sheet(gm)
    gm.fill(dialog.forms[0], hp_now="-5")
    gm.press(*["Tab"] * leaves_the_field, *["Esc"] * closed_meanwhile, on=dialog)
    gm.table.controller.act(ChangeHitPoints.as_typed((gm.combatant("Knight").id,), "-30"))
    gm.press("Return", on=open_sheet(gm) if closed_meanwhile else dialog)
    assert (gm.hp("Knight"), unfinished(gm)) == (25, [])


def test_a_sign_applies_to_the_number_that_is_shown_after_reopening_and_after_discarding(at_table):
    gm = at_table("Knight", "Goblin")
    gm.fill(open_sheet(gm).forms[0], hp="500", hp_now="5")
    gm.press("Esc", on=gm.opened(SheetDialog))
    dialog = open_sheet(gm)
    gm.fill(dialog.forms[0], hp="+6", hp_now="+1")
    assert [field_of(dialog.forms[0], key).value() for key in ("hp", "hp_now")] == [506, 6]
    gm.click_button("Discard the changes", dialog)
    gm.fill(dialog.forms[0], hp_now="-2")
    gm.press("Return", on=dialog)
    assert (gm.combatant("Knight").sheet.hp, gm.hp("Knight")) == (60, 58)


def test_after_discarding_a_list_a_new_edit_to_it_counts(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Knight", counters={"Potions": 3}), "Goblin")

    def type_potions(dialog, text):
        dialog.tabs.setCurrentIndex(len(dialog.forms) - 2)
        gm.fill(field_of(dialog.forms[-3], "counters").rows[0].form, value=text)

    type_potions(open_sheet(gm), "5")
    gm.press("Esc", on=gm.opened(SheetDialog))
    gm.table.controller.do(ChangeCounter(gm.combatant("Knight").id, "Potions", "1"))
    gm.click_button("Discard the changes", dialog := open_sheet(gm))
    type_potions(dialog, "3")
    gm.press("Return", on=dialog)
    assert gm.combatant("Knight").sheet.counters == {"Potions": 3}


def test_the_chip_of_a_kept_status_gives_it_to_whom_it_was_meant_for(at_table):
    gm = at_table("Knight", "Goblin", "Ogre")
    gm.click_card("Goblin")
    gm.press("S")
    gm.type("Frostbite")
    gm.click_card("Ogre")
    gm.click_button("Unfinished: Status for Goblin", gm.table.unfinished)
    gm.pick_from_menu("Go on")
    gm.press("Return")
    assert (gm.statuses("Goblin"), gm.statuses("Ogre")) == (["Frostbite"], [])


def test_unfinished_forms_come_along_to_the_next_session(at_table):
    gm = at_table("Knight", "Goblin")
    gm.press("Esc", on=fill(gm, CASES["note"]))
    fill(gm, CASES["sheet"])
    gm.menu("File", "New session with", "Rested")
    gm.name_the_session()
    assert unfinished(gm) == ["Unfinished: Knight", "Unfinished: Note"]
    assert texts_on_opening(gm, CASES["sheet"]) == CASES["sheet"].texts
