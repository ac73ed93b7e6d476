"""This module turns the GM's choices in the draft into a Fanatic Blood attack, volley, skill use or check."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, field

from core.base import limits
from core.base.errors import InputError
from core.base.ids import find
from core.base.numbers import Count
from core.base.values import SHORT_LIST, Name, replace
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, Check, UseSkill, skill_modifier
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import areas
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.rules.strike import digits_reaching
from core.games.fanatic_blood.scene import Phase, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.weapon import Range, Strikes, Weapon
from core.grid.sets import Square
from core.model import choices
from core.model.board import distance_between


class Choices(choices.Choices, frozen=True, kw_only=True):
    weapon: int | None = None
    # `skill` makes the attack or is used by itself. `placed` lists its targets, each once for every strike on them.
    skill: int | None = field(default=None, name="volley")
    placed: Annotated[tuple[int, ...], Meta(max_length=limits.COMBATANTS)] = ()
    # For a volley, any number here lets it go with fewer strikes than the skill has.
    strikes: Strikes | None = None
    distances: dict[int, Count] = {}
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    location: Name | None = None
    overrule_range: bool = False
    overrule_cost: bool = False
    overruled_damage: dict[int, Count] = {}
    check: Check | None = None
    # This is the square at which the skill's area is aimed. If it is set, the area's targets replace `placed`.
    area_at: Square | None = None
    # This holds the reactions that the GM has added, by the id of the attacker whose strikes they change.
    reactions: dict[int, Annotated[tuple[Modifier, ...], SHORT_LIST]] = {}


Setup = choices.Setup[Scene, Choices, Action]


def sheet_of(setup: Setup) -> Sheet:
    return setup.scene[setup.by].sheet


def _earlier_attacks(setup: Setup) -> Iterator[AttackAction]:
    return (each for each in reversed(setup.earlier) if isinstance(each, AttackAction))


def last_used_skill(setup: Setup) -> Skill | None:
    """Return the skill that made the actor's latest attack, such as a spell or a volley, or None if no skill did."""
    last, skills = next(_earlier_attacks(setup), None), sheet_of(setup).skills
    used = (find(skills, each.skill.id) for each in (last.modifiers if last else ()) if each.skill and not each.strike)
    return next((each for each in used if each and each.use is Use.AS_AN_ATTACK), None)


def _may_start_on_volley(setup: Setup, volley: Skill) -> bool:
    """Return whether a combatant's turn may open with their last used volley already selected.

    While a volley is selected, a click on a card places a strike. So it is preselected only if an attack is due, and if
    each member of the mob who has yet to act can use it.
    """
    scene, by, state = setup.scene, setup.by, setup.scene.fight.round_state
    if setup.choices.mob_targets or state.phase is Phase.FIRST or by in state.long_actions or not scene.able(by):
        return False
    if scene.has_the_turn(by) and by in scene.fight.acted:
        return False
    others = (who for who in scene.mob_of(by) if who not in scene.fight.acted and scene.able(who))
    return all(_can_fire(scene[who].sheet, volley.id) for who in (by, *others))


def _can_fire(sheet: Sheet, skill_id: int) -> bool:
    return (skill := find(sheet.skills, skill_id)) is not None and sheet.can_attack_with(skill)


def _usual_skill(setup: Setup) -> Skill | None:
    """Return the last used spell or volley, which is chosen until the GM picks a weapon or another skill.

    A spell that is built into its skill counts as a weapon, unless it is a volley.
    """
    chosen = setup.choices
    if chosen.weapon is not None or chosen.skill is not None or chosen.check or not (skill := last_used_skill(setup)):
        return None
    if skill.is_volley:
        return skill if _may_start_on_volley(setup, skill) else None
    return None if skill.weapon else skill


def _only_an_ally_is_picked(setup: Setup) -> bool:
    target = setup.target
    return target is not None and setup.scene[target].side == sheet_of(setup).side and setup.choices == Choices()


