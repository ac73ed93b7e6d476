"""This module defines the record that a session keeps of the earlier evenings of its campaign.

A record holds names and numbers, and no sentence, so that it can be worded in any language. Its fields, and the order
of those that are stored as arrays, are part of the session's format.
"""

import datetime
from fractions import Fraction
from typing import NamedTuple

from core.base.values import Value
from core.model.totals import Totals


class SheetChange(Value, frozen=True, array_like=True):
    """A `SheetChange` records one change to a character's sheet, by the roster's column for the field that changed."""

    column: str
    # This is the body location or the name within a column such as `armour`, or None.
    key: str | None
    # This is the name of the weapon, skill or piece of gear that has the field, or "" for the sheet's own fields.
    item: str
    # A value that was added or removed is "". Both are "" for a value that is too long to quote, such as an effect.
    before: str
    after: str


class HardestBlow(Value, frozen=True, array_like=True):
    damage: Fraction
    # This is the name of whoever took the blow from the character, or dealt it to them.
    other: str


class CharacterRecord(Value, frozen=True, array_like=True):
    """A `CharacterRecord` holds what one member of the party did on one evening."""

    id: int
    # This is true if the character was in the party when the session began, so that the id is last evening's too.
    was_carried: bool
    # These are the character's names at the start and at the end of the evening.
    first_name: str
    name: str
    was_absent: bool
    totals: Totals
    hardest_dealt: HardestBlow | None
    hardest_taken: HardestBlow | None
    changes: tuple[SheetChange, ...]


class FightRecord(Value, frozen=True, array_like=True):
    name: str
    # Each item is a creature's name, with how many of it there were.
    opponents: tuple[tuple[str, int], ...]
    rounds: int
    is_over: bool
    # This is the side that won, or None. In a duel, a side has its member's name.
    winner: str | None
    # These are the names of the members of the party who went down.
    fallen: tuple[str, ...]
    prisoners: tuple[tuple[str, int], ...]
    fugitives: tuple[tuple[str, int], ...]


class Account(Value, frozen=True, omit_defaults=True):
    """An `Account` is one evening as one reader knows it: either the GM or the players."""

    title: str
    fights: tuple[FightRecord, ...] = ()
    characters: tuple[CharacterRecord, ...] = ()
    kept_notes: tuple[str, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.fights or self.kept_notes or any(each.changes for each in self.characters))


class Source(Value, frozen=True):
    """A `Source` says where an evening's file was, and how far it had got, when its record was made."""

    path: str
    size: int
    # This counts the records in the file's log, which only grows.
    records: int
    # These are checksums of the first few rolls in the log.
    first_rolls: tuple[int, ...]

    def is_same_play(self, other: "Source") -> bool:
        """Tell whether two files began with the same rolls. Copies of one file that were played apart did not."""
        return all(one == another for one, another in zip(self.first_rolls, other.first_rolls, strict=False))


class Evening(Value, frozen=True, omit_defaults=True):
    id: str
    # This is the id of the evening from which the party was carried into this one, with its combatants' ids.
    follows: str | None
    date: datetime.date
    source: Source
    for_gm: Account
    for_players: Account
    # The GM has taken such an evening out of the campaign. Its record stays, so that it can be put back.
    is_left_out: bool = False
    # These are the ids of the fights that were not finished, and the players' records with their figures too.
    unfinished: tuple[int, ...] = ()
    once_finished: tuple[CharacterRecord, ...] = ()
    # These are the kept notes that the GM is done with.
    settled_notes: tuple[str, ...] = ()

    def is_of(self, evening_id: str, source: Source) -> bool:
        """Tell whether this is a record of the session with this id and file, however far that has been played."""
        return self.id == evening_id and self.source.is_same_play(source)

    def is_included(self, *, players: bool) -> bool:
        """Tell whether a reader's campaign has the evening: it is not left out, and they know of something in it."""
        return not (self.is_left_out or (self.for_players if players else self.for_gm).is_blank)


class Campaign(NamedTuple):
    """A `Campaign` is a session's place among its evenings: its own id, and the earlier evenings, oldest first."""

    evening_id: str
    follows: str | None = None
    earlier: tuple[Evening, ...] = ()
    # This counts the records of earlier evenings that were damaged or lost, and so are not in `earlier`.
    unreadable: int = 0
