"""This module updates a Fanatic Blood draft as the GM picks weapons, skills, targets and modifiers.

It also words the draft's warnings, such as a target out of range or behind a wall.
"""

from collections.abc import Sequence

from core.base.i18n import _, ngettext
from core.base.values import replace
from core.games.fanatic_blood import choices
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, UseSkill, skill_modifier
from core.games.fanatic_blood.choices import (
    Choices,
    Setup,
    all_modifiers,
    attack,
    modifiers,
    picked_skill,
    sheet_of,
    weapon,
)
from core.games.fanatic_blood.effects import Inflict
from core.games.fanatic_blood.keywords import Kind
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import declaration, moving
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.rules.reactions import skills_used_by
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.weapon import Weapon
from core.grid.sets import Square
from core.model.board import distance_between, wall_between
from core.model.fight import Stage
from core.wording.phrases import names_by_mob


def choices_behind(scene: Scene, action: Action) -> Choices:
    if isinstance(action, UseSkill):
        return Choices(skill=action.skill, placed=action.on, overrule_cost=action.overrule_cost)
    assert isinstance(action, AttackAction)
    sheet, skill = scene[action.by].sheet, declaration.attacking_skill(scene, action)
    leading = [each.id for each in (skill, sheet.skill_owning(sheet.weapon(action.weapon))) if each]
    # If the GM changes the target, the new target is assumed to be as far away, unless the map gives a distance.
    unmeasured = (who for who in scene.fight.combatants if distance_between(scene, action.by, who) is None)
    return Choices(
        weapon=action.weapon,
        skill=skill.id if skill and (skill.is_volley or not skill.weapon) else None,
        placed=tuple(action.aimed_at) if skill and skill.is_volley else (),
        strikes=action.strikes,
        distances=dict.fromkeys(unmeasured, action.aims[0].distance)
        | {aim.target: aim.distance for aim in action.aims},
        modifiers=tuple(
            each for each in action.modifiers if each.strike or not each.skill or each.skill.id not in leading
        ),
        location=action.location,
        overrule_range=action.overrule_range,
        overrule_cost=action.overrule_cost,
        overruled_damage=action.overruled_damage,
    )


def _checked(setup: Setup, chosen: Choices) -> Choices:
    """Return the choices unchanged, or raise `InputError` if the rules forbid them.

    The rules forbid, for example, a second main skill, more strikes than a volley has, and a strike on the attacker.
    """
    setup = setup._replace(choices=chosen)
    declaration.check_skills(setup.scene, setup.by, weapon(setup), all_modifiers(setup))
    if declared := attack(setup):
        declaration.check_strikes(setup.scene, declared)
    return chosen


def _with_skill_pinned(setup: Setup) -> Setup:
    """Return the setup with its skill in the choices, even if that skill was chosen only for having been used last."""
    skill = picked_skill(setup)
    return setup._replace(choices=replace(setup.choices, skill=skill.id)) if skill else setup


def _as_picked_by_hand(setup: Setup) -> Setup:
    """Return the setup with its aimed area turned into a plain list of targets, which the GM can then edit."""
    if (aimed := choices.area(setup)) is None:
        return setup
    distances = {who: choices.aim(setup, who).distance for who in aimed.targets}
    chosen = replace(setup.choices, area_at=None, placed=tuple(aimed.targets), distances=distances)
    return setup._replace(choices=chosen)


def place_strike(setup: Setup, target: int, strikes: int, *, adding: bool) -> Choices:
    """Return the choices after a click on a target, which adds or removes a strike or a use of the skill.

    An area skill takes each target only once. A skill that is used by itself replaces its target, unless `adding` is
    true.
    """
    setup = _as_picked_by_hand(_with_skill_pinned(setup))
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


def may_fall_short(setup: Setup) -> bool:
    """Return whether the chosen skill is a volley with a number of strikes for the GM to place one by one."""
    skill = picked_skill(setup)
    return bool(skill and skill.volley > 1 and not (skill.area or skill.everyone))


def with_fewer_toggled(setup: Setup) -> Choices:
    """Return the choices with a volley allowed to go with strikes unplaced, or no longer allowed to."""
    return replace(_with_skill_pinned(setup).choices, strikes=None if setup.choices.strikes else 1)


def why_unfinished(setup: Setup) -> str:
    skill, placed = picked_skill(setup), sum((choices.placed_strikes(setup) or {}).values())
    if not (skill and may_fall_short(setup)) or setup.choices.strikes or (left := skill.volley - placed) <= 0:
        return ""
    return ngettext(
        "{count} strike is left to place. To go without it, choose “Fire fewer”.",
        "{count} strikes are left to place. To go without them, choose “Fire fewer”.",
        left,
    ).format(count=left)


