"""All that follows from a draft and the history: the action, its odds, its dice, and what confirming would do."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice
from typing import Generic

from core.actions import Action, ActionT, Check, Outcome
from core.choices import Choices, ChoicesT, Offer, Setup
from core.dice import Progress
from core.draft import reconcile
from core.draft.model import Amending, Attacking, Draft, Idle, Mode, ShowingResult
from core.draft.shown_action import setup_of, shown_in
from core.draft.typed_dice import TypedDice
from core.errors import InputError
from core.events import Event, FightResumed, FightStarted, TurnEnded, TurnGiven
from core.fight import Stage
from core.game import Game
from core.i18n import _
from core.odds import Odds
from core.scene import AnyScene, SceneT
from core.session.commands.base import DiceCommand
from core.session.history import History
from core.view_models import Prospect, why_unable

_OPENS_A_TURN = (TurnEnded, TurnGiven, FightStarted, FightResumed)


class NextStep(Enum):
    ROLL_AND_COMMIT = auto()
    PICK_TARGET = auto()
    PLACE_STRIKES = auto()
    DECLINE_OFFERS = auto()
    RESUME = auto()
    END_TURN = auto()
    ADD_COMBATANTS = auto()
    START_FIGHT = auto()
    OPEN_NEXT_FIGHT = auto()


@dataclass(frozen=True, kw_only=True)
class ViewOf(Generic[SceneT, ChoicesT, ActionT]):
    game: Game
    draft: Draft
    # The fight as it stands, which is what every command acts on.
    now: SceneT
    # What a choice would change: the attack in hand, or else the next one of whoever is acting.
    setup: Setup[SceneT, ChoicesT, ActionT] | None
    offers: Sequence[Offer[ChoicesT]]
    # While picking a target places a strike: how many each has.
    placed: Mapping[int, int] | None
    can_resume: bool

    # The action or roll that is shown, and the fight that it is judged in. For a result or an amendment that is past.
    scene: SceneT
    by: int | None
    action: ActionT | None
    command: DiceCommand | None
    dice: TypedDice
    progress: Progress[Outcome[AnyScene]] | None
    # Why the rules refuse it.
    fault: str
    odds: Mapping[int, Odds]
    result: Event | None
    # Who has countered the attack that is being amended, or fled from it.
    answered_by: int | None

    @property
    def mode(self) -> Mode:
        return self.draft.mode

    @property
    def amending(self) -> bool:
        return isinstance(self.mode, Amending)

    @property
    def takes_dice(self) -> bool:
        return self.progress is not None and self.result is None

    @property
    def half_typed(self) -> str:
        return self.dice.half_typed(self.progress.wanted) if self.progress else ""

    @property
    def body_scene(self) -> SceneT:
        """Where the body that is shown comes from. A result shows the wounds that it left."""
        return self.scene if self.amending else self.now

    @property
    def actor(self) -> int | None:
        """Whose card is lit."""
        return self.setup.by if self.setup else None

    @property
    def _about_the_die(self) -> int | None:
        """Whom the die that is wanted is about, or else the last one."""
        asks = [*(ask for ask, _face in self.progress.answered), self.progress.wanted] if self.progress else []
        about = next((ask.about for ask in reversed(asks) if ask), None)
        return about if about in self.body_scene else None

    @property
    def any_time(self) -> bool:
        return isinstance(self.mode, Attacking) and self.mode.any_time

    @cached_property
    def prospects(self) -> list[Prospect]:
        return self.game.dice_text.prospects(self.scene, self.action) if self.action and not self.fault else []

    @cached_property
    def shown(self) -> int | None:
        """Whose body is in the middle."""
        picked = self.draft.selected[-1] if self.draft.selected else None
        about, being_rolled = self._about_the_die, self.dice.touched and self.result is None
        if about is not None and (being_rolled if self.action else picked is None):
            return about
        targets = list(self.odds) or (self.action.targets if self.action else ())
        if targets and picked not in targets:
            return targets[-1] if about is None else about
        return next((who for who in (picked, self.actor, *self.now.fight.combatants) if who in self.body_scene), None)

    @property
    def subjects(self) -> tuple[int, ...]:
        """Whom a command such as Edit or Status is about: the selection, or else whoever is shown."""
        return () if self.amending or self.shown is None else self.draft.selected or (self.shown,)

    @property
    def warnings(self) -> list[str]:
        if self.action is None or self.by is None or not self.takes_dice:
            return []
        found = self.game.choosing.warnings(self.scene, self.action)
        if (unable := why_unable(self.scene, self.by)) and not isinstance(self.action, Check):
            found.insert(0, unable)
        if self.answered_by is not None:
            warning = _("{name} has already answered this attack. That stands, unless you undo it.")
            found.append(warning.format(name=self.scene[self.answered_by].name))
        if self.odds and not any(odds.lands for odds in self.odds.values()):
            found.append(_("This attack cannot hit."))
        elif self.odds and not any(odds.hurts or any(odds.inflicts.values()) for odds in self.odds.values()):
            found.append(_("This attack cannot do any damage."))
        return found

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
        if self.command and self.result is None:
            return NextStep.ROLL_AND_COMMIT
        if self.placed is not None:
            return NextStep.PLACE_STRIKES
        if self.amending or (isinstance(self.mode, Attacking) and self.mode.out_of_turn) or self.any_time:
            return NextStep.PICK_TARGET
        if step := self._between_turns():
            return step
        now, acting = self.now, self.now.fight.acting
        if acting is None:
            return NextStep.PICK_TARGET
        over = acting in now.fight.acted or not now.able(acting) or self.game.labels.instead_of_attacking(now, acting)
        return NextStep.END_TURN if over else NextStep.PICK_TARGET


View = ViewOf[AnyScene, Choices, Action]


def latest_action(history: History) -> int | None:
    """The index of the entry with this turn's latest action. Notes, edits and amendments since make no difference."""
    for entry in reversed(history.done):
        event = entry.events[0]
        if entry.fight_id != history.state.current or isinstance(event, _OPENS_A_TURN):
            return None
        if event.actor is not None and not entry.amends:
            return entry.index
    return None


