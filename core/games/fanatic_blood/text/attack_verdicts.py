"""This module words a Fanatic Blood attack, and what its effects did, as a verdict to read aloud."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from core.base.i18n import _, listed_with_and, ngettext, pgettext
from core.base.ids import find
from core.base.numbers import show
from core.games.fanatic_blood.events import Attacked, Consequence, Cured, Healed, Inflicted, Refilled, Result
from core.games.fanatic_blood.scene import Moment
from core.games.fanatic_blood.sheet import UNARMED
from core.games.fanatic_blood.text import labels
from core.games.fanatic_blood.text.facts import facts
from core.model.sight import UNSEEN
from core.wording import verdicts
from core.wording.event_facts import Blow, landed
from core.wording.verdicts import DamageWords, Verdict, spoken_names
from core.wording.view_models import Tone


def hit_points_sentence(moment: Moment, who: int, blows: Sequence[Blow] = ()) -> str:
    """Return a sentence with a combatant's hit points, which warns if the same `blows` again would drop them."""
    sheet, damage = moment.after[who].sheet, sum(each.damage for each in blows)
    if damage >= sheet.hp_left > 0 and moment.after.fighting(who):
        template = _("{name} has {left} of {most} hit points left. The same again would bring them down.")
    else:
        template = _("{name} has {left} of {most} hit points left.")
    return template.format(name=moment.name(who), left=show(sheet.hp_left), most=sheet.hp)


def damage_words(moment: Moment) -> DamageWords:
    return DamageWords(
        labels.damage_text, lambda who: labels.health(moment.after, who).band, partial(hit_points_sentence, moment)
    )


def hit_points_gained(moment: Moment, who: int) -> int:
    return moment.after[who].sheet.hp_left - moment.before[who].sheet.hp_left


def healing_sentence(moment: Moment, who: int, *, draining: bool = False) -> str:
    name, sheet = moment.name(who), moment.after[who].sheet
    if not moment.shows_numbers_of(who):
        return (_("{name} drains life with the blow.") if draining else _("{name} receives healing.")).format(name=name)
    if not hit_points_gained(moment, who):
        template = _("{name} stays at {left} of {most} hit points.")
    elif draining:
        template = _("{name} drains life with the blow, and now has {left} of {most} hit points.")
    else:
        template = _("{name} recovers from {before} to {left} of {most} hit points.")
    return template.format(
        name=name, before=show(moment.before[who].sheet.hp_left), left=show(sheet.hp_left), most=sheet.hp
    )


def status_sentences(moment: Moment, results: Iterable[tuple[int, str, bool]], *, retry: bool = False) -> list[str]:
    """Return sentences that say who suffers each status and who resists it.

    Each result has a combatant's id, a status's name, and whether the combatant has the status afterwards.
    """
    groups: dict[tuple[str, bool], list[int]] = {}
    for who, status, borne in results:
        groups.setdefault((status, borne), []).append(who)
    sentences = []
    for (status, borne), group in groups.items():
        if borne:
            template = _("{status} keeps its hold on {names}.") if retry else _("{status} takes effect on {names}.")
        elif retry:
            template = ngettext("{names} shakes off {status}.", "{names} shake off {status}.", len(group))
        else:
            template = ngettext("{names} resists {status}.", "{names} resist {status}.", len(group))
        sentences.append(template.format(status=status, names=spoken_names(moment, group)))
    return sentences


def consequence_sentences(consequences: Sequence[Consequence], moment: Moment) -> Iterator[str]:
    healed = dict.fromkeys((each.who, each.by_draining) for each in consequences if isinstance(each, Healed))
    gained = [each for each in healed if not moment.shows_numbers_of(each[0]) or hit_points_gained(moment, each[0])]
    # Healing that changed nothing is worth telling only if nothing else happened.
    only_heals = all(isinstance(each, Healed) and not each.by_draining for each in consequences)
    for who, draining in gained or (healed if only_heals else ()):
        yield healing_sentence(moment, who, draining=draining)
    for each in consequences:
        if isinstance(each, Cured):
            template = _("{name} is rid of {status}.") if each.lifted else _("{name} has nothing to be cured of.")
            yield template.format(name=moment.name(each.who), status=listed_with_and(each.lifted))
        elif isinstance(each, Refilled):
            template = _("{name} now has {number} of “{counter}”.")
            yield template.format(name=moment.name(each.who), number=show(each.after), counter=each.refill.counter)
    inflicted = (each for each in consequences if isinstance(each, Inflicted))
    yield from status_sentences(moment, ((each.who, each.status.name, each.took_hold) for each in inflicted))


def uses_left(moment: Moment, owner: int, skill_id: int) -> Iterator[str]:
    skill = find(moment.after[owner].sheet.skills, skill_id) if moment.shows_numbers_of(owner) else None
    if skill and skill.left is not None:
        template = ngettext("{skill}: {count} use left", "{skill}: {count} uses left", skill.left)
        yield template.format(skill=skill.name, count=skill.left)


