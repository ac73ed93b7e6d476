"""A post's arithmetic adds up, and gives the players what the table would hear declared and no more."""

import re
from fractions import Fraction

import pytest

from core.base.languages import LANGUAGES, set_language
from core.games.combattimenti.actions import Flee, Grapple
from core.model.moment import MomentOf
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.post import Extent, post
from core.narration.told_history import ToldHistory
from core.report.build import build_report
from core.session.commands.combatants import SetAlias, SetHidden
from core.session.history import History
from tests.core.narration.test_secret_words import after_an_evening
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, played_sample

PUNCH = {"name": "Punch", "kind": "unarmed", "skill": "unarmed", "coefficient": "0.06", "speed": 6}
BRAWLER = {"reflexes": 2, "agility": 3, "toughness": 3, "speed": 5, "skills": {"unarmed": 4}, "attacks": [PUNCH]}
FIGHTER = {"hp": 90, "evade": 30, "parry": 25, "parry_armour": 8, "armour": {"torso": 12}, "resist": 40}
SWORD = {"name": "Sword", "accuracy": 75, "power": 30}


def brawl(**enemy):
    sheet = BRAWLER | {"resistance": {"face": 114, "chest": 170}}
    return Table(COMBATTIMENTI, sheet | {"name": "Tizio"}, sheet | {"name": "Caio", "side": "enemies"} | enemy).start()


def duel(**enemy):
    sheet = FIGHTER | {"attacks": [SWORD]}
    return Table(FANATIC_BLOOD, sheet | {"name": "Ada"}, sheet | {"name": "Orc", "side": "enemies"} | enemy).start()


def sums(table, reader=PlayersHistory):
    """The lines below the verdict of the last entry."""
    return post(reader(table.history), len(table.history.done) - 1, 0, Extent.ENTRY, arithmetic=True).splitlines()[1:]


def test_the_games_worked_example_of_a_harmless_hit():
    (table := brawl()).attack("Tizio", "Punch", "Caio", 11, 2, location="chest")
    own = ["Tizio: attack speed 6 m/s", "Tizio: force d20 → (11 + 4) × 0.06 × 6² = 32.4"]
    assert sums(table, ToldHistory) == [
        *own,
        "Caio: reflexes d20 → 2 + 2 = 4",
        "Caio: dodge 5 m/s at 1 m, against 6 m/s: hit",
        "Caio: resistance (Chest) 170",
        "Caio: damage 32.4 ÷ 170 = 19.06%: under 20%, so none",
    ]
    assert sums(table) == [*own, "Caio: reflexes d20 → 2"]


@pytest.mark.parametrize("alias", [None, "Shadow"])
def test_an_enemy_declares_speed_dice_and_totals_against_the_party(alias):
    table = brawl()
    table.do(SetAlias(table.ids("Caio"), alias))
    table.attack("Caio", "Punch", "Tizio", 16, 4, location="face", speed=8)
    assert sums(table) == [
        f"{alias or 'Caio'}: attack speed 8 m/s",
        f"{alias or 'Caio'}: force d20 → 16, for a total of 76.8",
        "Tizio: reflexes d20 → 4 + 2 = 6",
        "Tizio: dodge 7.5 m/s at 1 m, against 8 m/s: hit",
        "Tizio: resistance (Face) 114",
        "Tizio: damage 76.8 ÷ 114 = 67.37%",
    ]


def test_a_running_attack_is_dodged_on_its_precision():
    (table := brawl()).attack("Caio", "Punch", "Tizio", 8, 11, 6, location="chest", running=5)
    assert sums(table) == [
        "Caio: running at 5 m/s",
        "Caio: attack speed 6 m/s",
        "Caio: precision d20 → 8, for a total of 7",
        "Caio: force d20 → 11, for a total of 32.4",
        "Tizio: reflexes d20 → 6 + 2 = 8",
        "Tizio: reflex 8 beats precision 7: dodged",
    ]


def test_a_grab_and_a_flight_give_both_totals():
    table = brawl(agility=7)
    tizio, caio = table.ids("Tizio", "Caio")
    table.act(Grapple(by=caio, target=tizio), 3, 9)
    assert sums(table)[0] == "Caio against Tizio"
    assert "3 + 7 = 10 against 9 + 3 = 12" in sums(table)[1]
    table.act(Flee(by=caio, pursuer=tizio), 12, 5)
    assert sums(table) == sums(table, ToldHistory)
    assert "12 + 2 = 14 against 5 + 2 = 7" in sums(table)[1]


def test_a_strike_goes_through_the_five_steps():
    table = duel()
    table.inflict("Orc", status="Rage", secret=True, modifiers={"accuracy": 5, "power": 4})
    table.attack("Orc", "Sword", "Ada", 45, 50)
    defence = ["2. Evade: 50 > 30", "3. Parry: 50 ≤ 55  (30 + 25), parried", "4. Location: 5 → Torso"]
    assert sums(table) == ["Orc → Ada", "1. Attack: 45 ≤ 80", *defence, "5. Damage: 34 − 12 armour − 8 parry = 14"]
    assert sums(table, ToldHistory)[1] == "1. Attack: 45 ≤ 80  (75 + 5 Rage)"
    table.attack("Ada", "Sword", "Orc", 45, 50)
    assert sums(table) == ["Ada → Orc", "1. Attack: 45 ≤ 75", "3. Parry: 50, parried", "4. Location: Torso"]


