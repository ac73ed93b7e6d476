"""This module words Combattimenti's events as verdicts to read aloud."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.base.i18n import _, listed, pgettext
from core.base.numbers import Number, show
from core.games.combattimenti.events import (
    Attacked,
    CameBack,
    Ending,
    Fled,
    Grappled,
    HoldSet,
    InitiativeRolled,
    Result,
    WornSet,
    WoundsSet,
)
from core.games.combattimenti.scene import Moment
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.text import labels, log, unseen
from core.games.combattimenti.text.facts import facts
from core.games.combattimenti.text.flight_sentences import Runners
from core.games.combattimenti.text.labels import damage_text, has_bone, wound_phrase, wound_title
from core.model.events import Event
from core.model.sight import UNSEEN
from core.wording import verdicts
from core.wording.event_facts import Blow
from core.wording.phrases import names_by_mob
from core.wording.verdicts import DamageWords, Verdict
from core.wording.view_models import Tone


def _wound(moment: Moment, who: int, location: str) -> Number:
    return moment.after[who].sheet.wound_at(location)


def _aftermath(moment: Moment, who: int, blows: Sequence[Blow]) -> str:
    (location, *others) = {each.location for each in blows}
    if others or location is None or not any(each.damage for each in blows):
        return ""
    wound = _wound(moment, who, location)
    fresh = not moment.before[who].sheet.wound_at(location)
    template = _("That is {wound}.") if fresh else _("That makes {total} there: {wound}.")
    return template.format(total=damage_text(wound), wound=wound_phrase(moment.after.rules.tier(wound), location))


def damage_words(moment: Moment) -> DamageWords:
    return DamageWords(damage_text, lambda who: labels.health(moment.after, who).band, partial(_aftermath, moment))


def _openings(event: Attacked, moment: Moment) -> Iterator[str]:
    action, terms = event.action, event.terms
    name = moment.name(action.by)
    if action.counter:
        yield _("{name} strikes back.").format(name=name)
    if terms.running:
        yield _("{name} attacks at a run.").format(name=name)
    if terms.kind is Kind.RANGED and action.distance > 1:
        template = _("{name} shoots from {distance} m.") if terms.shoots else _("{name} throws from {distance} m.")
        yield template.format(name=name, distance=show(action.distance))


def _wound_verdict(event: Attacked, moment: Moment, sentences: list[str]) -> Verdict:
    who, location, rules = event.action.target, event.action.location, moment.after.rules
    wound = _wound(moment, who, location)
    tier = rules.tier(wound)
    template = (
        _("It does {damage} damage: {wound}.")
        if wound == event.damage
        else _("It does {damage} damage, {total} there in all: {wound}.")
    )
    sentences.append(
        template.format(damage=damage_text(event.damage), total=damage_text(wound), wound=wound_phrase(tier, location))
    )
    if wound < rules.fracture <= wound + event.damage:
        broken = _("Another such blow there could mean a fracture.")
        sentences.append(broken if has_bone(location) else _("Another such blow there could mean a critical wound."))
    headline = pgettext("headline", "{wound} {where}: {total}").format(
        wound=wound_title(tier, location), where=moment.body(who).where(location), total=damage_text(wound)
    )
    return Verdict(headline, sentences, Tone.HARM)


def _blow_verdict(event: Attacked, moment: Moment) -> Verdict:
    (blow,), who = facts(event).blows, event.action.target
    if who == UNSEEN:
        return verdicts.blow_at_the_unseen(blow, moment)
    where, known = moment.body(who).where(event.action.location), moment.shows_numbers_of(who)
    headline, sentence = {
        Result.DODGED: (pgettext("headline", "Dodged"), verdicts.dodge_sentence),
        Result.PARRIED: (pgettext("headline", "Parried hit {where}"), verdicts.parry_sentence),
        Result.HIT: (pgettext("headline", "Hit {where}"), verdicts.hit_sentence),
    }[event.result]
    headline, sentences = headline.format(where=where), [*_openings(event, moment), sentence(blow, moment)]
    if known and event.damage:
        return _wound_verdict(event, moment, sentences)
    if event.result is Result.DODGED:
        return Verdict(headline, sentences, Tone.QUIET)
    if known:
        headline = pgettext("headline", "{result}: no damage").format(result=headline)
        return Verdict(headline, [*sentences, _("It does no damage.")], Tone.QUIET)
    look = verdicts.enemy_condition_sentence(moment, who, labels.health(moment.after, who).band)
    return Verdict(headline, [*sentences, look], Tone.HARM)


def _attack_verdict(event: Attacked, moment: Moment) -> Verdict:
    told, by = _blow_verdict(event, moment), event.action.by
    if event.recoil is None:
        return told
    recoil = _("The recoil does {name} {damage} damage {where}.").format(
        name=moment.name(by), damage=damage_text(event.recoil.damage), where=moment.body(by).where(event.recoil.limb)
    )
    return told._replace(effects=[recoil])


def _flight_verdict(event: Fled, moment: Moment) -> Verdict:
    armed = moment.before[event.action.pursuer].sheet.missile is not None
    runners = Runners(moment.name(event.action.by), moment.name(event.action.pursuer), armed)
    headline = {
        Ending.HELD: pgettext("headline", "{name} cannot get away"),
        Ending.AWAY: pgettext("headline", "{name} is {gap} m away"),
        Ending.CAUGHT: pgettext("headline", "{pursuer} catches {name}"),
        Ending.ESCAPED: pgettext("headline", "{name} escapes"),
    }[event.ending]
    return Verdict(runners.say(headline, event.gap), list(runners.whole(event)), Tone.NOTABLE)


def _grapple_verdict(event: Grappled, moment: Moment) -> Verdict:
    pair = Runners(moment.name(event.action.by), moment.name(event.action.target))
    tone = Tone.NOTABLE if event.won else Tone.QUIET
    if event.action.breaking_free:
        headline = (
            pgettext("headline", "{name} breaks free") if event.won else pgettext("headline", "{name} cannot get away")
        )
        return Verdict(pair.say(headline), [pair.struggle(free=event.won)], tone)
    if event.won:
        headline = log.hold_text(pair.pursuer, pair.fugitive, cornered=False)
        template = _("{name} gets a grip on {other}, who has to break free before running.")
    else:
        headline, template = pgettext("headline", "The grab fails"), _("{name} grabs at {other}, who slips out of it.")
    return Verdict(headline, [template.format(name=pair.fugitive, other=pair.pursuer)], tone)


def _hold_verdict(event: HoldSet, moment: Moment) -> Verdict:
    name = moment.name(event.who)
    if event.hold is None:
        return Verdict(_("{name} is free").format(name=name), [_("Nothing holds {name} now.").format(name=name)])
    holder, cornered = moment.name(event.hold.by), event.hold.cornered
    template = _("{holder} has {name} cornered.") if cornered else _("{holder} has a grip on {name}.")
    return Verdict(
        log.hold_text(name, holder, cornered=cornered), [template.format(holder=holder, name=name)], Tone.NOTABLE
    )


def _wounds_verdict(event: WoundsSet, moment: Moment) -> Verdict | None:
    changes = event.changes
    sentences = []
    for change in changes:
        template = (
            _("{name}’s wound {where} goes from {before} to {after}: {wound}.")
            if change.after
            else _("{name}’s wound {where} is healed.")
        )
        sentences.append(
            template.format(
                name=moment.name(change.who),
                where=moment.body(change.who).where(change.location),
                before=damage_text(change.before),
                after=damage_text(change.after),
                wound=wound_phrase(moment.after.rules.tier(change.after), change.location),
            )
        )
    worse = any(each.after > each.before for each in changes)
    headline = pgettext("headline", "Damage") if worse else pgettext("headline", "Healing")
    return Verdict(headline, sentences, Tone.HARM if worse else Tone.GOOD) if sentences else None


def _initiative_verdict(event: InitiativeRolled, moment: Moment) -> Verdict | None:
    """Return the verdict that announces the turn order, or None for a newcomer's roll, which is not worth telling."""
    rolled = {each.who for each in event.rolls}
    order = [moment.combatant(who) for who in moment.after.fight.round_state.order if who in rolled]
    if len(order) < 2 or moment.before.fight.round_state.order:
        return None
    first = names_by_mob(order, lambda names: next(iter(names)))
    sentence = _("The order is: {names}.").format(names=names_by_mob(order, listed))
    return Verdict(pgettext("headline", "First to act: {first}").format(first=first), [sentence])


def verdict(event: Event, moment: Moment) -> Verdict | None:
    match event:
        case WoundsSet():
            return _wounds_verdict(event, moment)
        case InitiativeRolled():
            return _initiative_verdict(event, moment)
        case Attacked():
            return _attack_verdict(event, moment)
        case _ if UNSEEN in event.involved:
            return unseen.unseen_verdict(event, moment)
        case Fled():
            return _flight_verdict(event, moment)
        case Grappled():
            return _grapple_verdict(event, moment)
        case HoldSet():
            return _hold_verdict(event, moment)
        case WornSet():
            template = _("{name} now wears the {gear}.") if event.worn else _("{name} is now without the {gear}.")
            return Verdict(event.name, [template.format(name=moment.name(event.who), gear=event.name)])
        case CameBack():
            name = moment.name(event.who)
            return Verdict(
                _("{name} comes back").format(name=name), [_("{name} is within reach again.").format(name=name)]
            )
    return None