def picked_skill(setup: Setup) -> Skill | None:
    if setup.choices.skill is None:
        usual = _usual_skill(setup)
        return None if usual is None or _only_an_ally_is_picked(setup) else usual
    skill = find(sheet_of(setup).skills, setup.choices.skill)
    return skill if skill and skill.use in (Use.AS_AN_ATTACK, Use.BY_ITSELF) else None


def _picked_or_usual_weapon(setup: Setup, allowed: Sequence[Weapon]) -> Weapon:
    """Return the picked weapon, else the last used of those `allowed`, even if it is empty.

    Failing those, return the first that the attacker can use, and one that can do something if there is any.
    """
    sheet = sheet_of(setup)
    used = (find(allowed, each.weapon) for each in _earlier_attacks(setup))
    found = sheet.find_weapon(setup.choices.weapon) or next(filter(None, used), None)
    return found or min(filter(sheet.can_wield, allowed), key=sheet.is_useless)


def weapon_without_skill(setup: Setup) -> Weapon:
    """Return the weapon that the attack in the draft would have if its skill were taken off."""
    weapons = sheet_of(setup).weapons
    picked = find(weapons, setup.choices.weapon)
    return picked or _picked_or_usual_weapon(setup._replace(choices=Choices()), weapons)


def weapon(setup: Setup) -> Weapon:
    """Return the weapon of the Fanatic Blood attack in the draft: the chosen skill's, or the picked or usual one."""
    sheet, skill = sheet_of(setup), picked_skill(setup)
    if skill and (found := sheet.weapon_of(skill)):
        return found
    # A skill that works with any weapon still cannot use a weapon that belongs to another skill.
    return _picked_or_usual_weapon(setup, [each for each in sheet.weapons if not (skill and sheet.skill_owning(each))])


def is_empty(setup: Setup) -> bool:
    """Return whether the chosen weapon, or the skill that makes the attack, has run out of uses or of a counter."""
    sheet, skill = sheet_of(setup), picked_skill(setup)
    return not (sheet.can_wield(weapon(setup)) and (skill is None or sheet.can_attack_with(skill)))


def reach(setup: Setup) -> Range | None:
    """Return the chosen weapon's or skill's minimum and maximum range in squares, or None if the skill has none."""
    skill = picked_skill(setup)
    return skill.range if skill and skill.use is Use.BY_ITSELF else areas.reach_of(weapon(setup), skill)


def area(setup: Setup) -> choices.AimedArea | None:
    skill, aimed_at = picked_skill(setup), setup.choices.area_at
    within = None if setup.choices.overrule_range else reach(setup)
    return areas.aimed(setup.scene, setup.by, skill, aimed_at, within) if skill and aimed_at else None


def measured(setup: Setup, target: int) -> int | None:
    """Return the squares from the actor to a target, or to the centre of an aimed burst. Return None off the map."""
    skill, aimed_at = picked_skill(setup), setup.choices.area_at
    to_burst = areas.burst_distance(setup.scene, setup.by, skill, aimed_at) if skill and aimed_at else None
    return to_burst or distance_between(setup.scene, setup.by, target)


def aim(setup: Setup, target: int, strikes: int = 1) -> Aim:
    """Return an attack's `Aim` at one target, with the distance that the GM typed or else the distance on the map.

    If neither is known, the distance is that of the last attack on the target, brought within the weapon's range.
    """
    if (given := setup.choices.distances.get(target, measured(setup, target))) is not None:
        return Aim(target, strikes, given, given=True)
    last = next((aim for each in _earlier_attacks(setup) for aim in each.aims if aim.target == target), Aim(target))
    distance = weapon(setup).nearest_in_range(last.distance)
    return Aim(target, strikes, distance, given=last.given and distance == last.distance)


