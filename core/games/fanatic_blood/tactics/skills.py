"""This module picks the targets of a skill that is used by itself, such as a healing, a cure or a curse."""

from collections.abc import Iterator

from core.base.codec import encode
from core.games.api.player import Intent, Purpose
from core.games.fanatic_blood.actions import Action, UseSkill
from core.games.fanatic_blood.effects import Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.rules import moving
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Combatant, Scene
from core.games.fanatic_blood.sheet import Injury
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.tactics.appraisal import Appraisal
from core.games.fanatic_blood.tactics.areas import CAUGHT_IN_AN_AREA, is_aimed_on_the_map, places_to_aim
from core.games.fanatic_blood.tactics.pairings import Pairings
from core.grid.sets import Square


def _purpose(effect: TargetEffect) -> Purpose:
    if isinstance(effect, Inflict):
        return Purpose.WEAKEN if effect.status.harmful else Purpose.STRENGTHEN
    return Purpose.HEAL if isinstance(effect, Heal) else Purpose.CURE


def _needs_healing(combatant: Combatant) -> bool:
    sheet = combatant.sheet
    is_past_help = sheet.injury is Injury.DEAD or combatant.withdrawn or combatant.down_overruled
    return 2 * sheet.hp_left <= sheet.hp and not is_past_help


class Skills:
    def __init__(self, pairings: Pairings, appraisal: Appraisal) -> None:
        self._kinds, self._appraisal = pairings.kinds, appraisal
        self._worths: dict[object, float] = {}

    def _share(self, scene: Scene, target: Combatant, skill: Skill) -> float:
        """Return the share that a skill adds to one target, which is below 0 if it harms them."""
        share = 0.0
        for effect in skill.effects_by_itself:
            if isinstance(effect, Heal):
                share += self._appraisal.healing_share(target, effect.amount) if _needs_healing(target) else 0
            elif isinstance(effect, Cure):
                lifted = filter(effect.lifts, target.statuses) if target.statuses and scene.fighting(target.id) else ()
                share -= sum(self._appraisal.status_share(target.id, each) for each in lifted)
            elif all(each.name != effect.status.name for each in target.statuses) and scene.fighting(target.id):
                taking = float(Resistance.of(scene, target.id).chance_to_take(effect.status))
                share += taking * self._appraisal.status_share(target.id, effect.status)
        return share

    def _groups(
        self, scene: Scene, by: int, skill: Skill, worths: dict[int, float]
    ) -> Iterator[tuple[list[int], Square | None]]:
        """Yield each group of targets on which a skill might be used, with the square at which its area is aimed."""
        wanted = sorted((who for who in worths if worths[who] > 0), key=worths.__getitem__, reverse=True)
        if skill.everyone:
            yield list(worths), None
        elif is_aimed_on_the_map(scene, by, skill, wanted):
            yield from ((caught, square) for square, caught in places_to_aim(scene, by, skill, wanted, skill.range))
        else:
            yield moving.in_clear_reach(scene, by, wanted, skill.range)[: CAUGHT_IN_AN_AREA if skill.area else 1], None

    def best_use(self, scene: Scene, by: int, skill: Skill) -> Intent[Action] | None:
        """Return the use of a skill that does most for its user's side, or None if no use does any good."""
        side, use, worths = scene[by].side, (self._kinds[by], skill.id), {}
        for who in affected(scene, by, skill, skill.meant_for):
            target = scene.fight.combatants[who]
            state = target.sheet.hp_now, target.sheet.injury, target.withdrawn, target.down_overruled
            key = use, self._kinds[who], state, target.statuses and encode(target.statuses)
            if (worth := self._worths.get(key)) is None:
                share = self._share(scene, target, skill) * (1 if target.side == side else -1)
                worth = self._worths[key] = share and share * self._appraisal.weight(who)
            worths[who] = worth
        best: Intent[Action] | None = None
        for on, square in self._groups(scene, by, skill, worths) if any(worths.values()) else ():
            if (worth := sum(worths.get(who, 0) for who in on)) > (best.worth if best else 0):
                action = UseSkill(by=by, skill=skill.id, on=tuple(on))
                best = Intent(action, _purpose(skill.effects_by_itself[0]), worth, aimed_at=square)
        return best
