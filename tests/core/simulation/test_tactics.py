"""What the tactics choose in fights that are set up for one choice each."""

import pytest

from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.games.api.player import Memory, PickedAs, Purpose
from core.games.combattimenti.sheet import Defence
from core.games.combattimenti.tactics.description import MOST_COUNTERS
from core.games.fanatic_blood.actions import BeginLongAction
from core.model import board
from core.model.actions import Outcome
from core.session.commands.combatants import RemoveCombatants, SetHidden
from core.session.commands.cues import KeepWaiting
from core.session.commands.turns import Act
from core.simulation import wording
from tests.core.session.test_cues import set_cue, who
from tests.core.simulation.duels import RELOAD, weapon
from tests.core.simulation.exact import BIPED
from tests.core.simulation.playing import intent_of
from tests.core.simulation.skirmishes import TEMPLATES
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table

SWORD = {"name": "Sword", "accuracy": 90, "power": 10}
BOW = SWORD | {"name": "Bow", "kind": "ranged", "range": [1, 9]}
GUN = BOW | {"name": "Gun", "power": 20, "spend": {"Shots": 1}}
POISON = {"status": "Poison", "damage": 5, "strength": 2}


def hero(name="Ada", **fields):
    return {"name": name, "hp": 40, "attacks": [SWORD], **fields}


def foe(name="Orc", **fields):
    return hero(name, side="enemies", **fields)


def fight(*sheets):
    return Table(FANATIC_BLOOD, *sheets).start(9, 1)


def targets(table, action):
    return [table.scene[each].name for each in action.targets]


def picked(table, name="Ada"):
    """Return each target that a combatant picks on some dice, with the reason."""
    intents = (intent_of(table, name, seed) for seed in range(20))
    return {(*targets(table, each.action), each.picked_as) for each in intents}


def means(table, name="Ada"):
    """Return the names of the weapon and the skills that a combatant would use next."""
    action, sheet = intent_of(table, name).action, table[name].sheet
    if hasattr(action, "skill"):
        return [sheet.skill(action.skill).name]
    return list(dict.fromkeys([sheet.weapon(action.weapon).name, *(each.name for each in action.modifiers)]))


def turn(table, name, roll=None):
    """Play a combatant's turn at the table, and return its actions."""
    roll, memory, actions = roll or seeded_roll(0), Memory(), []
    steps, outcome = table.state.game.tactics.player(table.scene).turn(table.scene, table[name].id, memory, roll), None
    while True:
        try:
            actions.append(steps.send(outcome))
        except StopIteration:
            return actions
        entry = table.history.do(Act(actions[-1]), roll=roll)
        for event in entry.events:
            memory.note(event)
        outcome = Outcome(entry.events, table.scene)


def three_foes(system, temperament):
    """The Rat falls soonest, the Ogre is the most dangerous, and the Orc is neither."""

    def sheet(name, side, health, force):
        if system == FANATIC_BLOOD:
            return hero(name, side=side, hp=10 * health, attacks=[SWORD | {"power": 5 * force}])
        resistance = dict.fromkeys(("face", "chest", "abdomen"), 40 * health)
        return {"name": name, "side": side, "resistance": resistance, "attacks": [weapon("Sword", 2 * force, 40)]}

    foes = sheet("Orc", "enemies", 4, 2), sheet("Rat", "enemies", 1, 1), sheet("Ogre", "enemies", 5, 4)
    return Table(system, sheet("Ada", "party", 5, 2) | {"temperament": temperament}, *foes).start()


def strike(table, by, target, *, hurts=True):
    if table.state.system == FANATIC_BLOOD:
        return table.attack(by, "Sword", target, *((45, 90) if hurts else (98,)))
    return table.attack(by, "Sword", target, 20 if hurts else 1, 1, location="left_leg")


