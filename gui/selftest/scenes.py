"""This module holds the self-test's main scenes, each of which plays part of a sample fight and checks the result."""

from PySide6.QtWidgets import QApplication

from core.base.i18n import pgettext
from core.base.languages import LANGUAGES
from core.base.numbers import Number
from core.model.fight import Stage
from core.report.build import build_report
from core.report.export import export
from core.roster.writing import roster_csv
from core.storage.home import data_folder
from gui.combatants.sheet_dialog import SheetDialog
from gui.games.combattimenti.speed_chart import SpeedChart
from gui.players.view import PlayerView
from gui.prep.importing import ImportDialog
from gui.selftest.driver import Driver, expect, wait_until
from gui.selftest.playing import Shoot, open_sample, open_the_lair, play, start
from gui.summary.dialog import SummaryDialog
from gui.summary.renderers import RENDERERS

_SKILLS_TAB = 2


def _example(name: str) -> str:
    return pgettext("example", name)


def _hit_points(driver: Driver, name: str) -> Number:
    return driver.state.game.labels.health(driver.state.scene, driver.combatant(name).id).level


def _finish(driver: Driver, shoot: Shoot, name: str) -> None:
    """Finish a self-test scene: play the fight to its end, and check that the summary exports as PDF and HTML.

    Then close and reopen the window, and check that the session is unchanged and that undo still works.
    """
    play(driver)
    driver.click(driver.table.turns.end_fight)
    expect(driver.state.fight.stage is Stage.ENDED, "the fight to be ended")
    driver.press("Ctrl+P")
    summary = driver.opened(SummaryDialog)
    wait_until(lambda: not summary.busy and summary.preview.page_count, "a preview of the summary")
    shoot(summary, f"{name}-summary")
    for ending, start_of_file in (("pdf", b"%PDF"), ("html", b"<!DOCTYPE html>")):
        path = data_folder() / f"summary.{ending}"
        export(build_report(driver.table.controller.history, "en"), path, "a4", RENDERERS)
        expect(path.read_bytes().startswith(start_of_file), f"a summary in {ending}")
    before = driver.state
    driver.window.close()
    driver = start()
    expect(driver.state == before, "the session to reopen as it was left")
    driver.press("Ctrl+Z")
    expect(driver.state.fight.stage is Stage.RUNNING, "undo to work after a restart")


def _knight_attacks_wolf(language: str) -> Driver:
    driver = open_sample("fanatic-blood", language)
    play(driver, until_round=2)
    while driver.state.fight.acting is None:
        driver.press("Return")
    driver.give_turn(_example("Knight"))
    driver.click_card(_example("Dire wolf"))
    driver.click_button(_example("Sure blow"))
    driver.type("47")
    return driver


def fanatic_blood(shoot: Shoot) -> None:
    driver = _knight_attacks_wolf("en")
    shoot(driver.window, "fanatic-blood")
    before = _hit_points(driver, "Dire wolf")
    driver.type("91")
    driver.press("Return")
    expect(_hit_points(driver, "Dire wolf") == before - 27, "47 and 91 to do 30 − 3 to the wolf’s belly")
    verdict, motion = driver.table.attack.verdict, driver.table.attack.body.motion
    expect(verdict.isVisible() and "to the belly: 27" in verdict.accessibleDescription(), "a verdict that says so")
    wait_until(lambda: motion.state() is motion.State.Stopped, "the badge to come to rest")
    shoot(driver.window, "verdict")
    driver.press("N")
    _finish(driver, shoot, "fanatic-blood")


def correction(shoot: Shoot) -> None:
    """Check in the Fanatic Blood sample that redirecting a past blow to a goblin cancels that goblin's later attack."""
    driver = open_sample("fanatic-blood")
    for attacker, target, dice in (("Knight", "Dire wolf", "4791"), ("Goblin 1", "Mage", "4590")):
        driver.give_turn(attacker)
        driver.click_card(target)
        driver.type(dice)
        driver.press("Return", "N")
    driver.press("PgUp", "PgUp", "A")
    driver.click_card("Goblin 1")
    expect("can no longer happen" in driver.table.attack.consequences.accessibleDescription(), "a conflict to be shown")
    shoot(driver.window, "correction")
    driver.press("Return")
    expect([_hit_points(driver, each) for each in ("Dire wolf", "Mage")] == [45, 32], "both blows to be taken back")
    driver.window.close()


def volley_and_player_view(shoot: Shoot) -> None:
    driver = open_sample("fanatic-blood")
    driver.give_turn("Mage")
    driver.click_button("Six missiles")
    for name in ("Goblin 1", "Goblin 1", "Goblin 2", "Marsh snake", "Dire wolf", "Dire wolf"):
        driver.click_card(name)
    driver.type("34")
    shoot(driver.window, "volley")
    driver.type("80757872711590")
    driver.press("Return")
    expect(_hit_points(driver, "Goblin 1") == 1, "one missile to do 14 − 3 to the first goblin")
    driver.press("F9")
    view = driver.opened(PlayerView)
    expect(all(each.name != "Slime" for each in view.content.cards), "the hidden slime to stay hidden")
    view.resize(driver.window.size())
    shoot(view, "player-view")


