"""How Fanatic Blood combatants fight when no GM decides."""

from collections import Counter
from collections.abc import Callable, Generator
from fractions import Fraction
from typing import NamedTuple

from core.dice import Roll, pick
from core.errors import InputError
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, UseSkill, skill_modifier
from core.games.fanatic_blood.effects import Cover, Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.reactions import first_helped
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Combatant, Outcome, Phase, Scene
from core.games.fanatic_blood.sheet import Injury, Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Timing, Use
from core.games.fanatic_blood.weapon import Weapon
from core.i18n import _
from core.values import replace

_CAUGHT_IN_AN_AREA = 3

Turn = Generator[Action, Outcome, None]


def description() -> str:
    return _(
        "Healers heal whoever is lowest at half their hit points or less, and cure bad statuses. A status goes to "
        "someone who lacks it; a main skill that gives one is picked half the time. Otherwise everyone attacks a "
        "random enemy with the weapon or spell that has the highest accuracy × power, from its nearest range, "
        "adding every skill that they may. An area catches up to three. Reactions are spent at once, and cover goes to "
        "an ally with fewer hit points. The winner of initiative goes first. "
        "Left out: long actions, surrender and flight."
    )


def simplified(scene: Scene) -> Scene:
    """Whoever is busy with a long action has their one turn in its phase, and attacks then."""
    return scene


def _plain_sheet(sheet: Sheet) -> Sheet:
    """A spell with no limit is its caster's plain attack."""
    free = (each for each in sheet.weapons[:-1] if not (owner := sheet.owner_of(each)) or owner.uses is None)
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


def _use_by_itself(scene: Scene, by: int, skill: Skill, roll: Roll) -> UseSkill | None:
    """Its first effect is what it is for."""
    purpose, meant_for = skill.effects_by_itself[0], skill.meant_for
    if meant_for is Affects.ALL:
        meant_for = Affects.ENEMIES if isinstance(purpose, Inflict) and purpose.status.harmful else Affects.ALLIES
    wanting = [who for who in affected(scene, by, meant_for) if _needs(scene[who], purpose)]
    if not wanting or (isinstance(purpose, Inflict) and skill.timing is Timing.MAIN and roll(range(2))):
        return None
    if skill.everyone:
        on = affected(scene, by, skill.meant_for)
    elif isinstance(purpose, Heal):
        on = [min(wanting, key=lambda who: Fraction(scene[who].sheet.hp_left, scene[who].sheet.hp))]
    else:
        on = _some(wanting, _CAUGHT_IN_AN_AREA if skill.area else 1, roll)
    return UseSkill(by=by, skill=skill.id, on=tuple(on))


def _some(candidates: list[int], count: int, roll: Roll) -> list[int]:
    left = list(candidates)
    return [left.pop(roll(range(len(left)))) for _each in range(min(count, len(left)))]


def _strikes(skill: Skill | None, foes: int) -> int:
    """How many a volley makes. An attack's own strikes divide its accuracy, and so count as one."""
    if skill is None or not skill.is_volley:
        return 1
    caught = foes if skill.everyone else min(foes, _CAUGHT_IN_AN_AREA)
    return min(caught, skill.volley or caught) if skill.everyone or skill.area else skill.volley


def _worth(weapon: Weapon) -> int:
    return max(weapon.accuracy, 0) * weapon.power


class _Means(NamedTuple):
    """How someone attacks, whomever they pick."""

    weapon: Weapon
    volley: Skill | None
    modifiers: tuple[Modifier, ...]
    # The attacks on one target that have been made with it, by that target.
    attacks: dict[int, AttackAction]


def _best_attack(sheet: Sheet, foes: int) -> tuple[Weapon, Skill | None]:
    in_hand = max(filter(sheet.can_wield, sheet.weapons), key=_worth)
    found = [(in_hand, sheet.owner_of(in_hand))]
    for skill in sheet.skills:
        if skill.use is Use.AS_AN_ATTACK and sheet.can_use(skill):
            weapon = sheet.weapon_of(skill) or (sheet.unarmed if found[0][1] else in_hand)
            found += [(weapon, skill)] if sheet.can_pay(weapon.spend, skill.spend) else []
    # Of two that are worth the same, the skill has effects to add.
    return max(reversed(found), key=lambda each: _worth(each[0]) * _strikes(each[1], foes))


