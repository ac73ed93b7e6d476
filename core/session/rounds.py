"""This module passes the turn on, through a game's phases and from one round to the next."""

from collections.abc import Callable

from core.games.api.game import Game
from core.model.actions import Outcome
from core.model.events import Event, ReminderDue, RoundBegan, StatusEnded, TurnSkipped
from core.model.fight import Stage
from core.model.scene import AnyScene
from core.model.statuses import Status


def _revise_statuses(scene: AnyScene, revise: Callable[[Status], Status | None]) -> Outcome[AnyScene]:
    """Apply `revise` to every combatant's statuses, and end each status for which it returns None."""
    events: list[Event] = []
    # Time stands still for those who wait to come in.
    for combatant in [each for each in scene.combatants if each.statuses and not each.is_waiting]:
        revised = [(status, revise(status)) for status in combatant.statuses]
        events += (StatusEnded((combatant.id,), text=old.name) for old, new in revised if not new)
        kept = tuple(new for _old, new in revised if new)
        if kept != combatant.statuses:
            scene = scene.with_combatant(combatant.id, statuses=kept)
    return Outcome(tuple(events), scene)


def _with_turn_counted(scene: AnyScene, who: int, counts: Callable[[Status], bool]) -> AnyScene:
    """Return the scene with `turn_has_come` set on each of a combatant's turn-timed statuses that `counts` accepts."""
    if not (before := scene[who].statuses):
        return scene
    statuses = tuple(each.after_turn_began() if counts(each) else each for each in before)
    return scene if statuses == before else scene.with_combatant(who, statuses=statuses)


def expire_after_turns(scene: AnyScene) -> Outcome[AnyScene]:
    """End each status that was to last until the end of its bearer's turn, if the bearer has now had that turn."""
    events: list[Event] = []
    for who in scene.fight.acted:
        for status in combatant.statuses if (combatant := scene.fight.combatants.get(who)) else ():
            if status.until_turn_ends and status.turn_has_come:
                events.append(StatusEnded((who,), text=status.name))
                scene = scene.without_status(who, status.name)
    return Outcome(tuple(events), scene)


def begin_turn(game: Game, scene: AnyScene, who: int) -> Outcome[AnyScene]:
    scene = scene.with_fight(acting=who)
    if not game.turns.is_main_phase(scene):
        return Outcome((), scene)
    for member in dict.fromkeys((who, *yet_to_act(game, scene))):
        scene = _with_turn_counted(game.turns.begin_turn(scene, member), member, lambda _status: True)
    awaited = [status.until_turn_of for each in scene.combatants for status in each.statuses if status.until_turn_of]
    if not (turns_reached := awaited and set(scene.mob_of(who)).intersection(awaited)):
        return Outcome((), scene)
    return _revise_statuses(scene, lambda status: None if status.until_turn_of in turns_reached else status)


def yet_to_act(game: Game, scene: AnyScene) -> list[int]:
    """Return the ids of the acting combatant and their mob, leaving out any who have acted or are unable to.

    A member of the acting mob who has no part in the current phase is left out.
    """
    if (acting := scene.fight.acting) is None:
        return []
    if not scene[acting].mob:
        return [acting] if acting not in scene.fight.acted and scene.able(acting) else []
    queue = set(game.turns.queue(scene))
    others = (who for who in scene.mob_of(acting) if who != acting and (who in queue) == (acting in queue))
    return [who for who in (acting, *others) if who not in scene.fight.acted and scene.able(who)]


def end_turn(game: Game, scene: AnyScene) -> AnyScene:
    """Return the scene with the current turn marked as used, for the acting combatant and their mob.

    Another member of the mob who cannot act keeps their turn, since an ally may yet cure them.
    """
    acting = scene.fight.acting
    assert acting is not None
    if acting in scene.fight.acted and not scene[acting].mob:
        return scene
    if acting not in scene.fight.acted and scene.stopped_by(acting) and game.turns.is_main_phase(scene):
        # The combatant was stopped during this very turn, before using it.
        scene = _with_turn_counted(scene, acting, lambda status: status.rounds is not None)
    for who in yet_to_act(game, scene) if scene[acting].mob else ():
        scene = scene.having_acted(who)
    return scene.having_acted(acting)


