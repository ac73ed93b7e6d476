"""This module holds the sentences that both games use in verdicts, which say what happened in words to read aloud.

Each sentence is a whole template that assumes nobody's gender. No verb agrees with a weapon, whose name may be a
plural. Where a sentence has variants, the event's own dice pick one, so that the event always reads the same.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from core.base.i18n import _, join_sentences, listed_with_and, ngettext, pgettext
from core.base.numbers import Number
from core.model.fight import AnyCombatant, by_mob
from core.model.moment import Moment
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow, CheckResult, landed
from core.wording.view_models import HealthBand, Tone

_MOST_LOCATIONS_NAMED = 3


class Verdict(NamedTuple):
    """A `Verdict` says what happened in an event, as a headline and sentences for the GM to read aloud."""

    headline: str
    sentences: Sequence[str]
    tone: Tone = Tone.PLAIN
    # These sentences tell side effects, such as a status. A mob's verdict keeps the effects of each member's attack.
    effects: Sequence[str] = ()
    # These sentences announce a fall or the end of the fight.
    announcements: Sequence[str] = ()
    # Footnotes, such as the uses that a skill has left, are shown but not read aloud.
    footnotes: Sequence[str] = ()

    @property
    def account(self) -> str:
        return join_sentences(chain(self.sentences, self.effects))

    @property
    def text(self) -> str:
        """Return the verdict's sentences, effects and announcements as one paragraph, which needs no headline."""
        return join_sentences([self.account, *self.announcements])


class DamageWords(NamedTuple):
    """`DamageWords` holds the functions with which one game describes damage in a verdict."""

    amount: Callable[[Number], str]
    band: Callable[[int], HealthBand]
    # This words the condition of a combatant after the given blows, for a reader who may know their health.
    aftermath: Callable[[int, Sequence[Blow]], str]


def spoken_groups(combatants: Iterable[AnyCombatant]) -> Iterator[str]:
    """Yield the names to read aloud for combatants, with three or more members of a mob named as one group.

    Two members of a mob keep their own names, which take no longer to say.
    """
    for members in by_mob(combatants):
        if len(members) > 2:
            yield _("{count} of the {name} mob").format(name=members[0].mob, count=len(members))
        else:
            yield from (each.name for each in members)


def spoken_names(moment: Moment, who: Iterable[int]) -> str:
    return listed_with_and(spoken_groups(map(moment.combatant, dict.fromkeys(who))))


def blow_sentence(blow: Blow, moment: Moment, *variants: str, no_weapon: str) -> str:
    """Return a sentence to read aloud about a strike, by filling in one of the templates in `variants`.

    The sum of the strike's dice picks the template. The template `no_weapon` is used instead if the reader may not know
    the weapon's name.
    """
    variants = variants if blow.weapon else (no_weapon,)
    where = moment.body(blow.target).where(blow.location) if blow.location else ""
    return variants[sum(blow.faces) % len(variants)].format(
        attacker=moment.name(blow.by), target=moment.name(blow.target), weapon=blow.weapon, where=where
    )


def hit_sentence(blow: Blow, moment: Moment) -> str:
    return blow_sentence(
        blow,
        moment,
        _("{attacker} attacks {target} with the {weapon}, and scores a hit {where}."),
        _("{target} takes a hit {where} from {attacker}’s {weapon}."),
        _("{target} cannot escape {attacker}’s {weapon}, and takes a hit {where}."),
        no_weapon=_("{attacker} attacks {target}, and scores a hit {where}."),
    )


def critical_sentence(blow: Blow, moment: Moment) -> str:
    return blow_sentence(
        blow,
        moment,
        _("There is no defence against {attacker}’s {weapon}: {target} takes a critical hit {where}."),
        _("{attacker} leaves {target} no chance with the {weapon}: a critical hit {where}."),
        no_weapon=_("{attacker} leaves {target} no chance: a critical hit {where}."),
    )


def parry_sentence(blow: Blow, moment: Moment) -> str:
    return blow_sentence(
        blow,
        moment,
        _("{target} parries {attacker}’s {weapon}, and takes the hit {where}."),
        _("{target} gets a parry in against {attacker}’s {weapon}, and still takes a hit {where}."),
        no_weapon=_("{target} parries {attacker}’s attack, and takes the hit {where}."),
    )


def dodge_sentence(blow: Blow, moment: Moment) -> str:
    return blow_sentence(
        blow,
        moment,
        _("{target} dodges {attacker}’s {weapon}."),
        _("{target} gets out of the way of {attacker}’s {weapon}."),
        _("{attacker} is too late with the {weapon}: {target} has dodged."),
        no_weapon=_("{target} dodges {attacker}’s attack."),
    )


def miss_sentence(blow: Blow, moment: Moment) -> str:
    return blow_sentence(
        blow,
        moment,
        _("{attacker} misses {target} with the {weapon}."),
        _("{attacker} aims the {weapon} wide of {target}."),
        _("{attacker} goes for {target} with the {weapon}, and finds nothing."),
        no_weapon=_("{attacker} attacks {target}, and misses."),
    )


def blow_at_the_unseen(blow: Blow, moment: Moment) -> Verdict:
    """Return the verdict of an attack on a target whom the players do not see, which leaves out location and damage."""
    names = {"attacker": moment.name(blow.by), "weapon": blow.weapon}
    if blow.location is None:
        sentence = _("{attacker} attacks something unseen with the {weapon}, in vain.").format_map(names)
        return Verdict(pgettext("headline", "Fumble") if blow.fumble else _("Nothing lands"), [sentence], Tone.QUIET)
    if blow.critical:
        sentence = _("{attacker} attacks something unseen with the {weapon}: a critical hit.").format_map(names)
    else:
        sentence = _("{attacker} attacks something unseen with the {weapon}, and hits it.").format_map(names)
    return Verdict(pgettext("headline", "Something unseen is hit"), [sentence], Tone.HARM)


