"""The round: resist rolls, first actions, long actions, initiative, then each side in turn."""

from core.bodies import Name
from core.codec import validated
from core.dice import Steps
from core.fight import Combatant, Event, Outcome
from core.games.fanatic_blood.round_state import LongAction, Phase, Scene
from core.games.fanatic_blood.rules import statuses
from core.games.fanatic_blood.rules.initiative import roll_initiative
from core.games.fanatic_blood.sheet import Sheet, Timing
from core.numbers import Count


class LongActionSet(Event, frozen=True, tag="long_action_set"):
    """With no rounds, it was broken off."""

    who: int
    name: Name
    rounds: Count

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.who,)


def in_default_order(scene: Scene, side: str) -> list[Combatant[Sheet]]:
    return sorted(scene.fight.members(side), key=lambda each: (-each.sheet.quickness, -each.sheet.intuition))


def _sides(scene: Scene) -> list[str]:
    """In this round's order, then any that have joined since it was rolled."""
    return list(dict.fromkeys((*scene.fight.flow.sides, *scene.fight.sides())))


def _has_first_action(sheet: Sheet) -> bool:
    return any(skill.timing is Timing.FIRST and skill.usable for skill in sheet.skills)


def _enter(scene: Scene, phase: Phase) -> Scene:
    return scene.with_round_state(phase=phase).with_fight(acted=())


def _enter_sides(scene: Scene, sides: tuple[str, ...]) -> Scene:
    return _enter(scene, Phase.SIDES).with_round_state(sides=sides, side=sides[0] if sides else None)


def open_round(scene: Scene) -> Scene:
    going_on = {
        who: action for who, action in scene.fight.flow.long_actions.items() if action.last_round >= scene.fight.round
    }
    # The first retry against a bad status comes in the round after the one in which it was inflicted.
    phase = Phase.RESIST if scene.fight.round > 1 else Phase.FIRST
    return _enter(scene, phase).with_round_state(initiative={}, sides=(), side=None, long_actions=going_on)


def awaits_dice(scene: Scene) -> bool:
    phase = scene.fight.flow.phase
    if phase is Phase.RESIST:
        return bool(statuses.due_retries(scene))
    return phase is Phase.INITIATIVE and len(scene.fight.sides(fighting_only=True)) > 1


def roll(scene: Scene) -> Steps[Outcome]:
    if scene.fight.flow.phase is Phase.RESIST:
        events, scene = yield from statuses.retry(scene)
        return Outcome(events, _enter(scene, Phase.FIRST))
    event = yield from roll_initiative(scene.fight.sides(fighting_only=True), scene.fight.flow.bonuses)
    totals = {each.side: each.total for each in event.rolls}
    return Outcome((event,), _enter_sides(scene, event.order).with_round_state(initiative=totals))


def start_with(scene: Scene, who: int) -> Scene:
    return _enter_sides(scene, (scene[who].side,))


def order(scene: Scene) -> list[int]:
    return [each.id for side in _sides(scene) for each in in_default_order(scene, side)]


def queue(scene: Scene) -> list[int]:
    round_state = scene.fight.flow
    match round_state.phase:
        case Phase.FIRST:
            return [
                who
                for who in order(scene)
                if _has_first_action(scene[who].sheet) and who not in round_state.long_actions
            ]
        case Phase.LONG:
            return [who for who in order(scene) if who in round_state.long_actions]
        case Phase.SIDES if round_state.side is not None:
            return [
                each.id for each in in_default_order(scene, round_state.side) if each.id not in round_state.long_actions
            ]
    return []


def is_main_phase(scene: Scene) -> bool:
    return scene.fight.flow.phase is not Phase.FIRST


def next_phase(scene: Scene) -> Scene | None:
    round_state = scene.fight.flow
    if round_state.phase is Phase.INITIATIVE:
        return _enter_sides(scene, tuple(scene.fight.sides(fighting_only=True)))
    if round_state.phase is not Phase.SIDES:
        phases = list(Phase)
        return _enter(scene, phases[phases.index(round_state.phase) + 1])
    sides = _sides(scene)
    later = sides[sides.index(round_state.side) + 1 :] if round_state.side in sides else []
    return scene.with_round_state(sides=tuple(sides), side=later[0]) if later else None


close_round = statuses.deal_damage


def begin_long_action(scene: Scene, who: int, name: str, rounds: int) -> Outcome:
    """`rounds` counts this one."""
    event = validated(LongActionSet(who, name, rounds))
    action = LongAction(name, max(scene.fight.round, 1) + rounds - 1)
    scene = scene.with_round_state(long_actions={**scene.fight.flow.long_actions, who: action})
    return Outcome((event,), scene.having_acted(who))


def stop_long_action(scene: Scene, who: int) -> Outcome:
    others = dict(scene.fight.flow.long_actions)
    return Outcome((LongActionSet(who, others.pop(who).name, 0),), scene.with_round_state(long_actions=others))
