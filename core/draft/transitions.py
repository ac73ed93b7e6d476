"""This module has the transitions: functions that take the draft and one input of the GM's, and return a new draft.

No transition changes the history, and any transition may refuse its input with `InputError`.
"""

from collections.abc import Sequence

from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.corrections.subjects import subjects_of, with_subjects
from core.dice.steps import advance
from core.draft import correcting
from core.draft.model import Amending, Attacking, Correcting, Draft, Idle, Rolling, ShowingResult
from core.draft.offers import latest_action
from core.draft.reconcile import resumed, set_aside, state_shown, with_mode
from core.draft.shown_action import setup_of, shown_in
from core.draft.typed_dice import TypedDice
from core.model.choices import Choices
from core.model.statuses import Status
from core.session.commands.cues import AnswerCue
from core.session.commands.turns import GiveStatus, RollDice, require_running
from core.session.history import History


def past_the_result(history: History, draft: Draft) -> Draft:
    return resumed(history, draft) if isinstance(draft.mode, ShowingResult) else draft


def begin_attack_if_idle(history: History, draft: Draft) -> Draft:
    """Return the draft with an attack started, if nothing else is being prepared and a combatant has the turn."""
    draft = past_the_result(history, draft)
    if draft.mode == Idle() and (setup := setup_of(history, draft)):
        return replace(draft, mode=Attacking(by=setup.by, target=setup.target, choices=setup.choices))
    return draft


def pick(history: History, draft: Draft, who: int, *, adding: bool = False) -> Draft:
    """Return the draft with a combatant selected as the target.

    With `adding`, add the combatant to the selection, or take them out if they are selected already.
    """
    selected = draft.selected if adding else ()
    selected = tuple(each for each in selected if each != who) if who in selected else (*selected, who)
    draft = correcting.type_awaited_die(history, begin_attack_if_idle(history, draft))
    mode, scene = draft.mode, state_shown(history, draft.mode).scene
    if who not in scene:
        raise InputError(_("That combatant is not in this fight."))
    if isinstance(mode, Attacking | Amending):
        mode = replace(mode, target=selected[-1] if selected else None)
    if isinstance(mode, Correcting) and subjects_of(mode.command):
        return correcting.propose(history, draft, with_subjects(mode.command, selected or (who,)), mode.fault)
    return replace(draft, mode=mode, selected=tuple(filter(scene.__contains__, selected)))


def choose(history: History, draft: Draft, choices: Choices) -> Draft:
    draft = correcting.type_awaited_die(history, begin_attack_if_idle(history, draft))
    if isinstance(mode := draft.mode, Attacking | Amending):
        return with_dice(replace(draft, mode=replace(mode, choices=validated(choices))), mode.dice)
    return draft


def pick_all(history: History, draft: Draft, who: Sequence[int]) -> Draft:
    """Return the draft with several combatants selected, and with the last of them as the target."""
    draft = pick(history, draft, who[-1])
    if isinstance(draft.mode, Correcting) and subjects_of(draft.mode.command):
        return correcting.propose(history, draft, with_subjects(draft.mode.command, tuple(who)), draft.mode.fault)
    return replace(draft, selected=tuple(filter(state_shown(history, draft.mode).scene.__contains__, who)))


def place(history: History, draft: Draft, who: int, strikes: int, *, adding: bool = False) -> Draft:
    """Return the draft with a target picked and, for a Fanatic Blood skill such as a volley, a strike added on them.

    A negative `strikes` takes a strike off the target instead. A skill that does not strike adds or removes a use.
    """
    draft, drafting = pick(history, draft, who), history.state.game.drafting
    setup = setup_of(history, draft)
    if setup is None or drafting.placed_strikes(setup) is None:
        return draft
    draft = choose(history, draft, drafting.place_strike(setup, who, strikes, adding=adding))
    # A combatant whose last strike was taken off must not remain as the ordinary target.
    if isinstance(draft.mode, Attacking | Amending) and who not in (
        drafting.placed_strikes(setup._replace(target=None, choices=draft.mode.choices)) or {}
    ):
        return with_mode(draft, replace(draft.mode, target=None))
    return draft


def begin_check_or_skill(
    history: History, draft: Draft, by: int, choices: Choices, picked: Sequence[int] = ()
) -> Draft:
    """Return the draft with a check or a skill started that needs no turn, and with other input set aside.

    The fight need not be running. `picked` has the combatants whom the GM selected for the check or skill.
    """
    mode = Attacking(by=history.state.scene[by].id, choices=validated(choices), any_time=True)
    replacing = isinstance(draft.mode, Attacking) and draft.mode.any_time
    draft = with_mode(draft if replacing else set_aside(history.state, draft, picked), mode)
    if (command := shown_in(history, draft).command) is not None:
        # A refusal by the rules is raised here, so that it shows at the form's field and the action stays out of the
        # draft.
        advance(command.steps(history.state.game, history.state.scene), lambda _ask: None)
    return draft


def act_out_of_turn(history: History, draft: Draft, who: int) -> Draft:
    """Return the draft with an action out of turn started. The turn and any interrupted input resume afterwards."""
    state = history.state
    require_running(state)
    mode = Attacking(by=state.scene[who].id, choices=state.game.choices_type(), out_of_turn=True)
    return with_mode(set_aside(state, draft, [who]), mode)


def take_offer(history: History, draft: Draft, by: int, target: int, choices: Choices) -> Draft:
    mode = Attacking(by=by, target=target, choices=choices, out_of_turn=True)
    return with_mode(set_aside(history.state, draft), mode)


def decline_offers(history: History, draft: Draft) -> Draft:
    return replace(draft, declined=latest_action(history))


def begin_rolling(history: History, draft: Draft, command: RollDice | GiveStatus[Status] | AnswerCue) -> Draft:
    picked = command.who if isinstance(command, GiveStatus) else ()
    return replace(set_aside(history.state, draft, picked), mode=Rolling(pending_roll=command), selected=())


def abandon(history: History, draft: Draft) -> Draft:
    """Return the draft after Esc, which drops the input being prepared and resumes any interrupted input.

    If nothing is being prepared, any offers, such as a counterattack, are turned down.
    """
    if isinstance(draft.mode, Idle | ShowingResult):
        draft = decline_offers(history, draft)
    return resumed(history, replace(draft, selected=()) if isinstance(draft.mode, Amending | Correcting) else draft)


def with_dice(draft: Draft, dice: TypedDice) -> Draft:
    match draft.mode:
        case Attacking() as mode:
            return replace(draft, mode=replace(mode, dice=dice, dice_target=mode.target))
        case Amending() | Correcting() as mode:
            return replace(draft, mode=replace(mode, dice=dice))
        case Rolling() as mode:
            # With nobody selected, the body that is shown is that of whoever rolls.
            return replace(draft, mode=replace(mode, dice=dice), selected=())
    return draft
