"""Text from bytes that someone else's program saved."""

from core.errors import InputError
from core.i18n import _

_MULTI_BYTE_WEIGHT = 5


def text_of(data: bytes) -> str:
    # Imported here, since the window starts without it.
    import charset_normalizer

    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"], threshold=10)
    # Its own ranking goes by words, which a table of figures lacks, and so turns a few Japanese names into accents.
    match = min(readings, key=lambda each: each.chaos - _MULTI_BYTE_WEIGHT * each.multi_byte_usage, default=None)
    if match is None or "\0" in str(match):
        raise InputError(_("This is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252."))
    return str(match)
