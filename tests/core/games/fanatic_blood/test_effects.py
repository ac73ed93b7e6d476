"""Skills, weapons and statuses with effects, beyond the worked cases."""

import pytest

from core.base.codec import convert
from core.base.errors import InputError
from core.cli.requests import odds, resolve
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.text.effects import skill_sentence
from core.narration.log import log_entry
from core.session.commands.fights import EndFight
from core.session.commands.resting import RestParty
from tests.table import FANATIC_BLOOD, Table, example

POISON = {"name": "Poison", "strength": 2, "damage": 3}
SWORD = {"name": "Sword", "accuracy": 70, "power": 30}
OGRE = {"name": "Ogre", "side": "enemies", "hp": 80, "evade": 30, "parry": 20, "resist": 45, "armour": {"torso": 11}}


def modify(**scores):
    return {"do": "modify", "modifiers": scores}


def gives(status, **fields):
    return {"do": "status", "status": status, **fields}


def request(*skills, dice=(45, 90), knight=None, ogre=None, sword=None, others=(), **action):
    sheet = {"name": "Knight", "hp": 60, "attacks": [SWORD | (sword or {})], "skills": list(skills)} | (knight or {})
    if action.get("type", "attack") == "attack":
        action = {"type": "attack", "with": "Sword", "target": "Ogre"} | action
    combatants = [sheet, OGRE | (ogre or {}), *others]
    return {"system": FANATIC_BLOOD, "combatants": combatants, "action": {"by": "Knight"} | action, "dice": list(dice)}


def declaring(*effects, **fields):
    return request({"name": "S", "effects": list(effects)}, skills=["S"], **fields)


def coverer(**fields):
    skill = {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]}
    return {"name": "Wolf", "side": "enemies", "hp": 40, "evade": 40, "skills": [skill]} | fields


COVER = {"strike": 1, "by": "Wolf", "skill": "Cover"}
SPELLS = [{"name": name, "attack": "Sword", "modifiers": {"power": power}} for name, power in (("S", 5), ("T", 7))]


@pytest.mark.parametrize(
    ("skills", "named", "kind", "damage"),
    [
        (SPELLS[:1], [], "magic", 24),
        (SPELLS[:1], ["S"], "magic", 24),
        (SPELLS, ["T"], "magic", 26),
        (SPELLS[:1], [], "melee", 19),
    ],
    ids=["implied", "named too", "one of several", "no spell"],
)
def test_naming_a_spells_weapon_implies_the_skill_that_casts_it(skills, named, kind, damage):
    assert resolve(request(*skills, sword={"kind": kind}, skills=named))["strikes"][0]["damage"] == damage


@pytest.mark.parametrize(
    ("effects", "damage"),
    [
        ([{"do": "pierce", "percent": 30}, {"do": "pierce", "percent": 50}], 25),
        ([modify(armour=9), {"do": "pierce", "percent": 50}], 20),
        ([modify(armour=-15), {"do": "pierce"}], 34),
        ([{"do": "pierce", "only": {"kind": "ranged"}}], 19),
    ],
    ids=["the largest counts", "after modifiers", "armour below 0 stays", "a condition that is not met"],
)
def test_piercing(effects, damage):
    assert resolve(declaring(*effects))["strikes"][0]["damage"] == damage


def test_a_status_of_the_same_attack_does_not_change_the_roll_against_the_next():
    hexed = gives({"name": "Hex", "effects": [modify(resist=-40)]})
    answer = resolve(declaring(hexed, gives(POISON), modify(resist=-5), dice=[45, 90, 20]))
    assert answer["after"]["Ogre"]["statuses"] == ["Hex"]
    assert odds(declaring(hexed, gives(POISON), modify(resist=-5)))["inflicts"] == {
        "Hex": "1279/2500",
        "Poison": "101041/250000",
    }


def test_a_skills_element_replaces_one_that_the_weapon_has_as_an_effect():
    wind = {"name": "P", "timing": "passive", "effects": [{"do": "element", "element": "wind"}]}
    dark, earthen = {"effects": [{"do": "element", "element": "dark"}]}, {"elements": {"torso": "earth"}}
    assert resolve(request(wind, sword=dark, ogre=earthen))["strikes"][0]["damage"] == 28


def test_two_sources_of_one_status_give_one_roll():
    answer = resolve(declaring(gives(POISON), sword={"effects": [gives(POISON)]}, dice=[45, 90, 22]))
    assert answer["after"]["Ogre"]["statuses"] == []


def test_cover_leaves_the_hit_target_and_the_other_strikes_divisor():
    sleepers_bane = modify(accuracy=20, power=5) | {"only": {"target_has": "Sleep"}}
    sleeping = {"statuses": [{"name": "Sleep"}]}
    fields = {"sword": {"strikes": 2, "accuracy": 100}, "ogre": sleeping, "others": [coverer()], "reactions": [COVER]}
    covered, other = resolve(declaring(sleepers_bane, dice=[45, 0, 45, 90], **fields))["strikes"]
    assert (covered["hit_target"], covered["result"], covered["damage"]) == (60, "parried", 30)
    assert (other["hit_target"], other["evade_target"], other["damage"]) == (60, 15, 24)


