"""This module copies Fanatic Blood's sheets and events without what is secret from the players.

A secret number, such as an enemy's score, is replaced with a dummy, which is usually 0.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from core.base.i18n import _
from core.base.values import replace
from core.games.fanatic_blood.actions import Aim, AttackAction, Cause, Check
from core.games.fanatic_blood.effects import Cure
from core.games.fanatic_blood.events import (
    Attacked,
    Checked,
    CheckRoll,
    Consequence,
    Cured,
    Healed,
    HpChange,
    HpChanged,
    Inflicted,
    InitiativeRolled,
    Landing,
    LongActionSet,
    Refilled,
    Resisting,
    ResistRoll,
    Result,
    SideRoll,
    SkillUsed,
    Strike,
    Terms,
)
from core.games.fanatic_blood.keywords import Modifiable
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.scene import RoundState, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.status import Status
from core.model.bodies import BodyPlan
from core.model.events import Event
from core.model.fight import AnyCombatant
from core.model.sheets import PARTY
from core.model.sight import Sight, known_number, known_phrase
from core.wording.view_models import HealthBand


def players_sheet(scene: Scene, name: str, body: BodyPlan, squares_across: int, band: HealthBand) -> Sheet:
    left = {HealthBand.UNHURT: 3, HealthBand.HURT: 2, HealthBand.BADLY_HURT: 1}[band]
    return Sheet(name=name, body=body.id, footprint=squares_across, hp=3, hp_now=left)


def players_round_state(scene: Scene, seen: Mapping[int, AnyCombatant]) -> RoundState:
    busy = scene.fight.round_state.long_actions
    return RoundState(long_actions={who: each for who, each in busy.items() if who in seen and seen[who].in_party})


def _modifiers(terms: Terms, scores: Collection[Modifiable], skills: Collection[str | None]) -> Iterator[Modifier]:
    """Yield a strike's modifiers to these scores. Only those named after one of the known `skills` keep their name."""
    for each in terms.modifiers:
        if values := {score: amount for score, amount in each.values.items() if score in scores}:
            yield Modifier(name=each.name if each.name in skills else None, values=values, strike=each.strike)


def _terms(terms: Terms, by: int, skills: Collection[str | None], sight: Sight) -> Terms:
    """Return a strike's terms with the party's own sums, and with the totals that an enemy declares against them."""
    target, scores = terms.target, list[Modifiable]()
    defenders = partial(known_number, sight, target)
    hit_target = terms.hit_target if sight.hears_totals_of(by, target) else 0
    seen = Terms(
        target=sight.known_id(target),
        accuracy=hit_target,
        hit_target=hit_target,
        evade=0,
        evade_target=defenders(terms.evade_target),
        parry=0,
        parry_target=defenders(terms.parry_target),
        resist_target=defenders(terms.resist_target),
        power=0,
        covered=None if terms.covered is None else sight.known_id(terms.covered),
    )
    # The sum would tell how far away an unseen target is.
    if sight.knows_numbers_of(by) and sight.sees(target):
        scores += ["accuracy"]
        seen = replace(
            seen,
            accuracy=terms.accuracy,
            distance_penalty=terms.distance_penalty,
            accuracy_divisor=terms.accuracy_divisor,
        )
    if sight.knows_numbers_of(target) and sight.sees(by):
        scores += ["evade", "parry", "resist", "location", "armour"]
        seen = replace(
            seen,
            evade=terms.evade,
            evade_divisor=terms.evade_divisor,
            parry=terms.parry,
            power=terms.power + terms.modifier("power"),
            size_shift=terms.size_shift,
            called=terms.called,
            helpless=terms.helpless and sight.name_of_existing_status(target, terms.helpless),
        )
    return replace(seen, modifiers=tuple(_modifiers(terms, scores, skills)))


