"""Sheets, the library, rosters, fights and body plans."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication

from gui.body.plans import BodyPlansDialog
from gui.combatants.sheet_dialog import SheetDialog
from gui.prep.fights import FightsDialog
from gui.prep.importing import ImportDialog
from gui.prep.library import LibraryDialog
from gui.selftest.driver import wait_until
from tests.core.roster.reading import FILES, sheets_in
from tests.core.roster.workbooks import xlsx
from tests.gui.gm import dragged_file, shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example


def open_tab(gm, editor, index):
    bar = editor.tabs.tabBar()
    wait_until(lambda: bar.count() > index, "the tab")
    gm.click(bar, bar.tabRect(index).center())
    return editor.forms[index]


def test_a_combatant_is_entered_duplicated_and_removed(at_table):
    gm = at_table(initiative=None)
    gm.click_button("Add")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], name="Wolf", side="Enemies", body="Quadruped")
    gm.fill(editor.forms[0], hp="４５", armour__back="10")
    attacks = open_tab(gm, editor, 1).fields[0].editor
    gm.type("Tusks", on=editor)
    gm.press("Return", on=editor)
    tusks = attacks.rows[0].editor
    gm.fill(tusks, accuracy="75", range="3-1")
    gm.click_button("Save", editor)
    assert ("from the nearer distance" in shown_text(tusks), gm.names) == (True, [])

    gm.fill(tusks, range="1～2")
    gm.click_button("Save", editor)
    wolf = gm.combatant("Wolf").sheet
    assert (wolf.side, wolf.hp_left, wolf.armour, wolf.weapon("Tusks").range) == ("enemies", 45, {"back": 10}, (1, 2))

    gm.click_card("Wolf")
    gm.press("Ctrl+D", "Del")
    assert gm.names == ["Wolf 2"]


def test_a_combattimenti_sheet_is_entered(at_table):
    gm = at_table(system=COMBATTIMENTI, initiative=None)
    gm.press("Ctrl+Shift+A")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], name="Niccolò", speed="5,5")
    open_tab(gm, editor, 1)
    gm.type("sto", on=editor)
    gm.press("Return", "Return", on=editor)
    scores = open_tab(gm, editor, 2).fields[0].editor
    gm.fill(scores.rows[-1].form, value="4")
    gm.press("Return", on=editor)
    sheet = gm.combatant("Niccolò").sheet
    assert (sheet.speed, sheet.skill_for(sheet.weapon("Stone"))) == (5.5, 4)
    assert [each.name for each in sheet.attacks] == ["Punch", "Kick", "Stone"]


@pytest.mark.parametrize(
    ("system", "name"),
    [
        (FANATIC_BLOOD, "Knight"),
        (FANATIC_BLOOD, "Dragon"),
        (FANATIC_BLOOD, "Slime"),
        (COMBATTIMENTI, "Guard dog"),
        (COMBATTIMENTI, "Caia"),
    ],
)
def test_saving_an_untouched_sheet_changes_nothing(at_table, system, name):
    gm = at_table(name, system=system, initiative=None)
    before = gm.state
    gm.press("E")
    gm.press("Return", on=gm.opened(SheetDialog))
    assert gm.state is before
    assert not gm.window.findChildren(SheetDialog)


def test_the_pencil_edits_without_retargeting_and_the_fight_goes_on_meanwhile(at_table):
    gm = at_table("Knight", "Bandit", "Goblin")
    gm.click_card("Goblin")
    roster = gm.table.cards
    gm.click(roster.viewport(), gm.card_parts("Bandit").pencil.center())
    editor = gm.opened(SheetDialog)
    assert gm.heading == "Knight attacks Goblin"
    gm.attack("Bandit", "44")
    gm.fill(editor.forms[0], evade="50")
    gm.press("Return", on=editor)
    assert (gm.hp("Bandit"), gm.combatant("Bandit").sheet.evade) == (6, 50)


def test_the_library_outlasts_the_session(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Ogre", name="Troll"), initiative=None)
    gm.menu("Combatant", "Keep in the library")
    gm.menu("File", "New session with", "Rested")
    gm.name_the_session()
    gm.press("Ctrl+L")
    library = gm.opened(LibraryDialog)
    gm.type("tro x2", on=library)
    gm.press("Return", on=library)
    assert gm.names[-2:] == ["Troll 2", "Troll 3"]


def test_a_roster_is_previewed_then_added_as_one_undo_step(at_table):
    gm = at_table(initiative=None)
    gm.choose_file(FILES / "fanatic-blood.xlsx")
    gm.press("Ctrl+I")
    preview = gm.opened(ImportDialog)
    assert (preview.listing.cells(1)[0], gm.names) == ("Goblin ×2", [])
    gm.press("Return", on=preview)
    assert gm.names == ["Knight", "Goblin 1", "Goblin 2", "Dire wolf"]
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_a_roster_can_be_given_another_side(at_table):
    gm = at_table(initiative=None)
    gm.choose_file(FILES / "ccfolia.json")
    gm.press("Ctrl+I")
    preview = gm.opened(ImportDialog)
    gm.enter(preview.side, "Enemies")
    assert preview.listing.cells(0)[1] == "Enemies"
    gm.click_button("Add to the fight", preview)
    assert gm.combatant("騎士").side == "enemies"


def test_a_dropped_file_shows_what_was_ignored_and_can_go_to_the_library(at_table):
    gm = at_table(initiative=None)
    gm.drop(dragged_file(FILES / "ccfolia.json"))
    preview = gm.opened(ImportDialog)
    assert "ignored 矢, 信仰" in preview.remarks.toPlainText()
    gm.click_button("Add to the library", preview)
    assert [each.sheet.name for each in gm.table.controller.library.creatures(gm.state.game)] == ["騎士"]


def test_pasted_cells_with_a_fault_import_nothing(at_table):
    gm = at_table(initiative=None)
    QGuiApplication.clipboard().setText("name\thp\nKnight\t60\nWolf\t#REF!")
    gm.press("Ctrl+V")
    preview = gm.opened(ImportDialog)
    gm.press("Return", on=preview)
    assert (preview.remarks.toPlainText(), gm.names) == (
        "row 3, column “hp”: The spreadsheet shows the error #REF! here.",
        [],
    )


def previewed(gm, path, content):
    path.write_bytes(content)
    gm.drop(dragged_file(path))
    return gm.opened(ImportDialog)


def test_the_gm_says_what_a_column_is_and_picks_the_encoding(at_table, tmp_path):
    gm = at_table(initiative=None)
    preview = previewed(gm, tmp_path / "roster.csv", "name,LP\nD’Artagnan,60".encode("cp1252"))
    assert ("hit points" in preview.remarks.toPlainText(), preview.choices.header.currentText()) == (True, "LP")
    gm.enter(preview.choices.meaning, "hp")
    assert "read as Shift-JIS" in preview.remarks.toPlainText()
    gm.enter(preview.choices.encoding, "Windows")
    gm.click_button("Add to the fight", preview)
    assert gm.hp("D’Artagnan") == 60


def test_the_gm_picks_a_sheet_and_sees_what_the_library_would_lose(at_table, tmp_path):
    gm = at_table("Knight", initiative=None)
    gm.select("Knight")
    gm.menu("Combatant", "Keep in the library")
    sheets = {"Foes": [["name", "hp"], ["Orc", 9]], "Heroes": [["name", "hp"], ["Knight", 5]]}
    preview = previewed(gm, tmp_path / "roster.xlsx", xlsx(sheets))
    assert not preview.replaces.isVisible()
    gm.enter(preview.choices.sheet, "Heroes")
    assert "would replace: Knight (hp, hp now, evade" in shown_text(preview)
    gm.click_button("Add to the library", preview)
    assert gm.opened(LibraryDialog).told.text() == "Replaced in the library: Knight."


def test_what_the_gm_said_of_a_column_holds_for_next_weeks_file(at_table, launch, tmp_path):
    gm = at_table(initiative=None)
    preview = previewed(gm, tmp_path / "one.csv", b"name,hp,AP\nOrc,9,3")
    gm.enter(preview.choices.meaning, "armour")
    gm.click_button("Add to the fight", preview)
    gm.press("Ctrl+Q")
    preview = previewed(launch(), tmp_path / "two.csv", b"name,hp,AP,armour head\nOrc,9,4,\nElf,9,,2")
    assert [preview.listing.cells(row)[3] for row in (0, 1)] == [
        "Biped · size 1 · armour 4\n–",
        "Biped · size 1 · armour: head 2\n–",
    ]
    assert preview.remarks.toPlainText().splitlines() == [
        "“AP” is read as armour, as in an earlier import.",
        "All of these are in the party. If they are enemies, pick their side below.",
        "Already in this fight, which would get a numbered copy: Orc",
    ]


def test_a_bestiary_too_large_for_a_fight_goes_to_the_library(at_table, tmp_path):
    gm = at_table(initiative=None)
    preview = previewed(gm, tmp_path / "all.csv", b"name,hp\n" + b"".join(b"Rat %d,5\n" % each for each in range(201)))
    gm.click_button("Add to the fight", preview)
    assert "Add them to the library" in preview.fault.text()
    gm.click_button("Add to the library", preview)
    assert len(gm.table.controller.library.creatures(gm.state.game)) == 201


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_template_is_a_roster(at_table, tmp_path, system):
    gm = at_table(system=system, initiative=None)
    gm.choose_file(tmp_path / "template")
    gm.menu("File", "Export a roster", "A template")
    assert len(sheets_in((tmp_path / "template.csv").read_bytes(), system)) == 3


def test_a_fight_is_duplicated_and_renamed_while_another_is_paused(at_table):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "44")
    gm.press("Ctrl+E")
    fights = gm.opened(FightsDialog)
    gm.click_button("Duplicate", fights)
    gm.enter(fights.name, "The rematch")
    gm.press("Return", on=fights)
    assert (gm.table.top_bar.title.text(), gm.hp("Bandit")) == ("The rematch", 30)
    assert [fight.stage for fight in gm.state.fights.values()] == ["paused", "prepared"]


def test_a_body_plan_with_the_gms_own_drawing(at_table, tmp_path):
    drawing = tmp_path / "bat.svg"
    shapes = '<path id="wing" d="M0 0H90V60Z"/><circle id="vital" cx="20" cy="50" r="8"/>'
    drawing.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60">{shapes}</svg>')
    gm = at_table("Knight", "Bandit")
    gm.menu("Fight", "Body plans")
    editor = gm.opened(BodyPlansDialog)
    gm.enter(editor.start, "Amorphous")
    gm.choose_file(drawing)
    gm.fill(editor.form, name="Bat", drawing="My own")
    first = editor.form.fields[-1].editor.rows[0].form
    gm.fill(first, name="Wing", id="wing", digits="1-8")
    gm.press("Return", on=editor)
    assert "No location has the digit 9." in shown_text(editor)
    gm.fill(first, digits="1-9")
    gm.press("Return", on=editor)

    gm.click_card("Bandit")
    gm.press("E")
    gm.fill(gm.opened(SheetDialog).forms[0], body="Bat")
    gm.press("Return", on=gm.opened(SheetDialog))
    gm.attack("Bandit", "44")
    assert "4 → Wing" in gm.breakdown
    assert gm.table.attack.body.location_at(gm.table.attack.body.rect().center() + QPoint(40, -40)) == "wing"

    gm.menu("Fight", "Body plans")
    editor = gm.opened(BodyPlansDialog)
    gm.enter(editor.start, "Bat")
    gm.fill(editor.form, name="Giant bat")
    gm.press("Return", on=editor)
    assert gm.state.bodies[gm.combatant("Bandit").sheet.body].label == "Giant bat"
    assert "Bat" not in [body.label for body in gm.state.bodies.values()]


def test_tab_reaches_a_body_plans_locations_before_its_buttons(at_table):
    gm = at_table("Knight", "Bandit")
    gm.menu("Fight", "Body plans")
    editor = gm.opened(BodyPlansDialog)
    gm.enter(editor.start, "Amorphous")
    *_others, last_field, locations = editor.form.fields
    last_field.widget.setFocus()
    gm.press("Tab", on=editor)
    assert editor.focusWidget() is locations.editor.rows[0].form.fields[0].widget


def test_an_example_is_edited_into_the_library_and_exported(at_table, tmp_path):
    gm = at_table(initiative=None)
    gm.press("Ctrl+L")
    library = gm.opened(LibraryDialog)
    gm.type("ogre", on=library)
    gm.click_button("Edit", library)
    gm.fill(gm.opened(SheetDialog).forms[0], name="Ogre chief", hp="120")
    gm.press("Return", on=gm.opened(SheetDialog))
    gm.press("Esc", on=library)
    gm.choose_file(tmp_path / "library")
    gm.menu("File", "Export a roster", "The library")
    (chief,) = sheets_in((tmp_path / "library.csv").read_bytes())
    assert (chief.name, chief.hp_left) == ("Ogre chief", 120)


def test_the_session_is_renamed(at_table):
    gm = at_table(initiative=None)
    gm.menu("Fight", "Rename the session")
    gm.answer(title="Week 3")
    assert gm.window.windowTitle() == "Week 3 – Kyusho"
