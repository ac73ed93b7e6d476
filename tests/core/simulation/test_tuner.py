"""The tuner's proposals meet the goal on dice that it never saw, and leave alone what must stay."""

from collections import deque
from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.model.dials import Adjustment, Dial
from core.session.commands.adjusting import AdjustOpponents
from core.session.commands.fights import OpenFight, PrepareDuel, PrepareFight
from core.simulation import wording
from core.simulation.forecast import fights_ahead, forecasting
from core.simulation.influences import influences
from core.simulation.levers import Staying, round_figure
from core.simulation.tally import Tally
from core.simulation.trials import changed
from core.simulation.tuner import rechecking, tuning
from core.simulation.workers import Workers
from tests.core.simulation.playing import endings, tally
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example

HERO = {"name": "Hero", "hp": 60, "attacks": [{"name": "Sword", "accuracy": 70, "power": 14}]}


def monster(name="Orc", hp=30, accuracy=50, power=10, **more):
    attacks = [{"name": "Axe", "accuracy": accuracy, "power": power}]
    return {"name": name, "side": "enemies", "hp": hp, "attacks": attacks, "armour": {"head": 3, "arm": 5}, **more}


def last(results):
    return deque(results, 1)[0]


def proposals(table, goal, **staying):
    return last(tuning(table.state, goal, Staying(**staying), Workers(0)))


def on_other_dice(state, changes):
    return tally(changed(state, changes), 2000, seed="never seen").chance_to_win("party")


@pytest.mark.parametrize(
    ("system", "sheets", "goal"),
    [
        (FANATIC_BLOOD, [HERO, monster()], 0.7),
        (FANATIC_BLOOD, [HERO, monster(hp=50, power=24)], 0.7),
        (COMBATTIMENTI, [example(COMBATTIMENTI, each) for each in ("Tizio", "Thug")], 0.4),
    ],
    ids=["too easy", "too hard", "combattimenti"],
)
def test_proposals_are_of_different_kinds_meet_the_goal_and_spare_the_party(system, sheets, goal):
    table = Table(system, *sheets)
    found = proposals(table, goal)
    assert abs(on_other_dice(table.state, ()) - goal) > 0.15
    assert len(found) == len({each.changes[0].dial for each in found}) == 3
    for each in found:
        assert each.meets_goal
        assert abs(on_other_dice(table.state, each.changes) - goal) < 0.05
        assert each.win_range[0] <= each.win <= each.win_range[1]
        assert changed(table.state, each.changes).party == table.state.party


def test_what_is_marked_to_stay_stays():
    table = Table(FANATIC_BLOOD, HERO, monster(hp=20), monster("Imp", hp=8, power=4))
    found = proposals(table, 0.6, who=frozenset(table.ids("Orc")), dials=frozenset({Dial.FORCE, Dial.ACCURACY}))
    touched = {(change.who, change.dial) for each in found for change in each.changes}
    assert all(each.meets_goal for each in found)
    assert touched == {(table.ids("Imp"), Dial.NUMBER), (table.ids("Imp"), Dial.TOUGHNESS)}


def test_a_goal_out_of_reach_gets_the_nearest():
    table = Table(FANATIC_BLOOD, HERO, monster(accuracy=20))
    (nearest,) = proposals(table, 0.1, dials=frozenset({Dial.NUMBER, Dial.FORCE, Dial.TOUGHNESS}))
    assert not nearest.meets_goal
    assert nearest.win == pytest.approx(on_other_dice(table.state, nearest.changes), abs=0.03)


def test_a_fight_so_easy_that_no_dial_shows_an_effect_alone_is_still_tuned():
    table = Table(FANATIC_BLOOD, HERO, monster(hp=4, accuracy=15, power=2))
    found = proposals(table, 0.7)
    assert all(each.meets_goal and len(each.changes) > 1 for each in found)


def test_a_fight_that_meets_the_goal_is_left_as_it_is():
    table = Table(FANATIC_BLOOD, HERO, HERO | {"name": "Twin", "side": "enemies"})
    (only,) = proposals(table, 0.5)
    assert (only.changes, only.meets_goal, wording.changes_text(table.state, ())) == ((), True, "No change")


def a_duel():
    table = Table(FANATIC_BLOOD, HERO, HERO | {"name": "Rival"})
    table.do(PrepareDuel(*table.ids("Hero", "Rival")))
    return table


@pytest.mark.parametrize(
    ("table", "goal", "staying", "cause"),
    [
        (lambda: Table(FANATIC_BLOOD, HERO), 0.7, {}, "two sides"),
        (lambda: Table(FANATIC_BLOOD, HERO, monster()), 0.995, {}, "from 1% to 99%"),
        (lambda: Table(FANATIC_BLOOD, HERO, monster()), 0, {}, "from 1% to 99%"),
        (lambda: Table(FANATIC_BLOOD, HERO, monster()), 0.7, {"who": frozenset({3})}, "marked to stay"),
        (lambda: Table(FANATIC_BLOOD, HERO, monster()), 0.7, {"dials": frozenset(Dial)}, "marked to stay"),
        (
            lambda: Table(COMBATTIMENTI, {"name": "A"}, {"name": "B", "side": "enemies"}),
            0.7,
            {},
            "Nobody here can hurt",
        ),
        (lambda: Table(FANATIC_BLOOD, monster(), monster("Elf", side="elves")), 0.7, {}, "the party takes part"),
        (a_duel, 0.7, {}, "the party takes part"),
    ],
)
def test_what_cannot_be_tuned_gets_a_message(table, goal, staying, cause):
    with pytest.raises(InputError, match=cause):
        proposals(table(), goal, **staying)


