"""Commands for the course of a fight: turns, attacks, statuses, notes and reminders."""

from collections.abc import Sequence

from core import limits
from core.codec import validated
from core.dice import Steps
from core.errors import InputError
from core.fight import Action, Bookkeeping, Deed, Outcome, Reminder, Stage, Status
from core.i18n import _
from core.session import rounds
from core.session.state import Change, SessionState


def settle(state: SessionState, outcome: Outcome) -> Change:
    """Makes a change of a rule's outcome, and hands the turn on if nobody holds it."""
    events, scene = outcome
    if scene.fight.stage is Stage.RUNNING and scene.fight.acting not in scene.fight.combatants:
        following, scene = rounds.hand_on(state.game, scene)
        events += following
    # Events carry the GM's own figures and words, which have to read back from the file.
    return Change(tuple(validated(event) for event in events), state.with_scene(scene))


def _settled(state: SessionState, steps: Steps[Outcome]) -> Steps[Change]:
    return settle(state, (yield from steps))


def require_running(state: SessionState) -> None:
    if state.fight.stage is not Stage.RUNNING:
        raise InputError(_("This fight is not running."))


def act(state: SessionState, action: Action) -> Steps[Change]:
    return _settled(state, state.game.actions.perform(state.scene, validated(action)))


def roll_for_round(state: SessionState) -> Steps[Change]:
    """The dice that the round awaits, such as initiative."""
    return _settled(state, state.game.turns.roll(state.scene))


def end_turn(state: SessionState) -> Change:
    require_running(state)
    who = state.fight.acting
    if who is None:
        raise InputError(_("It is nobody’s turn yet."))
    scene = state.scene.having_acted(who).with_fight(acting=None)
    return settle(state, Outcome((Bookkeeping(Deed.TURN_ENDED, (who,)),), scene))


def give_turn(state: SessionState, who: int) -> Change:
    """Whoever had the turn keeps their place, unless they have already acted."""
    require_running(state)
    game, scene = state.game, state.scene
    if rounds.awaits_dice(game, scene):
        scene = game.turns.start_with(scene, scene[who].id)
    scene = scene.with_fight(acted=tuple(each for each in scene.fight.acted if each != who))
    expired, scene = rounds.begin_turn(game, scene, scene[who].id)
    return settle(state, Outcome((Bookkeeping(Deed.TURN_GIVEN, (who,)), *expired), scene))


def inflict(state: SessionState, who: Sequence[int], status: Status) -> Steps[Change]:
    known = state.game.labels.modifier_labels()
    for score in status.modifiers:
        if score not in known:
            raise InputError(_("“{name}” is not one of the choices.").format(name=score), "modifiers")
    return _settled(state, state.game.actions.inflict(state.scene, who, validated(status)))


def lift_status(state: SessionState, who: int, name: str) -> Change:
    kept = tuple(status for status in state.scene[who].statuses if status.name != name)
    scene = state.scene.with_combatant(who, statuses=kept)
    return settle(state, Outcome((Bookkeeping(Deed.STATUS_ENDED, (who,), name),), scene))


def write_note(state: SessionState, text: str, about: Sequence[int] = ()) -> Change:
    if not text.strip():
        raise InputError(_("This must not be empty."), "text")
    return settle(state, Outcome((Bookkeeping(Deed.NOTED, tuple(about), text.strip()),), state.scene))


def set_reminder(state: SessionState, reminder: Reminder) -> Change:
    reminders = sorted({*state.fight.reminders, validated(reminder)}, key=lambda each: (each.round, each.text))
    if len(reminders) > limits.LIST_LENGTH:
        raise InputError(_("This may have {limit} entries at most.").format(limit=limits.LIST_LENGTH), "text")
    event = Bookkeeping(Deed.REMINDER_SET, text=reminder.text, number=reminder.round)
    return settle(state, Outcome((event,), state.scene.with_fight(reminders=tuple(reminders))))


def drop_reminder(state: SessionState, reminder: Reminder) -> Change:
    others = tuple(each for each in state.fight.reminders if each != reminder)
    event = Bookkeeping(Deed.REMINDER_DROPPED, text=reminder.text)
    return settle(state, Outcome((event,), state.scene.with_fight(reminders=others)))
