"""This module inflects the words in a sentence, as a translation asks by the text after a placeholder's colon.

`{target:a}` joins an Italian preposition to the article: "al cane". `{target:cade/cadono}` is the verb that agrees with
the target. `{last:e}` puts "e" or "ed" first, and `{amount:il}` a number's article.
`{first:て}` makes a Japanese clause lead on to another.
"""

import re
from dataclasses import dataclass

from core.base.i18n import listed_with_and

_PREPOSITION_STEMS = {"a": "a", "da": "da", "di": "de", "in": "ne", "su": "su"}
_ARTICLE_ENDINGS = {"il": "l", "lo": "llo", "la": "lla", "l": "ll", "i": "i", "gli": "gli", "le": "lle"}
_DEFINITE_ARTICLE = re.compile(r"(il|lo|la|i|gli|le)(?= +\S)|l(?=['’] *\S)", re.IGNORECASE | re.ASCII)
_ANY_ARTICLE = re.compile(r"(?:the|an?|il|lo|la|i|gli|le|un[oa]?) |(?:l|un)['’]", re.IGNORECASE | re.ASCII)
_PLURAL_ARTICLE = re.compile(r"(?:i|gli|le|dei|degli|delle) +", re.IGNORECASE | re.ASCII)
_FEMININE_ARTICLES = ("la", "le", "una")
_MASCULINE_ARTICLES = ("il", "lo", "i", "gli", "un", "uno")
# In a proper name these belong to a surname, as in "La Rosa", and are no articles.
_SURNAME_PARTICLES = ("La ", "Le ", "Lo ")
# In Italian these numbers start with a vowel: uno, otto, undici, ottanta, ottocento and so on.
_NUMBER_WITH_A_VOWEL = re.compile(r"(?:1|11|8[0-9]{0,3})(?![0-9])")
_VERB_FORMS = re.compile(r"([^/]+)/([^/]+)")
# Each pair is the end of a Japanese verb in the past tense, and its end in the form that leads on to another clause.
# A clause that ends otherwise stays a sentence of its own, which is never wrong.
_LINKING_FORMS = (
    ("(?<=[しえけげせべめれ])た", "、"),
    ("(?<=[使追ば])った", "い、"),
    ("(?<=[な入戻まわ])った", "り、"),
    ("(?<=放)った", "ち、"),
    ("(?<=[づつ])いた", "き、"),
    ("(?<=ほど)いた", "いて"),
)
_SPACE_IN_A_JAPANESE_NAME = re.compile("(?<=[ぁ-鿿]) (?=[0-9]+$)")


def capitalised(text: str) -> str:
    return text[:1].title() + text[1:]


def with_small_article(phrase: str) -> str:
    """Return a phrase as it stands inside a sentence, even if the GM wrote its article with a capital."""
    article = _ANY_ARTICLE.match(phrase)
    return article[0].lower() + phrase[article.end() :] if article else phrase


def without_article(phrase: str) -> str:
    article = _ANY_ARTICLE.match(phrase)
    return phrase[article.end() :].lstrip() if article else phrase


def closed_up(name: str) -> str:
    """Return a name without the space that parts Japanese letters from a copy's number, since prose has none."""
    return _SPACE_IN_A_JAPANESE_NAME.sub("", name)


def italian_article(number: str, plural: str, singular: str) -> str:
    """Return the article in "i tre lupi", "gli otto lupi" or "le tre arpie".

    The gender is that of the plural's or the singular's article. If neither shows it, a plural in -e is feminine.
    """
    articles = (each.lower().partition(" ")[0] for each in (plural, singular))
    genders = (each in _FEMININE_ARTICLES for each in articles if each in _FEMININE_ARTICLES + _MASCULINE_ARTICLES)
    if next(genders, plural.partition(" ")[0].endswith("e")):
        return "le"
    return "gli" if number.startswith(("o", "u")) or _NUMBER_WITH_A_VOWEL.match(number) else "i"


def _leading_on(clause: str) -> str:
    for past, linking in _LINKING_FORMS:
        if found := re.search(f"{past}(（[^（]*）)?$", clause):
            return f"{clause[: found.start()]}{linking[:-1]}{found[1] or ''}{linking[-1]}"
    return f"{clause}。"


def _with_euphonic_d(word: str, text: str) -> str:
    """Return a word and the text that follows it. Before the same vowel, "a" becomes "ad" and "e" becomes "ed"."""
    vowels = {"a": ("a", "à"), "e": ("e", "è", "é")}.get(word, ())
    return f"{word}d {text}" if text.lower().startswith(vowels) else f"{word} {text}"


@dataclass(frozen=True)
class Words:
    """`Words` is the text for a placeholder, which a translation can inflect. The text is never read as a template."""

    text: str
    # This is how many combatants the words name.
    count: int = 1
    is_proper_name: bool = False
    # These are the items of a list, each of which takes a preposition of its own.
    items: tuple["Words", ...] = ()

    @property
    def _starts_with_a_surname(self) -> bool:
        return self.is_proper_name and self.text.startswith(_SURNAME_PARTICLES)

    @property
    def is_plural(self) -> bool:
        """Tell whether the words name several combatants, or have an Italian plural article, as "i ratti" does."""
        return self.count > 1 or (not self._starts_with_a_surname and bool(_PLURAL_ARTICLE.match(self.text)))

    def _after(self, preposition: str) -> str:
        if self.items:
            return listed_with_and(each._after(preposition) for each in self.items)
        if not self._starts_with_a_surname and (article := _DEFINITE_ARTICLE.match(self.text)):
            return _PREPOSITION_STEMS[preposition] + _ARTICLE_ENDINGS[article[0].lower()] + self.text[article.end() :]
        return _with_euphonic_d(preposition, self.text)

    def __format__(self, spec: str) -> str:
        if not spec:
            return self.text
        if spec in _PREPOSITION_STEMS:
            return self._after(spec)
        if spec == "e":
            return _with_euphonic_d(spec, self.text)
        if spec == "il":
            return f"l’{self.text}" if _NUMBER_WITH_A_VOWEL.match(self.text) else f"il {self.text}"
        if spec == "て":
            return _leading_on(self.text)
        if forms := _VERB_FORMS.fullmatch(spec):
            return forms[2] if self.is_plural else forms[1]
        raise ValueError(spec)


def all_of(items: list[Words]) -> Words:
    """Return a list as it stands in a sentence, such as "the knight, the mage and three goblins"."""
    if len(items) == 1:
        return items[0]
    return Words(listed_with_and(each.text for each in items), sum(each.count for each in items), items=tuple(items))


def fill(template: str, **values: object) -> str:
    """Return a translated template with its placeholders filled in, and inflected where the translation asks."""
    return template.format_map(
        {key: each if isinstance(each, Words) else Words(str(each)) for key, each in values.items()}
    )
