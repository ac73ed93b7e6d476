"""Odds that take too much work to be found within a click."""

from collections import Counter

import pytest

from core.dice.counting import count_to_end
from core.draft import shown_odds, targeting
from gui.games.fanatic_blood.questions import helpful_reactions
from gui.selftest.driver import wait_until
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

PARTY = ("Knight", "Archer", "Mage", "Priest")
WORKING = "Working out the odds…"


def mob(system, creature, count):
    return lambda table: table.add(example(system, creature), count)


@pytest.fixture
def spiders(at_table):
    return at_table(*PARTY, prepare=mob(FANATIC_BLOOD, "Cave spider", 48), initiative=(1, 9))


@pytest.fixture
def held(monkeypatch):
    """While this list has an item, the background takes no step, however fast the machine is."""
    holding, work_on = [True], shown_odds.ShownOdds.work_on

    def waiting(odds):
        while holding:
            yield True
        yield from work_on(odds)

    monkeypatch.setattr(shown_odds.ShownOdds, "work_on", waiting)
    return holding


def finish(gm, held):
    held.clear()
    wait_until(lambda: not gm.view.shown_odds.is_working, "the odds")


def hydra(strikes, power):
    weapon = {"name": "Heads", "accuracy": 60 * strikes, "power": power, "strikes": strikes}
    armour = {"head": 1, "arm": power // 7, "torso": power // 3, "leg": power // 11, "foot": power // 2}
    return {"name": "Hydra", "hp": 9, "attacks": [weapon]}, example(FANATIC_BLOOD, "Bandit", armour=armour)


def test_a_large_mobs_odds_arrive_after_the_click_even_with_a_late_cover(held, spiders):
    gm = spiders
    gm.press("W")
    gm.type("97" * 46)
    gm.click_button("Knight: Cover")
    assert (gm.view.odds, gm.view.shown_odds.notice) == ({}, WORKING)
    finish(gm, held)
    assert gm.view.odds == count_to_end(gm.view.game.rules.count_mob_odds(gm.view.scene, gm.view.mob_attacks))
    assert (gm.view.shown_odds.notice, "Knight ×12" in gm.odds) == ("", True)


def test_so_do_those_of_a_mob_in_combattimenti(held, at_table):
    gm = at_table("Tizio", "Caia", system=COMBATTIMENTI, prepare=mob(COMBATTIMENTI, "Thug", 40), initiative=None)
    gm.press("Return")
    gm.give_turn("Thug 1")
    gm.press("W")
    assert (gm.view.odds, gm.view.shown_odds.notice) == ({}, WORKING)
    finish(gm, held)
    assert "Caia ×20" in gm.odds


def test_a_die_keeps_the_work_and_other_odds_drop_it(held, spiders):
    gm = spiders
    gm.press("W")
    first = gm.view.shown_odds
    gm.type("97")
    assert gm.view.shown_odds is first
    gm.click_button("Knight: Cover")
    finish(gm, held)
    assert (first.is_working, first.by_target) == (True, {})


def test_enter_does_not_wait_for_the_odds(held, spiders):
    spiders.press("W", "Return")
    assert spiders.view.blows
    assert spiders.view.shown_odds.notice == ""


def test_a_restored_draft_gets_its_odds(held, spiders, launch):
    spiders.press("W")
    spiders.window.close()
    gm = launch()
    finish(gm, held)
    assert "Knight ×12" in gm.odds


def test_a_small_mobs_odds_come_with_the_click(held, at_table):
    gm = at_table(*PARTY, prepare=mob(FANATIC_BLOOD, "Goblin", 8), initiative=(1, 9))
    gm.press("W")
    assert "Knight ×2" in gm.odds


@pytest.mark.parametrize(
    ("power", "notice"), [(30, ""), (9000, "This attack has over 50000 possible totals, too many to count.")]
)
def test_a_hundred_strikes_get_their_odds_or_a_reason_later(held, at_table, power, notice):
    gm = at_table(*hydra(100, power))
    gm.click_card("Bandit")
    assert gm.view.shown_odds.notice == WORKING
    finish(gm, held)
    assert (gm.view.shown_odds.notice, bool(gm.view.odds)) == (notice, not notice)


def test_endless_work_is_given_up_with_a_reason(held, spiders, monkeypatch):
    monkeypatch.setattr(shown_odds, "_MOST_WORK", 1000)
    spiders.press("W")
    finish(spiders, held)
    assert spiders.view.shown_odds.notice == "These odds would take too long to count."


def test_a_long_breakdown_is_completed_a_moment_later(at_table):
    gm = at_table(*hydra(60, 30))
    gm.click_card("Bandit")
    gm.press("Return")
    lines = gm.table.log.list.opened.entry.breakdown
    assert len(lines) > 60
    words = [word for line in lines for word in line.text.split()]
    wait_until(lambda: Counter(words) <= Counter(gm.breakdown.split()), "every line")


def test_a_crowd_of_coverers_is_offered_in_part_and_the_targets_own_reaction_comes_first(at_table):
    def crowds(table):
        mob(FANATIC_BLOOD, "Knight", 70)(table)
        mob(FANATIC_BLOOD, "Goblin", 2)(table)

    gm = at_table(prepare=crowds, initiative=(1, 9))
    last = gm.combatant("Knight 70").id
    gm.table.controller.change_draft(targeting.assign, last, 2)
    offered = helpful_reactions(gm.view)
    assert (len(offered), offered[0].owner, offered[0].skill.name) == (60, last, "Brace")
