"""The odds against plain enumeration of the attack's own steps."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.codec import convert
from core.base.errors import InputError
from core.base.values import replace
from core.dice.counting import count_to_end
from core.dice.odds import add, repeat
from core.dice.steps import advance
from core.games.combattimenti.events import Result
from core.games.fanatic_blood.events import Inflicted
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.rules.strike import roll_strike
from core.session.commands.setup import SetHouseRules
from core.session.commands.turns import GiveStatus
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table


def outcomes(begin, faces=()):
    """Every way that a procedure's dice can fall: its result, and how many ways are as likely."""
    left = iter(faces)
    progress = advance(begin(), lambda _ask: next(left, None))
    if progress.wanted is None:
        yield progress.result, 1
        return
    for face in progress.wanted.faces:
        for result, one_in in outcomes(begin, (*faces, face)):
            yield result, one_in * len(progress.wanted.faces)


def chances(begin, summarise):
    counted = Counter((summarise(result), one_in) for result, one_in in outcomes(begin))
    total = Counter()
    for (summary, one_in), count in counted.items():
        total[summary] += Fraction(count, one_in)
    return total


def strike_chances(plan):
    def summarise(strike):
        return frozenset([strike.landing.location] if strike.landing else []), strike.damage

    return chances(lambda: roll_strike(plan), summarise)


def both(first, second):
    total = Counter()
    for (places, damage), chance in first.items():
        for (other_places, other_damage), other_chance in second.items():
            total[places | other_places, damage + other_damage] += chance * other_chance
    return total


def with_rules(table, rules):
    table.do(SetHouseRules(convert(rules, table.state.game.house_rules_type)))
    return table


@settings(max_examples=15)
@given(
    weapon=st.fixed_dictionaries(
        {"accuracy": st.integers(-5, 160), "power": st.integers(0, 30), "element": st.sampled_from(["fire", "water"])}
    ),
    kind=st.sampled_from(
        [{"kind": "melee"}, {"kind": "ranged"}, {"kind": "magic", "evadable": False, "resistible": True}]
    ),
    defender=st.fixed_dictionaries(
        {score: st.integers(1, 110) for score in ("hp", "evade", "parry", "resist")}
        | {"size": st.integers(1, 3), "body": st.sampled_from(["biped", "quadruped", "legless"])}
    ),
    rules=st.fixed_dictionaries(
        {"vital_multiplier": st.integers(1, 2), "minimum_damage": st.integers(0, 1), "defence_99_fails": st.booleans()}
    ),
    strikes=st.integers(1, 3),
    reaction=st.integers(0, 20),
)
def test_fanatic_blood_odds_equal_enumeration(weapon, kind, defender, rules, strikes, reaction):
    attacker = {"name": "A", "hp": 1, "attacks": [{"name": "W", "strikes": strikes, **weapon, **kind}]}
    figures = {"armour": {"head": 12, "vital": 3}, "elements": {"head": "fire"}, "parry_armour": 6}
    table = with_rules(Table(FANATIC_BLOOD, attacker, {"name": "B", **defender, **figures}), rules)
    action = table.action("A", "W", "B", reactions=[{"strike": 1, "evade": reaction}])

    ends = reduce(both, map(strike_chances, plan_attack(table.scene, action).strikes)).items()
    (odds,) = table.state.game.rules.odds(table.scene, action).values()

    assert odds.lands == sum(chance for (places, _), chance in ends if places)
    unparried = (
        chances(lambda plan=plan: roll_strike(plan), lambda strike: strike.result in ("hit", "critical"))[True]
        for plan in plan_attack(table.scene, action).strikes
    )
    assert odds.hits == 1 - prod(1 - chance for chance in unparried)
    assert odds.hurts == sum(chance for (_, damage), chance in ends if damage)
    assert odds.downs == sum(chance for (_, damage), chance in ends if damage >= defender["hp"])
    assert odds.mean == sum(damage * chance for (_, damage), chance in ends)
    for location, shown in odds.locations.items():
        assert shown == sum(chance for (places, _), chance in ends if location in places)


