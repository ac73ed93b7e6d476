from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.base.languages import set_language
from core.base.numbers import digits_label, parse_adjustment, parse_digits, parse_number, show, show_chance


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("３７", 37),
        ("0,06", Fraction(3, 50)),
        ("０。０６", Fraction(3, 50)),
        ("−5", -5),
        ("ー５", -5),
        (" +12 ", 12),
        (".5", Fraction(1, 2)),
        ("0,025", Fraction(1, 40)),
        ("1 250", 1250),
        ("1.250,5", Fraction(2501, 2)),
        ("1,000,000", 1_000_000),
    ],
)
def test_numbers_read_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,250", "thousands or decimals"),
        ("1.250", "thousands or decimals"),
        ("", "not a number"),
        ("nan", "not a number"),
        ("1_0", "not a number"),
        ("1,2,3", "not a number"),
        ("1000001", "must lie between"),
        ("0." + "1" * 31, "decimals at most"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


@pytest.mark.parametrize("text", ["5", "--5", "+", ""])
def test_an_adjustment_needs_its_sign(text):
    with pytest.raises(InputError, match="advice"):
        parse_adjustment(text, "advice")


def test_halves_round_away_from_zero():
    assert [show(Fraction(each, 1000)) for each in (125, -125, 124, -1)] == ["0.13", "−0.13", "0.12", "0"]


def test_italian_shows_a_decimal_comma():
    set_language("it")
    assert show(Fraction(384, 5)) == "76,8"


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = (0, Fraction(1, 1000), Fraction(999, 1000), 1)
    assert list(map(show_chance, chances)) == ["0%", "<1%", ">99%", "100%"]


@given(st.sets(st.integers(0, 9)))
def test_digits_read_back_from_their_label(digits):
    assert parse_digits(digits_label(sorted(digits))) == tuple(sorted(digits))
