"""Text from bytes that someone else's program saved."""

from core.errors import InputError
from core.i18n import _


def text_of(data: bytes) -> str:
    # Imported here, since the window starts without it.
    import charset_normalizer

    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"], threshold=10)
    # They come best first, but by its measure a few accents in UTF-8 can read better as half-width katakana.
    match = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        raise InputError(_("This is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252."))
    return str(match)
