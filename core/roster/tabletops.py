"""This module imports characters from the virtual tabletops CCFOLIA and Udonarium, as lists of labelled values."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec import Struct

from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _, listed, listed_briefly
from core.base.numbers import plain
from core.games.roster_columns import COUNT, COUNTER, HP_NOW, NAME, SHEET, CellKind, Column
from core.roster.cells import Marks, current_and_maximum
from core.roster.gathering import roster_of
from core.roster.grid import NumberCell
from core.roster.headers import Headers, missing_column_message
from core.roster.result import Roster, RosterError, at_place, excerpt, require_few_sheets
from core.roster.sheet_builder import Place, SheetBuilder
from core.roster.vocabulary import folded

_JAPANESE_MARKS = Marks(".", ",")
_ROOT_TAG = re.compile(rb"<([\w-]+)")
# XML forbids these control characters, but Udonarium writes out whatever was pasted into it.
_CONTROL_BYTES = bytes({*range(32)} - {*b"\t\n\r"})
_CONTROLS = re.compile(f"[{_CONTROL_BYTES.decode()}]")


class _Labelled(NamedTuple):
    """A `_Labelled` is one value, with its label, of a character imported from CCFOLIA or Udonarium.

    A resource, such as HP, has its current value in `now` and its maximum in `value`.
    """

    label: str
    value: str
    now: str | None = None
    group: str = ""
    # This is a resource as a counter's cell would have it, such as `3/5`. It is empty if there is no maximum.
    as_counter: str = ""


class _Character(NamedTuple):
    name: str
    values: list[_Labelled]
    unused: list[str]
    # This is the file name, without its suffix, of the character's picture in a zip.
    picture: str = ""


def _is_usable(column: Column, value: str) -> bool:
    """Return whether a CCFOLIA or Udonarium value may fill the column that its label matches, unasked.

    Other games' sheets use labels such as "type" or "notes" in their own ways, so only numbers, ranges, the body plan
    and the side are taken.
    """
    if not value or column.part not in (SHEET, "attacks") or column.field in (COUNT, "name"):
        return False
    return column.holds in (CellKind.WHOLE, CellKind.RANGE) or column.field in ("body", "side")


def _columns(values: list[_Labelled], headers: Headers) -> tuple[dict[Column, _Labelled], list[str]]:
    """Return an imported character's values keyed by the `Column` that each fills, and the labels of the others.

    If several values fit one column, a label that the GM has explained wins, and after that a resource called HP. A
    resource that has a maximum and fits no column becomes a counter.
    """

    def rank(each: _Labelled) -> tuple[bool, bool]:
        return not headers.is_set_by_gm(each.label), not (each.now is not None and folded(each.label) == "hp")

    ranked, used, unused = sorted(values, key=rank), dict[Column, _Labelled](), []
    for each, column in zip(ranked, headers.columns([each.label for each in ranked]), strict=True):
        is_unknown = not column and each.label and not headers.is_set_by_gm(each.label)
        if is_unknown and current_and_maximum(each.as_counter, may_exceed=True):
            column = COUNTER._replace(key=each.label)
        allowed = column and (_is_usable(column, each.value) or (headers.is_set_by_gm(each.label) and each.value))
        if column and allowed and column not in used:
            used[column] = each
            headers.seen[each.label] = column
        else:
            unused.append(each.label or each.value)
            headers.seen.setdefault(each.label, None)
    headers.seen.pop("", None)
    return used, unused


def _builder(name: str, used: dict[Column, _Labelled], headers: Headers) -> SheetBuilder:
    builder = SheetBuilder(headers, excerpt(name))

    def take(column: Column, label: str, cell: str) -> None:
        owner, field = excerpt(name), excerpt(label)
        builder.take(column, cell, _JAPANESE_MARKS, Place(listed([owner, field]), owner, field))

    take(NAME, NAME.word, name)
    for part in {column.part for column in used} - {SHEET}:
        builder.begin(part)
    for column, (label, value, now, _group, as_counter) in used.items():
        if column.word == COUNTER.word and current_and_maximum(as_counter):
            take(column, label, as_counter)
            continue
        take(column, label, value if column.field == "hp" else now or value)
        if column.field == "hp" and now:
            take(HP_NOW, label, now)
        elif now and plain(now) != plain(value):
            told = _("Its present value {now} was taken, and not its maximum {maximum}.")
            place = listed([excerpt(name), excerpt(label)])
            builder.warnings.append(at_place(place, told.format(now=excerpt(now), maximum=excerpt(value))))
    if len(groups := list(dict.fromkeys(each.group for column, each in used.items() if column.part != SHEET))) > 1:
        told = _("One attack was put together from the groups {groups}.").format(groups=listed(map(excerpt, groups)))
        builder.warnings.append(at_place(excerpt(name), told))
    return builder


def _has_hit_points(used: dict[Column, _Labelled]) -> bool:
    """Return whether a CCFOLIA or Udonarium character has hit points other than 0, and so is a combatant.

    A door or a chest has none, or has 0 if its maker could not remove the field.
    """
    return any(column.field == "hp" and plain(each.value).strip("0.") for column, each in used.items())


def _roster(
    characters: list[_Character], headers: Headers, warnings: list[str], pictures: Mapping[str, Callable[[], bytes]]
) -> Roster:
    require_few_sheets(len(characters))
    builders, lacks = list[SheetBuilder](), []
    # Characters are grouped by their ignored labels, since a room's characters mostly have the same labels.
    ignored: dict[str, list[str]] = {}
    for character in characters:
        name, (used, unused) = character.name or _("Unnamed"), _columns(character.values, headers)
        if not _has_hit_points(used):
            labels = [each.label for each in character.values]
            lacks.append((excerpt(name), missing_column_message(headers.required[-1], labels)))
            continue
        builders.append(builder := _builder(name, used, headers))
        builder.picture = pictures.get(character.picture)
        if labels := [excerpt(label) for label in dict.fromkeys([*unused, *character.unused]) if label]:
            ignored.setdefault(listed_briefly(labels), []).append(excerpt(name))
    if lacks and not builders:
        raise RosterError([at_place(*each) for each in lacks])
    left_out = (_("{name} was left out. {reason}").format(name=name, reason=reason) for name, reason in lacks)
    message = _("{name}: ignored {labels}")
    lines = (message.format(name=listed_briefly(names), labels=labels) for labels, names in ignored.items())
    return roster_of(builders, [], [*left_out, *warnings, *lines])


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
        return NumberCell(value)
    return "" if value is None else str(value).strip()


def _resource(label: str, maximum: str, now: str) -> _Labelled:
    """Return a resource, such as HP, with its current value and its maximum.

    Character generators write 0 for "no maximum", and then the current value serves as the maximum.
    """
    now = now or maximum
    if plain(maximum).strip("0."):
        return _Labelled(label, maximum, now, as_counter=f"{now}/{maximum}")
    return _Labelled(label, now, now)


def read_ccfolia(text: str, headers: Headers) -> Roster:
    try:
        fields = msgspec.json.Decoder(float_hook=Decimal).decode(text)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        raise InputError(_("This is not valid JSON ({reason}).").format(reason=error)) from error
    fields = convert(fields, _Ccfolia).data
    data = convert(fields, _CcfoliaData)
    values = [_resource(_cell(each.label), _cell(each.max), _cell(each.value)) for each in data.status or ()]
    values += (_Labelled(_cell(each.label), _cell(each.value)) for each in data.params or ())
    unused = [key for key, value in fields.items() if value and key not in data.__struct_fields__]
    return _roster([_Character(_cell(data.name), values, unused)], headers, [], {})


def _udonarium_character(element: Element) -> _Character:
    pictures = {each for image in element.iterfind("data/data[@name='image']") for each in image.iter()}
    groups = {child: parent.get("name", "") for parent in element.iter("data") for child in parent}
    name, values = "", []
    unused = [child.tag for child in element if child.tag != "data" and (child.text or "").strip()]
    for data in element.iter("data"):
        label, text = data.get("name", ""), (data.text or "").strip()
        if len(data) or data in pictures:
            continue
        if label == "size":
            # The size is a footprint on Udonarium's own map, and not the size on a sheet.
            unused.append(label)
        elif label == "name" and not name:
            name = text
        elif data.get("type") == "numberResource":
            values.append(
                _resource(label, text, data.get("currentValue", "").strip())._replace(group=groups.get(data, ""))
            )
        elif text:
            values.append(_Labelled(label, text, group=groups.get(data, "")))
    identifier = element.findtext("data/data[@name='image']/data[@name='imageIdentifier']", "")
    return _Character(name, values, unused, identifier.strip())


def is_room_or_character(start: bytes) -> bool:
    """Return whether the first bytes of an XML document show a Udonarium room or character.

    Looking only at the start avoids unpacking a room's chat, which may be huge or invalid XML.
    """
    root = _ROOT_TAG.search(start)
    return root is not None and root[1] in (b"room", b"character")


def _objects(documents: Iterable[str | bytes]) -> Iterator[Element]:
    for xml in documents:
        try:
            root = fromstring(_CONTROLS.sub("", xml) if isinstance(xml, str) else xml.translate(None, _CONTROL_BYTES))
        except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
            raise InputError(_("This is not valid XML ({reason}).").format(reason=error)) from error
        yield from root if root.tag == "room" else [root]


def read_udonarium(
    documents: Iterable[str | bytes], headers: Headers, pictures: Mapping[str, Callable[[], bytes]]
) -> Roster:
    """Read a roster from Udonarium's XML documents. Portraits come only from `pictures`: a URL is never fetched."""
    living, deleted, others = [], [], dict[str, None]()
    for element in _objects(documents):
        if element.tag != "character":
            others[excerpt(element.tag)] = None
        elif element.get("location.name") == "graveyard":
            deleted.append(excerpt(_udonarium_character(element).name))
        else:
            living.append(_udonarium_character(element))
    messages = {_("In the graveyard, and left out: {names}"): deleted, _("Not characters: {names}"): list(others)}
    warnings = [message.format(names=listed_briefly(names)) for message, names in messages.items() if names]
    return _roster(living, headers, warnings, pictures)
