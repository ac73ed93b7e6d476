"""What the sheets and house rules of both games have in common."""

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
    """The rulings that a GM can change. Each game has its own."""

    @property
    def has_diagonals(self) -> bool:
        """Whether a diagonal on the map is one step."""
        return False

    def check_stored(self) -> None:
        """Refuses what the rules could not compute with. Old files are held to this, so it is never tightened."""

    def check(self) -> None:
        """Refuses what a GM may not enter."""
        raise NotImplementedError


class Sheet(Value, frozen=True, kw_only=True):
    """A character or creature, with the harm that it carries. Each game adds its own numbers."""

    name: Name
    side: Name = PARTY
    body: Name
    counters: Annotated[dict[Name, Score], SHORT_LIST] = {}
    notes: Note = ""
    # None leaves it to the name and the body: see `core.model.figures.figure_for`.
    figure: Name | None = None
    portrait: Picture | None = None
    # What the players know someone by who is not of the party.
    alias: Name | None = None

    @property
    def squares_across(self) -> int:
        """The side of its footprint on a map."""
        return 1

    def check_stored(self, body: BodyPlan) -> None:
        """Refuses what the rules could not compute with. Old files are held to this, so it is never tightened."""
        raise NotImplementedError

    def completed(self, body: BodyPlan) -> Self:
        """A sheet that was entered, with its ids and the defaults that depend on other fields, or an `InputError`."""
        raise NotImplementedError

    def as_entered(self) -> Self:
        """Without what `completed` filled in, where an edit to another field should carry it along."""
        return self

    def by_name(self) -> Self:
        """With names in place of the ids by which its parts refer to each other, for a roster or another program."""
        return self

    def statuses_given(self) -> Iterable[Status]:
        """Those that its weapons and skills can give."""
        return ()

    def weapon_and_skill_names(self) -> Collection[str]:
        """Return the names of its weapons and skills, in a game where those can give a status."""
        return ()

    def with_edits(self, opened: Self, edited: Self) -> Self:
        """The fight goes on while a sheet is edited, so only what was edited is taken."""
        return merged(self, opened, edited)

    def is_down(self, rules: Any, body: BodyPlan) -> bool:
        """By the rules alone, of the sheet's own game. `Scene.fate` adds the GM's word."""
        raise NotImplementedError

    def is_dropped_since(self, before: Self, rules: Any, body: BodyPlan) -> bool:
        """Tell whether this sheet has harm that `before` had not, and that drops a combatant by the rules."""
        raise NotImplementedError

    def fresh(self) -> Self:
        """As a new copy begins: unhurt, and with nothing spent."""
        raise NotImplementedError

    def rested(self) -> Self:
        return self.fresh()

    def fitted(self, body: BodyPlan) -> Self:
        """Without its figures for locations that `body` lacks."""
        raise NotImplementedError


def find_body(bodies: Mapping[str, BodyPlan], body_id: str) -> BodyPlan:
    if body_id not in bodies:
        raise InputError(
            _("There is no body “{body}”. The choices are: {choices}.").format(body=body_id, choices=", ".join(bodies)),
            "body",
        )
    return bodies[body_id]


def on_body(figures: Mapping[str, T], body: BodyPlan) -> dict[str, T]:
    return {each.id: figures[each.id] for each in body.locations if each.id in figures}


def party_first(sides: Iterable[str]) -> list[str]:
    """Each side once."""
    return sorted(dict.fromkeys(sides), key=PARTY.__ne__)


def side_label(side: str) -> str:
    return {PARTY: pgettext("side", "Party"), ENEMIES: pgettext("side", "Enemies")}.get(side, side)


def side_choices(in_use: Iterable[str]) -> dict[str, str]:
    """The sides that someone can join, with their labels."""
    return {side: side_label(side) for side in (PARTY, ENEMIES, *in_use)}
