"""This module holds the dialog that previews, prints and exports the summary, the campaign and the cards."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLocale
from PySide6.QtWidgets import QProgressBar, QTabBar, QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.narration.players_history import PlayersHistory
from core.report.export import PAPERS, WITHOUT_PICTURES, extension_of
from core.report.model import Block, Report
from core.storage.atomic import write_export
from core.storage.home import file_stem
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import ChoiceEditor, FlagEditor
from gui.jobs import Job, Work, each_from_a_thread, in_a_thread
from gui.style.sizes import px
from gui.summary.documents import Request
from gui.summary.kinds import Kind, tab_labels
from gui.summary.pages import Pages, layout_of
from gui.summary.preview import Preview
from gui.summary.printing import build_pdf, send_to_printer, typeset
from gui.summary.web_page import build_html
from gui.widgets.boxes import row
from gui.widgets.bring_to_front import bring_to_front
from gui.widgets.button import Look
from gui.widgets.file_dialogs import file_to_save, with_ending_if_free
from gui.widgets.text import Label, tooltip

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

_WITH_PICTURES = {"pdf": build_pdf, "html": build_html}
# On systems other than Windows, the print dialog can print into a file, so no printer is needed.
NEEDS_A_PRINTER = sys.platform == "win32"
# For "Open in Preview", macOS's print dialog opens the file as soon as Qt is back in its event loop.
PRINTS_AT_ONCE = sys.platform == "darwin"
# Qt's own print dialog prints into a file of exactly the name that is typed.
HAS_QTS_PRINT_DIALOG = sys.platform not in ("win32", "darwin")


class SummaryDialog(Dialog):
    # The summary's pages are worded in one language, so the dialog closes when the appearance settings change.
    follows_theme = False

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        language: str,
        for_players: bool,
        remember: Callable[[bool], None],
        show_evenings: Callable[[], None],
    ) -> None:
        super().__init__(parent, _("Summary"), 900, 720)
        self._controller, self._language = controller, language
        self._pages: Pages | None = None
        self._previewed = controller.state
        self._closing = False
        # The printer is kept so that it remembers what the GM chose in the print dialog.
        self._printer: QPrinter | None = None
        self._previewing, self._writing = Job(self, self.run_showing_error), Job(self, self.run_showing_error)
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName(_("Summary"))
        for label in tab_labels().values():
            self.tabs.addTab(label)
        self.audience = ChoiceEditor({False: _("GM’s version"), True: _("Players’ version")})
        self.audience.set_value(for_players)
        self.audience.activated.connect(lambda: remember(self.audience.value()))
        self.audience.setAccessibleName(_("Version"))
        self.audience.setMinimumWidth(px(220))
        self.paper = ChoiceEditor(PAPERS)
        self.paper.setAccessibleName(_("Paper"))
        if QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.set_value("letter")
        self.with_log = FlagEditor(_("With the full log"))
        self.reveal = FlagEditor(_("With damage dealt and luck"))
        self.reveal.setToolTip(tooltip(_("The players get these only for fights that are over.")))
        self._evenings = self.button(_("Earlier evenings…"), show_evenings)
        self.preview, self.done_note = Preview(), Label("", "good", 13)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Summary"))
        self.progress.setFixedSize(px(130), px(12))
        self._cancel = self.button(_("Cancel"), self._stop)
        kinds = {"pdf": "PDF", "html": "HTML", "md": "Markdown", "txt": _("Text"), "csv": "CSV"}
        exports = [self.button(kind, partial(self._export, kind, ending)) for ending, kind in kinds.items()]
        self._outputs = [*exports, self.button(_("Print…"), self._print, Look.CHOSEN)]
        self._not_for_cards = exports[1:]
        options = row(
            self.with_log, self._evenings, self.reveal, None, self.done_note, self.progress, self._cancel, spacing=12
        )
        options.addStrut(self._cancel.height())
        self.lay_out(
            row(self.tabs, None, self.audience, self.paper, spacing=12),
            options,
            self.preview,
            grows=self.preview,
            tools=[Label(_("Export:"), "quiet"), *exports],
            main=self._outputs[-1],
        )
        for changed in (self.audience.activated, self.paper.activated, self.with_log.toggled, self.reveal.toggled):
            changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._turn_to_the_top)
        controller.campaign_changed.connect(self._refresh)
        for job in (self._previewing, self._writing):
            job.advanced.connect(self._follow_work)
        self.finished.connect(self._drop_pages)
        self.preview.setFocus()
        self._refresh()

    @property
    def busy(self) -> bool:
        return self._previewing.running or self._writing.running

    def _request(self) -> Request:
        return Request(
            Kind(self.tabs.currentIndex()),
            self._controller.file.snapshot(),
            self._language,
            players=self.audience.value(),
            with_log=self.with_log.value(),
            reveal=self.reveal.value(),
        )

    def _turn_to_the_top(self) -> None:
        self.preview.verticalScrollBar().setValue(0)
        self._refresh()

    def _refresh(self) -> None:
        kind = Kind(self.tabs.currentIndex())
        self.with_log.setVisible(kind is Kind.EVENING)
        self._evenings.setVisible(kind is Kind.CAMPAIGN)
        self.reveal.setVisible(kind is not Kind.CARDS and self.audience.value())
        for each in self._not_for_cards:
            each.setVisible(kind is not Kind.CARDS)
        self._pages, self._previewed = None, self._controller.state
        if self.done_note.text() == _("Cancelled"):
            self.done_note.say("")
        self._previewing.start(self._typeset(self._request()))

    def _typeset(self, request: Request) -> Work[None]:
        self._show_progress(0, 0)
        summary = yield from in_a_thread(request.document)
        self._pages = pages = Pages(summary.title, summary.subtitle, layout_of(self.paper.value()))
        first, *others = summary.sections
        # No other section is built until the first is typeset, so that the first page shows as soon as it can.
        yield from pages.add((yield from in_a_thread(lambda: list(first))))
        done = 0

        def take(sections: list[list[Block]]) -> Work[None]:
            nonlocal done
            for blocks in sections:
                yield from pages.add(blocks)
                done += 1
                if not self._writing.running:
                    self._show_progress(done, len(others))

        yield from each_from_a_thread(map(list, others), take)
        pages.is_whole = True

    def _show_progress(self, done: int, total: int) -> None:
        """Update the progress bar. With a total of 0, the bar only shows that work is going on."""
        self.progress.setMaximum(total)
        self.progress.setValue(done)

    def _follow_work(self) -> None:
        stopped = _("The preview was cancelled. The summary can still be printed or exported.")
        self.preview.present(self._pages, _("Making the summary…") if self._previewing.running else stopped)
        for each in (self.progress, self._cancel):
            each.setVisible(self.busy)
        for each in self._outputs:
            each.setEnabled(not self._writing.running)
        if not self._writing.running:
            self._cancel.setEnabled(True)
        if self._closing and not self._writing.running:
            self._closing = False
            if self.fault.isHidden():
                self.close()

    def _drop_pages(self) -> None:
        """Release the preview's pages, which are large, since the garbage collector seldom frees a closed dialog."""
        self._pages = None
        self._previewing.cancel()
        self.preview.present(None, "")

    def _stop(self) -> None:
        (self._writing if self._writing.running else self._previewing).cancel()
        self.done_note.say(_("Cancelled"), "accent")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        came_back = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if came_back and self._previewed is not self._controller.state:
            self._refresh()

    def reject(self) -> None:
        """Close the summary dialog. During an export or a print, put off closing until that has succeeded."""
        self._closing = self._writing.running
        if not self._closing:
            super().reject()

    def finish_exports(self) -> bool:
        """Block until any export or print of the summary has ended, and return True unless it failed.

        On a failure, bring the dialog to the front so that the GM sees the error.
        """
        was_writing = self._writing.running
        self._writing.finish()
        if failed := was_writing and not self.fault.isHidden():
            bring_to_front(self)
        return not failed

    def _write(self, write: Callable[[Report], Work[None]], done: str) -> None:
        def writing(request: Request) -> Work[None]:
            yield from write((yield from in_a_thread(lambda: request.document().report(self._language))))
            self.done_note.say(done, "good")

        self.done_note.say("")
        self._show_progress(0, 0)
        self._writing.start(writing(self._request()))

    def _exporting(self, path: Path, paper: str, report: Report) -> Work[None]:
        if (ending := extension_of(path, _WITH_PICTURES)) in _WITH_PICTURES:
            content = yield from _WITH_PICTURES[ending](report, paper, self._show_progress)
        else:
            content = yield from in_a_thread(partial(WITHOUT_PICTURES[ending], report, paper))
        write_export(path, content)

    def _file_name(self, ending: str) -> str:
        request = self._request()
        state = PlayersHistory(self._controller.history).state if request.players else self._controller.state
        return f"{file_stem(request.file_title(state.title))}.{ending}"

    def _export(self, kind: str, ending: str) -> None:
        if path := file_to_save(self, _("Export the summary"), kind, self._file_name(ending)):
            self._write(partial(self._exporting, path, self.paper.value()), _("Saved: {name}").format(name=path.name))

    def _printing(self, printer: "QPrinter", report: Report) -> Work[None]:
        pages = yield from typeset(report, printer)
        # On Linux, Qt cannot take back a print that has begun: stopping would print the pages so far.
        self._cancel.setEnabled(False)
        yield from send_to_printer(pages, printer, self._show_progress)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

        if NEEDS_A_PRINTER and not QPrinterInfo.availablePrinterNames():
            raise InputError(_("No printer is installed. Export a PDF instead."))
        self._printer = printer = self._printer or QPrinter(QPrinter.PrinterMode.HighResolution)
        layout = layout_of(self.paper.value())
        printer.setPageSize(layout.pageSize())
        printer.setPageMargins(layout.margins(), layout.units())
        printer.setDocName(self._file_name("pdf"))
        # Qt's dialog would suggest the last file again, though the GM may now print the other version.
        printer.setOutputFileName("")
        if not QPrintDialog(printer, self).exec():
            return
        done = _("Sent to the printer")
        if HAS_QTS_PRINT_DIALOG and (name := printer.outputFileName()):
            if (path := with_ending_if_free(self, _("Export the summary"), Path(name), ".pdf")) is None:
                return
            printer.setOutputFileName(str(path))
            done = _("Saved: {name}").format(name=path.name)
        self._write(partial(self._printing, printer), done)
        if PRINTS_AT_ONCE:
            self._writing.finish()
