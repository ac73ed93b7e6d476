"""This module adds to a simulated attack the reactions, such as a cover, that improve the odds for their owner."""

from math import inf
from typing import NamedTuple

from core.base.errors import InputError
from core.base.values import replace
from core.games.fanatic_blood.actions import AttackAction, skill_modifier
from core.games.fanatic_blood.effects import Cover
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.reactions import first_strike_helped
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.tactics.appraisal import Appraisal
from core.games.fanatic_blood.tactics.arsenal import Arsenals
from core.games.fanatic_blood.tactics.pairings import AttackOdds, Pairings, count_odds, statuses_key


class _Reaction(NamedTuple):
    owner: int
    # This is the skill's index on its owner's sheet.
    at: int
    # These two flags let most reactions be skipped quickly, which matters in a fight with a crowd.
    is_own: bool
    covers: bool


class _Difference(NamedTuple):
    """A `_Difference` holds an attack's odds without and with a reaction, by the place of each target in its cast."""

    strike: int
    without: dict[int, AttackOdds]
    with_it: dict[int, AttackOdds]


def _is_affordable(scene: Scene, action: AttackAction) -> bool:
    try:
        payments(scene, action.skills_used, [(action.by, scene[action.by].sheet.weapon(action.weapon).spend)])
    except InputError:
        return False
    return True


def _is_for_a_weaker_ally(scene: Scene, action: AttackAction, coverer: Sheet) -> bool:
    for aim in action.aims:
        target = scene.fight.combatants[aim.target].sheet
        if target.side == coverer.side and target.hp_left < coverer.hp_left:
            return True
    return False


def _with_reaction(action: AttackAction, owner: int, skill: Skill, strike: int) -> AttackAction:
    return replace(action, modifiers=(*action.modifiers, skill_modifier(owner, skill, strike)))


def _difference(scene: Scene, action: AttackAction, owner: int, skill: Skill, cast: list[int]) -> _Difference | None:
    if (strike := first_strike_helped(scene, action, owner, skill)) is None:
        return None
    without, with_it = (
        {cast.index(who): odds for who, odds in count_odds(scene, each).items()}
        for each in (action, _with_reaction(action, owner, skill, strike))
    )
    return _Difference(strike, without, with_it)


class Reactions:
    def __init__(self, start: Scene, pairings: Pairings, appraisal: Appraisal, arsenals: Arsenals) -> None:
        self._kinds, self._appraisal, self._arsenals = pairings.kinds, appraisal, arsenals
        self._reactions = [
            _Reaction(each.id, at, skill.meant_for is Affects.SELF, skill.has(Cover))
            for each in start.combatants
            for at, skill in enumerate(each.sheet.skills)
            if skill.use is Use.ON_A_STRIKE
        ]
        self._differences: dict[object, _Difference | None] = {}

    def _strike_helped(self, scene: Scene, action: AttackAction, owner: int, skill: Skill) -> int | None:
        """Return the number of the strike on which a reaction would improve the odds for its owner's side, or None."""
        # The key names combatants by their place in the cast, so that the copies of a creature share the odds.
        cast = list(dict.fromkeys((action.by, *action.involved, owner)))
        key = (
            action.weapon,
            cast.index(owner),
            skill.id,
            *[(self._kinds[who], statuses_key(scene[who])) for who in cast],
            *[(cast.index(each.target), each.strikes, each.distance) for each in action.aims],
            *[
                (cast.index(each.skill.owner), each.skill.id, each.strike, "skill")
                for each in action.modifiers
                if each.skill
            ],
        )
        if key not in self._differences:
            self._differences[key] = _difference(scene, action, owner, skill, cast)
        if (found := self._differences[key]) is None:
            return None
        attacker, side = scene[action.by], scene[owner].side

        def gain(odds_by_place: dict[int, AttackOdds]) -> float:
            gained = 0.0
            for place, odds in odds_by_place.items():
                target = scene[cast[place]]
                # An attack that strikes allies was chosen because it could drop none, and a reaction must keep it so.
                if target.side == side == attacker.side and odds.damage.most >= target.sheet.damage_to_drop:
                    return -inf
                worth = self._appraisal.attack_share(odds, attacker, target) * self._appraisal.weight(target.id)
                gained += -worth if target.side == side else worth
            return gained

        return found.strike if gain(found.with_it) > gain(found.without) else None

    def added_to(self, scene: Scene, action: AttackAction) -> AttackAction:
        combatants, covered = scene.fight.combatants, 0
        for owner, at, is_own, covers in self._reactions:
            sheet = combatants[owner].sheet
            skill = sheet.skills[at]
            if skill.left == 0 or (is_own and owner != action.by and owner not in action.involved):
                continue
            if covers and not (covered < action.strikes and _is_for_a_weaker_ally(scene, action, sheet)):
                continue
            if not (scene.able(owner) and sheet.can_use(skill)) or skill.id in self._arsenals.held_back(scene, owner):
                continue
            if strike := self._strike_helped(scene, action, owner, skill):
                added = _with_reaction(action, owner, skill, strike)
                if not skill.spend or _is_affordable(scene, added):
                    action, covered = added, covered + covers
        return action
