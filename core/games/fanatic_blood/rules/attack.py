"""An attack or a volley: how its strikes are planned, rolled and applied."""

from collections import Counter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from core import limits
from core.bodies import Name
from core.dice import Steps
from core.errors import InputError
from core.fight import Action, Combatant, Event, Outcome
from core.games.fanatic_blood.round_state import Scene
from core.games.fanatic_blood.rules.strike import Modifier, Plan, Strike, Terms, locate, roll_strike
from core.games.fanatic_blood.sheet import Element, Kind, Modifiable, Sheet, Skill, Strikes, Timing, Weapon
from core.i18n import _
from core.numbers import Count
from core.sheets import SHORT_LIST, Value

ATTACKERS_SCORES: tuple[Modifiable, ...] = ("accuracy", "power", "location")
DEFENDERS_SCORES: tuple[Modifiable, ...] = ("evade", "parry", "armour")
_SHIFT_PER_SIZE = 3
_ELEMENTS: dict[str | None, Element] = {element.value: element for element in Element}


class Aim(Value, frozen=True, omit_defaults=True):
    target: int
    strikes: Strikes = 1
    distance: Count = 1


class AttackAction(Action, frozen=True, kw_only=True):
    """An attack on one target or, as a `volley`, on any number."""

    weapon: Name
    aims: Annotated[tuple[Aim, ...], Meta(min_length=1, max_length=limits.STRIKES)]
    volley: bool = False
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    location: Name | None = None
    overrule_range: bool = False
    # The GM's own figure for a strike's damage, by the strike's number.
    overruled_damage: dict[int, Count] = {}

    @property
    def strikes(self) -> int:
        return sum(aim.strikes for aim in self.aims)

    @property
    def targets(self) -> list[int]:
        return list(dict.fromkeys(aim.target for aim in self.aims))

    @property
    def skills_used(self) -> Counter[tuple[int, str]]:
        return Counter((each.skill_of, each.name) for each in self.modifiers if each.skill_of is not None and each.name)


class Attacked(Event, frozen=True, tag="attacked"):
    action: AttackAction
    kind: Kind
    strikes: Annotated[tuple[Strike, ...], Meta(min_length=1)]

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def involved(self) -> tuple[int, ...]:
        helpers = (owner for owner, _name in self.action.skills_used)
        struck = (strike.terms.target for strike in self.strikes)
        return tuple(dict.fromkeys((self.action.by, *self.action.targets, *struck, *helpers)))


def skill_modifier(owner: int, skill: Skill, strike: int | None = None) -> Modifier:
    return Modifier(name=skill.name, values=skill.modifiers, element=skill.element, strike=strike, skill_of=owner)


def _from_statuses(combatant: Combatant[Sheet], scores: tuple[Modifiable, ...]) -> list[Modifier]:
    modifiers = []
    for status in combatant.statuses:
        values = {score: status.modifiers[score] for score in scores if score in status.modifiers}
        element = _ELEMENTS.get(status.element) if scores is ATTACKERS_SCORES else None
        if values or element:
            modifiers.append(Modifier(name=status.name, values=values, element=element))
    return modifiers


def _divided(base: int, score: Modifiable, divisor: int, modifiers: tuple[Modifier, ...]) -> int:
    """Skills and other modifiers count before the division, and reactions after it."""
    before = sum(each.values.get(score, 0) for each in modifiers if each.strike is None)
    after = sum(each.values.get(score, 0) for each in modifiers if each.strike is not None)
    return (base + before) // divisor + after


def _terms(scene: Scene, action: AttackAction, attack: Weapon, aim: Aim, reactions: list[Modifier]) -> Terms:
    attacker, defender = scene[action.by], scene[aim.target]
    modifiers = (
        *_from_statuses(attacker, ATTACKERS_SCORES),
        *_from_statuses(defender, DEFENDERS_SCORES),
        *(each for each in action.modifiers if each.strike is None and (each.values or each.element)),
        *reactions,
    )
    flies = attack.kind is Kind.RANGED or attack.projectile is True
    penalty = scene.rules.distance_penalty * aim.distance // 1 if flies else 0
    accuracy_divisor = 1 if action.volley else action.strikes
    evade_divisor = sum(each.strikes for each in action.aims if each.target == aim.target)
    evade_target = _divided(defender.sheet.evade, "evade", evade_divisor, modifiers)
    close = attack.kind is Kind.MELEE or aim.distance <= 1
    return Terms(
        target=aim.target,
        accuracy=attack.accuracy,
        distance_penalty=penalty,
        accuracy_divisor=accuracy_divisor,
        hit_target=_divided(attack.accuracy - penalty, "accuracy", accuracy_divisor, modifiers),
        evade=defender.sheet.evade,
        evade_divisor=evade_divisor,
        evade_target=evade_target,
        parry=defender.sheet.parry,
        parry_target=evade_target + _divided(defender.sheet.parry, "parry", 1, modifiers),
        resist_target=defender.sheet.resist,
        power=attack.power,
        size_shift=_SHIFT_PER_SIZE * (defender.sheet.size - attacker.sheet.size) if close else 0,
        called=action.location,
        modifiers=modifiers,
    )


