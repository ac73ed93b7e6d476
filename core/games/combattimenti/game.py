"""Combattimenti, as the rest of Kyusho sees it."""

from typing import get_args

from core.games.api import GameOf
from core.games.combattimenti import choices, players_view, requests
from core.games.combattimenti.actions import Action
from core.games.combattimenti.events import EVENTS
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.roster_columns import COLUMNS
from core.games.combattimenti.rules import mob_odds, odds, perform, rerunning, tactics, turns
from core.games.combattimenti.scene import RoundState
from core.games.combattimenti.sheet import Sheet, Weapon
from core.games.combattimenti.text import dice, labels, log, verdicts
from core.model.bodies import RULED_BODIES
from core.model.statuses import Status

COMBATTIMENTI = GameOf[Sheet, Status, RoundState, HouseRules, choices.Choices, Action](
    id="combattimenti",
    bodies=("human", "biped", "quadruped", "legless", "amorphous", *RULED_BODIES),
    has_criticals=False,
    locates_by_digits=False,
    roster_columns=COLUMNS,
    sheet_type=Sheet,
    status_type=Status,
    round_type=RoundState,
    rules_type=HouseRules,
    choices_type=choices.Choices,
    action_types=get_args(Action),
    event_types=EVENTS,
    preset_types={"status": Status, "weapon": Weapon},
    turns=turns,
    performing=perform,
    rerunning=rerunning,
    counting=odds,
    mob_counting=mob_odds,
    choosing=choices,
    log=log,
    verdicts=verdicts,
    witnessing=players_view,
    dice_text=dice,
    labels=labels,
    tactics=tactics,
    requests=requests,
)
