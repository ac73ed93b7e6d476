"""The games that Kyusho runs. Each is imported when it is first wanted, so that a session loads only its own.

This is the one place where a game's own types are forgotten. A session only ever hands a game the values that it made.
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
# The game that the two Japanese virtual tabletops give sheets for.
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