def require_uses(sheet: Sheet, skill_name: str, uses: int) -> None:
    left = sheet.skill(skill_name).left
    if left is not None and left < uses:
        raise InputError(_("{name} has no use of {skill} left.").format(name=sheet.name, skill=skill_name))


def _out_of_range(scene: Scene, attack: Weapon, aim: Aim) -> str:
    return _("{target} is out of range: the distance is {distance}, and the range {nearest}–{farthest}.").format(
        target=scene[aim.target].name,
        distance=aim.distance,
        nearest=attack.range[0],
        farthest=attack.range[1],
    )


def _check(scene: Scene, action: AttackAction, attack: Weapon) -> None:
    most = limits.STRIKES if action.volley else attack.strikes
    if action.strikes > most:
        raise InputError(_("This must be at most {limit}.").format(limit=most), "strikes")
    for aim in action.aims:
        if aim.target == action.by:
            raise InputError(_("A combatant cannot be their own target."), "target")
        if not attack.reaches(aim.distance) and not action.overrule_range:
            raise InputError(_out_of_range(scene, attack, aim), "distance")
        if action.location is not None:
            scene.body(aim.target).location(action.location)
    for modifier in action.modifiers:
        if modifier.strike is not None and modifier.strike > action.strikes:
            raise InputError(_("There is no strike {number}.").format(number=modifier.strike), "reactions")
    for (owner, name), uses in action.skills_used.items():
        require_uses(scene[owner].sheet, name, uses)


def warnings(scene: Scene, action: AttackAction) -> list[str]:
    """What the rules frown on in an action that the GM may go through with."""
    attack = scene[action.by].sheet.attack(action.weapon)
    found = [_out_of_range(scene, attack, aim) for aim in action.aims if not attack.reaches(aim.distance)]
    timings = {scene[owner].sheet.skill(name).timing for owner, name in action.skills_used}
    if Timing.MAIN in timings and action.strikes > 1 and not action.volley:
        found.append(_("As a rule, an attack with several strikes takes no main-action skill."))
    if action.by in scene.fight.flow.long_actions:
        found.append(_("{name} is busy with a long action this round.").format(name=scene[action.by].name))
    return found


def plan_strikes(scene: Scene, action: AttackAction) -> list[Plan]:
    attack = scene[action.by].sheet.attack(action.weapon)
    _check(scene, action, attack)
    plans: list[Plan] = []
    for aim in action.aims:
        usual = _terms(scene, action, attack, aim, [])
        defender, body = scene[aim.target].sheet, scene.body(aim.target)
        for number in range(len(plans) + 1, len(plans) + aim.strikes + 1):
            reactions = [each for each in action.modifiers if each.strike == number]
            terms = _terms(scene, action, attack, aim, reactions) if reactions else usual
            plans.append(Plan(number, action.by, terms, attack, defender, body, scene.rules))
    return plans


def digits_reaching(plan: Plan) -> dict[str, list[int]]:
    """For each location, the ones digits of the attack roll that land there."""
    reaching: dict[str, list[int]] = {location.id: [] for location in plan.body.locations}
    for digit in range(10):
        reaching[locate(plan, digit)].append(digit)
    return reaching


def apply(scene: Scene, new: Attacked, old: Attacked | None = None) -> Scene:
    """Applies an attack, less what an `old` version of it has already done. The absent are passed over."""
    sheets = {each.id: each.sheet for each in scene.combatants}
    for event, sign in ((new, 1), (old, -1)):
        if event is None:
            continue
        for strike in event.strikes:
            if (target := strike.terms.target) in sheets and strike.damage:
                location = strike.landing.location if strike.landing else None
                sheets[target] = sheets[target].damaged(sign * strike.damage, location)
        for (owner, name), uses in event.action.skills_used.items():
            if owner in sheets:
                sheets[owner] = sheets[owner].spending(name, sign * uses)
    for who, sheet in sheets.items():
        if sheet is not scene[who].sheet:
            # Their body may have been changed since an attack that is now amended.
            scene = scene.with_sheet(who, sheet.fitted(scene.body(who)))
    return scene


def perform(scene: Scene, action: AttackAction) -> Steps[Outcome]:
    plans = plan_strikes(scene, action)
    strikes = []
    for plan in plans:
        strike = yield from roll_strike(plan)
        strikes.append(replace(strike, overruled_damage=action.overruled_damage.get(plan.number)))
    event = Attacked(action, plans[0].attack.kind, tuple(strikes))
    return Outcome((event,), apply(scene, event).having_acted(action.by))
