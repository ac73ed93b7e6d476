"""An action on several targets is a row for each on the players' screen, and an enemy's health is one of four words."""

from fractions import Fraction

import pytest

from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.games.fanatic_blood.actions import Aim, AttackAction, UseSkill
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.session.commands.mob_attack import MobAttack
from core.session.commands.setup import SetHouseRules
from core.session.commands.turns import Act
from tests.core.narration.test_secrets import AIMS, SHEETS, all_that_is_told, told_of_the_fight
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example

HERO = {"name": "Hero", "hp": 50, "attacks": [{"name": "Punch", "accuracy": 70, "power": 20}]}


def screen(table):
    return player_screen(PlayersHistory(table.history))


def rows(table):
    return [(each.name, each.result, each.look) for each in screen(table).results.rows]


def volley(table, *names):
    aims = tuple(Aim(who) for who in table.ids(*names))
    return AttackAction(by=table["Hero"].id, weapon=table["Hero"].sheet.attacks[0].id, aims=aims, volley=True)


def enemy(name, hp, **more):
    return {"name": name, "side": "enemies", "hp": hp, **more}


def test_a_volley_has_a_row_for_each_target_with_numbers_only_for_the_party():
    enemies = enemy("Ogre", 99), enemy("Wolf", 30), enemy("Rat", 5), enemy("Bat", 5)
    table = Table(FANATIC_BLOOD, HERO, HERO | {"name": "Squire"}, *enemies).start(9, 1)
    table.act(volley(table, "Ogre", "Wolf", "Rat", "Bat", "Squire"), 45, 90, 45, 90, 45, 90, 90, 45, 90)
    assert rows(table) == [
        ("Ogre", "hit (Torso)", "hurt"),
        ("Wolf", "hit (Torso)", "badly hurt"),
        ("Rat", "hit (Torso)", "down"),
        ("Bat", "miss", "unhurt"),
        ("Squire", "hit (Torso), 20 damage", "30 / 50"),
    ]
    assert (screen(table).results.actors, screen(table).struck) == ("Hero: Punch", None)
    assert {(name, look) for name, _result, look in rows(table)} < {(c.name, c.look) for c in screen(table).cards}


def test_one_target_has_no_rows():
    table = Table(FANATIC_BLOOD, HERO, enemy("Ogre", 99)).start(9, 1)
    table.attack("Hero", "Punch", "Ogre", 45, 90)
    assert screen(table).results is None


def test_a_row_says_of_a_hidden_target_only_whether_it_was_hit():
    table = Table(FANATIC_BLOOD, HERO, enemy("Ogre", 99))
    table.add(enemy("Spy", 5, evade=60), hidden=True)
    table.start(9, 1).act(volley(table, "Ogre", "Spy"), 90, 45, 90)
    assert (rows(table)[1], screen(table).results.rows[1].appearance) == (("something unseen", "1 hit", ""), None)
    table.session.undo()
    table.act(volley(table, "Ogre", "Spy"), 90, 45, 10)
    assert rows(table)[1] == ("something unseen", "none lands", "")


def test_in_a_crowd_the_members_of_a_mob_who_fared_alike_share_a_row():
    table = Table(FANATIC_BLOOD, HERO)
    table.add(enemy("Rat", 5), 10)
    table.start(9, 1).act(volley(table, *table.names[1:]), *[45, 90] * 4, *[41, 90] * 3, 90, 90, 90)
    assert rows(table) == [("Rat × 7", "hit", "down"), ("Rat × 3", "miss", "unhurt")]


def test_a_skill_on_several_says_who_resisted():
    sleep = {"name": "Lullaby", "effects": [{"do": "status", "status": {"name": "Sleep", "strength": 5}}]}
    table = Table(FANATIC_BLOOD, HERO | {"skills": [sleep]}, *(example(FANATIC_BLOOD, e) for e in ("Ogre", "Bandit")))
    hero = table.start(9, 1)["Hero"]
    table.act(UseSkill(by=hero.id, skill=hero.sheet.skills[0].id, on=table.ids("Ogre", "Bandit")), 98, 0)
    assert rows(table) == [("Ogre", "Sleep takes hold", ""), ("Bandit", "Sleep is resisted", "")]


