"""This module derives what the window shows of a draft: the action, its odds, its dice, and what Enter would do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Generic

from core.corrections.rerun import Rerun
from core.dice.odds import Odds
from core.dice.steps import Progress
from core.draft import reconcile
from core.draft.dice_list import DiceList, Slot
from core.draft.mob import MobTurn
from core.draft.model import Amending, Attacking, Correcting, Draft, Idle, Mode, Rolling, ShowingResult
from core.draft.next_die import next_die
from core.draft.offers import offers_in
from core.draft.shown_action import mob_turn_of, setup_of, shown_in
from core.draft.shown_odds import ShownOdds, odds_for
from core.draft.suggesting import Suggestion
from core.draft.typed_dice import TypedDice
from core.draft.verdict import gms_verdict
from core.games.api.game import Game
from core.model.actions import Action, ActionT, Attack, Outcome
from core.model.called_dice import CalledDice
from core.model.choices import AimedArea, Choices, ChoicesT, Offer, Setup
from core.model.events import Event, MobAttacked
from core.model.fight import Stage
from core.model.fight_cues import is_decided
from core.model.scene import AnyScene, SceneT
from core.narration.knowledge import names_that_differ
from core.session import rounds
from core.session.commands.base import DiceCommand
from core.session.commands.mob_attack import MobAttack
from core.session.decisions import Command
from core.session.history import History, HistoryEntry
from core.session.state import SessionState
from core.wording.event_facts import Blow
from core.wording.verdicts import Verdict
from core.wording.view_models import Step, TargetChances


class NextStep(Enum):
    """A `NextStep` is what the Enter key would do next, or what the GM must supply first."""

    ROLL_AND_COMMIT = auto()
    CORRECT = auto()
    PICK_TARGET = auto()
    PLACE_STRIKES = auto()
    DECLINE_OFFERS = auto()
    RESUME = auto()
    END_TURN = auto()
    END_FIGHT = auto()
    ADD_COMBATANTS = auto()
    START_FIGHT = auto()
    OPEN_NEXT_FIGHT = auto()


@dataclass(frozen=True, kw_only=True)
class ViewOf(Generic[SceneT, ChoicesT, ActionT]):
    """A view holds all that the panels show of one draft. `view_of` derives it from the draft and the history."""

    game: Game
    draft: Draft
    # `state` is the present state or, during an amendment, the state before the entry. `now` is its open fight.
    state: SessionState
    now: SceneT
    # A new choice would change this setup: the attack in the draft, or else the acting combatant's next attack.
    setup: Setup[SceneT, ChoicesT, ActionT] | None
    offers: Sequence[Offer[ChoicesT]]
    # This has the strikes or uses on each target, by id, of a Fanatic Blood skill such as a volley. It is None for any
    # other action.
    placed: Mapping[int, int] | None
    area: AimedArea | None
    mob: MobTurn | None
    # This is true if a result is shown while interrupted input or the round's dice are waiting.
    can_resume: bool

    # The next fields describe the action or roll that is shown. `scene` is the scene in which it is judged, which lies
    # in the past for a result or an amendment.
    scene: SceneT
    by: int | None
    # When a mob attacks, this is the one attack that `setup` makes.
    action: ActionT | None
    command: DiceCommand | None
    dice: TypedDice
    progress: Progress[Outcome[AnyScene]] | None
    # This says why the action cannot be committed, and is empty if nothing is wrong.
    fault: str
    # `corrected` is the entry that is being corrected, and `rerun` works out the correction's consequences.
    corrected: HistoryEntry | None
    rerun: Rerun | None
    called_dice: CalledDice
    dice_list: DiceList
    shown_odds: ShownOdds
    result: Event | None
    result_entry: HistoryEntry | None
    # This is the verdict on the entry that was just made, or else on the result that is shown.
    verdict: Verdict | None
    # These are the players' names for the combatants whom they know by another name or number than the GM does.
    players_names: Mapping[int, str]
    # This is set while the draft is just as a suggestion filled it in.
    suggestion: Suggestion | None

    @property
    def mode(self) -> Mode:
        return self.draft.mode

    @property
    def odds(self) -> Mapping[int, Odds]:
        return self.shown_odds.by_target

    @property
    def correcting(self) -> bool:
        return self.corrected is not None

    @property
    def shows_the_past(self) -> bool:
        return isinstance(self.mode, Amending) or self.proposed is not None

    @property
    def proposed(self) -> Command | None:
        """Return the command that is to replace an amended entry's, or None if no entry is being amended.

        It is also None for an attack or a skill, which is amended by its target and choices (see `Amending`).
        """
        return self.mode.command if isinstance(self.mode, Correcting) else None

    @property
    def takes_dice(self) -> bool:
        return (self.progress is not None or self.rerun is not None) and self.result is None

    @property
    def mob_attacks(self) -> Sequence[Attack]:
        """Return the attacks of the mob that is shown, whether they are being prepared or are already a result."""
        return self.command.attacks if isinstance(self.command, MobAttack) else ()

    @property
    def actions(self) -> Sequence[Action]:
        return self.mob_attacks or ([self.action] if self.action else [])

    @cached_property
    def strikes_on(self) -> Mapping[int, int]:
        """Return, by target id, how many strikes of a volley or members of a mob have been assigned to each target."""
        return self.placed or Counter(self.mob.targets.values() if self.mob else ())

    @cached_property
    def actors(self) -> Sequence[int]:
        """Return the ids of the acting combatants, whose cards and tokens are highlighted."""
        return self.mob.waiting if self.mob else [] if self.actor is None else [self.actor]

    @cached_property
    def blows(self) -> list[Blow]:
        """Return the blows that were struck in the result that is shown."""
        events = self.result_entry.events if self.result_entry else ()
        return [blow for event in events for blow in self.game.narrator.facts(event).blows]

    @cached_property
    def next_die(self) -> Slot | None:
        """Return the die or choice that the GM's next digit goes to."""
        return next_die(self.mode, self.dice, self.dice_list) if self.takes_dice else None

    @property
    def half_typed(self) -> str:
        return self.dice.half_typed(self.next_die.ask) if self.next_die else ""

    @cached_property
    def awaited(self) -> list[Slot]:
        """Return the called dice that the table is waiting for.

        There are none before the GM has declared an action that begins with a die of Kyusho's.
        """
        first = self.dice_list.wanted if self.takes_dice else None
        is_declared = first and (first.is_called or self.dice.touched or isinstance(self.mode, Rolling))
        return self.dice_list.awaited if is_declared else []

    @property
    def called_die(self) -> Slot | None:
        """Return the called die that the main button offers to roll, or None if Enter has something else to do."""
        die = self.next_die
        waits = die and die.is_awaited and self.awaited and not (self.half_typed or self.dice_list.is_due_from_kyusho)
        return die if waits else None

    @property
    def actor(self) -> int | None:
        """Return the id of the combatant whose weapons and skills the GM can choose from, if there is one."""
        return self.setup.by if self.setup else None

    @property
    def _subject_of_the_die(self) -> int | None:
        """Return the id of the combatant whom the awaited die concerns or, if no die is awaited, the last die."""
        asks = [*(ask for ask, _face in self.progress.answered), self.progress.wanted] if self.progress else []
        asks += [self.next_die.ask] if self.next_die and self.awaited else []
        about = next((ask.about for ask in reversed(asks) if ask), None)
        return about if about in self.now else None

    @property
    def any_time(self) -> bool:
        return isinstance(self.mode, Attacking) and self.mode.any_time

    @property
    def out_of_turn(self) -> bool:
        return isinstance(self.mode, Attacking) and self.mode.out_of_turn

    @property
    def is_a_reaction(self) -> bool:
        """Return whether the action in the draft is taken during another combatant's turn."""
        return self.out_of_turn and self.actor is not None and not self.now.has_the_turn(self.actor)

    @cached_property
    def target_chances(self) -> list[TargetChances]:
        return self.game.drafting.target_chances(self.scene, self.action) if self.action and not self.fault else []

    @cached_property
    def steps(self) -> list[Step]:
        """Return the stages so far of an attempt to flee in Combattimenti, worded while its dice are being entered.

        The list is empty for any other action.
        """
        in_hand = self.progress if self.takes_dice else None
        return self.game.drafting.told_steps(self.scene, self.action, in_hand) if self.action and in_hand else []

    @cached_property
    def shown(self) -> int | None:
        """Return the id of the combatant whose body the middle panel shows, or None if the fight is empty."""
        picked = self.draft.selected[-1] if self.draft.selected else None
        about, being_rolled = self._subject_of_the_die, self.dice.touched and self.result is None
        if about is not None and (being_rolled if self.action else picked is None):
            return about
        hurt = [blow.target for blow in self.blows if blow.damage and blow.target in self.now]
        if hurt and picked not in hurt:
            return hurt[-1]
        # A mob's odds may come later, and the body must not change when they do.
        on_whom = [] if self.mob_attacks else list(self.odds)
        targets = on_whom or [who for action in self.actions for who in action.targets]
        if targets and picked not in targets:
            return targets[-1] if about is None else about
        return next((who for who in (picked, self.actor, *self.now.fight.combatants) if who in self.now), None)

    @property
    def subjects(self) -> tuple[int, ...]:
        """Return the ids of the combatants whom a command such as Edit or Status would apply to.

        They are the selected combatants, or else the combatant whose body is shown. During a correction there are none.
        """
        return () if self.correcting or self.shown is None else self.draft.selected or (self.shown,)

    @cached_property
    def waiting(self) -> list[int]:
        return rounds.yet_to_act(self.game, self.now)

    def _rest_of_mob_holds_back(self) -> bool:
        """Return whether Enter should end a mob's turn although only some of its members have attacked.

        It should if the GM gave the other members no target, or if they have no enemy in reach.
        """
        if (
            self.result is None
            or self.by is None
            or self.by not in self.now.fight.acted
            or not self.now.has_the_turn(self.by)
        ):
            return False
        if isinstance(self.result, MobAttacked) and not self.result.kept_their_turn:
            return True
        return self.mob is not None and not self.mob.can_spread

    def _between_turns(self) -> NextStep | None:
        fight = self.now.fight
        if self.offers:
            return NextStep.DECLINE_OFFERS
        if self.can_resume:
            return NextStep.RESUME
        if fight.stage is Stage.ENDED:
            return NextStep.OPEN_NEXT_FIGHT
        if fight.stage is not Stage.RUNNING:
            return NextStep.START_FIGHT if fight.combatants else NextStep.ADD_COMBATANTS
        return None

    @cached_property
    def next_step(self) -> NextStep:
        if self.correcting and (self.command or isinstance(self.mode, Correcting)):
            return NextStep.CORRECT
        if self.command and self.result is None:
            return NextStep.ROLL_AND_COMMIT
        if self.placed is not None:
            return NextStep.PLACE_STRIKES
        if self.correcting or self.out_of_turn or self.any_time:
            return NextStep.PICK_TARGET
        if step := self._between_turns():
            return step
        now, acting = self.now, self.now.fight.acting
        if acting is None:
            return NextStep.PICK_TARGET
        over = not self.waiting or self._rest_of_mob_holds_back() or self.game.labels.instead_of_attacking(now, acting)
        if not over:
            return NextStep.PICK_TARGET
        return NextStep.END_FIGHT if is_decided(now) else NextStep.END_TURN


