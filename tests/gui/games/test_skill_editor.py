"""Entering skills and weapons on a sheet."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication

from core.games.fanatic_blood.text.effects import skill_sentence
from core.games.registry import GAMES
from core.simulation.samples import example_presets
from gui.combatants.sheet_dialog import SheetDialog
from gui.widgets.button import Button
from tests.gui.gm import shown_text
from tests.gui.prep.test_preparing import open_tab
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

ATTACKS, SKILLS = 1, 2


class InputCounter(QObject):
    """Counts what reaches a window from outside: each press of a key or a button."""

    count = 0

    def eventFilter(self, watched, event):
        pressed = event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)
        self.count += pressed and isinstance(watched, QWindow)
        return False


def open_list(gm, name, tab):
    gm.click_card(name)
    gm.press("E")
    editor = gm.opened(SheetDialog)
    return editor, open_tab(gm, editor, tab).fields[0].editor


def opened(gm, entries, name):
    entry = next(each for each in entries.rows if each.header.name == name)
    gm.click(entry.header)
    return entry.editor


def sentences(gm, name):
    return {skill.name: skill_sentence(skill) for skill in gm.combatant(name).sheet.skills}


def test_a_character_with_two_weapons_and_five_skills_takes_at_most_70_inputs_besides_the_names(at_table):
    gm, counter, names = at_table(initiative=None), InputCounter(), []

    def type_name(name):
        names.append(name)
        gm.type(name, on=editor)

    def add(entries, template, name, numbers):
        rows = entries.picker.list
        index = [row.name for row in rows.rows].index(template)
        assert rows.viewport().rect().contains(rows.row_box(index).center())
        gm.click(rows.viewport(), rows.row_box(index).center())
        type_name(name)
        gm.type(numbers, on=editor)

    QApplication.instance().installEventFilter(counter)
    gm.click_button("Add")
    editor = gm.opened(SheetDialog)
    type_name("Paladin")
    for path, numbers in (("hp", "60"), ("evade", "30\t25\t8\t40"), ("", "9")):
        gm.click(gm.field(editor.forms[0], path))
        gm.type(numbers, on=editor)
    weapons = open_tab(gm, editor, ATTACKS).fields[0].editor
    add(weapons, "Sword", "Longsword", "\t75\t30")
    add(weapons, "Bow", "Crossbow", "\t60\t26")
    skills = open_tab(gm, editor, SKILLS).fields[0].editor
    add(skills, "Stronger blow", "Smite", "\t4\t12")
    add(skills, "Charge up", "Gather", "\t2\t15")
    add(skills, "Dodge", "Sidestep", "\t3\t25")
    add(skills, "Cover", "Shield", "\t5")
    add(skills, "Heal", "Touch", "\t2\t20")
    gm.click_button("Save", editor)
    QApplication.instance().removeEventFilter(counter)

    sheet = gm.combatant("Paladin").sheet
    assert (sheet.hp, sheet.evade, sheet.resist, sheet.armour["head"]) == (60, 30, 40, 9)
    assert [(each.name, each.accuracy, each.power) for each in sheet.attacks] == [
        ("Longsword", 75, 30),
        ("Crossbow", 60, 26),
    ]
    assert sentences(gm, "Paladin") == {
        "Smite": "Main · 4 uses · +12 power",
        "Gather": "Sub · 2 uses · gives Charged (+15 power, for the next attack)",
        "Sidestep": "Reaction · 3 uses · +25 evade",
        "Shield": "Reaction · 5 uses · takes a strike for one of their side",
        "Touch": "Main · 2 uses · on one of their side · heals 20",
    }
    assert 40 < counter.count - len("".join(names)) <= 70


def test_a_template_is_found_by_typing_and_entered_by_keyboard_alone(at_table):
    gm = at_table("Bandit", initiative=None)
    editor, skills = open_list(gm, "Bandit", SKILLS)
    gm.type("fire", on=editor)
    assert [(row.name, row.tag) for row in skills.picker.list.rows][:2] == [
        ("Fireball", "example"),
        ("Breath", "example"),
    ]
    gm.press("Return", on=editor)
    assert [field.label for field in skills.rows[0].editor.fields] == ["Name", "uses", "accuracy", "power"]
    gm.type("\t1\t50\t33", on=editor)
    gm.press("Return", "Return", on=editor)
    assert sentences(gm, "Bandit") == {
        "Fireball": "Main · 1 use · burst of 2 · hit 50 · power 33 · magic, fire · range 1–8"
    }


def test_a_skill_is_made_from_nothing_kept_in_the_library_and_given_to_another(at_table):
    gm = at_table("Bandit", "Ogre", initiative=None)
    editor, skills = open_list(gm, "Bandit", SKILLS)
    gm.type("Venom blade", on=editor)
    gm.press("Return", on=editor)
    form = skills.rows[0].editor
    gm.fill(form, uses="3", used="with any weapon")
    for effect in ("Add to a score", "Give a status"):
        gm.click_button("+ Effect", form)
        gm.pick_from_menu(effect)
    gm.fill(gm.field(form, "effects").rows[1], when="if it hurts", damage="4")
    gm.click_button("Keep in the library", form)
    gm.click_button("Save", editor)

    editor, skills = open_list(gm, "Ogre", SKILLS)
    gm.type("ven", on=editor)
    gm.press("Return", "Return", "Return", on=editor)
    sentence = "Main · 3 uses · +5 power; if it hurts, Poison (strength 2, 4 damage a round)"
    assert sentences(gm, "Bandit") == sentences(gm, "Ogre") == {"Venom blade": sentence}


LEGACY_SKILLS = [
    {
        "name": "Old blow",
        "timing": "sub",
        "modifiers": {"accuracy": 10, "power": 2},
        "element": "fire",
        "attack": "Spear",
    },
    {"name": "Old ward", "timing": "support", "modifiers": {"armour": 4}, "rounds": 2},
    {"name": "Old heal", "heals": 15, "spent": 1, "uses": 3},
    {"name": "Old fury", "timing": "first", "modifiers": {"power": 4}},
    {"name": "Old dodge", "timing": "reaction", "modifiers": {"evade": 20}},
    {"name": "Old sweep", "volley": 3, "attack": "Spear"},
    {"name": "Old shout"},
    {"name": "Old mark", "rounds": 1},
    {"name": "Old balm", "heals": 7, "rounds": 3},
    {"name": "Old curse", "rounds": 3, "modifiers": {"accuracy": -20}},
]


@pytest.mark.parametrize(
    "skill",
    [*example_presets(GAMES[FANATIC_BLOOD], "skill"), *LEGACY_SKILLS],
    ids=lambda skill: skill["name"] if isinstance(skill, dict) else skill.name,
)
def test_opening_a_skill_changes_nothing_and_renaming_it_only_its_name(at_table, skill):
    gun = {"counters": {"Shots": 0}, "counter_limits": {"Shots": 2}}
    gm = at_table(example(FANATIC_BLOOD, "Bandit", skills=[skill], **gun), initiative=None)
    (before,), done = gm.combatant("Bandit").sheet.skills, len(gm.history.done)
    editor, skills = open_list(gm, "Bandit", SKILLS)
    opened(gm, skills, before.name)
    gm.click_button("Save", editor)
    assert len(gm.history.done) == done

    editor, skills = open_list(gm, "Bandit", SKILLS)
    gm.fill(opened(gm, skills, before.name), name="Renamed")
    gm.click_button("Save", editor)
    (after,) = gm.combatant("Bandit").sheet.skills
    assert (after.name, after.id, after.use, after.meant_for, after.left) == (
        "Renamed",
        before.id,
        before.use,
        before.meant_for,
        before.left,
    )
    assert skill_sentence(after).replace("; ", ", ") == skill_sentence(before).replace("; ", ", ")


def test_a_weapon_that_a_skill_names_can_be_renamed_but_not_silently_removed(at_table):
    gm = at_table(
        example(FANATIC_BLOOD, "Bandit", skills=[{"name": "Sweep", "volley": 3, "attack": "Spear"}]), initiative=None
    )
    editor, weapons = open_list(gm, "Bandit", ATTACKS)
    gm.fill(opened(gm, weapons, "Spear"), name="Pike")
    assert "with Pike" in open_tab(gm, editor, SKILLS).fields[0].editor.rows[0].header.sentence
    gm.click_button("Save", editor)
    sheet = gm.combatant("Bandit").sheet
    assert sheet.weapon_of(sheet.skill("Sweep")).name == "Pike"

    editor, weapons = open_list(gm, "Bandit", ATTACKS)
    gm.click_button("×", weapons)
    gm.click_button("Save", editor)
    assert "The weapon of this skill is no longer on the sheet." in shown_text(editor.forms[SKILLS])
    assert gm.combatant("Bandit").sheet is sheet


def test_an_effect_that_is_not_allowed_gets_its_message_at_its_line(at_table):
    gm = at_table("Priest", initiative=None)
    before = gm.state
    editor, skills = open_list(gm, "Priest", SKILLS)
    form = opened(gm, skills, "Mend")
    gm.fill(form, timing="passive")
    gm.click_button("Save", editor)
    assert "A passive skill can only modify" in shown_text(gm.field(form, "effects").rows[0])
    assert gm.state is before


def test_a_heal_makes_a_new_skill_one_for_allies_and_its_cost_finds_its_counter_in_any_case(at_table):
    gm = at_table("Mage", initiative=None)
    editor, skills = open_list(gm, "Mage", SKILLS)
    gm.type("Balm", on=editor)
    gm.press("Return", on=editor)
    form = skills.rows[-1].editor
    for button, item in (("+ Effect", "Heal"), ("+ Detail", "Cost")):
        gm.click_button(button, form)
        gm.pick_from_menu(item)
    gm.fill(gm.field(form, "spend"), counter="manna")
    gm.click_button("Save", editor)
    assert "no counter called “manna”. Add it under" in shown_text(gm.field(form, "spend"))
    gm.fill(gm.field(form, "spend"), counter="mana")
    gm.click_button("Save", editor)
    assert sentences(gm, "Mage")["Balm"] == "Main · spends Mana ×1 · on one of their side · heals 10"


def test_a_skill_removed_by_a_stray_click_can_be_brought_back_with_its_edits(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Bandit", skills=[{"name": "Balm", "heals": 7}]), initiative=None)
    editor, skills = open_list(gm, "Bandit", SKILLS)
    assert "Bring back" not in shown_text(editor)
    gm.fill(opened(gm, skills, "Balm"), uses="4")
    gm.click(next(each for each in skills.rows[0].findChildren(Button) if each.parent() is skills.rows[0]))
    assert skills.rows == []
    gm.click_button("Bring back Balm", editor)
    assert "Bring back" not in shown_text(editor)
    gm.click_button("Save", editor)
    assert sentences(gm, "Bandit") == {"Balm": "Main · 4 uses · on one of their side · heals 7"}


@pytest.fixture
def thrower(at_table):
    knife = {"name": "Knife", "skill": "Juggling", "coefficient": "0.04", "speed": 16}
    sheet = {"name": "Bruno", "skills": {"Juggling": 6}, "attacks": [knife]}
    return at_table(sheet, system=COMBATTIMENTI, initiative=None)


def test_a_combattimenti_weapon_follows_its_skill_through_a_rename(thrower):
    editor, skills = open_list(thrower, "Bruno", SKILLS)
    thrower.click(name := skills.rows[0].form.fields[0].widget.lineEdit())
    thrower.press("Ctrl+A", on=name)
    thrower.type("Knives", on=name)
    thrower.click_button("Save", editor)
    sheet = thrower.combatant("Bruno").sheet
    assert (sheet.skills, sheet.attacks[0].skill) == ({"Knives": 6}, "Knives")


def test_a_combattimenti_weapon_keeps_the_gms_own_skill_when_its_kind_changes(thrower):
    editor, weapons = open_list(thrower, "Bruno", ATTACKS)
    thrower.fill(opened(thrower, weapons, "Knife"), kind="ranged")
    thrower.click_button("Save", editor)
    (knife,) = thrower.combatant("Bruno").sheet.attacks
    assert (knife.kind, knife.skill) == ("ranged", "Juggling")