def _strike(strike: Strike, by: int, skills: Collection[str | None], sight: Sight) -> Strike:
    target, result, landing = strike.terms.target, strike.result, strike.landing
    if landing and not (sight.knows_numbers_of(target) and sight.sees(by)):
        location = sight.location(target, landing.location)
        landing = Landing(location=location, damage=known_number(sight, target, landing.damage))
    return Strike(
        _terms(strike.terms, by, skills, sight),
        # A critical would reveal the attacker's die, so an unseen attacker's critical is shown as a plain hit.
        Result.HIT if result is Result.CRITICAL and not sight.sees(by) else result,
        strike.attack_roll if sight.sees(by) else 0,
        strike.defence_roll if sight.sees(target) else None,
        strike.resist_roll if sight.sees(target) else None,
        landing,
        strike.overruled_damage if sight.knows_numbers_of(target) else None,
    )


def _resist_roll(roll: ResistRoll, status: str, sight: Sight) -> ResistRoll:
    target = known_number(sight, roll.who, roll.target)
    return ResistRoll(roll.who, status, 0, 1, 0, target, roll.face, roll.resisted)


def _consequences(consequences: Iterable[Consequence], by: int, sight: Sight) -> Iterator[Consequence]:
    """Yield the healing, cures and statuses that the players notice.

    If the actor is unseen, the players notice only what happens to the party.
    """
    for each in consequences:
        who, known = each.who, sight.knows_numbers_of(each.who)
        if not (known or (sight.sees(who) and sight.sees(by))):
            continue
        match each:
            case Healed():
                yield each if known else Healed(who, 0, 0, 0, each.by_draining)
            case Refilled() if known:
                yield each
            case Cured():
                lifted = tuple(filter(None, (sight.name_of_existing_status(who, name) for name in each.lifted)))
                yield from [Cured(who, Cure(), lifted)] if lifted or known else ()
            case Inflicted() if name := sight.name_of_given(who, each.status):
                # The players' status keeps only its name, its phrase and whether it is harmful, for the verdict's tone.
                status = Status(name=name, phrase=known_phrase(each.status, name), strength=int(each.status.harmful))
                yield Inflicted(who, status, each.roll and _resist_roll(each.roll, name, sight))


def _attack(event: Attacked, sight: Sight) -> Attacked | None:
    by, named = event.action.by, sight.recognises(event.action.by)
    skills = [each for each in event.action.modifiers if each.skill and sight.recognises(each.skill.owner)]
    partys_reactions = {each.strike for each in skills if each.skill and sight.knows_numbers_of(each.skill.owner)}

    def is_noticed(number: int, strike: Strike) -> bool:
        affects_target = strike.landing or (strike.damage and sight.knows_numbers_of(strike.terms.target))
        in_view = sight.sees(strike.terms.target) and (sight.sees(by) or affects_target or number in partys_reactions)
        return bool(sight.knows_numbers_of(by) or in_view)

    names = {each.name for each in skills}
    strikes = [
        _strike(each, by, names, sight) for number, each in enumerate(event.strikes, 1) if is_noticed(number, each)
    ]
    if not strikes:
        return None
    action = AttackAction(
        by=sight.known_id(by),
        weapon=0,
        aims=tuple(Aim(each.terms.target) for each in strikes),
        volley=event.action.volley and named,
        modifiers=tuple(Modifier(name=each.name, skill=each.skill) for each in skills),
    )
    consequences = tuple(_consequences(event.consequences, by, sight))
    weapon, phrase, skill = (event.weapon_name, event.weapon_phrase, event.skill_name) if named else ("", None, None)
    return Attacked(action, weapon, event.kind, tuple(strikes), consequences, skill_name=skill, weapon_phrase=phrase)


def _hit_points(changes: Iterable[HpChange], sight: Sight) -> tuple[HpChange, ...]:
    seen = (each for each in changes if sight.sees(each.who))
    return tuple(each if sight.knows_numbers_of(each.who) else HpChange(each.who, 0, 0) for each in seen)


