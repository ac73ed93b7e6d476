"""The summary's preview, from which it is printed or exported."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from core.i18n import _
from core.report.build import build_report
from core.report.export import PAPERS, export
from core.report.model import Report
from core.storage.home import file_stem
from gui.controller import Controller
from gui.sizes import px
from gui.summary.printing import print_report, set_paper
from gui.summary.renderers import RENDERERS
from gui.widgets.boxes import row
from gui.widgets.button import Look
from gui.widgets.dialog import Dialog, file_to_save
from gui.widgets.editors import ChoiceEditor, FlagEditor
from gui.widgets.text import Label


class SummaryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        language: str,
        for_players: bool,
        remember: Callable[[bool], None],
    ) -> None:
        super().__init__(parent, _("Summary"), 900, 720)
        self._controller, self._language = controller, language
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
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        set_paper(self._printer, self.paper.value())
        self.preview = QPrintPreviewWidget(self._printer)
        self.preview.paintRequested.connect(lambda printer: self.attempt(partial(print_report, self.report(), printer)))
        self.preview.setZoomMode(QPrintPreviewWidget.ZoomMode.FitToWidth)
        self.done_note = Label("", "good", 13)
        kinds = {"pdf": "PDF", "html": "HTML", "md": "Markdown", "txt": _("Text"), "csv": "CSV"}
        exports = [self.button(kind, partial(self._export, kind, ending)) for ending, kind in kinds.items()]
        self.lay_out(
            row(self.audience, self.paper, self.with_log, None, self.done_note, spacing=12),
            self.preview,
            grows=self.preview,
            tools=[Label(_("Export:"), "quiet"), *exports],
            main=self.button(_("Print…"), self._print, Look.CHOSEN),
        )
        for changed in (self.audience.activated, self.paper.activated, self.with_log.toggled):
            changed.connect(self._refresh)
        pages = self.preview.findChildren(QAbstractScrollArea)[0]
        pages.setAccessibleName(_("Summary"))
        pages.setFocus()

    def report(self) -> Report:
        history = self._controller.history
        return build_report(history, self._language, players=self.audience.value(), with_log=self.with_log.value())

    def _refresh(self) -> None:
        set_paper(self._printer, self.paper.value())
        self.preview.updatePreview()

    def _export(self, kind: str, ending: str) -> None:
        title = self._controller.state.title
        name = f"{file_stem(_('{title} (players)').format(title=title) if self.audience.value() else title)}.{ending}"
        if path := file_to_save(self, _("Summary"), kind, name):
            export(self.report(), path, self.paper.value(), RENDERERS)
            self.done_note.say(_("Saved: {name}").format(name=path.name))

    def _print(self) -> None:
        if QPrintDialog(self._printer, self).exec():
            first, last = self._printer.fromPage(), self._printer.toPage()
            print_report(self.report(), self._printer, range(first, last + 1) if first else None)
