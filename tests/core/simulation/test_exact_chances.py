"""The forecast of small fights, held to their exact chances. Each fight turns on one choice."""

import pytest

from core.model.sheets import PARTY
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS
from tests.core.simulation import exact
from tests.core.simulation.duels import RELOAD, combattimenti_duel, fanatic_blood_duel, weapon
from tests.core.simulation.exact import AT_RANDOM, BIPED, LAST_TO_HURT, THE_SAME_AGAIN, Habit
from tests.core.simulation.playing import tally
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table

FIGHTS = 1000
# One forecast in twenty falls outside its own margin by chance. One in three hundred falls outside this many margins.
MARGINS = 1.5
EXACT = {FANATIC_BLOOD: exact.fanatic_blood, COMBATTIMENTI: exact.combattimenti}


def assert_forecast_is_exact(system, sheets, *wrong_choices, right=None):
    """Hold the forecast to best play, or to the `right` habits, and check that each wrong choice would have shown."""
    forecast, chance = tally(Table(system, *sheets).state, FIGHTS), EXACT[system](*sheets, **(right or {}))
    tolerance = MARGINS * forecast.margin(forecast.wins[PARTY])
    assert forecast.rounds_at(0.99) < DRAWN_AFTER_ROUNDS
    assert forecast.chance_to_win(PARTY) == pytest.approx(chance, abs=tolerance)
    for habits in wrong_choices:
        assert abs(EXACT[system](*sheets, **(right or {}) | habits) - chance) > 2 * tolerance, habits
    return chance


def ada(**choices):
    return {"Ada": Habit(**choices)}


def bo(**choices):
    return {"Bo": Habit(**choices)}


def attack(name, accuracy, power, **fields):
    return {"name": name, "accuracy": accuracy, "power": power, **fields}


def fighter(name, hp, *attacks, **fields):
    return {"name": name, "side": "enemies" if name == "Bo" else "party", "hp": hp, "attacks": attacks, **fields}


def all_over(armour):
    return dict.fromkeys(BIPED, armour)


def test_the_exact_chance_of_a_fight_that_the_first_hit_ends_is_that_of_the_closed_form():
    # Accuracy 49 hits on 50 rolls. Five of them are criticals, and an evade of 0 stops one in a hundred of the rest.
    ours, theirs = 0.05 + 0.45 * 0.99, 0.02 + 0.18 * 0.99
    in_a_round = ours * (1 - theirs / 2) / (1 - (1 - ours) * (1 - theirs))
    sheets = fighter("Ada", 1, attack("Club", 49, 1)), fighter("Bo", 1, attack("Club", 19, 1))
    assert exact.fanatic_blood(*sheets) == pytest.approx(in_a_round, abs=1e-5)


def test_a_maul_is_taken_against_armour_that_stops_a_needle():
    smith = fighter("Ada", 60, attack("Needle", 98, 18), attack("Maul", 45, 37))
    beetle = fighter("Bo", 50, attack("Claw", 50, 15), armour=all_over(17))
    assert round(assert_forecast_is_exact(FANATIC_BLOOD, [smith, beetle], ada(weapon="Needle")), 2) == 0.65


def test_a_needle_is_taken_where_a_maul_is_more_than_enough():
    smith = fighter("Ada", 30, attack("Maul", 45, 60), attack("Needle", 98, 18))
    assert_forecast_is_exact(FANATIC_BLOOD, [smith, fighter("Bo", 18, attack("Claw", 70, 30))], ada(weapon="Maul"))


def test_one_sure_strike_is_made_where_one_is_enough():
    sheets = [fighter("Ada", 10, attack("Blades", 95, 10, strikes=4)), fighter("Bo", 10, attack("Axe", 95, 10))]
    assert_forecast_is_exact(FANATIC_BLOOD, sheets, ada(strikes=4))


