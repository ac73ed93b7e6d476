"""The window's side of each game."""

from typing import cast

from gui.games.combattimenti.ui import COMBATTIMENTI_UI
from gui.games.fanatic_blood.ui import FANATIC_BLOOD_UI
from gui.games.game_ui import GameUi

# As in the core's registry, each game's own types are forgotten here, and only here.
GAME_UIS = {"fanatic-blood": cast(GameUi, FANATIC_BLOOD_UI), "combattimenti": cast(GameUi, COMBATTIMENTI_UI)}
