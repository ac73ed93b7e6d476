"""The difference between two states, as a JSON Merge Patch (RFC 7386).

A patch only assigns. So reopening a session neither rolls nor judges, and a later fix to a rule cannot rewrite
an old fight.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, get_args, get_origin

from msgspec import Raw, Struct
from msgspec.structs import fields, replace

from core.codec import convert, decode
from core.errors import InputError
from core.i18n import _

_NULL = Raw(b"null")


def difference(old: Any, new: Any) -> Any:
    """The patch that turns `old` into `new`, which must be two structs of one type or two mappings."""
    if isinstance(new, Struct):
        pairs = [(name, getattr(old, name), getattr(new, name)) for name in new.__struct_fields__]
    else:
        pairs = [(key, old.get(key), new.get(key)) for key in {**old, **new}]
    patch = {}
    for key, before, after in pairs:
        if before is after:
            continue
        if isinstance(before, Struct | dict) and type(before) is type(after):
            if inner := difference(before, after):
                patch[key] = inner
        elif before != after:
            patch[key] = after
    return patch


@cache
def _field_kinds(kind: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(kind)}


@cache
def _entry_kinds(kind: Any) -> tuple[Any, ...]:
    return get_args(get_args(kind)[0] if get_origin(kind) is Annotated else kind)


@cache
def _key(text: str, kind: Any) -> Any:
    return convert(text, kind)


def _patched_struct(old: Struct, changes: Mapping[str, Raw], kind: Any) -> Struct:
    kinds = _field_kinds(kind)
    for name in changes.keys() - kinds.keys():
        raise InputError(_("There is no field called “{name}”.").format(name=name))
    return replace(old, **{name: patched(getattr(old, name), raw, kinds[name]) for name, raw in changes.items()})


def _patched_mapping(old: Mapping[Any, Any], changes: Mapping[str, Raw], kind: Any) -> dict[Any, Any]:
    key_kind, value_kind = _entry_kinds(kind)
    new = dict(old)
    for text, raw in changes.items():
        key = _key(text, key_kind)
        if raw == _NULL:
            new.pop(key, None)
        else:
            new[key] = patched(old.get(key), raw, value_kind)
    return new


def patched(old: Any, patch: Raw, kind: Any) -> Any:
    """Applies a patch to a value of type `kind`, checking each new value against the type of its place."""
    if isinstance(old, Struct):
        return _patched_struct(old, decode(patch, dict[str, Raw]), kind)
    if isinstance(old, dict):
        return _patched_mapping(old, decode(patch, dict[str, Raw]), kind)
    return decode(patch, kind)
