"""This module puts off loading values and importing modules until they are first used."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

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


class LazyFunctions:
    """A `LazyFunctions` stands in for a module of functions, and imports the module when one of them is first called.

    The module must also be imported under `TYPE_CHECKING`, where mypy, editors and the executable's build find it.
    """

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = cache(lambda: getattr(import_module(self._module), name))
        return lambda *arguments, **options: function()(*arguments, **options)


def lazy_modules(package: str, *names: str) -> list[LazyFunctions]:
    return [LazyFunctions(f"{package}.{name}") for name in names]
