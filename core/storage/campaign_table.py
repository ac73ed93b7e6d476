"""This module stores a session's own id, and the records of its campaign's earlier evenings, in the session's file.

The records are kept apart from the history and are compressed, since every save writes them again. They are not
unpacked until they are wanted, so that a long campaign slows neither opening nor saving.
"""

import zlib
from contextlib import suppress

from core.base import limits
from core.base.codec import decode, encode
from core.base.errors import InputError
from core.model.evenings import Campaign, Evening
from core.storage.formats import CAMPAIGN_TABLE, Tables, document, field_of, header_of, table_of


def has_earlier_evenings(tables: Tables) -> bool:
    return bool(tables.get(CAMPAIGN_TABLE))


def campaign_in(tables: Tables) -> Campaign:
    """Return the campaign that a session's tables hold. A damaged record is counted and left out."""
    header, stored, earlier = header_of(tables), tables.get(CAMPAIGN_TABLE, {}), list[Evening]()
    room = limits.FILE_BYTES
    for each in stored.values():
        with suppress(InputError, zlib.error):
            # A record that would take the campaign past the size of a whole file is cut short, and so is damaged.
            content = zlib.decompressobj().decompress(field_of(each, "evening", bytes), max(room, 1))
            room -= len(content)
            earlier.append(decode(content, Evening))
    evening_id, follows = field_of(header, "id", str), field_of(header, "follows", str | None)
    # A damaged record is gone once the table is written again, but the evening after it still names it.
    lost = {follows, *(each.follows for each in earlier)} - {None, *(each.id for each in earlier)}
    return Campaign(evening_id, follows, tuple(earlier), max(len(stored) - len(earlier), len(lost)))


def store_evenings(tables: Tables, earlier: tuple[Evening, ...]) -> None:
    if earlier:
        tables[CAMPAIGN_TABLE] = table_of(document({"evening": zlib.compress(encode(each))}) for each in earlier)
