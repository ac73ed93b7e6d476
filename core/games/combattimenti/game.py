"""This module assembles the Combattimenti game, by binding its functions to the methods of the games' API."""

from typing import TYPE_CHECKING, get_args

from core.base.lazy import lazy_modules
from core.games.api.dials import Dials
from core.games.api.drafting import Drafting
from core.games.api.game import GameOf
from core.games.api.player import Player
from core.games.api.rules import Rules, Tactics, Turns
from core.games.api.words import Labels, Narrator
from core.games.combattimenti import choices, dials
from core.games.combattimenti.actions import Action
from core.games.combattimenti.events import EVENTS
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.roster_columns import COLUMNS
from core.games.combattimenti.rules import odds, perform, turns, warnings
from core.games.combattimenti.scene import RoundState, Scene
from core.games.combattimenti.sheet import Gear, Sheet, Weapon
from core.games.combattimenti.text import dice, facts, labels, log, verdicts
from core.model.bodies import RULED_BODIES
from core.model.statuses import Status

# A session opens sooner without these modules, and some evenings never need them.
if TYPE_CHECKING:
    from core.games.combattimenti import players_view, requests
    from core.games.combattimenti.rules import mob_odds, rerunning
    from core.games.combattimenti.tactics import description, plain
    from core.games.combattimenti.text import arithmetic, card, unseen
else:
    players_view, requests = lazy_modules("core.games.combattimenti", "players_view", "requests")
    mob_odds, rerunning = lazy_modules("core.games.combattimenti.rules", "mob_odds", "rerunning")
    description, plain = lazy_modules("core.games.combattimenti.tactics", "description", "plain")
    arithmetic, card, unseen = lazy_modules("core.games.combattimenti.text", "arithmetic", "card", "unseen")


class _Turns(Turns[Scene]):
    open_round = staticmethod(turns.open_round)
    awaits_dice = staticmethod(turns.awaits_dice)
    roll = staticmethod(turns.roll)
    start_with = staticmethod(turns.start_with)
    order = staticmethod(turns.order)
    phase_number = staticmethod(turns.phase_number)
    close_round = staticmethod(turns.close_round)
    begin_turn = staticmethod(turns.begin_turn)


class _Rules(Rules[Scene, Status, Action]):
    prepare = staticmethod(perform.prepare)
    action_behind = staticmethod(perform.action_behind)
    scene_after = staticmethod(perform.scene_after)
    long_shots = staticmethod(odds.long_shots)
    expectations = staticmethod(odds.expectations)
    odds = staticmethod(odds.odds)
    count_mob_odds = staticmethod(mob_odds.count_mob_odds)
    updated_for_rerun = staticmethod(rerunning.updated_for_rerun)
    why_not_allowed = staticmethod(rerunning.why_not_allowed)
    with_overrides = staticmethod(rerunning.with_overrides)


class _Tactics(Tactics[Scene, Action]):
    description = staticmethod(description.description)
    simplified = staticmethod(plain.simplified)
    without_skills = staticmethod(plain.without_skills)

    def player(self, start: Scene) -> Player[Scene, Action]:
        # The module is imported here because most evenings never need it, and it would slow the start.
        from core.games.combattimenti.tactics import player

        return player.Player(start)


class _Dials(Dials[Sheet]):
    label = staticmethod(dials.label)
    is_whole = staticmethod(dials.is_whole)
    reading = staticmethod(dials.reading)
    scaled = staticmethod(dials.scaled)


class _Drafting(Drafting[Scene, choices.Choices, Action]):
    action = staticmethod(choices.action)
    choices_behind = staticmethod(choices.choices_behind)
    offers = staticmethod(choices.offers)
    choices_for_a_cue = staticmethod(choices.choices_for_a_cue)
    choices_for_a_suggestion = staticmethod(choices.choices_for_a_suggestion)
    follow_up = staticmethod(choices.follow_up)
    why_hopeless = staticmethod(warnings.why_hopeless)
    warnings = staticmethod(warnings.warnings)
    die_caption = staticmethod(dice.die_caption)
    target_chances = staticmethod(dice.target_chances)
    call_for = staticmethod(dice.call_for)
    weapon_name = staticmethod(dice.weapon_name)
    told_steps = staticmethod(dice.told_steps)


class _Narrator(Narrator[Scene, Sheet, RoundState]):
    facts = staticmethod(facts.facts)
    log_entry = staticmethod(log.log_entry)
    arithmetic = staticmethod(arithmetic.arithmetic)
    verdict = staticmethod(verdicts.verdict)
    damage_words = staticmethod(verdicts.damage_words)
    unseen_verdict = staticmethod(unseen.unseen_verdict)
    players_sheet = staticmethod(players_view.players_sheet)
    players_round_state = staticmethod(players_view.players_round_state)
    players_event = staticmethod(players_view.players_event)


class _Labels(Labels[Scene, Sheet, Status]):
    title = staticmethod(labels.title)
    health = staticmethod(labels.health)
    health_measure = staticmethod(labels.health_measure)
    condition = staticmethod(labels.condition)
    damage_text = staticmethod(labels.damage_text)
    badge_text = staticmethod(labels.badge_text)
    location_states = staticmethod(labels.location_states)
    defences = staticmethod(labels.defences)
    marks = staticmethod(labels.marks)
    attacks = staticmethod(labels.attacks)
    sheet_text = staticmethod(card.sheet_text)
    attack_in_brief = staticmethod(card.attack_in_brief)
    initiative = staticmethod(labels.initiative)
    rule_notes = staticmethod(labels.rule_notes)
    modifier_labels = staticmethod(labels.modifier_labels)
    wounds = staticmethod(labels.wounds)


COMBATTIMENTI = GameOf[Sheet, Status, RoundState, HouseRules, choices.Choices, Action](
    id="combattimenti",
    bodies=("human", "biped", "quadruped", "legless", "amorphous", *RULED_BODIES),
    has_criticals=False,
    locates_by_digits=False,
    roster_columns=COLUMNS,
    sheet_type=Sheet,
    status_type=Status,
    round_type=RoundState,
    house_rules_type=HouseRules,
    choices_type=choices.Choices,
    action_types=get_args(Action),
    event_types=EVENTS,
    preset_types={"status": Status, "weapon": Weapon, "gear": Gear},
    turns=_Turns(),
    rules=_Rules(),
    tactics=_Tactics(),
    dials=_Dials(),
    drafting=_Drafting(),
    narrator=_Narrator(),
    labels=_Labels(),
    read_request=requests.read_action,
    answer_request=requests.answer,
)
