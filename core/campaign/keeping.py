"""This module carries a campaign's records into the next session, adds older ones, and refreshes them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from core.base.errors import FileError, InputError
from core.base.i18n import _
from core.base.values import replace
from core.campaign.recording import record_of
from core.model.evenings import Campaign, Evening
from core.storage.records import new_evening_id
from core.storage.saved_evening import SavedEvening, read_evening


def next_campaign(tonight: SavedEvening) -> Campaign:
    """Return the campaign of the session that follows `tonight`, in which tonight is the last of the earlier ones."""
    return Campaign(new_evening_id(), tonight.campaign.evening_id, (*tonight.campaign.earlier, record_of(tonight)))


def likely_paths(evening: Evening, folder: Path) -> list[Path]:
    """Return where an evening's file was, and its name in `folder`, since a campaign's files often move together."""
    # A Windows path splits at both kinds of slash, so it finds the name of a file that was saved on any system.
    return list(dict.fromkeys((Path(evening.source.path), folder / PureWindowsPath(evening.source.path).name)))


def _refreshed(evening: Evening, folder: Path) -> Evening | None:
    """Return a new record of an evening whose file has been played on, or None if no such file is found."""
    for path in likely_paths(evening, folder):
        with suppress(OSError, ValueError, FileError):
            if path.is_file() and path.stat().st_size != evening.source.size:
                saved = read_evening(path)
                # A file with a shorter log is an older copy, such as one that a sync client has brought back.
                if (
                    evening.is_of(saved.campaign.evening_id, saved.source)
                    and saved.source.records >= evening.source.records
                ):
                    return record_of(saved)
    return None


def changed_evenings(tonight: SavedEvening) -> list[Evening]:
    """Return a new record of each earlier evening whose file has changed. A missing or damaged file is passed over."""
    folder = Path(tonight.source.path).parent
    return list(filter(None, (_refreshed(each, folder) for each in tonight.campaign.earlier)))


def older_evenings(tonight: SavedEvening, path: Path) -> list[Evening]:
    """Return the record of an older session, after those that it carries. Raise `InputError` if it cannot be added."""
    saved, now = read_evening(path), tonight.history.state
    state, carried = saved.history.state, saved.campaign.earlier
    if state.system != now.system:
        raise InputError(_("“{name}” is a session of {game}.").format(name=path.name, game=state.game.labels.title()))
    if saved.campaign.evening_id == tonight.campaign.evening_id and saved.source.is_same_play(tonight.source):
        raise InputError(_("“{name}” is this evening, or a copy of it.").format(name=path.name))
    if any(each.is_of(tonight.campaign.evening_id, tonight.source) for each in carried):
        raise InputError(
            _("“{name}” is later than this evening. Open it, and add this one there.").format(name=path.name)
        )
    known = (each for each in tonight.campaign.earlier if each.is_of(saved.campaign.evening_id, saved.source))
    if any(each.source.records > saved.source.records for each in known):
        raise InputError(
            _("The campaign already has this evening, played further than in “{name}”.").format(name=path.name)
        )
    return [*carried, record_of(saved)]


def _place_for(evening: Evening, others: list[Evening]) -> int:
    """Return the index at which an evening belongs: before any that follows it, and otherwise by its date."""
    later = (index for index, each in enumerate(others) if each.follows == evening.id or each.date > evening.date)
    return next(later, len(others))


def with_evenings(earlier: Iterable[Evening], records: Iterable[Evening]) -> tuple[Evening, ...]:
    """Return the earlier evenings with more records. A record replaces one of the same evening, unless it is older."""
    evenings = list(earlier)
    for record in records:
        index = next((index for index, each in enumerate(evenings) if each.is_of(record.id, record.source)), None)
        if index is None:
            evenings.insert(_place_for(record, evenings), record)
        elif record.source.records >= evenings[index].source.records:
            known = evenings[index]
            evenings[index] = replace(record, is_left_out=known.is_left_out, settled_notes=known.settled_notes)
    return tuple(evenings)


def with_changes_taken_in(tonight: SavedEvening) -> SavedEvening:
    """Return a session with its earlier evenings refreshed from their files. Nothing is saved."""
    earlier = with_evenings(tonight.campaign.earlier, changed_evenings(tonight))
    return tonight._replace(campaign=tonight.campaign._replace(earlier=earlier))


def with_left_out(earlier: Iterable[Evening], evening: Evening, *, left_out: bool) -> tuple[Evening, ...]:
    return tuple(replace(each, is_left_out=left_out) if each == evening else each for each in earlier)
