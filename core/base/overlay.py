"""This module provides a mapping that saves memory by sharing all but one of its values with another mapping."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Overlay(Mapping[K, V]):
    """An `Overlay` is a read-only mapping that differs from a shared base mapping in the value of one key.

    The history keeps every state with its table of fights, and successive states mostly differ in only one fight.
    """

    __slots__ = ("_base", "_key", "_value")

    def __init__(self, mapping: Mapping[K, V], key: K, value: V) -> None:
        """Make a mapping that equals `mapping` with `key` set to `value`."""
        self._key, self._value = key, value
        self._base: dict[K, V] = (
            mapping._base if isinstance(mapping, Overlay) and mapping._key == key else as_dict(mapping) | {key: value}
        )

    def __getitem__(self, key: K) -> V:
        return self._value if key == self._key else self._base[key]

    def __contains__(self, key: object) -> bool:
        return key in self._base

    def __iter__(self) -> Iterator[K]:
        return iter(self._base)

    def __len__(self) -> int:
        return len(self._base)

    def __repr__(self) -> str:
        return repr(as_dict(self))


def as_dict(mapping: Mapping[K, V]) -> dict[K, V]:
    return mapping._base | {mapping._key: mapping._value} if isinstance(mapping, Overlay) else dict(mapping)


def keys_that_may_differ(old: Mapping[K, V], new: Mapping[K, V]) -> Iterable[K]:
    """Return the keys of `new` whose values may differ from those in `old`.

    The result is a single key if both mappings are overlays of the same base, and otherwise every key.
    """
    if isinstance(old, Overlay) and isinstance(new, Overlay) and old._base is new._base:
        return (new._key,)
    return new
