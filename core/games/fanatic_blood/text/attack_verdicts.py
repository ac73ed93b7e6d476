"""This module words a Fanatic Blood attack, and what its effects did, as a verdict to read aloud."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from core.base.i18n import _, ngettext, pgettext
from core.base.ids import find
from core.base.numbers import Number, show
from core.games.fanatic_blood.events import Attacked, Consequence, Cured, Healed, Inflicted, Refilled, Result
from core.games.fanatic_blood.scene import Moment
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.text import labels
from core.games.fanatic_blood.text.facts import facts, weapon_phrase
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow, landed
from core.wording.grammar import Words, all_of, fill
from core.wording.harm import DamageWords, verdict_for_blows, with_damage
from core.wording.nouns import (
    BracketedWeapon,
    about,
    all_named,
    means,
    named,
    number_word,
    quoted,
    skills_named,
    status_named,
    thing,
)
from core.wording.sentences import Link, but, say, so
from core.wording.single_blows import SingleBlow, attack_template
from core.wording.verdicts import Verdict, status_began_sentence, status_ended_sentence
from core.wording.view_models import Tone


def damage_phrase(amount: Number) -> str:
    return fill(ngettext("{count} damage", "{count} damage", int(amount)), count=show(amount))


def hit_points_sentence(moment: Moment, who: int) -> str:
    sheet = moment.after[who].sheet
    template = ngettext(
        "{name} is left with {left} hit point out of {most}.",
        "{name} is left with {left} hit points out of {most}.",
        abs(sheet.hp_left),
    )
    return so(template, name=named(moment, who), left=show(sheet.hp_left), most=sheet.hp)


def _aftermath(moment: Moment, who: int, blows: Sequence[Blow]) -> str:
    """Return a sentence on the hit points that some blows leave, which warns if the same again would take them all.

    The sentence has no subject to share, so it stays whole and follows any status that the blows gave.
    """
    if not blows:
        return hit_points_sentence(moment, who)
    sheet = moment.after[who].sheet
    if not (damage := sum(each.damage for each in blows)):
        return ""
    if damage >= sheet.hp_left > 0:
        template = ngettext(
            "That leaves {name} with {left} hit point out of {most}, too little to withstand another such attack.",
            "That leaves {name} with {left} hit points out of {most}, too few to withstand another such attack.",
            sheet.hp_left,
        )
    else:
        template = ngettext(
            "That leaves {name} with {left} hit point out of {most}.",
            "That leaves {name} with {left} hit points out of {most}.",
            abs(sheet.hp_left),
        )
    return say(template, name=named(moment, who), left=show(sheet.hp_left), most=sheet.hp)


def damage_words(moment: Moment) -> DamageWords:
    return DamageWords(
        amount=labels.damage_text,
        damage=damage_phrase,
        band=lambda who: labels.health(moment.after, who).band,
        wound=lambda _who, _blows: "",
        aftermath=partial(_aftermath, moment),
    )


def hit_points_gained(moment: Moment, who: int) -> int:
    return moment.after[who].sheet.hp_left - moment.before[who].sheet.hp_left


def healing_sentence(moment: Moment, who: int, *, draining: bool = False) -> str:
    name, sheet = named(moment, who), moment.after[who].sheet
    if not moment.shows_numbers_of(who):
        return so(
            _("The attack restores some health to {name}.") if draining else _("{name} regains some strength."),
            name=name,
        )
    if (gain := hit_points_gained(moment, who)) <= 0:
        return (
            but(_("{name} is already at full health."), name=name)
            if sheet.hp_left >= sheet.hp
            else hit_points_sentence(moment, who)
        )
    if draining:
        template = ngettext(
            "The blow restores {count} hit point to {name} (now {left} out of {most}).",
            "The blow restores {count} hit points to {name} (now {left} out of {most}).",
            gain,
        )
    else:
        template = ngettext(
            "{name} regains {count} hit point (now {left} out of {most}).",
            "{name} regains {count} hit points (now {left} out of {most}).",
            gain,
        )
    return so(template, name=name, count=show(gain), left=show(sheet.hp_left), most=sheet.hp)


def _status_template(*, borne: bool, retry: bool) -> Callable[[int], str]:
    if borne:
        return lambda count: ngettext(
            "{names} is still affected by {status}.", "{names} are still affected by {status}.", count
        )
    if retry:
        return lambda count: ngettext("{names} shakes off {status}.", "{names} shake off {status}.", count)
    return lambda count: ngettext("{names} resists {status}.", "{names} resist {status}.", count)


def status_sentences(moment: Moment, results: Iterable[tuple[int, str, Status | None, bool]]) -> Iterator[str]:
    """Yield sentences that say who suffers each status and who resists it.

    Each result has a combatant's id, a status's name, the status if it is being given or None if the combatant had it
    already, and whether the combatant has the status afterwards.
    """
    groups: dict[tuple[Words, bool, bool], list[int]] = {}
    for who, name, given, borne in results:
        groups.setdefault(
            (status_named(moment, moment.after.fight.combatants, name, given), given is None, borne), []
        ).append(who)
    alike: dict[tuple[tuple[int, ...], bool, bool], list[Words]] = {}
    for (status, retry, borne), group in groups.items():
        alike.setdefault((tuple(group), retry, borne), []).append(status)
    for (bearers, retry, borne), statuses in alike.items():
        if borne and not retry:
            yield status_began_sentence(moment, bearers, all_of(statuses))
        else:
            link = Link.RESULT if retry else Link.YET
            yield about(moment, bearers, _status_template(borne=borne, retry=retry), link, status=all_of(statuses))


def consequence_sentences(consequences: Sequence[Consequence], moment: Moment) -> Iterator[str]:
    healed = dict.fromkeys((each.who, each.by_draining) for each in consequences if isinstance(each, Healed))
    gained = [each for each in healed if not moment.shows_numbers_of(each[0]) or hit_points_gained(moment, each[0])]
    # Healing that changed nothing is worth telling only if nothing else happened.
    only_heals = all(isinstance(each, Healed) and not each.by_draining for each in consequences)
    for who, draining in gained or (healed if only_heals else ()):
        yield healing_sentence(moment, who, draining=draining)
    for each in consequences:
        if isinstance(each, Cured) and each.lifted:
            lifted = all_of([status_named(moment, [each.who], name) for name in each.lifted])
            yield status_ended_sentence(moment, [each.who], lifted)
        elif isinstance(each, Cured) and all(isinstance(other, Cured) for other in consequences):
            yield but(_("{name} has nothing to be cured of."), name=named(moment, each.who))
        elif isinstance(each, Refilled):
            template, counter = _("{name} restocks {counter} (now {number})."), quoted(each.refill.counter)
            yield so(template, name=named(moment, each.who), number=show(each.after), counter=counter)
    inflicted = (each for each in consequences if isinstance(each, Inflicted))
    yield from status_sentences(
        moment, ((each.who, each.status.name, each.status, each.took_hold) for each in inflicted)
    )


def uses_left(moment: Moment, owner: int, skill_id: int) -> Iterator[str]:
    skill = find(moment.after[owner].sheet.skills, skill_id) if moment.shows_numbers_of(owner) else None
    if skill and skill.left is not None:
        template = ngettext("{skill}: {count} use left", "{skill}: {count} uses left", skill.left)
        yield fill(template, skill=skill.name, count=skill.left)


def _failed_strike_verdict(result: Result, told: SingleBlow) -> Verdict:
    if result is Result.FUMBLE:
        fumbled = told.failed(_("{attacker} fumbles."), after_reactions=_("{attacker}’s attack is a fumble."))
        return Verdict(pgettext("headline", "Fumble"), fumbled, Tone.NOTABLE)
    if result is Result.RESISTED:
        return Verdict(pgettext("headline", "Resisted"), told.avoided(_("{target} resists.")), Tone.QUIET)
    if result is Result.EVADED:
        return Verdict(pgettext("headline", "Evaded"), told.dodged(), Tone.QUIET)
    missed = told.failed(
        _("{attacker} misses."),
        _("the attack goes wide."),
        _("the attack finds only air."),
        after_reactions=_("the attack misses anyway."),
    )
    return Verdict(pgettext("headline", "Miss"), missed, Tone.QUIET)


def _single_strike_verdict(result: Result, single: SingleBlow) -> Verdict:
    blow, moment = single.blow, single.moment
    if blow.target == UNSEEN:
        return single.at_the_unseen()
    if blow.location is None:
        told = _failed_strike_verdict(result, single)
    else:
        headline = {
            Result.CRITICAL: pgettext("headline", "Critical hit {where}"),
            Result.PARRIED: pgettext("headline", "Parried hit {where}"),
        }.get(result, pgettext("headline", "Hit {where}"))
        told = Verdict(single.say(headline), single.landed(), Tone.HARM)
    if not (landed([blow]) and moment.shows_numbers_of(blow.target)):
        return told
    if not blow.damage:
        headline = say(pgettext("headline", "{result}: no damage"), result=told.headline)
        return told._replace(headline=headline, tone=Tone.QUIET)
    return told._replace(headline=with_damage(told.headline, show(blow.damage)), tone=Tone.HARM)


def _opening(event: Attacked, weapon: str, moment: Moment) -> str:
    """Return the sentence that says who attacks whom with what, for several strikes or one that someone covers."""
    attacker, count = named(moment, event.actor), len(event.strikes)
    aimed_at = (each.terms.covered or each.terms.target for each in event.strikes)
    target = all_named(moment, aimed_at)
    if event.action.volley and event.skill_name and event.skill_name == event.weapon_name:
        skill = thing(event.skill_name, event.weapon_phrase)
        return say(_("{attacker} unleashes {skill} on {target}."), attacker=attacker, skill=skill, target=target)
    if count == target.count:
        return say(attack_template(weapon), attacker=attacker, target=target, means=weapon)
    times = _("twice") if count == 2 else fill(_("{count} times"), count=number_word(count))
    # The sentence on the hits names a single target anyway.
    is_named_next = target.count == 1 and any(each.landing and not each.terms.covered for each in event.strikes)
    if is_named_next:
        template = _("{attacker} attacks {times}{means}.")
    elif isinstance(weapon, BracketedWeapon):
        template = pgettext("the weapon is in brackets", "{attacker} attacks {target} {times}{means}.")
    else:
        template = _("{attacker} attacks {target} {times}{means}.")
    return say(template, attacker=attacker, target=target, times=times, means=weapon)


def _covers(event: Attacked, moment: Moment) -> dict[int, list[int]]:
    """Map the id of each combatant who stepped in to take a strike to the ids of those whom they protected.

    A cover is left out if the reader cannot see both combatants.
    """
    covers: dict[int, list[int]] = {}
    for terms in (each.terms for each in event.strikes):
        if terms.covered is not None and moment.sees(terms.target) and moment.sees(terms.covered):
            covers.setdefault(terms.target, []).append(terms.covered)
    return covers


def _skills_used(event: Attacked) -> dict[int, dict[str, None]]:
    """Return the names of the skills that each combatant used in an attack, except one that is the attack's weapon."""
    used: dict[int, dict[str, None]] = {}
    for each in event.action.modifiers:
        if each.skill and each.name and each.name != event.weapon_name:
            used.setdefault(each.skill.owner, {})[each.name] = None
    return used