@pytest.mark.parametrize("system", SYSTEMS)
class TestTemperaments:
    def test_the_ruthless_pick_whom_they_can_drop_soonest(self, system):
        assert picked(three_foes(system, "ruthless")) == {("Rat", PickedAs.SOONEST_TO_DROP)}

    def test_the_bold_pick_the_most_dangerous(self, system):
        assert picked(three_foes(system, "bold")) == {("Ogre", PickedAs.MOST_DANGEROUS)}

    def test_the_random_pick_anyone_whomever_they_attacked_last(self, system):
        strike(table := three_foes(system, "random"), "Ada", "Orc")
        assert picked(table) == {(name, PickedAs.AT_RANDOM) for name in ("Orc", "Rat", "Ogre")}

    def test_off_the_map_the_nearest_is_anyone_at_first_and_then_the_same_again(self, system):
        table = three_foes(system, "nearest")
        assert len(picked(table)) == 3
        strike(table, "Ada", "Orc")
        strike(table, "Ogre", "Ada")
        assert picked(table) == {("Orc", PickedAs.ALREADY_FIGHTING)}

    def test_the_vengeful_pick_whoever_last_hurt_them_and_ignore_a_blow_that_did_nothing(self, system):
        table = three_foes(system, "vengeful")
        strike(table, "Ogre", "Ada")
        strike(table, "Orc", "Ada")
        strike(table, "Rat", "Ada", hurts=False)
        assert picked(table) == {("Orc", PickedAs.LAST_TO_HURT)}
        table.do(RemoveCombatants(table.ids("Orc")))
        assert {name for name, _reason in picked(table)} == {"Rat", "Ogre"}

    def test_the_party_is_ruthless_unless_its_sheets_say_otherwise(self, system):
        assert picked(three_foes(system, None)) == {("Rat", PickedAs.SOONEST_TO_DROP)}

    def test_a_hidden_foe_is_picked_only_once_no_other_is_left(self, system):
        table = three_foes(system, "ruthless")
        table.do(SetHidden(table.ids("Rat"), hidden=True))
        assert picked(table) == {("Orc", PickedAs.SOONEST_TO_DROP)}
        table.do(RemoveCombatants(table.ids("Orc", "Ogre")))
        assert picked(table) == {("Rat", PickedAs.THE_ONLY_ONE)}


def test_the_ruthless_go_by_the_odds_and_not_by_hit_points():
    table = fight(hero(), foe("Beetle", hp=10, armour=dict.fromkeys(BIPED, 9)), foe("Wisp", hp=10, evade=95), foe())
    assert picked(table) == {("Orc", PickedAs.SOONEST_TO_DROP)}


@pytest.mark.parametrize("temperament", ["random", "nearest", "vengeful", "bold", "ruthless"])
def test_nobody_picks_a_foe_whom_they_cannot_hurt(temperament):
    golem = foe("Golem", hp=1, armour=dict.fromkeys(BIPED, 10), attacks=[SWORD | {"power": 30}])
    strike(table := fight(hero(temperament=temperament), golem, foe()), "Golem", "Ada")
    assert {name for name, _reason in picked(table)} == {"Orc"}
    table.do(RemoveCombatants(table.ids("Orc")))
    assert intent_of(table, "Ada") is None


def test_on_the_map_an_enemy_picks_the_nearest_unless_its_sheet_says_otherwise():
    table = fight(hero(), hero("Bo", hp=1), foe(attacks=[BOW]))
    table.lay_out(9, 1, {"Ada": (5, 0), "Bo": (0, 0), "Orc": (3, 0)})
    assert picked(table, "Orc") == {("Ada", PickedAs.NEAREST)}


WALL = [(2, y) for y in range(4)]


def test_a_foe_behind_a_wall_is_passed_over():
    table = fight(hero(attacks=[BOW], move=0), foe("Rat", hp=1), foe())
    table.lay_out(6, 6, {"Ada": (0, 1), "Rat": (4, 1), "Orc": (0, 5)}, WALL)
    assert [name for name, _reason in picked(table)] == ["Orc"]


@pytest.mark.parametrize("skill", ["Missiles", "Fireball", "Breath", "Sleep"])
@pytest.mark.parametrize("walls", [WALL, []], ids=["a wall", "no wall"])
def test_no_skill_is_aimed_through_a_wall(skill, walls):
    table = fight(hero(attacks=[], skills=[TEMPLATES[skill]], move=0), foe())
    table.lay_out(6, 6, {"Ada": (0, 1), "Orc": (4, 1)}, walls)
    assert len(turn(table, "Ada")) == (0 if walls else 1)


