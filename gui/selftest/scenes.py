"""What the self-test plays."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from core.fight import Stage
from core.i18n import _, pgettext
from core.numbers import Number
from core.report.export import export
from core.roster.writing import roster_csv
from core.session.registry import GAMES
from core.session.rolling import seeded_roll
from core.storage.catalogues import LANGUAGES
from core.storage.home import data_folder
from core.storage.settings import Settings, save_settings
from gui.players.view import PlayerView
from gui.prep.forecast import ForecastDialog
from gui.prep.importing import ImportDialog
from gui.selftest.hands import Hands, expect, wait_until
from gui.summary.dialog import SummaryDialog
from gui.summary.renderers import RENDERERS
from gui.window.main_window import MainWindow

Shoot = Callable[[QWidget, str], None]

_MOST_MOVES = 400


def start() -> Hands:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return Hands(MainWindow(application, seeded_roll(3)))


def _open_sample(system: str, language: str = "en") -> Hands:
    save_settings(Settings(language=language))
    hands = start()
    hands.click_button(_("Try the sample"), index=list(GAMES).index(system))
    return hands


def _example(name: str) -> str:
    return pgettext("example", name)


def _hit_points(hands: Hands, name: str) -> Number:
    return hands.state.game.looks.health(hands.state.scene, hands.combatant(name).id).level


def _wait_for_chart(hands: Hands) -> None:
    odds = hands.table.stage.odds
    wait_until(lambda: odds.chart and odds.chart.isVisible(), "the odds to be plotted")


def play(hands: Hands, until_round: int | None = None) -> None:
    """Everyone attacks the last enemy still fighting."""
    for _move in range(_MOST_MOVES):
        fight = hands.state.fight
        if fight.decided or fight.round == until_round:
            return
        if fight.acting is None:
            hands.press("Return")
            continue
        side = fight.combatants[fight.acting].side
        hands.click_card([each for each in fight.combatants.values() if each.fighting and each.side != side][-1].name)
        hands.press("Return")
        expect(hands.state.fight != fight, "Enter to attack")
        if not hands.state.fight.decided:
            hands.press("N")
    expect(False, "the fight to end")


def _finish(hands: Hands, shoot: Shoot, name: str) -> None:
    """Fights to the end, prints, and finds everything again after a restart."""
    play(hands)
    hands.click(hands.table.turns.end_fight)
    expect(hands.state.fight.stage is Stage.ENDED, "the fight to be ended")
    hands.press("Ctrl+P")
    summary = hands.opened(SummaryDialog)
    wait_until(summary.preview.pageCount, "a preview of the summary")
    shoot(summary, f"{name}-summary")
    for ending, start_of_file in (("pdf", b"%PDF"), ("html", b"<!DOCTYPE html>")):
        path = data_folder() / f"summary.{ending}"
        export(summary.report(), path, "a4", RENDERERS)
        expect(path.read_bytes().startswith(start_of_file), f"a summary in {ending}")
    before = hands.state
    hands.window.close()
    hands = start()
    expect(hands.state == before, "the session to reopen as it was left")
    hands.press("Ctrl+Z")
    expect(hands.state.fight.stage is Stage.RUNNING, "undo to work after a restart")


def _knight_attacks_wolf(language: str) -> Hands:
    hands = _open_sample("fanatic-blood", language)
    play(hands, until_round=2)
    while hands.state.fight.acting is None:
        hands.press("Return")
    hands.give_turn(_example("Knight"))
    hands.click_card(_example("Dire wolf"))
    hands.click_button(_example("Step in"))
    hands.type("47")
    _wait_for_chart(hands)
    return hands


def fanatic_blood(shoot: Shoot) -> None:
    hands = _knight_attacks_wolf("en")
    shoot(hands.window, "fanatic-blood")
    before = _hit_points(hands, "Dire wolf")
    hands.type("91")
    hands.press("Return")
    expect(_hit_points(hands, "Dire wolf") == before - 27, "47 and 91 to do 30 − 3 to the wolf’s belly")
    hands.press("N")
    _finish(hands, shoot, "fanatic-blood")


def volley_and_player_view(shoot: Shoot) -> None:
    hands = _open_sample("fanatic-blood")
    hands.give_turn("Mage")
    hands.click_button("Six missiles")
    for name in ("Goblin 1", "Goblin 1", "Goblin 2", "Marsh snake", "Dire wolf", "Dire wolf"):
        hands.click_card(name)
    hands.type("34")
    shoot(hands.window, "volley")
    hands.type("80757872711590")
    hands.press("Return")
    expect(_hit_points(hands, "Goblin 1") == 1, "one missile to do 14 − 3 to the first goblin")
    hands.press("F9")
    view = hands.opened(PlayerView)
    expect(all(each.name != "Slime" for each in view.content.figures), "the hidden slime to stay hidden")
    shoot(view, "player-view")


def combattimenti(shoot: Shoot) -> None:
    hands = _open_sample("combattimenti")
    hands.give_turn("Tizio")
    hands.click_card("Thug 1")
    hands.click_location("face")
    hands.type("903")
    hands.press("Return")
    hands.give_turn("Caia")
    hands.click_card("Thug 1")
    hands.type("12")
    _wait_for_chart(hands)
    shoot(hands.window, "combattimenti")
    hands.press("Esc")
    _finish(hands, shoot, "combattimenti")


def forecast_and_roster(shoot: Shoot) -> None:
    hands = _open_sample("fanatic-blood")
    hands.press("Ctrl+F")
    forecast = hands.opened(ForecastDialog)
    wait_until(lambda: not forecast.running, "the forecast to finish")
    expect(forecast.tally.fights == forecast.progress.maximum(), "every fight to be forecast")
    shoot(forecast, "forecast")
    forecast.close()
    before = list(hands.state.scene.combatants)
    path = data_folder() / "roster.csv"
    path.write_bytes(
        roster_csv(hands.state.game, [each.sheet for each in before], "ja").decode("utf-8-sig").encode("cp932")
    )
    hands.table.tools.import_file(path)
    hands.press("Return", on=hands.opened(ImportDialog))
    expect(len(hands.state.fight.combatants) == 2 * len(before), "a Shift-JIS roster to be imported")


def languages(shoot: Shoot) -> None:
    wordings = set()
    for language in LANGUAGES:
        hands = _knight_attacks_wolf(language)
        shoot(hands.window, f"language-{language}")
        wordings.add((hands.table.stage.button.chip.text, QApplication.translate("QPlatformTheme", "Cancel")))
        hands.window.close()
    for own_or_qts in zip(*wordings, strict=True):
        expect(len(set(own_or_qts)) == len(LANGUAGES), "Kyusho’s and Qt’s catalogues for every language")


SCENES = (fanatic_blood, volley_and_player_view, combattimenti, forecast_and_roster, languages)
