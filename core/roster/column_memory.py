"""What the GM has said of columns, kept so that next week's version of a bestiary is read in the same way."""

from collections.abc import Mapping

from core.roster.headers import Headers, header_for
from core.roster.result import Meanings

# The settings are a small file.
_MOST_KEPT = 40
_LONGEST = 40


def to_remember(earlier: Mapping[str, str], said: Meanings, headers: Headers) -> dict[str, str]:
    """By header, the one that we would write. A header that we know means the usual thing in the next file."""
    unknown = {header: column for header, column in said.items() if not headers.is_known(header)}
    kept = {header: meant for header, meant in earlier.items() if header not in unknown}
    kept |= {
        header: header_for(column, "en") for header, column in unknown.items() if column and len(header) <= _LONGEST
    }
    return dict(list(kept.items())[-_MOST_KEPT:])


def recalled(remembered: Mapping[str, str], headers: Headers) -> Meanings:
    return {header: column for header, meant in remembered.items() if (column := headers.column(meant))}
