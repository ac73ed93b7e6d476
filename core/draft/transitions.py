"""What each of the GM's inputs makes of the draft. None of these changes the history, and any may be refused."""

from collections.abc import Callable, Sequence
from itertools import chain

from core.actions import Outcome
from core.choices import Choices
from core.codec import validated
from core.dice import Ask, Progress, advance
from core.draft.model import Amending, Attacking, Draft, Idle, Rolling, ShowingResult
from core.draft.offers import latest_action
from core.draft.reconcile import reconciled, resumed, set_aside, with_mode
from core.draft.shown_action import setup_of, shown_in
from core.draft.typed_dice import TypedDice
from core.errors import InputError
from core.i18n import _
from core.scene import AnyScene
from core.session.commands.amend import require_amendable
from core.session.commands.turns import GiveStatus, RollDice, act, require_running
from core.session.history import EventPlace, History, HistoryEntry
from core.statuses import Status
from core.values import replace


def _past_the_result(history: History, draft: Draft) -> Draft:
    return resumed(history, draft) if isinstance(draft.mode, ShowingResult) else draft


def composing(history: History, draft: Draft) -> Draft:
    """With an attack in hand, if it is anyone's turn to make one."""
    draft = _past_the_result(history, draft)
    if draft.mode == Idle() and (setup := setup_of(history, draft)):
        return replace(draft, mode=Attacking(by=setup.by, target=setup.target, choices=setup.choices))
    return draft


def pick(history: History, draft: Draft, who: int, *, adding: bool = False) -> Draft:
    """Makes someone the target. `adding` puts them into the selection, or takes them out of it."""
    selected = draft.selected if adding else ()
    selected = tuple(each for each in selected if each != who) if who in selected else (*selected, who)
    draft = composing(history, draft)
    mode, setup = draft.mode, setup_of(history, draft)
    # An amendment can name only those who were there at the time.
    if who not in (setup.scene if setup else history.state.scene):
        raise InputError(_("That combatant is not in this fight."))
    if isinstance(mode, Attacking | Amending):
        mode = replace(mode, target=selected[-1] if selected else None)
    if isinstance(mode, Attacking) and mode.count:
        mode = replace(mode, count=0)
    return replace(draft, mode=mode, selected=tuple(each for each in selected if each in history.state.scene))


def choose(history: History, draft: Draft, choices: Choices) -> Draft:
    draft = composing(history, draft)
    if isinstance(mode := draft.mode, Attacking | Amending):
        return with_dice(replace(draft, mode=replace(mode, choices=validated(choices))), mode.dice)
    return draft


def pick_all(history: History, draft: Draft, who: Sequence[int]) -> Draft:
    """Selects them, with the last as the target."""
    draft = pick(history, draft, who[-1])
    return replace(draft, selected=tuple(each for each in who if each in history.state.scene))


def place(history: History, draft: Draft, who: int, strikes: int, *, adding: bool = False) -> Draft:
    """Picks a target and, for a skill with several, adds a strike or a use on them, or takes one off."""
    draft, choosing = pick(history, draft, who), history.state.game.choosing
    setup = setup_of(history, draft)
    if setup is None or choosing.placed(setup) is None:
        return draft
    draft = choose(history, draft, choosing.place(setup, who, strikes, adding=adding))
    # Whoever was taken off must not come back as the plain target.
    if isinstance(draft.mode, Attacking) and who not in (
        choosing.placed(setup._replace(target=None, choices=draft.mode.choices)) or {}
    ):
        return with_mode(draft, replace(draft.mode, target=None))
    return draft


def interject(history: History, draft: Draft, by: int, choices: Choices, picked: Sequence[int] = ()) -> Draft:
    """Takes up a check or a skill, in a fight or out of one. `picked` were selected for it. What was in hand waits."""
    mode = Attacking(by=history.state.scene[by].id, choices=validated(choices), any_time=True)
    replacing = isinstance(draft.mode, Attacking) and draft.mode.any_time
    draft = with_mode(draft if replacing else set_aside(history.state, draft, picked), mode)
    if (command := shown_in(history, draft).command) is not None:
        # What the rules refuse is refused here, at its field, and is not left in hand.
        advance(command.steps(history.state.game, history.state.scene), lambda _ask: None)
    return draft


def act_out_of_turn(history: History, draft: Draft, who: int) -> Draft:
    """The turn, and whatever was in hand, return once they have acted."""
    state = history.state
    require_running(state)
    mode = Attacking(by=state.scene[who].id, choices=state.game.choices_type(), out_of_turn=True)
    return with_mode(set_aside(state, draft, [who]), mode)


def take_offer(history: History, draft: Draft, by: int, target: int, choices: Choices) -> Draft:
    mode = Attacking(by=by, target=target, choices=choices, out_of_turn=True)
    return with_mode(set_aside(history.state, draft), mode)


def decline_offers(history: History, draft: Draft) -> Draft:
    return replace(draft, declined=latest_action(history))