def _best_means(sheet: Sheet, by: int, foes: int) -> _Means:
    weapon, leading = _best_attack(sheet, foes)
    skills = [leading] if leading else []
    volley = leading if leading and leading.is_volley else None
    several_strikes = weapon.strikes > 1 and not volley
    for skill in sheet.skills:
        second_main = skill.timing is Timing.MAIN and (
            several_strikes or any(each.timing is Timing.MAIN for each in skills)
        )
        if skill.use is Use.ON_AN_ATTACK and sheet.can_use(skill) and not second_main:
            skills += [skill] if sheet.can_pay(weapon.spend, *(each.spend for each in (*skills, skill))) else []
    return _Means(weapon, volley, tuple(skill_modifier(by, each) for each in skills), {})


def _volley(by: int, means: _Means, skill: Skill, foes: list[int], roll: Roll) -> AttackAction:
    strikes, apart = _strikes(skill, len(foes)), skill.area or skill.everyone
    targets = sorted(_some(foes, strikes, roll) if apart else (pick(foes, roll) for _each in range(strikes)))
    aims = tuple(Aim(who, count, means.weapon.nearest_in_range(1)) for who, count in Counter(targets).items())
    return AttackAction(by=by, weapon=means.weapon.id, aims=aims, volley=True, modifiers=means.modifiers)


def _is_affordable(scene: Scene, action: AttackAction) -> bool:
    try:
        payments(scene, action.skills_used, [(action.by, scene[action.by].sheet.weapon(action.weapon).spend)])
    except InputError:
        return False
    return True


class _Player:
    """Of a sheet only its hit points, uses and counters change in a fight, so all else is looked up once."""

    def __init__(self, start: Scene) -> None:
        self._means: dict[object, _Means] = {}
        # Each skill as it was at the start, with its place on the sheet.
        self._reactions: list[tuple[int, int, Skill]] = []
        self._by_themselves: dict[int, list[tuple[int, Skill]]] = {}
        for each in start.combatants:
            skills = list(enumerate(each.sheet.skills))
            self._reactions += [(each.id, at, skill) for at, skill in skills if skill.use is Use.ON_A_STRIKE]
            self._by_themselves[each.id] = [
                (at, skill)
                for at, skill in sorted(skills, key=lambda pair: pair[1].takes_the_turn)
                if skill.use is Use.BY_ITSELF and skill.effects_by_itself and skill.timing is not Timing.REACTION
            ]

    def _attack(self, scene: Scene, by: int, roll: Roll) -> AttackAction:
        sheet, foes = scene[by].sheet, scene.foes_of(by)
        key = (by, len(foes), *[skill.spent for skill in sheet.skills], *sheet.counters.values())
        if (means := self._means.get(key)) is None:
            means = self._means[key] = _best_means(sheet, by, len(foes))
        if means.volley:
            return _volley(by, means, means.volley, foes, roll)
        if (target := pick(foes, roll)) not in means.attacks:
            aim = Aim(target, means.weapon.strikes, means.weapon.nearest_in_range(1))
            means.attacks[target] = AttackAction(by=by, weapon=means.weapon.id, aims=(aim,), modifiers=means.modifiers)
        return means.attacks[target]

    def _with_reactions(self, scene: Scene, action: AttackAction) -> AttackAction:
        for owner, at, skill in self._reactions:
            sheet = scene[owner].sheet
            if not sheet.can_use(sheet.skills[at]) or (strike := first_helped(scene, action, owner, skill)) is None:
                continue
            if skill.has(Cover) and sheet.hp_left <= scene[action.aimed_at[strike - 1]].sheet.hp_left:
                continue
            added = replace(action, modifiers=(*action.modifiers, skill_modifier(owner, skill, strike)))
            if scene.able(owner) and (not skill.spend or _is_affordable(scene, added)):
                action = added
        return action

    def __call__(self, scene: Scene, by: int, roll: Roll) -> Turn:
        first_actions = scene.fight.round_state.phase is Phase.FIRST
        for at, skill in self._by_themselves[by]:
            sheet = scene[by].sheet
            if (skill.timing is Timing.FIRST) != first_actions or not sheet.can_use(sheet.skills[at]):
                continue
            if use := _use_by_itself(scene, by, skill, roll):
                scene = (yield use).scene
                if skill.takes_the_turn or not scene.able(by):
                    return
        if not first_actions:
            yield self._with_reactions(scene, self._attack(scene, by, roll))


def player(start: Scene) -> Callable[[Scene, int, Roll], Turn]:
    return _Player(start)
