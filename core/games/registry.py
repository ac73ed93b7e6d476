"""This module lists the games. A game is imported when it is first needed, so that a session loads only its own.

This is the only place where a game's own types are cast to the shared ones. The cast is safe because a session hands a
game only the values that the same game made.
"""

from typing import cast

from core.base.errors import InputError
from core.base.i18n import _
from core.base.lazy import LazyMapping
from core.games.api.game import Game


def _fanatic_blood() -> Game:
    from core.games.fanatic_blood.game import FANATIC_BLOOD

    return cast(Game, FANATIC_BLOOD)


def _combattimenti() -> Game:
    from core.games.combattimenti.game import COMBATTIMENTI

    return cast(Game, COMBATTIMENTI)


GAMES = LazyMapping({"fanatic-blood": _fanatic_blood, "combattimenti": _combattimenti})
# CCFOLIA and Udonarium, two Japanese virtual tabletops, export sheets for this game only.
TABLETOP_GAME = "fanatic-blood"


def find_game(system: str) -> Game:
    if system not in GAMES:
        raise InputError(
            _("There is no game “{system}”. The choices are: {choices}.").format(
                system=system, choices=", ".join(GAMES)
            ),
            "system",
        )
    return GAMES[system]