def _failed_strike_verdict(result: Result, blow: Blow, moment: Moment) -> Verdict:
    if result is Result.FUMBLE:
        sentence = verdicts.blow_sentence(
            blow,
            moment,
            _("{attacker} fumbles with the {weapon}, and comes nowhere near {target}."),
            no_weapon=_("{attacker} fumbles, and comes nowhere near {target}."),
        )
        return Verdict(pgettext("headline", "Fumble"), [sentence], Tone.NOTABLE)
    if result is Result.RESISTED:
        sentence = verdicts.blow_sentence(
            blow,
            moment,
            _("{target} resists {attacker}’s {weapon}, and it comes to nothing."),
            no_weapon=_("{target} resists {attacker}’s attack, and it comes to nothing."),
        )
        return Verdict(pgettext("headline", "Resisted"), [sentence], Tone.QUIET)
    if result is Result.EVADED:
        return Verdict(pgettext("headline", "Evaded"), [verdicts.dodge_sentence(blow, moment)], Tone.QUIET)
    return Verdict(pgettext("headline", "Miss"), [verdicts.miss_sentence(blow, moment)], Tone.QUIET)


def _single_strike_verdict(result: Result, blow: Blow, moment: Moment) -> Verdict:
    if (who := blow.target) == UNSEEN:
        return verdicts.blow_at_the_unseen(blow, moment)
    if blow.location is None:
        told = _failed_strike_verdict(result, blow, moment)
    else:
        headline, sentence = {
            Result.CRITICAL: (pgettext("headline", "Critical hit {where}"), verdicts.critical_sentence),
            Result.PARRIED: (pgettext("headline", "Parried hit {where}"), verdicts.parry_sentence),
        }.get(result, (pgettext("headline", "Hit {where}"), verdicts.hit_sentence))
        told = Verdict(
            headline.format(where=moment.body(who).where(blow.location)), [sentence(blow, moment)], Tone.HARM
        )
    if not landed([blow]):
        return told
    if not moment.shows_numbers_of(who):
        look = verdicts.enemy_condition_sentence(moment, who, labels.health(moment.after, who).band)
        return told._replace(sentences=[*told.sentences, look])
    if not blow.damage:
        headline = pgettext("headline", "{result}: no damage").format(result=told.headline)
        return Verdict(headline, [*told.sentences, _("It does no damage.")], Tone.QUIET)
    aftermath = [_("It does {damage} damage.").format(damage=show(blow.damage))]
    aftermath += [] if moment.fell(who) else [hit_points_sentence(moment, who, [blow])]
    return Verdict(verdicts.with_damage(told.headline, show(blow.damage)), [*told.sentences, *aftermath], Tone.HARM)


def _opening(event: Attacked, blows: Sequence[Blow], moment: Moment) -> str:
    if not event.weapon_name:
        template = _("{attacker} attacks {target}.")
    elif event.action.volley:
        template = _("{attacker} unleashes {weapon} on {target}.")
    else:
        template = _("{attacker} strikes {count} times at {target} with the {weapon}.")
    return template.format(
        attacker=moment.name(event.actor),
        weapon=event.skill_name if event.action.volley and event.skill_name else blows[0].weapon,
        target=spoken_names(moment, (each.target for each in blows)),
        count=len(blows),
    )


def skill_sentences(event: Attacked, moment: Moment) -> Iterator[str]:
    """Yield sentences that say who took a strike for whom in an attack, and who used which skills.

    A skill that is named elsewhere in the verdict, as the weapon or the volley, is left out.
    """
    covers = dict.fromkeys((each.terms.target, each.terms.covered) for each in event.strikes if each.terms.covered)
    for who, covered in covers:
        if covered is not None and moment.sees(who) and moment.sees(covered):
            yield _("{name} steps in to cover {other}.").format(name=moment.name(who), other=moment.name(covered))
    named = {event.weapon_name, event.skill_name if event.action.volley else None}
    used: dict[int, dict[str, None]] = {}
    for each in event.action.modifiers:
        if each.skill and each.name and each.name not in named:
            used.setdefault(each.skill.owner, {})[each.name] = None
    for owner, skills in used.items():
        if all(owner != who or covered == UNSEEN for who, covered in covers):
            yield _("{name} calls on {skill}.").format(name=moment.name(owner), skill=listed_with_and(skills))


def attack_verdict(event: Attacked, moment: Moment) -> Verdict:
    blows = facts(event).blows
    if event.weapon_name == UNARMED:
        blows = [blow._replace(weapon=_("unarmed blow")) for blow in blows]
    if len(blows) == 1:
        told = _single_strike_verdict(event.strikes[0].result, blows[0], moment)
    else:
        told = verdicts.verdict_for_blows(_opening(event, blows, moment), blows, moment, damage_words(moment))
    return told._replace(
        sentences=[*skill_sentences(event, moment), *told.sentences],
        effects=list(consequence_sentences(event.consequences, moment)),
        footnotes=[text for each in event.action.skills_used for text in uses_left(moment, each.owner, each.id)],
    )