@pytest.mark.parametrize(
    ("system", "check", "faces"),
    [(FANATIC_BLOOD, {"ability": "resist"}, (0, 98)), (COMBATTIMENTI, {"ability": "agility", "against": 12}, (20, 1))],
)
def test_a_groups_check_has_a_row_for_each(system, check, faces):
    names = ("Knight", "Mage") if system == FANATIC_BLOOD else ("Tizio", "Caia")
    table = Table(system, *(example(system, each) for each in names)).start()
    alone = table.state.game.read_request(table.scene, {"type": "check", "by": names[0], **check})[0]
    table.act(replace(alone, who=table.ids(*names)), *faces)
    assert rows(table) == [(names[0], "succeeds", ""), (names[1], "fails", "")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_mobs_attack_has_a_row_for_each_target_and_names_no_hidden_attacker(system):
    table = Table(system, *({"name": name, **SHEETS[system](0)} for name in ("Ann", "Bob")))
    table.add({"name": "Rat", "side": "enemies", **SHEETS[system](0)}, 4)
    table.add({"name": "Spy", "side": "enemies", **SHEETS[system](0)}, hidden=True)
    pairs = zip(table.start().names[2:], ("Ann", "Ann", "Bob", "Bob", "Bob"), strict=True)
    attacks = tuple(table.action(by, "Punch", target, **AIMS[system]) for by, target in pairs)
    table.session.do(MobAttack(attacks), roll=seeded_roll(2))
    assert ([row[0] for row in rows(table)], screen(table).results.actors) == (["Ann", "Bob"], "Rat × 4: Punch")


@pytest.mark.parametrize(
    ("defences", "result"), [(("parry", "parry"), "2 parries, "), (("dodge", "parry"), "1 hit (Left leg), 1 parry, ")]
)
def test_a_row_does_not_count_a_parried_blow_as_a_hit(defences, result):
    table = Table(COMBATTIMENTI, *({"name": name, **SHEETS[COMBATTIMENTI](0)} for name in ("Ann", "Bob")))
    table.add({"name": "Rat", "side": "enemies", **SHEETS[COMBATTIMENTI](0)}, 3)
    aims = zip(table.start().names[2:], ("Ann", "Ann", "Bob"), (*defences, "dodge"), strict=True)
    attacks = tuple(table.action(by, "Punch", on, defence=how, **AIMS[COMBATTIMENTI]) for by, on, how in aims)
    faces = {"dodge": (20, 1), "parry": (20, 20, 1)}
    table.do(MobAttack(attacks), *(face for how in (*defences, "dodge") for face in faces[how]))
    assert rows(table)[0][1].startswith(result)


def hurt_to(system, **health):
    """Return a table at which the hero has just struck an ogre, lightly, who had this health."""
    table = Table(system, {"name": "Hero", **SHEETS[system](0)})
    table.add({"name": "Ogre", "side": "enemies", **SHEETS[system](0), **health})
    faces = iter((45, 90) if system == FANATIC_BLOOD else (20, 1, 1))
    attack = Act(table.start().action("Hero", "Punch", "Ogre", **AIMS[system]))
    table.session.do(attack, roll=lambda _faces: next(faces))
    return table


@pytest.mark.parametrize(
    ("system", "look", "healths"),
    [
        (FANATIC_BLOOD, "hurt", [{"hp": 100, "hp_now": 71}, {"hp": 900, "hp_now": 899}]),
        (FANATIC_BLOOD, "badly hurt", [{"hp": 100, "hp_now": 70}, {"hp": 900, "hp_now": 451}]),
        (COMBATTIMENTI, "hurt", [{"wounds": each} for each in ({"face": 1}, {"chest": 49}, {"left_arm": 99})]),
        (COMBATTIMENTI, "badly hurt", [{"wounds": each} for each in ({"chest": 50}, {"face": 99}, {"left_arm": 100})]),
    ],
)
def test_the_players_learn_an_enemys_band_of_health_and_nothing_finer(system, look, healths):
    first, *others = (hurt_to(system, **each) for each in healths)
    assert (screen(first).cards[1].look, screen(first).cards[1].limbs) == (look, None)
    assert ("is not badly hurt." if look == "hurt" else "is badly hurt.") in told_of_the_fight(first)
    for other in others:
        assert PlayersHistory(other.history).state == PlayersHistory(first.history).state
        assert (screen(other), all_that_is_told(other)) == (screen(first), all_that_is_told(first))


def test_the_band_follows_the_house_rules_fracture():
    table = hurt_to(COMBATTIMENTI, wounds={"chest": 60})
    table.do(SetHouseRules(replace(table.state.rules, wound_tiers=tuple(map(Fraction, (20, 50, 80, 200))))))
    assert screen(table).cards[1].look == "hurt"


def test_a_party_members_card_shows_a_fractured_limb():
    card = screen(Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio", wounds={"left_arm": 100}))).cards[0]
    assert (card.left, card.limbs, card.statuses) == (1, 1, ["Fracture: Left arm"])
