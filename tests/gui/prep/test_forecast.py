"""The forecast's dialog and its tuner, through real clicks and keys."""

import threading

import pytest

from core.base.i18n import _
from core.base.languages import LANGUAGES
from core.games.registry import GAMES
from core.model.dials import Dial
from core.session.commands.adjusting import opponents_by_creature
from core.session.commands.fights import OpenFight, PrepareDuel, PrepareFight
from core.simulation.levers import Lever, scaled
from core.simulation.scenarios import ScenarioPlayer
from core.simulation.tuner import Proposal
from core.storage.settings import Settings, save_settings
from gui.prep.forecast.dialog import ForecastDialog
from gui.prep.forecast.tasks import Kind
from gui.selftest.driver import wait_until
from tests.core.simulation.test_tuner import HERO, monster
from tests.gui.gm import shown_text
from tests.gui.inspection import cut_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD

PATIENCE = 120


def opened(gm):
    gm.press("Ctrl+F")
    return gm.opened(ForecastDialog)


def forecast_of(dialog):
    wait_until(lambda: Kind.FORECAST not in dialog.tasks, "the forecast", PATIENCE)
    return dialog.forecast


def tuned(dialog):
    wait_until(lambda: Kind.TUNING not in dialog.tasks, "the tuner", PATIENCE)
    return [card for card in dialog.tuner.cards if card.isVisible()]


def open_tab(gm, dialog, index):
    gm.click(dialog.tabs.tabBar(), dialog.tabs.tabBar().tabRect(index).center())


def field(dialog, name):
    editors = (editor for row in dialog.tuner.dials.rows for editor in row.editors.values())
    return next(each for each in editors if each.accessibleName() == name)


@pytest.fixture
def gm(at_table):
    return at_table(HERO, monster(), initiative=None)


def test_three_inputs_take_a_prepared_fight_to_a_tuned_one_and_one_undo_takes_it_back(gm):
    before, dialog = gm.state, opened(gm)
    assert forecast_of(dialog).own.chance_to_win("party") > 0.95
    assert dialog.overview.headline.text().startswith("Easy. The party wins ")
    gm.click_button("Hard", dialog)
    cards = tuned(dialog)
    assert (len(cards), gm.state is before) == (3, True)
    gm.click_button("Apply", dialog)
    assert forecast_of(dialog).own.chance_to_win("party") == pytest.approx(0.7, abs=0.06)
    assert dialog.overview.headline.text().startswith("Hard. ")
    assert dialog.overview.tried.text().count("%") == 2
    assert [each.button.chip.text for each in cards] == ["Applied", "Check again", "Check again"]
    gm.press("Ctrl+Z", on=dialog)
    assert (gm.state, [each.button.chip.text for each in cards]) == (before, ["Apply"] * 3)
    forecast_of(dialog)
    assert dialog.overview.tried.text().startswith("Tried: [9")
    gm.enter(dialog.tuner.dials.rows[0].keep, "")
    gm.click_button("Ruled out", dialog)
    gm.press("Esc", on=dialog)
    assert (gm.state, opened(gm).tuner.dials.rows[0].keep.value()) == (before, True)


def test_a_proposal_is_checked_again_before_it_is_applied_to_a_fight_that_has_changed(gm):
    dialog = opened(gm)
    for dial in ("number", "force", "accuracy"):
        gm.enter(dialog.tuner.dials.kept_dials[dial], "")
    gm.click_button("Hard", dialog)
    (card,) = tuned(dialog)
    assert card.text.text().startswith("Hit points: Orc 30 → ")
    gm.enter(field(dialog, "Orc, Power"), "20")
    gm.click_button("Apply", dialog)
    assert (gm.hp("Orc"), card.button.chip.text, card.win.text()) == (30, "Check again", "?")
    gm.click_button("Check again", dialog)
    tuned(dialog)
    assert int(card.win.text().rstrip("%")) < 40
    gm.click_button("Apply", dialog)
    assert gm.hp("Orc") > 30


