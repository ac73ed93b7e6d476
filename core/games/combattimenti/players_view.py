"""This module copies Combattimenti's sheets and events without what is secret from the players.

A secret number, such as an enemy's score, is replaced with 0 or 1.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from core.games.combattimenti.actions import AttackAction, Check, Flee, Grapple
from core.games.combattimenti.events import (
    Attacked,
    CameBack,
    Checked,
    CheckRoll,
    Contest,
    Faces,
    Fled,
    Grappled,
    HoldSet,
    InitiativeRoll,
    InitiativeRolled,
    Result,
    Terms,
    WornSet,
    WoundsSet,
)
from core.games.combattimenti.house_rules import Tier
from core.games.combattimenti.scene import Hold, RoundState, Scene, hold_on
from core.games.combattimenti.sheet import ZERO, Kind, Sheet
from core.model.bodies import BodyPlan
from core.model.events import Event
from core.model.fight import AnyCombatant
from core.model.sight import Sight, known_number
from core.wording.view_models import HealthBand

_ONE = Fraction(1)


def players_sheet(scene: Scene, name: str, body: BodyPlan, squares_across: int, band: HealthBand) -> Sheet:
    # These wounds give the same band on a limb as anywhere else, whatever the house rules.
    wound = {HealthBand.HURT: scene.rules.fracture / 4, HealthBand.BADLY_HURT: scene.rules.fracture}.get(band)
    return Sheet(name=name, body=body.id, wounds={body.locations[0].id: wound} if wound else {})


def players_round_state(scene: Scene, seen: Mapping[int, AnyCombatant]) -> RoundState:
    state = scene.fight.round_state
    holds = {who: hold for who in state.holds if who in seen and (hold := hold_on(scene, who))}
    return RoundState(
        order=tuple(filter(seen.__contains__, state.order)),
        backs_turned=tuple(filter(seen.__contains__, state.backs_turned)),
        # A hold counts only while its holder is in the fight, so the held combatant stands in for an unseen holder.
        holds={who: Hold(hold.by if hold.by in seen else who, hold.cornered) for who, hold in holds.items()},
        gaps={who: gap for who, gap in state.gaps.items() if who in seen},
    )


def _attack(event: Attacked, sight: Sight) -> Attacked | None:
    action, terms, faces, by, target = event.action, event.terms, event.faces, event.action.by, event.action.target
    by_party, on_party = sight.knows_numbers_of(by), sight.knows_numbers_of(target)
    attackers, defenders = partial(known_number, sight, by), partial(known_number, sight, target)
    affects_target = event.result is not Result.DODGED or (on_party and event.damage)
    if not (by_party or (sight.sees(target) and (sight.sees(by) or affects_target))):
        return None
    declared = sight.hears_totals_of(by, target)
    # A blow is worked out in full only for a member of the party who sees it coming.
    in_full = on_party and declared
    # Modifiers are added into the scores, so that no modifier is named.
    seen_terms = Terms(
        kind=terms.kind,
        skill=attackers(terms.skill + terms.modifier("skill")),
        bonus=attackers(terms.bonus),
        coefficient=attackers(terms.coefficient),
        speed=terms.speed if declared else ZERO,
        running=terms.running if declared else min(terms.running, _ONE),
        distance=terms.distance,
        reflexes=defenders(terms.reflexes + terms.modifier("reflexes")),
        back_turned=terms.back_turned,
        kept_reflex=terms.kept_reflex if on_party else None,
        toughness=defenders(terms.toughness + terms.modifier("toughness")),
        resistance=terms.resistance if in_full else _ONE,
        gear=terms.gear if in_full else (),
        defence=terms.defence,
        shoots=terms.shoots,
    )
    attackers_dice = (faces.precision, faces.force) if sight.sees(by) else (None, 1)
    return Attacked(
        action=AttackAction(
            by=sight.known_id(by),
            weapon=0,
            target=sight.known_id(target),
            location=sight.location(target, action.location),
            speed=seen_terms.speed,
            distance=action.distance if terms.kind is Kind.RANGED else _ONE,
            counter=action.counter,
            overruled_damage=action.overruled_damage if in_full else None,
        ),
        weapon_name=event.weapon_name if sight.recognises(by) else "",
        weapon_phrase=event.weapon_phrase if sight.recognises(by) else None,
        terms=seen_terms,
        faces=Faces(*attackers_dice, *((faces.reflex, faces.toughness) if sight.sees(target) else (None, None))),
        precision=event.precision if declared else None,
        force=event.force if declared else ZERO,
        reflex=defenders(event.reflex),
        dodge_speed=event.dodge_speed if in_full else ZERO,
        failed_outright=event.failed_outright and in_full,
        result=event.result,
        parry_factor=event.parry_factor if in_full else _ONE,
        resistance=event.resistance if in_full else _ONE,
        ratio=event.ratio if in_full else ZERO,
        under_floor=event.under_floor if in_full else None,
        damage=defenders(event.damage),
        wound=ZERO,
        tier=Tier.NONE,
        recoil=event.recoil if by_party else None,
    )


def _declared(numbers: tuple[Fraction, Fraction], pair: tuple[int, int], sight: Sight) -> tuple[Fraction, Fraction]:
    """Return a number of each of two opponents, such as their speeds, with 0 for one that the table does not hear."""
    one, other = pair
    first = numbers[0] if sight.hears_totals_of(one, other) else ZERO
    second = numbers[1] if sight.hears_totals_of(other, one) else ZERO
    return first, second


def _contest(contest: Contest, pair: tuple[int, int], sight: Sight) -> Contest:
    faces = [face if sight.sees(who) else 1 for who, face in zip(pair, contest.faces, strict=True)]
    return Contest((faces[0], faces[1]), _declared(contest.scores, pair, sight), contest.fugitive_wins)


def _flight(event: Fled, sight: Sight) -> Fled | None:
    """Return the players' version of a flight, or None if the fugitive is unseen and no party member gives chase."""
    by, pursuer = pair = event.action.by, event.action.pursuer
    chased = event.closed is not None
    if not (sight.sees(by) or (chased and sight.knows_numbers_of(pursuer))):
        return None
    both_declare = sight.hears_totals_of(by, pursuer) and sight.hears_totals_of(pursuer, by)
    return Fled(
        action=Flee(by=sight.known_id(by), pursuer=sight.known_id(pursuer), chasing=event.action.chasing),
        speeds=_declared(event.speeds, pair, sight),
        ending=event.ending,
        hold=event.hold and _contest(event.hold, pair, sight),
        notice=event.notice and _contest(event.notice, pair, sight),
        gap=event.gap if sight.sees(by) else None,
        closed=event.closed if both_declare or not chased else ZERO,
        chase=tuple(_contest(each, pair, sight) for each in event.chase),
        let_go=event.let_go,
    )