def test_a_skills_own_weapon_is_used_through_the_skill_and_spends_its_counter():
    bolt = {"name": "Bolt", "spend": {"Mana": 3}, "weapon": {"kind": "magic", "accuracy": 60, "power": 21}}
    for action in ({"with": "Bolt"}, {"with": None, "skills": ["Bolt"]}):
        after = resolve(request(bolt, knight={"counters": {"Mana": 4}}, **action))["after"]
        assert (after["Ogre"]["hp"], after["Knight"]["counters"]) == (70, {"Mana": 1})


MAIN = {"name": "S", "effects": [modify(power=1)]}


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        (
            request(sword={"effects": [{"do": "heal", "amount": 1}]}),
            "combatants[0].attacks[0].effects[0]: Only a skill",
        ),
        (declaring({"do": "cover"}), "skills[0].effects[0]: Only a reaction"),
        (request({"name": "S", "timing": "passive", "effects": [gives(POISON)]}), "skills[0].effects[0]: A passive"),
        (
            request(ogre={"statuses": [{"name": "X", "effects": [{"do": "drain"}]}]}),
            "combatants[1].statuses[0].effects[0]",
        ),
        (request(ogre={"statuses": [{"name": "X", "modifiers": {"luck": 1}}]}), "“luck” is not one of the choices"),
        (declaring(gives("Poison")), "skills[0].effects[0].status: This must be an object"),
        (declaring(modify(power=1) | {"only": {"night": True}}), "no field called “night”"),
        (request(MAIN | {"attack": "Axe"}), "skills[0].attack: Knight has no attack called “Axe”"),
        (request(MAIN | {"spend": {"Mana": 1}}), "skills[0].spend.Mana: Knight has no counter"),
        (
            request(sword={"spend": {"Oil": 2}}, knight={"counters": {"Oil": 1}}),
            "too little of “Oil”: 1, and this takes 2",
        ),
        (request(MAIN, MAIN | {"name": "T"}, skills=["S", "T"]), "one main skill, and both S and T"),
        (request(MAIN | {"timing": "sub"}, skills=["S", "S"]), "“S” is used twice"),
        (request(MAIN | {"uses": 0}, skills=["S"]), "no use of S left"),
        (request(MAIN | {"timing": "passive"}, skills=["S"]), "S is passive"),
        (request(MAIN | {"timing": "reaction"}, skills=["S"]), "S is a reaction"),
        (request(MAIN | {"attack": "unarmed"}, skills=["S"]), "S attacks with unarmed"),
        (request(*SPELLS, sword={"kind": "magic"}), "skills: Several skills cast Sword. Name one of them: S, T"),
        (
            request({"name": "S", "attack": "unarmed", "modifiers": {"power": 1}}, skills=["S"]),
            "S attacks with unarmed",
        ),
        (request(MAIN | {"attack": {}}), "skills[0].attack: This must be text"),
        (request(skills=["S"]), "action.skills[0]: Knight has no skill called “S”"),
        (request(MAIN, reactions=[{"strike": 1, "by": "Knight", "skill": "S"}]), "S is not a reaction"),
        (request(others=[coverer()], reactions=[COVER, COVER]), "Only one combatant can cover"),
        (request(others=[coverer()], target="Wolf", reactions=[COVER]), "nor the target of a strike can cover it"),
        (request(MAIN, type="skill", skill="S", targets=["Ogre", "Ogre"]), "“Ogre” is used twice"),
        (request(type="check", ability="luck"), "Knight has no score called “luck”"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_its_place(fields, error):
    with pytest.raises(InputError) as refusal:
        resolve(fields)
    assert error in str(refusal.value)


@pytest.mark.parametrize(
    ("fields", "use", "meant_for"),
    [
        ({"modifiers": {"power": 5}}, Use.ON_AN_ATTACK, Affects.ENEMIES),
        ({"modifiers": {"power": 5}, "attack": "Sword"}, Use.AS_AN_ATTACK, Affects.ENEMIES),
        ({"modifiers": {"power": 5}, "timing": "first"}, Use.BY_ITSELF, Affects.SELF),
        ({"modifiers": {"evade": 5}, "timing": "reaction"}, Use.ON_A_STRIKE, Affects.SELF),
        ({"modifiers": {"armour": 5}, "rounds": 2}, Use.BY_ITSELF, Affects.ALLIES),
        ({"modifiers": {"accuracy": -5}, "rounds": 2}, Use.BY_ITSELF, Affects.ENEMIES),
        ({"heals": 5, "rounds": 2}, Use.BY_ITSELF, Affects.ALLIES),
        ({"effects": [{"do": "drain"}], "timing": "first"}, Use.ON_AN_ATTACK, Affects.ENEMIES),
        ({"heals": 5, "timing": "reaction"}, Use.BY_ITSELF, Affects.ALLIES),
        ({"heals": 5, "volley": 2, "attack": "Sword"}, Use.AS_AN_ATTACK, Affects.ENEMIES),
        ({}, Use.BY_ITSELF, Affects.SELF),
        ({"effects": [gives(POISON)]}, Use.ON_AN_ATTACK, Affects.ENEMIES),
        ({"effects": [gives(POISON)], "affects": "enemies"}, Use.BY_ITSELF, Affects.ENEMIES),
        ({"effects": [gives({"name": "Ward", "rounds": 2})]}, Use.BY_ITSELF, Affects.ALLIES),
        ({"effects": [gives({"name": "Charge", "once": True})]}, Use.BY_ITSELF, Affects.SELF),
    ],
)
def test_what_a_skill_has_decides_how_it_is_used_also_once_it_is_said_in_effects(fields, use, meant_for):
    skill = convert({"name": "S", **fields}, Skill)
    for each in (skill, skill.with_fields_as_effects()):
        assert (each.use, each.meant_for) == (use, meant_for)
    assert use is not Use.BY_ITSELF or skill.with_fields_as_effects().effects_by_itself == skill.effects_by_itself


def test_a_skill_is_told_in_one_line():
    skill = convert({"name": "S", "uses": 3, "effects": [modify(power=5), gives(POISON, when="hurts")]}, Skill)
    assert skill_sentence(skill) == "Main · 3 uses · +5 power; if it hurts, Poison (strength 2, 3 damage a round)"


def test_a_weapon_that_a_skill_names_stays_a_weapon_and_magic_is_cast_through_its_skill():
    spells = [{"name": name, "kind": "magic"} for name in ("Named", "Free")]
    skills = [{"name": "Sweep", "volley": 3, "attack": "Sword"}, {"name": "Cast", "volley": 1, "attack": "Named"}]
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 1, "attacks": [SWORD, *spells], "skills": skills})
    assert [each.name for each in table["A"].sheet.weapons] == ["Sword", "Free", "unarmed"]


