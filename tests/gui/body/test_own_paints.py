"""A GM's own drawing shows and takes clicks, whatever its shapes are painted with."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from core.model.drawings import Drawing
from core.model.svg import self_contained
from gui.body.figure import FigureImage

STOPS = (
    '<linearGradient id="a"><stop offset="0" stop-color="#c00"/><stop offset="1" stop-color="#c00"/></linearGradient>'
)
PATTERN = '<pattern id="b" width="9" height="9" patternUnits="userSpaceOnUse"><rect width="1" height="9"/></pattern>'


@pytest.mark.parametrize(
    ("definitions", "paint", "colour"),
    [
        (f'{STOPS}<linearGradient id="b" xlink:href="#a"/>', 'style="fill:url(#b)"', "#cc0000"),
        (f'<radialGradient id="b" href="#a"/>{STOPS}', 'fill="url(#b)"', "#cc0000"),
        (PATTERN, 'fill="url(#b)"', "#d9d9d9"),
        (f"{PATTERN}<style>.skin {{ fill: url(#b) }}</style>", 'class="skin"', "#d9d9d9"),
        ('<meshgradient id="b"/>', 'style="stroke:none;fill:url(#b)"', "#d9d9d9"),
    ],
    ids=["Inkscape's gradient", "plain href", "pattern", "pattern by class", "mesh"],
)
def test_a_painted_shape_shows_and_can_be_clicked(qapp, definitions, paint, colour):
    stored = self_contained(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">'
        f'<defs>{definitions}</defs><rect id="torso" x="10" y="10" width="80" height="80" {paint}/></svg>'
    )
    figure = FigureImage(Drawing(self_contained(stored), is_own=True), ("torso",), 100, 100, 1)
    assert figure.location_at(QPointF(50, 50)) == "torso"
    assert figure.image({}, QColor("white")).pixelColor(50, 50).name() == colour
