"""This module decodes text files that another program saved, in an encoding that is given or detected."""

from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _

# This maps Python's name for each encoding to the name that the user sees.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp932": "Shift-JIS",
    "euc_jp": "EUC-JP",
    "cp1252": "Windows-1252",
    "cp850": "DOS-850",
    "cp437": "DOS-437",
    "mac_roman": "Mac Roman",
}
_DETECTABLE_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp932", "cp1252"]


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")


def detect_and_decode(data: bytes) -> Decoded:
    # The library is imported here so that the window can start without loading it.
    import charset_normalizer

    # A table of numbers has too few words to judge an encoding by, and judging by words misreads even UTF-8. Given a
    # one-byte sample, the library takes the strictest encoding in which the whole file is valid.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=_DETECTABLE_ENCODINGS, threshold=10
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(_("This is not text in UTF-8, UTF-16, Shift-JIS or Windows-1252."))
    return Decoded(str(match), match.encoding.replace("ascii", "utf_8"))


def decode_as(data: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeDecodeError as error:
        message = _("Line {line} is not text in {encoding}.")
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(message.format(line=line, encoding=ENCODINGS[encoding])) from error
