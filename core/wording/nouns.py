"""This module names combatants, weapons, skills and statuses inside a sentence, by their phrases if they have any."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby

from core.base.i18n import _, listed, pgettext
from core.model.copy_numbers import split_name
from core.model.fight import AnyCombatant
from core.model.moment import Moment
from core.model.statuses import Status
from core.wording.grammar import Words, all_of, closed_up, fill, italian_article, with_small_article, without_article
from core.wording.sentences import Link, Sentence, say

# Fewer copies than this keep their own names, which take no longer to say and tell which ones are meant.
_FEWEST_COUNTED = 3
# Copies that have no plural cannot be counted, so they are listed unless there are more than this.
_MOST_LISTED = 5


def number_word(count: int) -> str:
    """Return a count as prose writes it: in letters up to twelve, and in digits beyond."""
    words = pgettext("the numbers from 1", "one two three four five six seven eight nine ten eleven twelve").split()
    return words[count - 1] if 0 < count <= len(words) else str(count)


def _copy_number(combatant: AnyCombatant) -> int:
    return split_name(combatant.name).number or 1


def _words_for(name: str, phrase: str | None, namesakes: Collection[str]) -> Words:
    """Return the words for someone, given the names of the others who have the same phrase.

    A copy is told from the others by its number. If that cannot be done, the name is used instead of the phrase.
    """
    if not phrase:
        return Words(closed_up(name), is_proper_name=True)
    words, (stem, number, _numbering) = Words(with_small_article(phrase)), split_name(name)
    if not namesakes:
        return words
    if number is None or words.is_plural or any(split_name(each).stem != stem for each in namesakes):
        return Words(closed_up(name), is_proper_name=True)
    template = pgettext("one of several copies, from any of {name} {phrase} {number}", "{name}")
    return Words(fill(template, name=name, phrase=words, number=number))


def _number_ranges(numbers: Iterable[int]) -> Iterator[str]:
    for _offset, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        found = [str(number) for _place, number in run]
        span = fill(pgettext("a range of numbers", "{first}–{last}"), first=found[0], last=found[-1])
        yield from [span] if len(found) > 2 else found


def _kind(combatant: AnyCombatant) -> tuple[str, str]:
    return combatant.side, split_name(combatant.name).stem


class Cast:
    """A `Cast` names the combatants of one fight inside sentences, so that no two of them read the same."""

    def __init__(self, everyone: Iterable[AnyCombatant]) -> None:
        self._everyone = list(everyone)

    def one(self, combatant: AnyCombatant) -> Words:
        phrase = combatant.sheet.phrase
        alike = (each for each in self._everyone if each.sheet.phrase == phrase and each.id != combatant.id)
        return _words_for(combatant.name, phrase, [each.name for each in alike] if phrase else ())

    def _counting_template(self, copies: Sequence[AnyCombatant], *, introducing: bool) -> str:
        if introducing:
            return pgettext("new copies, from any of {count} {plural} {name}", "{count} {plural}")
        present = {each.id for each in self._everyone if _kind(each) == _kind(copies[0]) and not each.is_waiting}
        if present <= {each.id for each in copies}:
            return pgettext("all the copies, from any of {article} {count} {plural} {name}", "the {count} {plural}")
        return pgettext("some copies, from any of {count} {plural} {name} {numbers}", "{count} of the {plural}")

    def _copies(self, copies: Sequence[AnyCombatant], *, introducing: bool) -> list[Words]:
        sheet, count, in_order = copies[0].sheet, len(copies), sorted(copies, key=_copy_number)
        plural = sheet.plural or (sheet.phrase if Words(sheet.phrase or "").is_plural else None)
        if count <= _MOST_LISTED and not (plural and count >= (2 if introducing else _FEWEST_COUNTED)):
            return [self.one(each) for each in in_order]
        values = {"name": _kind(copies[0])[1], "numbers": listed(_number_ranges(map(_copy_number, copies)))}
        if not plural:
            template = pgettext(
                "copies that have no plural, from any of {first} {others} {name} {numbers}",
                "{first} and {others} others of that kind",
            )
            text = fill(template, first=self.one(in_order[0]), others=number_word(count - 1), **values)
            return [Words(text, count, is_proper_name=not sheet.phrase)]
        number, template = number_word(count), self._counting_template(copies, introducing=introducing)
        article = italian_article(number, plural, sheet.phrase or "")
        return [Words(fill(template, article=article, count=number, plural=without_article(plural), **values), count)]

    def groups(self, combatants: Iterable[AnyCombatant], *, introducing: bool = False) -> list[Words]:
        """Return the words for each combatant, with the copies of one creature counted, as in "the three goblins".

        A sentence that is `introducing` them has no article, and counts even two, since it does not matter yet which
        is which.
        """
        copies: dict[tuple[str, str], list[AnyCombatant]] = {}
        for each in combatants:
            copies.setdefault(_kind(each), []).append(each)
        return [words for alike in copies.values() for words in self._copies(alike, introducing=introducing)]


def named(moment: Moment, who: int) -> Words:
    return Cast(moment.after.combatants).one(moment.combatant(who))


def all_named(moment: Moment, who: Iterable[int], *, introducing: bool = False) -> Words:
    combatants = map(moment.combatant, dict.fromkeys(who))
    return all_of(Cast(moment.after.combatants).groups(combatants, introducing=introducing))


def alias_of(moment: Moment, who: int) -> Words:
    """Return the words by which the players knew a combatant until the event that unmasked them."""
    sheet = moment.before[who].sheet
    return _words_for(sheet.alias or sheet.name, sheet.phrase if moment.for_players else sheet.alias_phrase, ())


def about(
    moment: Moment, who: Iterable[int], template: Callable[[int], str], link: Link = Link.RESULT, **values: object
) -> Sentence:
    """Return a sentence about what befell some combatants, which a paragraph adds to what it has said of them.

    `template` takes their number, and returns the singular or plural form of a template that has `{names}`.
    """
    who = list(dict.fromkeys(who))
    sentence = say(template(len(who)), names=all_named(moment, who), **values).linked(link)
    if len(who) > 1:
        sentence.one_by_one = [say(template(1), names=named(moment, each), **values).linked(link) for each in who]
    return sentence


def quoted(name: str) -> Words:
    """Return a name that has no phrase, such as a skill's, in quotation marks, where it needs no article."""
    return Words(fill(pgettext("the name of a skill or a status in a sentence", "“{name}”"), name=name))


