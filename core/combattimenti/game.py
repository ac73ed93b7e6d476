"""Combattimenti, as the rest of Kyusho sees it."""

from core.combattimenti import actions, chances, log, looks, requests, tactics, turns
from core.combattimenti.attack import Attacked
from core.combattimenti.care import WoundsSet
from core.combattimenti.flight import Fled
from core.combattimenti.flow import Flow
from core.combattimenti.house_rules import HouseRules
from core.combattimenti.sheet import Sheet
from core.game import Game

COMBATTIMENTI = Game(
    id="combattimenti",
    bodies=("human", "biped", "quadruped", "legless", "amorphous"),
    has_criticals=False,
    sheet_type=Sheet,
    flow_type=Flow,
    rules_type=HouseRules,
    event_types=(Attacked, Fled, WoundsSet, turns.InitiativeRolled),
    turns=turns,
    actions=actions,
    chances=chances,
    log=log,
    looks=looks,
    tactics=tactics,
    requests=requests,
)