def test_an_archer_walks_round_a_wall_and_then_shoots():
    table = fight(hero(attacks=[BOW], move=9), foe()).lay_out(6, 6, {"Ada": (0, 1), "Orc": (4, 1)}, WALL)
    intent = intent_of(table, "Ada")
    _walk, shot = turn(table, "Ada")
    assert (table.at("Ada"), shot) == (intent.move_to, intent.action)
    assert not board.wall_between(table.scene, *table.ids("Ada", "Orc"))


def test_someone_too_far_away_only_walks():
    table = fight(hero(move=3), foe()).lay_out(9, 1, {"Ada": (0, 0), "Orc": (8, 0)})
    assert not intent_of(table, "Ada").is_in_reach
    assert (len(turn(table, "Ada")), table.at("Ada")) == (1, (3, 0))


@pytest.mark.parametrize(
    ("skill", "useless_on", "useful_on"),
    [
        ("Stronger blow", {"hp": 10}, {"hp": 11}),
        ("Charge up", {"hp": 10}, {"hp": 11}),
        ("Piercing", {}, {"armour": dict.fromkeys(BIPED, 8)}),
        ("Poison", {"hp": 1, "resist": 999}, {"hp": 90}),
    ],
)
def test_a_use_is_spent_only_where_it_adds_something(skill, useless_on, useful_on):
    tables = [fight(hero(skills=[TEMPLATES[skill]]), foe(**each)) for each in (useless_on, useful_on)]
    for table in tables:
        turn(table, "Ada")
    assert [table["Ada"].sheet.skills[0].spent for table in tables] == [0, 1]


@pytest.mark.parametrize(("accuracy", "used"), [(98, ["Sword"]), (97, ["Sword", "Surer blow"])])
def test_accuracy_is_not_raised_past_the_last_roll_that_can_hit(accuracy, used):
    sure = hero(attacks=[SWORD | {"accuracy": accuracy}], skills=[TEMPLATES["Surer blow"]])
    assert means(fight(sure, foe())) == used


@pytest.mark.parametrize(("hp_now", "used"), [(40, ["Sword"]), (20, ["Sword", "Drain"])])
def test_only_someone_who_is_hurt_drains(hp_now, used):
    assert means(fight(hero(hp_now=hp_now, skills=[TEMPLATES["Drain"]]), foe())) == used


@pytest.mark.parametrize(("hp", "used"), [(10, "Bow"), (11, "Gun")])
def test_a_shot_is_spent_only_where_it_adds_something(hp, used):
    assert means(fight(hero(attacks=[GUN, BOW], counters={"Shots": 5}), foe(hp=hp))) == [used]


@pytest.mark.parametrize(("resistance", "used"), [(2, "Club"), (100, "Dart")])
def test_a_dart_is_spent_only_where_it_adds_something(resistance, used):
    attacks = [weapon("Dart", 8, 40, spend={"Darts": 1}), weapon("Club", 2, 40)]
    dummy = {"name": "Orc", "side": "enemies", "resistance": {"face": resistance}}
    assert means(Table(COMBATTIMENTI, {"name": "Ada", "attacks": attacks, "counters": {"Darts": 5}}, dummy)) == [used]


def test_a_status_is_not_given_to_someone_who_has_it():
    table = fight(hero(skills=[TEMPLATES["Ward"]]), foe())
    for _ in range(2):
        turn(table, "Ada")
    assert table["Ada"].sheet.skills[0].spent == 1


def gunner(shots, knife_power, **reload):
    counters = {"counters": {"Shots": shots}, "counter_limits": {"Shots": 2}}
    return hero(attacks=[SWORD | {"power": knife_power}, GUN], skills=[RELOAD | reload], **counters)


