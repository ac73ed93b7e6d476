"""This module writes a summary as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import assets
from core.base.direction import in_reading_order
from core.model.figures import Appearance
from core.report.model import Character, Chart, Picture, Report


def as_html(report: Report, picture_of: Callable[[Chart | Character | Appearance], Picture | None]) -> str:
    def picture(figure: Chart | Character | Appearance) -> str | None:
        found = picture_of(figure)
        return f"data:{found.media_type};base64,{b64encode(found.content).decode()}" if found else None

    environment = Environment(
        loader=FileSystemLoader(assets.ROOT / "templates"),
        autoescape=True,
        finalize=lambda value: in_reading_order(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    blocks = [(type(block).__name__, block) for block in report.blocks]
    return environment.get_template("summary.html").render(report=report, blocks=blocks, picture=picture)
