"""Combattimenti's plot of the chances by speed, and the question that sets the speed."""

import pytest
from PySide6.QtCore import QPoint

from gui.forms.popover import Popover
from gui.selftest.driver import wait_until
from gui.widgets.boxes import on_screen
from tests.table import COMBATTIMENTI


@pytest.fixture
def gm(at_table):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.click_card("Thug")
    return gm


def plotted(gm):
    chart = gm.table.attack.odds.chart
    wait_until(lambda: chart.points, "the curve")
    return chart


@pytest.mark.parametrize("keys", [(), ("P",), ("Alt+3",)], ids=["dodged", "parried", "thrown"])
def test_a_click_declares_that_speed_and_the_odds_are_those_that_were_plotted(gm, keys):
    gm.press(*keys)
    chart = plotted(gm)
    points = chart.points
    assert len({point.hurts for point in points}) > 2
    for point in points[::3]:
        gm.click(chart, QPoint(chart.axis.x_of(point.speed), chart.height() // 2))
        (odds,) = gm.view.odds.values()
        assert (gm.view.action.speed, odds.lands, odds.hurts) == point == chart.declared
        assert chart.points is points


def test_the_curve_follows_the_location_and_grows_to_include_a_typed_speed(gm):
    on_the_chest = plotted(gm).points
    gm.click_location("face")
    assert sum(each.hurts for each in plotted(gm).points) > sum(each.hurts for each in on_the_chest)
    gm.press("V")
    gm.answer(speed="75")
    assert (on_the_chest[-1].speed, plotted(gm).points[-1].speed) == (20, 80)


@pytest.mark.parametrize("size", [(1366, 768), (1024, 640)])
@pytest.mark.parametrize("by_key", [True, False])
def test_the_odds_follow_the_speed_as_it_is_typed_and_stay_in_view(gm, size, by_key):
    gm.resize(*size)
    before, odds = gm.odds, on_screen(gm.table.attack.odds)
    gm.press("V") if by_key else gm.click_button("10 m/s")
    gm.type("15")
    assert (gm.view.action.speed, gm.odds != before) == (15, True)
    assert not on_screen(gm.opened(Popover)).intersects(odds)
    gm.type("x")
    gm.press("Return")
    assert not on_screen(gm.opened(Popover)).intersects(odds)
    assert gm.view.action.speed == 15
