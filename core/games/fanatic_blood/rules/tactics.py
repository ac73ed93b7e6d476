"""This module chooses the actions of Fanatic Blood's combatants in a simulated fight."""

from collections.abc import Callable, Collection, Generator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Roll
from core.games.fanatic_blood.actions import Action, AttackAction, UseSkill, skill_modifier
from core.games.fanatic_blood.effects import Cover, Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.rules import moving
from core.games.fanatic_blood.rules.attack_tactics import (
    CAUGHT_IN_AN_AREA,
    AttackMethod,
    attack_method_of,
    attack_with,
    best_area,
    pick_several,
    ranked_attacks,
)
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.reactions import first_strike_helped
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Combatant, Outcome, Phase, Scene
from core.games.fanatic_blood.sheet import Injury, Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Timing, Use
from core.games.fanatic_blood.weapon import Weapon
from core.model.actions import Move
from core.model.fight_cues import held_back

Turn = Generator[Action, Outcome, None]


def description(scene: Scene) -> str:
    usual = _(
        "Healers heal whoever is lowest at half their hit points or less, and cure bad statuses. A status goes to "
        "someone who lacks it; a main skill that gives one is picked half the time. Otherwise everyone attacks a "
        "random enemy with the weapon or spell that has the highest accuracy × power, from its nearest range, "
        "adding every skill that they may. An area catches up to three. Reactions are spent at once, and cover goes to "
        "an ally with fewer hit points. The winner of initiative goes first. "
        "They reload when their best attack is empty, and every cue is taken. Left out: long actions, and any "
        "surrender or flight that no cue calls for."
    )
    on_the_map = _(
        "Those on the map go by its distances instead. They attack an enemy in reach, or else close in at their own "
        "move, round walls and enemies. An area is aimed where it catches the most enemies and the fewest allies."
    )
    return f"{usual} {on_the_map}" if scene.fight.places else usual


def simplified(scene: Scene) -> Scene:
    """Return the scene unchanged, since a simulated Fanatic Blood fight needs nothing removed.

    A combatant who is busy with a long action simply attacks in the long-action phase.
    """
    return scene


def _plain_sheet(sheet: Sheet) -> Sheet:
    """Return the sheet without skills, and with its weapons stripped of effects and costs.

    A weapon that is built into a skill stays as a plain attack, unless the skill is a volley or has limited uses. A
    magic weapon that a skill names is removed.
    """

    def is_unlimited(weapon: Weapon) -> bool:
        skills = sheet.skills_casting(weapon)
        return not skills or any(each.uses is None and not each.is_volley for each in skills)

    free = filter(is_unlimited, (*sheet.attacks, *(skill.weapon for skill in sheet.skills if skill.weapon)))
    return replace(sheet, skills=(), attacks=tuple(replace(each, effects=(), spend={}) for each in free))


def without_skills(scene: Scene) -> Scene:
    plain = {each.id: replace(each, sheet=_plain_sheet(each.sheet), statuses=()) for each in scene.combatants}
    return scene.with_fight(combatants=plain)


def _needs(combatant: Combatant, effect: TargetEffect) -> bool:
    sheet = combatant.sheet
    match effect:
        case Heal():
            return 2 * sheet.hp_left <= sheet.hp and sheet.injury is not Injury.DEAD and not combatant.withdrawn
        case Cure():
            return any(map(effect.lifts, combatant.statuses))
        case Inflict():
            return sheet.hp_left > 0 and all(each.name != effect.status.name for each in combatant.statuses)


