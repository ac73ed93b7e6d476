"""This module words Combattimenti's sheets, wounds and house rules for the panels and the summary."""

from fractions import Fraction

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import Number, show, show_exact
from core.games.combattimenti.events import Ending, Result
from core.games.combattimenti.house_rules import HouseRules, Tier
from core.games.combattimenti.scene import Scene, gap_of, hold_on
from core.games.combattimenti.sheet import Defence, Kind, Sheet, Weapon
from core.model.bodies import VITAL
from core.model.fight import Stage
from core.wording.phrases import score_with_base
from core.wording.view_models import Health, LocationState, RuleNote

# A trunk is not said to fracture, least of all under a blade, so its worst tier is called a critical wound.
_TRUNK = frozenset({"abdomen", "back", "belly", "body", "chest", "torso", VITAL})


def title() -> str:
    return _("Combattimenti")


def health_measure() -> str:
    return _("Worst wound, %")


def damage_text(amount: Number) -> str:
    return f"{show(amount, 0)}%"


def badge_text(damage: Number) -> str:
    return f"+{damage_text(damage)}" if damage else damage_text(0)


def health(scene: Scene, who: int) -> Health:
    """Return a combatant's health for their card, which has room only for the worst wound and a count of the rest."""
    sheet, body = scene[who].sheet, scene.body(who)
    if not sheet.wounds:
        return Health(Fraction(1), _("unhurt"), damage_text(0), 0, hurt=False, limbs=Fraction(0))
    place, worst = max(sheet.wounds.items(), key=lambda wound: wound[1])
    text = f"{damage_text(worst)} {body.label_of(place)}"
    if others := len(sheet.wounds) - 1:
        text = ngettext("{wound}, {count} more", "{wound}, {count} more", others).format(wound=text, count=others)
    limbs = {each.id: sheet.wound_at(each.id) / scene.rules.fracture for each in body.locations if each.limb}
    fractures = tuple(
        _("{wound}: {location}").format(wound=wound_title(Tier.FRACTURE, limb), location=body.label_of(limb))
        for limb, severity in limbs.items()
        if severity >= 1
    )
    worst_limb = min(max(limbs.values(), default=Fraction(0)), Fraction(1))
    left = sheet.health_left(scene.rules, body)
    return Health(left, text, damage_text(worst), worst, hurt=True, limbs=worst_limb, fractures=fractures)


def condition(scene: Scene, who: int) -> str:
    body = scene.body(who)
    wounds = (f"{body.label_of(state.location)}: {state.harm}" for state in location_states(scene, who) if state.harm)
    return " · ".join(wounds) or _("unhurt")


def wound_text(rules: HouseRules, location: str, wound: Number) -> str:
    return listed([wound_title(rules.tier(wound), location), damage_text(wound)])


def location_states(scene: Scene, who: int) -> list[LocationState]:
    sheet, tiers = scene[who].sheet, list(Tier)
    found = []
    for location in scene.body(who).locations:
        wound = sheet.wound_at(location.id)
        resistance = _("resistance {resistance}").format(resistance=show(sheet.resistance_at(location.id)))
        harm = wound_text(scene.rules, location.id, wound) if wound else ""
        if location.id in sheet.treated and wound >= scene.rules.fracture:
            harm = listed([harm, pgettext("a fracture", "treated")])
        severity = Fraction(tiers.index(scene.rules.tier(wound)), len(tiers) - 1)
        gear = listed(each.name for each in sheet.gear_at(location.id))
        found.append(LocationState(location.id, resistance, harm, severity, gear))
    return found


def wounds(sheet: Sheet) -> dict[str, Fraction]:
    return sheet.wounds


def defences(scene: Scene, who: int) -> list[str]:
    sheet, kept = scene[who].sheet, scene.fight.round_state.kept_reflex.get(who)
    return [
        _("reflexes {reflexes}").format(reflexes=score_with_base(sheet.reflexes, sheet.gear_modifier("reflexes"))),
        *([] if kept is None else [_("next melee dodge {total}").format(total=show(kept))]),
        _("toughness {toughness}").format(toughness=score_with_base(sheet.toughness, sheet.gear_modifier("toughness"))),
    ]


def marks(scene: Scene, who: int) -> list[str]:
    if scene.fight.stage is Stage.ENDED or not scene.fighting(who):
        return []
    hold, gap = hold_on(scene, who), gap_of(scene, who)
    found = [pgettext("a state", "cornered") if hold.cornered else pgettext("a state", "held")] if hold else []
    if gap:
        return [*found, _("{gap} m away").format(gap=show(gap))]
    return found + ([_("back turned")] if who in scene.fight.round_state.backs_turned else [])


def weapon_summary(sheet: Sheet, weapon: Weapon) -> str:
    return _("{weapon} · skill {skill} · × {coefficient}").format(
        weapon=weapon.name, skill=show(sheet.skill_for(weapon)), coefficient=show_exact(weapon.coefficient)
    )


def attacks(sheet: Sheet) -> list[str]:
    return [f"{weapon_summary(sheet, weapon)} · {kind_labels()[weapon.kind]}" for weapon in sheet.attacks]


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
        RuleNote(
            "daily_healing",
            _("Healing a day, points"),
            _("When days pass, each wound loses this much a day. A fracture stays until it is treated."),
        ),
    ]


def can_fracture(location: str) -> bool:
    return location not in _TRUNK


def wound_title(tier: Tier, location: str) -> str:
    return {
        Tier.NONE: pgettext("wound", "Slight harm"),
        Tier.LIGHT: pgettext("wound", "Light wound"),
        Tier.MEDIUM: pgettext("wound", "Medium wound"),
        Tier.SERIOUS: pgettext("wound", "Serious wound"),
        Tier.FRACTURE: pgettext("wound", "Fracture") if can_fracture(location) else pgettext("wound", "Critical wound"),
    }[tier]


def wound_phrase(tier: Tier, location: str) -> str:
    """Return the name of a wound's tier as it reads inside a sentence, such as "a light wound"."""
    return {
        Tier.NONE: _("no wound"),
        Tier.LIGHT: _("a light wound"),
        Tier.MEDIUM: _("a medium wound"),
        Tier.SERIOUS: _("a serious wound"),
        Tier.FRACTURE: _("a fracture") if can_fracture(location) else _("a critical wound"),
    }[tier]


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
        "grab": pgettext("flight", "Agility"),
    }


def ability_label(ability: str) -> str:
    return {
        "reflexes": _("Reflexes"),
        "agility": _("Agility"),
        "constitution": _("Constitution"),
        "toughness": _("Toughness"),
        Kind.UNARMED.value: kind_labels()[Kind.UNARMED],
    }.get(ability, ability)
