"""An attack: how it is planned, rolled and applied, recoil included."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from core.bodies import Name
from core.dice import Steps
from core.errors import InputError
from core.fight import Action, Combatant, Event, Outcome
from core.games.combattimenti.house_rules import Tier
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.blow import Faces, Modifiable, Modifier, Plan, Result, Terms
from core.games.combattimenti.sheet import ZERO, Defence, Kind, Sheet, striking_limb
from core.i18n import _
from core.numbers import require_not_negative, show
from core.sheets import SHORT_LIST, Value

_RECOIL_ABOVE = Fraction(6, 5)
_UNUSUAL_SPEED = Fraction(3, 2)


class AttackAction(Action, frozen=True, kw_only=True):
    weapon: Name
    target: int
    location: Name
    speed: Fraction
    distance: Fraction = Fraction(1)
    running: Fraction = ZERO
    back_turned: bool = False
    defence: Defence = Defence.DODGE
    counter: bool = False
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    overruled_damage: Fraction | None = None


class Recoil(Value, frozen=True):
    limb: Name
    points: Fraction
    damage: Fraction


class Attacked(Event, frozen=True, kw_only=True, tag="attacked"):
    action: AttackAction
    terms: Terms
    faces: Faces
    precision: Fraction | None = None
    force: Fraction
    reflex: Fraction
    dodge_speed: Fraction
    result: Result
    parry_factor: Fraction
    resistance: Fraction
    # Force over resistance as a percentage, before the floor under which it counts for nothing.
    ratio: Fraction
    damage: Fraction
    wound: Fraction
    tier: Tier
    recoil: Recoil | None = None

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.action.by, self.action.target)

    @property
    def allows_counter(self) -> bool:
        return self.result is not Result.HIT or not self.damage


def status_modifiers(combatant: Combatant[Sheet], *scores: Modifiable) -> list[Modifier]:
    return [
        Modifier(status.name, values)
        for status in combatant.statuses
        if (values := {score: status.modifiers[score] for score in scores if score in status.modifiers})
    ]


def finds_back_turned(scene: Scene, kind: Kind, target: int) -> bool:
    return kind is Kind.RANGED and target in scene.fight.flow.backs_turned


def _check(scene: Scene, action: AttackAction) -> None:
    if action.target == action.by:
        raise InputError(_("A combatant cannot be their own target."), "target")
    scene.body(action.target).location(action.location)
    require_not_negative(action.speed, "speed")
    require_not_negative(action.distance, "distance")
    require_not_negative(action.running, "running")
    require_not_negative(action.overruled_damage or 0, "overruled_damage")


def plan_blow(scene: Scene, action: AttackAction) -> Plan:
    _check(scene, action)
    attacker, defender = scene[action.by], scene[action.target]
    attack = attacker.sheet.attack(action.weapon)
    missile = attack.kind is Kind.RANGED
    terms = Terms(
        kind=attack.kind,
        skill=attacker.sheet.skill_for(attack),
        bonus=attack.bonus,
        coefficient=attack.coefficient,
        speed=action.speed,
        running=action.running,
        # Across its real distance a missile would give so long to dodge that none would ever land.
        distance=Fraction(1) if missile else action.distance,
        reflexes=defender.sheet.reflexes,
        back_turned=action.back_turned,
        kept_reflex=None if missile else scene.fight.flow.kept_reflex.get(action.target),
        toughness=defender.sheet.toughness,
        resistance=defender.sheet.resistance_at(action.location),
        defence=action.defence,
        modifiers=(
            *status_modifiers(attacker, "skill"),
            *status_modifiers(defender, "reflexes", "toughness"),
            *action.modifiers,
        ),
    )
    return Plan(action.by, action.target, terms, scene.rules)


def speed_warning(scene: Scene, action: AttackAction) -> str | None:
    usual = scene[action.by].sheet.attack(action.weapon).speed
    if usual and action.speed > usual * _UNUSUAL_SPEED:
        return _("{speed} m/s is far above this attack’s usual {usual} m/s.").format(
            speed=show(action.speed), usual=show(usual)
        )
    return None


def recoil_of(scene: Scene, action: AttackAction) -> Recoil | None:
    """What the attacker takes if the blow is a hit or is parried."""
    attacker, defender = scene[action.by].sheet, scene[action.target].sheet
    attack, body = attacker.attack(action.weapon), scene.body(action.by)
    if attack.kind is not Kind.UNARMED or not scene.rules.recoil:
        return None
    own = {location.id: attacker.resistance_at(location.id) for location in body.locations}
    points = defender.constitution - attacker.constitution
    if (
        points <= 0
        or defender.resistance_at(action.location) <= own.get(action.location, max(own.values())) * _RECOIL_ABOVE
    ):
        return None
    limb = attack.limb or striking_limb(body)
    return Recoil(limb, points, 100 * points / own[limb])


def _judged(scene: Scene, action: AttackAction, plan: Plan, faces: Faces) -> Attacked:
    precision = blow.precision(plan, faces.precision)
    force = blow.force(plan, faces.force)
    reflex = blow.reflex_total(plan, faces.reflex)
    result = blow.judge(plan, precision, reflex)
    parry_factor = blow.parry_factor(plan, faces.toughness)
    resistance = plan.terms.resistance * parry_factor
    damage = ZERO if result is Result.DODGED else blow.damage(force, resistance)
    if action.overruled_damage is not None:
        damage = action.overruled_damage
    wound = scene[action.target].sheet.wound_at(action.location) + damage
    return Attacked(
        action=action,
        terms=plan.terms,
        faces=faces,
        precision=precision,
        force=force,
        reflex=reflex,
        dodge_speed=blow.dodge_speed(plan, reflex),
        result=result,
        parry_factor=parry_factor,
        resistance=resistance,
        ratio=100 * force / resistance,
        damage=damage,
        wound=wound,
        tier=scene.rules.tier(wound),
        recoil=None if result is Result.DODGED else recoil_of(scene, action),
    )


def apply(scene: Scene, new: Attacked, old: Attacked | None = None) -> Scene:
    """Applies an attack, less what an `old` version of it has already done. The absent are passed over."""
    wounds: dict[tuple[int, str], Fraction] = {}
    for event, sign in ((new, 1), (old, -1)):
        if event is None:
            continue
        dealt = {(event.action.target, event.action.location): event.damage}
        if event.recoil:
            dealt[event.action.by, event.recoil.limb] = event.recoil.damage
        for place, damage in dealt.items():
            wounds[place] = wounds.get(place, ZERO) + sign * damage
    sheets = {who: scene[who].sheet for who, _location in wounds if who in scene.fight.combatants}
    for (who, location), damage in wounds.items():
        if who in sheets:
            sheets[who] = sheets[who].wounded(location, damage)
    for who, sheet in sheets.items():
        if sheet is not scene[who].sheet:
            # Their body may have been changed since an attack that is now amended.
            scene = scene.with_sheet(who, sheet.fitted(scene.body(who)))
    return scene


def _after_the_blow(scene: Scene, event: Attacked) -> Scene:
    """Uses up a kept reflex total, turns the attacker to face the fight, and keeps the choice of defence."""
    action, round_state = event.action, scene.fight.flow
    if event.terms.kept_reflex is not None:
        scene = scene.with_round_state(
            kept_reflex={who: each for who, each in round_state.kept_reflex.items() if who != action.target}
        )
    if action.by in round_state.backs_turned:
        scene = scene.with_round_state(backs_turned=tuple(who for who in round_state.backs_turned if who != action.by))
    if scene[action.target].sheet.defence is not action.defence:
        scene = scene.with_sheet(action.target, replace(scene[action.target].sheet, defence=action.defence))
    return scene if action.counter else scene.having_acted(action.by)


def perform(scene: Scene, action: AttackAction) -> Steps[Outcome]:
    plan = plan_blow(scene, action)
    event = _judged(scene, action, plan, (yield from blow.roll_dice(plan)))
    return Outcome((event,), _after_the_blow(apply(scene, event), event))
