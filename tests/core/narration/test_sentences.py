"""Sentences as a player of each language would write them, with phrases and without."""

import re

import pytest

from core.base.languages import LANGUAGES, set_language
from core.games.combattimenti.actions import ChangeWounds, Flee
from core.games.fanatic_blood.actions import ChangeHitPoints
from core.model.scene import Fate
from core.narration.players_history import PlayersHistory
from core.narration.post import passages
from core.narration.timeline import logged_entry
from core.narration.told_history import ToldHistory
from core.narration.verdicts import entry_verdict
from core.session.commands.combatants import SetAlias, SetFate
from core.session.commands.fights import EndFight
from tests.core.narration.varied_fights import VariedFight
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table

DOG = {"name": "Cane da guardia", "side": "enemies", "body": "quadruped", "hp": 30, "evade": 30, "parry": 20}
BOW = {"name": "Arco", "accuracy": 70, "power": 12}


def hunt(weapon="l’arco", copies=1, **dog):
    table = Table(FANATIC_BLOOD, {"name": "Silvano", "hp": 30, "attacks": [BOW | {"phrase": weapon}]})
    table.add(
        DOG | {"phrase": "il cane da guardia", "attacks": [{"name": "Morso", "accuracy": 70, "power": 5}]} | dog, copies
    )
    return table.start(9, 1)


def told(entry, language="it"):
    set_language(language)
    return entry_verdict(logged_entry(entry)).text


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        (
            (47, 91),
            "Silvano attacca con l’arco e colpisce il cane da guardia, che subisce 12 danni al ventre. "
            "Al cane da guardia restano 18 punti ferita su 30.",
        ),
        (
            (55,),
            "Silvano attacca con l’arco e mette a segno un colpo critico sul cane da guardia, che subisce 12 "
            "danni al ventre. Al cane da guardia restano 18 punti ferita su 30.",
        ),
        (
            (47, 35),
            "Silvano attacca con l’arco. Il cane da guardia para, ma subisce comunque 12 danni al ventre. "
            "Al cane da guardia restano 18 punti ferita su 30.",
        ),
        ((47, 10), "Silvano attacca con l’arco, ma il cane da guardia schiva."),
        ((90,), "Silvano attacca il cane da guardia con l’arco, ma manca il bersaglio."),
    ],
)
def test_a_strike_in_italian(faces, expected):
    assert told(hunt().attack("Silvano", "Arco", "Cane da guardia", *faces)) == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("it", "Silvano attacca (Arco), ma Cane da guardia schiva."),
        ("en", "Silvano attacks (Arco), but Cane da guardia dodges."),
        ("ja", "SilvanoはArcoで攻撃したが、Cane da guardiaは回避した。"),
    ],
)
def test_without_phrases_a_name_is_a_proper_name_and_the_weapon_is_set_apart(language, expected):
    assert told(hunt(None, phrase=None).attack("Silvano", "Arco", "Cane da guardia", 47, 10), language) == expected


def test_verbs_agree_with_a_plural_phrase_whatever_its_capitals():
    entry = hunt(phrase="Gli Sciacalli", hp=5).attack("Silvano", "Arco", "Cane da guardia", 47, 91)
    assert told(entry).startswith(
        "Silvano attacca con l’arco e colpisce gli Sciacalli, che subiscono 12 danni al ventre e vanno a terra."
    )


def test_a_phrase_is_never_taken_for_a_template():
    entry = hunt("{means} %s", phrase="il <b>{target:a}").attack("Silvano", "Arco", "Cane da guardia", 47, 10)
    assert told(entry) == "Silvano attacca con {means} %s, ma il <b>{target:a} schiva."


