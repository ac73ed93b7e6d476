"""This module remembers what the GM said that columns mean, so that a later version of a roster is read alike."""

from collections.abc import Mapping

from core.roster.headers import Headers, header_for
from core.roster.result import Meanings

# These limits keep the settings file small.
_MOST_KEPT = 40
_LONGEST = 40


def meanings_to_remember(earlier: Mapping[str, str], gm_meanings: Meanings, headers: Headers) -> dict[str, str]:
    """Return the `earlier` meanings updated with the GM's new ones, as a map from their header to Kyusho's English one.

    A header that Kyusho already knows is left out, so that it has its usual meaning in the next file.
    """
    unknown = {header: column for header, column in gm_meanings.items() if not headers.is_known(header)}
    kept = {header: meant for header, meant in earlier.items() if header not in unknown}
    kept |= {
        header: header_for(column, "en") for header, column in unknown.items() if column and len(header) <= _LONGEST
    }
    return dict(list(kept.items())[-_MOST_KEPT:])


def remembered_meanings(remembered: Mapping[str, str], headers: Headers) -> Meanings:
    return {header: column for header, meant in remembered.items() if (column := headers.column(meant))}
