"""This module decides where pages break, so that what belongs together stays together and no page is nearly empty."""

from collections.abc import Iterator, Sequence

from gui.summary.slices import Next, Slice, height_of

# A page that is filled to less than this share of its height is nearly empty.
_NEARLY_EMPTY = 0.3
# To take in what would be a nearly empty page, the page before it may be printed at this share of its size.
_SMALLEST_SCALE = 0.9

# A run is some slices that no page break parts.
_Run = Sequence[Slice]


def _runs(group: Sequence[Slice]) -> Iterator[_Run]:
    start = 0
    for end, each in enumerate(group, 1):
        if each.next is not Next.SAME_PAGE or end == len(group):
            yield group[start:end]
            start = end


def _slices(page: Sequence[_Run]) -> list[Slice]:
    return [*page[0][0].repeated, *(each for run in page for each in run)] if page else []


def _filled(page: Sequence[_Run]) -> float:
    return height_of(_slices(page))


def _lowered(page: Sequence[_Run], by: float) -> list[_Run]:
    """Return a page on which the slices that can shrink have given up at most the height `by` between them."""
    share = by / max(sum(bool(each.lowered) for each in _slices(page)), 1)
    return [[each.lowered(share) if each.lowered else each for each in run] for run in page]


class PageBreaks:
    """`PageBreaks` fills pages of one height with slices. A page that ends up too full must be painted smaller."""

    def __init__(self, height: float) -> None:
        self._height = self.room = height
        self._pages: list[list[_Run]] = []

    def __len__(self) -> int:
        return len(self._pages)

    def __getitem__(self, index: int) -> list[Slice]:
        return _slices(self._pages[index])

    @property
    def is_last_page_open(self) -> bool:
        return bool(self._pages) and self._pages[-1][-1][-1].next is not Next.NEW_PAGE

    def place(self, group: Sequence[Slice]) -> None:
        """Add slices that stay on one page, unless moving them all to the next would leave half of a page empty."""
        needed = height_of(group)
        is_broken = needed > self._height * 2 / 3 or needed > self.room > self._height / 2
        for run in _runs(group) if is_broken else filter(None, [group]):
            if run[0].starts_page:
                self.even_out()
            if run[0].starts_page or not self.is_last_page_open or height_of(run) > self.room:
                self._pages.append([])
                self.room = self._height - height_of(run[0].repeated)
            self._pages[-1].append(run)
            self.room -= height_of(run)

    def even_out(self) -> None:
        """Get rid of a nearly empty last page: fit it on the page before, or else move more of that page to it."""
        if len(self._pages) < 2 or self._pages[-1][0][0].starts_page:
            return
        before, last = self._pages[-2:]
        least = self._height * _NEARLY_EMPTY
        if _filled(last) >= least:
            return
        both = _lowered(before + last, _filled(before + last) - self._height)
        if _filled(both) <= self._height / _SMALLEST_SCALE:
            self._pages[-2:] = [both]
            return
        while _filled(last) < least and _filled(before[:-1]) > _filled(last):
            last.insert(0, before.pop())
