"""This module prints a summary on a printer or into a PDF."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from core import __version__
from core.base.errors import FileError, InputError
from core.base.i18n import _
from core.report.model import Report
from gui.jobs import Work
from gui.summary.pages import Pages, layout_of

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

# A `Progress` callback is given how many pages or pictures are done, and how many there are in all.
Progress = Callable[[int, int], object]


def _print_failed() -> FileError:
    return FileError(_("Nothing was printed, or not all of it: the printer or the file refused. Export a PDF instead."))


@contextmanager
def _painting(device: QPagedPaintDevice, abort: Callable[[], object]) -> Iterator[QPainter]:
    painter = QPainter()
    if not painter.begin(device):
        raise _print_failed()
    try:
        yield painter
    except BaseException:
        abort()
        raise
    finally:
        ended = painter.end()
    if not ended:
        raise _print_failed()


def typeset(report: Report, device: QPagedPaintDevice) -> Work[Pages]:
    pages = Pages(report.title, report.subtitle, device.pageLayout())
    yield from pages.add(report.blocks)
    pages.is_whole = True
    return pages


def _painted(
    pages: Pages,
    numbers: Sequence[int],
    device: QPagedPaintDevice,
    progress: Progress,
    abort: Callable[[], object] = lambda: None,
) -> Work[None]:
    """Paint the pages with these numbers, counted from 1, yielding before each to keep the window alive."""
    with _painting(device, abort) as painter:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            yield None
            if done and not device.newPage():
                raise _print_failed()
            pages.paint(painter, number, device.width())


def send_to_printer(pages: Pages, printer: "QPrinter", progress: Progress) -> Work[None]:
    """Print the pages that the GM chose in the print dialog, in the order and the number of copies chosen there."""
    ranges = printer.pageRanges()
    numbers = [number for number in range(1, pages.count + 1) if ranges.isEmpty() or ranges.contains(number)]
    if not numbers:
        raise InputError(_("There is no such page. The last is {page}.").format(page=pages.count))
    if printer.pageOrder() == printer.PageOrder.LastPageFirst:
        numbers.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    numbers = numbers * copies if printer.collateCopies() else [each for each in numbers for _copy in range(copies)]
    yield from _painted(pages, numbers, printer, progress, printer.abort)


def build_pdf(report: Report, paper: str, progress: Progress) -> Work[bytes]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator(f"Kyusho {__version__}")
    writer.setPageLayout(layout_of(paper))
    pages = yield from typeset(report, writer)
    yield from _painted(pages, range(1, pages.count + 1), writer, progress)
    return bytes(buffer.data().data())