def test_many_strikes_are_made_on_someone_who_would_evade_one():
    nimble = fighter("Bo", 30, attack("Axe", 60, 10), evade=80)
    sheets = [fighter("Ada", 20, attack("Blades", 95, 10, strikes=3)), nimble]
    assert_forecast_is_exact(FANATIC_BLOOD, sheets, ada(strikes=1))


@pytest.mark.parametrize(("parry", "wrong"), [(90, "Rapier"), (0, "Maul")])
def test_parry_armour_decides_the_weapon(parry, wrong):
    duellist = fighter("Ada", 30, attack("Rapier", 95, 12), attack("Maul", 35, 22))
    guard = fighter("Bo", 24, attack("Spear", 70, 10), parry=parry, parry_armour=10)
    assert_forecast_is_exact(FANATIC_BLOOD, [duellist, guard], ada(weapon=wrong))


def gunner(shots, knife_power, **fields):
    gun = attack("Gun", 90, 20, kind="ranged", spend={"Shots": 1})
    return fighter("Ada", 30, attack("Knife", 90, knife_power), gun, counters={"Shots": shots}, **fields)


def test_a_gun_is_fired_until_it_is_empty():
    sheets = [gunner(1, 5), fighter("Bo", 35, attack("Axe", 70, 10))]
    chance = assert_forecast_is_exact(FANATIC_BLOOD, sheets, ada(weapon="Knife"), ada(weapon="Gun"))
    assert exact.fanatic_blood(gunner(9, 5), sheets[1]) > chance + 0.2


@pytest.mark.parametrize(("knife_power", "reloads"), [(4, True), (15, False)])
def test_a_gun_is_reloaded_unless_the_knife_is_better(knife_power, reloads):
    ours = gunner(0, knife_power, counter_limits={"Shots": 1}, skills=[RELOAD])
    assert_forecast_is_exact(FANATIC_BLOOD, [ours, fighter("Bo", 40, attack("Axe", 70, 10))], ada(reloads=not reloads))


def two_against_one(temperament, hp):
    return [
        fighter("Mage", 20, attack("Staff", 90, 20)),
        fighter("Page", 10, attack("Stick", 90, 1)),
        fighter("Bo", hp, attack("Club", 90, 10), temperament=temperament),
    ]


@pytest.mark.parametrize(
    ("temperament", "target", "wrong"),
    [
        ("bold", "Mage", ["Page", AT_RANDOM]),
        ("ruthless", "Page", ["Mage", AT_RANDOM]),
        ("random", AT_RANDOM, ["Mage", "Page"]),
        ("nearest", THE_SAME_AGAIN, ["Mage", "Page"]),
        ("vengeful", LAST_TO_HURT, ["Mage"]),
    ],
)
def test_two_against_one_goes_by_the_temperament_of_the_one(temperament, target, wrong):
    sheets = two_against_one(temperament, 60)
    assert_forecast_is_exact(FANATIC_BLOOD, sheets, *(bo(target=each) for each in wrong), right=bo(target=target))


def brawler(name, *attacks, **fields):
    side = "enemies" if name == "Bo" else "party"
    return {"name": name, "side": side, "reflexes": 4, "skills": {"Arms": 4}, "attacks": attacks, **fields}


def evenly(resistance):
    return dict.fromkeys(exact.CAN_DROP["human"], resistance)


SWORD = weapon("Sword", 4, 20)


