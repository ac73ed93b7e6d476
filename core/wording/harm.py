"""This module words, for both games, what strikes did to their targets, and sums up several strikes in one verdict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from core.base.i18n import _, listed_with_and, ngettext, pgettext
from core.base.numbers import Number
from core.model.moment import Moment
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow, landed
from core.wording.grammar import fill
from core.wording.nouns import all_named, named, number_word
from core.wording.sentences import Sentence, but, say
from core.wording.verdicts import Verdict
from core.wording.view_models import HealthBand, Tone

_MOST_LOCATIONS_NAMED = 3
# With more targets than this, the condition of each would be too long to read aloud.
_MOST_CONDITIONS_TOLD = 2


class DamageWords(NamedTuple):
    """`DamageWords` holds the functions with which one game describes damage in a verdict."""

    # These word an amount for a headline, such as "12", and for a sentence, such as "12 damage".
    amount: Callable[[Number], str]
    damage: Callable[[Number], str]
    band: Callable[[int], HealthBand]
    # These are for a reader who may know a combatant's health after the given blows. The first returns a remark to
    # follow the damage, and the second a sentence on their condition. Either may return "".
    wound: Callable[[int, Sequence[Blow]], str]
    aftermath: Callable[[int, Sequence[Blow]], str]


def with_damage(headline: str, damage: str) -> str:
    return say(pgettext("headline", "{result}: {damage} damage"), result=headline, damage=damage)


def condition_sentences(moment: Moment, who: int, hits: Sequence[Blow], words: DamageWords) -> Iterator[str]:
    """Yield a sentence on how a combatant stands after some hits, unless they are out of the fight.

    The players are told no more of an enemy than their screen shows.
    """
    if who not in moment.after or not moment.after.fighting(who):
        return
    if moment.shows_numbers_of(who):
        yield from filter(None, [words.aftermath(who, hits)])
    elif (band := words.band(who)) is HealthBand.BADLY_HURT:
        yield say(_("{name} is badly hurt."), name=named(moment, who))
    else:
        template = _("{name} is not badly hurt.") if band is HealthBand.HURT else _("{name} is still unhurt.")
        yield but(template, name=named(moment, who))


def _counted_hits(hits: Sequence[Blow]) -> str:
    count, criticals = len(hits), sum(each.critical for each in hits)
    if count == 1:
        return _("a critical hit") if criticals else _("a hit")
    if criticals in (0, count):
        template = pgettext("several", "{count} critical hits") if criticals else pgettext("several", "{count} hits")
    else:
        template = ngettext("{count} hits (one of them critical)", "{count} hits ({some} of them critical)", criticals)
    return fill(template, count=number_word(count), some=number_word(criticals))


def hits_taken_sentence(moment: Moment, who: int, hits: Sequence[Blow], words: DamageWords) -> Sentence:
    """Return the sentence that says how many hits a combatant takes, where, and for what damage if that is known."""
    locations, where = [each for each in dict.fromkeys(hit.location for hit in hits) if each], ""
    if len(locations) <= _MOST_LOCATIONS_NAMED and all(each.location for each in hits):
        places = listed_with_and(map(moment.body(who).where, locations))
        template = (
            pgettext("several places", ", {places}") if len(locations) > 1 else pgettext("one place", " {places}")
        )
        where = fill(template, places=places)
    values = {"name": named(moment, who), "hits": _counted_hits(hits), "where": where}
    if not moment.shows_numbers_of(who):
        return say(_("{name} takes {hits}{where}."), **values)
    if not (damage := sum(each.damage for each in hits)):
        values["where"] = where if len(locations) == 1 else ""
        return say(_("{name} takes {hits}{where} without being hurt."), **values)
    if len(hits) > 1:
        template = _("{name} takes {hits}{where}, for {damage} in all{wound}.")
    elif hits[0].critical:
        template = _("{name} takes a critical hit{where}, for {damage}{wound}.")
    else:
        template = _("{name} takes {damage}{where}{wound}.")
    return say(template, damage=words.damage(damage), wound=words.wound(who, hits), **values)


def harm_sentences(hits: Sequence[Blow], moment: Moment, words: DamageWords) -> Iterator[str]:
    """Yield sentences that say what some hits did to each of their targets."""
    struck = dict.fromkeys(each.target for each in hits)
    for who in struck:
        if who == UNSEEN:
            yield _("Something unseen is hit.")
            continue
        on_them = [each for each in hits if each.target == who]
        yield hits_taken_sentence(moment, who, on_them, words)
        if len(struck) <= _MOST_CONDITIONS_TOLD:
            yield from condition_sentences(moment, who, on_them, words)


def fumble_sentences(blows: Iterable[Blow], moment: Moment) -> Iterator[str]:
    """Yield a sentence on the fumbles among several strikes, if there are any, which names who made them."""
    seen = [each for each in blows if moment.sees(each.by)]
    if not (fumbles := [each.by for each in seen if each.fumble]):
        return
    if len({each.by for each in seen}) > 1:
        names = all_named(moment, fumbles)
        yield say(ngettext("{names} fumbles.", "{names} fumble.", names.count), names=names)
    else:
        template = ngettext(
            "One of {name}’s attacks is a fumble.", "{count} of {name}’s attacks are fumbles.", len(fumbles)
        )
        yield say(template, name=named(moment, fumbles[0]), count=number_word(len(fumbles)))


def verdict_for_blows(opening: Sequence[str], blows: Sequence[Blow], moment: Moment, words: DamageWords) -> Verdict:
    """Return one verdict that sums up several strikes, from one weapon, a volley or a mob."""
    hits, fumbled = landed(blows), fumble_sentences(blows, moment)
    if not hits:
        none = but(_("neither strike lands.") if len(blows) == 2 else _("not one strike lands."))
        return Verdict(_("Nothing lands"), [*opening, none, *fumbled], Tone.QUIET)
    struck = {each.target for each in hits}
    template = ngettext("{count} of {strikes} strikes lands", "{count} of {strikes} strikes land", len(hits))
    headline: str = say(template, count=len(hits), strikes=len(blows))
    # The headline gives a total only for a single target, because a sum over several means nothing in the rules.
    if len(struck) == 1 and moment.shows_numbers_of(hits[0].target) and (total := sum(each.damage for each in hits)):
        headline = with_damage(headline, words.amount(total))
    sentences = [*opening, *fumbled, *harm_sentences(hits, moment, words)]
    if any(each.target not in struck and each.target != UNSEEN for each in blows):
        sentences.append(
            ngettext("The other strike does not land.", "The other strikes do not land.", len(blows) - len(hits))
        )
    return Verdict(headline, sentences, Tone.HARM)
