"""A mob's odds against following its attacks through every way that each can end."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.codec import encode
from core.dice.counting import count_to_end
from core.games.combattimenti.rules.odds import lethal_damage
from tests.core.games.test_odds import (
    chances,
    ends_of_the_whole_attack,
    keep_reflex,
    outcomes,
    put_to_sleep,
    random_gear,
    random_sleep,
    statuses_given,
)
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table


def enumerated(game, start, attacks, ends_of):
    """For each target: the chances of being struck, hurt, dropped and given each status, and the mean damage."""
    means, ends = Counter(), {encode(start.fight): (start, Counter({frozenset(): Fraction(1)}))}
    for attack in attacks:
        later = {}
        for scene, pasts in ends.values():
            made, ways = game.rules.without_lapsed_reactions(scene, attack), Counter()
            for (events, after), share in (
                ends_of(scene, made) if scene.fighting(attack.targets[0]) else [(((), scene), 1)]
            ):
                blows = [blow for event in events for blow in game.narrator.facts(event).blows]
                suffered = statuses_given(events)
                for blow in blows:
                    means[blow.target] += blow.damage * pasts.total() * share
                    holds = {"lands": blow.location, "hits": blow.location and not blow.parried, "hurts": blow.damage}
                    suffered |= {(blow.target, what) for what, is_so in holds.items() if is_so}
                later.setdefault(key := encode(after.fight), (after, Counter()))
                ways[key, frozenset(suffered)] += share
            for ((key, suffered), share), (past, chance) in product(ways.items(), pasts.items()):
                later[key][1][past | suffered] += chance * share
        ends = later
    counted = defaultdict(Counter)
    for scene, pasts in ends.values():
        for who in scene.fight.combatants:
            counted[who]["downs"] += pasts.total() * (not scene.fighting(who))
            counted[who]["mean"] = means[who]
        for past, chance in pasts.items():
            for who, what in past:
                counted[who][what] += chance
    return counted


def check(table, attacks, ends_of, scene=None):
    game, scene, figures = table.state.game, scene or table.scene, ("lands", "hits", "hurts", "downs", "mean")
    counted, shown = enumerated(game, scene, attacks, ends_of), count_to_end(game.rules.count_mob_odds(scene, attacks))
    assert {who for who, each in counted.items() if each["hurts"]} <= shown.keys()
    for who, odds in shown.items():
        assert Counter({name: getattr(odds, name) for name in figures} | odds.inflicts) == counted[who]


@settings(max_examples=10)
@given(
    hit_points=st.tuples(st.integers(3, 25), st.integers(3, 25)),
    targets=st.lists(st.sampled_from(["B", "C", "C, covered"]), min_size=3, max_size=3),
    stuns=st.booleans(),
)
def test_fanatic_blood_odds_follow_falls_statuses_and_lapsing_covers(hit_points, targets, stuns):
    stun = {"do": "status", "status": {"name": "Stun", "cannot": ["act", "evade"]}, "when": "hurts"}
    weapon = {"name": "W", "accuracy": 12, "power": 12, "effects": [stun] * stuns}
    cover = {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]}
    defences = {"evade": 30, "parry": 20, "parry_armour": 4, "armour": {"torso": 8, "leg": 8}}
    table = Table(
        FANATIC_BLOOD,
        {"name": "B", "hp": hit_points[0], **defences, "skills": [cover]},
        {"name": "C", "hp": hit_points[1], **defences},
    )
    table.add({"name": "A", "side": "enemies", "hp": 1, "attacks": [weapon]}, 3)
    covered = [{"strike": 1, "by": "B", "skill": "Cover"}]
    attacks = [
        table.action(f"A {number}", "W", target[0], reactions=covered * ("covered" in target))
        for number, target in enumerate(targets, 1)
    ]
    check(table, attacks, lambda scene, attack: ends_of_the_whole_attack(table.state.game, scene, attack))


@pytest.mark.parametrize("gives", [None, "Sleep", "resisted Sleep", "resisted Poison"])
@pytest.mark.parametrize("seed", range(2))
def test_fanatic_blood_odds_follow_a_sleep_that_ends_and_is_given_again(seed, gives):
    random = Random(f"{seed} {gives}")
    sleep = random_sleep(random)
    status = {
        "Sleep": sleep,
        "resisted Sleep": sleep | {"strength": 1},
        "resisted Poison": {"name": "Poison", "strength": 2},
    }
    effects = [{"do": "status", "status": status[gives], "when": ("lands", "hurts")[seed]}] if gives else []
    armour = dict.fromkeys(("head", "arm", "torso"), 15)
    sleeper = {
        "hp": random.randint(13, 24),
        "evade": 30,
        "parry": 20,
        "parry_armour": 4,
        "resist": 50,
        "armour": armour,
    }
    table = Table(FANATIC_BLOOD, {"name": "B", **sleeper})
    put_to_sleep(table, "B", sleep)
    weapon = {"name": "W", "accuracy": 7, "power": 9, "effects": effects}
    table.add({"name": "A", "side": "enemies", "hp": 1, "attacks": [weapon]}, 3)
    attacks = [table.action(f"A {number}", "W", "B") for number in (1, 2, 3)]
    check(table, attacks, lambda scene, attack: ends_of_the_whole_attack(table.state.game, scene, attack))


def every_fall(game):
    def ends_of(scene, attack):
        perform = game.rules.prepare(scene, attack)
        return ((outcome, Fraction(1, one_in)) for outcome, one_in in outcomes(lambda: perform(scene)))

    return ends_of


def combattimenti_mob(wound, reflexes, **how):
    table = Table(COMBATTIMENTI, {"name": "B", "reflexes": reflexes, "toughness": 3, "wounds": {"face": wound}})
    table.add({"name": "A", "side": "enemies", "attacks": [{"name": "W", "coefficient": "0.06"}]}, 3)
    return table, [table.action(f"A {each}", "W", "B", location="face", **how) for each in (1, 2, 3)]


@settings(max_examples=4)
@given(speed=st.integers(6, 13), wound=st.integers(0, 80))
def test_combattimenti_odds_stop_at_the_blow_that_drops(speed, wound):
    table, attacks = combattimenti_mob(wound, 1, speed=speed, defence="dodge")
    check(table, attacks, every_fall(table.state.game))


SLEEP = {"name": "Sleep", "ends_when_hurt": True, "modifiers": {"reflexes": -8, "toughness": -9}}


def test_combattimenti_odds_follow_a_sleep_that_ends():
    table, attacks = combattimenti_mob(45, 3, speed=7, defence="dodge")
    put_to_sleep(table, "B", SLEEP)
    check(table, attacks, every_fall(table.state.game))


@pytest.fixture
def three_faced_d20(monkeypatch):
    """With so few faces, several parried blows can be followed through every fall of their dice."""
    for module in ("blow", "odds"):
        monkeypatch.setattr(f"core.games.combattimenti.rules.{module}.D20", range(2, 21, 9))


@pytest.mark.usefixtures("three_faced_d20")
@pytest.mark.parametrize("location", ["face", "left_arm"])
@pytest.mark.parametrize("defence", ["dodge", "parry"])
@pytest.mark.parametrize("seed", range(6))
def test_combattimenti_odds_follow_gear_a_sleep_and_a_kept_reflex(seed, defence, location):
    random = Random(f"{seed} {defence} {location}")
    wounds = {"face": random.choice([0, 20, 50])}
    table = Table(
        COMBATTIMENTI, {"name": "B", "reflexes": 2, "toughness": 3, "wounds": wounds, "gear": random_gear(random)}
    )
    modifiers = {"reflexes": random.choice([-9, -9, 7]), "toughness": random.choice([-9, 6])}
    put_to_sleep(table, "B", SLEEP | {"modifiers": modifiers})
    weapons = [{"name": kind, "kind": kind, "coefficient": "0.04"} for kind in ("melee", "ranged")]
    table.add({"name": "A", "side": "enemies", "attacks": weapons, "gear": random_gear(random)}, 4)
    # Half of the mobs strike alike, since equal blows are counted together.
    blows = [(random.choice(["melee", "melee", "ranged"]), random.randint(8, 12)) for _member in range(3)]
    attacks = [
        table.action(f"A {number}", kind, "B", speed=speed, location=location, defence=defence)
        for number, (kind, speed) in enumerate(blows if seed % 2 else [("melee", blows[0][1])] * 4, 1)
    ]
    scene = keep_reflex(table, "B", random.choice([5, 14])) if seed % 3 == 0 else table.scene
    check(table, attacks, every_fall(table.state.game), scene)


def test_combattimenti_odds_of_parried_blows_equal_their_sums():
    """Their dice fall in too many ways to follow three blows, so one blow's damages are added up."""
    table, attacks = combattimenti_mob(65, 0, speed=9, defence="parry")
    game, target = table.state.game, table["B"].id
    perform = game.rules.prepare(table.scene, attacks[0])
    blow = chances(lambda: perform(table.scene), lambda end: (end.events[0].damage, end.scene.fighting(target)))
    lethal = lethal_damage(table.scene, attacks[0])
    assert all(stands == (damage < lethal) for damage, stands in blow)

    standing = {0: Fraction(1)}
    for _attack in attacks:
        earlier, standing = standing, Counter()
        for (total, chance), ((damage, _stands), share) in product(earlier.items(), blow.items()):
            if total + damage < lethal:
                standing[total + damage] += chance * share
    assert count_to_end(game.rules.count_mob_odds(table.scene, attacks))[target].downs == 1 - standing.total()


def test_combattimenti_odds_count_no_hit_after_parried_blows_have_dropped_the_target():
    table, attacks = combattimenti_mob(65, 0, speed=9, defence="parry")
    game, target = table.state.game, table["B"].id
    perform = game.rules.prepare(table.scene, attacks[0])
    blow = chances(lambda: perform(table.scene), lambda end: (end.events[0].result, end.events[0].damage))
    hit, standing = Fraction(0), {0: Fraction(1)}
    for _attack in attacks:
        earlier, standing = standing, Counter()
        for (total, chance), ((result, damage), share) in product(earlier.items(), blow.items()):
            if result == "hit":
                hit += chance * share
            elif total + damage < 35:
                standing[total + damage] += chance * share
    odds = count_to_end(game.rules.count_mob_odds(table.scene, attacks))[target]
    assert (odds.hits, odds.lands) == (hit, 1)
