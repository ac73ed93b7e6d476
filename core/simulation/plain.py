"""This module takes the skills and the statuses out of a fight, so that a forecast can show what they are worth."""

from core.base.values import replace
from core.games.api.game import Game
from core.model.cues import Cue, GivesStatus, Step, UsesSkill
from core.model.fight_cues import FightCue, is_broken, skill_users
from core.model.scene import AnyScene
from core.session.state import SessionState


def without_skills(game: Game, scene: AnyScene) -> AnyScene:
    """Return the scene without skills and statuses, and without the steps of its cues that use or give them."""
    plain = game.tactics.without_skills(scene)

    def kept(cues: tuple[Cue, ...], owners: tuple[int, ...] = ()) -> tuple[Cue, ...]:
        def is_plain(step: Step) -> bool:
            if isinstance(step, UsesSkill):
                return bool(skill_users(plain, step, owners))
            return not isinstance(step, GivesStatus)

        return tuple(
            cue if is_broken(scene, FightCue(cue, owners)) else replace(cue, then=tuple(filter(is_plain, cue.then)))
            for cue in cues
        )

    combatants = {
        each.id: replace(each, sheet=replace(each.sheet, cues=kept(each.sheet.cues, (each.id,))))
        for each in plain.combatants
    }
    return plain.with_fight(combatants=combatants, cues=kept(scene.fight.cues))


def has_skills(state: SessionState) -> bool:
    """Tell whether the current fight has any skills or statuses, which a plain forecast would leave out."""
    return without_skills(state.game, state.scene) != state.scene