def with_all_targeted(setup: Setup, affects: Affects) -> Choices:
    """Return the choices with one strike, or one use of the skill, on each combatant in the group `affects`.

    An attack leaves out targets who are out of range on the map, unless all of them are.
    """
    setup = _with_skill_pinned(setup)
    skill = picked_skill(setup)
    everyone = affected(setup.scene, setup.by, skill, affects)
    if skill and skill.use is Use.BY_ITSELF:
        return replace(setup.choices, placed=tuple(everyone), area_at=None)
    struck = [who for who in everyone if who != setup.by and setup.scene.fighting(who)]
    if (reach := choices.reach(setup)) and not setup.choices.overrule_range:
        struck = moving.in_reach(setup.scene, setup.by, struck, reach) or struck
    return _checked(setup, replace(setup.choices, placed=tuple(struck), area_at=None))


def with_weapon(setup: Setup, picked: Weapon) -> Choices:
    """Return the choices with a weapon picked. A chosen skill is dropped unless it can be used with any weapon.

    The skill is also dropped if the picked weapon is built into a skill, or if the GM did not pick the skill.
    """
    sheet, skill = sheet_of(setup), picked_skill(setup)
    chosen = replace(setup.choices, weapon=picked.id, strikes=None, overrule_range=False, overrule_cost=False)
    if skill is None or chosen.skill is None or sheet.weapon_of(skill) or sheet.skill_owning(picked):
        chosen = replace(chosen, skill=None, placed=(), area_at=None)
    return _checked(setup, chosen)


def with_skill_toggled(setup: Setup, skill: Skill, selected: Sequence[int] = ()) -> Choices:
    """Return the choices with an attacking skill chosen, or unchosen if it was chosen already.

    If several combatants are `selected`, a volley starts with a strike on each.
    """
    if picked_skill(setup) == skill:
        without = replace(setup.choices, skill=None, placed=(), area_at=None, strikes=None)
        # Picking the weapon keeps the skill from being chosen again as the one that was used last.
        return replace(without, weapon=choices.weapon_without_skill(setup).id)
    sheet = sheet_of(setup)
    picked = sheet.find_weapon(setup.choices.weapon)
    kept = picked.id if picked and not sheet.skill_owning(picked) else None
    chosen = replace(setup.choices, skill=skill.id, placed=(), area_at=None, weapon=kept, strikes=None)
    if skill.everyone:
        return with_all_targeted(setup._replace(choices=chosen), skill.meant_for)
    reached = affected(setup.scene, setup.by, skill, skill.meant_for)
    meant = [who for who in selected if who != setup.by and who in reached]
    if skill.is_volley and len(selected) > 1:
        chosen = replace(chosen, placed=tuple(meant[: skill.volley or None]))
    return _checked(setup, chosen)


def with_distance(setup: Setup, target: int, distance: int | None) -> Choices:
    """Return the choices with a typed distance to a target. None clears the distance, so the map gives it again."""
    others = {who: each for who, each in setup.choices.distances.items() if who != target}
    return replace(setup.choices, distances=others if distance is None else others | {target: distance})


def choices_for_a_cue(scene: Scene, by: int, skill_id: int | str) -> Choices | None:
    skill = scene[by].sheet.skill(skill_id)
    if skill.use is Use.ON_A_STRIKE:
        return None
    if skill.use is Use.ON_AN_ATTACK:
        return Choices(modifiers=(skill_modifier(by, skill),))
    if skill.weapon and not skill.is_volley:
        return Choices(weapon=skill.weapon.id)
    everyone = affected(scene, by, skill, skill.meant_for) if skill.everyone else []
    return Choices(skill=skill.id, placed=tuple(who for who in everyone if who != by))


def choices_for_a_suggestion(scene: Scene, actions: Sequence[Action], aimed_at: Square | None) -> Choices:
    action = actions[0]
    chosen = replace(choices_behind(scene, action), distances={}, strikes=None)
    if isinstance(action, AttackAction):
        skill = declaration.attacking_skill(scene, action)
        most = skill.volley if skill and skill.is_volley else scene[action.by].sheet.weapon(action.weapon).strikes
        chosen = replace(chosen, strikes=action.strikes if action.strikes < most else None)
    return replace(chosen, area_at=aimed_at, placed=()) if aimed_at else chosen


def _has_had_its_turn(scene: Scene, by: int, skill: Skill) -> bool:
    fight = scene.fight
    return skill.takes_the_turn and fight.stage is Stage.RUNNING and scene.has_the_turn(by) and by in fight.acted