def _grapple(event: Grappled, sight: Sight) -> Grappled | None:
    """Return the players' version of a grapple, or None if it goes unnoticed, as an unseen enemy's failed grab does."""
    action = event.action
    by, target = pair = action.by, action.target
    if sight.sees(by):
        is_noticed = sight.sees(target) or action.breaking_free or sight.knows_numbers_of(by)
    else:
        is_noticed = sight.sees(target) and event.won and not action.breaking_free
    seen = Grapple(by=sight.known_id(by), target=sight.known_id(target), breaking_free=action.breaking_free)
    return Grappled(seen, _contest(event.contest, pair, sight)) if is_noticed else None


def _check(event: Checked, sight: Sight) -> Checked | None:
    """Return a Combattimenti check without its secret scores, or None if the players see nobody who rolls.

    The result is also None if everyone in view who takes part has an alias, since the skill's name could give them
    away.
    """

    def seen(roll: CheckRoll) -> CheckRoll:
        face = roll.face if sight.sees(roll.who) else 1
        return CheckRoll(sight.known_id(roll.who), face, known_number(sight, roll.who, roll.score), roll.success)

    action, rolls = event.action, tuple(seen(each) for each in event.rolls if sight.sees(each.who))
    if not rolls or not any(map(sight.recognises, event.involved)):
        return None
    opposing, is_partys = event.opposing and seen(event.opposing), any(map(sight.knows_numbers_of, action.who))
    check = Check(
        who=tuple(each.who for each in rolls),
        ability=action.ability,
        modifier=action.modifier if is_partys else 0,
        against=action.against if is_partys else None,
        opponent=opposing.who if opposing else None,
    )
    return Checked(check, rolls, opposing)


def players_event(event: Event, sight: Sight) -> Event | None:
    match event:
        case Attacked():
            return _attack(event, sight)
        case Fled():
            return _flight(event, sight)
        case Grappled():
            return _grapple(event, sight)
        case Checked():
            return _check(event, sight)
        case HoldSet(who=who, hold=hold) if sight.sees(who):
            return HoldSet(who, hold and Hold(sight.known_id(hold.by), hold.cornered))
        case WornSet() if sight.recognises(event.who):
            return WornSet(event.who, event.name, event.worn)
        case CameBack() if sight.sees(event.who):
            return CameBack(event.who)
        # The players are not told when the GM changes an enemy's wounds by hand.
        case WoundsSet() if changes := tuple(each for each in event.changes if sight.knows_numbers_of(each.who)):
            return WoundsSet(changes)
        case InitiativeRolled() if rolls := [each for each in event.rolls if sight.sees(each.who)]:
            seen = (InitiativeRoll(each.who, each.face, known_number(sight, each.who, each.reflexes)) for each in rolls)
            return InitiativeRolled(tuple(seen))
    return None
