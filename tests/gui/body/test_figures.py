"""The body diagram, with every figure on every body plan that it serves."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtTest import QTest

from core.games.built_in_bodies import built_in_bodies
from core.model.figures import Appearance, built_in_figures, fits
from gui.body.callouts import crosses
from gui.body.labels import LocationDisplay
from gui.body.view import BodyView
from gui.combatants.sheet_dialog import SheetDialog
from gui.selftest.driver import settle
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

PAIRS = [
    pytest.param(Appearance(body, figure), id=f"{figure.id} as {body.id}")
    for figure in built_in_figures().values()
    for body in built_in_bodies().values()
    if fits(figure, body)
]


@pytest.fixture
def view(launch, qtbot):
    launch()
    qtbot.addWidget(view := BodyView())
    view.show()
    return view


def present(view, appearance, size=(620, 340)):
    view.resize(*size)
    body = appearance.body
    view.present(
        appearance, [LocationDisplay(each.id, body.label_of(each.id), "4–6 · armour 12") for each in body.locations]
    )
    settle()


@pytest.mark.parametrize("down", [False, True], ids=["standing", "down"])
@pytest.mark.parametrize("appearance", PAIRS)
def test_each_location_is_drawn_takes_its_click_and_has_a_line_that_spares_the_face(view, appearance, down):
    present(view, appearance._replace(down=down))
    locations, picked = [each.id for each in appearance.body.locations], []
    view.picked.connect(lambda location, _spot: picked.append(location))
    figure, _corner, face, callouts = view.placement
    assert sorted(figure.centres) == sorted(locations)
    for location in locations:
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.point_on(location))
    assert picked == locations
    assert not face.isEmpty()
    assert [location for location, each in callouts.items() if crosses(each.line, face)] == []
    assert not any(one.box.intersects(other.box) for one, other in combinations(callouts.values(), 2))
    assert all(view.rect().contains(each.box) for each in callouts.values())


@pytest.mark.parametrize("figure", built_in_figures().values(), ids=list(built_in_figures()))
def test_labels_stay_beside_their_locations_in_a_wide_window(view, figure):
    present(view, Appearance(built_in_bodies()[figure.body], figure), (1100, 520))
    assert max(each.line.length() for each in view.placement.callouts.values()) < 200


@pytest.mark.parametrize(("target", "die", "location"), [("Harpy", "42", "wing"), ("Cave spider", "48", "hind_legs")])
def test_wings_and_extra_legs_light_up_when_they_are_hit(at_table, target, die, location):
    gm = at_table("Knight", example(FANATIC_BLOOD, target, hp=99, hp_now=99))
    gm.click_card(target)
    body = gm.table.attack.body

    def reddened():
        figure, corner = body.placement[:2]
        picture = body.grab(QRectF(corner, figure.size).toRect()).toImage()
        grid = [QPoint(x, y) for x in range(0, picture.width(), 5) for y in range(0, picture.height(), 5)]
        colours = [picture.pixelColor(each) for each in grid if figure.location_at(QPointF(each)) == location]
        return sum(each.red() > 1.5 * each.green() for each in colours) / len(colours)

    assert reddened() < 0.05
    gm.type(f"{die}91")
    gm.press("Return")
    assert reddened() > 0.4


def test_someone_who_falls_lies_down_and_stands_again_on_undo(at_table):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Goblin")

    def shape():
        size = gm.table.attack.body.placement.figure.size
        return size.width() / size.height()

    standing = shape()
    gm.type("4591")
    gm.press("Return")
    assert shape() > 1 > standing
    assert "Down" in gm.table.attack.body.accessibleDescription()
    gm.press("Ctrl+Z")
    gm.click_card("Goblin")
    assert shape() < 1


@pytest.mark.parametrize(("system", "name"), [(FANATIC_BLOOD, "Bandit"), (COMBATTIMENTI, "Thug")])
def test_a_figure_that_needs_another_body_brings_it_and_its_fields(at_table, system, name):
    gm = at_table(name, system=system, initiative=None)
    gm.click_card(name)
    gm.press("E")
    editor = gm.opened(SheetDialog)
    editor.figure.choice.setFocus()
    gm.type("Sp", on=editor)
    assert "hind_legs" in [each.entry for each in editor.forms[0].fields]
    gm.click(editor.figure.view, editor.figure.view.point_on("hind_legs"))
    gm.type("7", on=editor)
    assert "7" in next(each.details for each in editor.figure.view.displays if each.id == "hind_legs")
    gm.click_button("Save", editor)
    assert (gm.combatant(name).sheet.figure, gm.combatant(name).sheet.body) == ("spider", "many_legged")


def test_stepping_through_the_figures_and_back_loses_no_armour(at_table):
    gm = at_table("Knight", initiative=None)
    armour = gm.combatant("Knight").sheet.armour
    gm.click_card("Knight")
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.enter(editor.figure.choice, "Slime")
    gm.press(*["Up"] * 10, on=editor)
    gm.click_button("Save", editor)
    assert (gm.combatant("Knight").sheet.figure, gm.combatant("Knight").sheet.armour) == ("woman", armour)
