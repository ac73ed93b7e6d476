"""A summary on pages, for a printer or a PDF."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from core import __version__
from core.errors import FileError, InputError
from core.i18n import _
from core.report.export import PAPERS
from core.report.model import Report
from gui.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.typesetting import WIDTH, Slice, slices_of

_MARGINS_MM = QMarginsF(17, 15, 17, 12)
_FOOTER = 30
# A heading, a header and a row.
_OPENING = 3


def set_paper(device: QPagedPaintDevice, paper: str) -> None:
    device.setPageSize(QPageSize(QPageSize.PageSizeId[PAPERS[paper]]))
    device.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)


def _groups(slices: Iterable[Slice]) -> Iterator[list[Slice]]:
    group = []
    for each in slices:
        group.append(each)
        if not each.keep_with_next:
            yield group
            group = []
    yield group


def paginate(slices: Iterable[Slice], height: float) -> list[list[Slice]]:
    pages: list[list[Slice]] = [[]]
    room = height
    for group in _groups(slices):
        needed = sum(each.height for each in group)
        # What would leave most of a page empty is broken up after all, but never just under its heading.
        for run in [group] if needed < height * 2 / 3 else [group[:_OPENING], *([each] for each in group[_OPENING:])]:
            if run and pages[-1] and (pages[-1][-1].ends_page or sum(each.height for each in run) > room):
                pages.append([*run[0].repeated])
                room = height - sum(each.height for each in pages[-1])
            pages[-1] += run
            room -= sum(each.height for each in run)
    return pages


def _paint_footer(painter: QPainter, report: Report, page: str, box: QRectF) -> None:
    painter.setFont(paper_font(10))
    painter.setPen(QColor("#444"))
    title = painter.fontMetrics().elidedText(report.title, Qt.TextElideMode.ElideRight, WIDTH // 3)
    running_title = f"{title} · {report.subtitle}".translate(PAPER_SUBSTITUTES)
    painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, running_title)
    painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, page)


def _print_failed() -> FileError:
    return FileError(_("Nothing was printed, or not all of it: the printer or the file refused. Export a PDF instead."))


@contextmanager
def _painting(device: QPagedPaintDevice) -> Iterator[QPainter]:
    painter = QPainter()
    if not painter.begin(device):
        raise _print_failed()
    try:
        yield painter
    finally:
        ended = painter.end()
    if not ended:
        raise _print_failed()


def print_report(report: Report, device: QPagedPaintDevice, wanted: range | None = None) -> None:
    """`wanted` has the numbers of the pages to print, counted from 1, where that is not all."""
    scale = device.width() / WIDTH
    height = device.height() / scale - _FOOTER
    pages = paginate(slices_of(report, height), height)
    numbers = [number for number in range(1, len(pages) + 1) if wanted is None or number in wanted]
    if not numbers:
        raise InputError(_("There is no such page. The last is {page}.").format(page=len(pages)))
    with _painting(device) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing
            | QPainter.RenderHint.SmoothPixmapTransform
            | QPainter.RenderHint.LosslessImageRendering
        )
        painter.scale(scale, scale)
        for number in numbers:
            if number != numbers[0] and not device.newPage():
                raise _print_failed()
            top = 0.0
            for each in pages[number - 1]:
                painter.save()
                painter.translate(0, top)
                each.paint(painter)
                painter.restore()
                top += each.height
            page = _("Page {page} of {pages}").format(page=number, pages=len(pages))
            _paint_footer(painter, report, page, QRectF(0, height, WIDTH, _FOOTER - 2))


def as_pdf(report: Report, paper: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator(f"Kyusho {__version__}")
    set_paper(writer, paper)
    print_report(report, writer)
    return bytes(buffer.data().data())
