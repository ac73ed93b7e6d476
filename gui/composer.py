"""The attack that is being put together. Each game has its own kind."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from core.fight import Action, Event
from core.i18n import _, pgettext
from gui.menu_items import MenuItems
from gui.widgets.chips import Chip

if TYPE_CHECKING:
    from gui.desk import Desk


class Composer:
    """Holds the GM's choices, and makes an action of them and of the desk's attacker and target.

    After changing a choice it calls `desk.refresh`.
    """

    # The modifiers that belong to the attacker. The others belong to the target.
    attackers_scores: ClassVar[tuple[str, ...]]

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.clear()

    def clear(self) -> None:
        """Forgets the choices that hold for one attack only."""
        raise NotImplementedError

    def remember(self, action: Any) -> None:
        """Keeps what the next attack should start from, such as the weapon."""
        raise NotImplementedError

    def reopen(self, action: Any) -> int:
        """Takes up a logged attack's choices, and gives its target."""
        raise NotImplementedError

    def action(self) -> Action | None:
        raise NotImplementedError

    def verb(self) -> str:
        return _("Attack")

    def heading(self) -> str:
        """What stands between the attacker's name and the target's."""
        return pgettext("between two names", "attacks")

    def warnings(self, action: Any) -> list[str]:
        raise NotImplementedError

    def weapon_chips(self) -> list[Chip]:
        raise NotImplementedError

    def option_chips(self) -> list[Chip]:
        raise NotImplementedError

    def add_modifier(self, name: str, score: Any, amount: int) -> None:
        raise NotImplementedError

    def commands(self) -> MenuItems:
        raise NotImplementedError

    def location_notes(self, action: Any) -> Mapping[str, str]:
        return {}

    def aimed_location(self) -> str | None:
        raise NotImplementedError

    def click_location(self, location: str) -> None:
        raise NotImplementedError

    def double_click_location(self, location: str) -> None:
        raise NotImplementedError

    def placed(self) -> Mapping[int, int] | None:
        """While clicks place strikes: how many each target has."""
        return None

    def place(self, target: int, strikes: int) -> None:
        """Adds a strike on a target or, below 0, takes one off."""

    def offer_chips(self) -> list[Chip]:
        """What the one who was just attacked may do at once."""
        return []

    def follow_up(self, event: Event) -> None:
        """Sets up whatever follows from an action that has just been committed."""
