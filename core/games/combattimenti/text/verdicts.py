"""This module words Combattimenti's events as verdicts to read aloud."""

from collections.abc import Sequence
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
    WoundChange,
    WoundsSet,
)
from core.games.combattimenti.house_rules import Tier
from core.games.combattimenti.scene import Moment
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.text import labels, log, unseen
from core.games.combattimenti.text.facts import facts
from core.games.combattimenti.text.flight_sentences import Runners
from core.games.combattimenti.text.labels import can_fracture, damage_text, wound_phrase, wound_title
from core.model.events import Event
from core.model.fight import by_mob
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow
from core.wording.grammar import fill
from core.wording.harm import DamageWords
from core.wording.nouns import Cast, means, named, quoted, thing
from core.wording.phrases import names_by_mob
from core.wording.sentences import but, say
from core.wording.single_blows import SingleBlow
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone


def _wound(moment: Moment, who: int, location: str) -> Number:
    return moment.after[who].sheet.wound_at(location)


def _percentage(amount: Number) -> str:
    """Return damage or a wound as text for a sentence, where an amount that rounds to 0% would contradict the words."""
    if damage_text(amount) == damage_text(0):
        return _("less than 1%")
    return fill(pgettext("a percentage in a sentence", "{amount}"), amount=damage_text(amount))


def _damage_phrase(amount: Number) -> str:
    return fill(pgettext("a percentage", "{amount} damage"), amount=_percentage(amount))


def _wound_remark(moment: Moment, who: int, location: str) -> str:
    """Return the words in brackets that follow the damage to a location, and say what wound is there now."""
    wound = _wound(moment, who, location)
    tier = moment.after.rules.tier(wound)
    described = _("too little for a wound") if tier is Tier.NONE else wound_phrase(tier, location)
    had_one = moment.before[who].sheet.wound_at(location)
    template = (
        _(" (bringing the total there to {total}: {wound})") if had_one else pgettext("after the damage", " ({wound})")
    )
    return fill(template, total=_percentage(wound), wound=described)


def _wound_of_blows(moment: Moment, who: int, blows: Sequence[Blow]) -> str:
    (location, *others) = {each.location for each in blows}
    return "" if others or location is None else _wound_remark(moment, who, location)


def _warning(moment: Moment, who: int, blows: Sequence[Blow]) -> str:
    """Return a sentence that warns if a single blow, repeated, would bring its wound to the worst tier, or else ""."""
    if (location := blows[0].location) is None:
        return ""
    wound = _wound(moment, who, location)
    if not wound < moment.after.rules.fracture <= wound + blows[0].damage:
        return ""
    if can_fracture(location):
        return _("Another such blow there could mean a fracture.")
    return _("Another such blow there could mean a critical wound.")


def damage_words(moment: Moment) -> DamageWords:
    return DamageWords(
        amount=damage_text,
        damage=_damage_phrase,
        band=lambda who: labels.health(moment.after, who).band,
        wound=partial(_wound_of_blows, moment),
        aftermath=lambda _who, _blows: "",
    )


def _opening(event: Attacked, moment: Moment, weapon: str) -> list[str]:
    """Return the sentences that tell a counterattack or an attack from afar, with its weapon. Others have none."""
    action, terms, name = event.action, event.terms, named(moment, event.action.by)
    if terms.kind is not Kind.RANGED or action.distance <= 1:
        return [say(_("{name} strikes back{means}."), name=name, means=weapon)] if action.counter else []
    if action.counter:
        template = _("{name} strikes back{means} from {distance} m away.")
    elif terms.shoots:
        template = _("{name} shoots{means} from {distance} m away.")
    elif event.weapon_phrase:
        template = _("{name} throws {weapon} from {distance} m away.")
    else:
        template = _("{name} attacks{means} from {distance} m away.")
    thrown = thing(event.weapon_name, event.weapon_phrase)
    return [say(template, name=name, means=weapon, weapon=thrown, distance=show(action.distance))]


def _blow_verdict(event: Attacked, moment: Moment) -> Verdict:
    (blow,), who, location = facts(event).blows, event.action.target, event.action.location
    weapon = means(blow.weapon, event.weapon_phrase)
    if who == UNSEEN:
        return SingleBlow(blow, moment, damage_words(moment), weapon).at_the_unseen()
    words = damage_words(moment)._replace(aftermath=partial(_warning, moment))
    single = SingleBlow(blow, moment, words, weapon, _opening(event, moment, weapon))
    sentences = single.dodged() if event.result is Result.DODGED else single.landed()
    known = moment.shows_numbers_of(who)
    if known and event.damage:
        wound = _wound(moment, who, location)
        title, where = wound_title(moment.after.rules.tier(wound), location), moment.body(who).where(location)
        template = pgettext("headline", "{wound} {where}: {total}")
        return Verdict(say(template, wound=title, where=where, total=damage_text(wound)), sentences, Tone.HARM)
    if event.result is Result.DODGED:
        return Verdict(pgettext("headline", "Dodged"), sentences, Tone.QUIET)
    headline = single.say(
        pgettext("headline", "Parried hit {where}") if blow.parried else pgettext("headline", "Hit {where}")
    )
    if known:
        return Verdict(say(pgettext("headline", "{result}: no damage"), result=headline), sentences, Tone.QUIET)
    return Verdict(headline, sentences, Tone.HARM)


