"""Something that the GM can do, as the menus, the keyboard and the help page know it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


def _always() -> bool:
    return True


class MenuCommand(NamedTuple):
    text: str
    run: Callable[[], object]
    key: str = ""
    possible: Callable[[], object] = _always
    checked: Callable[[], bool] | None = None
    # What the menu shows in place of `text`, where that changes with the fight.
    current_text: Callable[[], str] | None = None
    # A key such as Enter or ↓ means something to lists and buttons too, and is ours only if they leave it.
    yields_key: bool = False
    second_key: str = ""

    @property
    def keys(self) -> list[str]:
        return [key for key in (self.key, self.second_key) if key]


class Menu(NamedTuple):
    """None among the items is a separator."""

    text: str
    items: Sequence["MenuCommand | Menu | None"] = ()
    # Gives items with no keys, as it first opens.
    late_items: Callable[[], Sequence[MenuCommand]] | None = None


MenuItems = list[MenuCommand | Menu | None]