def _offers(history: History, draft: Draft) -> Sequence[Offer[Choices]]:
    state = history.state
    if not isinstance(draft.mode, Idle | ShowingResult) or state.fight.stage is not Stage.RUNNING:
        return ()
    if (index := latest_action(history)) is None or index == draft.declined:
        return ()
    entry = history.done[index]
    last = max(position for position, event in enumerate(entry.events) if event.actor is not None)
    return state.game.choosing.offers(state.scene, history.standing(entry.place(last)))


def _answered_by(history: History, mode: Mode) -> int | None:
    if not isinstance(mode, Amending):
        return None
    entry = history.done[mode.attack.entry]
    for later in islice(history.done, entry.index + 1, None):
        if isinstance(event := later.events[0], _OPENS_A_TURN):
            break
        if event.actor is not None and not later.amends:
            offers = entry.after.game.choosing.offers(entry.after.scene, entry.events[mode.attack.position])
            return next((offer.by for offer in offers if offer.by == event.actor), None)
    return None


def _odds(game: Game, scene: AnyScene, action: Action | None, earlier: View | None) -> Mapping[int, Odds]:
    if earlier and action == earlier.action and scene == earlier.scene:
        return earlier.odds
    with suppress(InputError):
        return game.counting.odds(scene, action) if action else {}
    return {}


def view_of(history: History, draft: Draft, earlier: View | None = None) -> View:
    """`earlier` only spares counting the same odds again."""
    state, shown = history.state, shown_in(history, draft)
    upcoming = reconcile.resumed(history, draft) if shown.result else draft
    setup = setup_of(history, upcoming)
    return ViewOf(
        game=state.game,
        draft=draft,
        now=state.scene,
        setup=setup,
        placed=state.game.choosing.placed(setup) if setup and not shown.result else None,
        offers=_offers(history, draft),
        answered_by=_answered_by(history, draft.mode),
        can_resume=shown.result is not None and upcoming.mode != Idle(),
        odds=_odds(state.game, shown.scene, shown.action, earlier),
        **shown._asdict(),
    )
