"""The games that Kyusho runs."""

from core.errors import InputError
from core.game import Game
from core.games.combattimenti.game import COMBATTIMENTI
from core.games.fanatic_blood.game import FANATIC_BLOOD
from core.i18n import _

GAMES = {game.id: game for game in (FANATIC_BLOOD, COMBATTIMENTI)}


def find_game(system: str) -> Game:
    if system not in GAMES:
        raise InputError(
            _("There is no game “{system}”. The choices are: {choices}.").format(
                system=system, choices=", ".join(GAMES)
            ),
            "system",
        )
    return GAMES[system]
