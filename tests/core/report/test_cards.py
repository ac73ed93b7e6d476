"""What the cards and the GM's pages say."""

from collections import Counter
from fractions import Fraction

import pytest

from core.base.numbers import show_chance
from core.base.values import replace
from core.dice.steps import Die, advance
from core.report.cards import Cards
from core.report.model import Card, Creature, Heading, Paragraph, Plan, Table
from core.session.commands.combatants import RemoveCombatants
from core.session.commands.fights import PrepareDuel, PrepareFight
from core.session.commands.sheets import EditSheet
from core.wording.sheet_text import Item
from tests import table as tables
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example, played_sample


def blocks_of(history, kind, *, players=False):
    return [each for each in Cards(history, players=players).report("en").blocks if isinstance(each, kind)]


def items_of(card):
    return {item.name: item for part in card.parts for item in part.items}


def odds_of(table):
    return {(by, target): rest for each in blocks_of(table.history, Table) for by, target, *rest in each.rows}


def test_a_card_has_the_sheet_as_it_is_unhurt_with_its_passive_skills():
    skills = [
        {"name": "Hide", "timing": "passive", "modifiers": {"armour": 2, "evade": 5}},
        {"name": "Lunge", "timing": "sub", "uses": 3, "spent": 2, "modifiers": {"power": 4}, "text": "From behind."},
    ]
    counters = {"counters": {"Arrows": 1, "Gold": 21, "Debt": 0}, "counter_limits": {"Arrows": 20}}
    table = tables.Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", skills=skills, hp_now=7, **counters))
    table.inflict("Knight", status="Blessed", modifiers={"evade": 20})
    (card,) = blocks_of(table.history, Card)
    items = items_of(card)
    assert card.scores[:2] == [Item("Hit points", "60"), Item("Evade, %", "35 (base 30)")]
    assert card.places["arm"] == Item("[2–3] Arm", "armour 11 (base 9)")
    assert items["Lunge"] == Item("Lunge", "Sub · 3 uses · +4 power\nFrom behind.", boxes=3)
    assert [items[name][2:] for name in counters["counters"]] == [(20, False), (0, True), (0, True)]


def test_a_combattimenti_card_has_resistance_with_gear_and_a_box_for_each_wound():
    gear = [{"name": "Helm", "resistance": {"head": 50}}]
    table = tables.Table(COMBATTIMENTI, {"name": "Livia", "body": "biped", "gear": gear})
    (card,) = blocks_of(table.history, Card)
    assert card.places["head"] == Item("Head", "resistance 150", write_in=True)
    assert items_of(card)["Helm"].text == "Head +50"


@pytest.mark.parametrize("players", [False, True])
def test_an_absent_member_gets_a_card(players):
    table = tables.Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Mage", "Ogre")))
    table.do(RemoveCombatants(table.ids("Knight")))
    assert [each.name for each in blocks_of(table.history, Card, players=players)] == ["Knight", "Mage"]


def test_the_players_cards_show_nothing_of_what_the_gm_prepares():
    def players_cards():
        return Cards(table.history, players=True).report("en")

    table = tables.Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Mage"))
    innocent = players_cards()
    table.do(PrepareFight())
    table.add(example(FANATIC_BLOOD, "Ogre"))
    table.edit("Knight", notes="Cursed", alias="The heir")
    mage, dragon = table["Mage"], example(FANATIC_BLOOD, "Dragon")
    traitor = replace(mage.sheet.as_entered(), side="enemies", attacks=dragon["attacks"])
    table.do(EditSheet(mage.id, mage.sheet, traitor, stays_in_party=True))
    assert players_cards() == innocent
    assert "Claws" in items_of(blocks_of(table.history, Card)[1])
    assert ("Mage", "Knight") in odds_of(table)


@pytest.mark.parametrize("system", SYSTEMS)
def test_only_fights_that_are_prepared_get_a_page(system):
    history = played_sample(system, 3)
    _started, prepared = history.state.fights.values()
    assert [each.text for each in blocks_of(history, Heading) if each.starts_page] == [prepared.name]
    assert {type(each) for each in blocks_of(history, object, players=True)} == {Card}


def test_a_fights_page_has_its_map_cues_and_creatures_with_copies_folded():
    history = played_sample(FANATIC_BLOOD, 3)
    assert [each.name for each in blocks_of(history, Creature)] == ["Goblin × 8", "Dragon", "Slinger × 4"]
    assert len(blocks_of(history, Plan)[0].picture.tokens) == 4 + 8 + 1 + 4
    assert Paragraph("□ When Dragon goes down: Enemies flee") in blocks_of(history, Paragraph)
    assert [len(each.rows) for each in blocks_of(history, Table)] == [4 * 3, 3 * 4]


def played_with_every_die(table, action):
    """Return an attack's cells in the table of odds, by playing it with every face of every die."""
    game, scene, sums = table.state.game, table.scene, Counter()
    perform = game.rules.prepare(scene, action)

    def play(faces, chance):
        left = iter(faces)
        progress = advance(perform(scene), lambda ask: next(left, None) if isinstance(ask, Die) else 0)
        if progress.result is None:
            for face in progress.wanted.faces:
                play((*faces, face), chance / len(progress.wanted.faces))
            return
        events, after = progress.result
        (blow,) = game.narrator.facts(events[0]).blows
        sums["parried" if blow.parried else "hit"] += chance * bool(blow.location)
        sums["damage"] += chance * blow.damage
        sums["drop"] += chance * (not after.fighting(blow.target))

    play((), Fraction(1))
    hit, parried, drop = (show_chance(sums[each]) for each in ("hit", "parried", "drop"))
    return [hit, parried, game.labels.mean_text(sums["damage"]), drop]


@pytest.mark.parametrize(
    ("system", "by", "target", "weapon", "fields", "words"),
    [
        (FANATIC_BLOOD, "Priest", "Goblin", "Mace", {}, "Mace"),
        (FANATIC_BLOOD, "Ogre", "Knight", "Club", {}, "Club"),
        (COMBATTIMENTI, "Guard dog", "Tizio", "Bite", {"location": "face"}, "Bite, Face"),
    ],
)
def test_the_odds_equal_those_of_playing_every_die_on_someone_unhurt(system, by, target, weapon, fields, words):
    table = tables.Table(system, example(system, by), example(system, target))
    expected = played_with_every_die(table, table.action(by, weapon, target, **fields))
    table.edit(target, **({"wounds": {"face": Fraction(90)}} if fields else {"hp_now": 1}))
    assert odds_of(table)[by, target] == [words, *expected]


def test_a_limited_skill_is_the_usual_attack_only_of_someone_who_has_no_other():
    blast = {"name": "Blast", "uses": 1, "volley": 2, "weapon": {"kind": "magic", "accuracy": 90, "power": 50}}
    bolt = {**blast, "name": "Bolt", "volley": 0}
    table = tables.Table(
        FANATIC_BLOOD,
        {"name": "Monk", "hp": 9, "skills": [bolt], "unarmed_accuracy": 30, "unarmed_power": 2},
        {"name": "Mage", "hp": 9, "skills": [blast]},
        {"name": "Post", "hp": 99, "side": "enemies"},
    )
    assert [each[0] for each in odds_of(table).values()] == ["Unarmed", "Blast, 2 strikes", *["cannot hurt"] * 2]


def test_a_duel_pairs_the_two_with_each_other():
    table = tables.Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Mage", "Priest")))
    table.do(PrepareDuel(*table.ids("Knight", "Mage")))
    assert list(odds_of(table)) == [("Knight", "Mage"), ("Mage", "Knight")]
