"""This module defines `Composer`, the interface to a game's controls for preparing an action."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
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
from gui.widgets.button import Chip, Look

ViewT = TypeVar("ViewT")


class ViewCommand(NamedTuple, Generic[ViewT]):
    """A `ViewCommand` is a menu command that receives the draft's view as it is when the GM chooses the command."""

    text: str
    run: Callable[[ViewT, Controller], object]
    key: str
    possible: Callable[[ViewT], object]


def who_rolls_field(view: ViewOf[Any, Any, Any], selected: tuple[int, ...]) -> Field:
    """Return the field that asks who rolls a check: the selected combatants, or all of a side who still fight."""
    scene = view.now
    groups = {selected: listed(scene[who].name for who in selected)}
    for side in scene.sides_fighting():
        everyone = tuple(each.id for each in scene.fight.members(side) if scene.fighting(each.id))
        groups.setdefault(everyone, _("All of: {side}").format(side=side_label(side)))
    return Field("who", _("Who rolls"), ChoiceEditor(groups), 4)


def with_useless_folded(useful: Sequence[Chip], useless: Sequence[Chip]) -> list[Chip]:
    """Return a row of weapons' chips, in which those that can do nothing are folded into a last chip, "+".

    That chip picks the first of them. They all show while one of them is chosen, or if there is no other weapon.
    """
    if useful and useless and not any(chip.checked for chip in useless):
        tip = _("Attacks that can do nothing: {names}").format(names=listed(chip.text for chip in useless))
        return [*useful, Chip("+", useless[0].run, Look.OFFERED, tip)]
    return [*useful, *useless]


class Composer(Protocol[ViewT]):
    """A `Composer` supplies a game's words, chips and forms for preparing an action.

    Each game implements it as a module of functions, most of which take the draft's view.
    """

    def verb(self, view: ViewT) -> str:
        """Return the label of the button that commits the action being prepared, such as "Attack" or "Roll"."""

    def heading(self, view: ViewT) -> str:
        """Return the words that stand between the actor's name and the target's, such as "attacks"."""

    def hint(self, view: ViewT) -> str:
        """Return a hint on what to do next that replaces the usual hint, or "" to keep the usual hint."""

    def weapon_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return a chip for each weapon, spell or volley that the actor can attack with. Choosing changes no text."""

    def weapon_details(self, view: ViewT) -> str:
        """Return a line with the figures of the chosen weapon and skills, such as how many strikes are placed."""

    def skill_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return the chips that stay for the whole turn and keep their text, such as skills or "Running"."""

    def manoeuvre_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return the chips for what a turn can be spent on instead of an attack, such as grabbing or fleeing."""

    def position_chips(self, view: ViewT, controller: Controller, who: int) -> list[Chip]:
        """Return the chips that show and end a combatant's being held, cornered or some metres away (Combattimenti)."""

    def option_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return the chips that come and go or change their text, such as a distance. The steadiest come first."""

    def idle_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return the chips for what the shown combatant can do while it is nobody's turn, as between fights."""

    def ask_check(self, view: ViewT, controller: Controller) -> None:
        """Open the form that sets up a check for the selected combatants, or else for the combatant shown."""

    def offer_chips(self, view: ViewT, controller: Controller) -> list[Chip]:
        """Return the chips for what may be taken up right now: a reaction, a counterattack, fleeing, or who starts."""

    def choice_hint(self, view: ViewT) -> str:
        """Return a hint such as "or P to parry", shown beside a die whose outcome the other defence could change."""

    def with_modifier(self, view: ViewT, name: str, values: Mapping[str, int]) -> Choices: ...

    def commands(self) -> Sequence[ViewCommand[ViewT]]: ...

    def location_notes(self, view: ViewT, who: int) -> Mapping[str, str]:
        """Return extra text for each body location's label, by id: in Fanatic Blood, the die digits that hit it."""

    def aimed_location(self, view: ViewT) -> str | None: ...

    def aims_by_double_click(self) -> bool:
        """Return whether a double click on a body location aims at it, while a single click edits it.

        False means the reverse: a single click aims and a double click edits.
        """

    def click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def double_click_location(self, view: ViewT, controller: Controller, location: str) -> None: ...

    def harm_question(self, view: ViewT, controller: Controller, sign: str) -> Question:
        """Return the form that damages or heals the selected combatants. `sign`, such as "-", starts its field."""

    def has_amending_question(self, action: Action) -> bool: ...

    def amending_question(self, view: ViewT, action: Any, submit: Callable[[Action], object]) -> Question:
        """Return the form in which an action, such as a heal or a check, was made, with its answers filled in."""


def overrule_chip(controller: Controller, label: str, flipped: Choices, *, is_on: bool) -> Chip:
    return Chip(label, partial(controller.choose, flipped), Look.ACTIVE if is_on else Look.WARNING, checked=is_on)


def empty_text(name: str) -> str:
    return _("{attack} is empty").format(attack=name)


def marked_empty(chip: Chip) -> Chip:
    """Return the chip of a weapon whose ammunition is spent. It stays chosen if it was."""
    return chip._replace(look=chip.look if chip.checked else Look.UNMET, tip=f"{empty_text(chip.text)}\n{chip.tip}")
