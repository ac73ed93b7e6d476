"""This module holds the self-test's scene in which a second evening recalls the first, and prints the cards."""

from PySide6.QtCore import QPoint

from gui.campaign.previously import PreviouslyDialog
from gui.selftest.driver import Driver, expect, settle, wait_until
from gui.selftest.playing import Shoot, open_sample, play
from gui.style.sizes import USUAL_ROOM
from gui.summary.dialog import SummaryDialog
from gui.summary.kinds import Kind
from gui.window.new_session import NewSessionDialog


def _begin_the_next_evening(driver: Driver) -> None:
    driver.window.sessions.begin_with_same_party(rested=False)
    dialog = driver.opened(NewSessionDialog)
    dialog.form.set_values({"title": "The second evening", "party_rolls": False})
    driver.press("Return", on=dialog)
    settle()


def _wait_for_pages(dialog: SummaryDialog, what: str) -> None:
    wait_until(lambda: not dialog.busy and dialog.preview.page_count, what)


def campaign(shoot: Shoot) -> None:
    """Check in the Fanatic Blood sample that a second evening recalls the first, and has a campaign and cards."""
    driver = open_sample("fanatic-blood")
    play(driver, until_round=4)
    driver.press("T")
    driver.type("The ferryman owes the party a favour")
    note = driver.table.popover
    assert note
    driver.click(next(each.widget for each in note.form.fields if each.key == "kept"), QPoint(8, 8))
    driver.press("Return")
    fight = driver.state.fight.name
    _begin_the_next_evening(driver)
    previously = driver.opened(PreviouslyDialog)
    expect(fight in previously.page.toPlainText(), "“Previously” to tell of the first evening’s fight")
    expect("ferryman" in previously.page.toPlainText(), "“Previously” to have the kept note")
    shoot(previously, "previously")
    driver.press("Escape", on=previously)
    play(driver)
    driver.click(driver.table.turns.end_fight)
    driver.click_button("Campaign")
    dialog = driver.opened(SummaryDialog)
    dialog.resize(dialog.size_on(USUAL_ROOM))
    _wait_for_pages(dialog, "the campaign’s page")
    shoot(dialog, "campaign")
    driver.click(dialog.tabs, dialog.tabs.tabRect(Kind.CARDS).center())
    _wait_for_pages(dialog, "the cards")
    shoot(dialog, "cards")


SCENES = (campaign,)