@pytest.mark.parametrize(
    ("numbers", "sheet", "language", "expected"),
    [
        ([2], {}, "it", "Il cane da guardia 2 si arrende."),
        ([2], {}, "en", "Cane da guardia 2 surrenders."),
        ([2], {"phrase": "i cani"}, "it", "Cane da guardia 2 si arrende."),
        ([3, 1], {"plural": "cani"}, "it", "Il cane da guardia 1 e il cane da guardia 3 si arrendono."),
        ([1, 2, 4], {"plural": "cani"}, "it", "Tre cani si arrendono."),
        ([1, 2, 4], {"plural": "I cani"}, "it", "Tre cani si arrendono."),
        ([1, 2, 4], {"phrase": "i cani"}, "it", "Tre cani si arrendono."),
        ([1, 2, 4], {"phrase": "the dog", "plural": "dogs"}, "en", "Three of the dogs surrender."),
        (range(1, 7), {"phrase": "the dog", "plural": "dogs"}, "en", "The six dogs surrender."),
        (range(1, 7), {"plural": "cani"}, "it", "I sei cani si arrendono."),
        (range(1, 7), {"plural": "cani"}, "ja", "Cane da guardiaたちは降伏した。"),
        ([1, 2, 3, 5], {"plural": "cani"}, "ja", "Cane da guardia1〜3、5は降伏した。"),
        (range(1, 7), {}, "it", "Il cane da guardia 1 e cinque suoi simili si arrendono."),
        (range(1, 7), {"phrase": None}, "en", "Cane da guardia 1 and five others of that kind surrender."),
    ],
)
def test_copies_are_told_apart_or_counted(numbers, sheet, language, expected):
    table = hunt(copies=6, **sheet)
    who = table.ids(*(f"Cane da guardia {each}" for each in numbers))
    assert told(table.do(SetFate(who, Fate.SURRENDERED)), language).startswith(expected)


def test_a_japanese_name_has_no_space_before_its_number():
    table = hunt(copies=2, name="番犬", phrase=None)
    assert told(table.do(SetFate(table.ids("番犬 2"), Fate.SURRENDERED)), "ja") == "番犬2は降伏した。"


def test_an_italian_bracket_stays_by_the_verb():
    entry = hunt(None).attack("Silvano", "Arco", "Cane da guardia", 90)
    assert told(entry) == "Silvano attacca (Arco) il cane da guardia, ma manca il bersaglio."


def armed(**weapon):
    dog = DOG | {"name": "Dog", "phrase": "the dog", "resist": 50}
    return Table(FANATIC_BLOOD, {"name": "Ann", "hp": 30, "attacks": [BOW | {"phrase": "a bow"} | weapon]}, dog).start(
        9, 1
    )


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "to the belly, but resists poison. That leaves the dog with 18 hit points out of 30."),
        ("ja", "を受けたが、poisonへの抵抗に成功した。The dogの生命力は残り18／30。"),
    ],
)
def test_hit_points_come_after_a_status_in_a_sentence_of_their_own(language, expected):
    table = armed(effects=[{"do": "status", "status": {"name": "Poison", "phrase": "poison", "strength": 1}}])
    assert told(table.attack("Ann", "Arco", "Dog", 47, 91, 2), language).endswith(expected)


def test_a_fumble_among_several_strikes_is_the_attackers():
    assert told(armed(strikes=2, accuracy=120).attack("Ann", "Arco", "Dog", 99, 98), "en") == (
        "Ann attacks the dog twice with a bow, but neither strike lands. One of Ann’s attacks is a fumble."
    )


def test_a_post_names_the_winner_once_and_leaves_out_what_changes_nothing():
    table = armed(power=40)
    table.add(DOG)
    table.act(ChangeHitPoints.as_typed(table.ids("Ann"), "+5"))
    table.inflict("Dog", status="Fire", rounds=3, damage=1)
    table.attack("Ann", "Arco", "Dog", 47, 91)
    table.end_turns(2)
    assert table["Dog"].sheet.hp_left < -10
    table.do(SetFate(table.ids("Cane da guardia"), Fate.SURRENDERED))
    table.do(EndFight())
    text = " ".join(each.text for each in passages(ToldHistory(table.history).entries()))
    assert [text.count(each) for each in ("The party wins.", "full health", "damage from")] == [1, 0, 0]


def test_two_creatures_with_one_phrase_go_by_their_names():
    table = hunt()
    table.add(DOG | {"name": "Fido", "phrase": "il cane da guardia"})
    assert told(table.do(SetFate(table.ids("Fido"), Fate.SURRENDERED))) == "Fido si arrende."


def test_a_status_keeps_its_phrase_to_the_end_for_both_readers():
    table = hunt()
    table.inflict("Cane da guardia", status="Fuoco", phrase="le fiamme", rounds=1, damage=1)
    table.end_turns(2)
    set_language("it")
    for history in (ToldHistory, PlayersHistory):
        texts = [each.text for each in passages(history(table.history).entries())]
        assert "Il cane da guardia è ora sotto l’effetto delle fiamme." in texts
        assert "Il cane da guardia non è più sotto l’effetto delle fiamme." in texts