def thing(name: str, phrase: str | None) -> Words:
    return Words(with_small_article(phrase)) if phrase else quoted(name)


def status_named(moment: Moment, bearers: Iterable[int], name: str, given: Status | None = None) -> Words:
    """Return the words for a status that is being `given`, or that any of the bearers has before or after an event."""
    borne = (
        each
        for who in bearers
        for scene in (moment.after, moment.before)
        if who in scene
        for each in scene[who].statuses
    )
    phrases = (each.phrase for each in (*borne, given) if each and each.name == name)
    return thing(name, next(filter(None, phrases), None))


class BracketedWeapon(str):
    """A `BracketedWeapon` is the name of a weapon that has no phrase, which a language may place elsewhere."""


def means(weapon: str, phrase: str | None) -> str:
    """Return the part of a sentence that names an attack's weapon, or "" if the reader may not know the weapon."""
    if phrase:
        return fill(pgettext("a weapon’s phrase", " with {weapon}"), weapon=with_small_article(phrase))
    template = pgettext("a weapon that has no phrase", " ({weapon})")
    return BracketedWeapon(fill(template, weapon=weapon)) if weapon else ""


def skills_named(names: Iterable[str]) -> Words:
    """Return the words for some skills. A skill whose name is secret from the reader has an empty name."""
    return all_of([quoted(name) if name else Words(_("a skill")) for name in names])
