from string import Formatter

import pytest
from babel.messages.pofile import read_po
from catalogues import messages_in_source

import assets
from core.base.i18n import _, ngettext
from core.base.languages import LANGUAGES, set_language
from core.base.numbers import parse_number, show

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def catalogue(code):
    with (assets.ROOT / "locale" / code / "LC_MESSAGES" / "kyusho.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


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
            assert placeholders(translation) == placeholders(forms(message.id)[-1]), message.id


def test_placeholders_have_names_so_that_a_translation_can_reorder_them():
    used = {field for message in messages_in_source() for text in forms(message.id) for field in placeholders(text)}
    assert used
    assert all(name.isidentifier() for name, _spec, _conversion in used)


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
