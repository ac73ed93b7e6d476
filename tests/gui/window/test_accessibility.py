"""What a screen reader is given, asked through QAccessible as it asks, and the contrast of the themes."""

import ctypes
import sys
from pathlib import Path
from typing import NamedTuple, get_args

import pytest
import shiboken6
from PySide6.QtCore import QLibraryInfo
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent

from gui.combatants.sheet_dialog import SheetDialog
from gui.selftest.driver import settle, wait_until
from gui.style import theme
from tests.gui.gm import dragged_file
from tests.gui.inspection import contrast
from tests.gui.prep.test_preparing import open_tab
from tests.table import COMBATTIMENTI

Role, Event = QAccessible.Role, QAccessible.Event


def name(element):
    return element.text(QAccessible.Text.Name)


def inside(widget):
    """All that is showing in it, at any depth."""

    def walk(element):
        for child in filter(None, map(element.child, range(element.childCount()))):
            if not child.state().invisible:
                yield child
                yield from walk(child)

    return list(walk(QAccessible.queryAccessibleInterface(widget)))


def find(widget, start):
    return next(each for each in inside(widget) if name(each).startswith(start))


def do(element, action):
    element.actionInterface().doAction(action)
    settle()


class Heard(NamedTuple):
    kind: QAccessible.Event
    text: str


@pytest.fixture
def heard(qapp):
    """The events that Qt sends to the system. PySide does not wrap the function that lets us listen."""
    if sys.platform != "linux":
        pytest.skip("the function is found by its name in the Linux build of Qt")
    library = ctypes.CDLL(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.LibrariesPath)) / "libQt6Gui.so.6")
    install, events = library["_ZN11QAccessible20installUpdateHandlerEPFvP16QAccessibleEventE"], []

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    def listen(address):
        event = shiboken6.wrapInstance(address, QAccessibleEvent)
        kind, element = event.type(), event.accessibleInterface()
        # Qt can crash if a widget is asked for its name from inside its own destructor.
        text = element and kind != Event.ObjectDestroyed and name(element)
        if kind == Event.Announcement:
            shiboken6.invalidate(event)
            event = shiboken6.wrapInstance(address, QAccessibleAnnouncementEvent)
            text = event.message()
        events.append(Heard(kind, text or ""))

    QAccessible.setActive(True)
    install(listen)
    yield events
    install(None)
    QAccessible.setActive(False)


def of_kind(events, kind):
    return [each.text for each in events if each.kind == kind]


def test_the_panels_are_read_from_left_to_right(at_table):
    gm = at_table("Knight", "Goblin")
    lists = [name(each) for each in inside(gm.window) if each.role() in (Role.Table, Role.List, Role.Grouping)]
    assert lists == ["Combatants", "Body", "Dice", "Order of turns", "Log"]


def test_a_card_tells_its_health_and_state_and_can_be_made_the_target(at_table):
    gm = at_table("Knight", "Goblin", "Ogre")
    card = find(gm.table.cards, "Goblin")
    assert (card.role(), name(card), card.state().selected) == (Role.Cell, "Goblin, 12 / 12", False)
    do(card, "Toggle")
    card = find(gm.table.cards, "Goblin")
    assert (gm.heading, name(card), card.state().selected) == ("Knight attacks Goblin", "Goblin, 12 / 12, target", True)
    assert name(find(gm.table.cards, "Knight")) == "Knight, 60 / 60, acting"


def test_a_chip_is_a_check_box_whose_state_follows_the_attack(at_table, heard):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Goblin")
    chip = find(gm.table.attack, "Sure blow")
    assert (chip.role(), chip.state().checked) == (Role.CheckBox, False)
    heard.clear()
    do(chip, "Toggle")
    assert find(gm.table.attack, "Sure blow").state().checked
    assert "Sure blow 3/3" in of_kind(heard, Event.StateChanged)
    assert "Attack ≤ 85" in name(find(gm.table.attack.dice, "Knight"))


def test_a_button_says_whether_it_can_be_pressed_and_its_key_is_not_in_its_name(at_table):
    gm = at_table("Knight", "Goblin")
    button = QAccessible.queryAccessibleInterface(gm.table.attack.button)
    assert (button.role(), name(button), button.state().disabled) == (Role.Button, "Attack", True)
    gm.click_card("Goblin")
    assert not button.state().disabled
    do(button, "Press")
    wait_until(lambda: gm.verdict, "Qt to let the button go")
    assert gm.log[-1].startswith("Knight attacks Goblin")


