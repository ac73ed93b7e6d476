"""Fanatic Blood, as the rest of Kyusho sees it."""

from core.game import Game
from core.games.fanatic_blood import requests
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.round_state import RoundState
from core.games.fanatic_blood.rules import actions, odds, tactics, turns
from core.games.fanatic_blood.rules.adjustments import HpChanged, SkillUsed
from core.games.fanatic_blood.rules.attack import Attacked
from core.games.fanatic_blood.rules.initiative import BonusSet, InitiativeRolled
from core.games.fanatic_blood.rules.statuses import Resisting
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.text import labels, log

FANATIC_BLOOD = Game(
    id="fanatic-blood",
    bodies=("biped", "quadruped", "legless", "amorphous"),
    has_criticals=True,
    sheet_type=Sheet,
    round_type=RoundState,
    rules_type=HouseRules,
    event_types=(Attacked, HpChanged, SkillUsed, InitiativeRolled, BonusSet, Resisting, turns.LongActionSet),
    turns=turns,
    actions=actions,
    odds=odds,
    log=log,
    labels=labels,
    tactics=tactics,
    requests=requests,
)
