"""This module maps each game's id to that game's controls and editors.

As in the core's registry, a game is imported on demand, and its own types are cast to the general types.
"""

from typing import cast

from core.base.lazy import LazyMapping
from gui.games.game_ui import GameUi


def _fanatic_blood() -> GameUi:
    from gui.games.fanatic_blood.ui import FANATIC_BLOOD_UI

    return cast(GameUi, FANATIC_BLOOD_UI)


def _combattimenti() -> GameUi:
    from gui.games.combattimenti.ui import COMBATTIMENTI_UI

    return cast(GameUi, COMBATTIMENTI_UI)


GAME_UIS = LazyMapping({"fanatic-blood": _fanatic_blood, "combattimenti": _combattimenti})
