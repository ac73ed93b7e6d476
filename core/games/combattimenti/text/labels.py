"""Words for Combattimenti's sheets and rules."""

from fractions import Fraction

from core.games.combattimenti.events import Ending, Result
from core.games.combattimenti.house_rules import Tier
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.sheet import Defence, Kind, Sheet, Weapon
from core.i18n import _, pgettext
from core.numbers import Number, show, show_exact
from core.statuses import Status
from core.view_models import Health, Phase, RuleNote, Spot, listed, modifier_effects

_WOUNDS_ON_A_CARD = 2


def title() -> str:
    return _("Combattimenti")


def health_measure() -> str:
    return _("Worst wound, %")


def damage_text(amount: Number) -> str:
    return f"{show(amount, 0)}%"


mean_text = damage_text


def health(scene: Scene, who: int) -> Health:
    sheet, body = scene[who].sheet, scene.body(who)
    wounds = sorted(sheet.wounds.items(), key=lambda wound: -wound[1])
    worst = [f"{body.location(place).label} {damage_text(wound)}" for place, wound in wounds[:_WOUNDS_ON_A_CARD]]
    if len(wounds) > _WOUNDS_ON_A_CARD:
        worst.append(f"+{len(wounds) - _WOUNDS_ON_A_CARD}")
    left = max(1 - sheet.worst_wound(body) / scene.rules.fracture, Fraction(0))
    return Health(left, listed(worst) or _("unhurt"), wounds[0][1] if wounds else 0, bool(wounds))


def condition(scene: Scene, who: int) -> str:
    body = scene.body(who)
    wounds = (f"{body.location(spot.location).label} {spot.harm}" for spot in spots(scene, who) if spot.harm)
    return listed(wounds) or _("unhurt")


def spots(scene: Scene, who: int) -> list[Spot]:
    sheet, tiers = scene[who].sheet, list(Tier)
    found = []
    for location in scene.body(who).locations:
        wound = sheet.wound_at(location.id)
        tier = scene.rules.tier(wound)
        resistance = _("resistance {resistance}").format(resistance=show(sheet.resistance_at(location.id)))
        harm = " ".join(filter(None, [damage_text(wound), tier_labels()[tier]])) if wound else ""
        found.append(Spot(location.id, resistance, harm, Fraction(tiers.index(tier), len(tiers) - 1)))
    return found


def defences(scene: Scene, who: int) -> list[str]:
    sheet = scene[who].sheet
    return [
        _("reflexes {reflexes}").format(reflexes=show(sheet.reflexes)),
        _("toughness {toughness}").format(toughness=show(sheet.toughness)),
    ]


def marks(scene: Scene, who: int) -> list[str]:
    return [_("back turned")] if who in scene.fight.round_state.backs_turned else []


def instead_of_attacking(scene: Scene, who: int) -> str:
    return ""


def weapon_summary(sheet: Sheet, weapon: Weapon) -> str:
    return _("{weapon} · skill {skill} · × {coefficient}").format(
        weapon=weapon.name, skill=show(sheet.skill_for(weapon)), coefficient=show_exact(weapon.coefficient)
    )


def attacks(sheet: Sheet) -> list[str]:
    return [weapon_summary(sheet, weapon) for weapon in sheet.attacks]


def uses_left(sheet: Sheet) -> list[str]:
    return []


def status_effects(status: Status) -> list[str]:
    return modifier_effects(status.modifiers, modifier_labels())


def phases(scene: Scene) -> list[Phase]:
    return []


def initiative(scene: Scene) -> dict[int | str, str]:
    return {who: show(total) for who, total in scene.fight.round_state.initiative.items()}


def modifier_labels() -> dict[str, str]:
    return {
        "skill": pgettext("modifier", "skill"),
        "reflexes": pgettext("modifier", "reflexes"),
        "toughness": pgettext("modifier", "toughness"),
    }


def rule_notes() -> list[RuleNote]:
    return [
        RuleNote(
            "dodge_factor",
            _("Dodge factor"),
            _("Dodge speed is this, times the reflex total, times the distance in metres."),
        ),
        RuleNote(
            "missile_speed_test",
            _("Missiles take the speed test"),
            _("A precise missile can still be dodged or parried if it is slow. When off, it simply hits."),
        ),
        RuleNote(
            "parry_divisor",
            _("Parry divisor"),
            _("A parry multiplies resistance by 1 + (d20 + toughness) ÷ this, and by 2 at most."),
        ),
        RuleNote(
            "wound_tiers",
            _("Wound tiers"),
            _("The percentages from which a wound is light, medium, serious and a fracture."),
        ),
        RuleNote(
            "recoil",
            _("Recoil"),
            _("An unarmed blow on a much tougher body hurts the limb that struck it."),
        ),
        RuleNote(
            "chase_seconds",
            _("Seconds of chase"),
            _("A pursuer who can close the gap within this time catches up without a roll."),
        ),
    ]


def tier_labels() -> dict[Tier, str]:
    return {
        Tier.NONE: "",
        Tier.LIGHT: pgettext("wound", "light"),
        Tier.MEDIUM: pgettext("wound", "medium"),
        Tier.SERIOUS: pgettext("wound", "serious"),
        Tier.FRACTURE: pgettext("wound", "fracture"),
    }


def wound_labels() -> dict[Tier, str]:
    return {
        Tier.NONE: _("no wound"),
        Tier.LIGHT: _("a light wound"),
        Tier.MEDIUM: _("a medium wound"),
        Tier.SERIOUS: _("a serious wound"),
        Tier.FRACTURE: _("a fracture"),
    }


def result_labels() -> dict[Result, str]:
    return {
        Result.DODGED: pgettext("result", "dodged"),
        Result.PARRIED: pgettext("result", "parried"),
        Result.HIT: pgettext("result", "hit"),
    }


def ending_labels() -> dict[Ending, str]:
    return {
        Ending.HELD: pgettext("flight", "held"),
        Ending.AWAY: pgettext("flight", "away"),
        Ending.CAUGHT: pgettext("flight", "caught"),
        Ending.ESCAPED: pgettext("flight", "escaped"),
    }


def kind_labels() -> dict[Kind, str]:
    return {
        Kind.UNARMED: pgettext("kind of attack", "unarmed"),
        Kind.MELEE: pgettext("kind of attack", "melee"),
        Kind.RANGED: pgettext("kind of attack", "ranged"),
    }


def defence_labels() -> dict[Defence, str]:
    return {Defence.DODGE: pgettext("defence", "dodges"), Defence.PARRY: pgettext("defence", "parries")}


def contest_labels() -> dict[str, str]:
    return {
        "agility": pgettext("flight", "Agility"),
        "reflex": pgettext("flight", "Reflexes"),
        "chase": pgettext("flight", "Chase"),
    }


def ability_label(ability: str) -> str:
    return {
        "reflexes": _("Reflexes"),
        "agility": _("Agility"),
        "constitution": _("Constitution"),
        "toughness": _("Toughness"),
        Kind.UNARMED.value: kind_labels()[Kind.UNARMED],
    }.get(ability, ability)