def ends_of_the_whole_attack(game, scene, action):
    """Each way that it can end, with its chance. One fall of a strike's dice stands for all that do the same."""

    def ways_of(plan):
        faces = {}

        def summarise(strike):
            rolls = (strike.attack_roll, strike.defence_roll, strike.resist_roll)
            return faces.setdefault(
                (strike.result == "parried", bool(strike.landing), strike.damage),
                tuple(each for each in rolls if each is not None),
            )

        return chances(lambda: roll_strike(plan), summarise).items()

    perform = game.rules.prepare(scene, action)
    for strikes in product(*map(ways_of, plan_attack(scene, action).strikes)):
        faces, chance = sum((faces for faces, _ in strikes), ()), prod(chance for _, chance in strikes)
        for outcome, one_in in outcomes(lambda: perform(scene), faces):
            yield outcome, chance / one_in


CONDITIONS = st.sampled_from([None, {"kind": "melee"}, {"kind": "ranged"}, {"target_has": "Hex"}])
SCORES = st.sampled_from(["accuracy", "power", "location", "evade", "parry", "parry_armour", "armour", "resist"])
STRIKE_EFFECTS = st.lists(
    st.one_of(
        st.fixed_dictionaries(
            {"do": st.just("modify"), "modifiers": st.dictionaries(SCORES, st.integers(-9, 9)), "only": CONDITIONS}
        ),
        st.fixed_dictionaries({"do": st.just("pierce"), "percent": st.integers(0, 100), "only": CONDITIONS}),
        st.fixed_dictionaries(
            {
                "do": st.just("element"),
                "element": st.sampled_from(["fire", "wind"]),
                "of": st.sampled_from(["attack", "body"]),
            }
        ),
    ),
    max_size=2,
)
WHEN = st.sampled_from(["lands", "hurts"])


@settings(max_examples=20)
@given(
    effects=st.tuples(*[STRIKE_EFFECTS] * 5),
    whens=st.tuples(WHEN, WHEN, WHEN),
    power=st.integers(8, 20),
    hp=st.integers(5, 30),
    strikes=st.integers(1, 2),
    cannot=st.sampled_from([[], ["evade"]]),
    reaction=st.sampled_from([[], [("B", "Duck")], [("C", "Cover")]]),
)
def test_odds_with_effects_equal_enumeration(effects, whens, power, hp, strikes, cannot, reaction):
    on_weapon, declared, passive, borne, reacting = effects
    # With two targets, both rolling against the poison would be 10,000 falls to play for each way that the strikes end.
    two_targets = strikes == 2 and ("C", "Cover") in reaction
    poisons = [{"name": "Poison"} | ({} if two_targets else {"strength": strength}) for strength in (2, 3)]
    statuses = [*poisons, {"name": "Marked"}]
    weak, strong, mark = (
        {"do": "status", "status": each, "when": when} for each, when in zip(statuses, whens, strict=True)
    )
    weapon = {"name": "W", "accuracy": 40 * strikes, "power": power, "strikes": strikes, "effects": [*on_weapon, weak]}
    skills = [
        {"name": "S", "effects": [*declared, strong, mark, {"do": "drain"}]},
        {"name": "P", "timing": "passive", "effects": passive},
    ]
    defences = {"hp": hp, "evade": 30, "parry": 20, "parry_armour": 4, "resist": 50, "armour": {"torso": 12, "leg": 12}}
    duck = {"name": "Duck", "timing": "reaction", "effects": [*reacting, {"do": "modify", "modifiers": {"resist": 9}}]}
    cover = {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]}
    table = Table(
        FANATIC_BLOOD,
        {"name": "A", "hp": 1, "attacks": [weapon], "skills": skills},
        {"name": "B", **defences, "skills": [duck]},
        {"name": "C", **defences, "size": 2, "resist": 20, "skills": [cover]},
    )
    table.inflict("B", status="Hex", effects=borne, cannot=cannot)
    reactions = [{"strike": 1, "by": by, "skill": skill} for by, skill in reaction]
    action = table.action("A", "W", "B", skills=["S"], reactions=reactions)

    counted = defaultdict(Counter)
    for (events, scene), chance in ends_of_the_whole_attack(table.state.game, table.scene, action):
        for who in {strike.terms.target for strike in events[0].strikes}:
            lost = hp - scene[who].sheet.hp_left
            counted[who].update(dict.fromkeys((each.name for each in scene[who].statuses), chance))
            counted[who].update(mean=lost * chance, hurts=chance * (lost > 0), downs=chance * (not scene.fighting(who)))

    shown = table.state.game.rules.odds(table.scene, action)
    assert shown.keys() == counted.keys()
    for who, odds in shown.items():
        assert (odds.mean, odds.hurts, odds.downs) == tuple(counted[who][key] for key in ("mean", "hurts", "downs"))
        assert odds.inflicts == {name: counted[who][name] for name in ("Poison", "Marked")}


