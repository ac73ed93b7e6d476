"""This module provides a mapping that loads each value the first time that the value is looked up."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar

V = TypeVar("V")


class LazyMapping(Mapping[str, V]):
    def __init__(self, loaders: Mapping[str, Callable[[], V]]) -> None:
        self._loaders = {key: cache(load) for key, load in loaders.items()}

    def __getitem__(self, key: str) -> V:
        return self._loaders[key]()

    def __contains__(self, key: object) -> bool:
        return key in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)
