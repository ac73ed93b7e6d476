"""This module takes a draft from version 6 to 7.

Up to version 6, digits could set how many of a mob attack a target, and an attack kept the number typed so far.
"""

from typing import Any

from core.base.codec import decode, encode
from core.storage.migrations.draft_5 import modes_in
from core.storage.migrations.files_1 import reading


def draft(old: bytes) -> bytes:
    fields: dict[str, Any] = decode(old, dict[str, Any])
    with reading("draft", 1):
        for mode in modes_in(fields):
            mode.pop("count", None)
    return encode(fields)
