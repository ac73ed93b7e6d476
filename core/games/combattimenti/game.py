"""Combattimenti, as the rest of Kyusho sees it."""

from core.game import Game
from core.games.combattimenti import requests
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.round_state import RoundState
from core.games.combattimenti.rules import actions, odds, tactics, turns
from core.games.combattimenti.rules.adjustments import WoundsSet
from core.games.combattimenti.rules.attack import Attacked
from core.games.combattimenti.rules.flight import Fled
from core.games.combattimenti.sheet import Sheet
from core.games.combattimenti.text import labels, log

COMBATTIMENTI = Game(
    id="combattimenti",
    bodies=("human", "biped", "quadruped", "legless", "amorphous"),
    has_criticals=False,
    sheet_type=Sheet,
    round_type=RoundState,
    rules_type=HouseRules,
    event_types=(Attacked, Fled, WoundsSet, turns.InitiativeRolled),
    turns=turns,
    actions=actions,
    odds=odds,
    log=log,
    labels=labels,
    tactics=tactics,
    requests=requests,
)