def test_a_modifier_is_not_named_after_a_disguised_enemys_weapon():
    slow = {"name": "Wraith blade", "modifiers": {"evade": -10}}
    table = duel(
        alias="Monk", attacks=[SWORD | {"name": "Wraith blade", "effects": [{"do": "status", "status": slow}]}]
    )
    for _ in range(2):
        table.attack("Orc", "Wraith blade", "Ada", 45, 90)
    assert sums(table)[2] == "2. Evade: 90 > 20  (30 − 10 modifier)"
    assert sums(table, ToldHistory)[2] == "2. Evade: 90 > 20  (30 − 10 Wraith blade)"


def test_an_enemys_defences_make_no_difference_to_the_players_arithmetic():
    soft, hard = duel(), duel(hp=99, evade=33, parry=29, parry_armour=9, armour={"torso": 14})
    weak, tough = brawl(), brawl(reflexes=3, toughness=9, resistance={"chest": 900})
    for table in (soft, hard):
        table.attack("Ada", "Sword", "Orc", 45, 50)
    for table in (weak, tough):
        table.attack("Tizio", "Punch", "Caio", 20, 15, 7, location="chest", defence="parry")
    for one, other in ((soft, hard), (weak, tough)):
        assert sums(one) == sums(other)
        assert sums(one, ToldHistory) != sums(other, ToldHistory)


def test_a_hidden_attacker_declares_nothing():
    fight, scuffle = duel(), brawl()
    fight.do(SetHidden(fight.ids("Orc"), hidden=True))
    fight.attack("Orc", "Sword", "Ada", 45, 90)
    scuffle.do(SetHidden(scuffle.ids("Caio"), hidden=True))
    scuffle.attack("Caio", "Punch", "Tizio", 16, 4, location="face", speed=8)
    assert (sums(fight), sums(scuffle)) == (["(Ada: defence 90 > 55)"], ["(Tizio: reflexes 4 + 2)"])
    attack, blow = (
        PlayersHistory(each.history).entry(len(each.history.done) - 1).events[0].event for each in (fight, scuffle)
    )
    (strike,) = attack.strikes
    assert (strike.terms.hit_target, strike.terms.power, blow.terms.speed, blow.force, blow.ratio) == (0,) * 5


def test_enemies_declare_nothing_to_each_other():
    table = brawl()
    table.add(BRAWLER | {"name": "Rival", "side": "enemies"})
    table.attack("Caio", "Punch", "Rival", 16, 4, location="face", speed=8)
    assert sums(table) == ["Caio: force d20 → 16", "Rival: reflexes d20 → 4"]


def without_arithmetic(history):
    told = PlayersHistory(history)
    posts = [post(told, index, 0, Extent.ENTRY) for index in range(len(history.done))]
    screens = [
        player_screen(PlayersHistory(History.of(history.start, history.done[:end])))
        for end in range(1, len(history.done), 3)
    ]
    return posts, screens, build_report(history, "en", players=True, with_log=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_enemys_totals_show_nowhere_but_in_the_arithmetic(system, monkeypatch):
    histories = [played_sample(system, 60), *(after_an_evening(system, seed).table.history for seed in range(4))]
    usual, events = list(map(without_arithmetic, histories)), list(PlayersHistory(histories[0]).entries())
    monkeypatch.setattr(MomentOf, "shows_totals_of", lambda moment, who, _against: moment.shows_numbers_of(who))
    assert events != list(PlayersHistory(histories[0]).entries())
    assert usual == list(map(without_arithmetic, histories))


NUMBER = r"\d+(?:[.,]\d+)?"


def value_of(text):
    """Work a printed sum out, ignoring the words in it."""
    tokens = re.findall(rf"{NUMBER}|[+−×÷²()]", re.sub(r"\([^\d()]*\)", "", text))
    signs = {"−": "-", "×": "*", "÷": "/", "²": "**2"}
    source = (f"F('{each.replace(',', '.')}')" if each[0].isdecimal() else signs.get(each, each) for each in tokens)
    return eval("".join(source), {"F": Fraction})


def claims(line):
    """Yield each printed result of a line, with what its sum comes to."""
    if found := re.search(rf"[≤>] (−?{NUMBER})  \((.*)\)", line):
        yield value_of(found[1]), value_of(found[2]) // 1
    elif found := re.search(rf"(\(*{NUMBER} [+−×÷].*) = (−?{NUMBER})(%?)", line):
        worked_out = value_of(found[1]) * (100 if found[3] else 1)
        yield value_of(found[2]), worked_out // 1 if line.startswith("5.") else worked_out


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_printed_sum_is_right(system, language):
    set_language(language)
    history, checked = played_sample(system, 150), 0
    for told in (PlayersHistory(history), ToldHistory(history)):
        for index in {entry.fight_id: entry.index for entry in history.done}.values():
            for line in post(told, index, 0, Extent.FIGHT, arithmetic=True).splitlines():
                for printed, worked_out in claims(line):
                    assert abs(printed - worked_out) <= Fraction(2, 100), line
                    checked += 1
    assert checked > 50
