"""The inflections that a translation can ask for, and the joining of sentences."""

import pytest

from core.base.languages import set_language
from core.wording.grammar import Words, all_of, fill, italian_article
from core.wording.sentences import but, paragraph, say, so

JOINED = {
    "il cane": "al cane, dal cane, del cane, nel cane, sul cane",
    "lo gnomo": "allo gnomo, dallo gnomo, dello gnomo, nello gnomo, sullo gnomo",
    "LA Serpe": "alla Serpe, dalla Serpe, della Serpe, nella Serpe, sulla Serpe",
    "l'orso": "all'orso, dall'orso, dell'orso, nell'orso, sull'orso",
    "L’arpia": "all’arpia, dall’arpia, dell’arpia, nell’arpia, sull’arpia",
    "i bravacci": "ai bravacci, dai bravacci, dei bravacci, nei bravacci, sui bravacci",
    "Gli orchi": "agli orchi, dagli orchi, degli orchi, negli orchi, sugli orchi",
    "le api": "alle api, dalle api, delle api, nelle api, sulle api",
    "un lupo": "a un lupo, da un lupo, di un lupo, in un lupo, su un lupo",
    "Ilaria": "a Ilaria, da Ilaria, di Ilaria, in Ilaria, su Ilaria",
    "Aldo": "ad Aldo, da Aldo, di Aldo, in Aldo, su Aldo",
    "Lo": "a Lo, da Lo, di Lo, in Lo, su Lo",
    "il {x:a}": "al {x:a}, dal {x:a}, del {x:a}, nel {x:a}, sul {x:a}",
}


@pytest.mark.parametrize("phrase", JOINED)
def test_a_preposition_joins_the_article(phrase):
    assert fill("{x:a}, {x:da}, {x:di}, {x:in}, {x:su}", x=phrase) == JOINED[phrase]


def test_each_item_of_a_list_takes_the_preposition():
    set_language("it")
    assert (
        fill("{x:su}", x=all_of([Words("il mago"), Words("Caia"), Words("l’orso")])) == "sul mago, su Caia e sull’orso"
    )


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (Words("il lupo"), "cade al lupo"),
        (Words("le api"), "cadono alle api"),
        (Words("tre lupi", 3), "cadono a tre lupi"),
        (Words("Le Chiffre", is_proper_name=True), "cade a Le Chiffre"),
        (Words("Il Guercio", is_proper_name=True), "cade al Guercio"),
    ],
)
def test_a_verb_agrees_and_a_surname_has_no_article(words, expected):
    assert fill("{x:cade/cadono} {x:a}", x=words) == expected


def test_a_number_takes_the_article_that_its_sound_asks_for():
    amounts = [fill("{x:il}", x=f"{each}%") for each in (1, 8, 10, 11, 18, 83, 110)]
    assert amounts == ["l’1%", "l’8%", "il 10%", "l’11%", "il 18%", "l’83%", "il 110%"]


def test_a_japanese_clause_leads_on_by_its_verb():
    forms = {"攻撃した": "攻撃し、", "受けた": "受け、", "使った": "使い、", "入った": "入り、", "気づいた": "気づき、"}
    forms |= {"振りほどいた": "振りほどいて", "回復した（現在3）": "回復し（現在3）、"}
    forms |= {"倒れる": "倒れる。", "なかった": "なかった。"}
    assert {each: fill("{x:て}", x=each) for each in forms} == forms


@pytest.mark.parametrize(
    ("number", "plural", "singular", "article"),
    [
        ("tre", "lupi", "il lupo", "i"),
        ("otto", "orsi", "l’orso", "gli"),
        ("80", "lupi", "il lupo", "gli"),
        ("otto", "serpi di palude", "la serpe di palude", "le"),
        ("tre", "arpie", "l’arpia", "le"),
        ("tre", "le api", "l’ape", "le"),
        ("tre", "re", "il re", "i"),
    ],
)
def test_a_counted_plural_takes_the_article_of_its_gender_and_its_number(number, plural, singular, article):
    assert italian_article(number, plural, singular) == article


def test_an_unknown_inflection_is_an_error():
    with pytest.raises(ValueError, match="al"):
        fill("{x:al}", x="il cane")


def test_only_the_first_letter_of_a_sentence_is_changed():
    assert say("{a} hits {b}.", a=Words("mcGREGOR"), b=Words("d’ARC")) == "McGREGOR hits d’ARC."


def test_a_paragraph_names_each_subject_once():
    ann, wolf = {"a": Words("Ann")}, {"a": Words("the wolf")}
    sentences = [
        say("{a} runs.", **ann),
        say("{a} hits {b}.", b=wolf["a"], **ann),
        say("{a} parries.", **wolf),
        but("{a} bleeds.", **wolf),
        "a note stays as it is",
        so("{a} goes down.", **wolf),
    ]
    assert (
        paragraph(sentences)
        == "Ann runs and hits the wolf, who parries, but bleeds and goes down. a note stays as it is"
    )