def _attack_verdict(event: Attacked, moment: Moment) -> Verdict:
    told, by = _blow_verdict(event, moment), event.action.by
    if event.terms.running:
        told = told._replace(sentences=[say(_("{name} breaks into a run."), name=named(moment, by)), *told.sentences])
    if event.recoil is None:
        return told
    damage, where = _damage_phrase(event.recoil.damage), moment.body(by).where(event.recoil.limb)
    recoil = say(
        _("The impact jars {name}, who takes {damage} {where}."), name=named(moment, by), damage=damage, where=where
    )
    return told._replace(effects=[recoil])


def _flight_verdict(event: Fled, moment: Moment) -> Verdict:
    armed = moment.before[event.action.pursuer].sheet.missile is not None
    runners = Runners(named(moment, event.action.by), named(moment, event.action.pursuer), armed)
    headline = {
        Ending.HELD: pgettext("headline", "{name} cannot get away"),
        Ending.AWAY: pgettext("headline", "{name} is {gap} m away"),
        Ending.CAUGHT: pgettext("headline", "{pursuer} catches {name}"),
        Ending.ESCAPED: pgettext("headline", "{name} escapes"),
    }[event.ending]
    return Verdict(runners.say(headline, event.gap), list(runners.whole(event)), Tone.NOTABLE)


def _grapple_verdict(event: Grappled, moment: Moment) -> Verdict:
    by, target = event.action.by, event.action.target
    name, other = named(moment, by), named(moment, target)
    if event.action.breaking_free:
        pair = Runners(name, other)
        headline = (
            pgettext("headline", "{name} breaks free") if event.won else pgettext("headline", "{name} cannot get away")
        )
        return Verdict(pair.say(headline), [pair.struggle(free=event.won)], Tone.NOTABLE if event.won else Tone.QUIET)
    if event.won:
        sentence = say(_("{name} grabs {other}, who cannot run without first breaking free."), name=name, other=other)
        return Verdict(log.hold_text(moment.name(target), moment.name(by), cornered=False), [sentence], Tone.NOTABLE)
    attempt = pgettext("from any of {name} {other}", "{name} tries to seize {other}.")
    sentences = [say(attempt, name=name, other=other), but(_("{name} slips away."), name=other)]
    return Verdict(pgettext("headline", "The grab fails"), sentences, Tone.QUIET)


def _hold_verdict(event: HoldSet, moment: Moment) -> Verdict:
    name = named(moment, event.who)
    if event.hold is None:
        return Verdict(
            say(_("{name} is free"), name=moment.name(event.who)), [say(_("{name} can move again."), name=name)]
        )
    by, cornered = event.hold.by, event.hold.cornered
    template = _("{holder} has {name} cornered.") if cornered else _("{holder} has a grip on {name}.")
    headline = log.hold_text(moment.name(event.who), moment.name(by), cornered=cornered)
    return Verdict(headline, [say(template, holder=named(moment, by), name=name)], Tone.NOTABLE)


def _wound_change_sentence(change: WoundChange, moment: Moment) -> str:
    name, where = named(moment, change.who), moment.body(change.who).where(change.location)
    if change.after > change.before:
        damage, wound = _damage_phrase(change.after - change.before), _wound_remark(moment, change.who, change.location)
        return say(_("{name} takes {damage} {where}{wound}."), name=name, damage=damage, where=where, wound=wound)
    if not change.after:
        return say(_("{name} recovers from the wound {where}."), name=name, where=where)
    template = _("{name} recovers in part from the wound {where} (from {before} to {after}).")
    return say(template, name=name, where=where, before=_percentage(change.before), after=_percentage(change.after))


def _wounds_verdict(event: WoundsSet, moment: Moment) -> Verdict | None:
    sentences = [_wound_change_sentence(each, moment) for each in event.changes if each.after != each.before]
    worse = any(each.after > each.before for each in event.changes)
    headline = pgettext("headline", "Damage") if worse else pgettext("headline", "Healing")
    return Verdict(headline, sentences, Tone.HARM if worse else Tone.GOOD) if sentences else None


def _initiative_verdict(event: InitiativeRolled, moment: Moment) -> Verdict | None:
    """Return the verdict that announces the turn order, or None for a newcomer's roll, which is not worth telling."""
    rolled = {each.who for each in event.rolls}
    order = [moment.combatant(who) for who in moment.after.fight.round_state.order if who in rolled]
    if len(order) < 2 or moment.before.fight.round_state.order:
        return None
    first = names_by_mob(order, lambda names: next(iter(names)))
    cast = Cast(moment.after.combatants)
    turns = (words.text for members in by_mob(order) for words in cast.groups(members))
    sentence = say(_("The order is: {names}."), names=listed(turns))
    return Verdict(say(pgettext("headline", "First to act: {first}"), first=first), [sentence])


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
            template = _("{name} puts on {gear}.") if event.worn else _("{name} takes off {gear}.")
            return Verdict(event.name, [say(template, name=named(moment, event.who), gear=quoted(event.name))])
        case CameBack():
            sentence = say(_("{name} is within reach again."), name=named(moment, event.who))
            return Verdict(say(_("{name} comes back"), name=moment.name(event.who)), [sentence])
    return None
