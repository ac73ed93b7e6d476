"""This module sorts out what a combatant can use now, given the uses and the counters that they have left."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from core.base.values import replace
from core.games.fanatic_blood.effects import Drain, Inflict
from core.games.fanatic_blood.rules import areas
from core.games.fanatic_blood.scene import Phase, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill, Timing, Use
from core.games.fanatic_blood.tactics.pairings import Method, Pairings
from core.games.fanatic_blood.weapon import Range, Weapon
from core.model.fight_cues import held_back

# An attack with more strikes than the last of these is tried with these numbers of strikes and with all of them.
_STRIKES_TRIED = (1, 2, 3, 4, 6, 8, 12)


def strikes_to_try(most: int) -> list[int]:
    return [*(each for each in _STRIKES_TRIED if each < most), most]


class Attack(NamedTuple):
    """An `Attack` is a weapon that a combatant can use, with the skill that makes the attack if it needs one."""

    weapon: Weapon
    skill: Skill | None

    @property
    def method(self) -> Method:
        skill = self.skill
        return Method(self.weapon.id, (skill.id,), skill.is_volley) if skill else Method(self.weapon.id, ())

    @property
    def reach(self) -> Range:
        return areas.reach_of(self.weapon, self.skill if self.skill and self.skill.is_volley else None)

    @property
    def uses_something_up(self) -> bool:
        return bool(self.weapon.spend or (self.skill and (self.skill.spend or self.skill.uses is not None)))


def _attacks_of(sheet: Sheet, skills: Collection[Skill], *, with_plain_weapons: bool) -> list[Attack]:
    """Return the attacks that a sheet can pay for. Those that use nothing up come first, and so win ties."""
    plain = [each for each in sheet.weapons if not (sheet.skill_owning(each) or sheet.is_useless(each))]
    found = [Attack(each, None) for each in plain if with_plain_weapons and sheet.can_pay(each.spend)]
    for skill in (each for each in skills if each.use is Use.AS_AN_ATTACK):
        weapons = [own] if (own := sheet.weapon_of(skill)) else plain
        found += (Attack(each, skill) for each in weapons if sheet.can_pay(each.spend, skill.spend))
    return sorted(found, key=lambda each: each.uses_something_up)


def _prepares_a_blow(skill: Skill) -> bool:
    effects = skill.effects_by_itself
    return bool(effects) and all(isinstance(e, Inflict) and e.status.once and not e.status.harmful for e in effects)


class Arsenal:
    """An `Arsenal` holds the weapons and the skills that a combatant can use in one phase, sorted by their use."""

    def __init__(self, sheet: Sheet, skills: Collection[Skill], *, with_plain_weapons: bool = True) -> None:
        self.sheet = sheet
        attacks = _attacks_of(sheet, skills, with_plain_weapons=with_plain_weapons)
        self.attacks = [each for each in attacks if not each.method.is_volley]
        self.volleys = [each for each in attacks if each.method.is_volley]
        self._additions = [each for each in skills if each.use is Use.ON_AN_ATTACK]
        by_itself = [each for each in skills if each.use is Use.BY_ITSELF]
        self.main_skills = [each for each in by_itself if each.takes_the_turn]
        others = [each for each in by_itself if not each.takes_the_turn]
        # A preparation strengthens its user's next attack alone. A free skill is any other that leaves them their turn.
        self.preparations = list(filter(_prepares_a_blow, others))
        self.free_skills = [each for each in others if not _prepares_a_blow(each)]
        costs = [*(each.spend for each in sheet.weapons), *(each.spend for each in sheet.skills)]
        costs += [
            {name: weapon.spend[name] + skill.spend.get(name, 0) for name in weapon.spend}
            for skill in sheet.skills
            if (weapon := sheet.weapon_of(skill))
        ]
        self.is_short_of_counters = not all(map(sheet.can_pay, costs))
        sources: list[Weapon | Skill] = [*skills, *(each.weapon for each in attacks)]
        self.drains = any(isinstance(effect, Drain) for each in sources for effect in each.effects)

    def can_pay(self, method: Method, *more: Skill) -> bool:
        skills = (*map(self.sheet.skill, method.skills), *more)
        return self.sheet.can_pay(self.sheet.weapon(method.weapon).spend, *(each.spend for each in skills))

    def with_additions(self, method: Method, strikes: int, measure: Callable[[Method], float]) -> tuple[Method, float]:
        """Return a method with each skill added that the rules allow and that raises `measure`, and its measure."""
        best = measure(method)
        for skill in self._additions:
            has_main = any(self.sheet.skill(each).timing is Timing.MAIN for each in method.skills)
            is_refused = skill.timing is Timing.MAIN and (has_main or (strikes > 1 and not method.is_volley))
            added = method._replace(skills=(*method.skills, skill.id))
            if not is_refused and self.can_pay(added) and (measured := measure(added)) > best:
                method, best = added, measured
        return method, best


def _with_counters_capped(sheet: Sheet) -> Sheet:
    """Return the sheet without more of a counter than all its weapons and skills cost together."""
    weapons = (*sheet.attacks, *(skill.weapon for skill in sheet.skills if skill.weapon))
    costs = Counter[str]()
    for cost in (*(each.spend for each in weapons), *(each.spend for each in sheet.skills)):
        costs.update(cost)
    return replace(sheet, counters={name: min(left, costs[name]) for name, left in sheet.counters.items()})


class Arsenals:
    """`Arsenals` gives out one `Arsenal` object for all who can use the same things, so that it can key a cache."""

    def __init__(self, start: Scene, pairings: Pairings) -> None:
        self._kinds = pairings.kinds
        self._holding_back = {each.id for each in start.combatants if held_back(start, each.id)}
        self._by_what_is_left: dict[object, Arsenal] = {}
        self._by_what_is_usable: dict[object, Arsenal] = {}

    def held_back(self, scene: Scene, by: int) -> frozenset[int | str]:
        return held_back(scene, by) if by in self._holding_back else frozenset()

    def of(self, scene: Scene, by: int) -> Arsenal:
        sheet, is_first = scene[by].sheet, scene.fight.round_state.phase is Phase.FIRST
        common = self._kinds[by], is_first, self.held_back(scene, by)
        key = (common, *[each.spent for each in sheet.skills], *sheet.counters.values())
        if (found := self._by_what_is_left.get(key)) is None:
            sheet = _with_counters_capped(sheet)
            timely = (each for each in sheet.skills if (each.timing is Timing.FIRST) == is_first)
            usable = [each for each in timely if each.timing is not Timing.REACTION and sheet.can_use(each)]
            usable = [each for each in usable if each.id not in common[2]]
            usable_key = (common, tuple(each.id for each in usable), *sheet.counters.values())
            if (found := self._by_what_is_usable.get(usable_key)) is None:
                found = self._by_what_is_usable[usable_key] = Arsenal(sheet, usable, with_plain_weapons=not is_first)
            self._by_what_is_left[key] = found
        return found
