"""This module assembles the Fanatic Blood game, by binding its functions to the methods of the games' API."""

from typing import TYPE_CHECKING, get_args

from core.base.lazy import lazy_modules
from core.games.api.dials import Dials
from core.games.api.drafting import Drafting, OnMap
from core.games.api.game import GameOf
from core.games.api.player import Player
from core.games.api.rules import Rules, Tactics, Turns
from core.games.api.words import Labels, Narrator
from core.games.fanatic_blood import choices, choosing, dials, on_map
from core.games.fanatic_blood.actions import Action
from core.games.fanatic_blood.events import EVENTS
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.roster_columns import COLUMNS
from core.games.fanatic_blood.rules import moving, odds, perform, recorded, skill_use, statuses, turns
from core.games.fanatic_blood.scene import RoundState, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.text import attack_verdicts, dice, effects, facts, keywords, labels, log, verdicts
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import RULED_BODIES

# A session opens sooner without these modules, and some evenings never need them.
if TYPE_CHECKING:
    from core.games.fanatic_blood import players_view, requests
    from core.games.fanatic_blood.rules import long_shots, mob_odds, rerunning
    from core.games.fanatic_blood.tactics import description, plain
    from core.games.fanatic_blood.text import arithmetic, card
else:
    players_view, requests = lazy_modules("core.games.fanatic_blood", "players_view", "requests")
    long_shots, mob_odds, rerunning = lazy_modules(
        "core.games.fanatic_blood.rules", "long_shots", "mob_odds", "rerunning"
    )
    description, plain = lazy_modules("core.games.fanatic_blood.tactics", "description", "plain")
    arithmetic, card = lazy_modules("core.games.fanatic_blood.text", "arithmetic", "card")


class _Turns(Turns[Scene]):
    open_round = staticmethod(turns.open_round)
    awaits_dice = staticmethod(turns.awaits_dice)
    roll = staticmethod(turns.roll)
    start_with = staticmethod(turns.start_with)
    order = staticmethod(turns.order)
    phase_number = staticmethod(turns.phase_number)
    queue = staticmethod(turns.queue)
    is_main_phase = staticmethod(turns.is_main_phase)
    next_phase = staticmethod(turns.next_phase)
    close_round = staticmethod(statuses.deal_status_damage)


class _Rules(Rules[Scene, Status, Action]):
    prepare = staticmethod(perform.prepare)
    action_behind = staticmethod(perform.action_behind)
    inflict = staticmethod(perform.inflict)
    without_lapsed_reactions = staticmethod(perform.without_lapsed_reactions)
    scene_after = staticmethod(recorded.scene_after)
    statuses_after = staticmethod(recorded.statuses_after)
    count_odds = staticmethod(odds.count_odds)
    expectations = staticmethod(odds.expectations)
    odds = staticmethod(odds.odds)
    count_mob_odds = staticmethod(mob_odds.count_mob_odds)
    long_shots = staticmethod(long_shots.long_shots)
    updated_for_rerun = staticmethod(rerunning.updated_for_rerun)
    why_not_allowed = staticmethod(rerunning.why_not_allowed)
    with_overrides = staticmethod(rerunning.with_overrides)
    cued_action = staticmethod(skill_use.cued_action)


class _Tactics(Tactics[Scene, Action]):
    description = staticmethod(description.description)
    without_skills = staticmethod(plain.without_skills)

    def player(self, start: Scene) -> Player[Scene, Action]:
        # The module is imported here because most evenings never need it, and it would slow the start.
        from core.games.fanatic_blood.tactics import player

        return player.Player(start)


class _Dials(Dials[Sheet]):
    label = staticmethod(dials.label)
    is_whole = staticmethod(dials.is_whole)
    reading = staticmethod(dials.reading)
    scaled = staticmethod(dials.scaled)


class _Drafting(Drafting[Scene, choices.Choices, Action]):
    action = staticmethod(choices.action)
    placed_strikes = staticmethod(choices.placed_strikes)
    choices_behind = staticmethod(choosing.choices_behind)
    warnings = staticmethod(choosing.warnings)
    choices_for_a_cue = staticmethod(choosing.choices_for_a_cue)
    choices_for_a_suggestion = staticmethod(choosing.choices_for_a_suggestion)
    name_of_what_is_used = staticmethod(dice.name_of_what_is_used)
    why_busy = staticmethod(labels.why_busy)
    place_strike = staticmethod(choosing.place_strike)
    why_unfinished = staticmethod(choosing.why_unfinished)
    die_caption = staticmethod(dice.die_caption)
    call_for = staticmethod(dice.call_for)
    weapon_name = staticmethod(dice.weapon_name)
    target_chances = staticmethod(dice.target_chances)


class _OnMap(OnMap[Scene, choices.Choices, Action]):
    squares_left = staticmethod(moving.squares_left)
    route = staticmethod(moving.route)
    reach = staticmethod(choices.reach)
    area = staticmethod(choices.area)
    closing_in = staticmethod(on_map.closing_in)
    aims_an_area = staticmethod(on_map.aims_an_area)
    with_area = staticmethod(on_map.with_area)


class _Narrator(Narrator[Scene, Sheet, RoundState]):
    facts = staticmethod(facts.facts)
    log_entry = staticmethod(log.log_entry)
    arithmetic = staticmethod(arithmetic.arithmetic)
    verdict = staticmethod(verdicts.verdict)
    unseen_verdict = staticmethod(verdicts.unseen_verdict)
    damage_words = staticmethod(attack_verdicts.damage_words)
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
    mean_text = staticmethod(labels.mean_text)
    uses_left = staticmethod(labels.uses_left)
    phases = staticmethod(labels.phases)
    instead_of_attacking = staticmethod(labels.instead_of_attacking)
    modifier_labels = staticmethod(keywords.modifier_labels)
    status_effects = staticmethod(effects.status_effects)


FANATIC_BLOOD = GameOf[Sheet, Status, RoundState, HouseRules, choices.Choices, Action](
    id="fanatic-blood",
    bodies=("biped", "quadruped", "legless", "amorphous", *RULED_BODIES),
    has_criticals=True,
    locates_by_digits=True,
    roster_columns=COLUMNS,
    sheet_type=Sheet,
    status_type=Status,
    round_type=RoundState,
    house_rules_type=HouseRules,
    choices_type=choices.Choices,
    action_types=get_args(Action),
    event_types=EVENTS,
    preset_types={"status": Status, "skill": Skill, "weapon": Weapon},
    turns=_Turns(),
    rules=_Rules(),
    tactics=_Tactics(),
    dials=_Dials(),
    drafting=_Drafting(),
    on_map=_OnMap(),
    narrator=_Narrator(),
    labels=_Labels(),
    read_request=requests.read_action,
    answer_request=requests.answer,
)