def skills(shoot: Shoot) -> None:
    driver = open_sample("fanatic-blood")
    driver.give_turn("Marsh snake")
    driver.click_card("Mage")
    driver.click_button("Knight: Cover")
    driver.type("459080")
    shoot(driver.window, "cover")
    driver.press("Return")
    knight = driver.combatant("Knight")
    expect(_hit_points(driver, "Knight") == 52, "the knight to take 20 − 12 in the mage’s place")
    expect([each.name for each in knight.statuses] == ["Poison"], "80 to fail against the venom")

    driver.click_card("Knight")
    driver.press("E")
    editor = driver.opened(SheetDialog)
    tabs = editor.tabs.tabBar()
    wait_until(lambda: tabs.count() > _SKILLS_TAB, "the tab of skills")
    driver.click(tabs, tabs.tabRect(_SKILLS_TAB).center())
    driver.type("poi", on=editor)
    driver.press("Return", on=editor)
    driver.type("Venom blade", on=editor)
    driver.click_button("Open it all", editor)
    shoot(editor, "skills")
    driver.click_button("Save", editor)
    expect("Venom blade 3/3" in driver.state.game.labels.uses_left(driver.combatant("Knight").sheet), "a new skill")


def mob_and_map(shoot: Shoot) -> None:
    driver = open_the_lair()
    for name, square in (("Knight", (7, 5)), ("Archer", (6, 2)), ("Priest", (6, 7))):
        with driver.dragging(driver.state.fight.places[driver.combatant(name).id], square):
            expect(driver.table.attack.tabs.map.view.preview.trail, "a path while a token is dragged")
    driver.press("I", "W")
    shoot(driver.window, "mob")
    attacks = len(driver.table.controller.view.mob_attacks)
    driver.press("Return")
    expect(len(driver.table.controller.view.blows) == attacks > 1, "one Enter to roll for all who are in reach")

    driver.give_turn("Mage")
    driver.click_button("Fireball")
    driver.point_at((8, 4))
    caught = driver.table.attack.tabs.map.view.preview.caught
    driver.click_square((8, 4))
    shoot(driver.window, "map")
    driver.press("Return")
    expect(caught == frozenset(blow.target for blow in driver.table.controller.view.blows), "those lit to be struck")
    driver.press("F9")
    shoot(driver.opened(PlayerView), "player-map")


def combattimenti(shoot: Shoot) -> None:
    driver = open_sample("combattimenti")
    driver.give_turn("Tizio")
    driver.click_card("Thug 1")
    driver.click_location("face")
    driver.type("903")
    driver.press("Return")
    driver.give_turn("Caia")
    driver.click_card("Thug 1")
    driver.type("12")
    chart = driver.opened(SpeedChart)
    wait_until(lambda: chart.points, "the chances by speed to be plotted")
    shoot(driver.window, "combattimenti")
    driver.press("Esc")
    _finish(driver, shoot, "combattimenti")


def flight(shoot: Shoot) -> None:
    driver = open_sample("combattimenti")
    driver.give_turn("Tizio")
    driver.click_button("Grab")
    driver.click_card("Thug 1")
    driver.type("1803")
    driver.press("Return")
    driver.give_turn("Thug 1")
    driver.click_button("Flee")
    driver.type("19031505")
    shoot(driver.window, "flight")
    driver.click_button("Throw the Stone")
    expect("Thug 1 is 10 m away" in driver.table.attack.verdict.accessibleDescription(), "the thug to get away")


def roster_round_trip(shoot: Shoot) -> None:
    driver = open_sample("fanatic-blood")
    before = list(driver.state.scene.combatants)
    path = data_folder() / "roster.csv"
    path.write_bytes(
        roster_csv(driver.state.game, [each.sheet for each in before], "ja", driver.state.bodies)
        .decode("utf-8-sig")
        .encode("cp932")
    )
    driver.table.tools.import_file(path)
    driver.press("Return", on=driver.opened(ImportDialog))
    expect(len(driver.state.fight.combatants) == 2 * len(before), "a Shift-JIS roster to be imported")


def languages(shoot: Shoot) -> None:
    wordings = set()
    for language in LANGUAGES:
        driver = _knight_attacks_wolf(language)
        shoot(driver.window, f"language-{language}")
        expect(driver.window.menu_bar.font() == driver.window.font(), "the menus to have the window’s font")
        wordings.add((driver.table.attack.button.chip.text, QApplication.translate("QPlatformTheme", "Cancel")))
        driver.window.close()
    for own_or_qts in zip(*wordings, strict=True):
        expect(len(set(own_or_qts)) == len(LANGUAGES), "Kyusho’s and Qt’s catalogues for every language")


SCENES = (
    fanatic_blood,
    correction,
    volley_and_player_view,
    skills,
    mob_and_map,
    combattimenti,
    flight,
    roster_round_trip,
    languages,
)
