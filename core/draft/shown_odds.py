"""This module works out the odds of the action that the window shows: at once if that is quick, and otherwise later."""

from collections.abc import Iterator, Mapping

from core.base.errors import InputError
from core.base.i18n import _
from core.dice.counting import Counting
from core.dice.odds import Odds
from core.draft.shown_action import Shown
from core.games.api.game import Game
from core.model.actions import Attack
from core.model.events import MobAttacked
from core.model.scene import AnyScene
from core.session.commands.mob_attack import MobAttack

# These limits are amounts of a `Counting`'s work and not times, so that a draft is shown alike on every machine. The
# first takes about 20 ms, and the second about a minute.
_WORK_AT_ONCE = 25_000
_MOST_WORK = 60_000_000
# A larger mob's odds are seldom found at once, so the attempt would only delay the window.
_MOST_ATTACKS_AT_ONCE = 24


class ShownOdds:
    """`ShownOdds` holds the odds of the shown action. A mob's result has none, since its totals show instead.

    Odds that take much work are missing while `is_working` is true, and `work_on` finds them.
    """

    def __init__(self, game: Game, shown: Shown) -> None:
        self.subject = _subject_of(shown)
        self.by_target: Mapping[int, Odds] = {}
        # This is a sentence to show in place of odds that are missing, or "".
        self.notice = ""
        self._counting, self._work = _counting_for(game, shown), 0
        self._is_refused = bool(shown.fault)
        if not isinstance(shown.command, MobAttack) or len(shown.command.attacks) <= _MOST_ATTACKS_AT_ONCE:
            while self.is_working and self._work <= _WORK_AT_ONCE:
                self._take_a_step()
        if self.is_working:
            self.notice = _("Working out the odds…")

    @property
    def is_working(self) -> bool:
        return self._counting is not None

    def work_on(self) -> Iterator[None]:
        """Work out the rest of the odds, and yield after each short step. A later call goes on where this stopped."""
        while self.is_working:
            self._take_a_step()
            yield

    def _take_a_step(self) -> None:
        counting, self._counting = self._counting, None
        assert counting is not None
        try:
            self._work += next(counting)
        except StopIteration as end:
            self.by_target, self.notice = end.value, ""
        except InputError as error:
            # The window already says why the rules refuse an attack.
            self.notice = "" if self._is_refused else error.message
        else:
            if self._work > _MOST_WORK:
                self.notice = _("These odds would take too long to count.")
            else:
                self._counting = counting


def _counting_for(game: Game, shown: Shown) -> Counting[Mapping[int, Odds]] | None:
    if not isinstance(shown.action, Attack) or isinstance(shown.result, MobAttacked):
        return None
    if isinstance(shown.command, MobAttack):
        return None if shown.fault else game.rules.count_mob_odds(shown.scene, shown.command.attacks)
    return game.rules.count_odds(shown.scene, shown.action)


def _subject_of(shown: Shown) -> object:
    """Return all that the odds depend on, so that a typed die does not have them worked out again."""
    return shown.command, shown.scene, shown.action is None, isinstance(shown.result, MobAttacked), shown.fault


def odds_for(game: Game, shown: Shown, earlier: ShownOdds | None) -> ShownOdds:
    return earlier if earlier and earlier.subject == _subject_of(shown) else ShownOdds(game, shown)


def quick_odds(game: Game, scene: AnyScene, attack: Attack) -> Mapping[int, Odds]:
    """Return an attack's odds by target id, or {} if they take too much work to be found at once."""
    counting, work = game.rules.count_odds(scene, attack), 0
    try:
        while work <= _WORK_AT_ONCE:
            work += next(counting)
    except StopIteration as end:
        odds: Mapping[int, Odds] = end.value
        return odds
    return {}
