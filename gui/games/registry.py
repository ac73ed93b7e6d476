"""The window's side of each game."""

from gui.games.combattimenti.ui import COMBATTIMENTI_UI
from gui.games.fanatic_blood.ui import FANATIC_BLOOD_UI

GAME_UIS = {"fanatic-blood": FANATIC_BLOOD_UI, "combattimenti": COMBATTIMENTI_UI}