@pytest.fixture
def table():
    names = ("Knight", "Mage", "Priest", "Marsh snake", "Bandit")
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in names)).start(9, 1)


def test_one_who_cannot_act_is_skipped_unless_cured_in_time(table):
    for name in ("Mage", "Marsh snake"):
        table.inflict(name, status="Stun", cannot=["act"])
    table.end_turns()
    assert table.acting == "Priest"
    table.inflict("Mage", status="Stun")
    table.end_turns()
    assert table.acting == "Mage"
    table.end_turns(2)
    entry = table.history.done[-1]
    assert [log_entry(entry, at).title for at in (1, 2)] == ["Marsh snake cannot act: Stun", "Round 2"]


def test_a_stun_until_ones_own_turn_ends_there(table):
    table.inflict("Priest", status="Stun", cannot=["act"], until_turn_of=table["Priest"].id)
    table.end_turns(2)
    assert (table.acting, table.statuses("Priest")) == ("Priest", {})


def test_turns_go_on_where_nobody_can_act():
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 1}).start()
    table.inflict("A", status="Stun", cannot=["act"])
    table.end_turns()
    assert (table.acting, table.state.fight.round) == ("A", 2)


def test_a_status_that_counts_rounds_ends_with_the_fight_and_any_other_with_a_rest(table):
    table.inflict("Knight", status="Ward", rounds=3)
    table.inflict("Knight", 90, status="Poison", strength=2)
    table.do(EndFight())
    assert list(table.statuses("Knight")) == ["Poison"]
    table.do(RestParty())
    assert table.statuses("Knight") == {}


def test_standing_modifiers_count_on_a_retry_and_on_initiative(table):
    table.inflict("Knight", status="Blessed", effects=[modify(resist=10, initiative=3)])
    table.inflict("Knight", 90, status="Poison", strength=2)
    table.end_turns(5)
    assert table.roll(25).events[0].rolls[0].target == (30 + 10) // 2 + 5
    assert table.roll(5, 7).events[0].winner == "party"


def test_the_log_names_who_covered_whom_and_what_followed(table):
    table.attack("Marsh snake", "Fangs", "Mage", 45, 90, 80, reactions=[COVER | {"by": "Knight"}])
    assert table.last_entry().splitlines() == [
        "Marsh snake attacks Mage; Knight covers: 8, Torso, Poison",
        "  Weapon: Fangs",
        "  Cover: Knight covers Mage",
        "  Attack: 45 ≤ 70",
        "  Parry: 90 > 55  (30 + 25)",
        "  Location: 5 → Torso",
        "  Damage: 20 − 12 armour = 8",
        "  Knight: resist 80 > 15  (30 ÷ 2), Poison takes hold",
    ]


def test_a_volley_is_logged_under_its_skill(table):
    table.edit("Knight", skills=(convert({"name": "Sweep", "volley": 2, "attack": "Longsword"}, Skill),))
    fields = {"type": "volley", "by": "Knight", "skills": ["Sweep"], "targets": [{"target": "Bandit"}]}
    table.act(table.state.game.read_request(table.scene, fields)[0], 90)
    assert table.last_entry().splitlines()[:2] == ["Knight uses Sweep: miss", "  Weapon: Longsword"]
