"""This module defines the immutable base class of all state, and the limits on names, notes and lists."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _

# mypy checks the fields that are given to the standard library's `replace`, and not those given to msgspec's.
if TYPE_CHECKING:
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace  # noqa: TID251

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH, pattern=r"\A(?=.*\S)[^\x00-\x1f]*\Z")]
Note = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]
SHORT_LIST = Meta(max_length=limits.LIST_LENGTH)


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A `Value` is an immutable record, which the history's states can share. Decoding refuses unknown fields."""


def require_distinct(names: list[str], collection: str, field: str = "name") -> None:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            raise InputError(
                _("The name “{name}” is used twice.").format(name=name), f"{collection}[{index}].{field}".rstrip(".")
            )
        seen.add(name)


def require_at_most(entries: int, limit: int, field: str = "") -> None:
    if entries > limit:
        raise InputError(_("This may have {limit} entries at most.").format(limit=limit), field)