def statuses_given(events):
    """Who took which status. The scene cannot tell a sleep that was given again from one that never ended."""
    consequences = (each for event in events for each in getattr(event, "consequences", ()))
    return {(each.who, each.status.name) for each in consequences if isinstance(each, Inflicted) and each.took_hold}


def random_sleep(random):
    """A Fanatic Blood sleep that changes the rolls, the damage and the roll against a status."""
    modifiers = {"armour": random.choice([-3, 3]), "resist": random.choice([-40, 30]), "evade": random.choice([-20, 0])}
    cannot = random.choice([["act"], ["act", "evade"]])
    return {"name": "Sleep", "ends_when_hurt": True, "cannot": cannot, "modifiers": modifiers}


def put_to_sleep(table, name, sleep):
    table.do(GiveStatus(table.ids(name), convert(sleep, table.state.game.status_type)))


@pytest.mark.parametrize("reaction", [[], [("B", "Duck")], [("C", "Cover")]], ids=["alone", "ducking", "covered"])
@pytest.mark.parametrize("gives", ["Sleep", "Poison"])
@pytest.mark.parametrize("seed", range(3))
def test_odds_on_a_sleeper_equal_enumeration(seed, gives, reaction):
    random = Random(f"{seed} {gives} {reaction}")
    sleep, hp = random_sleep(random) | {"cannot": random.choice([[], ["evade"]])}, random.randint(12, 30)
    strikes = 1 if ("C", "Cover") in reaction else random.randint(1, 2)
    status = (sleep if gives == "Sleep" else {"name": gives}) | {"strength": random.randint(1, 2)}
    effects = [
        {"do": "status", "status": status, "when": ("lands", "lands", "hurts")[seed]},
        {"do": "modify", "modifiers": {"power": 2, "resist": -6}, "only": {"target_has": "Sleep"}},
    ]
    weapon = {"name": "W", "accuracy": 20 * strikes, "power": 9, "strikes": strikes, "effects": effects}
    defences = {"hp": hp, "evade": 30, "parry": 20, "parry_armour": 4, "resist": 50, "armour": {"torso": 15, "leg": 15}}
    skills = [
        {"name": "Duck", "timing": "reaction", "modifiers": {"resist": 9}},
        {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]},
    ]
    sleepers = ({"name": name, **defences, "skills": skills} for name in "BC")
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 1, "attacks": [weapon]}, *sleepers)
    for name in "BC":
        put_to_sleep(table, name, sleep)
    action = table.action("A", "W", "B", reactions=[{"strike": 1, "by": by, "skill": skill} for by, skill in reaction])
    ((who, odds),) = table.state.game.rules.odds(table.scene, action).items()

    counted = Counter()
    for (events, scene), chance in ends_of_the_whole_attack(table.state.game, table.scene, action):
        lost, given = hp - scene[who].sheet.hp_left, (who, gives) in statuses_given(events)
        asleep = "Sleep" in {each.name for each in scene[who].statuses}
        assert asleep == (not lost or (given and gives == "Sleep"))
        counted.update(mean=lost * chance, hurts=chance * (lost > 0), downs=chance * (not scene.fighting(who)))
        counted.update(given=chance * given)
    assert (odds.mean, odds.hurts, odds.downs) == (counted["mean"], counted["hurts"], counted["downs"])
    assert odds.inflicts == {gives: counted["given"]}


def test_a_spell_that_can_be_both_evaded_and_resisted():
    spell = {"name": "W", "kind": "magic", "accuracy": 3, "power": 10, "resistible": True}
    defender = {"name": "B", "hp": 9, "evade": 30, "parry": 20, "parry_armour": 4, "resist": 40}
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 1, "attacks": [spell]}, defender)
    action = table.action("A", "W", "B")
    ends = strike_chances(*plan_attack(table.scene, action).strikes).items()
    (odds,) = table.state.game.rules.odds(table.scene, action).values()
    assert odds.mean == sum(damage * chance for (_, damage), chance in ends)
    assert odds.downs == Fraction(1, 100) + Fraction(3, 100) * Fraction(49, 100) * Fraction(59, 100)


