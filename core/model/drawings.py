"""This module draws a creature, standing or down, as SVG with one group for each location of its body plan."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from defusedxml.ElementTree import fromstring

from core.base import limits
from core.base.errors import InputError
from core.model.bodies import VITAL, BodyPlan
from core.model.faces import Face, dressed
from core.model.figures import Appearance, Fall, Figure, locations_by_part, svg_of
from core.model.svg import NAMESPACE, self_contained

# A box is (left, top, width, height).
Box = tuple[float, float, float, float]
# A transform is given as the first four numbers of SVG's `matrix`.
_Transform = tuple[float, float, float, float]

_UPRIGHT: _Transform = (1, 0, 0, 1)
_FALL_TRANSFORMS: dict[Fall, _Transform] = {
    Fall.SIDEWAYS: (0, -1, 1, 0),
    Fall.OVER: (1, 0, 0, -0.86),
    Fall.FLAT: (1.1, 0, 0, 0.5),
}


class Drawing(NamedTuple):
    svg: str
    # No line may be drawn over the creature's face, which is this box in the units of the SVG's view box.
    face: Box | None = None
    # This is true for a drawing that the GM supplied, about whose contents nothing can be assumed.
    is_own: bool = False


def _view_box(element: Element) -> Box:
    left, top, width, height = map(float, element.attrib["viewBox"].split())
    return left, top, width, height


def _transformed_box(box: Box, transform: _Transform) -> Box:
    (left, top, width, height), (a, b, c, d) = box, transform
    corners = ((left, top), (left + width, top + height))
    across, down = sorted(a * x + c * y for x, y in corners), sorted(b * x + d * y for x, y in corners)
    return across[0], down[0], across[1] - across[0], down[1] - down[0]


def _parse_figure(figure: Figure, *, down: bool) -> tuple[Element, dict[str, Element]]:
    """Parse a built-in creature drawing, and return its root SVG element and the root's direct children by id.

    The closed eyes are removed unless the creature is `down`.
    """
    root = fromstring(svg_of(figure.id).replace(f' xmlns="{NAMESPACE}"', ""))
    for part in () if down else root.findall("g/g[@id='eyes_closed']/.."):
        part.remove(part[-1])
    return root, {child.attrib.pop("id"): child for child in root if "id" in child.attrib}


def _svg(source: Element, box: Box, content: list[Element]) -> str:
    root = Element("svg", source.attrib, xmlns=NAMESPACE, viewBox=" ".join(map(str, box)))
    root.extend(content)
    return tostring(root, encoding="unicode")


@lru_cache(maxsize=limits.LIST_LENGTH)
def _figure_drawing(figure: Figure, body: BodyPlan, down: bool) -> Drawing:
    source, children = _parse_figure(figure, down=down)
    transform = _FALL_TRANSFORMS[figure.falls] if down else _UPRIGHT
    posed = Element("g", transform=f"matrix({' '.join(map(str, transform))} 0 0)")
    groups: dict[str | None, Element] = {}
    for part, location in locations_by_part(figure, body).items():
        # A body plan with no vital spot is drawn without the heart.
        if location or part != VITAL:
            if location not in groups:
                groups[location] = SubElement(posed, "g", {"id": location} if location else {})
            groups[location].append(children[part])
    return Drawing(
        _svg(source, _transformed_box(_view_box(source), transform), [posed]),
        _transformed_box(_view_box(children["face_area"]), transform),
    )


def drawing_of(appearance: Appearance) -> Drawing | None:
    """Return the SVG drawing of a combatant's body, or None if the body is to be shown as a plain list of locations."""
    if appearance.figure:
        return _figure_drawing(appearance.figure, appearance.body, appearance.down)
    # A drawing that an earlier release accepted, and that this one refuses, must not stop the session from showing.
    with suppress(InputError):
        return None if appearance.body.svg is None else Drawing(self_contained(appearance.body.svg), is_own=True)
    return None


def head_svg(figure: Figure, face: Face, *, down: bool) -> str:
    """Return the text of a square SVG of a built-in creature drawing's head, for a combatant with no portrait."""
    source, children = _parse_figure(figure, down=down)
    parts = {name: child for name, child in children.items() if child.tag == "g" and name != VITAL}
    return _svg(source, _view_box(children["portrait"]), dressed(figure, parts, face))