def prepare_skill_use(scene: Scene, by: int, skill: Skill, selected: Sequence[int]) -> tuple[Choices, UseSkill | None]:
    """Return the draft's choices for using a skill without an attack, and the action if it can be committed at once.

    The action is None if the GM has something left to pick, to roll or to look over.
    """
    for_oneself = skill.meant_for is Affects.SELF
    # A skill that only refills its user's counters has nothing to give to an ally.
    may_be_shared = for_oneself and skill.affects is None and bool(skill.effects_by_itself or not skill.refills)
    meant = affected(scene, by, skill, Affects.ALLIES if may_be_shared else skill.meant_for)
    on = meant if skill.everyone else [who for who in selected if who in meant] or ([by] if for_oneself else [])
    # The GM sees a skill in the draft first if it is for chosen enemies, needs aiming or draws a warning.
    use = UseSkill(by=by, skill=skill.id, on=tuple(on))
    aimed = skill.area is not None and by in scene.fight.places
    shown_first = (skill.meant_for is Affects.ENEMIES and not skill.everyone) or aimed or warnings(scene, use)
    rolled = any(isinstance(each, Inflict) and each.status.rolled_against for each in skill.effects)
    picked = skill.everyone or on == [by] or (len(selected) <= 1 and not skill.area)
    settled = on and picked and not (rolled or shown_first)
    return Choices(skill=skill.id, placed=tuple(on)), use if settled else None


def _with_modifiers(setup: Setup, chosen: Sequence[Modifier]) -> Choices:
    reactions = {**setup.choices.reactions, setup.by: tuple(each for each in chosen if each.strike)}
    return replace(
        setup.choices,
        modifiers=tuple(each for each in chosen if not each.strike),
        reactions={by: on_strikes for by, on_strikes in reactions.items() if on_strikes},
    )


def with_modifier(setup: Setup, modifier: Modifier) -> Choices:
    return _checked(setup, _with_modifiers(setup, [*modifiers(setup), modifier]))


def without_modifier(setup: Setup, modifier: Modifier) -> Choices:
    others = modifiers(setup)
    others.remove(modifier)
    return _with_modifiers(setup, others)


def with_reaction(setup: Setup, reaction: Modifier, attacks: Sequence[AttackAction] = ()) -> Choices:
    """Return the choices with a reaction added to one strike.

    Raise `InputError` if the attack has no such strike, or if the skill's uses or counters do not cover both this
    attack and the mob's other `attacks`.
    """
    chosen = with_modifier(setup, reaction)
    if chosen_attack := attack(setup._replace(choices=chosen)):
        plan_attack(setup.scene, replace(chosen_attack, overrule_range=True))
        together = [chosen_attack, *(each for each in attacks if each.by != setup.by)]
        payments(setup.scene, skills_used_by(together))
    return chosen


def is_distance_guessed(scene: Scene, action: AttackAction, aim: Aim) -> bool:
    """Return whether a ranged or magic attack uses a distance that neither the GM nor the map has given."""
    return not aim.given and scene[action.by].sheet.weapon(action.weapon).kind is not Kind.MELEE


def _guess_warnings(scene: Scene, action: AttackAction) -> list[str]:
    guessed = [aim.target for aim in action.aims if is_distance_guessed(scene, action, aim)]
    strikes = plan_attack(scene, action).strikes if guessed else ()
    if any(each.terms.size_shift for each in strikes if each.terms.target in guessed):
        return [_("The distance is a guess. So close, size shifts where it lands: D sets the distance.")]
    return []


def _map_warnings(scene: Scene, action: AttackAction) -> list[str]:
    found, places = [], scene.fight.places
    if walled := [scene[who] for who in action.targets if wall_between(scene, action.by, who)]:
        warning = _("A wall is between {attacker} and {target}.")
        found.append(warning.format(attacker=scene[action.by].name, target=names_by_mob(walled)))
    unmeasured = [aim.target for aim in action.aims if not aim.given]
    if unmeasured and places and (off := [scene[who] for who in (action.by, *unmeasured) if who not in places]):
        found.append(_("Not on the map, so no distance is measured: {names}.").format(names=names_by_mob(off)))
    return found


def _skill_warnings(scene: Scene, action: UseSkill) -> list[str]:
    skill = scene[action.by].sheet.skill(action.skill)
    found = [_("{name} has already acted this turn.").format(name=scene[action.by].name)]
    found = found if _has_had_its_turn(scene, action.by, skill) else []
    if skill.range and not skill.area:
        distances = ((who, distance_between(scene, action.by, who)) for who in action.on if who != action.by)
        found += filter(None, (declaration.range_fault(scene, who, each, skill.range) for who, each in distances))
    return found


def warnings(scene: Scene, action: Action) -> list[str]:
    return [*_rule_warnings(scene, action), *filter(None, [declaration.held_back_warning(scene, action)])]


def _rule_warnings(scene: Scene, action: Action) -> list[str]:
    if isinstance(action, AttackAction):
        return declaration.warnings(scene, action) + _map_warnings(scene, action) + _guess_warnings(scene, action)
    return _skill_warnings(scene, action) if isinstance(action, UseSkill) else []