@pytest.mark.parametrize(
    ("ada", "hp", "used"),
    [
        (gunner(0, 3), 120, "Reload"),
        (gunner(1, 3), 120, "Gun"),
        (gunner(0, 15), 120, "Sword"),
        (gunner(0, 3), 3, "Sword"),
        (gunner(0, 15, timing="sub"), 120, "Reload"),
        (gunner(0, 25, timing="sub", uses=1), 120, "Sword"),
    ],
    ids=["empty", "half full", "a good sword", "a foe near the end", "for free", "for free but for nothing"],
)
def test_a_gun_is_reloaded_where_that_pays(ada, hp, used):
    table = fight(ada, foe(hp=hp))
    assert means(table) == [used]
    assert (intent_of(table, "Ada").purpose is Purpose.RELOAD) == (used == "Reload")


def test_a_gun_is_reloaded_while_nobody_is_in_reach_of_the_sword():
    table = fight(gunner(0, 15) | {"move": 1}, foe(hp=120)).lay_out(9, 1, {"Ada": (0, 0), "Orc": (8, 0)})
    assert means(table) == ["Reload"]


def with_a_friend_among_orcs(skill, *friends, **mage):
    table = Table(FANATIC_BLOOD, hero(attacks=[BOW | {"power": 1}], skills=[skill], move=0) | mage, *friends)
    table.add(foe(hp=20), 3)
    places = {"Ada": (0, 1), "Bo": (5, 1), "Orc 1": (5, 0), "Orc 2": (5, 2), "Orc 3": (6, 1), "Cy": (4, 1)}
    return table.lay_out(9, 3, {name: places[name] for name in table.names}).start(9, 1)


FIREBALL = TEMPLATES["Fireball"] | {"area": {"shape": "burst", "size": 3}}
QUAKE = FIREBALL | {"area": None, "everyone": True}


@pytest.mark.parametrize("skill", [FIREBALL, QUAKE], ids=["an area", "everyone"])
@pytest.mark.parametrize(("hp_now", "used"), [(23, "Fireball"), (22, "Bow")])
def test_a_fireball_may_singe_an_ally_but_never_drop_one(skill, hp_now, used):
    table = with_a_friend_among_orcs(skill, hero("Bo", hp_now=hp_now, evade=95))
    assert means(table) == [used]
    assert ("Bo" in targets(table, intent_of(table, "Ada").action)) == (used == "Fireball")


@pytest.mark.parametrize("skill", ["Surer blow", "Charge up"])
def test_a_fireball_is_not_strengthened_until_it_could_drop_an_ally(skill):
    stronger = TEMPLATES[skill] | ({"modifiers": {"power": 10}} if skill == "Surer blow" else {})
    table = with_a_friend_among_orcs(FIREBALL, hero("Bo", hp_now=23, evade=95), skills=[FIREBALL, stronger])
    turn(table, "Ada")
    assert [each.spent for each in table["Ada"].sheet.skills] == [1, 0]


def test_nobody_covers_an_ally_from_their_own_sides_fireball_if_that_could_drop_them():
    knight = hero("Cy", hp_now=30, attacks=[], skills=[TEMPLATES["Cover"]])
    table = with_a_friend_among_orcs(FIREBALL, hero("Bo", hp_now=23), knight)
    turn(table, "Ada", lambda faces: faces[0])
    assert table["Ada"].sheet.skills[0].spent == 1
    assert table.fighting("Cy")


def test_an_area_is_aimed_where_it_catches_most():
    table = Table(FANATIC_BLOOD, hero(attacks=[], skills=[TEMPLATES["Fireball"]], move=0), foe("Scout"))
    table.add(foe(), 2)
    table.lay_out(9, 9, {"Ada": (0, 0), "Scout": (0, 4), "Orc 1": (6, 0), "Orc 2": (7, 0)}).start(9, 1)
    intent = intent_of(table, "Ada")
    assert (intent.purpose, targets(table, intent.action)) == (Purpose.ATTACK_SEVERAL, ["Orc 1", "Orc 2"])