def _dice_of(history: History, attack: EventPlace) -> TypedDice:
    game, event = history.state.game, history.standing(attack)
    action = game.performing.action_behind(event)
    assert action is not None
    faces = chain(*(blow.faces for blow in game.log.blows(event)), event.other_answers)
    steps = act(action).steps(game, history.scene_before(attack))
    return TypedDice(advance(steps, lambda _ask: next(faces, None)).answers)


def begin_amending(history: History, draft: Draft, attack: EventPlace) -> Draft:
    require_amendable(history, attack)
    game, event, scene = history.state.game, history.standing(attack), history.scene_before(attack)
    action = game.performing.action_behind(event)
    assert action is not None and event.actor is not None
    dice, choices = _dice_of(history, attack), game.choosing.choices_behind(scene, action)
    mode = Amending(attack=attack, by=event.actor, target=action.targets[0], choices=choices, dice=dice)
    # One amendment gives way to the next, or leaving the second would lead back into the first.
    # So does an attack that was made ready by what is now to be changed.
    follows = isinstance(draft.mode, Attacking) and draft.mode.out_of_turn and not draft.mode.dice.touched
    gives_way = isinstance(draft.mode, Amending) or (follows and attack.entry == latest_action(history))
    return reconciled(history, with_mode(draft if gives_way else set_aside(history.state, draft), mode))


def amend_die(history: History, draft: Draft, entry: HistoryEntry, ask: Ask) -> Draft:
    """A mob's dice are kept under their members."""
    theirs = (at for at, event in enumerate(entry.events) if event.amendable and ask.part in (0, event.actor))
    draft = begin_amending(history, draft, entry.place(next(theirs, 0)))
    return forget(history, draft, replace(ask, part=0))


def roll_again(history: History, draft: Draft, undone: HistoryEntry, shown: ShowingResult[Status], ask: Ask) -> Draft:
    """Puts a roll that was undone back in hand, with all its dice but one."""
    game, dice = history.state.game, TypedDice(dict(undone.answers)).forgetting(ask)
    draft = set_aside(history.state, draft)
    if shown.roll:
        return reconciled(history, replace(draft, mode=Rolling(pending_roll=shown.roll, dice=dice)))
    action = game.performing.action_behind(undone.events[0])
    assert action is not None
    by, choices = undone.events[0].actor or action.targets[0], game.choosing.choices_behind(history.state.scene, action)
    return reconciled(history, with_mode(draft, Attacking(by=by, choices=choices, dice=dice, any_time=True)))


def begin_rolling(history: History, draft: Draft, command: RollDice | GiveStatus[Status]) -> Draft:
    picked = command.who if isinstance(command, GiveStatus) else ()
    return replace(set_aside(history.state, draft, picked), mode=Rolling(pending_roll=command), selected=())


def abandon(history: History, draft: Draft) -> Draft:
    """Drops what is in hand or, with nothing in hand, lets the offers go."""
    if isinstance(draft.mode, Idle | ShowingResult):
        draft = decline_offers(history, draft)
    return resumed(history, replace(draft, selected=()) if isinstance(draft.mode, Amending) else draft)


def with_dice(draft: Draft, dice: TypedDice) -> Draft:
    match draft.mode:
        case Attacking() as mode:
            return replace(draft, mode=replace(mode, dice=dice, dice_target=mode.target))
        case Amending() as mode:
            return replace(draft, mode=replace(mode, dice=dice))
        case Rolling() as mode:
            # With nobody selected, the body that is shown is that of whoever rolls.
            return replace(draft, mode=replace(mode, dice=dice), selected=())
    return draft


def _changing_dice(
    history: History, draft: Draft, change: Callable[[TypedDice, Progress[Outcome[AnyScene]]], TypedDice]
) -> Draft:
    shown = shown_in(history, draft)
    return with_dice(draft, change(shown.dice, shown.progress)) if shown.progress and not shown.result else draft


def type_digit(history: History, draft: Draft, digit: int) -> Draft:
    """Under a result, it goes on with whatever is waiting for dice. Over a logged attack's dice, it starts anew."""
    upcoming = _past_the_result(history, draft)
    if upcoming.mode == Idle():
        return draft
    if isinstance(mode := upcoming.mode, Amending) and mode.dice == _dice_of(history, mode.attack):
        progress = shown_in(history, upcoming).progress
        upcoming = with_dice(upcoming, TypedDice()) if progress and not progress.wanted else upcoming
    return _changing_dice(history, upcoming, lambda dice, progress: dice.typing(digit, progress.wanted))


def accept_digit(history: History, draft: Draft) -> Draft:
    return _changing_dice(history, draft, lambda dice, progress: dice.accepting_digit(progress.wanted))


def take_back(history: History, draft: Draft) -> Draft:
    return _changing_dice(history, draft, TypedDice.taking_back)


def forget(history: History, draft: Draft, ask: Ask) -> Draft:
    return _changing_dice(history, draft, lambda dice, _progress: dice.forgetting(ask))


def answer(history: History, draft: Draft, ask: Ask, option: int) -> Draft:
    return _changing_dice(history, draft, lambda dice, _progress: dice.answering(ask, option))
