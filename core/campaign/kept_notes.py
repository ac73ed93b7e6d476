"""This module lists the notes that a campaign's earlier evenings have kept, and marks those that are done with."""

from collections.abc import Iterable
from typing import NamedTuple

from core.base.values import replace
from core.model.evenings import Evening


class KeptNote(NamedTuple):
    # This is the evening's number in the campaign, from 1.
    number: int
    evening: Evening
    text: str

    @property
    def is_settled(self) -> bool:
        return self.text in self.evening.settled_notes


def kept_notes(earlier: Iterable[Evening]) -> list[KeptNote]:
    """Return the GM's kept notes, the latest evening's first, and those that are done with last."""
    included = enumerate((each for each in earlier if each.is_included(players=False)), 1)
    notes = (KeptNote(number, each, text) for number, each in included for text in each.for_gm.kept_notes)
    return sorted(notes, key=lambda note: (note.is_settled, -note.number))


def with_note_switched(earlier: Iterable[Evening], note: KeptNote) -> tuple[Evening, ...]:
    """Return the evenings with a kept note marked as done with or, if it was so marked, kept again."""
    others = tuple(each for each in note.evening.settled_notes if each != note.text)
    switched = replace(note.evening, settled_notes=others if note.is_settled else (*others, note.text))
    return tuple(switched if each == note.evening else each for each in earlier)
