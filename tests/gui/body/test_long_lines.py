"""A GM's own drawing, which takes another way to the screen than ours do."""

from random import Random

import pytest
from PySide6.QtGui import QImage, QTransform

from gui.body.outline import render, renderer_of


def drawn(content, ratio=1, *, is_own):
    image = QImage(100 * ratio, 100 * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    renderer = renderer_of(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{content}</svg>')
    render(renderer, image, QTransform(), None, is_own=is_own)
    return bytes(image.constBits())[3::4]


@pytest.mark.parametrize("ratio", [1, 2])
def test_ordinary_shapes_look_the_same(qapp, ratio):
    shapes = """<g stroke="black" stroke-width="2"><circle cx="70" cy="20" r="9"/>
        <rect x="5" y="5" width="30" height="9"/>
        <polyline points="5,40 40,45 20,60" fill="none"/><polygon points="60,40 90,45 70,60"/>
        <line y1="70" x2="90" y2="75"/>
        <g opacity="0.5" transform="translate(9 80)"><path d="M0 0H30V9Z"/><path d="M9 0H50V9Z"/></g></g>"""
    pairs = zip(drawn(shapes, ratio, is_own=True), drawn(shapes, ratio, is_own=False), strict=True)
    assert max(abs(one - other) for one, other in pairs) < 64


def test_a_path_that_crosses_itself_thousands_of_times_is_drawn_without_smoothing(qapp):
    points = " ".join(map(str, Random(1).choices(range(100), k=2000)))
    assert set(drawn(f'<path stroke="black" d="M{points}"/>', is_own=True)) == {0, 255}
