"""This module defines what the sheets and the house rules of both games have in common."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Self, TypeVar

from core.base.codec import Picture
from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.merging import merged
from core.base.numbers import Score
from core.base.values import SHORT_LIST, Name, Note, Value
from core.model.bodies import BodyPlan
from core.model.statuses import Status

PARTY = "party"
ENEMIES = "enemies"


T = TypeVar("T")


class HouseRules(Value, frozen=True):
    """`HouseRules` is the base class for a game's rulings that the GM can change."""

    @property
    def has_diagonals(self) -> bool:
        """Tell whether a diagonal move on the map counts as one step."""
        return False

    def check_stored(self) -> None:
        """Raise `InputError` if the game could not compute with these house rules.

        Old files must pass this check, so never make it stricter.
        """

    def check(self) -> None:
        """Raise `InputError` if the GM may not enter these house rules."""
        raise NotImplementedError


class Sheet(Value, frozen=True, kw_only=True):
    """A `Sheet` describes a character or creature, with the harm that it has taken. Each game adds its own scores."""

    name: Name
    side: Name = PARTY
    body: Name
    # These are named amounts that the combatant keeps track of, such as arrows.
    counters: Annotated[dict[Name, Score], SHORT_LIST] = {}
    notes: Note = ""
    # With None, the figure is chosen from the name and the body plan: see `core.model.figures.figure_for`.
    figure: Name | None = None
    portrait: Picture | None = None
    # The players know a combatant who is not in the party by this name instead of the true name.
    alias: Name | None = None

    @property
    def squares_across(self) -> int:
        """Return how many squares wide the creature is on a map."""
        return 1

    def check_stored(self, body: BodyPlan) -> None:
        """Raise `InputError` if the game's rules could not compute with this sheet.

        Old files must pass this check, so never make it stricter.
        """
        raise NotImplementedError

    def completed(self, body: BodyPlan) -> Self:
        """Return a newly entered sheet with its ids and the defaults that depend on other fields filled in.

        Raise `InputError` if the sheet is invalid.
        """
        raise NotImplementedError

    def as_entered(self) -> Self:
        """Return the sheet for editing, with derived defaults cleared so that they follow the fields they depend on.

        For example, the current hit points of an unhurt creature follow an edit to its maximum.
        """
        return self

    def by_name(self) -> Self:
        """Return the sheet with each skill referring to its weapon by name, not id, for a roster or JSON output."""
        return self

    def statuses_given(self) -> Iterable[Status]:
        """Return the statuses that this sheet's weapons and skills can give."""
        return ()

    def weapon_and_skill_names(self) -> Collection[str]:
        """Return the names of this sheet's weapons and skills in Fanatic Blood, where they can give statuses.

        In a game where they cannot, the result is empty.
        """
        return ()

    def with_edits(self, opened: Self, edited: Self) -> Self:
        """Return this sheet with only the changes applied that turned `opened` into `edited`.

        The fight goes on while a sheet is being edited, so the other fields may have changed in the meantime.
        """
        return merged(self, opened, edited)

    def is_down(self, rules: Any, body: BodyPlan) -> bool:
        """Tell whether the game's rules alone put this sheet's combatant down.

        `Scene.fate` adds the GM's overruling.
        """
        raise NotImplementedError

    def is_dropped_since(self, before: Self, rules: Any, body: BodyPlan) -> bool:
        """Tell whether this sheet has new harm since `before` that is enough to drop a combatant by the rules."""
        raise NotImplementedError

    def fresh(self) -> Self:
        """Return the sheet as a new copy of the creature begins: unhurt, and with no uses of its skills spent."""
        raise NotImplementedError

    def rested(self) -> Self:
        return self.fresh()

    def fitted(self, body: BodyPlan) -> Self:
        """Return the sheet without its armour, wounds and other values for locations that the body plan lacks."""
        raise NotImplementedError


def find_body(bodies: Mapping[str, BodyPlan], body_id: str) -> BodyPlan:
    if body_id not in bodies:
        raise InputError(
            _("There is no body “{body}”. The choices are: {choices}.").format(body=body_id, choices=", ".join(bodies)),
            "body",
        )
    return bodies[body_id]


def only_locations_of(figures: Mapping[str, T], body: BodyPlan) -> dict[str, T]:
    return {each.id: figures[each.id] for each in body.locations if each.id in figures}


def party_first(sides: Iterable[str]) -> list[str]:
    """Return the names of the given sides without repeats, with the party first."""
    return sorted(dict.fromkeys(sides), key=PARTY.__ne__)


def side_label(side: str) -> str:
    return {PARTY: pgettext("side", "Party"), ENEMIES: pgettext("side", "Enemies")}.get(side, side)


def side_choices(in_use: Iterable[str]) -> dict[str, str]:
    """Return a dict from each side that a combatant can join to its label: the party, the enemies and any in use."""
    return {side: side_label(side) for side in (PARTY, ENEMIES, *in_use)}
