"""This module describes a Combattimenti weapon or piece of gear in one line, and names each weapon's usual skill."""

from collections.abc import Mapping
from fractions import Fraction

from core.base.i18n import _, pgettext
from core.base.numbers import show, show_exact
from core.games.combattimenti.rules.warnings import why_useless
from core.games.combattimenti.sheet import ZERO, Gear, Kind, Weapon
from core.games.combattimenti.text.labels import ability_label, modifier_labels
from core.model.bodies import BodyPlan
from core.model.sheets import only_locations_of
from core.wording.phrases import cost_text, modifier_effects


def usual_skills() -> dict[Kind, str]:
    """Return the name of the default skill for each kind of weapon.

    The game itself names the unarmed and the thrown skill. The names are translated as those on the example sheets are,
    so that they match.
    """
    return {
        Kind.UNARMED: Kind.UNARMED.value,
        Kind.MELEE: pgettext("example", "melee weapons"),
        Kind.RANGED: pgettext("example", "thrown"),
    }


def weapon_sentence(weapon: Weapon, skills: Mapping[str, Fraction] | None = None) -> str:
    """Return a line with a Combattimenti weapon's skill, coefficient and speed, or a warning that it cannot wound.

    If the wielder's `skills` are given, the line also has their score in the weapon's skill.
    """
    score = (skills or {}).get(weapon.skill or "", ZERO)
    if fault := why_useless(weapon, score):
        return f"⚠ {fault}"
    skill = ability_label(weapon.skill) if weapon.skill else _("no skill")
    figures = _("{skill} · coefficient {coefficient} · {speed} m/s").format(
        skill=skill if skills is None else f"{skill} {show(score)}",
        coefficient=show_exact(weapon.coefficient),
        speed=show(weapon.speed),
    )
    return " · ".join(filter(None, [figures, cost_text(weapon.spend)]))


def gear_sentence(gear: Gear, body: BodyPlan) -> str:
    """Return a line with what a piece of gear adds to a body's resistance and to its wearer's scores."""
    added = {
        body.label_of(location): resistance for location, resistance in only_locations_of(gear.resistance, body).items()
    }
    parts = [f"{label} +{show(resistance)}" for label, resistance in added.items() if resistance]
    parts += modifier_effects({score: amount for score, amount in gear.modifiers.items() if amount}, modifier_labels())
    return " · ".join(parts if gear.worn else [*parts, _("not worn")])
