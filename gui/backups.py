"""This module holds the dialog in which the GM picks a backup of a session or of the library to go back to."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.base.i18n import _, ngettext
from core.report.dates import date_text
from core.storage.library import Library, Outcome
from core.storage.recovery import RecoveryCopy
from gui.forms.dialog import Dialog
from gui.widgets.button import Look
from gui.widgets.listing import Listing
from gui.widgets.text import Label


def _saved_at_text(copy: RecoveryCopy) -> str:
    when = f"{date_text(copy.saved.date())}  {copy.saved:%H:%M:%S}"
    return _("What is left of the file itself") if copy.is_salvaged else when


class RecoveryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        header: Sequence[str],
        copies: Sequence[tuple[RecoveryCopy, str]],
        main: str,
        recover: Callable[[Path], object],
    ) -> None:
        """Build the dialog that lists a file's backups. `copies` pairs each backup with a text on how it differs.

        `main` is the label of the button that calls `recover` with the chosen backup's path.
        """
        super().__init__(parent, title, 760, 460)
        self._paths, self._recover = [copy.path for copy, _difference in copies], recover
        self.listing = Listing(title, [_("Saved at"), *header], _("There is no backup of this yet."))
        self.listing.present([[_saved_at_text(copy), str(copy.holds), difference] for copy, difference in copies])
        button = self.button(main, self._recover_chosen, Look.CHOSEN)
        button.setEnabled(bool(copies))
        likeliest = next((index for index, (copy, _difference) in enumerate(copies) if copy.has_what_was_lost), 0)
        self.listing.make_current(likeliest)
        self.lay_out(Label(advice, "quiet", 13, wrap=True), self.listing, grows=self.listing, main=button)
        self.listing.doubleClicked.connect(button.click)
        self.listing.setFocus()

    def _recover_chosen(self) -> None:
        self._recover(self._paths[self.listing.current])
        self.accept()


def _session_difference(copy: RecoveryCopy) -> str:
    lacks = ngettext("Lacks {count} action, the last", "Lacks the last {count} actions", copy.lacks)
    besides = ngettext("Has {count} action more", "Has {count} actions more", copy.extra_count)
    return " · ".join(
        text.format(count=count) for text, count in ((lacks, copy.lacks), (besides, copy.extra_count)) if count
    )


def session_backups(
    parent: QWidget, path: Path, copies: Sequence[RecoveryCopy], recover: Callable[[Path], object], *, is_open: bool
) -> RecoveryDialog:
    advice = _("A backup opens as a new session. No file is changed or removed.")
    if is_open:
        compared, same = _("Compared with the open session"), _("The same")
    else:
        compared, same = _("What is lost"), _("Nothing: it is the latest")
    rows = [(copy, _session_difference(copy) or same) for copy in copies]
    title = _("Backups of {name}").format(name=path.name)
    return RecoveryDialog(parent, title, advice, [_("Actions"), compared], rows, _("Open this backup"), recover)


def _library_difference(copy: RecoveryCopy, *, is_damaged: bool) -> str:
    if is_damaged and copy.lacks:
        return _("Entries missing or different: {count}").format(count=copy.lacks)
    count = copy.holds if is_damaged else copy.extra_count
    return (
        ngettext("Brings back {count} entry", "Brings back {count} entries", count).format(count=count)
        if count
        else "–"
    )


def library_backups(parent: QWidget, library: Library, restored: Callable[[Outcome], object]) -> RecoveryDialog:
    advice = _(
        "Restore puts a backup’s entries into the library, in place of any with the same names. All others stay."
    )
    rows = [(copy, _library_difference(copy, is_damaged=library.is_damaged)) for copy in library.copies()]
    header, title = [_("Entries"), _("What it changes")], _("Backups of the library")
    return RecoveryDialog(
        parent, title, advice, header, rows, _("Restore"), lambda path: restored(library.restore(path))
    )
