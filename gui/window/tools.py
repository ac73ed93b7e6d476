"""This module opens a session's dialogs and the players' screen, and imports and exports rosters.

Each window's module is imported when it is first wanted, so that Kyusho starts quickly.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.model.sheets import Sheet
from core.storage.atomic import write_export
from core.storage.home import file_stem
from core.storage.settings import Settings
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.jobs import Job
from gui.summary.kinds import Kind
from gui.widgets.bring_to_front import bring_to_front
from gui.widgets.file_dialogs import file_to_open, file_to_save

if TYPE_CHECKING:
    from core.roster.reading import RosterReader
    from core.roster.result import Roster
    from gui.players.view import PlayerView

WindowT = TypeVar("WindowT", bound=QWidget)

_TEMPLATE_EXAMPLES = 3
_PASTED = "pasted:"


class Tools:
    """`Tools` opens one session's dialogs and players' screen, and outlives any rebuild of the session's page."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        language: str,
        place_player_view: "Callable[[PlayerView], None]",
        settings: Callable[[], Settings],
        remember: Callable[..., None],
        open_session: Callable[[Path], None],
    ) -> None:
        self._place_player_view, self.settings, self.remember = place_player_view, settings, remember
        self._parent, self._controller, self._language = parent, controller, language
        # The choice is remembered so that the GM's version is not printed by mistake after previewing the players'.
        self._summary_for_players = False
        self._open_session = open_session
        self._kept_from_tuning: set[int | str] = set()
        self._player_view: PlayerView | None = None
        self.refreshing = Job(controller, controller.attempt)

    def _shown(self, kind: type[WindowT]) -> WindowT | None:
        """Return the main window's visible dialog of the given class, or None if no such dialog is open."""
        return next((each for each in self._parent.findChildren(kind) if each.isVisible()), None)

    def _open(self, kind: type[WindowT], *details: object) -> WindowT:
        make: Callable[..., WindowT] = kind
        bring_to_front(window := self._shown(kind) or make(self._parent, self._controller, *details))
        return window

    def follow_appearance(self, language: str) -> None:
        """Record the current language, and close the dialogs that cannot follow a change of theme or language.

        The summary, the forecast and the help close. Dialogs that hold the GM's work stay open.
        """
        self._language = language
        for window in self._parent.findChildren(Dialog):
            if not window.follows_theme:
                window.close()

    def close_windows(self) -> None:
        """Close the players' screen and every dialog of the main window, as the session closes."""
        self.refreshing.cancel()
        if self._player_view:
            self._player_view.close()
        for window in self._parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            if window.isWindow():
                window.close()

    def open_fights(self) -> None:
        from gui.prep.fights import FightsDialog

        self._open(FightsDialog)

    def open_library(self) -> None:
        from gui.prep.library import LibraryDialog

        self._open(LibraryDialog)

    def ask_duel(self) -> None:
        from gui.combatants.party_questions import ask_duel

        ask_duel(self._controller)

    def ask_days(self) -> None:
        from gui.combatants.party_questions import ask_days

        ask_days(self._controller)

    def open_house_rules(self) -> None:
        from gui.prep.house_rules import HouseRulesDialog

        self._open(HouseRulesDialog)

    def open_creature(self, key: str) -> None:
        from gui.prep.creature_editing import reopen_creature

        reopen_creature(self._parent, self._controller, key)

    def open_body_plans(self, body_id: str | None = None) -> None:
        from gui.body.plans import BodyPlansDialog

        self._open(BodyPlansDialog, body_id)

    def player_view(self) -> "PlayerView | None":
        return self._player_view

    def switch_player_view_full_screen(self) -> None:
        if view := self.player_view():
            view.switch_full_screen()

    def open_player_view(self) -> None:
        from gui.players.view import PlayerView

        def forget() -> None:
            self._player_view = None

        if not self._player_view:
            self._player_view = view = PlayerView(self._controller)
            view.setWindowIcon(self._parent.windowIcon())
            view.closing.connect(forget)
            self._place_player_view(view)
        bring_to_front(self._player_view)

    def open_forecast(self) -> None:
        from gui.prep.forecast.dialog import ForecastDialog

        self._open(ForecastDialog, self._kept_from_tuning)

    def _open_document(self, kind: Kind) -> None:
        from gui.summary.dialog import SummaryDialog

        def remember(for_players: bool) -> None:
            self._summary_for_players = for_players

        dialog = self._open(SummaryDialog, self._language, self._summary_for_players, remember, self.open_evenings)
        dialog.tabs.setCurrentIndex(kind)
        self._refresh_earlier_evenings()

    def open_summary(self) -> None:
        self._open_document(Kind.EVENING)

    def open_cards(self) -> None:
        self._open_document(Kind.CARDS)

    def open_campaign(self) -> None:
        self._open_document(Kind.CAMPAIGN)

    def open_previously(self) -> None:
        from gui.campaign.previously import PreviouslyDialog

        self._open(PreviouslyDialog, self._language, self.open_campaign)
        self._refresh_earlier_evenings()

    def open_evenings(self) -> None:
        from gui.campaign.evenings import EveningsDialog

        self._open(EveningsDialog, self._open_session)

    def _refresh_earlier_evenings(self) -> None:
        if self._controller.file.has_earlier_evenings and not self.refreshing.running:
            from gui.campaign.refreshing import refreshing

            self.refreshing.start(refreshing(self._controller))

    def recall_last_evening(self) -> None:
        """Show "Previously" if the session has earlier evenings, and tonight's play has yet to begin."""
        file = self._controller.file
        if not file.history.anyone_has_acted:
            campaign = file.campaign
            if campaign.unreadable or any(each.is_included(players=False) for each in campaign.earlier):
                self.open_previously()

    def _preview(self, source: str, key: str, read: "Callable[[RosterReader], Roster]") -> None:
        from gui.prep.importing import ImportDialog

        game = self._controller.game.id

        def remember(meanings: dict[str, str]) -> None:
            self.remember(column_meanings=self.settings().column_meanings | {game: meanings})

        remembered = self.settings().column_meanings.get(game, {})
        dialog = ImportDialog(self._parent, self._controller, source, key, self._language, remembered, read)
        dialog.meanings_learned.connect(remember)
        dialog.kept_in_library.connect(self.open_library)
        dialog.kept_in_library.connect(self._controller.notify_library_changed)
        dialog.show()

    def import_file(self, path: Path | None = None) -> None:
        kinds = f"{_('Rosters')} (*.csv *.tsv *.txt *.xlsx *.xls *.ods *.json *.zip *.xml)"
        if path := path or file_to_open(self._parent, _("Import a roster"), kinds):
            self._preview(path.name, path.absolute().as_uri(), lambda reader: reader.read_file(path))

    def is_a_roster(self, text: str) -> bool:
        """Return whether a text is cells copied from a spreadsheet, or reads as a roster without a fault."""
        from core.roster.reading import RosterReader
        from core.roster.result import Options

        state = self._controller.state
        try:
            RosterReader(state.game, state.bodies, Options()).read_text(text)
        except InputError:
            return "\t" in text
        return True

    def import_text(self, text: str) -> None:
        self._preview(_("Pasted text"), _PASTED + text, lambda reader: reader.read_text(text))

    def reopen_import(self, key: str) -> None:
        """Reopen an unfinished import from its kept form's key, which holds a file's URL or the pasted text."""
        if key.startswith(_PASTED):
            self.import_text(key.removeprefix(_PASTED))
        else:
            self.import_file(Path(QUrl(key).toLocalFile()))

    def _export(self, sheets: list[Sheet], name: str) -> None:
        from core.roster.writing import roster_csv

        if not sheets:
            raise InputError(_("There is nobody to export."))
        if path := file_to_save(self._parent, _("Export a roster"), "CSV", f"{file_stem(name)}.csv"):
            write_export(path, roster_csv(self._controller.game, sheets, self._language, self._controller.state.bodies))

    def export_fight(self) -> None:
        fight = self._controller.state.fight
        self._export([each.sheet for each in fight.combatants.values()], fight.name)

    def export_library(self) -> None:
        self._controller.library.sync()
        self._export([each.sheet for each in self._controller.library.creatures(self._controller.game)], _("Library"))

    def export_template(self) -> None:
        from core.simulation.samples import example_sheets

        game = self._controller.game
        self._export(example_sheets(game)[:_TEMPLATE_EXAMPLES], game.labels.title())
