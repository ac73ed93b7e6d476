"""This module runs a Fanatic Blood round: resist rolls, first actions, long actions, initiative, then each side."""

from operator import attrgetter

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Steps
from core.games.fanatic_blood.actions import BeginLongAction
from core.games.fanatic_blood.events import LongActionSet
from core.games.fanatic_blood.rules import statuses
from core.games.fanatic_blood.rules.initiative import roll_initiative, side_bonuses
from core.games.fanatic_blood.scene import Combatant, LongAction, Outcome, Phase, RoundState, Scene
from core.games.fanatic_blood.skill import Timing
from core.model.fight_cues import held_back

_QUICKNESS_THEN_INTUITION = attrgetter("sheet.quickness", "sheet.intuition")
_PHASE_NUMBERS = {phase: number for number, phase in enumerate(Phase)}
_PHASE_AFTER = {Phase.RESIST: Phase.FIRST, Phase.FIRST: Phase.LONG, Phase.LONG: Phase.INITIATIVE}


def in_default_order(scene: Scene, side: str) -> list[Combatant]:
    return sorted(scene.fight.members(side), key=_QUICKNESS_THEN_INTUITION, reverse=True)


def _sides(scene: Scene) -> list[str]:
    """Return the names of all the sides (teams) in a Fanatic Blood fight, in the order that they act this round.

    A side that initiative has not ranked, such as one that joined after the roll, comes last.
    """
    return list(dict.fromkeys((*scene.fight.round_state.sides, *scene.fight.sides())))


def _has_first_action(scene: Scene, combatant: Combatant) -> bool:
    sheet = combatant.sheet
    for skill in sheet.skills:
        if skill.timing is Timing.FIRST and sheet.can_use(skill) and skill.id not in held_back(scene, combatant.id):
            return True
    return False


def _enter(scene: Scene, state: RoundState) -> Scene:
    return scene.with_fight(round_state=state, acted=())


def _enter_sides(scene: Scene, sides: tuple[str, ...], initiative: dict[str, int]) -> Scene:
    state = replace(scene.fight.round_state, phase=Phase.SIDES, initiative=initiative)
    return _enter(scene, replace(state, sides=sides, side=sides[0] if sides else None))


def open_round(scene: Scene) -> Scene:
    state, number = scene.fight.round_state, scene.fight.round
    going_on = {who: action for who, action in state.long_actions.items() if action.last_round >= number}
    # The first retry against a bad status comes in the round after the one in which it was inflicted.
    phase = Phase.RESIST if number > 1 else Phase.FIRST
    return _enter(scene, replace(state, phase=phase, initiative={}, sides=(), side=None, long_actions=going_on))


def awaits_dice(scene: Scene) -> bool:
    phase = scene.fight.round_state.phase
    if phase is Phase.RESIST:
        return bool(statuses.due_retries(scene))
    return phase is Phase.INITIATIVE and scene.is_contested


def roll(scene: Scene) -> Steps[Outcome]:
    state = scene.fight.round_state
    if state.phase is Phase.RESIST:
        events, scene = yield from statuses.retry(scene)
        return Outcome(events, _enter(scene, replace(state, phase=Phase.FIRST)))
    event = yield from roll_initiative(scene.sides_fighting(), side_bonuses(scene))
    # With three sides or more, only the first rolls are shown: a tie's rerolls cannot be compared with other sides.
    deciding = event.rolls[: len(event.order)] if len(event.order) > 2 else event.rolls
    return Outcome((event,), _enter_sides(scene, event.order, {each.side: each.total for each in deciding}))


def start_with(scene: Scene, who: int) -> Scene:
    return _enter_sides(scene, (scene[who].side,), {})


def order(scene: Scene) -> list[int]:
    return [each.id for side in _sides(scene) for each in in_default_order(scene, side)]


def queue(scene: Scene) -> list[int]:
    state = scene.fight.round_state
    busy = state.long_actions
    match state.phase:
        case Phase.FIRST:
            ready = {each.id for each in scene.combatants if each.sheet.skills and _has_first_action(scene, each)}
            return [who for who in order(scene) if who in ready and who not in busy] if ready else []
        case Phase.LONG if busy:
            return [who for who in order(scene) if who in busy]
        case Phase.SIDES if state.side is not None:
            return [each.id for each in in_default_order(scene, state.side) if each.id not in busy]
    return []


def is_main_phase(scene: Scene) -> bool:
    return scene.fight.round_state.phase is not Phase.FIRST


def phase_number(scene: Scene) -> int:
    return _PHASE_NUMBERS[scene.fight.round_state.phase]


def next_phase(scene: Scene) -> Scene | None:
    state = scene.fight.round_state
    if state.phase in _PHASE_AFTER:
        return _enter(scene, replace(state, phase=_PHASE_AFTER[state.phase]))
    if state.phase is Phase.INITIATIVE:
        return _enter_sides(scene, tuple(scene.sides_fighting()), {})
    sides = _sides(scene)
    later = sides[sides.index(state.side) + 1 :] if state.side in sides else []
    return scene.with_fight(round_state=replace(state, sides=tuple(sides), side=later[0])) if later else None


def begin_long_action(scene: Scene, action: BeginLongAction) -> Outcome:
    state, who = scene.fight.round_state, scene[action.by].id
    begun = LongAction(action.name, max(scene.fight.round, 1) + action.rounds - 1)
    scene = scene.with_fight(round_state=replace(state, long_actions={**state.long_actions, who: begun}))
    return Outcome((LongActionSet(who, action.name, action.rounds),), scene.having_acted(who))


def break_off_long_action(scene: Scene, who: int) -> Outcome:
    state, name = scene.fight.round_state, scene[who].name
    if who not in state.long_actions:
        raise InputError(_("{name} has no long action under way.").format(name=name))
    others = dict(state.long_actions)
    event = LongActionSet(who, others.pop(who).name, 0)
    return Outcome((event,), scene.with_fight(round_state=replace(state, long_actions=others)))