def _uses_sentence(moment: Moment, who: int, skills: Iterable[str]) -> str:
    return say(_("{name} uses {skill}."), name=named(moment, who), skill=skills_named(skills))


def reaction_sentences(event: Attacked, moment: Moment) -> Iterator[str]:
    """Yield sentences that say which skills others than the attacker used, and who took a strike for whom."""
    covers = _covers(event, moment)
    for owner, skills in _skills_used(event).items():
        if owner != event.actor and owner not in covers:
            yield _uses_sentence(moment, owner, skills)
    for who, covered in covers.items():
        template = _("{name} steps in the way.") if len(event.strikes) == 1 else _("{name} steps in to cover {other}.")
        yield say(template, name=named(moment, who), other=all_named(moment, covered))


def attack_verdict(event: Attacked, moment: Moment) -> Verdict:
    blows, words, reactions = facts(event).blows, damage_words(moment), list(reaction_sentences(event, moment))
    weapon = means(blows[0].weapon, weapon_phrase(event))
    if len(blows) == 1:
        is_covered = bool(_covers(event, moment))
        opening = [_opening(event, weapon, moment)] if is_covered else []
        single = SingleBlow(blows[0], moment, words, weapon, opening, reactions, is_covered)
        told = _single_strike_verdict(event.strikes[0].result, single)
    else:
        told = verdict_for_blows([_opening(event, weapon, moment), *reactions], blows, moment, words)
    own_skills = _skills_used(event).get(event.actor)
    return told._replace(
        sentences=[*([_uses_sentence(moment, event.actor, own_skills)] if own_skills else []), *told.sentences],
        effects=list(consequence_sentences(event.consequences, moment)),
        footnotes=[text for each in event.action.skills_used for text in uses_left(moment, each.owner, each.id)],
    )
