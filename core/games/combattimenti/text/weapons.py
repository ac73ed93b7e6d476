"""A weapon on its sheet: its line, and the skill that goes with its kind."""

from collections.abc import Mapping
from fractions import Fraction

from core.base.i18n import _, pgettext
from core.base.numbers import show, show_exact
from core.games.combattimenti.rules.warnings import why_useless
from core.games.combattimenti.sheet import ZERO, Kind, Weapon
from core.games.combattimenti.text.labels import ability_label


def usual_skills() -> dict[Kind, str]:
    """The page names the first and the last. They are worded as the examples' are, so that the two agree."""
    return {
        Kind.UNARMED: Kind.UNARMED.value,
        Kind.MELEE: pgettext("example", "melee weapons"),
        Kind.RANGED: pgettext("example", "thrown"),
    }


def weapon_sentence(weapon: Weapon, skills: Mapping[str, Fraction] | None = None) -> str:
    """With the `skills` of its sheet, it gives the score."""
    score = (skills or {}).get(weapon.skill or "", ZERO)
    if fault := why_useless(weapon, score):
        return f"⚠ {fault}"
    skill = ability_label(weapon.skill) if weapon.skill else _("no skill")
    return _("{skill} · coefficient {coefficient} · {speed} m/s").format(
        skill=skill if skills is None else f"{skill} {show(score)}",
        coefficient=show_exact(weapon.coefficient),
        speed=show(weapon.speed),
    )
