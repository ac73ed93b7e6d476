"""The controls for putting an action together. Each game has a module of these functions of the draft's view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from core.choices import Choices
from gui.controller import Controller
from gui.widgets.chips import Chip
from gui.widgets.popover import Question

ViewT = TypeVar("ViewT")


class ViewCommand(NamedTuple, Generic[ViewT]):
    """A menu command that is given the view as it is when the command is chosen."""

    text: str
    run: Callable[[ViewT, Controller], object]
    key: str
    possible: Callable[[ViewT], object]


class Composer(Protocol[ViewT]):
    def verb(self, view: ViewT) -> str:
        """For the button that commits the action."""

    def heading(self, view: ViewT) -> str:
        """What stands between the actor's name and the target's."""

    def weapon_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def option_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def offer_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def choice_hint(self, view: ViewT) -> str:
        """How to turn a verdict that is open to the defender's choice."""

    def with_modifier(self, view: ViewT, name: str, values: Mapping[str, int]) -> Choices: ...

    def commands(self) -> Sequence[ViewCommand[ViewT]]: ...

    def location_notes(self, view: ViewT, who: int) -> Mapping[str, str]: ...

    def aimed_location(self, view: ViewT) -> str | None: ...

    def click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def double_click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def harm_question(self, view: ViewT, controller: Controller, sign: str) -> Question:
        """Damage or healing for the view's subjects, starting from the sign that was typed."""
