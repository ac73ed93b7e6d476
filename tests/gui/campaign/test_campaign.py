"""A campaign in the window: “Previously”, the campaign's page, the cards and the list of earlier evenings."""

from contextlib import closing

import pytest

from core.session.commands.notes import WriteNote
from core.storage.saved_evening import read_evening
from core.storage.session_file import SessionFile
from gui.campaign.evenings import EveningsDialog
from gui.campaign.previously import PreviouslyDialog
from gui.players.view import PlayerView
from gui.selftest.driver import settle, wait_until
from gui.summary.kinds import Kind
from gui.widgets.button import Button
from tests.table import FANATIC_BLOOD, Table, example


def next_evening(gm, name):
    gm.menu("File", "New session with this party", "Rested")
    gm.name_the_session(name, switching_the_dice=gm.state.called_dice.sides.get("party", True))
    settle()


def is_open(gm, kind):
    return any(each.isVisible() for each in gm.window.findChildren(kind))


def tools_shown(gm):
    return [each.accessibleName() for each in gm.table.top_bar.findChildren(Button) if each.isVisible()]


@pytest.fixture
def gm(at_table):
    """The second evening has just begun. In the first, the Knight dropped a goblin and a note was kept."""
    gm = at_table("Knight", "Goblin")
    gm.give_turn("Knight")
    gm.attack("Goblin", "4590")
    gm.press("T")
    gm.answer(kept="", text="<b>The mayor</b> owes us")
    gm.first = gm.table.controller.file.path
    assert "Campaign" not in tools_shown(gm)
    next_evening(gm, "Second")
    return gm


def exported(gm, tmp_path):
    gm.export("Text", tmp_path / "page.txt")
    text = (tmp_path / "page.txt").read_text("utf-8")
    (tmp_path / "page.txt").unlink()
    return text


def test_a_new_evening_opens_on_the_last_and_one_click_brings_that_back(gm):
    text = (dialog := gm.opened(PreviouslyDialog)).page.toPlainText()
    for part in ("Goblin", "The party won in 1 round.", "Knight", "<b>The mayor</b> owes us"):
        assert part in text
    gm.press("Return", on=dialog)
    assert not is_open(gm, PreviouslyDialog)
    gm.click_button("Previously")
    assert gm.opened(PreviouslyDialog).page.toPlainText() == text


def test_previously_comes_up_on_opening_until_play_has_begun(gm, launch):
    path = gm.table.controller.file.path
    gm.window.close()
    gm = launch(path)
    gm.press("Escape", on=gm.opened(PreviouslyDialog))
    gm.window.close()
    with closing(SessionFile.open(path)) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Goblin"), file=file).start(9, 1)
        table.attack("Knight", "Longsword", "Goblin", 98)
    gm = launch(path)
    assert not is_open(gm, PreviouslyDialog)


def test_one_click_says_who_has_been_luckiest_and_the_players_get_it_only_when_revealed(gm, tmp_path):
    gm.click_button("Campaign")
    assert gm.summary().tabs.currentIndex() == Kind.CAMPAIGN
    assert "The luckiest is Knight" in exported(gm, tmp_path)
    gm.enter(gm.summary().audience, "Players")
    assert "Luck" not in exported(gm, tmp_path)
    assert not gm.summary().reveal.value()


def test_the_figures_of_an_ended_fight_are_revealed_by_one_tick(at_table, tmp_path):
    gm = at_table("Knight", "Goblin")
    gm.give_turn("Knight")
    gm.attack("Goblin", "4590")
    gm.press("Ctrl+Shift+E", "Ctrl+P")
    assert not gm.summary().reveal.isVisible()
    gm.enter(gm.summary().audience, "Players")
    assert "Damage dealt" not in exported(gm, tmp_path)
    gm.enter(gm.summary().reveal, "")
    assert "Damage dealt" in exported(gm, tmp_path)


def test_the_cards_are_a_tab_that_exports_only_a_pdf(gm, tmp_path):
    gm.press("Ctrl+P")
    dialog = gm.summary()
    gm.click(dialog.tabs, dialog.tabs.tabRect(Kind.CARDS).center())
    buttons = [each.accessibleName() for each in gm.summary().findChildren(Button) if each.isVisible()]
    assert "PDF" in buttons
    assert "CSV" not in buttons
    gm.export("PDF", tmp_path / "cards.pdf")
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_a_change_to_an_earlier_file_is_shown_and_saved(gm):
    with closing(SessionFile.open(gm.first)) as file:
        file.do(WriteNote("The bridge is down", kept=True))
    gm.click_button("Previously")
    wait_until(lambda: "The bridge is down" in gm.opened(PreviouslyDialog).page.toPlainText(), "the refreshed record")
    (saved,) = read_evening(gm.table.controller.file.path).campaign.earlier
    assert "The bridge is down" in saved.for_gm.kept_notes
    assert "present sheets are as they were" in gm.message


def test_a_kept_note_is_marked_done_by_a_click_and_kept_again_by_the_keyboard(gm):
    def settled():
        return read_evening(gm.table.controller.file.path).campaign.earlier[0].settled_notes

    page = gm.opened(PreviouslyDialog).page
    cursor = page.document().find("Done")
    cursor.setPosition(cursor.position() - 2)
    gm.click(page.viewport(), page.cursorRect(cursor).center())
    assert settled() == ("<b>The mayor</b> owes us",)
    gm.press("Tab", "Return", on=page)
    assert settled() == ()


def test_an_earlier_evening_is_opened_from_the_list(gm):
    gm.menu("File", "Campaign", "Earlier evenings")
    gm.click_button("Open", gm.opened(EveningsDialog))
    assert gm.table.controller.file.path == gm.first


def test_an_evening_is_left_out_and_put_back(gm):
    gm.menu("File", "Campaign", "Earlier evenings")
    gm.click_button("Leave out", dialog := gm.opened(EveningsDialog))
    assert dialog.listing.cells(0)[2] == "Left out"
    assert "no earlier evening" in gm.opened(PreviouslyDialog).page.toPlainText()
    gm.click_button("Leave out", dialog)
    assert "The party won" in gm.opened(PreviouslyDialog).page.toPlainText()


def add_older(gm, path):
    gm.choose_file(path)
    gm.click_button("Add an older", dialog := gm.opened(EveningsDialog))
    wait_until(lambda: not dialog.adding.running, "the file to be read")
    return dialog


def test_an_older_session_is_added_and_a_file_that_is_none_is_refused(gm, tmp_path):
    gm.menu("File", "New session", "Fanatic")
    gm.name_the_session("Apart")
    gm.menu("File", "Campaign", "Earlier evenings")
    (junk := tmp_path / "junk.kyusho").write_text("hello")
    assert "another kind of file" in add_older(gm, junk).fault.text()
    assert add_older(gm, gm.first).listing.count == 1
    assert {"Previously", "Campaign"} <= set(tools_shown(gm))


def test_the_players_screen_goes_on_into_the_next_evening_and_into_no_other_session(gm):
    gm.press("Escape", on=gm.opened(PreviouslyDialog))
    gm.press("F9")
    next_evening(gm, "Third")
    assert "Knight" in gm.opened(PlayerView).accessibleDescription()
    gm.press("Escape", on=gm.opened(PreviouslyDialog))
    gm.choose_file(gm.first)
    gm.press("Ctrl+O")
    assert (gm.table.tools.player_view(), gm.message) == (None, "The players’ screen closed with its session.")
