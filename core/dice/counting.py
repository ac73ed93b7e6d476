"""This module defines `Counting`, a long calculation of odds that its caller can pause, resume or drop."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
# A `Counting` is a generator that returns its result. Before each step, it yields that step's amount of work, where 1
# is about one pass of an inner loop. No step takes more than a few hundredths of a second.
Counting = Generator[int, None, T]

_BATCH_LENGTH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Split `items` into lists that are each short enough for one step of a `Counting`."""
    rest = iter(items)
    while batch := list(islice(rest, _BATCH_LENGTH)):
        yield batch


def count_to_end(counting: Counting[T]) -> T:
    try:
        while True:
            next(counting)
    except StopIteration as end:
        result: T = end.value
        return result
