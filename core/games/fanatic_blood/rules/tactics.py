"""How Fanatic Blood combatants fight when no GM decides."""

from collections import Counter
from collections.abc import Callable, Generator
from fractions import Fraction

from core.dice import Roll, pick
from core.errors import InputError
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, UseSkill, skill_modifier
from core.games.fanatic_blood.effects import Cover, Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.reactions import helpful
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
        "someone who lacks it, and half the time if that takes the turn. Otherwise everyone attacks a random enemy "
        "with the weapon or spell that has the highest accuracy × power, from its nearest range, adding every skill "
        "that they may. An area catches up to three. Reactions are spent at once, and cover goes to an ally with "
        "fewer hit points. The winner of initiative goes first. "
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


def _best_means(sheet: Sheet, foes: int) -> tuple[Weapon, Skill | None]:
    in_hand = max(filter(sheet.can_wield, sheet.weapons), key=_worth)
    means = [(in_hand, sheet.owner_of(in_hand))]
    for skill in sheet.skills:
        if skill.use is Use.AS_AN_ATTACK and sheet.can_use(skill):
            weapon = sheet.weapon_of(skill) or (sheet.unarmed if means[0][1] else in_hand)
            costs = Counter(weapon.spend) + Counter(skill.spend)
            means += [(weapon, skill)] if sheet.can_pay(costs) else []
    # Of two that are worth the same, the skill has effects to add.
    return max(reversed(means), key=lambda each: _worth(each[0]) * _strikes(each[1], foes))


def _adding(scene: Scene, action: AttackAction, owner: int, skill: Skill, strike: int | None = None) -> AttackAction:
    """Unless that would cost more than its owner has."""
    added = replace(action, modifiers=(*action.modifiers, skill_modifier(owner, skill, strike)))
    try:
        if skill.spend:
            payments(scene, added.skills_used, [(action.by, scene[action.by].sheet.weapon(action.weapon).spend)])
    except InputError:
        return action
    return added


def attack(scene: Scene, by: int, foes: list[int], roll: Roll) -> AttackAction:
    sheet = scene[by].sheet
    weapon, leading = _best_means(sheet, len(foes))
    volley, distance = leading is not None and leading.is_volley, weapon.nearest_in_range(1)
    if leading and volley:
        strikes = _strikes(leading, len(foes))
        apart = leading.area or leading.everyone
        targets = _some(foes, strikes, roll) if apart else sorted(pick(foes, roll) for _each in range(strikes))
        aims = tuple(Aim(who, count, distance) for who, count in Counter(targets).items())
    else:
        aims = (Aim(pick(foes, roll), weapon.strikes, distance),)
    modifiers = (skill_modifier(by, leading),) if leading else ()
    action = AttackAction(by=by, weapon=weapon.id, aims=aims, volley=volley, modifiers=modifiers)
    no_main = (leading is not None and leading.timing is Timing.MAIN) or (weapon.strikes > 1 and not volley)
    for skill in sheet.skills:
        if skill.use is Use.ON_AN_ATTACK and sheet.can_use(skill) and not (no_main and skill.timing is Timing.MAIN):
            action = _adding(scene, action, by, skill)
            no_main = no_main or skill.timing is Timing.MAIN
    return action


def _with_reactions(scene: Scene, action: AttackAction, reactors: list[tuple[int, int]]) -> AttackAction:
    for owner, index in reactors:
        sheet = scene[owner].sheet
        if not (sheet.can_use(skill := sheet.skills[index]) and scene.able(owner)):
            continue
        for reaction in helpful(scene, action, [(owner, skill)]):
            target = action.aimed_at[reaction.strike - 1]
            if not skill.has(Cover) or sheet.hp_left > scene[target].sheet.hp_left:
                action = _adding(scene, action, *reaction)
    return action


def player(start: Scene) -> Callable[[Scene, int, Roll], Turn]:
    """Which skills a sheet has is looked up once. Only their uses change in a fight."""
    reactors, by_themselves = [], dict[int, list[int]]()
    for each in start.combatants:
        skills = list(enumerate(each.sheet.skills))
        reactors += [(each.id, index) for index, skill in skills if skill.use is Use.ON_A_STRIKE]
        by_themselves[each.id] = [
            index
            for index, skill in sorted(skills, key=lambda pair: pair[1].takes_the_turn)
            if skill.use is Use.BY_ITSELF and skill.effects_by_itself and skill.timing is not Timing.REACTION
        ]

    def turn(scene: Scene, by: int, roll: Roll) -> Turn:
        first_actions = scene.fight.round_state.phase is Phase.FIRST
        for index in by_themselves[by]:
            sheet = scene[by].sheet
            skill = sheet.skills[index]
            if (skill.timing is Timing.FIRST) != first_actions or not sheet.can_use(skill):
                continue
            if use := _use_by_itself(scene, by, skill, roll):
                scene = (yield use).scene
                if skill.takes_the_turn or not scene.able(by):
                    return
        if not first_actions:
            yield _with_reactions(scene, attack(scene, by, scene.foes_of(by), roll), reactors)

    return turn
