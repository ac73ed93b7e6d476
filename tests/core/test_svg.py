import pytest

from core.errors import InputError
from core.svg import self_contained


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">{content}</svg>'


@pytest.mark.parametrize(
    "drawing",
    [
        svg('<use xlink:href="other.svg#wing"/>'),
        svg('<use href="file:///other.svg"/>'),
        svg('<path fill="url( other.svg#paint)"/>'),
        svg("<style>@import 'other.css';</style>"),
        svg(r'<path style="fill: \75rl(other.svg)"/>'),
        '<!DOCTYPE svg [<!ENTITY x SYSTEM "other.txt">]>' + svg("<text>&x;</text>"),
    ],
)
def test_a_drawing_cannot_refer_to_another_file(drawing):
    with pytest.raises(InputError, match="must not refer to other files"):
        self_contained(drawing)


def test_pictures_and_scripts_are_left_out_and_shapes_stay():
    kept = '<path id="wing" fill="url(#paint)" />'
    cleaned = self_contained(svg(f'<image href="other.png"/><script>x()</script>{kept}'))
    assert cleaned == f'<svg xmlns="http://www.w3.org/2000/svg">{kept}</svg>'


@pytest.mark.parametrize(
    "content",
    [
        "<g>" * 60 + "</g>" * 60,
        '<g id="a"><use href="#a"/></g>',
        "".join(f'<g id="g{level}">' + f'<use href="#g{level + 1}"/>' * 10 + "</g>" for level in range(9)),
    ],
    ids=["deep", "circular", "a billion copies"],
)
def test_a_drawing_that_would_never_finish_is_refused(content):
    with pytest.raises(InputError, match="at most"):
        self_contained(svg(content))
