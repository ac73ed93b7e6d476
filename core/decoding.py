"""Text from bytes that someone else's program saved."""

from core.errors import InputError
from core.i18n import _

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp932", "cp1252"]


def text_of(data: bytes) -> str:
    # Imported here, since the window starts without it.
    import charset_normalizer

    # A table of figures has too few words to judge an encoding by, and judging by them misreads even UTF-8.
    # Given a one-byte sample, the library takes the strictest encoding in which the whole file is valid.
    match = charset_normalizer.from_bytes(data, steps=1, chunk_size=1, cp_isolation=_ENCODINGS, threshold=10).best()
    if match is None or "\0" in str(match):
        raise InputError(_("This is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252."))
    return str(match)