def test_a_proposal_is_stale_once_the_fight_changes_and_is_then_checked_anew():
    table = Table(FANATIC_BLOOD, HERO, monster())
    (proposal,) = proposals(table, 0.7, dials=frozenset({Dial.NUMBER, Dial.FORCE, Dial.ACCURACY}))
    assert not proposal.is_stale(table.state)
    table.edit("Hero", hp=30)
    (again,) = last(rechecking(table.state, [proposal], 0.7, Workers(0)))
    assert (proposal.is_stale(table.state), again.is_stale(table.state), again.meets_goal) == (True, False, False)
    assert again.win == pytest.approx(on_other_dice(table.state, proposal.changes), abs=0.04)
    table.add(monster())
    assert list(rechecking(table.state, [proposal], 0.7, Workers(0))) == []


@pytest.mark.parametrize(
    ("value", "whole", "figure"),
    [(44.6, True, 45), (263, True, 260), (73, True, 75), (0.3, True, 1), (0.0347, False, "0.035"), (9e9, True, 10**6)],
)
def test_figures_are_round(value, whole, figure):
    assert round_figure(value, whole=whole) == Fraction(figure)


def test_what_matters_most_is_the_dangerous_creatures_and_its_effect_is_true():
    table = Table(FANATIC_BLOOD, HERO, monster(hp=40, power=14), monster("Rat", hp=1, accuracy=5, power=1))
    found = last(influences(table.state, Workers(0), harder=True))
    assert {each.changes[0].who for each in found[:3]} == {table.ids("Orc")}
    true_effect = on_other_dice(table.state, found[0].changes) - on_other_dice(table.state, ())
    assert found[0].effect == pytest.approx(true_effect, abs=0.08)
    assert wording.influence_label(table.state, found[0].changes) in ("Orc · Hit points → 60", "Orc · Power → 21")


def test_the_range_is_wider_than_the_margin_where_the_choice_of_target_matters():
    mage = {"name": "Mage", "hp": 10, "attacks": [{"name": "Bolt", "accuracy": 90, "power": 30}]}
    walls = [HERO | {"name": name, "hp": 90} for name in "AB"]
    table = Table(FANATIC_BLOOD, mage, *walls)
    table.add(monster(accuracy=80), 2)
    forecast = last(forecasting(table.state, Workers(0), 300))
    low, high = forecast.range_of_downs(table["Mage"].id)
    assert high - low > 0.25
    assert wording.headline(table.state, forecast).startswith("Easy. The party wins ")


def test_wounds_and_spent_uses_carry_on_through_the_evening():
    bolt = {"name": "Bolt", "uses": 1, "weapon": {"kind": "magic", "accuracy": 999, "power": 99, "evadable": False}}
    table = Table(FANATIC_BLOOD, {"name": "Mage", "hp": 900, "skills": [bolt]}, monster(power=0))
    first = table.state.current
    table.do(PrepareFight())
    table.add(monster(power=0))
    assert tally(table.state, 50).chance_to_win("party") > 0.9
    table.do(PrepareFight())
    table.do(OpenFight(first))
    _first, second = fights_ahead(table.state)
    evening = Tally().plus(endings(table.state, 50, then=[second]))
    assert (evening.chance_to_win_at_least(1) > 0.9, evening.chance_to_win_at_least(2)) == (True, 0)

    table = Table(FANATIC_BLOOD, HERO, monster(hp=40, power=14))
    table.do(PrepareFight())
    table.add(monster(hp=40, power=14))
    once = tally(table.state, 400).chance_to_win("party")
    assert Tally().plus(endings(table.state, 400, then=[1])).chance_to_win_at_least(2) < once**2 - 0.2


def test_the_evening_has_its_order_whichever_fight_is_open_and_includes_one_left_unfinished():
    table = Table(FANATIC_BLOOD, HERO, monster()).start(9, 1)
    first = table.state.current
    table.do(PrepareFight())
    table.add(monster())
    second = table.state.current
    assert fights_ahead(table.state) == [first, second]
    assert fights_ahead(table.start().state) == [second, first]


def test_a_change_is_worded_with_its_old_and_new_figures():
    table = Table(FANATIC_BLOOD, HERO, monster())
    table.add(monster("Imp"), 2)
    changes = [Adjustment(table.ids("Orc"), Dial.FORCE, 15), Adjustment(table.ids("Imp 1", "Imp 2"), Dial.NUMBER, 5)]
    assert wording.changes_text(table.state, changes) == "Power: Orc 10 → 15 · Number: Imp 2 → 5"
    table.do(AdjustOpponents(tuple(changes)))
    assert len(table.names) == 7
