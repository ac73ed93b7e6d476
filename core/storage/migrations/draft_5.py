"""This module takes a draft from version 5 to 6.

Up to version 5, a Combattimenti distance of 1 among the GM's choices meant the usual distance. Version 6 leaves it out.
"""

from typing import Any

from core.base.codec import decode, encode
from core.storage.migrations.files_1 import reading


def modes_in(draft_fields: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the JSON of a draft's present mode and of each mode that an undo has interrupted."""
    return [draft_fields.get("mode", {}), *(each["mode"] for each in draft_fields.get("interrupted", ()))]


def draft(old: bytes) -> bytes:
    fields: dict[str, Any] = decode(old, dict[str, Any])
    with reading("draft", 1):
        for mode in modes_in(fields):
            if mode.get("choices", {}).get("distance") == "1":
                del mode["choices"]["distance"]
    return encode(fields)
