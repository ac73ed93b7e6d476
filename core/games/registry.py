"""The games that Kyusho runs."""

from typing import cast

from core.errors import InputError
from core.game import Game
from core.games.combattimenti.game import COMBATTIMENTI
from core.games.fanatic_blood.game import FANATIC_BLOOD
from core.i18n import _

# The one place where a game's own types are forgotten. A session only ever hands a game the values that it made.
GAMES = {game.id: cast(Game, game) for game in (FANATIC_BLOOD, COMBATTIMENTI)}
# The game that the two Japanese virtual tabletops give sheets for.
TABLETOP_GAME = GAMES[FANATIC_BLOOD.id]


def find_game(system: str) -> Game:
    if system not in GAMES:
        raise InputError(
            _("There is no game “{system}”. The choices are: {choices}.").format(
                system=system, choices=", ".join(GAMES)
            ),
            "system",
        )
    return GAMES[system]