def test_a_number_typed_by_hand_changes_the_fight_and_a_bad_one_stays_to_be_put_right(gm):
    dialog = opened(gm)
    easy = forecast_of(dialog).own.chance_to_win("party")
    gm.enter(field(dialog, "Orc, Number"), "3")
    gm.press("Tab", on=dialog)
    assert (gm.names, dialog.focusWidget()) == (["Hero", "Orc", "Orc 2", "Orc 3"], field(dialog, "Orc, Hit points"))
    assert forecast_of(dialog).own.chance_to_win("party") < easy - 0.5
    gm.enter(hit_points := field(dialog, "Orc, Hit points"), "1x")
    gm.press("Return", on=dialog)
    assert (hit_points.text(), gm.hp("Orc 3")) == ("1x", 30)
    assert dialog.fault.text().startswith("Orc, Hit points: ")
    assert hit_points.property("faulty")
    gm.press("Esc", on=dialog)
    assert (dialog.isVisible(), hit_points.text(), hit_points.property("faulty")) == (True, "30", False)
    gm.enter(hit_points, "")
    gm.click(hit_points, hit_points.opener.center())
    gm.click_button("9", dialog)
    gm.click_button("✓", dialog)
    assert (gm.hp("Orc 3"), dialog.fault.isVisible()) == (9, False)


@pytest.mark.parametrize(("goal", "keep", "cause"), [("100", False, "from 1% to 99%"), ("50", True, "marked to stay")])
def test_a_request_that_cannot_be_met_gets_a_message(gm, goal, keep, cause):
    dialog = opened(gm)
    if keep:
        gm.enter(dialog.tuner.dials.rows[0].keep, "")
    gm.enter(dialog.tuner.typed_goal, goal)
    gm.press("Return", on=dialog)
    assert (cause in dialog.fault.text(), Kind.TUNING in dialog.tasks) == (True, False)


def test_a_goal_out_of_reach_is_called_so(at_table):
    gm = at_table(HERO, monster(accuracy=5), initiative=None)
    dialog = opened(gm)
    for dial in ("number", "toughness", "force"):
        gm.enter(dialog.tuner.dials.kept_dials[dial], "")
    gm.click_button("Deadly", dialog)
    assert (len(tuned(dialog)), dialog.tuner.note.text()[:19]) == (1, "40% is out of reach")


def test_one_side_alone_gets_a_message_until_another_comes(at_table):
    gm = at_table(HERO, monster(), initiative=None)
    gm.click_card("Orc")
    gm.press("Del")
    dialog = opened(gm)
    assert ("two sides" in dialog.overview.headline.text(), dialog.running) == (True, False)
    gm.press("Ctrl+Z")
    assert forecast_of(dialog).own.fights == 1000


def test_fighters_who_cannot_hurt_each_other_are_told_so(at_table):
    gm = at_table({"name": "A"}, {"name": "B", "side": "enemies"}, system=COMBATTIMENTI, initiative=None)
    dialog = opened(gm)
    gm.click_button("Hard", dialog)
    assert (tuned(dialog), dialog.fault.text()[:20]) == ([], "Nobody here can hurt")
    assert dialog.overview.headline.text().startswith("Nobody wins")


def test_a_duel_has_a_forecast_by_name_and_no_tuner(at_table):
    gm = at_table(HERO, HERO | {"name": "Rival"}, initiative=None, prepare=lambda table: table.do(PrepareDuel(2, 3)))
    forecast_of(dialog := opened(gm))
    assert "Rival wins " in dialog.overview.headline.text()
    assert not dialog.tuner.isVisible()


def test_the_forecast_repeats_can_be_cancelled_and_changes_nothing(gm):
    before, verdicts = gm.state, []
    for _time in range(2):
        verdicts.append(vars(forecast_of(dialog := opened(gm)).own))
        gm.press("Esc", on=dialog)
    assert verdicts[0] == verdicts[1]
    open_tab(gm, dialog := opened(gm), 2)
    gm.enter(dialog.details.fights, "1000000")
    gm.press("Return", on=dialog)
    wait_until(lambda: dialog.forecast, "the first figures")
    gm.click_button("Cancel", dialog)
    assert (dialog.running, 0 < dialog.forecast.own.fights < 1_000_000, gm.state is before) == (False, True, True)


