"""This module works out the odds of the action that the window shows."""

from collections.abc import Mapping
from contextlib import suppress

from core.base.errors import InputError
from core.dice.odds import Odds
from core.draft.shown_action import Shown
from core.games.api.game import Game
from core.model.events import MobAttacked
from core.session.commands.mob_attack import MobAttack


class ShownOdds:
    """`ShownOdds` holds the odds of the shown action. A mob's result has none, since its totals show instead."""

    def __init__(self, game: Game, shown: Shown) -> None:
        self.subject = _subject_of(shown)
        self.by_target: Mapping[int, Odds] = {}
        # This is a sentence to show in place of odds that are missing, or "".
        self.notice = ""
        if shown.action and not isinstance(shown.result, MobAttacked):
            with suppress(InputError):
                if isinstance(shown.command, MobAttack):
                    self.by_target = game.rules.mob_odds(shown.scene, shown.command.attacks)
                else:
                    self.by_target = game.rules.odds(shown.scene, shown.action)


def _subject_of(shown: Shown) -> object:
    """Return all that the odds depend on, so that a typed die does not have them worked out again."""
    return shown.command, shown.scene, shown.action is None, isinstance(shown.result, MobAttacked)


def odds_for(game: Game, shown: Shown, earlier: ShownOdds | None) -> ShownOdds:
    return earlier if earlier and earlier.subject == _subject_of(shown) else ShownOdds(game, shown)
