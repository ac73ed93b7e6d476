"""This module turns each Combattimenti event into `EventFacts`: its blow, wounds, checks and dice in shared form."""

from collections.abc import Iterator

from msgspec.structs import astuple

from core.base.i18n import pgettext
from core.base.numbers import Number, show, show_term
from core.games.combattimenti.events import (
    Attacked,
    Checked,
    Contest,
    Fled,
    Grappled,
    InitiativeRolled,
    Result,
    WoundsSet,
)
from core.games.combattimenti.text.labels import ability_label, result_labels
from core.model.events import Event
from core.wording.event_facts import Blow, CheckResult, EventFacts, Harm, RolledDie


def _d20(who: int, purpose: str, face: int, score: Number) -> RolledDie:
    return RolledDie(who, purpose, str(face), show_term(score) if score else "")


def _attack_dice(event: Attacked) -> Iterator[RolledDie]:
    by, target, faces, terms = event.action.by, event.action.target, event.faces, event.terms
    if faces.precision is not None:
        yield _d20(by, pgettext("a die", "precision"), faces.precision, (event.precision or 0) - faces.precision)
    force = _d20(by, pgettext("a die", "force"), faces.force, terms.skill + terms.modifier("skill"))
    with_speed = pgettext("a die", "force (at {speed} m/s)").format(speed=show(terms.speed))
    yield force._replace(purpose_with_numbers=with_speed)
    if faces.reflex is not None:
        yield _d20(target, pgettext("a die", "reflexes"), faces.reflex, event.reflex - faces.reflex)
    if faces.toughness is not None:
        toughness = terms.toughness + terms.modifier("toughness")
        yield _d20(target, pgettext("a die", "toughness"), faces.toughness, toughness)


def _contest_dice(event: Fled | Grappled) -> Iterator[RolledDie]:
    agility = pgettext("a die", "agility")
    named: list[tuple[str, Contest | None]]
    if isinstance(event, Fled):
        named = [(agility, event.hold), (pgettext("a die", "reflexes"), event.notice)]
        named += ((pgettext("a die", "chase"), contest) for contest in event.chase)
    else:
        named = [(agility, event.contest)]
    for purpose, contest in named:
        if contest:
            for who, face, score in zip(event.involved, contest.faces, contest.scores, strict=True):
                yield _d20(who, purpose, face, score)


def _attack_facts(event: Attacked) -> EventFacts:
    action = event.action
    blow = Blow(
        by=action.by,
        target=action.target,
        weapon=event.weapon_name,
        faces=tuple(face for face in astuple(event.faces) if face is not None),
        result=result_labels()[event.result],
        location=action.location if event.result is not Result.DODGED or event.damage else None,
        damage=event.damage,
        parried=event.result is Result.PARRIED,
    )
    return EventFacts(
        blows=[blow],
        harms=[Harm(action.by, event.recoil.damage)] if event.recoil else [],
        dice=lambda: _attack_dice(event),
        is_override=action.overruled_damage is not None or action.overrule_cost,
    )


def _check_facts(event: Checked) -> EventFacts:
    ability, opposing = ability_label(event.action.ability), event.opposing
    dice = [_d20(opposing.who, ability, opposing.face, opposing.score)] if opposing else []
    dice += (_d20(each.who, ability, each.face, each.score + event.action.modifier) for each in event.rolls)
    return EventFacts(checks=[CheckResult(each.who, ability, each.success) for each in event.rolls], dice=lambda: dice)


def facts(event: Event) -> EventFacts:
    match event:
        case Attacked():
            return _attack_facts(event)
        case Checked():
            return _check_facts(event)
        case Fled() | Grappled():
            return EventFacts(dice=lambda: _contest_dice(event))
        case WoundsSet():
            return EventFacts(harms=[Harm(each.who, each.after - each.before) for each in event.changes])
        case InitiativeRolled():
            purpose = pgettext("a die", "initiative")
            return EventFacts(dice=lambda: [_d20(each.who, purpose, each.face, each.reflexes) for each in event.rolls])
    return EventFacts()
