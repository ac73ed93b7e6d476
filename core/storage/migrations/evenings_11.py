"""This module migrates a session from version 11 to 12, in which a session has an id for its campaign to know it by."""

from hashlib import sha256

from core.base.codec import encode
from core.storage.formats import Tables, document, header_of, with_header

_ID_DIGITS = 32


def session(tables: Tables) -> Tables:
    """Return a session's tables with an id, which is made from the parts that never change.

    An old file that is read without being saved thus has the same id each time, however far it has been played.
    """
    beginning = encode([header_of(tables).get("start"), tables.get("log", {}).get("1")])
    return with_header(tables, document({"id": sha256(beginning).hexdigest()[:_ID_DIGITS], "follows": None}))
