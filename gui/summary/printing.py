"""This module prints a summary on a printer or into a PDF."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from core import __version__
from core.base.errors import FileError, InputError
from core.base.i18n import _
from core.report.model import Report
from gui.jobs import Work
from gui.summary.pages import Pages, layout_of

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


def printing(
    report: Report,
    device: QPagedPaintDevice,
    progress: Progress,
    wanted: range | None = None,
    abort: Callable[[], object] = lambda: None,
) -> Work[None]:
    """Typeset a summary and paint its pages on a printer or a PDF writer, yielding often to keep the window alive.

    `wanted` holds the numbers of the pages to print, counted from 1. None prints every page.
    """
    pages = Pages(report.title, report.subtitle, device.pageLayout())
    yield from pages.add(report.blocks)
    pages.is_whole = True
    numbers = [number for number in range(1, pages.count + 1) if wanted is None or number in wanted]
    if not numbers:
        raise InputError(_("There is no such page. The last is {page}.").format(page=pages.count))
    with _painting(device, abort) as painter:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            yield None
            if done and not device.newPage():
                raise _print_failed()
            pages.paint(painter, number, device.width())


def build_pdf(report: Report, paper: str, progress: Progress) -> Work[bytes]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator(f"Kyusho {__version__}")
    writer.setPageLayout(layout_of(paper))
    yield from printing(report, writer, progress)
    return bytes(buffer.data().data())
