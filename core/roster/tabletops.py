"""Characters from CCFOLIA and Udonarium, which are lists of labelled values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec import Struct

from core.bodies import BodyPlan
from core.codec import convert
from core.errors import InputError
from core.games.registry import TABLETOP_GAME
from core.i18n import _, listed, pgettext
from core.numbers import plain
from core.roster.cells import Marks, Typed
from core.roster.headers import Headers
from core.roster.sheet_builder import Roster, SheetBuilder, roster_of
from core.roster.vocabulary import folded
from core.roster_columns import COUNT, SHEET, Column, Holds
from core.session.party import require_room

_JAPANESE_MARKS = Marks(".", ",")
_NAME = Column("name", Holds.TEXT, "name")
_ATTACK_NAME = Column("attack", Holds.TEXT, "name", "attacks")
_HP_NOW = Column("hp_now", Holds.WHOLE, "hp_now")


class _Labelled(NamedTuple):
    """A resource has a present value in `now`, and its maximum in `value`."""

    label: str
    value: str
    now: str | None = None


class _Character(NamedTuple):
    name: str
    values: list[_Labelled]
    unused: list[str]
    # The name, less its ending, of its picture in a zip.
    picture: str = ""


def _is_usable(column: Column | None, value: str) -> bool:
    """Other games' sheets use words such as type or notes in their own ways, so those are not taken."""
    if column is None or not value or column.part not in (SHEET, "attacks") or column.field in (COUNT, "name"):
        return False
    return column.holds in (Holds.WHOLE, Holds.RANGE) or column.field in ("body", "side")


def _builder(character: _Character, headers: Headers, bodies: Mapping[str, BodyPlan]) -> SheetBuilder:
    name = character.name or _("Unnamed")
    builder, taken, unused = SheetBuilder(TABLETOP_GAME, bodies, name), set[Column](), []
    builder.take(_NAME, name, _JAPANESE_MARKS, name[:40])
    hp_first = sorted(character.values, key=lambda each: not (each.now is not None and folded(each.label) == "hp"))
    for label, value, now in hp_first:
        column, place = headers.column(label), listed([name, label])
        if column is None or column in taken or not _is_usable(column, value):
            unused.append(label)
            continue
        if column.part != SHEET and all(each.part == SHEET for each in taken):
            builder.begin(column.part, place)
            builder.take(_ATTACK_NAME, pgettext("the name of an attack", "Attack"), _JAPANESE_MARKS, place)
        taken.add(column)
        builder.take(column, value if column.field == "hp" else now or value, _JAPANESE_MARKS, place)
        if column.field == "hp" and now:
            builder.take(_HP_NOW, now, _JAPANESE_MARKS, place)
    if ignored := [label for label in dict.fromkeys([*unused, *character.unused]) if label]:
        builder.warnings.append(_("{name}: ignored {labels}").format(name=name, labels=listed(ignored)))
    return builder


def _roster(characters: list[_Character], bodies: Mapping[str, BodyPlan], warnings: list[str]) -> Roster:
    require_room(len(characters))
    headers = Headers(TABLETOP_GAME, bodies)
    return roster_of([_builder(each, headers, bodies) for each in characters], [], warnings)


class _CcfoliaValue(Struct):
    label: Any = None
    value: Any = None
    max: Any = None


class _CcfoliaData(Struct):
    name: Any = None
    status: list[_CcfoliaValue] | None = None
    params: list[_CcfoliaValue] | None = None


class _Ccfolia(Struct):
    kind: Literal["character"]
    data: dict[str, Any] = {}


def _cell(value: object) -> str:
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return Typed(value)
    return value.strip() if isinstance(value, str) else ""


def _resource(label: str, maximum: str, now: str) -> _Labelled:
    """Generators give a maximum of 0 where they mean that there is none."""
    return _Labelled(label, maximum if plain(maximum).strip("0.") else now, now or maximum)


def read_ccfolia(text: str, bodies: Mapping[str, BodyPlan]) -> Roster:
    try:
        fields = msgspec.json.Decoder(float_hook=Decimal).decode(text)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise InputError(_("This is not valid JSON ({reason}).").format(reason=error)) from error
    fields = convert(fields, _Ccfolia).data
    data = convert(fields, _CcfoliaData)
    values = [_resource(_cell(each.label), _cell(each.max), _cell(each.value)) for each in data.status or ()]
    values += (_Labelled(_cell(each.label), _cell(each.value)) for each in data.params or ())
    unused = [key for key, value in fields.items() if value and key not in data.__struct_fields__]
    return _roster([_Character(_cell(data.name), values, unused)], bodies, [])


def _udonarium_character(element: Element) -> _Character:
    pictures = {each for image in element.iterfind("data/data[@name='image']") for each in image.iter()}
    name, values = "", []
    for data in element.iter("data"):
        label, text = data.get("name", ""), (data.text or "").strip()
        # Its size is a footprint on the map.
        if len(data) or data in pictures or label == "size":
            continue
        if label == "name" and not name:
            name = text
        elif data.get("type") == "numberResource":
            values.append(_resource(label, text, data.get("currentValue", "").strip()))
        elif text:
            values.append(_Labelled(label, text))
    identifier = element.findtext("data/data[@name='image']/data[@name='imageIdentifier']", "")
    return _Character(name, values, [], identifier.strip())


def _character_elements(documents: Iterable[str | bytes]) -> Iterator[Element]:
    for xml in documents:
        try:
            root = fromstring(xml)
        except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
            raise InputError(_("This is not valid XML ({reason}).").format(reason=error)) from error
        if root.tag == "character":
            yield root
        elif root.tag == "room":
            yield from root.iterfind("character")


def read_udonarium(
    documents: Iterable[str | bytes], bodies: Mapping[str, BodyPlan], pictures: Mapping[str, Callable[[], bytes]]
) -> Roster:
    """Only `pictures` are used. An address in a character's place of one is never fetched."""
    living, deleted = [], []
    for element in _character_elements(documents):
        character = _udonarium_character(element)
        if element.get("location.name") == "graveyard":
            deleted.append(character.name)
        else:
            living.append(character)
    warnings = [_("In the graveyard, and left out: {names}").format(names=listed(deleted))] if deleted else []
    brought = {index: pictures[each.picture] for index, each in enumerate(living) if each.picture in pictures}
    return _roster(living, bodies, warnings)._replace(pictures=brought)
