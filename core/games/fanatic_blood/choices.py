"""Making a Fanatic Blood attack, volley, skill or check of the GM's choices."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, field

from core import choices, limits
from core.errors import InputError
from core.events import Event
from core.fight import Stage
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, Check, UseSkill, skill_modifier
from core.games.fanatic_blood.effects import Inflict
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import declaration
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.rules.strike import digits_reaching
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.weapon import Strikes, Weapon
from core.i18n import _
from core.ids import find
from core.numbers import Count
from core.values import SHORT_LIST, Name, replace


class Choices(choices.Choices, frozen=True, kw_only=True):
    weapon: int | None = None
    # The skill that makes the attack or is used by itself, and its targets, each once for every strike on them.
    skill: int | None = field(default=None, name="volley")
    placed: Annotated[tuple[int, ...], Meta(max_length=limits.COMBATANTS)] = ()
    strikes: Strikes | None = None
    distances: dict[int, Count] = {}
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    location: Name | None = None
    overrule_range: bool = False
    overruled_damage: dict[int, Count] = {}
    check: Check | None = None


Setup = choices.Setup[Scene, Choices, Action]


def _sheet(setup: Setup) -> Sheet:
    return setup.scene[setup.by].sheet


def _earlier_attacks(setup: Setup) -> Iterator[AttackAction]:
    return (each for each in reversed(setup.earlier) if isinstance(each, AttackAction))


def picked_skill(setup: Setup) -> Skill | None:
    skill = find(_sheet(setup).skills, setup.choices.skill)
    return skill if skill and skill.use in (Use.AS_AN_ATTACK, Use.BY_ITSELF) else None


def weapon(setup: Setup) -> Weapon:
    """The skill's, else the one picked, else the one last used, else the first that they can use."""
    sheet, skill = _sheet(setup), picked_skill(setup)
    if found := (skill and sheet.weapon_of(skill)) or sheet.find_weapon(setup.choices.weapon):
        return found
    # A skill that takes any weapon cannot be made with another skill's own.
    ready = [each for each in sheet.weapons if sheet.can_wield(each) and not (skill and sheet.owner_of(each))]
    last_used = (each.weapon for each in _earlier_attacks(setup) if not each.volley)
    return find(ready, next(last_used, None)) or ready[0]


def distance(setup: Setup, target: int) -> int:
    """As typed, else as in the last attack on that target, as far as the weapon's range allows."""
    if target in setup.choices.distances:
        return setup.choices.distances[target]
    earlier = (aim.distance for each in _earlier_attacks(setup) for aim in each.aims if aim.target == target)
    return weapon(setup).nearest_in_range(next(earlier, 1))


def modifiers(setup: Setup) -> Iterator[Modifier]:
    """A skill counts as it is now, and not at all once it or its owner is gone."""
    for modifier in setup.choices.modifiers:
        if (used := modifier.skill) is None:
            yield modifier
        elif used.owner in setup.scene and (skill := find(setup.scene[used.owner].sheet.skills, used.id)):
            yield skill_modifier(used.owner, skill, modifier.strike)


def _all_modifiers(setup: Setup) -> tuple[Modifier, ...]:
    leading = dict.fromkeys(each.id for each in (picked_skill(setup), _sheet(setup).owner_of(weapon(setup))) if each)
    return (*(skill_modifier(setup.by, _sheet(setup).skill(each)) for each in leading), *modifiers(setup))


def placed(setup: Setup) -> Mapping[int, int] | None:
    skill, present = picked_skill(setup), [who for who in setup.choices.placed if who in setup.scene]
    if skill and skill.use is Use.BY_ITSELF:
        return dict.fromkeys(present or ([] if setup.target is None else [setup.target]), 1)
    return Counter(present) if skill and skill.is_volley else None


def awaits_help_or_weapon(setup: Setup) -> bool:
    """Whether the target is an ally whom a skill could help. They are attacked only once a weapon is picked."""
    scene, sheet = setup.scene, _sheet(setup)
    if setup.target is None or scene[setup.target].side != sheet.side or setup.choices != Choices():
        return False
    return any(each.use is Use.BY_ITSELF and each.meant_for in (Affects.ALLIES, Affects.ALL) for each in sheet.skills)


