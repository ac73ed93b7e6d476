"""This module works out the action or roll that a draft stands for, and runs it as far as the entered dice allow."""

from typing import NamedTuple

from core.base.errors import InputError
from core.corrections.correction import Correction, action_of
from core.corrections.rerun import Rerun, rerun_of
from core.dice.steps import Progress
from core.draft.dice_list import DiceList, look_ahead, slot_for
from core.draft.mob import AnySetup, MobTurn
from core.draft.model import Amending, Attacking, Correcting, Draft, InCorrection, Mode, Rolling, ShowingResult
from core.draft.reconcile import state_shown
from core.draft.typed_dice import TypedDice
from core.model.actions import Action, Attack, Check, Outcome
from core.model.called_dice import CalledDice
from core.model.choices import Choices, Setup
from core.model.events import Event, MobAttacked
from core.model.fight import Stage
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.base import DiceCommand
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act
from core.session.history import CorrectionKind, History

_DICE_AHEAD = 4


def _setup_and_waiting(history: History, draft: Draft) -> tuple[AnySetup | None, list[int]]:
    """Return the `Setup` (actor, target and choices) being prepared, or None, and the ids of who can act this turn.

    In a mob, the actor is the first member who has yet to act. The list is empty for an action that uses no turn.
    """
    state, mode = history.state, draft.mode
    if isinstance(mode, Amending) or (isinstance(mode, Attacking) and (mode.out_of_turn or mode.any_time)):
        scene = state_shown(history, mode).scene
        return Setup(scene, mode.by, mode.target, mode.choices, history.actions_of(mode.by)), []
    acting = state.fight.acting
    if isinstance(mode, Rolling | Correcting) or acting is None or state.fight.stage is not Stage.RUNNING:
        return None, []
    waiting = rounds.yet_to_act(state.game, state.scene)
    by = next(iter(waiting), None) or next(filter(state.scene.able, [acting, *state.scene.mob_of(acting)]), acting)
    # A mob starts on what it used last, whichever member used it.
    earlier = history.actions_of(history.last_to_act([by, *state.scene.mob_of(by)]))
    if isinstance(mode, Attacking):
        return Setup(state.scene, by, mode.target, mode.choices, earlier), waiting
    target = draft.selected[-1] if draft.selected else None
    return Setup(state.scene, by, target, state.game.choices_type(), earlier), waiting


def mob_turn_of(history: History, draft: Draft) -> MobTurn | None:
    """Return the mob's turn that the draft is preparing, or None unless several members have yet to act together.

    Also return None for a Fanatic Blood skill with targets of its own, such as a volley or an area, since one member
    uses such a skill alone.
    """
    game, (setup, waiting) = history.state.game, _setup_and_waiting(history, draft)
    if not (setup and len(waiting) > 1 and game.drafting.placed_strikes(setup) is None):
        return None
    mob, known = MobTurn(game, setup, waiting), history.cache.get(MobTurn)
    history.cache[MobTurn] = mob = known if isinstance(known, MobTurn) and known == mob else mob
    return mob


def setup_of(history: History, draft: Draft) -> AnySetup | None:
    mob = mob_turn_of(history, draft)
    return mob.in_view if mob else _setup_and_waiting(history, draft)[0]


class Shown(NamedTuple):
    """A `Shown` is the action, roll or result that the window shows for a draft, with its dice so far."""

    scene: AnyScene
    dice: TypedDice
    command: DiceCommand | None = None
    by: int | None = None
    action: Action | None = None
    result: Event | None = None
    progress: Progress[Outcome[AnyScene]] | None = None
    # This says why the action cannot be committed, and is empty if nothing is wrong.
    fault: str = ""
    # This is a correction's rerun, which starts once the corrected entry has all its own dice.
    rerun: Rerun | None = None
    own_dice: DiceList = DiceList()

    def dice_list(self, called: CalledDice) -> DiceList:
        """Return the dice of the shown action or roll, and then any new dice of a correction's later entries."""
        if self.rerun is None:
            return self.own_dice
        later = filter(None, (*self.rerun.new_dice, self.rerun.awaited))
        return DiceList([*self.own_dice.slots, *(slot_for(*each, called) for each in later)])


def _result(history: History, mode: ShowingResult) -> Shown:
    entry, action_behind = history.done[mode.entry], history.state.game.rules.action_behind
    event, action, decided = entry.events[0], action_behind(entry.events[0]), entry.decision and entry.decision.command
    # A correction may have left out a member's attack or a reaction, so the events say best what was rolled for.
    command: DiceCommand | None = Act(action) if action else decided if isinstance(decided, DiceCommand) else None
    if isinstance(event, MobAttacked):
        command = MobAttack(tuple(each for each in map(action_behind, entry.events) if isinstance(each, Attack)))
    return Shown(entry.before.scene, TypedDice(dict(entry.answers)), command, event.actor, action, event)