def test_an_alias_is_lifted_by_its_own_phrase():
    table = hunt()
    table.do(SetAlias(table.ids("Cane da guardia"), "Ombra", "l’ombra"))
    entry = table.do(SetAlias(table.ids("Cane da guardia"), None))
    assert told(entry) == "I giocatori, che conoscevano il cane da guardia solo come l’ombra, ora scoprono la verità."
    for_players = entry_verdict(PlayersHistory(table.history).entry(entry.index))
    assert for_players.text == "L’ombra è in realtà il cane da guardia."


@pytest.fixture
def brawl():
    thug = {"name": "Bravaccio", "phrase": "il bravaccio", "side": "enemies", "speed": 4}
    return Table(COMBATTIMENTI, {"name": "Tizio", "speed": 9}, thug).start(20, 1)


@pytest.mark.parametrize(
    ("location", "typed", "expected"),
    [
        ("chest", "+110", "Il bravaccio subisce il 110% di danno al petto (ferita critica) e va a terra."),
        ("left_arm", "+110", "Il bravaccio subisce il 110% di danno al braccio sinistro (frattura)."),
        ("face", "+0.2", "Il bravaccio subisce meno dell’1% di danno al volto (troppo poco per una ferita)."),
    ],
)
def test_a_wound_is_never_nothing_and_a_chest_is_not_fractured(brawl, location, typed, expected):
    assert told(brawl.act(ChangeWounds.as_typed(brawl.ids("Bravaccio"), location, typed))).startswith(expected)


def test_a_flight_is_told_once_from_each_side(brawl):
    entry = brawl.act(Flee(by=brawl["Bravaccio"].id, pursuer=brawl["Tizio"].id), 1, 20, choice=1)
    assert told(entry) == (
        "Il bravaccio scatta in fuga e prende 4 m di vantaggio. Tizio se ne accorge subito, "
        "si lancia all’inseguimento e raggiunge il bravaccio in un attimo."
    )


FAULTS = {
    "an uncontracted preposition": r"(?i)\b(a|da|di|in|su) (il |lo |la |i |gli |le |l’)",
    "a small first letter": r"(^|\. )[a-zà-ù]",
    "no damage as a number": r"(?<![\d,.])0(%| damage| danni|点)",
    "a brace or an inflection": r"[{}/]",
    "bad spacing or stops": r"  | [,.]|,,|\.\.|。。|、[、。]|^ | $|\be è\b",
    "a Japanese clause or name that is badly joined": r"[てで]、(?<!反動で、)|[ぁ-鿿] \d|\d体",
    "a part of a mob": "del gruppo|dell’orda",
}
ALIASES = {"en": ("Shape", "the shape"), "it": ("Ombra", "l’ombra"), "ja": ("人影", None)}


@pytest.mark.parametrize("phrases", [True, False])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_sentence_of_a_played_fight_has_a_fault(system, language, phrases):
    set_language(language)
    texts = []
    for seed in range(3):
        history = VariedFight(system, seed, phrases=phrases, alias=ALIASES[language]).table.history
        texts += (each.text for reader in (ToldHistory, PlayersHistory) for each in passages(reader(history).entries()))
        sheets = [each.sheet for each in history.state.fight.combatants.values()]
    assert len(texts) > 100
    assert [(fault, text) for text in texts for fault, pattern in FAULTS.items() if re.search(pattern, text)] == []
    names = "|".join(
        re.escape(re.sub(r" \d+$", "", words)) for each in sheets for words in (each.name, each.phrase) if words
    )
    for text in texts:
        subjects = [
            each.casefold()
            for each in re.findall(rf"(?i)(?:^|\. |。)((?:{names})(?: ?\d+)?)(?:[はが]| (?!and |e |\d))", text)
        ]
        # A fugitive's escape is announced after the pursuer's part, and a small mob's attacks are told one by one.
        is_one_by_one = len(re.findall("attacks |throws |attacca |lancia |で(?:[^。]*を)?攻撃し|投げ", text)) > 1
        if not (is_one_by_one or re.search("flees the fight|fugge dallo|逃げ去った", text)):
            assert len(subjects) == len(set(subjects)), text
