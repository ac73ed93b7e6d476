import re
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from catalogues import ROOT, messages_in_source

import assets
from core.base.i18n import _, ngettext
from core.base.languages import LANGUAGES, set_language
from core.base.numbers import parse_number, show
from core.wording.grammar import Words

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def is_inflection(spec):
    try:
        format(Words("il cane"), spec)
    except ValueError:
        return False
    return True


def catalogue(code):
    with (assets.ROOT / "locale" / code / "LC_MESSAGES" / "kyusho.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return [field[1:] for field in Formatter().parse(text) if field[1] is not None]


def placeholders(text):
    return {name for name, _spec, _conversion in fields(text)}


def faults(message, context, translation):
    """A context such as "from any of {name} {number}" lets a translation choose among those placeholders."""
    used, offered = placeholders(translation), placeholders(context or "")
    if not (used and used <= offered if offered else used in map(placeholders, forms(message))):
        yield "placeholders"
    yield from (spec for _name, spec, _conversion in fields(translation) if spec and not is_inflection(spec))
    yield from (conversion for _name, _spec, conversion in fields(translation) if conversion)


def keys(messages):
    return {(message.context, message.id) for message in messages if message.id}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_the_messages_of_the_source_and_no_others(code):
    assert keys(catalogue(code)) == keys(messages_in_source()), "run: python3 packaging/bootstrap.py catalogues"


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_own_placeholders(code):
    messages = catalogue(code)
    for message in filter(lambda each: each.id, messages):
        assert not message.fuzzy, message.id
        assert len(forms(message.string)) == (messages.num_plurals if message.pluralizable else 1), message.id
        for translation in forms(message.string):
            assert translation, message.id
            assert not list(faults(message.id, message.context, translation)), message.id
        assert not list(faults(forms(message.id)[-1], message.context, forms(message.string)[-1])), message.id


@pytest.mark.parametrize(
    ("context", "translation", "found"),
    [
        (None, "{name} {name:va/vanno} {other:a}", []),
        (None, "{name} va {other:al}", ["al"]),
        (None, "{name} {name:va/vanno/vai} {other!r}", ["va/vanno/vai", "r"]),
        (None, "{name} va", ["placeholders"]),
        ("from any of {name} {other} {count}", "{count} {name}", []),
        ("from any of {name} {other} {count}", "{number} {name}", ["placeholders"]),
    ],
)
def test_a_wrong_placeholder_or_inflection_is_found(context, translation, found):
    assert list(faults("{name} goes to {other}", context, translation)) == found


@pytest.mark.parametrize("code", TRANSLATED)
def test_only_messages_that_are_filled_in_by_the_grammar_are_inflected(code):
    """`str.format` would raise an error at an inflection, so a module that calls it may have no such message."""
    sources = (path.read_text("utf-8") for folder in ("core", "gui") for path in ROOT.glob(f"{folder}/**/*.py"))
    formatting = "".join(each for each in sources if re.search(r"\.format\(", each))
    inflected = [
        each
        for each in catalogue(code)
        if each.id and any(spec for text in forms(each.string) for _n, spec, _c in fields(text))
    ]
    assert inflected
    for message in inflected:
        before = f'"{message.context}", ' if message.context else "("
        assert f'{before}"{forms(message.id)[0]}"' not in formatting


def test_placeholders_have_names_so_that_a_translation_can_reorder_them():
    used = {field for message in messages_in_source() for text in forms(message.id) for field in fields(text)}
    assert used
    assert all(name.isidentifier() and not spec for name, spec, _conversion in used)


@pytest.mark.parametrize(
    ("code", "one", "many"),
    [("en", "1 strike", "3 strikes"), ("it", "1 colpo", "3 colpi"), ("ja", "1回攻撃", "3回攻撃")],
)
def test_plurals_follow_the_language(code, one, many):
    set_language(code)
    assert [ngettext("{count} strike", "{count} strikes", n).format(count=n) for n in (1, 3)] == [one, many]


def test_italian_shows_a_decimal_comma():
    set_language("it")
    assert (show(parse_number("76.8")), _("a medium wound")) == ("76,8", "ferita media")