def _close_round(game: Game, scene: AnyScene) -> Outcome[AnyScene]:
    events, scene = game.turns.close_round(scene)

    for each in scene.combatants:
        if each.statuses and not (scene.fighting(each.id) or each.is_waiting):
            # Combatants who are out of the fight get no turn, but their statuses must still run out.
            scene = _with_turn_counted(scene, each.id, lambda _status: True)

    def aged(status: Status) -> Status | None:
        if status.until_turn_ends and status.turn_has_come:
            return None
        awaited = status.until_turn_of if status.rounds is None else None
        # A status ends if it waits for the turn of a combatant who is out of the fight, since that turn will never
        # come.
        return (
            None
            if awaited is not None and not (awaited in scene and scene.fighting(awaited))
            else status.a_round_later()
        )

    expired = _revise_statuses(scene, aged)
    return Outcome(events + expired.events, expired.scene)


def open_round(game: Game, scene: AnyScene) -> Outcome[AnyScene]:
    number = scene.fight.round + 1
    due = (ReminderDue(text=each.text) for each in scene.fight.cues if each.text and each.reminder_round == number)
    scene = game.turns.open_round(scene.with_fight(round=number, acting=None, moved={}, cued_to_act=()))
    return Outcome((RoundBegan(number=number), *due), scene)


def next_to_act(scene: AnyScene, queue: list[int]) -> int | None:
    """Return the id of the first combatant in `queue` who is still fighting and has not acted, or else None.

    A combatant whom a status stops from acting comes last in the phase, since an ally may yet cure them.
    """
    stopped, acted = None, scene.fight.acted
    for who in queue:
        if who not in acted and scene.fighting(who):
            if not scene.stopped_by(who):
                return who
            stopped = stopped or who
    return stopped


def pass_turn_on(game: Game, scene: AnyScene) -> Outcome[AnyScene]:
    """Give the turn to the next combatant who can act, moving on through phases and rounds as necessary.

    If a phase that awaits dice, such as initiative, comes first, stop there with nobody acting.
    """
    events: tuple[Event, ...] = ()
    while not game.turns.awaits_dice(scene):
        if scene.fight.acted:
            expired, scene = expire_after_turns(scene)
            events += expired
        if (who := next_to_act(scene, game.turns.queue(scene))) is not None:
            expired, scene = begin_turn(game, scene, who)
            events += expired
            # If nobody at all can act, the turn is not skipped, because the skipping would never end.
            if (status := scene.stopped_by(who)) is None or not any(map(scene.able, scene.fight.combatants)):
                return Outcome(events, scene)
            events += (TurnSkipped((who,), text=status.name),) if game.turns.is_main_phase(scene) else ()
            scene = scene.having_acted(who)
        elif not any(map(scene.fighting, scene.fight.combatants)):
            break
        elif next_phase := game.turns.next_phase(scene):
            scene = next_phase
        else:
            closing, scene = _close_round(game, scene)
            opening, scene = open_round(game, scene)
            events += closing + opening
    return Outcome(events, scene.with_fight(acting=None))


def ensure_turn(game: Game, scene: AnyScene) -> Outcome[AnyScene]:
    if scene.fight.stage is Stage.RUNNING and scene.fight.acting not in scene:
        return pass_turn_on(game, scene)
    return Outcome((), scene)


def next_up(game: Game, scene: AnyScene) -> int | None:
    """Return the id of the combatant whose turn is next, or None if a new round or a phase's dice come first."""
    if scene.fight.acting is None:
        return None
    later = pass_turn_on(game, end_turn(game, scene)).scene.fight
    return later.acting if later.round == scene.fight.round else None


def awaits_dice(game: Game, scene: AnyScene) -> bool:
    return scene.fight.stage is Stage.RUNNING and scene.fight.acting is None and game.turns.awaits_dice(scene)
