"""This module words Fanatic Blood's sheets, rounds and house rules for the panels and the summary."""

from fractions import Fraction

from core.base.i18n import _, pgettext
from core.base.numbers import Number, show
from core.games.fanatic_blood.modifiers import body_element, standing_defences, total
from core.games.fanatic_blood.scene import Phase as RoundPhase
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.text.keywords import element_labels, injury_labels, kind_labels, weapon_label
from core.games.fanatic_blood.weapon import Weapon
from core.model.fight import Stage
from core.model.sheets import side_label
from core.wording.phrases import score_with_base
from core.wording.view_models import Health, LocationState, Phase, RuleNote


def title() -> str:
    return _("Fanatic Blood")


def health_measure() -> str:
    return _("Hit points")


def damage_text(amount: Number) -> str:
    return show(amount)


def badge_text(damage: Number) -> str:
    return show(-damage)


def mean_text(amount: Fraction) -> str:
    return show(amount, 1)


def health(scene: Scene, who: int) -> Health:
    sheet = scene[who].sheet
    left = sheet.health_left(scene.rules, scene.body(who))
    now = show(sheet.hp_left)
    return Health(left, f"{now} / {sheet.hp}", now, sheet.hp_left, sheet.hp_left < sheet.hp)


def condition(scene: Scene, who: int) -> str:
    return _("{health} hit points").format(health=health(scene, who).text)


def location_states(scene: Scene, who: int) -> list[LocationState]:
    """Return the armour, element and damage taken of each body location of a Fanatic Blood combatant, as text.

    Passive skills and statuses are counted, unless their effect has a condition.
    """
    sheet, standing = scene[who].sheet, standing_defences(scene[who])
    found = []
    for location in scene.body(who).locations:
        armour = score_with_base(sheet.armour.get(location.id, 0), total(standing, "armour"))
        protection = [_("armour {armour}").format(armour=armour)]
        if element := body_element(standing, sheet.elements.get(location.id)):
            protection.append(element_labels()[element])
        taken = sheet.harm.get(location.id, 0)
        harm = _("{damage} taken").format(damage=taken) if taken else ""
        found.append(
            LocationState(location.id, " · ".join(protection), harm, min(Fraction(taken, sheet.hp), Fraction(1)))
        )
    return found


def defences(scene: Scene, who: int) -> list[str]:
    sheet, standing = scene[who].sheet, standing_defences(scene[who])
    return [
        _("size {size}").format(size=sheet.size),
        _("evade {evade}").format(evade=score_with_base(sheet.evade, total(standing, "evade"))),
        _("parry {parry}").format(parry=score_with_base(sheet.parry, total(standing, "parry"))),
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
    return why_busy(scene, who)


def why_busy(scene: Scene, who: int) -> str:
    if who in scene.fight.round_state.long_actions:
        return _("{name} is busy with a long action this round.").format(name=scene[who].name)
    return ""


def skill_with_uses(skill: Skill) -> str:
    return skill.name if skill.uses is None else f"{skill.name} {skill.left}/{skill.uses}"


def uses_left(sheet: Sheet) -> list[str]:
    return [skill_with_uses(skill) for skill in sheet.skills if skill.uses is not None]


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
        RuleNote(
            "diagonal_steps",
            _("A diagonal is one step"),
            _("On the map, distances, moves and areas count a diagonal as one square, and not as two."),
        ),
        RuleNote(
            "daily_healing",
            _("Healing a day, %"),
            _("When days pass, this share of the maximum hit points comes back each day."),
        ),
    ]


def weapon_summary(weapon: Weapon) -> str:
    return _("{weapon} · hit {accuracy} · power {power}").format(
        weapon=weapon_label(weapon.name), accuracy=show(weapon.accuracy), power=show(weapon.power)
    )


def attacks(sheet: Sheet) -> list[str]:
    weapons = filter(None, (*sheet.attacks, *(skill.weapon for skill in sheet.skills)))
    return [f"{weapon_summary(each)} · {kind_labels()[each.kind]}" for each in weapons]