def _refreshed_modifier(setup: Setup, modifier: Modifier) -> Modifier | None:
    """Return a modifier from the draft with its skill read again from the sheet, or None if the skill is gone.

    A skill that one member of a mob adds to its attack is added by every member who can use it, and is None for the
    rest.
    """
    if (used := modifier.skill) is None:
        return modifier
    owner = setup.by if modifier.strike is None else used.owner
    skill = find(setup.scene[owner].sheet.skills, used.id) if owner in setup.scene else None
    for_a_mob = owner != used.owner or setup.choices.mob_targets
    if skill is None or (for_a_mob and not setup.scene[owner].sheet.can_use(skill)):
        return None
    return skill_modifier(owner, skill, modifier.strike)


def modifiers(setup: Setup) -> list[Modifier]:
    """Return the modifiers and reactions that the GM has added to the attack in the draft.

    A skill is looked up afresh, and is left out once the skill or its owner is gone.
    """
    chosen = (*setup.choices.modifiers, *setup.choices.reactions.get(setup.by, ()))
    return [found for each in chosen if (found := _refreshed_modifier(setup, each))]


def all_modifiers(setup: Setup) -> tuple[Modifier, ...]:
    """Return the attack's modifiers: the skills that make the attack or own its weapon, then those the GM added."""
    leading = dict.fromkeys(
        each.id for each in (picked_skill(setup), sheet_of(setup).skill_owning(weapon(setup))) if each
    )
    return (*(skill_modifier(setup.by, sheet_of(setup).skill(each)) for each in leading), *modifiers(setup))


def placed_strikes(setup: Setup) -> Mapping[int, int] | None:
    skill, present = picked_skill(setup), [who for who in setup.choices.placed if who in setup.scene]
    if aimed := area(setup):
        return dict.fromkeys(aimed.targets, 1)
    if skill and skill.use is Use.BY_ITSELF:
        return dict.fromkeys(present or ([] if setup.target is None else [setup.target]), 1)
    return Counter(present) if skill and skill.is_volley else None


def awaits_help_or_weapon(setup: Setup) -> bool:
    """Return whether an ally is targeted but the GM has yet to pick a helpful skill or a weapon to use on them.

    An actor who has no skill for allies simply attacks the ally, unless that would be with a spell or volley unasked.
    """
    if not _only_an_ally_is_picked(setup):
        return False
    sheet = sheet_of(setup)
    if _usual_skill(setup):
        return True
    return any(each.use is Use.BY_ITSELF and each.meant_for in (Affects.ALLIES, Affects.ALL) for each in sheet.skills)


def attack(setup: Setup) -> AttackAction | None:
    chosen, skill, strikes_on = setup.choices, picked_skill(setup), placed_strikes(setup)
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
        aims=tuple(aim(setup, who, count) for who, count in strikes_on.items()),
        volley=volley,
        modifiers=all_modifiers(setup),
        location=chosen.location,
        overrule_range=chosen.overrule_range,
        overrule_cost=chosen.overrule_cost,
        overruled_damage=chosen.overruled_damage,
    )


def action(setup: Setup) -> Action | None:
    skill, check = picked_skill(setup), setup.choices.check
    if check:
        return replace(check, who=who) if (who := tuple(filter(setup.scene.__contains__, check.who))) else None
    if skill and skill.use is Use.BY_ITSELF:
        on, overruled = tuple(placed_strikes(setup) or ()), setup.choices.overrule_cost
        return UseSkill(by=setup.by, skill=skill.id, on=on, overrule_cost=overruled) if on else None
    return attack(setup) if skill or setup.choices.skill is None else None


def digits_by_location(scene: Scene, action: Action | None, who: int) -> dict[str, list[int]]:
    """Return, by body location, the last digits of a D100 attack roll that would hit that location of a combatant.

    If the action attacks that combatant, its shifts for size and modifiers are applied. Otherwise the digits are those
    of the body plan.
    """
    if isinstance(action, AttackAction) and who in action.involved:
        with suppress(InputError):
            # Where a strike lands does not depend on whether it can be paid for.
            for plan in plan_attack(scene, replace(action, overrule_cost=True)).strikes:
                if plan.terms.target == who:
                    return digits_reaching(plan)
    return {location.id: sorted(location.digits) for location in scene.body(who).locations}
