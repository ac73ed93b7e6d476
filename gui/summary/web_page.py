"""This module exports a summary as HTML, with pictures that Qt draws."""

from collections.abc import Iterator

from core.model.figures import Appearance
from core.report.model import Character, Characters, Chart, Report
from gui.jobs import Work, in_a_thread
from gui.summary.pictures import picture_of
from gui.summary.printing import Progress


def _figures(report: Report) -> Iterator[Chart | Character | Appearance]:
    for block in report.blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Characters):
            yield from (figure for each in block.characters for figure in (each, each.appearance))


def build_html(report: Report, _paper: str, progress: Progress) -> Work[bytes]:
    figures, pictures = list(_figures(report)), {}
    for done, figure in enumerate(figures):
        progress(done, len(figures))
        yield None
        pictures[id(figure)] = picture_of(figure)

    def fill_in() -> bytes:
        from core.report.page import as_html

        return as_html(report, lambda figure: pictures[id(figure)]).encode()

    return (yield from in_a_thread(fill_in))
