"""This module has a bar of chips in which a chip keeps its place while others come and go around it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect

from core.base.i18n import _
from gui.style.sizes import px
from gui.widgets.button import Chip, Look, chip_width
from gui.widgets.chips import BaseChipBar

_GAP_ACROSS, _GAP_DOWN = 6, 4
_MORE_WIDTH = 32
# A chip whose text changes keeps its size, unless the new text needs a width that differs by more than this share.
_GIVE = 0.2
_NUMBER = re.compile(r"\d+")


class Lane(NamedTuple):
    """A `Lane` is a line of the bar, and the end from which chips fill that line."""

    line: int
    from_right: bool = False


class ChipGroup(NamedTuple):
    """A `ChipGroup` holds chips of one kind, and the lanes in which they look for room, in order of preference."""

    chips: Sequence[Chip] = ()
    lanes: Sequence[Lane] = (Lane(0),)
    # If one of these chips finds no gap, it takes the room of chips from later groups, which go into the menu.
    urgent: bool = False


class _Item(NamedTuple):
    # `identity` stays the same when only a chip's look or numbers change.
    identity: object
    chip: Chip
    group: ChipGroup
    rank: int


def _items(groups: Sequence[ChipGroup]) -> Iterator[_Item]:
    seen = Counter[object]()
    for index, group in enumerate(groups):
        for chip in group.chips:
            name = index, chip.key or _NUMBER.sub("", chip.text)
            seen[name] += 1
            yield _Item((name, seen[name]), chip, group, index)


class StillChipBar(BaseChipBar):
    """A `StillChipBar` has a fixed height, and never moves a chip to make room for another.

    A new chip takes the first gap that is wide enough. Chips that find no gap are offered in a menu.
    """

    def __init__(self, height: int, lines: int) -> None:
        super().__init__(height)
        self._items: list[_Item] = []
        self._boxes: dict[object, QRect] = {}
        self._owner: object = None
        self._step = px(height) + px(_GAP_DOWN)
        self.setFixedHeight(lines * self._step - px(_GAP_DOWN))

    def present(self, owner: object, *groups: ChipGroup) -> None:
        """Show groups of chips, of which the earlier get the first choice of room.

        `owner` identifies whose chips they are. When it changes, all the chips are laid out afresh.
        """
        if owner != self._owner:
            self._owner, self._boxes = owner, {}
        self._items = list(_items(groups))
        self.chips = [item.chip for item in self._items]
        self._arrange()

    def spare_room(self, line: int) -> QRect:
        """Return the widest part of a line that is clear of chips."""
        top, clearance = line * self._step, px(2 * _GAP_ACROSS)
        taken = [*self._boxes.values(), *([self._more_box] if self._left_over else [])]
        on_line = sorted((box for box in taken if box.top() == top), key=QRect.left)
        lefts = [0, *(box.right() + clearance for box in on_line)]
        rights = [*(box.left() - clearance for box in on_line), self.width()]
        gaps = (
            QRect(left, top, max(right - left, 0), px(self._height)) for left, right in zip(lefts, rights, strict=True)
        )
        return max(gaps, key=QRect.width)

    @property
    def _more_box(self) -> QRect:
        """Return the corner that is kept free for the button that offers the chips that do not fit."""
        width, height = px(_MORE_WIDTH), px(self._height)
        return QRect(self.width() - width, self.height() - height, width, height)

    def _follow_width(self) -> None:
        self._boxes = {}
        self._arrange()

    def _is_free(self, box: QRect, taken: Sequence[QRect]) -> bool:
        padded = box.adjusted(-px(_GAP_ACROSS), 0, px(_GAP_ACROSS), 0)
        return self.rect().contains(box) and not any(padded.intersects(other) for other in taken)

    def _gaps(self, lane: Lane, width: int, taken: Sequence[QRect]) -> Iterator[QRect]:
        """Yield the boxes of this width that touch the end of a lane or another chip, nearest that end first."""
        top, gap = lane.line * self._step, px(_GAP_ACROSS)
        others = [box for box in taken if box.top() == top]
        if lane.from_right:
            lefts = [self.width() - width, *(box.left() - gap - width for box in others)]
        else:
            lefts = [0, *(box.right() + 1 + gap for box in others)]
        return (QRect(left, top, width, px(self._height)) for left in sorted(lefts, reverse=lane.from_right))

    def _room_for(self, item: _Item, width: int, others: Iterable[QRect]) -> QRect | None:
        """Return a free box for a chip: where the chip began before its text changed, or else in the first gap."""
        taken = [*others, self._more_box]
        places = [box for lane in item.group.lanes for box in self._gaps(lane, width, taken)]
        if before := self._boxes.get(item.identity):
            places.insert(0, QRect(before.left(), before.top(), width, before.height()))
        return next((box for box in places if self._is_free(box, taken)), None)

    def _placed(self) -> dict[object, QRect]:
        """Return where to draw each chip, keyed by the chip's identity. A chip that does not fit is left out.

        A chip keeps its present place if it can. An urgent chip that finds no room takes the place of later chips.
        """
        widest = self.width() - px(_MORE_WIDTH + _GAP_ACROSS)
        widths = {item.identity: min(chip_width(item.chip, self._height), widest) for item in self._items}
        boxes = {
            identity: box
            for identity, box in self._boxes.items()
            if abs(widths.get(identity, 0) - box.width()) <= box.width() * _GIVE
        }
        displaced = set[object]()
        # Once a chip finds no room, no wider one of its group will, and a mob can bring a hundred offers.
        too_wide: dict[int, int] = {}
        for item in self._items:
            is_hopeless = widths[item.identity] >= too_wide.get(item.rank, widest + 1)
            if item.identity in boxes or item.identity in displaced or is_hopeless:
                continue
            box = self._room_for(item, widths[item.identity], boxes.values())
            if box is None and item.group.urgent:
                later = {each.identity for each in self._items if each.rank > item.rank} & boxes.keys()
                box = self._room_for(item, widths[item.identity], (boxes[each] for each in boxes.keys() - later))
                displaced |= {each for each in later if box and not self._is_free(box, [boxes[each]])}
                boxes = {identity: each for identity, each in boxes.items() if identity not in displaced}
            if box:
                boxes[item.identity] = box
            else:
                too_wide[item.rank] = widths[item.identity]
        return boxes

    def _arrange(self) -> None:
        self._boxes = self._placed()
        shown = [(item.chip, self._boxes[item.identity]) for item in self._items if item.identity in self._boxes]
        self._left_over = [item.chip for item in self._items if item.identity not in self._boxes]
        if self._left_over:
            shown.append((Chip("…", self._offer_the_rest, Look.OFFERED, _("More")), self._more_box))
        # The buttons are in reading order, which Tab and a screen reader follow.
        self._show_buttons(sorted(shown, key=lambda each: (each[1].top(), each[1].left())))
