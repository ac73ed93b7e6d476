"""This module gives a combatant with no portrait a face of their own, by colouring and dressing their figure's head.

A face depends only on a name and a figure. So it is the same on every screen and in every session, whoever else is in
the fight, and under an alias it tells nothing of the true name. No face has a beard, since a name does not say
whether it is a man's.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

import assets
from core.model.figures import Figure
from core.model.svg import NAMESPACE

T = TypeVar("T")

_SKINS = ("#ffe9dc", "#fbd9bc", "#e9bd94", "#cf9d72", "#a9774f")
_HAIRS = ("#38343c", "#74492a", "#b5602f", "#e07b32", "#eccb6c", "#a5a5ad", "#f5f2ec")
_CLOTHS = ("#d8504a", "#e8963c", "#e3cf58", "#62ad58", "#45b5b0", "#5588e0", "#a070d8", "#e58ab8", "#f0ece4", "#8a6848")
# A creature's own colour is multiplied by one of these.
_COATS = ("#ffffff", "#ffe2b0", "#c0a488", "#c4d4ff", "#b4b4b4", "#908890")
_PALE = "#f7eee5"
# These are the ids of groups in `extras.svg`.
_HEADGEAR = (None, "headband", "cap", "hat", "hood", "beret")
_HUES = 12
# Any number would do. With this one, the example creatures look clearly unlike each other in every language.
_SALT = 1297389


class _Wearer(NamedTuple):
    """A `_Wearer` describes a figure that can wear headgear."""

    # This SVG transform moves the headgear from the man's head to this figure's.
    placing: str
    headgear: Sequence[str | None] = (None, "headband", "cap")
    # These are the greys in which a human's hair is drawn. The first is the main grey.
    hair: tuple[str, ...] = ()


_WEARERS = {
    "man": _Wearer("translate(0 0)", _HEADGEAR, ("#808080", "#b8b8b8")),
    "woman": _Wearer("translate(-6 -5)", _HEADGEAR, ("#858585", "#6b6b6b", "#5c5c5c")),
    "goblin": _Wearer("translate(336 122) scale(1.75 1.3) translate(-295 -88)"),
    "brute": _Wearer("translate(495 116) scale(1.7 1.2) translate(-295 -88)"),
}


class Face(NamedTuple):
    """A `Face` holds the colours and the headgear with which a figure's head is drawn."""

    # This is the hue of the background, in degrees.
    hue: int
    skin: str
    hair: str = ""
    cloth: str = ""
    headgear: str | None = None


def _multiplied(colour: str, by: str, gain: float = 1) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(by[1:]), strict=True)
    return "#" + bytes(min(round(a * b * gain / 255), 255) for a, b in channels).hex()


def face_for(name: str, figure: Figure | None) -> Face:
    """Return the face for a name, which should have no trailing number, since copies of a creature share a face."""
    draws = iter(sha256(f"{_SALT}{name}".encode(errors="replace")).digest())

    def one_of(options: Sequence[T]) -> T:
        return options[next(draws) % len(options)]

    hue, wearer = one_of(range(0, 360, 360 // _HUES)), _WEARERS.get(figure.id) if figure else None
    coat = _multiplied((figure and figure.colour) or _PALE, one_of(_COATS), 1.15)
    if wearer is None:
        return Face(hue, coat)
    skin, hair = (one_of(_SKINS), one_of(_HAIRS)) if wearer.hair else (coat, "")
    return Face(hue, skin, hair, one_of(_CLOTHS), one_of(wearer.headgear))


def _dye(part: Element, colour: str, hair: str = "", hair_greys: Sequence[str] = ()) -> None:
    """Multiply every grey of a drawing's part by a colour, but for the `hair_greys`, which take the colour `hair`."""
    for shape in part.iter():
        is_hair = shape.get("fill") in hair_greys or (shape.get("fill") == "none" and shape.get("stroke") in hair_greys)
        for paint in ("fill", "stroke"):
            if re.fullmatch("#[0-9a-f]{6}", grey := shape.get(paint, "")):
                gain = 255 / int(hair_greys[0][1:3], 16) if is_hair else 1
                shape.set(paint, _multiplied(grey, hair if is_hair else colour, gain))


def dressed(figure: Figure, parts: dict[str, Element], face: Face) -> list[Element]:
    """Colour the parts of a figure's drawing in place, and return them followed by the face's headgear."""
    wearer = _WEARERS.get(figure.id)
    for name, part in parts.items():
        if wearer and name == "head":
            _dye(part, face.skin, face.hair, wearer.hair)
        else:
            _dye(part, face.cloth if face.hair else face.skin)
    if wearer is None or face.headgear is None:
        return list(parts.values())
    source = (assets.ROOT / "faces" / "extras.svg").read_text("utf-8").replace(f' xmlns="{NAMESPACE}"', "")
    extras, worn = {each.get("id"): each for each in fromstring(source)}, Element("g", transform=wearer.placing)
    _dye(extras[face.headgear], face.cloth)
    worn.append(extras[face.headgear])
    return [*parts.values(), worn]