def test_a_volley_is_spread_over_foes_who_need_one_strike_each():
    missiles = TEMPLATES["Missiles"] | {"volley": 3}
    table = Table(FANATIC_BLOOD, hero(attacks=[], skills=[missiles]))
    table.add(foe(hp=5), 3)
    assert sorted(targets(table, intent_of(table.start(9, 1), "Ada").action)) == ["Orc 1", "Orc 2", "Orc 3"]


def priest(skill):
    return hero(attacks=[SWORD | {"power": 1}], skills=[TEMPLATES[skill]])


@pytest.mark.parametrize(
    ("bo", "purpose", "target"),
    [
        ({"hp_now": 21}, Purpose.ATTACK, "Orc"),
        ({"hp_now": 20}, Purpose.HEAL, "Bo"),
        ({"hp_now": -14}, Purpose.HEAL, "Bo"),
        ({"hp_now": -15}, Purpose.ATTACK, "Orc"),
        ({"hp_now": 0, "injury": "dead"}, Purpose.ATTACK, "Orc"),
    ],
    ids=["over half", "at half", "down", "too far gone to raise", "dead"],
)
def test_an_ally_is_healed_at_half_their_hit_points_if_that_keeps_them_fighting(bo, purpose, target):
    table = fight(priest("Heal"), hero("Bo", **bo), foe(hp=99, hp_now=40))
    intent = intent_of(table, "Ada")
    assert (intent.purpose, targets(table, intent.action)) == (purpose, [target])


def test_the_ally_in_most_danger_is_healed():
    table = fight(priest("Heal"), hero("Bo", hp_now=20), hero("Cy", hp_now=5), foe())
    assert targets(table, intent_of(table, "Ada").action) == ["Cy"]


@pytest.mark.parametrize(("poisoned", "purpose"), [("Bo", Purpose.CURE), ("Orc", Purpose.ATTACK)])
def test_only_an_ally_is_cured(poisoned, purpose):
    table = fight(priest("Cure"), hero("Bo"), foe())
    table.inflict(poisoned, 98, **POISON)
    intent = intent_of(table, "Ada")
    assert (intent.purpose, targets(table, intent.action)) == (purpose, [poisoned])


@pytest.mark.parametrize(("resist", "purpose"), [(0, Purpose.WEAKEN), (99, Purpose.ATTACK)])
def test_sleep_is_not_cast_on_someone_who_is_sure_to_resist(resist, purpose):
    assert intent_of(fight(priest("Sleep"), foe(resist=resist)), "Ada").purpose is purpose


def reactions_to(table, name):
    return [each.name for each in turn(table, name)[-1].modifiers]


@pytest.mark.parametrize(
    ("knight", "mage", "reactions"),
    [({}, {"hp": 10}, ["Cover"]), ({"hp_now": 5, "evade": 95}, {"hp": 10}, [])],
    ids=["a frail ally", "a frailer knight"],
)
def test_a_knight_covers_only_a_weaker_ally(knight, mage, reactions):
    sheets = hero(skills=[TEMPLATES["Cover"]], **knight), hero("Bo", **mage), foe(temperament="ruthless")
    table = fight(*sheets)
    assert targets(table, intent_of(table, "Orc").action) == ["Bo"]
    assert reactions_to(table, "Orc") == reactions


@pytest.mark.parametrize(("evadable", "reactions"), [(True, ["Dodge"]), (False, [])])
def test_a_dodge_is_not_spent_on_a_spell_that_cannot_be_evaded(evadable, reactions):
    spell = SWORD | {"kind": "magic", "evadable": evadable}
    table = fight(hero(skills=[TEMPLATES["Dodge"]]), foe(attacks=[spell]))
    assert intent_of(table, "Orc").action.modifiers == ()
    assert reactions_to(table, "Orc") == reactions


@pytest.mark.parametrize("skill", ["Stronger blow", "Bolt", "Missiles", "Ward", "Charge up"])
def test_a_skill_that_a_cue_calls_for_is_held_back(skill):
    table = fight(hero(), foe(skills=[TEMPLATES[skill]]))
    assert skill in means(table, "Orc")
    set_cue(table, {"on": "round", "round": 9}, {"do": "skill", "skill": skill, **who(table, "Orc")})
    assert means(table, "Orc") == ["Sword"]


