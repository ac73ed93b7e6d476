"""This module translates messages. Each call looks up the language, so the language can change while Kyusho runs."""

from collections.abc import Iterable, Sequence
from gettext import NullTranslations

_active = NullTranslations()


def use_translations(translations: NullTranslations) -> None:
    global _active
    _active = translations


def _(message: str) -> str:
    return _active.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _active.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _active.pgettext(context, message)


def listed(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def listed_briefly(items: Sequence[str], most: int = 30) -> str:
    shown, more = listed(items[:most]), len(items) - most
    return _("{items} and {count} more").format(items=shown, count=more) if more > 0 else shown


def listed_with_and(items: Iterable[str]) -> str:
    """Join items as a sentence would list them, such as "A, B and C", in the current language."""
    *others, last = [*items] or [""]
    if len(others) > 1:
        return pgettext("the end of a list", "{others} and {last}").format(others=listed(others), last=last)
    return pgettext("a pair", "{first} and {last}").format(first=others[0], last=last) if others else last


def join_sentences(sentences: Iterable[str]) -> str:
    """Join sentences into a paragraph, skipping empty ones. Japanese puts no space between sentences."""
    return pgettext("between sentences", "{first} {second}").format(first="", second="").join(filter(None, sentences))
