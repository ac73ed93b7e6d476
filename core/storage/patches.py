"""This module stores the difference between two states as a patch, and applies such patches.

A patch only assigns values, so opening a session rolls no dice and applies no rules. It is one of three things:
`[value]` assigns, `[]` removes a key or resets a field, and an object holds a patch for each field or key that changed.
New keys go last, so a mapping whose order changes in any other way is assigned whole.
"""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from msgspec import Raw, Struct
from msgspec.structs import asdict, fields

from core.base.codec import Codec, convert, encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.overlay import Overlay, as_dict

Patch = dict[Any, "Patch"] | list[object]
_EditOrAssignment = dict[str, Raw] | list[Raw]
_GONE: Any = object()


def _keeps_order(old: Mapping[Any, object], new: Mapping[Any, object]) -> bool:
    keys, new_keys = list(old), list(new)
    return keys == new_keys or [key for key in dict.fromkeys(keys + new_keys) if key in new] == new_keys


def difference(old: object, new: object) -> Patch:
    """Return the patch that turns `old` into `new`, or `{}` if nothing differs. Both may be typed or plain JSON."""
    if isinstance(old, Struct) and isinstance(new, Struct) and type(old) is type(new):
        before, after = asdict(old), asdict(new)
    elif isinstance(old, dict | Overlay) and isinstance(new, dict | Overlay) and _keeps_order(old, new):
        before, after = as_dict(old), as_dict(new)
    else:
        # Equality alone would miss the order of a mapping inside.
        return {} if old == new and encode(old) == encode(new) else [new]
    patch: dict[Any, Patch] = {key: [] for key in before if key not in after}
    for key, value in after.items():
        if (earlier := before.get(key, _GONE)) is not value and (inner := difference(earlier, value)):
            patch[key] = inner
    return patch


class _Kinds(NamedTuple):
    """`_Kinds` holds the types of a struct's fields, or of a mapping's keys and values."""

    of_fields: dict[str, Any] = {}
    of_keys: Any = None
    of_entries: Any = None


@cache
def _kinds_within(kind: Any, holder: type) -> _Kinds:
    if get_origin(kind) is Annotated:
        return _kinds_within(get_args(kind)[0], holder)
    if get_origin(kind) in (Union, UnionType):
        members = ((get_args(each)[0] if get_origin(each) is Annotated else each) for each in get_args(kind))
        return _kinds_within(next(each for each in members if issubclass(holder, get_origin(each) or each)), holder)
    if issubclass(holder, Struct):
        return _Kinds({field.name: field.type for field in fields(kind)})
    return _Kinds({}, *get_args(kind))


@cache
def _key(text: str, kind: Any) -> Any:
    return convert(text, kind)


def _with_fields(old: Struct, edits: Mapping[str, Raw], kinds: _Kinds, codec: Codec) -> Struct:
    values = asdict(old)
    for name, patch in edits.items():
        if name not in values:
            raise InputError(_("There is no field called “{name}”.").format(name=name))
        values[name] = _patched(values[name], patch, kinds.of_fields[name], codec)
        if values[name] is _GONE:
            del values[name]
    try:
        return type(old)(**values)
    except TypeError as error:
        raise InputError(_("This is required."), next(name for name in edits if name not in values)) from error


def _with_entries(old: Mapping[Any, Any], edits: Mapping[str, Raw], kinds: _Kinds, codec: Codec) -> Mapping[Any, Any]:
    changes = {}
    for text, patch in edits.items():
        key = _key(text, kinds.of_keys)
        changes[key] = value = _patched(old.get(key), patch, kinds.of_entries, codec)
        if len(edits) == 1 and value is not _GONE:
            return {**old, key: value} if isinstance(old, dict) else Overlay(old, key, value)
    return {key: value for key, value in (as_dict(old) | changes).items() if value is not _GONE}


def _patched(old: Any, patch: Raw, kind: Any, codec: Codec) -> Any:
    parts = codec.decode(patch, _EditOrAssignment)
    if isinstance(parts, list):
        return codec.decode(parts[0], kind) if parts else _GONE
    if isinstance(old, Struct):
        return _with_fields(old, parts, _kinds_within(kind, type(old)), codec)
    if isinstance(old, dict | Overlay):
        return _with_entries(old, parts, _kinds_within(kind, dict), codec)
    raise InputError(_("This must be a list."), "patch")


def patched(old: Any, patch: Raw, kind: Any, codec: Codec) -> Any:
    """Return a value of type `kind` with a patch applied. Raise `InputError` if a new value has the wrong type."""
    new = _patched(old, patch, kind, codec)
    if new is _GONE:
        raise InputError(_("This must not be empty."), "patch")
    return new
