"""This module asks the forecast's tactics what the acting combatant or mob would do, and fills in the draft with that.

A suggestion commits nothing, rolls none of the session's dice, and leaves the defender's choices to the GM.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _, join_sentences
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.dice.steps import advance
from core.draft import suggestion_texts as texts
from core.draft.model import Amending, Attacking, Correcting, Draft
from core.draft.reconcile import with_mode
from core.draft.transitions import begin_attack_if_idle
from core.games.api.player import Intent, Memory, Purpose
from core.grid.sets import Square
from core.model.actions import Action, Move
from core.model.choices import Choices, Setup
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.turns import Act, require_running
from core.session.decisions import Command
from core.session.history import History
from core.wording.phrases import why_unable


class Suggestion(NamedTuple):
    """A `Suggestion` is a draft that the tactics have filled in, with the reason, which is for the GM alone."""

    draft: Draft
    reason: str
    # This move comes before the action, and "Close in" makes it.
    walk: Move | None = None

    @property
    def text(self) -> str:
        return join_sentences([_("First close in, with I.") if self.walk else "", self.reason])

    def is_walk(self, command: Command) -> bool:
        return isinstance(command, Act) and command.action == self.walk


class _Plan(NamedTuple):
    """A `_Plan` holds the intents of those who have yet to act, by id, and the squares to which they first walk."""

    intents: Mapping[int, Intent[Action]]
    walks: Mapping[int, Square]
    # These members of a mob would attack with another weapon than the rest, which one draft cannot hold.
    others: Sequence[int] = ()


class _Planner:
    def __init__(self, history: History) -> None:
        self._history, self._game, self._scene = history, history.state.game, history.state.scene
        self._player = self._game.tactics.player(self._scene)
        self._memory = Memory(event for entry in reversed(list(history.this_fight())) for event in entry.events)

    def _intent(self, scene: AnyScene, by: int) -> Intent[Action] | None:
        # Nothing in the seed changes until the combatant acts, so asking again picks the same "random" target.
        state = self._history.state
        seed = f"{state.date} {state.current} {state.fight.round} {by} {len(self._history.actions_of(by))}"
        return self._player.intent(scene, by, self._memory, seeded_roll(seed))

    def _after_walking(self, scene: AnyScene, who: int, to: Square) -> AnyScene:
        outcome = advance(Act(Move(to={who: to})).steps(self._game, scene), lambda _ask: None).result
        assert outcome is not None
        return outcome.scene

    def alone(self, by: int) -> _Plan:
        intent = self._intent(self._scene, by)
        return _Plan({by: intent} if intent else {}, {by: intent.move_to} if intent and intent.move_to else {})

    def _can_join(self, scene: AnyScene, by: int, attack: Action, first: Action) -> bool:
        """Return whether a mob's member gets the weapon of their own `attack` from the choices of the `first` one."""
        drafting = self._game.drafting
        choices = drafting.choices_for_a_suggestion(scene, [first], None)
        shared = drafting.action(Setup(scene, by, attack.targets[0], choices, ()))
        return shared is not None and drafting.weapon_name(scene, shared) == drafting.weapon_name(scene, attack)

    def together(self, members: Sequence[int]) -> _Plan:
        """Return a mob's joint walk and attack or, first, the plan of a member who would use a skill or a volley."""
        scene, intents, walks, others = self._scene, dict[int, Intent[Action]](), dict[int, Square](), list[int]()
        first = None
        for who in members:
            if (intent := self._intent(scene, who)) is None:
                continue
            if intent.is_in_reach:
                if intent.purpose is not Purpose.ATTACK:
                    return self.alone(who)
                first = first or intent.action
                if not self._can_join(scene, who, intent.action, first):
                    others.append(who)
                    continue
            intents[who] = intent
            if intent.move_to:
                scene, walks[who] = self._after_walking(scene, who, intent.move_to), intent.move_to
        return _Plan(intents, walks, others)


