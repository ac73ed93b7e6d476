"""A verdict says what happened, in words to read aloud. These are the sentences that both games have.

Each is a whole template that assumes nobody's gender, and no verb agrees with a weapon, whose name may be a plural.
Where there are variants, a die picks one, so that an event always reads the same, whatever else the session holds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from core.base.i18n import _, listed_with_and, ngettext, pgettext, prose
from core.base.numbers import Number
from core.model.fight import AnyCombatant, by_mob
from core.model.moment import Moment
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow, CheckResult, landed
from core.wording.view_models import Tone

_MOST_LOCATIONS_NAMED = 3


class Verdict(NamedTuple):
    headline: str
    sentences: Sequence[str]
    tone: Tone = Tone.PLAIN
    # What came with it, such as a status. A mob's verdict keeps these of its attacks.
    effects: Sequence[str] = ()
    # A fall, or the end of the fight.
    announcements: Sequence[str] = ()
    # What is shown and not read out, such as the uses that a skill has left.
    footnotes: Sequence[str] = ()

    @property
    def account(self) -> str:
        return prose(chain(self.sentences, self.effects))

    @property
    def text(self) -> str:
        """It needs no headline."""
        return prose([self.account, *self.announcements])


class DamageWords(NamedTuple):
    """How one game tells harm."""

    amount: Callable[[Number], str]
    is_hurt: Callable[[int], bool]
    # How someone whose numbers are known stands after these blows.
    aftermath: Callable[[int, Sequence[Blow]], str]


def spoken_groups(combatants: Iterable[AnyCombatant]) -> Iterator[str]:
    """Two of a mob go by their own names, which are no longer to say."""
    for members in by_mob(combatants):
        if len(members) > 2:
            yield _("{count} of the {name} mob").format(name=members[0].mob, count=len(members))
        else:
            yield from (each.name for each in members)


def spoken_names(moment: Moment, who: Iterable[int]) -> str:
    return listed_with_and(spoken_groups(map(moment.combatant, dict.fromkeys(who))))


def blow_sentence(blow: Blow, moment: Moment, *variants: str, no_weapon: str) -> str:
    """Fill in one of the `variants`, or `no_weapon` if the reader may not know the weapon's name."""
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
    """Tell a character's attack on someone whom the players do not see. They learn only whether it landed."""
    names = {"attacker": moment.name(blow.by), "weapon": blow.weapon}
    if blow.location is None:
        sentence = _("{attacker} attacks something unseen with the {weapon}, in vain.").format_map(names)
        return Verdict(pgettext("headline", "Fumble") if blow.fumble else _("Nothing lands"), [sentence], Tone.QUIET)
    if blow.critical:
        sentence = _("{attacker} attacks something unseen with the {weapon}: a critical hit.").format_map(names)
    else:
        sentence = _("{attacker} attacks something unseen with the {weapon}, and hits it.").format_map(names)
    return Verdict(pgettext("headline", "Something unseen is hit"), [sentence], Tone.HARM)


def look_sentence(moment: Moment, who: int, *, hurt: bool) -> str:
    """All that the players are told of how an enemy stands, which is what their screen shows of it."""
    if who not in moment.after or not moment.after.fighting(who):
        return ""
    return (_("{name} is hurt, but fights on.") if hurt else _("{name} is still unhurt.")).format(name=moment.name(who))


def _hits_on(who: int, hits: Sequence[Blow], moment: Moment, words: DamageWords) -> Iterator[str]:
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
    """For each who was hit. How they stand would be too much to read out for more than two."""
    struck, sentences = dict.fromkeys(each.target for each in hits), list[str]()
    for who in struck:
        if who == UNSEEN:
            sentences.append(_("Something unseen is hit."))
            continue
        on_them = [each for each in hits if each.target == who]
        sentences += _hits_on(who, on_them, moment, words)
        if len(struck) <= 2 and not moment.fell(who):
            known = moment.shows_numbers_of(who)
            sentences.append(
                words.aftermath(who, on_them) if known else look_sentence(moment, who, hurt=words.is_hurt(who))
            )
    return sentences


def several_blows(opening: str, blows: Sequence[Blow], moment: Moment, words: DamageWords) -> Verdict:
    """Of a weapon with several strikes, a volley or a mob."""
    hits = landed(blows)
    struck = {each.target for each in hits}
    fumbles = [each.by for each in blows if each.fumble]
    fumbled = [_("A fumble for {names}.").format(names=spoken_names(moment, fumbles))] if fumbles else []
    if not hits:
        return Verdict(_("Nothing lands"), [opening, _("Not one strike lands."), *fumbled], Tone.QUIET)
    headline = ngettext("{count} of {strikes} strikes lands", "{count} of {strikes} strikes land", len(hits))
    headline = headline.format(count=len(hits), strikes=len(blows))
    # Damage to several people adds up to nothing that the rules know.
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
