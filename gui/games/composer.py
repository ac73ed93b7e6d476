"""The controls for putting an action together. Each game has a module of these functions of the draft's view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from core.base.i18n import _, listed
from core.draft.view import ViewOf
from core.model.actions import Action
from core.model.choices import Choices
from core.model.sheets import side_label
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field
from gui.forms.popover import Question
from gui.widgets.button import Chip

ViewT = TypeVar("ViewT")


class ViewCommand(NamedTuple, Generic[ViewT]):
    """A menu command that is given the view as it is when the command is chosen."""

    text: str
    run: Callable[[ViewT, Controller], object]
    key: str
    possible: Callable[[ViewT], object]


def who_checks(view: ViewOf[Any, Any, Any], selected: tuple[int, ...]) -> Field:
    """The selection, or all of one side who are still fighting."""
    scene = view.now
    groups = {selected: listed(scene[who].name for who in selected)}
    for side in scene.sides_fighting():
        everyone = tuple(each.id for each in scene.fight.members(side) if scene.fighting(each.id))
        groups.setdefault(everyone, _("All of: {side}").format(side=side_label(side)))
    return Field("who", _("Who rolls"), ChoiceEditor(groups), 4)


class Composer(Protocol[ViewT]):
    def verb(self, view: ViewT) -> str:
        """For the button that commits the action."""

    def heading(self, view: ViewT) -> str:
        """What stands between the actor's name and the target's."""

    def hint(self, view: ViewT) -> str:
        """What to do next, where the game knows better than the usual words."""

    def weapon_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def manoeuvre_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """What the turn may be used for in place of a weapon."""

    def position_chips(self, view: ViewT, controller: Controller, who: int) -> list[Chip]:
        """How someone stands to the others, such as being held."""

    def option_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def idle_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """For whoever is shown while it is nobody's turn, as between fights."""

    def ask_check(self, view: ViewT, controller: Controller) -> None:
        """For the view's subjects."""

    def offer_chips(self, view: ViewT, controller: Controller) -> list[Chip]: ...

    def choice_hint(self, view: ViewT) -> str:
        """How to turn a verdict that is open to the defender's choice."""

    def with_modifier(self, view: ViewT, name: str, values: Mapping[str, int]) -> Choices: ...

    def commands(self) -> Sequence[ViewCommand[ViewT]]: ...

    def location_notes(self, view: ViewT, who: int) -> Mapping[str, str]: ...

    def aimed_location(self, view: ViewT) -> str | None: ...

    def aims_by_double_click(self) -> bool:
        """Otherwise one click aims, and two edit the location."""

    def click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def double_click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def harm_question(self, view: ViewT, controller: Controller, sign: str) -> Question:
        """Damage or healing for the view's subjects, starting from the sign that was typed."""

    def has_amending_question(self, action: Action) -> bool: ...

    def amending_question(self, view: ViewT, action: Any, submit: Callable[[Action], object]) -> Question:
        """Return the question that made an action, such as a heal or a check, with its answers filled in."""
