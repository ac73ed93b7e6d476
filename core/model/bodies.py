"""This module defines body plans, which list the locations where a blow can land on a creature."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from core.base import limits
from core.base.codec import Picture
from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.values import Name, Value, require_distinct

VITAL = "vital"
# The games leave wings and extra legs to the GM, so these body plans are Kyusho's own ruling.
RULED_BODIES = ("winged_biped", "winged_quadruped", "many_legged")
_ANIMALS_DRAWINGS = ("quadruped", "wolf", "horse", "dragon", "spider")


class Location(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `Location` is one part of a body where a blow can land.

    `id` is also the id of the location's shape in the drawing. A location with no `name` is shown under Kyusho's
    built-in label for that id.
    """

    id: Name
    name: Name | None = None
    # In Fanatic Blood, a blow lands here if the last digit of its attack roll is one of these.
    digits: tuple[Annotated[int, Meta(ge=0, le=9)], ...] = ()
    # In Combattimenti, a wound to a limb cannot drop a combatant.
    limb: bool = False


class BodyPlan(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `BodyPlan` lists the locations where a blow can land on one kind of body.

    The plan is drawn with its own `svg` if it has one, else as the figure that `drawing` names, else as a plain list.
    Renaming a plan keeps its id.
    """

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

    @property
    def location_labels(self) -> dict[str, str]:
        return {location.id: self.label_of(location.id) for location in self.locations}

    def _own_name(self, location_id: str) -> str | None:
        return next((each.name for each in self.locations if each.id == location_id), None)

    def _is_animals_leg(self, location_id: str) -> bool:
        """Tell whether a location is an animal's leg, for which some languages have a separate word."""
        return location_id == "leg" and self.drawing in _ANIMALS_DRAWINGS

    def label_of(self, location_id: str) -> str:
        """Return the name to show for a body location, such as "Head", even if the body plan no longer has it."""
        ours = pgettext("an animal’s", "Leg") if self._is_animals_leg(location_id) else location_label(location_id)
        return self._own_name(location_id) or ours

    def where(self, location_id: str) -> str:
        """Return the phrase that says where a blow lands, such as "to the head".

        Each built-in location has a whole translated phrase, because the preposition may depend on the noun.
        """
        ours = _location_phrases().get(location_id)
        if self._own_name(location_id) or ours is None:
            return pgettext("where a blow lands", "to the {location}").format(location=self.label_of(location_id))
        return pgettext("an animal’s", "to the leg") if self._is_animals_leg(location_id) else ours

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
        """Raise `InputError` if a body plan repeats a location, or its hit table omits or repeats a digit from 0 to 9.

        Old files must pass this check, so never make it stricter.
        """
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
        """Raise `InputError` if the GM may not enter this body plan.

        The plan must pass `check_stored` and, if it has a hit table, give the vital spot the digit 0 and no other.
        """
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
        "wing": pgettext("location", "Wing"),
        "tail": pgettext("location", "Tail"),
        "front_legs": pgettext("location", "Front legs"),
        "hind_legs": pgettext("location", "Hind legs"),
    }.get(location_id, location_id)


def _location_phrases() -> dict[str, str]:
    return {
        "head": pgettext("where a blow lands", "to the head"),
        "arm": pgettext("where a blow lands", "to the arm"),
        "torso": pgettext("where a blow lands", "to the torso"),
        "leg": pgettext("where a blow lands", "to the leg"),
        "foot": pgettext("where a blow lands", "to the foot"),
        "back": pgettext("where a blow lands", "to the back"),
        "belly": pgettext("where a blow lands", "to the belly"),
        "body": pgettext("where a blow lands", "to the body"),
        "face": pgettext("where a blow lands", "to the face"),
        "chest": pgettext("where a blow lands", "to the chest"),
        "abdomen": pgettext("where a blow lands", "to the abdomen"),
        "left_arm": pgettext("where a blow lands", "to the left arm"),
        "right_arm": pgettext("where a blow lands", "to the right arm"),
        "left_leg": pgettext("where a blow lands", "to the left leg"),
        "right_leg": pgettext("where a blow lands", "to the right leg"),
        "wing": pgettext("where a blow lands", "to the wing"),
        "tail": pgettext("where a blow lands", "to the tail"),
        "front_legs": pgettext("where a blow lands", "to the front legs"),
        "hind_legs": pgettext("where a blow lands", "to the hind legs"),
        VITAL: pgettext("where a blow lands", "to a vital spot"),
    }


def body_label(body_id: str) -> str:
    return {
        "biped": pgettext("body", "Biped"),
        "quadruped": pgettext("body", "Quadruped"),
        "legless": pgettext("body", "Legless"),
        "amorphous": pgettext("body", "Amorphous"),
        "human": pgettext("body", "Human"),
        "winged_biped": pgettext("body", "Winged biped (our ruling)"),
        "winged_quadruped": pgettext("body", "Winged quadruped (our ruling)"),
        "many_legged": pgettext("body", "Many-legged (our ruling)"),
    }.get(body_id, body_id)
