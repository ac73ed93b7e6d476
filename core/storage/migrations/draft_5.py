"""This module takes a draft from version 5 to 6.

Up to version 5, a Combattimenti distance of 1 among the GM's choices meant the usual distance. Version 6 leaves it out.
"""

from typing import Any

from core.base.codec import decode, encode
from core.storage.migrations.files_1 import reading


def draft(old: bytes) -> bytes:
    fields: dict[str, Any] = decode(old, dict[str, Any])
    with reading("draft", 1):
        for mode in (fields.get("mode", {}), *(each["mode"] for each in fields.get("interrupted", ()))):
            if mode.get("choices", {}).get("distance") == "1":
                del mode["choices"]["distance"]
    return encode(fields)
