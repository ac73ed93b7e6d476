"""This module reads a session as an evening of a campaign, with what is needed to recognise its file again."""

import zlib
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.base.codec import encode
from core.model.evenings import Campaign, Source
from core.session.history import History
from core.storage.campaign_table import campaign_in
from core.storage.formats import Tables, field_of
from core.storage.records import LOG_TABLE, SESSION

# Two evenings that were played apart are all but sure to differ within this many rolls.
_ROLLS_COMPARED = 4


class SavedEvening(NamedTuple):
    """A `SavedEvening` is a session as its file held it at one time: its history, its campaign and where it was."""

    history: History
    campaign: Campaign
    source: Source


def source_of(path: Path, data: bytes, tables: Tables) -> Source:
    log = tables.get(LOG_TABLE, {})
    rolls = (field_of(each, "dice", dict[str, int]) for each in log.values() if "dice" in each)
    first_rolls = tuple(zlib.crc32(encode(list(each.values()))) for each in islice(rolls, _ROLLS_COMPARED))
    return Source(str(path.resolve()), len(data), len(log), first_rolls)


def read_evening(path: Path) -> SavedEvening:
    """Return a session with its campaign, without locking its file."""
    loaded = SESSION.load(path)
    return SavedEvening(loaded.content, campaign_in(loaded.tables), source_of(path, loaded.data, loaded.tables))