def _use_by_itself(scene: Scene, by: int, skill: Skill, roll: Roll, *, cued: bool = False) -> UseSkill | None:
    """Return the action in which a simulated combatant uses a skill by itself, or None if they pass the skill over.

    The skill's first effect is taken as its purpose, and decides who needs the skill.
    """
    purpose, meant_for = skill.effects_by_itself[0], skill.meant_for
    if meant_for is Affects.ALL:
        meant_for = Affects.ENEMIES if isinstance(purpose, Inflict) and purpose.status.harmful else Affects.ALLIES
    wanting = [who for who in affected(scene, by, skill, meant_for) if _needs(scene[who], purpose)]
    wanting = moving.in_reach(scene, by, wanting, skill.range) if skill.range else wanting
    may_pass = isinstance(purpose, Inflict) and skill.timing is Timing.MAIN and not cued
    if not wanting or (may_pass and roll(range(2))):
        return None
    if skill.everyone:
        on = affected(scene, by, skill, skill.meant_for)
    elif skill.area and by in scene.fight.places and (aimed := best_area(scene, by, skill, wanting, skill.range)):
        on = aimed[1]
    elif isinstance(purpose, Heal):
        on = [min(wanting, key=lambda who: Fraction(scene[who].sheet.hp_left, scene[who].sheet.hp))]
    else:
        on = pick_several(wanting, CAUGHT_IN_AN_AREA if skill.area and by not in scene.fight.places else 1, roll)
    return UseSkill(by=by, skill=skill.id, on=tuple(on))


def _without(sheet: Sheet, held: Collection[int | str]) -> Sheet:
    """Return the sheet with no use left of the skills that are held back for a cue."""
    skills = (replace(each, uses=0) if each.id in held else each for each in sheet.skills)
    return replace(sheet, skills=tuple(skills)) if held else sheet


def _is_worth_reloading(sheet: Sheet, skill: Skill, foes: int) -> bool:
    """Return whether a skill's refills lead toward a better attack than any that its user can pay for now."""
    if all(sheet.refilled(each) == sheet for each in skill.refills):
        return False
    full = reduce(Sheet.refilled, (replace(each, amount=None) for each in skill.refills), sheet)
    return ranked_attacks(full, foes)[0] != ranked_attacks(sheet, foes)[0]


def aimed_for_a_cue(scene: Scene, by: int, skill_id: int | str, roll: Roll) -> Action | None:
    sheet, foes = scene[by].sheet, scene.foes_of(by)
    skill = sheet.skill(skill_id)
    if not (foes and sheet.can_use(skill)):
        return None
    if skill.use is Use.BY_ITSELF:
        return _use_by_itself(scene, by, skill, roll, cued=True) if skill.effects_by_itself else None
    sheet = _without(sheet, held_back(scene, by))
    for method in (attack_method_of(sheet, by, *each) for each in ranked_attacks(sheet, len(foes))):
        reached = moving.in_reach(scene, by, foes, method.reach) if scene.fight.map else foes
        if reached and skill_modifier(by, skill) in method.modifiers:
            return attack_with(scene, by, method, reached, roll)
    return None


def _is_affordable(scene: Scene, action: AttackAction) -> bool:
    try:
        payments(scene, action.skills_used, [(action.by, scene[action.by].sheet.weapon(action.weapon).spend)])
    except InputError:
        return False
    return True


class _Reaction(NamedTuple):
    owner: int
    # This is the skill's index on its owner's sheet.
    at: int
    skill: Skill
    # These two flags let most reactions be skipped quickly, which matters in a fight with a crowd.
    is_own: bool
    covers: bool