def test_the_details_have_the_margin_and_a_comparison_with_no_skills_played_off_the_windows_thread(
    at_table, monkeypatch
):
    threads, ending = set(), ScenarioPlayer.ending
    monkeypatch.setattr(
        ScenarioPlayer, "ending", lambda *given: threads.add(threading.current_thread()) or ending(*given)
    )
    gm = at_table("Knight", "Priest", "Ogre", "Dire wolf")
    open_tab(gm, dialog := opened(gm), 2)
    gm.enter(dialog.details.fights, "200")
    gm.enter(dialog.details.compare, "")
    wait_until(lambda: Kind.WITHOUT_SKILLS not in dialog.tasks, "the comparison", PATIENCE)
    assert (dialog.forecast.own.fights, dialog.plain.fights) == (200, 200)
    assert dialog.forecast.own.wins["party"] > dialog.plain.wins["party"] + 20
    assert all(each in dialog.details.wins.text() for each in ("Party to win: ", " ± ", "with no skills, "))
    assert threads
    assert threading.main_thread() not in threads


def test_a_forecast_with_no_spread_names_its_one_round_and_what_it_could_not_play(at_table):
    giant = {"name": "Giant", "hp": 900, "attacks": [{"name": "Club", "accuracy": 200, "power": 90}]}
    gm = at_table(giant | {"skills": [{"name": "Roar", "text": "All flee."}]}, monster(hp=1))
    open_tab(gm, dialog := opened(gm), 2)
    forecast_of(dialog)
    assert dialog.details.rounds.text() == "It ends in round 1, 8 times in 10 or more."
    assert "Not played: Roar (Giant)." in shown_text(dialog)


def test_the_evening_is_harder_than_its_fights(at_table):
    def prepare(table):
        table.do(PrepareFight("Second"))
        table.add(monster(hp=40, power=14))
        table.do(OpenFight(1))

    gm = at_table(HERO, monster(hp=40, power=14), initiative=None, prepare=prepare)
    open_tab(gm, dialog := opened(gm), 1)
    wait_until(lambda: Kind.EVENING not in dialog.tasks and dialog.evening.through.chart, "the evening", PATIENCE)
    first, second = dialog.evening.through.shown
    assert (second.label, second.low < first.low**2 - 0.2) == ("Second", True)


def test_the_forecast_does_not_slow_a_fight_that_goes_on_beside_it(at_table):
    gm = at_table(HERO, monster())
    forecast_of(dialog := opened(gm))
    gm.attack("Orc", "4599")
    assert (dialog.running, dialog.forecast) == (False, None)
    gm.click(dialog.overview.headline)
    assert forecast_of(dialog).own.fights == 1000


@pytest.mark.parametrize("language", LANGUAGES)
def test_long_proposals_and_every_note_fit_the_smallest_screen(launch, language):
    save_settings(Settings(language=language, text_percent=100))
    gm = launch()
    gm.window.sessions.begin_sample(GAMES[FANATIC_BLOOD])
    gm.resize(1024, 640)
    dialog, state = opened(gm), gm.state
    dialog.resize(dialog.size_on(gm.window.size()))
    wait_until(lambda: dialog.details.chart.chart and Kind.UNPLAYED not in dialog.tasks, "the charts")
    creatures = opponents_by_creature(state.scene)
    many, few = (
        tuple(change for dial in dials for change in scaled(state, Lever(dial, among), 1.5))
        for dials, among in (((Dial.FORCE, Dial.TOUGHNESS), creatures), ((Dial.ACCURACY,), creatures[:3]))
    )
    faults = cut_text(dialog)
    for meets_goal in (True, False):
        dialog.tuner.ask_for(0.7)
        dialog.tasks.current.show([Proposal(each, state, 0.7, 0.03, meets_goal, (0.5, 1)) for each in (many, few, few)])
        gm.click_button(_("Cancel"), dialog)
        assert all(card.isVisible() for card in dialog.tuner.cards)
        faults += cut_text(dialog)
    assert (faults, dialog.size()) == ([], dialog.size_on(gm.window.size()))