@pytest.mark.parametrize(("resistance", "wrong"), [(250, "Dagger"), (20, "Maul")])
def test_resistance_decides_between_a_quick_weapon_and_a_heavy_one(resistance, wrong):
    ours = brawler("Ada", weapon("Dagger", 2, 32), weapon("Maul", 10, 16), resistance=evenly(60))
    theirs = brawler("Bo", SWORD, resistance=evenly(resistance))
    assert_forecast_is_exact(COMBATTIMENTI, [ours, theirs], ada(weapon=wrong))


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({}, "chest"),
        ({"gear": [{"name": "Helmet", "resistance": {"face": 160}}]}, "face"),
        ({"gear": [{"name": "Helmet", "resistance": {"face": 160}, "worn": False}]}, "chest"),
        ({"wounds": {"abdomen": 85}}, "face"),
    ],
    ids=["a bare face", "a helmet", "a helmet that is off", "an old wound"],
)
def test_the_location_is_the_one_that_breaks_soonest(fields, wrong):
    theirs = brawler("Bo", SWORD, resistance={"face": 72, "chest": 120, "abdomen": 140}, **fields)
    assert_forecast_is_exact(COMBATTIMENTI, [brawler("Ada", SWORD), theirs], ada(location=wrong))


def test_someone_whose_standing_choice_is_to_parry_dodges_a_sword():
    ours = brawler("Ada", SWORD, defence="parry", toughness=19)
    assert_forecast_is_exact(COMBATTIMENTI, [ours, brawler("Bo", weapon("Maul", 8, 16))], ada(defence="parry"))


def test_a_slap_is_parried_where_its_recoil_does_more_than_the_slap():
    # A parry makes the slap harmless. The slime is likely to lose by its recoil, but slapping is its only chance.
    hardy = {"constitution": 20, "toughness": 19, "resistance": evenly(400), "wounds": {"face": 25}}
    ours = brawler("Ada", weapon("Stick", 2, 16), skills={"Arms": 16}, **hardy)
    slap = weapon("Slap", 4, 16, kind="unarmed")
    slime = brawler("Bo", slap, skills={"Arms": 19}, body="amorphous", resistance={"body": 200, "vital": 200})
    assert_forecast_is_exact(COMBATTIMENTI, [ours, slime], ada(defence="dodge"))


def test_knives_are_thrown_while_they_last():
    def duel(knives):
        knife = weapon("Knife", 6, 40, kind="ranged", bonus=15, spend={"Shots": 1})
        return [
            brawler("Ada", weapon("Club", 2, 20), knife, counters={"Shots": knives}),
            brawler("Bo", weapon("Axe", 8, 20)),
        ]

    chance = assert_forecast_is_exact(COMBATTIMENTI, duel(1), ada(weapon="Club"), ada(weapon="Knife"))
    assert exact.combattimenti(*duel(2)) > chance + 0.1


# The tactics take the attack that drops a foe in the fewest tries on average, where an underdog does better to gamble.
# In these duels that costs two points at most. In one generated duel of Fanatic Blood in ten, it costs three to eight.
@pytest.mark.parametrize(
    ("system", "seed", "wrong"),
    [
        (FANATIC_BLOOD, 3, ada(weapon="Heavy")),
        (FANATIC_BLOOD, 4, bo(weapon="Light")),
        (FANATIC_BLOOD, 6, bo(weapon="Light")),
        (COMBATTIMENTI, 2, ada(weapon="Quick")),
        (COMBATTIMENTI, 5, bo(weapon="Quick")),
        (COMBATTIMENTI, 7, ada(weapon="Quick")),
    ],
)
def test_a_generated_duel(system, seed, wrong):
    sheets = fanatic_blood_duel(seed) if system == FANATIC_BLOOD else combattimenti_duel(seed)
    assert_forecast_is_exact(system, sheets, wrong)


def test_the_margin_holds_the_exact_chance_about_nineteen_times_in_twenty():
    sheets = [fighter("Ada", 10, attack("Club", 60, 10)), fighter("Bo", 10, attack("Club", 40, 10))]
    state, chance = Table(FANATIC_BLOOD, *sheets).state, exact.fanatic_blood(*sheets)
    forecasts = [tally(state, 40, seed) for seed in range(100)]
    held = sum(abs(each.chance_to_win(PARTY) - chance) <= each.margin(each.wins[PARTY]) for each in forecasts)
    assert 88 <= held < 100
