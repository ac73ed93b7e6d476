"""What the sheets of both games have in common."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from core import limits
from core.bodies import BodyPlan, Name
from core.errors import InputError
from core.i18n import _, pgettext
from core.numbers import Score

PARTY = "party"
ENEMIES = "enemies"

SHORT_LIST = Meta(max_length=limits.LIST_LENGTH)
Note = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Frozen, so that every kept state can share it, and strict about the fields it is read with."""


class Sheet(Value, frozen=True, kw_only=True):
    """A character or creature, with the harm that it carries. Each game adds its own numbers."""

    name: Name
    side: Name = PARTY
    body: Name
    counters: Annotated[dict[Name, Score], SHORT_LIST] = {}
    notes: Note = ""

    def completed(self, body: BodyPlan) -> Self:
        """This sheet with the defaults that depend on other fields filled in, or an `InputError`."""
        raise NotImplementedError

    def as_entered(self) -> Self:
        """Without what `completed` filled in, where an edit to another field should carry it along."""
        return self

    def is_down(self, rules: Any, body: BodyPlan) -> bool:
        raise NotImplementedError

    def rested(self) -> Self:
        """Unhurt, and with nothing spent."""
        raise NotImplementedError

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


def on_body(figures: Mapping[str, Any], body: BodyPlan) -> dict[str, Any]:
    return {each.id: figures[each.id] for each in body.locations if each.id in figures}


def side_label(side: str) -> str:
    return {PARTY: pgettext("side", "Party"), ENEMIES: pgettext("side", "Enemies")}.get(side, side)


def side_choices(in_use: Iterable[str]) -> dict[str, str]:
    """The sides that someone can join, with their labels."""
    return {side: side_label(side) for side in (PARTY, ENEMIES, *in_use)}
