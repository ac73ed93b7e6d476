"""This module renders a summary as PDF or HTML for the command line, and imports Qt only when a renderer is called."""

from core.report.export import Renderer
from core.report.model import Report


def _pdf(report: Report, paper: str) -> bytes:
    from gui.jobs import run_to_end
    from gui.summary.printing import build_pdf
    from gui.widgets.headless import require_application

    require_application()
    return run_to_end(build_pdf(report, paper, lambda _done, _total: None))


def _html(report: Report, paper: str) -> bytes:
    from gui.jobs import run_to_end
    from gui.summary.web_page import build_html
    from gui.widgets.headless import require_application

    require_application()
    return run_to_end(build_html(report, paper, lambda _done, _total: None))


RENDERERS: dict[str, Renderer] = {"pdf": _pdf, "html": _html}
