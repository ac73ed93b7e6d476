"""A mob's odds against following its attacks through every way that each can end."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.codec import encode
from core.dice.counting import count_to_end
from core.games.combattimenti.rules.odds import lethal_damage
from tests.core.games.test_odds import chances, ends_of_the_whole_attack, outcomes
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table


def enumerated(table, attacks, ends_of):
    """For each target: the chances of being hurt, of falling and of each status, and the mean damage."""
    game, means = table.state.game, Counter()
    ends = [(table.scene, frozenset(), Fraction(1))]
    for attack in attacks:
        later, scenes = Counter(), {}
        for scene, hurt, chance in ends:
            made = game.rules.without_lapsed_reactions(scene, attack)
            for (events, after), share in (
                ends_of(scene, made) if scene.fighting(attack.targets[0]) else [(((), scene), 1)]
            ):
                blows = [blow for event in events for blow in game.narrator.facts(event).blows if blow.damage]
                means.update({blow.target: blow.damage * chance * share for blow in blows})
                scenes[key := encode(after.fight.combatants)] = after
                hits = (each for event in events for each in game.narrator.facts(event).blows if each.location)
                hit = {(each.target, "hit") for each in hits if not each.parried}
                later[key, hurt | hit | {blow.target for blow in blows}] += chance * share
        ends = [(scenes[key], hurt, chance) for (key, hurt), chance in later.items()]
    counted = defaultdict(Counter)
    for scene, hurt, chance in ends:
        for who in scene.fight.combatants:
            counted[who].update(dict.fromkeys((each.name for each in scene[who].statuses), chance))
            counted[who].update(hurts=chance * (who in hurt), downs=chance * (not scene.fighting(who)))
            counted[who].update(hits=chance * ((who, "hit") in hurt))
            counted[who]["mean"] = means[who]
    return counted


def check(table, attacks, ends_of):
    counted, shown = (
        enumerated(table, attacks, ends_of),
        count_to_end(table.state.game.rules.count_mob_odds(table.scene, attacks)),
    )
    assert {who for who, each in counted.items() if each["hurts"]} <= shown.keys()
    for who, odds in shown.items():
        assert (odds.mean, odds.hurts, odds.downs) == tuple(counted[who][key] for key in ("mean", "hurts", "downs"))
        assert odds.hits == counted[who]["hits"]
        assert odds.inflicts == {name: counted[who][name] for name in odds.inflicts}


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


def combattimenti_mob(wound, reflexes, **how):
    table = Table(COMBATTIMENTI, {"name": "B", "reflexes": reflexes, "toughness": 3, "wounds": {"face": wound}})
    table.add({"name": "A", "side": "enemies", "attacks": [{"name": "W", "coefficient": "0.06"}]}, 3)
    return table, [table.action(f"A {each}", "W", "B", location="face", **how) for each in (1, 2, 3)]


@settings(max_examples=4)
@given(speed=st.integers(6, 13), wound=st.integers(0, 80))
def test_combattimenti_odds_stop_at_the_blow_that_drops(speed, wound):
    table, attacks = combattimenti_mob(wound, 1, speed=speed, defence="dodge")

    def ends_of(scene, attack):
        perform = table.state.game.rules.prepare(scene, attack)
        return ((outcome, Fraction(1, one_in)) for outcome, one_in in outcomes(lambda: perform(scene)))

    check(table, attacks, ends_of)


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
