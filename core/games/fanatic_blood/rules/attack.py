"""An attack or a volley: how its strikes are planned and rolled."""

from collections.abc import Iterable

from core import limits
from core.dice import Steps
from core.errors import InputError
from core.games.fanatic_blood.actions import Aim, AttackAction, Modifier
from core.games.fanatic_blood.events import Attacked, Terms
from core.games.fanatic_blood.rules.strike import Plan, locate, roll_strike
from core.games.fanatic_blood.scene import Combatant, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Modifiable, Skill, Timing
from core.games.fanatic_blood.weapon import Kind, Weapon
from core.i18n import _, ngettext

ATTACKERS_SCORES: tuple[Modifiable, ...] = ("accuracy", "power", "location")
DEFENDERS_SCORES: tuple[Modifiable, ...] = ("evade", "parry", "armour")
_SHIFT_PER_SIZE = 3


def _from_statuses(combatant: Combatant, scores: tuple[Modifiable, ...]) -> list[Modifier]:
    modifiers = []
    for status in combatant.statuses:
        values = {score: status.modifiers[score] for score in scores if score in status.modifiers}
        element = status.element if scores is ATTACKERS_SCORES else None
        if values or element:
            modifiers.append(Modifier(name=status.name, values=values, element=element))
    return modifiers


def _divided(base: int, score: Modifiable, divisor: int, modifiers: tuple[Modifier, ...]) -> int:
    """Skills and other modifiers count before the division, and reactions after it."""
    before = sum(each.values.get(score, 0) for each in modifiers if each.strike is None)
    after = sum(each.values.get(score, 0) for each in modifiers if each.strike is not None)
    return (base + before) // divisor + after


def _terms(scene: Scene, action: AttackAction, weapon: Weapon, aim: Aim, reactions: list[Modifier]) -> Terms:
    attacker, defender = scene[action.by], scene[aim.target]
    modifiers = (
        *_from_statuses(attacker, ATTACKERS_SCORES),
        *_from_statuses(defender, DEFENDERS_SCORES),
        *(each for each in action.modifiers if each.strike is None and (each.values or each.element)),
        *reactions,
    )
    flies = weapon.kind is Kind.RANGED or weapon.projectile is True
    penalty = scene.rules.distance_penalty * aim.distance // 1 if flies else 0
    accuracy_divisor = 1 if action.volley else action.strikes
    evade_divisor = sum(each.strikes for each in action.aims if each.target == aim.target)
    evade_target = _divided(defender.sheet.evade, "evade", evade_divisor, modifiers)
    close = weapon.kind is Kind.MELEE or aim.distance <= 1
    return Terms(
        target=aim.target,
        accuracy=weapon.accuracy,
        distance_penalty=penalty,
        accuracy_divisor=accuracy_divisor,
        hit_target=_divided(weapon.accuracy - penalty, "accuracy", accuracy_divisor, modifiers),
        evade=defender.sheet.evade,
        evade_divisor=evade_divisor,
        evade_target=evade_target,
        parry=defender.sheet.parry,
        parry_target=evade_target + _divided(defender.sheet.parry, "parry", 1, modifiers),
        resist_target=defender.sheet.resist,
        power=weapon.power,
        size_shift=_SHIFT_PER_SIZE * (defender.sheet.size - attacker.sheet.size) if close else 0,
        called=action.location,
        modifiers=modifiers,
    )


def require_uses(sheet: Sheet, skill_id: int, uses: int) -> None:
    skill = sheet.skill(skill_id)
    if skill.left is not None and skill.left < uses:
        raise InputError(_("{name} has no use of {skill} left.").format(name=sheet.name, skill=skill.name))


def _skills(scene: Scene, action: AttackAction) -> Iterable[Skill]:
    return (scene[used.owner].sheet.skill(used.id) for used in action.skills_used)


def volley_skill(scene: Scene, action: AttackAction) -> Skill | None:
    """A request may make a volley without one."""
    return next((skill for skill in _skills(scene, action) if skill.volley and action.volley), None)


