"""Where pages break, and how the small charts are drawn."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.report.model import Chart, Series, Table
from gui.summary.charts import chart_svg, level_ticks
from gui.summary.page_breaks import PageBreaks
from gui.summary.slices import Next, Slice, height_of
from gui.summary.tables import table_slices

HEIGHT = 1000


@given(st.lists(st.tuples(st.integers(1, 80), st.booleans()), min_size=1, max_size=8))
def test_no_page_is_nearly_empty_or_ends_in_a_heading_and_no_row_is_lost(tables):
    pages, placed = PageBreaks(HEIGHT), []
    for rows, is_kept_together in tables:
        tie = Next.SAME_PAGE_IF_ROOM if is_kept_together else Next.ANY_PAGE
        slices = [Slice(41, next=Next.SAME_PAGE), *(Slice(21, next=tie) for _ in range(rows))]
        placed += slices
        for group in [slices] if is_kept_together else [slices[:2], *([each] for each in slices[2:])]:
            pages.place(group)
    pages.even_out()
    assert [id(each) for page in pages for each in page] == list(map(id, placed))
    for page in pages:
        assert page[-1].next is not Next.SAME_PAGE
        assert (0.3 * HEIGHT if len(pages) > 1 else 0) <= height_of(page) <= HEIGHT / 0.9


def test_the_characters_make_room_for_a_few_lines_that_would_have_a_page_alone():
    pages = PageBreaks(HEIGHT)
    pages.place([Slice(HEIGHT, next=Next.NEW_PAGE, lowered=lambda by: Slice(HEIGHT - by))])
    pages.place([Slice(200)])
    pages.even_out()
    assert [[each.height for each in page] for page in pages] == [[800, 200]]


@pytest.mark.parametrize(
    ("levels", "ticks"), [((0, 0), [0, 5, 10]), ((60, -15), [-50, 0, 50, 100]), ((0, 251), [0, 100, 200, 300])]
)
def test_a_fights_chart_has_its_own_round_scale_that_takes_in_zero(levels, ticks):
    series = Series("Tizio", dict(enumerate(levels)))
    assert level_ticks(Chart("Hit points", [series, Series("Dragon", {0: 900})]), series) == ticks


def test_the_charts_of_a_campaign_share_a_scale_that_may_be_fractional():
    chart = Chart("Luck", [Series("A", {1: Fraction(-1, 3)}), Series("B", {2: 1}), Series("C", {})], by_evening=True)
    assert [level_ticks(chart, each) for each in chart.series] == [[-0.5, 0, 0.5, 1]] * 3


def drawn(chart):
    """Return a chart's texts, and the number of stretches of its lines."""
    picture = ElementTree.fromstring(chart_svg(chart))
    lines = [each for group in picture.iter() if group.get("stroke-width") == "1.4" for each in group]
    return [each.text.strip() for each in picture.iterfind(".//{*}text")], sum("polyline" in each.tag for each in lines)


def test_each_series_has_a_titled_chart_and_an_absence_is_a_gap(qapp):
    series = [Series("Mage", {1: 1, 2: 1, 4: 1, 5: 1}), Series("Knight", {3: 1})]
    texts, stretches = drawn(Chart("Luck", series, by_evening=True))
    axes = ["0", "1", *"12345", "Evening"]
    assert (texts, stretches) == (["Luck", "Mage", *axes, "Knight", *axes], 2)


def test_hundreds_of_evenings_get_a_few_round_numbers(qapp):
    texts, _stretches = drawn(Chart("Luck", [Series("Mage", {1: 1, 400: 1})], by_evening=True))
    assert texts[4:-1] == ["1", *map(str, range(50, 401, 50))]


def test_long_headers_over_figures_wrap_and_leave_a_name_on_one_line(qapp):
    table = Table(
        ["Name", *["Healing received"] * 9], [["Massimiliano", *"123456789"], ["Al", *"123456789"]], range(1, 10)
    )
    _header, long_name, short_name = table_slices(table, Slice(0, print))
    assert long_name.height == short_name.height
