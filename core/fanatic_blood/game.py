"""Fanatic Blood, as the rest of Kyusho sees it."""

from core.fanatic_blood import actions, chances, log, looks, requests, tactics, turns
from core.fanatic_blood.attack import Attacked
from core.fanatic_blood.care import HpChanged, SkillUsed
from core.fanatic_blood.flow import Flow
from core.fanatic_blood.house_rules import HouseRules
from core.fanatic_blood.initiative import BonusSet, InitiativeRolled
from core.fanatic_blood.sheet import Sheet
from core.fanatic_blood.statuses import Resisting
from core.game import Game

FANATIC_BLOOD = Game(
    id="fanatic-blood",
    bodies=("biped", "quadruped", "legless", "amorphous"),
    has_criticals=True,
    sheet_type=Sheet,
    flow_type=Flow,
    rules_type=HouseRules,
    event_types=(Attacked, HpChanged, SkillUsed, InitiativeRolled, BonusSet, Resisting, turns.LongActionSet),
    turns=turns,
    actions=actions,
    chances=chances,
    log=log,
    looks=looks,
    tactics=tactics,
    requests=requests,
)