def _amended_action(history: History, mode: Amending[Choices], setup: AnySetup) -> Action | None:
    """Return the action that an amendment stands for: exactly the logged action if the GM has changed nothing."""
    drafting, logged = history.state.game.drafting, action_of(history.entries[mode.entry], mode.member)
    assert logged is not None
    untouched = setup._replace(target=logged.targets[0], choices=drafting.choices_behind(setup.scene, logged))
    action = drafting.action(setup)
    return logged if action == drafting.action(untouched) else action


def _in_correction(history: History, draft: Draft, mode: InCorrection) -> Shown:
    scene = state_shown(history, mode).scene
    if isinstance(mode, Amending):
        setup = setup_of(history, draft)
        assert setup is not None
        action = _amended_action(history, mode, setup)
        return Shown(scene, mode.dice, Act(action) if action else None, mode.by, action)
    check = mode.command.action if isinstance(mode.command, Act) and isinstance(mode.command.action, Check) else None
    return Shown(scene, mode.dice, mode.command if isinstance(mode.command, DiceCommand) else None, action=check)


def _shown_before_dice(history: History, draft: Draft) -> Shown:
    """Return the action, roll or result that a draft stands for, before any of its dice are applied."""
    game, mode = history.state.game, draft.mode
    if isinstance(mode, Amending | Correcting):
        return _in_correction(history, draft, mode)
    if isinstance(mode, Attacking) and (setup := setup_of(history, draft)):
        action, mob = game.drafting.action(setup), mob_turn_of(history, draft)
        if mob and len(attacks := mob.attacks) > 1:
            return Shown(setup.scene, mode.dice, MobAttack(attacks), setup.by, action, fault=mob.fault)
        return Shown(setup.scene, mode.dice, Act(action) if action else None, setup.by, action)
    if isinstance(mode, ShowingResult):
        return _result(history, mode)
    if isinstance(mode, Rolling):
        return Shown(history.state.scene, mode.dice, mode.pending_roll)
    return Shown(history.state.scene, TypedDice())


def _rerun(history: History, mode: Mode, shown: Shown) -> Rerun | None:
    if not isinstance(mode, Amending | Correcting) or (shown.progress and shown.progress.wanted):
        return None
    kind, command = (mode.kind, mode.command) if isinstance(mode, Correcting) else (CorrectionKind.AMEND, shown.command)
    if kind is CorrectionKind.AMEND and command is None:
        return None
    return rerun_of(history, Correction(kind, mode.entry, mode.member, command, mode.dice.answers, mode.alternatives))


def _with_dice_listed(history: History, shown: Shown, command: DiceCommand) -> Shown:
    called, steps = history.state.called_dice, command.steps(history.state.game, shown.scene)
    # Only players answer out of order. Otherwise a few dice ahead are enough, and spare a large mob the work.
    first_is_called = shown.by is not None and called.of_owner(shown.by, shown.scene)
    lists_all = called.is_in_use and (shown.dice.touched or first_is_called or not isinstance(command, MobAttack))
    # A result's dice are settled, so it does not matter whose they were when they were entered.
    face_of = (lambda slot: shown.dice.answers.get(slot.ask.key)) if shown.result else shown.dice.face_of
    progress, dice = look_ahead(steps, shown.scene, called, face_of, None if lists_all else _DICE_AHEAD)
    return shown._replace(progress=progress, own_dice=dice)


def _run_as_far_as_possible(history: History, draft: Draft) -> Shown:
    shown = _shown_before_dice(history, draft)
    if isinstance(draft.mode, Correcting) and draft.mode.fault:
        return shown._replace(fault=draft.mode.fault)
    if shown.fault:
        return shown
    try:
        if shown.command:
            shown = _with_dice_listed(history, shown, shown.command)
        return shown._replace(rerun=_rerun(history, draft.mode, shown))
    except InputError as error:
        return shown._replace(progress=None, fault=error.message)


class _LastShown(NamedTuple):
    draft: Draft
    shown: Shown


def shown_in(history: History, draft: Draft) -> Shown:
    """Return the action, roll or result that a draft stands for, run as far as its dice allow.

    If the rules refuse the action, the reason is returned in `fault` and nothing is raised. The last answer is cached,
    because one input asks several times, and a large mob's attack takes long to run.
    """
    last = history.cache.get(_LastShown)
    if not (isinstance(last, _LastShown) and last.draft.mode is draft.mode and last.draft.selected == draft.selected):
        last = history.cache[_LastShown] = _LastShown(draft, _run_as_far_as_possible(history, draft))
    return last.shown
