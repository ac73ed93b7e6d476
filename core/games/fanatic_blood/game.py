"""Fanatic Blood, as the rest of Kyusho sees it."""

from typing import get_args

from core.games.api import GameOf
from core.games.fanatic_blood import choices, choosing, on_map, players_view, requests
from core.games.fanatic_blood.actions import Action
from core.games.fanatic_blood.events import EVENTS
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.roster_columns import COLUMNS
from core.games.fanatic_blood.rules import mob_odds, odds, perform, rerunning, tactics, turns
from core.games.fanatic_blood.scene import RoundState
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.text import dice, labels, log, verdicts
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import RULED_BODIES

FANATIC_BLOOD = GameOf[Sheet, Status, RoundState, HouseRules, choices.Choices, Action](
    id="fanatic-blood",
    bodies=("biped", "quadruped", "legless", "amorphous", *RULED_BODIES),
    has_criticals=True,
    locates_by_digits=True,
    roster_columns=COLUMNS,
    sheet_type=Sheet,
    status_type=Status,
    round_type=RoundState,
    rules_type=HouseRules,
    choices_type=choices.Choices,
    action_types=get_args(Action),
    event_types=EVENTS,
    preset_types={"status": Status, "skill": Skill, "weapon": Weapon},
    turns=turns,
    performing=perform,
    rerunning=rerunning,
    counting=odds,
    mob_counting=mob_odds,
    choosing=choosing,
    on_map=on_map,
    log=log,
    verdicts=verdicts,
    witnessing=players_view,
    dice_text=dice,
    labels=labels,
    tactics=tactics,
    requests=requests,
)
