"""Writing a summary to a file, in the format that the file's ending names."""

from collections.abc import Callable, Mapping
from pathlib import Path

from core.errors import InputError
from core.i18n import _
from core.report.model import Report
from core.report.plain import as_markdown, as_plain_text
from core.spreadsheet import as_csv
from core.storage.atomic import write_atomically

PAPERS = {"a4": "A4", "letter": "Letter"}

# From a report and a key of `PAPERS` to the file's content.
Renderer = Callable[[Report, str], bytes]

_WITHOUT_PICTURES: dict[str, Renderer] = {
    "md": lambda report, _paper: as_markdown(report).encode(),
    "txt": lambda report, _paper: as_plain_text(report).encode(),
    "csv": lambda report, _paper: as_csv(report.strikes),
}


def export(report: Report, path: Path, paper: str, with_pictures: Mapping[str, Renderer]) -> None:
    renderers = {**with_pictures, **_WITHOUT_PICTURES}
    ending = path.suffix.lower().removeprefix(".")
    if ending not in renderers:
        message = _("“{path}” must end in one of: {choices}.")
        raise InputError(message.format(path=path, choices=", ".join(renderers)))
    write_atomically(path, renderers[ending](report, paper))