def test_the_die_that_is_wanted_is_selected_and_a_typed_one_tells_its_result(at_table, heard):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Goblin")
    gm.type("45")
    dice = [
        (name(each), each.state().selected) for each in inside(gm.table.attack.dice) if each.role() == Role.ListItem
    ]
    assert dice == [("Knight, Attack ≤ 75, 45, hit, Torso", False), ("Goblin, Evade ≤ 25, parry ≤ 40, D100", True)]
    assert of_kind(heard, Event.SelectionAdd)[-1] == dice[1][0]


def test_a_location_is_checked_while_it_is_aimed_at(at_table, heard):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.click_card("Thug")
    do(find(gm.table.attack.body, "Left leg"), "Toggle")
    checked = [name(each) for each in inside(gm.table.attack.body) if each.state().checked]
    assert len(checked) == 1
    assert checked[0].startswith("Left leg")
    assert checked[0] in of_kind(heard, Event.StateChanged)


def test_a_fall_is_announced_once_and_its_card_and_location_are_told_as_changed(at_table, heard):
    gm = at_table("Knight", "Goblin", "Ogre")
    gm.click_card("Goblin")
    gm.type("4591")
    heard.clear()
    gm.press("Return")
    (verdict,) = of_kind(heard, Event.Announcement)
    assert "Hit to the torso: 27 damage" in verdict
    assert "Goblin, who takes 27 damage to the torso and goes down" in verdict
    assert "Combatants" in of_kind(heard, Event.TableModelChanged)
    assert name(find(gm.table.cards, "Goblin")).startswith("Goblin, −15 / 12, target, down")
    assert any(each.startswith("Torso, just struck: −27") for each in of_kind(heard, Event.NameChanged))
    heard.clear()
    gm.press("N")
    assert of_kind(heard, Event.Announcement) == ["Ogre is acting"]


def test_a_fall_by_the_gms_hand_and_a_refusal_are_announced_too(at_table, heard):
    gm = at_table("Knight", "Goblin", "Ogre")
    gm.click_card("Goblin")
    gm.type("-20")
    heard.clear()
    gm.press("Return")
    assert any(each.endswith("and goes down.") and "Goblin" in each for each in of_kind(heard, Event.Announcement))
    gm.drop(dragged_file(Path("missing.png").absolute()), gm.table.cards.viewport(), gm.card_point("Ogre"))
    assert "missing.png" in of_kind(heard, Event.Announcement)[-1]
    gm.click_card("Ogre")
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], hp="many")
    gm.click_button("Save", editor)
    assert "many" in of_kind(heard, Event.Announcement)[-1]


def test_typing_a_die_renames_nothing(at_table, heard):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Goblin")
    heard.clear()
    gm.type("4")
    assert of_kind(heard, Event.NameChanged) == []


@pytest.mark.parametrize("look", ["Dark", "Light"])
def test_every_ink_has_a_contrast_of_4_5_on_every_ground_and_an_outline_3(launch, look):
    launch().menu("View", "Theme", look)
    colours = theme.colours()
    grounds = (colours.window, colours.panel, colours.card, colours.field)
    assert min(contrast(colours.of_ink(ink), ground) for ink in get_args(theme.Ink) for ground in grounds) >= 4.5
    assert min(contrast(colours.text, colours.button), contrast(colours.on_accent, colours.accent_fill)) >= 4.5
    assert min(contrast(colours.faint, ground) for ground in (colours.panel, colours.card, colours.field)) >= 3


def test_contrast_is_measured_as_wcag_does():
    assert (contrast("black", "white"), round(contrast("#777777", "white"), 2)) == (21, 4.48)


def test_a_sheet_can_be_closed_while_a_screen_reader_listens(at_table, heard):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Knight")
    gm.press("E")
    editor = gm.opened(SheetDialog)
    for tab in (1, 2):
        open_tab(gm, editor, tab)
    gm.press("Esc", on=editor)
    wait_until(lambda: not shiboken6.isValid(editor), "the sheet's editor to be deleted")
    assert of_kind(heard, Event.ObjectHide)