def _out_of_range(scene: Scene, weapon: Weapon, aim: Aim) -> str:
    return _("{target} is out of range: the distance is {distance}, and the range {nearest}–{farthest}.").format(
        target=scene[aim.target].name,
        distance=aim.distance,
        nearest=weapon.range[0],
        farthest=weapon.range[1],
    )


def check_strikes(scene: Scene, action: AttackAction) -> None:
    skill = volley_skill(scene, action)
    if skill and action.strikes > skill.volley:
        message = ngettext("{skill} has only {count} strike.", "{skill} has only {count} strikes.", skill.volley)
        raise InputError(message.format(skill=skill.name, count=skill.volley), "strikes")
    most = limits.STRIKES if action.volley else scene[action.by].sheet.weapon(action.weapon).strikes
    if action.strikes > most:
        raise InputError(_("This must be at most {limit}.").format(limit=most), "strikes")
    if action.by in action.targets:
        raise InputError(_("A combatant cannot be their own target."), "target")


def check_modifiers(scene: Scene, action: AttackAction) -> None:
    for modifier in action.modifiers:
        if modifier.strike is not None and modifier.strike > action.strikes:
            raise InputError(_("There is no strike {number}.").format(number=modifier.strike), "reactions")
    for used, uses in action.skills_used.items():
        require_uses(scene[used.owner].sheet, used.id, uses)


def _check(scene: Scene, action: AttackAction, weapon: Weapon) -> None:
    check_strikes(scene, action)
    for aim in action.aims:
        if not weapon.reaches(aim.distance) and not action.overrule_range:
            raise InputError(_out_of_range(scene, weapon, aim), "distance")
        if action.location is not None:
            scene.body(aim.target).location(action.location)
    check_modifiers(scene, action)


def warnings(scene: Scene, action: AttackAction) -> list[str]:
    weapon = scene[action.by].sheet.weapon(action.weapon)
    found = [_out_of_range(scene, weapon, aim) for aim in action.aims if not weapon.reaches(aim.distance)]
    timings = {skill.timing for skill in _skills(scene, action)}
    if Timing.MAIN in timings and action.strikes > 1 and not action.volley:
        found.append(_("As a rule, an attack with several strikes takes no main-action skill."))
    if action.by in scene.fight.round_state.long_actions:
        found.append(_("{name} is busy with a long action this round.").format(name=scene[action.by].name))
    return found


def plan_strikes(scene: Scene, action: AttackAction) -> list[Plan]:
    weapon = scene[action.by].sheet.weapon(action.weapon)
    _check(scene, action, weapon)
    plans: list[Plan] = []
    for aim in action.aims:
        usual = _terms(scene, action, weapon, aim, [])
        defender, body = scene[aim.target].sheet, scene.body(aim.target)
        for number in range(len(plans) + 1, len(plans) + aim.strikes + 1):
            reactions = [each for each in action.modifiers if each.strike == number]
            terms = _terms(scene, action, weapon, aim, reactions) if reactions else usual
            # A volley's dice stay with their target as strikes come and go. An attack's follow it to a new target.
            earlier = sum(plan.terms.target == aim.target for plan in plans)
            subject = f"{earlier + 1} on {aim.target}" if action.volley else number
            plans.append(Plan(number, subject, action.by, terms, weapon, defender, body, scene.rules))
    return plans


def digits_reaching(plan: Plan) -> dict[str, list[int]]:
    """For each location, the ones digits of the attack roll that land there."""
    reaching: dict[str, list[int]] = {location.id: [] for location in plan.body.locations}
    for digit in range(10):
        reaching[locate(plan, digit)].append(digit)
    return reaching


def roll_attack(action: AttackAction, plans: list[Plan]) -> Steps[Attacked]:
    strikes = []
    for plan in plans:
        strikes.append((yield from roll_strike(plan, action.overruled_damage.get(plan.number))))
    return Attacked(action, plans[0].weapon.name, plans[0].weapon.kind, tuple(strikes))
