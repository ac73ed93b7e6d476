"""Body plans: the places where a blow can land."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from core import limits
from core.codec import Picture
from core.errors import InputError
from core.i18n import _, pgettext
from core.values import Name, Value, require_distinct

VITAL = "vital"


class Location(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`id` is also the id of its shape in the drawing. Without a `name`, it goes by ours for that id."""

    id: Name
    name: Name | None = None
    digits: tuple[Annotated[int, Meta(ge=0, le=9)], ...] = ()
    limb: bool = False

    @property
    def label(self) -> str:
        return self.name or location_label(self.id)


class BodyPlan(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Shown with its own `svg`, else with one of our drawings, else as a plain list. A rename keeps the id."""

    id: Name
    name: Name | None = None
    locations: Annotated[tuple[Location, ...], Meta(min_length=1, max_length=limits.LOCATIONS)]
    drawing: Name | None = None
    svg: Picture | None = None

    @property
    def label(self) -> str:
        return self.name or body_label(self.id)

    @property
    def has_table(self) -> bool:
        return any(location.digits for location in self.locations)

    def location(self, location_id: str, field: str = "location") -> Location:
        for location in self.locations:
            if location.id == location_id:
                return location
        raise InputError(
            _("The body “{body}” has no location “{location}”. It has: {choices}.").format(
                body=self.label, location=location_id, choices=", ".join(each.id for each in self.locations)
            ),
            field,
        )

    def check_stored(self) -> None:
        """Refuses a repeated location, and a table of digits with a gap or an overlap. This is never tightened."""
        require_distinct([location.id for location in self.locations], "locations", "id")
        if not self.has_table:
            return
        uses = Counter(digit for location in self.locations for digit in location.digits)
        for digit in range(10):
            if not uses[digit]:
                raise InputError(_("No location has the digit {digit}.").format(digit=digit), "locations")
            if uses[digit] > 1:
                raise InputError(_("The digit {digit} is used twice.").format(digit=digit), "locations")

    def check(self) -> None:
        """Refuses what a GM may not enter."""
        self.check_stored()
        if self.has_table and not any(location.id == VITAL and location.digits == (0,) for location in self.locations):
            raise InputError(_("The vital spot must have the digit 0, and no other."), "locations")


def location_label(location_id: str) -> str:
    return {
        "head": pgettext("location", "Head"),
        "arm": pgettext("location", "Arm"),
        "torso": pgettext("location", "Torso"),
        "leg": pgettext("location", "Leg"),
        "foot": pgettext("location", "Foot"),
        "back": pgettext("location", "Back"),
        "belly": pgettext("location", "Belly"),
        "body": pgettext("location", "Body"),
        VITAL: pgettext("location", "Vital spot"),
        "face": pgettext("location", "Face"),
        "chest": pgettext("location", "Chest"),
        "abdomen": pgettext("location", "Abdomen"),
        "left_arm": pgettext("location", "Left arm"),
        "right_arm": pgettext("location", "Right arm"),
        "left_leg": pgettext("location", "Left leg"),
        "right_leg": pgettext("location", "Right leg"),
    }.get(location_id, location_id)


def body_label(body_id: str) -> str:
    return {
        "biped": pgettext("body", "Biped"),
        "quadruped": pgettext("body", "Quadruped"),
        "legless": pgettext("body", "Legless"),
        "amorphous": pgettext("body", "Amorphous"),
        "human": pgettext("body", "Human"),
    }.get(body_id, body_id)
