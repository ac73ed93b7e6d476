"""This module shortens combatants' names to labels that fit a square of the map, with no two labels the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from unicodedata import east_asian_width, normalize

from core.session.names import number_of, stem_of


def _usual(stem: str, *, numbered: bool) -> str:
    return stem[: 1 if numbered or east_asian_width(stem[0]) in "WF" else 2]


def _alternatives(stem: str, rivals: Sequence[str], usual: str) -> Iterator[str]:
    """Yield short forms of a name, the most telling first, given the `rivals`: other names that start the same way."""
    folded, others = stem.casefold(), [each.casefold() for each in rivals]
    if all(each.startswith(folded) for each in others):
        yield usual
    if len(words := stem.split()) > 1:
        yield stem[0] + words[-1][0].upper()
    longer = stem[: len(usual) + 1].rstrip()
    if not any(each.startswith(longer.casefold()) for each in others):
        yield longer
    later = [(at, letter) for at, letter in enumerate(stem) if at and letter.isalnum()]
    later.sort(key=lambda each: sum(rival[each[0] : each[0] + 1] == each[1] for rival in rivals))
    yield from (stem[0] + letter for _at, letter in later)


def _short_forms(stems: Sequence[str], *, numbered: bool) -> dict[str, str]:
    """Return a short form of each name. Names that start the same way get different forms, if their letters allow."""
    alike = defaultdict(list)
    for stem in sorted(set(stems)):
        alike[_usual(stem, numbered=numbered).casefold()].append(stem)
    forms = {stem: _usual(stem, numbered=numbered) for stem in stems}
    taken = {usual for usual, group in alike.items() if len(group) == 1}
    for group in (each for each in alike.values() if len(each) > 1):
        for stem in group:
            options = _alternatives(stem, [each for each in group if each != stem], forms[stem])
            forms[stem] = next((each for each in options if each.casefold() not in taken), forms[stem])
            taken.add(forms[stem].casefold())
    return forms


@lru_cache(maxsize=4)
def token_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """Return a label for each name, such as "G2" for "Goblin 2", or "Go2" if there is also a "Ghoul 1"."""
    split = [(normalize("NFC", stem_of(name)) or "?", number_of(name)) for name in names]
    forms = {
        numbered: _short_forms([stem for stem, number in split if bool(number) is numbered], numbered=numbered)
        for numbered in (False, True)
    }
    labels: dict[str, str] = {}
    for stem, number in split:
        label = f"{forms[bool(number)][stem]}{number or ''}"
        # Letters cannot tell every pair apart: "G1" and "Goblin 1", for instance.
        options = chain([label], (f"{label}·{again}" for again in count(2)))
        label = next(each for each in options if each.casefold() not in labels)
        labels[label.casefold()] = label
    return tuple(labels.values())
