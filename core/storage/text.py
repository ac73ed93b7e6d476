"""Text from bytes that someone else's program saved."""

from core.errors import InputError
from core.i18n import _


def text_of(data: bytes) -> str:
    # Imported here, since the window starts without it.
    import charset_normalizer

    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"], threshold=10
    ).best()
    if match is None:
        raise InputError(_("This is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252."))
    return str(match)
