"""A whole game night through the real window, and the week after."""

from core.model.fight import Stage
from core.model.scene import Fate
from core.report.build import build_report
from core.report.plain import as_plain_text
from gui.players.view import PlayerView
from gui.prep.library import LibraryDialog
from gui.selftest.playing import play

PARTY = ["Knight", "Archer", "Mage", "Priest"]
GOBLINS = [f"Goblin {number}" for number in range(1, 8)]


def add_from_library(gm, *searches, hidden=False):
    gm.press("Ctrl+L")
    library = gm.opened(LibraryDialog)
    if hidden:
        gm.click(library.hidden)
    for search in searches:
        gm.enter(library.search, search)
        gm.press("Return", on=library)
    gm.press("Esc", on=library)


def open_the_fight(gm):
    add_from_library(gm, *PARTY, "gob x6", "dra")
    assert gm.names == [*PARTY, *GOBLINS[:6], "Dragon"]
    gm.press("Return")
    assert gm.acting == "Dragon"
    gm.click_button("Fury")
    gm.press("N")
    gm.type("93")
    gm.press("Return")


def the_party_acts(gm):
    gm.attack("Dragon", "97")
    gm.press("N")
    gm.attack("Goblin 1", "4590")
    gm.press("N")
    gm.click_button("Six missiles")
    for name in ("Goblin 2", "Goblin 2", "Goblin 3", "Goblin 4", "Goblin 5", "Goblin 6"):
        gm.click_card(name)
    gm.type("4513" + "4590" + "00" + "00" + "00" + "90")
    gm.press("Return")
    assert [gm.hp(name) for name in GOBLINS[:6]] == [-9, -6, -2, -2, -2, 12]

    gm.open_entry("Knight attacks Dragon")
    gm.press("A", "Backspace")
    gm.type("4790")
    gm.press("Return")
    assert (gm.hp("Dragon"), gm.hp("Goblin 1"), gm.acting) == (80, -9, "Mage")
    gm.press("N", "N")


def the_enemies_act(gm):
    assert gm.acting == "Goblin 6"
    gm.attack("Knight", "4090")
    gm.give_status("Poison")
    gm.type("80")
    gm.press("Return", "N")

    gm.click_card("Knight")
    gm.type("45")
    gm.press("R", "Return")
    gm.type("30" + "4590")
    gm.press("Return")
    assert gm.hp("Knight") == 60 - 16 - 16

    add_from_library(gm, "gob", hidden=True)
    assert (gm.names[-1], gm.acting) == ("Goblin 7", "Dragon")
    gm.press("F9")
    assert "Goblin 7" not in gm.opened(PlayerView).accessibleDescription()
    gm.press("N", "N")
    assert (gm.state.fight.round, gm.hp("Knight")) == (2, 25)


def the_party_wins(gm):
    gm.type("20")
    gm.press("Return")
    assert gm.combatant("Knight").statuses == ()
    gm.type("93")
    gm.press("Return")
    gm.give_turn("Priest")
    gm.click_card("Knight")
    gm.click_button("Mend")
    gm.press("N")
    assert gm.hp("Knight") == 40
    gm.click_card("Dragon")
    gm.type("-30")
    gm.press("Return")
    gm.attack("Dragon", "00")
    gm.press("N")
    gm.attack("Dragon", "00")
    assert gm.fate("Dragon") is Fate.DOWN
    gm.click_card("Goblin 7")
    gm.press("H")
    gm.select("Goblin 6", "Goblin 7")
    gm.menu("Combatant", "Fate", "Surrendered")
    assert gm.state.fight.stage is Stage.RUNNING
    gm.click_button("End fight")


def test_an_evening_a_restart_and_the_next_week(launch):
    gm = launch()
    gm.click_button("New session")
    gm.name_the_session("The ford", switching_the_dice=True)
    for part in (open_the_fight, the_party_acts, the_enemies_act, the_party_wins):
        part(gm)

    gm.press("Return")
    assert (gm.names, gm.hp("Knight")) == (PARTY, 40)
    add_from_library(gm, "wolf")
    gm.press("Return")
    play(gm)
    gm.click_button("End fight")
    left = gm.state
    gm.press("Ctrl+Q")

    gm = launch()
    summary = as_plain_text(build_report(gm.history, "en"))
    assert gm.state == left
    assert summary.count("The party wins.") == 4, "on the first page and in its story, for each fight"
    assert "Prisoners: Goblin × 2 (Fight 1)" in summary

    gm.menu("File", "New session with this party", "As they are now")
    gm.name_the_session()
    assert [each.sheet for each in gm.state.scene.combatants] == [each.sheet for each in left.fight.members("party")]
    assert gm.combatant("Mage").sheet.skill("Six missiles").left == 0
    gm.menu("Fight", "Rest the party")
    assert (gm.hp("Knight"), gm.combatant("Mage").sheet.skill("Six missiles").left) == (60, 1)