def enemy_condition_sentence(moment: Moment, who: int, band: HealthBand) -> str:
    """Return a sentence that tells the players how hurt an enemy is, or "" if the enemy is out of the fight.

    The sentence says no more than the players' screen shows.
    """
    if who not in moment.after or not moment.after.fighting(who):
        return ""
    return {
        HealthBand.UNHURT: _("{name} is still unhurt."),
        HealthBand.HURT: _("{name} is hurt, but fights on."),
        HealthBand.BADLY_HURT: _("{name} is badly hurt, but fights on."),
    }[band].format(name=moment.name(who))


def _sentences_for_hits_on(who: int, hits: Sequence[Blow], moment: Moment, words: DamageWords) -> Iterator[str]:
    locations = [each for each in dict.fromkeys(hit.location for hit in hits) if each]
    known, criticals = moment.shows_numbers_of(who), sum(each.critical for each in hits)
    if len(locations) > _MOST_LOCATIONS_NAMED or not all(each.location for each in hits):
        template = (
            ngettext(
                "{name} takes a hit, for {damage} damage.", "{name} takes {count} hits, for {damage} damage.", len(hits)
            )
            if known
            else _("{name} takes {count} hits.")
        )
    elif len(hits) > 1:
        template = (
            _("{name} takes {count} hits {where}, for {damage} damage.")
            if known
            else _("{name} takes {count} hits {where}.")
        )
    elif criticals:
        template = (
            _("{name} takes a critical hit {where}, for {damage} damage.")
            if known
            else _("{name} takes a critical hit {where}.")
        )
    else:
        template = _("{name} takes a hit {where}, for {damage} damage.") if known else _("{name} takes a hit {where}.")
    where, damage = listed_with_and(map(moment.body(who).where, locations)), sum(each.damage for each in hits)
    yield template.format(name=moment.name(who), count=len(hits), where=where, damage=words.amount(damage))
    if criticals and len(hits) > 1:
        template = ngettext("Of these hits, {count} is critical.", "Of these hits, {count} are critical.", criticals)
        yield template.format(count=criticals)


def harm_sentences(hits: Sequence[Blow], moment: Moment, words: DamageWords) -> list[str]:
    """Return sentences to read aloud that say, for each target, how many hits they took and on which body locations.

    The damage is given if the reader may know it. The condition of each target who did not fall is added only if there
    are at most two targets, since more would be too long to read aloud.
    """
    struck, sentences = dict.fromkeys(each.target for each in hits), list[str]()
    for who in struck:
        if who == UNSEEN:
            sentences.append(_("Something unseen is hit."))
            continue
        on_them = [each for each in hits if each.target == who]
        sentences += _sentences_for_hits_on(who, on_them, moment, words)
        if len(struck) <= 2 and not moment.fell(who):
            known = moment.shows_numbers_of(who)
            sentences.append(
                words.aftermath(who, on_them) if known else enemy_condition_sentence(moment, who, words.band(who))
            )
    return sentences


def verdict_for_blows(opening: str, blows: Sequence[Blow], moment: Moment, words: DamageWords) -> Verdict:
    """Return one verdict (text to read aloud) that sums up several strikes, from one weapon, a volley or a mob."""
    hits = landed(blows)
    struck = {each.target for each in hits}
    fumbles = [each.by for each in blows if each.fumble]
    fumbled = [_("A fumble for {names}.").format(names=spoken_names(moment, fumbles))] if fumbles else []
    if not hits:
        return Verdict(_("Nothing lands"), [opening, _("Not one strike lands."), *fumbled], Tone.QUIET)
    headline = ngettext("{count} of {strikes} strikes lands", "{count} of {strikes} strikes land", len(hits))
    headline = headline.format(count=len(hits), strikes=len(blows))
    # The headline gives a total only for a single target, because a sum over several means nothing in the rules.
    if len(struck) == 1 and moment.shows_numbers_of(hits[0].target):
        headline = with_damage(headline, words.amount(sum(each.damage for each in hits)))
    missed = [each.target for each in blows if each.target not in struck and each.target != UNSEEN]
    spared = [_("Nothing touches {names}.").format(names=spoken_names(moment, missed))] if missed else []
    return Verdict(headline, [opening, *harm_sentences(hits, moment, words), *spared, *fumbled], Tone.HARM)


def with_damage(headline: str, damage: str) -> str:
    return pgettext("headline", "{result}: {damage} damage").format(result=headline, damage=damage)


def check_verdict_for(moment: Moment, results: Sequence[CheckResult]) -> Verdict:
    ability = results[0].ability
    passed, failed = ([each.who for each in results if each.passed is wanted] for wanted in (True, False))
    templates = (
        (passed, ngettext("{names} passes the {ability} check.", "{names} pass the {ability} check.", len(passed))),
        (failed, ngettext("{names} fails the {ability} check.", "{names} fail the {ability} check.", len(failed))),
    )
    sentences = [
        template.format(names=spoken_names(moment, who), ability=ability) for who, template in templates if who
    ]
    if passed and failed:
        headline, tone = _("{ability}: {passed} of {rolls} succeed"), Tone.PLAIN
    else:
        headline, tone = (_("{ability}: success"), Tone.GOOD) if passed else (_("{ability}: failure"), Tone.HARM)
    return Verdict(headline.format(ability=ability, passed=len(passed), rolls=len(results)), sentences, tone)
