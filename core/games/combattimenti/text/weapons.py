"""This module describes a Combattimenti weapon in one line, and names the default skill for each kind of weapon."""

from collections.abc import Mapping
from fractions import Fraction

from core.base.i18n import _, pgettext
from core.base.numbers import show, show_exact
from core.games.combattimenti.rules.warnings import why_useless
from core.games.combattimenti.sheet import ZERO, Kind, Weapon
from core.games.combattimenti.text.labels import ability_label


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
    return _("{skill} · coefficient {coefficient} · {speed} m/s").format(
        skill=skill if skills is None else f"{skill} {show(score)}",
        coefficient=show_exact(weapon.coefficient),
        speed=show(weapon.speed),
    )