def _skill(event: SkillUsed, sight: Sight) -> SkillUsed | None:
    by, consequences = event.by, tuple(_consequences(event.consequences, event.by, sight))
    if not (sight.sees(by) or consequences):
        return None
    targets = event.targets if sight.knows_numbers_of(by) else filter(sight.sees, event.targets)
    skill, name = (event.skill, event.skill_name) if sight.recognises(by) else (0, "")
    seen_targets = tuple(dict.fromkeys(map(sight.known_id, targets)))
    return SkillUsed(sight.known_id(by), skill, name, seen_targets, consequences=consequences)


def _hit_points_changed(event: HpChanged, sight: Sight) -> HpChanged | None:
    """Return the players' version of a change of hit points, or None if they are not told of it.

    The players are not told when the GM sets an enemy's hit points by hand, or when a secret status causes the change.
    """
    changes = _hit_points(event.changes, sight)
    if event.cause is Cause.SET:
        changes = tuple(each for each in changes if sight.knows_numbers_of(each.who))
    status = event.status and changes and sight.name_of_existing_status(changes[0].who, event.status)
    if not changes or (event.status and not status):
        return None
    # Where the amount is secret, its sign is kept so that harm can be told from healing.
    amount = (
        event.amount if any(sight.knows_numbers_of(each.who) for each in changes) else max(min(event.amount, 1), -1)
    )
    return HpChanged(event.cause, amount, changes, status or None)


def _resisting(event: Resisting, sight: Sight) -> Resisting | None:
    def name(roll: ResistRoll) -> str | None:
        return (
            sight.name_of_given(roll.who, event.given)
            if event.given
            else sight.name_of_existing_status(roll.who, roll.status)
        )

    rolls = tuple(_resist_roll(each, status, sight) for each in event.rolls if (status := name(each)))
    if not rolls:
        return None
    known_as = rolls[0].status
    return Resisting(rolls, event.given and Status(name=known_as, phrase=known_phrase(event.given, known_as)))


def _check(event: Checked, sight: Sight) -> Checked | None:
    """Return a Fanatic Blood check without its secret scores and its unseen rollers.

    Return None unless someone who rolls is in view with no alias, since the ability's name could give them away.
    """
    if not any(map(sight.recognises, event.involved)):
        return None
    rolls = tuple(
        each if sight.knows_numbers_of(each.who) else CheckRoll(each.who, 0, 0, each.face, each.success)
        for each in event.rolls
        if sight.sees(each.who)
    )
    return Checked(Check(who=tuple(each.who for each in rolls), ability=event.action.ability), rolls)


def _initiative(event: InitiativeRolled, sight: Sight) -> InitiativeRolled | None:
    """Return the players' version of an initiative roll.

    Return None while the players see only one side, since the roll would tell them that there is another.
    """
    names = {side: name for side in event.order if (name := sight.side_name(side))}
    if len(names) < 2:
        return None
    seen = (each for each in event.rolls if each.side in names)
    rolls = tuple(SideRoll(names[each.side], each.face, each.bonus if each.side == PARTY else 0) for each in seen)
    order = tuple(names.values())
    return InitiativeRolled(rolls, names.get(event.winner, order[0]), order)


def players_event(event: Event, sight: Sight) -> Event | None:
    match event:
        case Attacked():
            return _attack(event, sight)
        case SkillUsed():
            return _skill(event, sight)
        case HpChanged():
            return _hit_points_changed(event, sight)
        case Resisting():
            return _resisting(event, sight)
        case Checked():
            return _check(event, sight)
        case InitiativeRolled():
            return _initiative(event, sight)
        case LongActionSet() if sight.sees(event.who):
            rounds = event.rounds if sight.knows_numbers_of(event.who) else min(event.rounds, 1)
            return LongActionSet(event.who, event.name if sight.recognises(event.who) else _("Long action"), rounds)
    return None
