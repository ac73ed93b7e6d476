import pytest

from core.base.errors import InputError
from core.model.svg import self_contained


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
    kept = '<linearGradient id="paint" /><path id="wing" fill="url(#paint)" />'
    cleaned = self_contained(svg(f'<image href="other.png"/><script>x()</script>{kept}'))
    assert cleaned == f'<svg xmlns="http://www.w3.org/2000/svg">{kept}</svg>'


def test_a_drawing_as_illustrator_writes_it_keeps_its_shapes():
    entities = '<!ENTITY ns "http://example.org/editor"><!ENTITY st0 "fill:#ccc">'
    own_data = '<foreignObject requiredExtensions="&ns;"/><g requiredExtensions="&ns;"><path id="theirs"/></g>'
    shapes = '<g><a xlink:href="https://example.org"><path id="wing" style="&st0;"/></a></g><path id="spare"/>'
    cleaned = self_contained(f"<!DOCTYPE svg [{entities}]>" + svg(f"<switch>{own_data}{shapes}</switch>"))
    assert cleaned.endswith('><g><g><g><path id="wing" style="fill:#ccc" /></g></g></g></svg>')


@pytest.mark.parametrize(
    "entities", ['<!ENTITY b "x"><!ENTITY a "&b;&b;">', f'<!ENTITY a "{"x" * 9000}">'], ids=["nested", "long"]
)
def test_entities_that_would_swell_are_refused(entities):
    with pytest.raises(InputError, match="at most"):
        self_contained(f"<!DOCTYPE svg [{entities}]>" + svg(f"<text>{'&a;' * 9000}</text>"))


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
