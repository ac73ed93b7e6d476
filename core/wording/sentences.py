"""This module makes sentences from templates, and joins them into a paragraph that does not repeat their subjects.

"The wolf takes 9 damage." and "The wolf goes down." become "The wolf takes 9 damage and goes down." A sentence has a
subject if its translated template starts with a placeholder that is filled with `Words`. If it ends with one, a
sentence about those words follows as a relative clause: "Tizio hits the wolf, who goes down."
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import reduce
from typing import Self

from core.base.i18n import join_sentences, pgettext
from core.wording.grammar import Words, capitalised, fill

# A subject is followed by a space or, in Japanese, by a particle.
_SUBJECT = re.compile(r"\{(\w+)\}([ はが]|には)")
_OBJECT = re.compile(r"\{(\w+)(?::\w+)?\}\.$")
_FULL_STOPS = ".。"


class Link(Enum):
    """A `Link` says how a sentence joins what comes before it in a paragraph."""

    # The sentence joins the one just before it, if that has the same subject.
    AND = auto()
    # The sentence joins the one just before it with "but", whatever their subjects.
    BUT = auto()
    # The sentence joins the last one about the same subject, even if others came in between.
    RESULT = auto()
    # The sentence joins as a result does, but with "but" unless that word is there already.
    YET = auto()


class Sentence(str):
    """A `Sentence` is text that can stand alone, and knows its parts so that `paragraph` can join it to others."""

    # The clause is the sentence without its capital and its full stop, and the predicate is that without the subject.
    clause: str
    predicate: str
    subject: Words | None = None
    ends_with: Words | None = None
    link = Link.AND
    # A sentence about several combatants can have one for each of them, for a paragraph that tells of them one by one.
    one_by_one: Sequence["Sentence"] = ()

    def linked(self, link: Link) -> Self:
        self.link = link
        return self


def say(template: str, **values: object) -> Sentence:
    """Return the sentence that a translated template makes, with a capital even if it starts with "il cane"."""
    text = fill(template, **values)
    sentence = Sentence(capitalised(text))
    sentence.clause = sentence.predicate = text[:-1] if template[-1] in _FULL_STOPS else text
    if (start := _SUBJECT.match(template)) and isinstance(subject := values[start[1]], Words):
        sentence.subject, sentence.predicate = subject, sentence.clause[len(subject.text) + len(start[2]) :]
    if (end := _OBJECT.search(template)) and isinstance(last := values[end[1]], Words):
        sentence.ends_with = last
    return sentence


def but(template: str, **values: object) -> Sentence:
    return say(template, **values).linked(Link.BUT)


def so(template: str, **values: object) -> Sentence:
    return say(template, **values).linked(Link.RESULT)


def _with_and(clauses: Sequence[str]) -> str:
    *others, last = clauses
    if not others:
        return last
    first = reduce(lambda one, other: fill(pgettext("clauses", "{first}, {last}"), first=one, last=other), others)
    if "," in others[-1]:
        return fill(pgettext("clauses, after one that has a comma", "{first}, and {last}"), first=first, last=last)
    return fill(pgettext("clauses", "{first} and {last}"), first=first, last=last)


class _Compound:
    """A `_Compound` collects sentences that will be written as one.

    Each of its runs is about one subject. A run after the first starts with "but" or with "who", once each at most.
    """

    def __init__(self, first: Sentence) -> None:
        self.runs = [[first]]
        # This is the index of the run that starts with "but", or 0 if none does.
        self.contrast = 0

    @property
    def subject(self) -> Words | None:
        return self.runs[-1][0].subject

    def leads_to(self, subject: Words | None) -> bool:
        """Return whether a sentence about this subject can follow as a relative clause."""
        return len(self.runs) == 1 and subject is not None and self.runs[0][-1].ends_with == subject

    def add_with_but(self, sentence: Sentence) -> None:
        self.contrast = len(self.runs)
        self.runs.append([sentence])

    def __str__(self) -> str:
        if len(self.runs) == len(self.runs[0]) == 1:
            return str(self.runs[0][0])
        text = ""
        for index, (first, *others) in enumerate(self.runs):
            is_relative = index not in (0, self.contrast)
            is_understood = is_relative or (
                index and first.subject and first.subject == self.runs[index - 1][0].subject
            )
            run = _with_and([first.predicate if is_understood else first.clause, *(each.predicate for each in others)])
            if is_relative:
                text = fill(pgettext("clauses", "{first}, who {last}"), first=text, last=run)
            else:
                text = fill(pgettext("clauses", "{first}, but {last}"), first=text, last=run) if index else run
        return say(pgettext("a sentence", "{clauses}."), clauses=text)


def _compounds(told: Sequence[_Compound | str], subject: Words | None) -> Iterator[_Compound]:
    """Yield the compound sentences that end with a clause about this subject, the latest first."""
    return (each for each in reversed(told) if isinstance(each, _Compound) and subject and each.subject == subject)


def _add(told: list[_Compound | str], sentence: Sentence) -> None:
    last = told[-1] if told else None
    within_reach = told if sentence.link in (Link.RESULT, Link.YET) else told[-1:]
    if isinstance(last, _Compound) and last.leads_to(sentence.subject):
        last.runs.append([sentence])
    elif isinstance(last, _Compound) and sentence.link is Link.BUT and not last.contrast:
        last.add_with_but(sentence)
    elif sentence.one_by_one and all(any(_compounds(told, each.subject)) for each in sentence.one_by_one):
        for each in sentence.one_by_one:
            _add(told, each)
    elif earlier := next(_compounds(within_reach, sentence.subject), None):
        if sentence.link is Link.YET and not earlier.contrast:
            earlier.add_with_but(sentence)
        else:
            earlier.runs[-1].append(sentence)
    else:
        told.append(_Compound(sentence))


def paragraph(sentences: Iterable[str]) -> str:
    """Join sentences into a paragraph, with those about one subject made into one. Plain text is left as it is."""
    told: list[_Compound | str] = []
    for each in filter(None, sentences):
        if isinstance(each, Sentence):
            _add(told, each)
        else:
            told.append(each)
    return str(join_sentences(map(str, told)))
