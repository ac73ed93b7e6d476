"""This module gives the translated labels of Fanatic Blood's keywords, such as results, elements and timings."""

from fractions import Fraction

from core.base.i18n import _, pgettext
from core.games.fanatic_blood.events import Result
from core.games.fanatic_blood.keywords import Element, Kind
from core.games.fanatic_blood.sheet import UNARMED, Injury
from core.games.fanatic_blood.skill import Timing
from core.games.fanatic_blood.status import Cannot
from core.grid.areas import Shape


def modifier_labels() -> dict[str, str]:
    return {
        "accuracy": pgettext("modifier", "accuracy"),
        "power": pgettext("modifier", "power"),
        "location": pgettext("modifier", "location"),
        "evade": pgettext("modifier", "evade"),
        "parry": pgettext("modifier", "parry"),
        "armour": pgettext("modifier", "armour"),
        "parry_armour": pgettext("modifier", "parry armour"),
        "resist": pgettext("modifier", "resist"),
        "initiative": pgettext("modifier", "initiative"),
        "move": pgettext("modifier", "move"),
    }


def weapon_label(name: str) -> str:
    return _("Unarmed") if name == UNARMED else name


def result_labels() -> dict[Result, str]:
    return {
        Result.MISS: pgettext("result", "miss"),
        Result.FUMBLE: pgettext("result", "fumble"),
        Result.EVADED: pgettext("result", "evaded"),
        Result.RESISTED: pgettext("result", "resisted"),
        Result.PARRIED: pgettext("result", "parried"),
        Result.HIT: pgettext("result", "hit"),
        Result.CRITICAL: pgettext("result", "critical"),
    }


def kind_labels() -> dict[Kind, str]:
    return {
        Kind.MELEE: pgettext("kind of attack", "melee"),
        Kind.RANGED: pgettext("kind of attack", "ranged"),
        Kind.MAGIC: pgettext("kind of attack", "magic"),
    }


def element_labels() -> dict[Element, str]:
    return {
        Element.EARTH: pgettext("element", "earth"),
        Element.WATER: pgettext("element", "water"),
        Element.FIRE: pgettext("element", "fire"),
        Element.WIND: pgettext("element", "wind"),
        Element.LIGHT: pgettext("element", "light"),
        Element.DARK: pgettext("element", "dark"),
    }


def timing_labels() -> dict[Timing, str]:
    return {
        Timing.FIRST: pgettext("timing of a skill", "first"),
        Timing.SUB: pgettext("timing of a skill", "sub"),
        Timing.MAIN: pgettext("timing of a skill", "main"),
        Timing.SUPPORT: pgettext("timing of a skill", "support"),
        Timing.REACTION: pgettext("timing of a skill", "reaction"),
        Timing.PASSIVE: pgettext("timing of a skill", "passive"),
    }


def injury_labels() -> dict[Injury, str]:
    return {
        Injury.GRAVELY_HURT: pgettext("injury", "gravely hurt"),
        Injury.CRIPPLED: pgettext("injury", "crippled"),
        Injury.DEAD: pgettext("injury", "dead"),
    }


def shape_labels() -> dict[Shape, str]:
    return {
        Shape.BURST: pgettext("area", "burst"),
        Shape.LINE: pgettext("area", "line"),
        Shape.CONE: pgettext("area", "cone"),
    }


def cannot_labels() -> dict[Cannot, str]:
    return {Cannot.ACT: _("cannot act"), Cannot.EVADE: _("cannot evade"), Cannot.MOVE: _("cannot move")}


def ability_label(ability: str) -> str:
    labels = {"resist": _("Resist"), "evade": _("Evade"), "quickness": _("Quickness"), "intuition": _("Intuition")}
    return labels.get(ability, ability)


def difficulty_labels() -> dict[Fraction | None, str]:
    """Return the name of each multiplier of a check. None stands for any other multiplier."""
    return {
        Fraction(4): _("Everyday, and easy: × 4"),
        Fraction(3): _("Everyday: × 3"),
        Fraction(2): _("Hard (our ruling): × 2"),
        Fraction(1): _("A record, or a percentage as it is: × 1"),
        Fraction(1, 2): _("A world record: × 0.5"),
        None: _("Another multiplier"),
    }