def attack(setup: Setup) -> AttackAction | None:
    chosen, skill, strikes_on = setup.choices, picked_skill(setup), placed(setup)
    if chosen.check or (skill and skill.use is Use.BY_ITSELF) or awaits_help_or_weapon(setup):
        return None
    volley = strikes_on is not None
    if not volley and setup.target is not None and setup.target != setup.by:
        most = weapon(setup).strikes
        strikes_on = {setup.target: min(chosen.strikes or most, most)}
    if not strikes_on:
        return None
    return AttackAction(
        by=setup.by,
        weapon=weapon(setup).id,
        aims=tuple(Aim(who, count, distance(setup, who)) for who, count in strikes_on.items()),
        volley=volley,
        modifiers=_all_modifiers(setup),
        location=chosen.location,
        overrule_range=chosen.overrule_range,
        overruled_damage=chosen.overruled_damage,
    )


def action(setup: Setup) -> Action | None:
    skill, check = picked_skill(setup), setup.choices.check
    if check:
        return replace(check, who=who) if (who := tuple(filter(setup.scene.__contains__, check.who))) else None
    if skill and skill.use is Use.BY_ITSELF:
        return UseSkill(by=setup.by, skill=skill.id, on=tuple(on)) if (on := placed(setup)) else None
    return attack(setup) if skill or setup.choices.skill is None else None


def choices_behind(scene: Scene, action: Action) -> Choices:
    assert isinstance(action, AttackAction)
    sheet, skill = scene[action.by].sheet, declaration.attacking_skill(scene, action)
    leading = [each.id for each in (skill, sheet.owner_of(sheet.weapon(action.weapon))) if each]
    return Choices(
        weapon=action.weapon,
        skill=skill.id if skill and (skill.is_volley or not skill.weapon) else None,
        placed=tuple(action.aimed_at) if skill and skill.is_volley else (),
        strikes=action.strikes,
        distances={aim.target: aim.distance for aim in action.aims},
        modifiers=tuple(
            each for each in action.modifiers if each.strike or not each.skill or each.skill.id not in leading
        ),
        location=action.location,
        overrule_range=action.overrule_range,
        overruled_damage=action.overruled_damage,
    )


def _checked(setup: Setup, chosen: Choices) -> Choices:
    """Refuses a second main skill, and a strike more than a volley has or on its user."""
    setup = setup._replace(choices=chosen)
    declaration.check_skills(setup.scene, setup.by, weapon(setup), _all_modifiers(setup))
    if declared := attack(setup):
        declaration.check_strikes(setup.scene, declared)
    return chosen


def place(setup: Setup, target: int, strikes: int, *, adding: bool) -> Choices:
    """An area takes each target once. A skill used by itself moves to the target, unless that is being added."""
    skill, targets = picked_skill(setup), [who for who in setup.choices.placed if who in setup.scene]
    assert skill is not None
    by_itself, once_each = skill.use is Use.BY_ITSELF, bool(skill.area or skill.everyone)
    if by_itself and not (once_each or adding or strikes < 0):
        targets = []
    elif strikes < 0 or (target in targets and (by_itself or once_each)):
        if target in targets:
            del targets[len(targets) - 1 - targets[::-1].index(target)]
        return replace(setup.choices, placed=tuple(targets))
    chosen = replace(setup.choices, placed=(*targets, target))
    return chosen if by_itself else _checked(setup, chosen)


def placing_all(setup: Setup, affects: Affects) -> Choices:
    """One strike or use on each of them."""
    skill, everyone = picked_skill(setup), affected(setup.scene, setup.by, affects)
    if skill and skill.use is Use.BY_ITSELF:
        return replace(setup.choices, placed=tuple(everyone))
    struck = tuple(who for who in everyone if who != setup.by and setup.scene.fighting(who))
    return _checked(setup, replace(setup.choices, placed=struck))


def with_weapon(setup: Setup, picked: Weapon) -> Choices:
    """A skill that takes any weapon stays in hand."""
    sheet, skill = _sheet(setup), picked_skill(setup)
    chosen = replace(setup.choices, weapon=picked.id, strikes=None, overrule_range=False)
    if skill is None or sheet.weapon_of(skill) or sheet.owner_of(picked):
        chosen = replace(chosen, skill=None, placed=())
    return _checked(setup, chosen)