class _Player:
    """A `_Player` plays the turns of all the combatants in a simulated fight.

    Only a sheet's damage, uses and counters change during the fight, so everything else is looked up once.
    """

    def __init__(self, start: Scene) -> None:
        self._methods: dict[object, list[AttackMethod]] = {}
        self._reloads: dict[object, bool] = {}
        self._holding_back = {each.id for each in start.combatants if held_back(start, each.id)}
        self._last_foes: tuple[Scene | None, str, list[int]] = None, "", []
        # These hold each skill as it was at the start, with its index on the sheet.
        self._reactions: list[_Reaction] = []
        self._skills_used_alone: dict[int, list[tuple[int, Skill]]] = {}
        for each in start.combatants:
            skills = list(enumerate(each.sheet.skills))
            self._reactions += [
                _Reaction(each.id, at, skill, skill.meant_for is Affects.SELF, skill.has(Cover))
                for at, skill in skills
                if skill.use is Use.ON_A_STRIKE
            ]
            self._skills_used_alone[each.id] = [
                (at, skill)
                for at, skill in sorted(skills, key=lambda pair: pair[1].takes_the_turn)
                if skill.use is Use.BY_ITSELF and skill.timing is not Timing.REACTION
                if skill.effects_by_itself or skill.refills
            ]

    def _held_back(self, scene: Scene, by: int) -> frozenset[int | str]:
        return held_back(scene, by) if by in self._holding_back else frozenset()

    def _reload(self, scene: Scene, by: int, skill: Skill) -> UseSkill | None:
        sheet, foes = scene[by].sheet, len(self._foes(scene, by))
        key = (by, skill.id, foes, *[each.spent for each in sheet.skills], *sheet.counters.values())
        if key not in self._reloads:
            self._reloads[key] = _is_worth_reloading(_without(sheet, self._held_back(scene, by)), skill, foes)
        return UseSkill(by=by, skill=skill.id, on=(by,)) if self._reloads[key] else None

    def _ranked_methods(self, scene: Scene, by: int, foes: int) -> list[AttackMethod]:
        """Return a combatant's ways to attack, best first. Off the map only the best is kept, as it always reaches."""
        sheet, held = scene[by].sheet, self._held_back(scene, by)
        key = (by, foes, held, *[skill.spent for skill in sheet.skills], *sheet.counters.values())
        if key not in self._methods:
            sheet = _without(sheet, held)
            ranked = ranked_attacks(sheet, foes)[: None if by in scene.fight.places else 1]
            self._methods[key] = [attack_method_of(sheet, by, *each) for each in ranked]
        return self._methods[key]

    def _foes(self, scene: Scene, by: int) -> list[int]:
        """Return a combatant's foes. The last answer is cached, since a mob's members all choose in the same scene."""
        if scene is not self._last_foes[0] or scene[by].side != self._last_foes[1]:
            self._last_foes = scene, scene[by].side, scene.foes_of(by)
        return self._last_foes[2]

    def _attack(self, scene: Scene, by: int, roll: Roll) -> Turn:
        foes = self._foes(scene, by)
        for method in self._ranked_methods(scene, by, len(foes)) if foes else ():
            if by in scene.fight.places and (square := moving.Approach(scene).close_in(by, foes, method.reach)):
                scene = (yield Move(to={by: square})).scene
            reached = moving.in_reach(scene, by, foes, method.reach) if scene.fight.map else foes
            if reached and (action := attack_with(scene, by, method, reached, roll)):
                yield self._with_reactions(scene, action)
                return

    def _with_reactions(self, scene: Scene, action: AttackAction) -> AttackAction:
        involved, uncovered = {action.by, *action.involved}, len(action.aimed_at)
        for owner, at, skill, is_own, covers in self._reactions:
            if (is_own and owner not in involved) or (covers and not uncovered):
                continue
            sheet = scene[owner].sheet
            if (
                not sheet.can_use(sheet.skills[at])
                or skill.id in self._held_back(scene, owner)
                or (strike := first_strike_helped(scene, action, owner, skill)) is None
            ):
                continue
            if covers and sheet.hp_left <= scene[action.aimed_at[strike - 1]].sheet.hp_left:
                continue
            added = replace(action, modifiers=(*action.modifiers, skill_modifier(owner, skill, strike)))
            if scene.able(owner) and (not skill.spend or _is_affordable(scene, added)):
                action, uncovered = added, uncovered - covers
                involved.add(owner)
        return action

    def __call__(self, scene: Scene, by: int, roll: Roll) -> Turn:
        first_actions = scene.fight.round_state.phase is Phase.FIRST
        for at, skill in self._skills_used_alone[by]:
            sheet = scene[by].sheet
            if (skill.timing is Timing.FIRST) != first_actions or not sheet.can_use(sheet.skills[at]):
                continue
            if skill.id in self._held_back(scene, by):
                continue
            use = _use_by_itself(scene, by, skill, roll) if skill.effects_by_itself else None
            if use := use or (self._reload(scene, by, skill) if skill.refills else None):
                scene = (yield use).scene
                if skill.takes_the_turn or not scene.able(by):
                    return
        if not first_actions:
            yield from self._attack(scene, by, roll)


def player(start: Scene) -> Callable[[Scene, int, Roll], Turn]:
    return _Player(start)
