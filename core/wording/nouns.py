"""This module names combatants, weapons, skills and statuses inside a sentence, by their phrases if they have any."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby

from core.base.i18n import _, listed_with_and, pgettext
from core.model.fight import AnyCombatant
from core.model.moment import Moment
from core.model.statuses import Status
from core.wording.grammar import Words, all_of, fill, with_small_article, without_article
from core.wording.sentences import Sentence, so

# Fewer copies than this keep their own names, which take no longer to say and tell which ones are meant.
_FEWEST_COUNTED = 3
# Copies that have no plural are named by their numbers, as in "Goblin 1–8", which reads well only for this many.
_FEWEST_BY_NUMBER = 4


def number_word(count: int) -> str:
    """Return a count as prose writes it: in letters up to twelve, and in digits beyond."""
    words = pgettext("the numbers from 1", "one two three four five six seven eight nine ten eleven twelve").split()
    return words[count - 1] if 0 < count <= len(words) else str(count)


def _stem_and_number(name: str) -> tuple[str, int | None]:
    stem, _space, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isascii() and number.isdecimal() else (name, None)


def _copy_number(combatant: AnyCombatant) -> int:
    return _stem_and_number(combatant.name)[1] or 1


def _words_for(name: str, phrase: str | None, namesakes: Collection[str]) -> Words:
    """Return the words for someone, given the names of the others who have the same phrase.

    A copy is told from the others by its number. If that cannot be done, the name is used instead of the phrase.
    """
    if not phrase:
        return Words(name, is_proper_name=True)
    words, (stem, number) = Words(with_small_article(phrase)), _stem_and_number(name)
    if not namesakes:
        return words
    if number is None or words.is_plural or any(_stem_and_number(each)[0] != stem for each in namesakes):
        return Words(name, is_proper_name=True)
    template = pgettext("one of several copies, from any of {name} {phrase} {number}", "{name}")
    return Words(fill(template, name=name, phrase=words, number=number))


def _number_ranges(numbers: Iterable[int]) -> Iterator[str]:
    for _offset, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        found = [str(number) for _place, number in run]
        yield from [f"{found[0]}–{found[-1]}"] if len(found) > 2 else found


class Cast:
    """A `Cast` names the combatants of one fight inside sentences, so that no two of them read the same."""

    def __init__(self, everyone: Iterable[AnyCombatant]) -> None:
        self._everyone = list(everyone)

    def one(self, combatant: AnyCombatant) -> Words:
        phrase = combatant.sheet.phrase
        alike = (each for each in self._everyone if each.sheet.phrase == phrase and each.id != combatant.id)
        return _words_for(combatant.name, phrase, [each.name for each in alike] if phrase else ())

    def _copies(self, stem: str, copies: Sequence[AnyCombatant], fewest: int) -> list[Words]:
        sheet, count = copies[0].sheet, len(copies)
        plural = sheet.plural or (sheet.phrase if Words(sheet.phrase or "").is_plural else None)
        if plural and count >= fewest:
            template = pgettext("several copies, from any of {count} {plural} {name}", "{count} {plural}")
            return [Words(fill(template, count=number_word(count), plural=without_article(plural), name=stem), count)]
        if count < _FEWEST_BY_NUMBER:
            return [self.one(each) for each in sorted(copies, key=_copy_number)]
        numbers = listed_with_and(_number_ranges(map(_copy_number, copies)))
        template = pgettext(
            "several copies that have no plural, from any of {count} {name} {numbers}", "{name} {numbers}"
        )
        return [Words(fill(template, count=number_word(count), name=stem, numbers=numbers), count, is_proper_name=True)]

    def groups(self, combatants: Iterable[AnyCombatant], *, introducing: bool = False) -> list[Words]:
        """Return the words for each combatant, with the copies of one creature counted, as in "three goblins".

        A sentence that is `introducing` them counts even two copies, since it does not matter yet which is which.
        """
        copies: dict[tuple[str, str], list[AnyCombatant]] = {}
        for each in combatants:
            copies.setdefault((each.side, _stem_and_number(each.name)[0]), []).append(each)
        fewest = 2 if introducing else _FEWEST_COUNTED
        return [words for (_side, stem), alike in copies.items() for words in self._copies(stem, alike, fewest)]


def named(moment: Moment, who: int) -> Words:
    return Cast(moment.after.combatants).one(moment.combatant(who))


def all_named(moment: Moment, who: Iterable[int], *, introducing: bool = False) -> Words:
    combatants = map(moment.combatant, dict.fromkeys(who))
    return all_of(Cast(moment.after.combatants).groups(combatants, introducing=introducing))


def alias_of(moment: Moment, who: int) -> Words:
    """Return the words by which the players knew a combatant until the event that unmasked them."""
    sheet = moment.before[who].sheet
    return _words_for(sheet.alias or sheet.name, sheet.phrase if moment.for_players else sheet.alias_phrase, ())


def about(moment: Moment, who: Iterable[int], template: Callable[[int], str], **values: object) -> Sentence:
    """Return a sentence about what befell some combatants, which a paragraph adds to what it has said of them.

    `template` takes their number, and returns the singular or plural form of a template that has `{names}`.
    """
    who = list(dict.fromkeys(who))
    sentence = so(template(len(who)), names=all_named(moment, who), **values)
    if len(who) > 1:
        sentence.one_by_one = [so(template(1), names=named(moment, each), **values) for each in who]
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


def means(weapon: str, phrase: str | None) -> str:
    """Return the part of a sentence that names an attack's weapon, or "" if the reader may not know the weapon."""
    if phrase:
        return fill(pgettext("a weapon’s phrase", " with {weapon}"), weapon=with_small_article(phrase))
    return fill(pgettext("a weapon that has no phrase", " ({weapon})"), weapon=weapon) if weapon else ""


def skills_named(names: Iterable[str]) -> Words:
    """Return the words for some skills. A skill whose name is secret from the reader has an empty name."""
    return all_of([quoted(name) if name else Words(_("a skill")) for name in names])