def switching_skill(setup: Setup, skill: Skill, selected: Sequence[int] = ()) -> Choices:
    """Takes up a skill that makes an attack, or puts it down. A volley starts on several who are `selected`."""
    if picked_skill(setup) == skill:
        return replace(setup.choices, skill=None, placed=())
    sheet = _sheet(setup)
    picked = sheet.find_weapon(setup.choices.weapon)
    chosen = replace(
        setup.choices, skill=skill.id, placed=(), weapon=picked.id if picked and not sheet.owner_of(picked) else None
    )
    if skill.everyone:
        return placing_all(setup._replace(choices=chosen), skill.meant_for)
    meant = [who for who in selected if who != setup.by and who in affected(setup.scene, setup.by, skill.meant_for)]
    if skill.is_volley and len(selected) > 1:
        chosen = replace(chosen, placed=tuple(meant[: skill.volley or None]))
    return _checked(setup, chosen)


def _has_had_its_turn(scene: Scene, by: int, skill: Skill) -> bool:
    fight = scene.fight
    return skill.takes_the_turn and fight.stage is Stage.RUNNING and by == fight.acting and by in fight.acted


def using_by_itself(scene: Scene, by: int, skill: Skill, selected: Sequence[int]) -> tuple[Choices, UseSkill | None]:
    """The choices that put it in hand and, where they leave nothing to pick or to roll, the action that they make."""
    for_oneself = skill.meant_for is Affects.SELF
    meant = affected(scene, by, Affects.ALLIES if for_oneself and skill.affects is None else skill.meant_for)
    on = meant if skill.everyone else [who for who in selected if who in meant] or ([by] if for_oneself else [])
    # What could harm, or what the rules frown on, is shown before it is done.
    shown_first = (skill.meant_for is Affects.ENEMIES and not skill.everyone) or _has_had_its_turn(scene, by, skill)
    rolled = any(isinstance(each, Inflict) and each.status.rolled_against for each in skill.effects)
    picked = skill.everyone or on == [by] or (len(selected) <= 1 and not skill.area)
    settled = on and picked and not (rolled or shown_first)
    return Choices(skill=skill.id, placed=tuple(on)), UseSkill(by=by, skill=skill.id, on=tuple(on)) if settled else None


def with_modifier(setup: Setup, modifier: Modifier) -> Choices:
    return _checked(setup, replace(setup.choices, modifiers=(*modifiers(setup), modifier)))


def without_modifier(setup: Setup, modifier: Modifier) -> Choices:
    others = list(modifiers(setup))
    others.remove(modifier)
    return replace(setup.choices, modifiers=tuple(others))


def with_reaction(setup: Setup, reaction: Modifier) -> Choices:
    """One on a strike that the attack lacks, or with no use left, is refused."""
    chosen = with_modifier(setup, reaction)
    if with_it := attack(setup._replace(choices=chosen)):
        plan_attack(setup.scene, replace(with_it, overrule_range=True))
    return chosen


def digits_on(scene: Scene, action: Action | None, who: int) -> dict[str, list[int]]:
    """The ones digits that reach each location: after the attack's shifts, or else as the body's table has them."""
    with suppress(InputError):
        for plan in plan_attack(scene, action).strikes if isinstance(action, AttackAction) else ():
            if plan.terms.target == who:
                return digits_reaching(plan)
    return {location.id: sorted(location.digits) for location in scene.body(who).locations}


def warnings(scene: Scene, action: Action) -> list[str]:
    if isinstance(action, UseSkill) and _has_had_its_turn(scene, action.by, scene[action.by].sheet.skill(action.skill)):
        return [_("{name} has already acted this turn.").format(name=scene[action.by].name)]
    return declaration.warnings(scene, action) if isinstance(action, AttackAction) else []


def offers(scene: Scene, event: Event) -> list[choices.Offer[Choices]]:
    return []


def follow_up(scene: Scene, event: Event, earlier: Callable[[int], Sequence[Action]]) -> None:
    """Nothing follows from an attack by itself."""
