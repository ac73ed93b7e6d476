"""This module writes a summary to a file, in the format that the file's extension names."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from core.base.errors import InputError
from core.base.i18n import _
from core.base.spreadsheet import as_csv
from core.report.model import Report
from core.report.plain import as_markdown, as_plain_text
from core.storage.atomic import write_export

PAPERS = {"a4": "A4", "letter": "Letter"}

# A renderer takes a report and a key of `PAPERS`, and returns the file's content.
Renderer = Callable[[Report, str], bytes]

WITHOUT_PICTURES: dict[str, Renderer] = {
    "md": lambda report, _paper: as_markdown(report).encode(),
    "txt": lambda report, _paper: as_plain_text(report).encode(),
    "csv": lambda report, _paper: as_csv(report.csv_rows),
}


def extension_of(path: Path, with_pictures: Iterable[str]) -> str:
    """Return a path's extension without the dot, or raise `InputError` if no summary format has that extension."""
    ending, choices = path.suffix.lower().removeprefix("."), [*with_pictures, *WITHOUT_PICTURES]
    if ending not in choices:
        raise InputError(_("“{path}” must end in one of: {choices}.").format(path=path, choices=", ".join(choices)))
    return ending


def export(report: Report, path: Path, paper: str, with_pictures: Mapping[str, Renderer]) -> None:
    write_export(path, {**with_pictures, **WITHOUT_PICTURES}[extension_of(path, with_pictures)](report, paper))
