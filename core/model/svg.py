"""This module cleans an SVG drawing that the GM supplies, so that it cannot make Qt load any file or address."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _

NAMESPACE = "http://www.w3.org/2000/svg"
# Only these elements are kept. All others, such as an editor's notes, a picture, a filter, a script or an animation,
# are left out.
_KEPT_TAGS = frozenset(
    {"svg", "g", "defs", "use", "symbol", "style", "text", "tspan", "linearGradient", "radialGradient", "stop"}
    | {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
)
# These elements become groups, once a link has lost its address and a switch has been cut to one child.
_TAGS_MADE_GROUPS = frozenset({"a", "switch"})
# A backslash is refused too, because a CSS escape could disguise `@import` or `url(`.
_EXTERNAL_REFERENCE = re.compile(r"""@import|url\(\s*+["']?+\s*+(?!#)|\\""", re.IGNORECASE)
_PAINT_REFERENCE = re.compile(r"""(?:fill|stroke)\s*+:\s*+url\(\s*+["']?+#([^\s"')]++)""")
_PLAIN_PAINT = "#d9d9d9"
_MOST_FROM_ENTITIES = 8 * limits.DRAWING_BYTES


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _external_reference_error() -> InputError:
    return InputError(_("A drawing must not refer to other files or addresses."), "svg")


def _too_complex_error() -> InputError:
    message = _("A drawing may have {shapes} shapes, nested {depth} deep, at most.")
    return InputError(message.format(shapes=limits.DRAWING_SHAPES, depth=limits.NESTING), "svg")


def _parse_svg(svg: str | bytes) -> Element:
    """Parse SVG, allowing only simple XML entities, which Illustrator uses for its namespaces and styles.

    An entity that holds another entity is refused, because it could grow without bound.
    """
    references = svg.count("&") if isinstance(svg, str) else svg.count(b"&")

    def declare(_name: str, is_parameter: bool, text: str | None, *_address: object) -> None:
        if text is None or is_parameter:
            raise _external_reference_error()
        if "&" in text or len(text) * references > _MOST_FROM_ENTITIES:
            raise _too_complex_error()

    parser = DefusedXMLParser()
    parser.parser.EntityDeclHandler = declare
    # Default attributes from a document type are ignored, because they would be copied into every element.
    parser.parser.specified_attributes = True
    parser.feed(svg)
    root: Element = parser.close()
    return root


def _drawn_children(element: Element) -> list[Element]:
    children = [child for child in element if _local_name(child.tag) in _KEPT_TAGS | _TAGS_MADE_GROUPS]
    if _local_name(element.tag) != "switch":
        return children
    possible = [child for child in children if "requiredExtensions" not in child.attrib]
    return sorted(possible, key=lambda child: "systemLanguage" in child.attrib)[:1]


def _cleaned_element(element: Element, depth: int, *, in_text: bool = False) -> Element:
    if depth > limits.NESTING:
        raise _too_complex_error()
    attributes = {
        _local_name(name): value for name, value in element.items() if name == _local_name(name) or "xlink" in name
    }
    tag = _local_name(element.tag)
    if tag in _TAGS_MADE_GROUPS:
        tag = "tspan" if in_text else "g"
        attributes.pop("href", None)
    text = element.text if tag == "style" else None
    if not attributes.get("href", "#").startswith("#") or any(
        map(_EXTERNAL_REFERENCE.search, [*attributes.values(), text or ""])
    ):
        raise _external_reference_error()
    clean = Element(tag, attributes)
    clean.text, clean.tail = element.text, element.tail
    clean.extend(
        [_cleaned_element(child, depth + 1, in_text=in_text or tag == "text") for child in _drawn_children(element)]
    )
    return clean


def _require_few_shapes(root: Element) -> None:
    """Raise `InputError` if a drawing has too many shapes or nests them too deeply.

    Each copy that a `use` element makes is counted, because a few lines of such elements can make billions.
    """
    by_id: dict[str, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(f"#{element.get('id')}", []).append(element)
    waiting, shapes = [(root, 0)], 0
    while waiting:
        element, depth = waiting.pop()
        shapes += 1
        if shapes + len(waiting) > limits.DRAWING_SHAPES or depth > limits.NESTING:
            raise _too_complex_error()
        waiting += ((each, depth + 1) for each in (*element, *by_id.get(element.get("href", ""), ())))


def _replace_lost_paints(root: Element) -> None:
    """Define a plain grey for each paint that was left out, such as a pattern, since its shapes would vanish."""
    styles = [f"{name}:{value}" for element in root.iter() for name, value in element.items()]
    styles += [element.text or "" for element in root.iter("style")]
    used = {paint for style in styles for paint in _PAINT_REFERENCE.findall(style)}
    for paint in sorted(used - {element.get("id", "") for element in root.iter()}):
        root.insert(0, gradient := Element("linearGradient", id=paint))
        SubElement(gradient, "stop", {"offset": "0", "stop-color": _PLAIN_PAINT})


def _spell_links_for_qt(root: Element) -> None:
    """Write each `href` as `xlink:href`, which is the only spelling that Qt follows from a gradient."""
    for element in root.iter():
        if "href" in element.attrib:
            element.set("xlink:href", element.attrib.pop("href"))
            root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")


@lru_cache(maxsize=limits.LIST_LENGTH)
def self_contained(svg: str | bytes) -> str:
    """Return an SVG drawing stripped of everything but its shapes, text and styles.

    Raise `InputError` if the drawing is not SVG, is too complex, or refers to another file or address.
    """
    try:
        root = _parse_svg(svg)
    except DefusedXmlException as error:
        raise _external_reference_error() from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(_("This is not an SVG drawing ({reason}).").format(reason=error), "svg") from error
    if _local_name(root.tag) != "svg":
        raise InputError(_("This is not an SVG drawing ({reason}).").format(reason=f"<{_local_name(root.tag)}>"), "svg")
    clean = _cleaned_element(root, 0)
    _replace_lost_paints(clean)
    _require_few_shapes(clean)
    _spell_links_for_qt(clean)
    clean.set("xmlns", NAMESPACE)
    return tostring(clean, encoding="unicode")