@settings(max_examples=12)
@given(
    how=st.sampled_from([{"defence": "dodge"}, {"defence": "parry"}, {"running": 3}]),
    speed=st.integers(4, 14),
    location=st.sampled_from(["face", "left_arm"]),
    back_turned=st.booleans(),
    reflexes=st.integers(0, 5),
    wound=st.integers(0, 99),
)
def test_combattimenti_odds_equal_enumeration(how, speed, location, back_turned, reflexes, wound):
    attacker = {"name": "A", "skills": {"s": 4}, "attacks": [{"name": "W", "skill": "s", "coefficient": "0.06"}]}
    defender = {"name": "B", "reflexes": reflexes, "toughness": 3, "wounds": {location: wound}}
    table = Table(COMBATTIMENTI, attacker, defender)
    action = table.action("A", "W", "B", speed=speed, location=location, back_turned=back_turned, **how)

    perform = table.state.game.rules.prepare(table.scene, action)

    def summarise(outcome):
        event = outcome.events[0]
        return event.result is not Result.DODGED, event.damage, not outcome.scene.fighting(action.target)

    ends = chances(lambda: perform(table.scene), summarise).items()
    (odds,) = table.state.game.rules.odds(table.scene, action).values()

    assert odds.lands == sum(chance for (lands, _, _), chance in ends if lands)
    assert odds.hurts == sum(chance for (_, damage, _), chance in ends if damage)
    assert odds.downs == sum(chance for (_, _, down), chance in ends if down)
    assert odds.mean == sum(damage * chance for (_, damage, _), chance in ends)


def random_gear(random):
    """Two pieces that are worn and one that is not, each with a part in every figure of a blow."""
    return [
        {
            "name": name,
            "worn": name != "Spare",
            "resistance": {location: random.randint(5, 30) for location in ("face", "left_arm")},
            "modifiers": {score: random.choice([-2, -1, 1, 3]) for score in ("skill", "reflexes", "toughness")},
        }
        for name in ("Mail", "Shield", "Spare")
    ]


def keep_reflex(table, name, total):
    """The scene as a flight leaves it, in which the fugitive's reflex total serves against the next melee attack."""
    state = replace(table.scene.fight.round_state, kept_reflex={table[name].id: Fraction(total)})
    return table.scene.with_fight(round_state=state)


@pytest.mark.parametrize(
    ("how", "kept"),
    [
        ({"location": "face"}, None),
        ({"location": "face", "defence": "parry"}, None),
        ({"location": "face", "defence": "parry", "running": 3}, 12),
        ({"location": "left_arm", "back_turned": True}, None),
        ({"location": "left_arm", "defence": "parry"}, 15),
    ],
    ids=str,
)
def test_combattimenti_odds_with_gear_on_a_sleeper_equal_enumeration(how, kept):
    random = Random(str(how))
    attacker = {"name": "A", "gear": random_gear(random), "attacks": [{"name": "W", "coefficient": "0.06"}]}
    defender = {"name": "B", "reflexes": 4, "toughness": 3, "wounds": {"face": 55}, "gear": random_gear(random)}
    table = Table(COMBATTIMENTI, attacker, defender)
    table.inflict("B", status="Sleep", ends_when_hurt=True, modifiers={"reflexes": -6, "toughness": -5})
    scene, action = keep_reflex(table, "B", kept) if kept else table.scene, table.action("A", "W", "B", speed=11, **how)
    perform = table.state.game.rules.prepare(scene, action)

    def summarise(outcome):
        event, after = outcome.events[0], outcome.scene
        assert bool(after[action.target].statuses) == (not event.damage)
        return event.result, event.damage, not after.fighting(action.target)

    ends = chances(lambda: perform(scene), summarise).items()
    (odds,) = table.state.game.rules.odds(scene, action).values()

    assert 0 < odds.hurts < 1
    assert odds.lands == sum(chance for (result, _, _), chance in ends if result is not Result.DODGED)
    assert odds.hits == sum(chance for (result, _, _), chance in ends if result is Result.HIT)
    assert odds.hurts == sum(chance for (_, damage, _), chance in ends if damage)
    assert odds.downs == sum(chance for (_, _, down), chance in ends if down)
    assert odds.mean == sum(damage * chance for (_, damage, _), chance in ends)


@given(st.dictionaries(st.integers(0, 40), st.integers(1, 50), min_size=1, max_size=6), st.integers(1, 12))
def test_the_quick_power_equals_repeated_convolution(weights, times):
    assert count_to_end(repeat(weights, times)) == count_to_end(add(*[weights] * times))


def test_too_many_totals_are_refused():
    with pytest.raises(InputError, match="too many to count"):
        count_to_end(repeat({0: 1, 1: 1, 101: 1, 10_201: 1}, 100))