def _attack_to_fill_in(history: History, draft: Draft) -> Attacking[Choices]:
    """Return the draft's attack, or raise `InputError` if the draft holds something else, or any dice."""
    mode = draft.mode
    if isinstance(mode, Amending | Correcting):
        raise InputError(_("Finish the correction first, or leave it with Esc."))
    require_running(history.state)
    if not isinstance(mode, Attacking) or mode.any_time:
        raise InputError(_("Finish this roll or skill first. Then Kyusho can suggest an action."))
    if mode.dice.touched:
        raise InputError(_("These dice have not been applied. Finish with Enter, or drop them with Esc."))
    return mode


def _who_may_act(history: History, mode: Attacking[Choices]) -> list[int]:
    """Return the ids of those to suggest an action for, or raise `InputError` if nobody can act.

    A mob's hidden members are left out while others can act, since an attack from hiding should be the GM's own idea.
    """
    game, scene = history.state.game, history.state.scene
    if unable := why_unable(scene, mode.by):
        raise InputError(unable)
    if not (waiting := [mode.by] if mode.out_of_turn else rounds.yet_to_act(game, scene)):
        raise InputError(_("{name} has already acted this turn.").format(name=scene[mode.by].name))
    if busy := game.drafting.why_busy(scene, mode.by):
        raise InputError(busy)
    return [who for who in waiting if not scene[who].hidden] or waiting


def _filled_in(history: History, draft: Draft, mode: Attacking[Choices], plan: _Plan) -> Suggestion:
    game, scene = history.state.game, history.state.scene
    acting = {who: each for who, each in plan.intents.items() if each.is_in_reach}
    too_far = texts.out_of_reach_text(scene, [who for who in plan.intents if who not in acting])
    walk = Move(to=dict(plan.walks)) if plan.walks else None
    if not acting:
        return Suggestion(with_mode(draft, replace(mode, target=None, choices=game.choices_type())), too_far, walk)
    by, first = next(iter(acting.items()))
    choices = game.drafting.choices_for_a_suggestion(scene, [each.action for each in acting.values()], first.aimed_at)
    target, reason = None, texts.reason_for(game, scene, by, first)
    if first.purpose is not Purpose.ATTACK:
        # In turn, a skill would be used by the first member of a mob who has yet to act.
        mode = mode if by == mode.by else replace(mode, by=by, out_of_turn=True)
    elif mode.out_of_turn or len(rounds.yet_to_act(game, scene)) == 1:
        target = first.action.targets[0]
    else:
        targets = {who: each.action.targets[0] for who, each in acting.items()}
        target, choices = targets[by], replace(choices, mob_targets=targets)
        if len(targets) > 1 or plan.others:
            weapon = game.drafting.weapon_name(scene, first.action)
            reason = texts.reason_for_a_mob(scene, targets, weapon, len(plan.others))
    mode = replace(mode, target=target, dice_target=target, choices=choices)
    return Suggestion(with_mode(draft, mode), join_sentences([reason, too_far]), walk)


def suggestion_for(history: History, draft: Draft, earlier: Suggestion | None = None) -> Suggestion:
    """Return the draft filled in with what the tactics would do next, or raise `InputError` to say why it cannot be.

    A picked target is replaced, and so are the choices of an `earlier` suggestion. The GM's own choices never are.
    """
    draft = begin_attack_if_idle(history, draft)
    mode, planner = _attack_to_fill_in(history, draft), _Planner(history)
    members = _who_may_act(history, mode)
    plan = planner.together(members) if len(members) > 1 else planner.alone(members[0])
    if not plan.intents:
        raise InputError(texts.nothing_helps_text(history.state.scene, members))
    suggestion = _filled_in(history, draft, mode, plan)
    suggested = (each.draft.mode for each in (suggestion, earlier) if each)
    if mode.choices not in (type(mode.choices)(), *(each.choices for each in suggested if isinstance(each, Attacking))):
        raise InputError(_("A suggestion would replace what you have chosen. Drop that with Esc first."))
    return suggestion