def test_so_is_a_reaction():
    table = fight(hero(), foe(skills=[TEMPLATES["Dodge"]]))
    set_cue(table, {"on": "round", "round": 9}, {"do": "skill", "skill": "Dodge", **who(table, "Orc")})
    assert reactions_to(table, "Ada") == []


def test_so_is_a_weapon_in_combattimenti():
    orc = {"name": "Orc", "side": "enemies", "attacks": [weapon("Club", 2, 40), weapon("Bomb", 20, 40)]}
    table = Table(COMBATTIMENTI, {"name": "Ada"}, orc)
    assert means(table, "Orc") == ["Bomb"]
    set_cue(table, {"on": "round", "round": 9}, {"do": "skill", "skill": "Bomb", **who(table, "Orc")})
    assert means(table, "Orc") == ["Club"]


def fencers(**orc):
    sheet = {"attacks": [weapon("Sword", 6, 20)]}
    return Table(COMBATTIMENTI, sheet | {"name": "Ada"}, sheet | {"name": "Orc", "side": "enemies"} | orc).start()


def test_counters_are_countered_up_to_a_limit():
    table = fencers()
    blows = turn(table, "Ada", lambda faces: faces[-1])
    assert [each.counter for each in blows] == [False] + [True] * MOST_COUNTERS
    assert [targets(table, each) for each in blows[:3]] == [["Orc"], ["Ada"], ["Orc"]]


def test_someone_who_is_wounded_does_not_counter():
    assert len(turn(fencers(), "Ada", lambda faces: 10 if len(faces) == 20 else faces[0])) == 1


def test_an_intent_leaves_the_defender_their_standing_choice():
    table = fencers(defence="parry")
    intended = intent_of(table, "Ada").action
    assert intended.defence is Defence.PARRY
    assert turn(table, "Ada")[0] == replace(intended, defence=Defence.DODGE)


def test_nothing_is_unplayed_on_a_sheet_with_every_example_skill():
    counters = {"counters": {"Shots": 0}, "counter_limits": {"Shots": 2}}
    table = fight(hero(skills=list(TEMPLATES.values()), **counters), foe(skills=[TEMPLATES["Sleep"]]))
    table.inflict("Ada", 98, **POISON)
    assert (wording.unplayed(table.state), wording.unplayed_text(table.state)) == ([], "")


def test_what_cannot_be_played_is_listed_with_its_owners():
    taunt = {"name": "Taunt", "text": "The GM decides."}
    first_aid = {"name": "First aid", "timing": "reaction", "heals": 5}
    table = Table(FANATIC_BLOOD, hero(skills=[taunt, first_aid]), foe(skills=[taunt]), foe("Troll"), foe("Imp"))
    table.do(KeepWaiting(table.ids("Troll")))
    set_cue(table, {"on": "down", **who(table, "Imp")}, text="It bursts")
    table.do(RemoveCombatants(table.ids("Imp")))
    table.start(9, 1).inflict("Orc", status="Afraid")
    table.act(BeginLongAction(by=table["Ada"].id, name="Picking the lock", rounds=3))
    assert wording.unplayed(table.state) == [
        "Taunt (Ada, Orc)",
        "First aid (Ada)",
        "Picking the lock (Ada)",
        "Afraid (Orc)",
        "waiting, with no cue to come in (Troll)",
        "1 broken cue",
    ]


def test_someone_whom_a_cue_brings_in_is_played():
    table = Table(FANATIC_BLOOD, hero(), foe(), foe("Troll"))
    set_cue(table, {"on": "round", "round": 2}, {"do": "bring_in", **who(table, "Troll")})
    assert table["Troll"].is_waiting
    assert wording.unplayed(table.state) == []


def test_a_combattimenti_status_is_played_only_if_it_changes_a_score():
    table = fencers()
    table.inflict("Ada", status="Dazed", modifiers={"skill": -2})
    table.inflict("Orc", status="Afraid")
    assert wording.unplayed_text(table.state) == "Not played: Afraid (Orc)."
