"""This module describes menus and their items as plain data, for the menu bar, the keyboard and the help page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


def _always() -> bool:
    return True


class MenuCommand(NamedTuple):
    """A `MenuCommand` is one thing that the GM can do from a menu or with a shortcut key."""

    text: str
    run: Callable[[], object]
    key: str = ""
    possible: Callable[[], object] = _always
    checked: Callable[[], bool] | None = None
    # This function returns a label to show in place of `text`, for an item whose label changes with the fight.
    current_text: Callable[[], str] | None = None
    # With this flag, the key runs the item only if the focused widget ignores it. Lists and buttons need Enter and ↓.
    yields_key: bool = False
    second_key: str = ""

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.key, self.second_key) if key]


class Menu(NamedTuple):
    """A `Menu` is a titled list of menu items and submenus. None among the items stands for a separator."""

    text: str
    items: Sequence["MenuCommand | Menu | None"] = ()
    # This function returns the items of a menu that is filled when it first opens. Such items have no shortcuts.
    lazy_items: Callable[[], Sequence[MenuCommand]] | None = None


MenuItems = list[MenuCommand | Menu | None]
