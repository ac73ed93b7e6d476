"""This module defines a sheet put into words for paper: its scores, and its attacks, skills and gear as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

# A larger count gets one box to write in, and not a box to tick for each use.
_MOST_BOXES = 20


class Item(NamedTuple):
    """An `Item` is a name with what there is to say of it, and any boxes in which a player keeps count."""

    name: str
    text: str = ""
    # This is the number of boxes to tick.
    boxes: int = 0
    write_in: bool = False

    def counting(self, count: int) -> "Item":
        """Return the item with a box to tick for each of `count` uses or, if that will not do, a box to write in."""
        return self._replace(boxes=count) if 0 < count <= _MOST_BOXES else self._replace(write_in=True)


class Part(NamedTuple):
    """A `Part` is a titled list on a sheet, such as its attacks."""

    title: str
    items: Sequence[Item]
    # This is true if the items are so short that several share a line.
    is_brief: bool = False


class SheetText(NamedTuple):
    scores: Sequence[Item]
    parts: Sequence[Part]
