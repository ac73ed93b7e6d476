"""This module turns each Fanatic Blood event into `EventFacts`: its blows, healing, dice and so on in shared form."""

from collections.abc import Iterable, Iterator
from itertools import chain

from core.base.i18n import _, pgettext
from core.base.numbers import show, show_term
from core.dice.steps import D100, show_face
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import (
    Attacked,
    Checked,
    Cured,
    Healed,
    HpChanged,
    Inflicted,
    InitiativeRolled,
    Resisting,
    ResistRoll,
    Result,
    SideRoll,
    SkillUsed,
    Strike,
)
from core.games.fanatic_blood.sheet import UNARMED
from core.games.fanatic_blood.text.keywords import ability_label, result_labels, weapon_label
from core.model.events import Event
from core.model.sheets import side_label
from core.wording.event_facts import (
    Blow,
    CheckResult,
    EventFacts,
    Harm,
    RolledDie,
    SkillUse,
    StatusGain,
    StatusOutcome,
    StatusResult,
)


def _d100(who: int, purpose: str, face: int, target: int) -> RolledDie:
    return RolledDie(who, purpose, show_face(D100, face), f"{'≤' if face <= target else '>'} {show(target)}")


def _resist_dice(rolls: Iterable[ResistRoll]) -> list[RolledDie]:
    return [
        _d100(roll.who, pgettext("a die", "resist {status}").format(status=roll.status), roll.face, roll.target)
        for roll in rolls
    ]


def _strike_dice(strike: Strike, by: int) -> Iterator[RolledDie]:
    terms = strike.terms
    yield _d100(by, pgettext("a die", "attack"), strike.attack_roll, terms.hit_target)
    if strike.defence_roll is not None:
        parries = terms.covered or strike.defence_roll > terms.evade_target
        target = terms.parry_target if parries else terms.evade_target
        yield _d100(terms.target, pgettext("a die", "defence"), strike.defence_roll, target)
    if strike.resist_roll is not None:
        yield _d100(terms.target, pgettext("a die", "resist"), strike.resist_roll, terms.resist_target)


def _initiative_die(roll: SideRoll) -> RolledDie:
    bonus = show_term(roll.bonus) if roll.bonus else ""
    return RolledDie(side_label(roll.side), pgettext("a die", "initiative"), str(roll.face), bonus)


def weapon_phrase(event: Attacked) -> str | None:
    """Return the phrase of an attack's weapon. That of the built-in unarmed attack is in the reader's language."""
    return _("an unarmed blow") if event.weapon_name == UNARMED else event.weapon_phrase


def _blows(event: Attacked) -> list[Blow]:
    weapon, labels = weapon_label(event.weapon_name), result_labels()
    return [
        Blow(
            by=event.actor,
            target=strike.terms.target,
            weapon=weapon,
            faces=tuple(
                face for face in (strike.attack_roll, strike.defence_roll, strike.resist_roll) if face is not None
            ),
            result=labels[strike.result],
            location=strike.landing.location if strike.landing else None,
            damage=strike.damage,
            critical=strike.result is Result.CRITICAL,
            fumble=strike.result is Result.FUMBLE,
            parried=strike.result is Result.PARRIED,
        )
        for strike in event.strikes
    ]


def _status_results(event: Attacked | SkillUsed) -> Iterator[StatusResult]:
    for each in event.consequences:
        if isinstance(each, Inflicted):
            outcome = StatusOutcome.TAKES_HOLD if each.took_hold else StatusOutcome.RESISTED
            yield StatusResult(each.who, each.status.name, outcome)
        elif isinstance(each, Cured):
            yield from (StatusResult(each.who, status, StatusOutcome.ENDS) for status in each.lifted)


def _resisting_facts(event: Resisting) -> EventFacts:
    passed = StatusOutcome.RESISTED if event.given else StatusOutcome.ENDS
    failed = StatusOutcome.TAKES_HOLD if event.given else StatusOutcome.PERSISTS
    results = [StatusResult(each.who, each.status, passed if each.resisted else failed) for each in event.rolls]
    return EventFacts(status_results=results, dice=lambda: _resist_dice(event.rolls))


def _effect_facts(event: Attacked | SkillUsed) -> EventFacts:
    """Return the healing, the statuses and the resist rolls that the effects of an attack or a skill led to."""
    if not event.consequences:
        return EventFacts()
    healed = [each for each in event.consequences if isinstance(each, Healed)]
    inflicted = [each for each in event.consequences if isinstance(each, Inflicted)]
    return EventFacts(
        harms=[Harm(each.who, each.before - each.after, event.actor, heals=True) for each in healed],
        statuses_gained=[StatusGain(event.actor, each.who, each.status.name) for each in inflicted if each.took_hold],
        status_results=list(_status_results(event)),
        dice=lambda: _resist_dice(each.roll for each in inflicted if each.roll),
    )


def _attack_facts(event: Attacked) -> EventFacts:
    action, effects = event.action, _effect_facts(event)
    return effects._replace(
        blows=_blows(event),
        skills_used=[SkillUse(each.skill.owner, each.name) for each in action.modifiers if each.skill and each.name],
        dice=lambda: chain(*(_strike_dice(strike, action.by) for strike in event.strikes), effects.dice()),
        is_override=bool(action.overrule_range or action.overrule_cost or action.location or action.overruled_damage),
    )


def facts(event: Event) -> EventFacts:
    match event:
        case Attacked():
            return _attack_facts(event)
        case SkillUsed():
            used = [SkillUse(event.by, event.skill_name)]
            return _effect_facts(event)._replace(skills_used=used, is_override=event.overrule_cost)
        case HpChanged():
            heals = event.cause is Cause.HEALING or event.amount < 0
            harms = [Harm(each.who, each.before - each.after, heals=heals) for each in event.changes]
            return EventFacts(harms=harms, is_override=event.cause is Cause.SET)
        case Checked():
            ability = ability_label(event.action.ability)
            return EventFacts(
                checks=[CheckResult(each.who, ability, each.success) for each in event.rolls],
                dice=lambda: [_d100(each.who, ability, each.face, each.target) for each in event.rolls],
            )
        case Resisting():
            return _resisting_facts(event)
        case InitiativeRolled():
            return EventFacts(dice=lambda: [_initiative_die(each) for each in event.rolls])
    return EventFacts()
