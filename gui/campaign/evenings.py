"""This module holds the list of a campaign's earlier evenings, in which the GM adds an older one or leaves one out."""

from collections.abc import Callable
from functools import partial
from os.path import isfile
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.campaign.keeping import likely_paths, older_evenings, with_evenings, with_left_out
from core.campaign.wording import damaged_records_text
from core.model.evenings import Evening
from core.report.dates import date_text
from core.storage.session_paths import SUFFIX
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.jobs import Job, Work, in_a_thread
from gui.widgets.file_dialogs import file_to_open
from gui.widgets.listing import Listing
from gui.widgets.text import Label


def _cells(evening: Evening) -> list[str]:
    included = _("Nothing was played") if evening.for_gm.is_blank else _("Included")
    standing = _("Left out") if evening.is_left_out else included
    return [date_text(evening.date), evening.for_gm.title, standing, evening.source.path]


class EveningsDialog(Dialog):
    follows_theme = False

    def __init__(self, parent: QWidget, controller: Controller, open_session: Callable[[Path], None]) -> None:
        super().__init__(parent, _("Earlier evenings"), 820, 420)
        self._controller, self._earlier = controller, tuple[Evening, ...]()
        self._open_session = open_session
        self.adding = Job(self, self.run_showing_error)
        header = [_("Date"), _("Session"), _("In the campaign"), _("File")]
        self.listing = Listing(_("Earlier evenings"), header, _("There is none yet. Add an older session’s file."))
        self._damage = Label("", "harm", 13, wrap=True)
        advice = _("This session has its own record of each evening, and needs its file only to correct it.")
        tools = [
            self.button(_("Add an older session…"), self._add),
            self.button(_("Leave out, or put back"), self._leave_out_or_put_back),
            self.button(_("Open"), self._open),
        ]
        self.lay_out(Label(advice, "quiet", 13, wrap=True), self._damage, self.listing, grows=self.listing, tools=tools)
        controller.campaign_changed.connect(self._refresh)
        self._refresh()
        self.listing.setFocus()

    def _refresh(self) -> None:
        campaign = self._controller.file.campaign
        self._earlier = campaign.earlier
        self.listing.present(list(map(_cells, self._earlier)), max(self.listing.current, 0))
        self._damage.say(damaged_records_text(campaign))
        self._damage.setVisible(bool(campaign.unreadable))

    def _adding(self, path: Path) -> Work[None]:
        file = self._controller.file
        records = yield from in_a_thread(partial(older_evenings, file.evening(), path))
        self._controller.set_earlier_evenings(with_evenings(file.campaign.earlier, records))
        self.listing.make_current([each.source for each in self._earlier].index(records[-1].source))

    def _add(self) -> None:
        kinds, folder = f"{_('Kyusho sessions')} (*{SUFFIX})", self._controller.file.path.parent
        if path := file_to_open(self, _("Add an older session"), kinds, folder):
            self.adding.finish()
            self.adding.start(self._adding(path))

    def done(self, result: int) -> None:
        self.adding.finish()
        super().done(result)

    def _picked(self) -> Evening:
        if self.listing.current < 0:
            raise InputError(_("Pick an evening first."))
        return self._earlier[self.listing.current]

    def _open(self) -> None:
        paths = likely_paths(self._picked(), self._controller.file.path.parent)
        self._open_session(next(filter(isfile, paths), paths[0]))

    def _leave_out_or_put_back(self) -> None:
        evening = self._picked()
        self._controller.set_earlier_evenings(with_left_out(self._earlier, evening, left_out=not evening.is_left_out))