View = ViewOf[AnyScene, Choices, Action]


def view_of(history: History, draft: Draft, earlier: View | None = None, suggestion: Suggestion | None = None) -> View:
    """Derive all that the window shows of a draft. `earlier` is the previous view, whose odds may be reused."""
    mode, shown = draft.mode, shown_in(history, draft)
    state = reconcile.state_shown(history, mode)
    upcoming = reconcile.resumed(history, draft) if shown.result else draft
    setup, players_names = setup_of(history, upcoming), names_that_differ(history)
    return ViewOf(
        game=state.game,
        draft=draft,
        state=state,
        now=state.scene,
        corrected=history.entries[mode.entry] if isinstance(mode, Amending | Correcting) else None,
        called_dice=history.state.called_dice,
        dice_list=shown.dice_list(history.state.called_dice),
        setup=setup,
        placed=state.game.drafting.placed_strikes(setup) if setup and not shown.result else None,
        area=state.game.on_map.area(setup) if state.game.on_map and setup and not shown.result else None,
        mob=mob_turn_of(history, upcoming),
        offers=offers_in(history, draft),
        result_entry=history.done[draft.mode.entry] if isinstance(draft.mode, ShowingResult) else None,
        can_resume=shown.result is not None and upcoming.mode != Idle(),
        verdict=gms_verdict(history, draft, players_names),
        players_names=players_names,
        suggestion=suggestion if suggestion and suggestion.draft is draft else None,
        shown_odds=odds_for(state.game, shown, earlier.shown_odds if earlier else None),
        **{name: value for name, value in shown._asdict().items() if name != "own_dice"},
    )
