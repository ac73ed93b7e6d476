"""The summary's formats that need Qt, which is imported only when one of them is asked for."""

from core.report.export import Renderer
from core.report.model import Report


def _pdf(report: Report, paper: str) -> bytes:
    from gui.screenless import require_application
    from gui.summary.printing import as_pdf

    require_application()
    return as_pdf(report, paper)


def _html(report: Report, _paper: str) -> bytes:
    from core.report.page import as_html
    from gui.screenless import require_application
    from gui.summary.pictures import picture_of

    require_application()
    return as_html(report, picture_of).encode()


RENDERERS: dict[str, Renderer] = {"pdf": _pdf, "html": _html}
