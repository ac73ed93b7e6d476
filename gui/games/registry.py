"""The window's side of each game. As in the core's registry, each is loaded on demand and has its types forgotten."""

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
