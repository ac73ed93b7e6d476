"""A large mob's turn in a new process. It prints each step's longest pause.

It is run with `fanatic-blood`, `combattimenti` or `called` for a mob of 100, or `crowd` for a full map, and a file.
"""

import sys
from pathlib import Path

from PySide6.QtCore import Qt

from tests.benchmarks.pauses_process import main
from tests.benchmarks.playing import rest

# The odds are counted in the background for this long after each click.
BETWEEN_CLICKS = 400


def _play(watch, steps):
    for name, step in steps:
        watch.step(name)
        step()
        rest(BETWEEN_CLICKS)
    watch.step(None)
    return watch.longest


def _turn_of_a_mob(driver, watch, target, miss, covers):
    controller, cards = driver.table.controller, driver.table.cards

    def type_all_but_the_last_dice():
        while controller.view.progress.wanted.part != controller.view.mob_attacks[-2].by:
            driver.type(miss)
            rest(1)

    def wait_for_the_odds():
        while controller.view.shown_odds.is_working:
            rest()
        assert controller.view.odds or "too many" in controller.view.shown_odds.notice

    def take_one_off():
        driver.click(cards.viewport(), driver.card_point(target), button=Qt.MouseButton.RightButton)

    cover = [("Cover", lambda: driver.click_button("Knight: Cover"))] * covers
    steps = [
        ("W", lambda: driver.press("W")),
        ("a right click", take_one_off),
        ("a click", lambda: driver.click_card(target)),
        *cover,
        ("a die", type_all_but_the_last_dice),
        *cover,
        ("the odds", wait_for_the_odds),
        ("Esc", lambda: driver.press("Esc")),
        ("W", lambda: driver.press("W")),
        *cover,
        ("Enter", lambda: driver.press("Return")),
    ]
    longest = _play(watch, steps)
    assert len(controller.view.result.who) > 80
    return longest


def fanatic_blood(driver, watch):
    return _turn_of_a_mob(driver, watch, "Mage", "97", covers=True)


def combattimenti(driver, watch):
    return _turn_of_a_mob(driver, watch, "Caia", "3", covers=False)


def called(driver, watch):
    controller = driver.table.controller

    def type_the_players_dice():
        while controller.view.awaited:
            driver.type("0")
            rest(1)

    steps = [
        ("W", lambda: driver.press("W")),
        ("Enter, to declare", lambda: driver.press("Return")),
        ("a click", lambda: driver.click_card("Mage")),
        ("Cover", lambda: driver.click_button("Knight: Cover")),
        ("a die", type_the_players_dice),
        ("Enter", lambda: driver.press("Return")),
    ]
    longest = _play(watch, steps)
    assert len(controller.view.result.who) == 100
    return longest


def crowd(driver, watch):
    longest = _play(watch, [("Close in", lambda: driver.press("I"))])
    assert len(driver.state.fight.moved) > 150
    return longest


if __name__ == "__main__":
    plays = {"fanatic-blood": fanatic_blood, "combattimenti": combattimenti, "called": called, "crowd": crowd}
    main(plays[sys.argv[1]], Path(sys.argv[2]))
