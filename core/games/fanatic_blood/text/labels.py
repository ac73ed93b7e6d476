"""Words for Fanatic Blood's sheets and rules."""

from fractions import Fraction

from core.fight import Stage
from core.games.fanatic_blood.actions import Modifier
from core.games.fanatic_blood.events import Result
from core.games.fanatic_blood.scene import Phase as RoundPhase
from core.games.fanatic_blood.scene import Scene, Status
from core.games.fanatic_blood.sheet import UNARMED, Injury, Sheet
from core.games.fanatic_blood.skill import Skill, Timing
from core.games.fanatic_blood.weapon import Element, Kind, Weapon
from core.i18n import _, ngettext, pgettext
from core.numbers import Number, show
from core.sheets import side_label
from core.view_models import Health, Phase, RuleNote, Spot, listed, modifier_effects


def title() -> str:
    return _("Fanatic Blood")


def health_measure() -> str:
    return _("Hit points")


def damage_text(amount: Number) -> str:
    return show(amount)


def mean_text(amount: Fraction) -> str:
    return show(amount, 1)


def health(scene: Scene, who: int) -> Health:
    sheet = scene[who].sheet
    left = Fraction(min(max(sheet.hp_left, 0), sheet.hp), sheet.hp)
    return Health(left, f"{show(sheet.hp_left)} / {sheet.hp}", sheet.hp_left, sheet.hp_left < sheet.hp)


def condition(scene: Scene, who: int) -> str:
    return _("{health} hit points").format(health=health(scene, who).text)


def spots(scene: Scene, who: int) -> list[Spot]:
    sheet = scene[who].sheet
    found = []
    for location in scene.body(who).locations:
        protection = [_("armour {armour}").format(armour=show(sheet.armour.get(location.id, 0)))]
        if location.id in sheet.elements:
            protection.append(element_labels()[sheet.elements[location.id]])
        taken = sheet.harm.get(location.id, 0)
        harm = _("{damage} taken").format(damage=taken) if taken else ""
        found.append(Spot(location.id, " · ".join(protection), harm, min(Fraction(taken, sheet.hp), Fraction(1))))
    return found


def defences(scene: Scene, who: int) -> list[str]:
    sheet = scene[who].sheet
    return [
        _("size {size}").format(size=sheet.size),
        _("evade {evade}").format(evade=show(sheet.evade)),
        _("parry {parry}").format(parry=show(sheet.parry)),
    ]


def marks(scene: Scene, who: int) -> list[str]:
    injury, long_action = scene[who].sheet.injury, scene.fight.round_state.long_actions.get(who)
    found = [injury_labels()[injury]] if injury else []
    if long_action:
        found.append(_("busy: {action}").format(action=long_action.name))
    return found


def instead_of_attacking(scene: Scene, who: int) -> str:
    if scene.fight.round_state.phase is RoundPhase.FIRST:
        return _("First actions: use a first-action skill, or pass.")
    if who in scene.fight.round_state.long_actions:
        return _("{name} is busy with a long action this round.").format(name=scene[who].name)
    return ""


def skill_with_uses(skill: Skill) -> str:
    return skill.name if skill.uses is None else f"{skill.name} {skill.left}/{skill.uses}"


def uses_left(sheet: Sheet) -> list[str]:
    return [skill_with_uses(skill) for skill in sheet.skills if skill.uses is not None]


def status_effects(status: Status) -> list[str]:
    found = modifier_effects(status.modifiers, modifier_labels())
    if status.damage:
        found.append(_("{damage} damage a round").format(damage=show(status.damage)))
    if status.strength:
        found.append(_("strength {strength}").format(strength=status.strength))
    return found


def phases(scene: Scene) -> list[Phase]:
    state, running = scene.fight.round_state, scene.fight.stage is not Stage.PREPARED
    labels = {
        RoundPhase.RESIST: pgettext("phase", "Resist"),
        RoundPhase.FIRST: pgettext("phase", "First"),
        RoundPhase.LONG: pgettext("phase", "Long"),
        RoundPhase.INITIATIVE: pgettext("phase", "Initiative"),
    }
    if state.phase is not RoundPhase.RESIST or not running:
        del labels[RoundPhase.RESIST]
    opening = [Phase(label, running and phase is state.phase) for phase, label in labels.items()]
    return opening + [Phase(side_label(side), side == state.side) for side in state.sides]


def initiative(scene: Scene) -> dict[int | str, str]:
    return {side: show(total) for side, total in scene.fight.round_state.initiative.items()}


def modifier_labels() -> dict[str, str]:
    return {
        "accuracy": pgettext("modifier", "accuracy"),
        "power": pgettext("modifier", "power"),
        "location": pgettext("modifier", "location"),
        "evade": pgettext("modifier", "evade"),
        "parry": pgettext("modifier", "parry"),
        "armour": pgettext("modifier", "armour"),
    }


def rule_notes() -> list[RuleNote]:
    return [
        RuleNote(
            "distance_penalty",
            _("Distance penalty"),
            _("The accuracy that a shot or a projectile spell loses for each square to its target."),
        ),
        RuleNote(
            "defence_99_fails",
            _("99 fails a defence"),
            _("A 99 fails every evade, parry and resist roll, however high the target."),
        ),
        RuleNote(
            "vital_multiplier",
            _("Vital spot multiplier"),
            _("Damage that gets through the vital spot’s armour is multiplied by this."),
        ),
        RuleNote(
            "minimum_damage",
            _("Minimum damage"),
            _("A strike that lands does at least this much, even if it is parried."),
        ),
    ]


def weapon_label(name: str) -> str:
    return _("Unarmed") if name == UNARMED else name


def weapon_summary(weapon: Weapon) -> str:
    return _("{weapon} · hit {accuracy} · power {power}").format(
        weapon=weapon_label(weapon.name), accuracy=show(weapon.accuracy), power=show(weapon.power)
    )


def attacks(sheet: Sheet) -> list[str]:
    return list(map(weapon_summary, sheet.attacks))


def effects(source: Modifier | Skill) -> list[str]:
    values = source.values if isinstance(source, Modifier) else source.modifiers
    found = modifier_effects({str(score): amount for score, amount in values.items()}, modifier_labels())
    return [*found, element_labels()[source.element]] if source.element else found


def skill_summary(skill: Skill) -> str:
    details = effects(skill)
    if skill.heals:
        details.append(_("heals {amount}").format(amount=skill.heals))
    if skill.volley:
        details.append(ngettext("{count} strike", "{count} strikes", skill.volley).format(count=skill.volley))
    if skill.left is not None:
        details.append(ngettext("{count} use left", "{count} uses left", skill.left).format(count=skill.left))
    return f"{skill.name}: {listed(details)}" if details else skill.name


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
    }


def injury_labels() -> dict[Injury, str]:
    return {
        Injury.GRAVELY_HURT: pgettext("injury", "gravely hurt"),
        Injury.CRIPPLED: pgettext("injury", "crippled"),
        Injury.DEAD: pgettext("injury", "dead"),
    }
