"""This module writes a summary as plain text for a forum, or as Markdown."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from core.base.direction import in_reading_order
from core.base.i18n import _
from core.base.numbers import show
from core.narration.log import as_text
from core.report.model import Characters, Chart, Heading, Log, Paragraph, Report, Series, Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$@]|^[-+=]|(?<=\d)[.)](?= )|:(?=//|\w+:)|(?<=www)\.")
# One long name or note should not push every other row's columns apart.
_WIDEST_COLUMN = 40


def _chart_as_table(block: Chart) -> Table:
    """Return a chart as a table, for the formats that have no pictures."""

    def level(series: Series, number: int) -> str:
        shown = show(series.levels[number], 2 if block.by_evening else 0) if number in series.levels else "–"
        return f"{number}: {shown}" if block.by_evening else shown

    between = " · " if block.by_evening else " → "
    rows = [[each.name, between.join(level(each, number) for number in block.numbers)] for each in block.series]
    header = _("{measure}, evening by evening (– if absent)") if block.by_evening else _("{measure}, round by round")
    return Table([_("Name"), header.format(measure=block.measure)], rows)


def _width(text: str) -> int:
    """Return how many columns a text takes in a fixed-width font, where a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else not unicodedata.combining(each) for each in text)


def _text_table(table: Table) -> Iterator[str]:
    header, *rows = [
        line for row in (table.header, *table.rows) for line in zip_longest(*map(str.splitlines, row), fillvalue="")
    ]
    widths = [min(max(map(_width, column)), _WIDEST_COLUMN) for column in zip(header, *rows, strict=True)]
    for row in (header, ["-" * width for width in widths], *rows):
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (gap + row[index] if index in table.figures else row[index] + gap for index, gap in enumerate(gaps))
        yield "  ".join(cells).rstrip()


def as_plain_text(report: Report) -> str:
    parts = [f"{report.title}\n{'=' * _width(report.title)}\n{report.subtitle}"]
    for block in report.blocks:
        match block:
            case Heading(text):
                parts.append(f"\n{text}\n{'-' * _width(text)}")
            case Paragraph(text):
                parts.append(text)
            case Characters(characters):
                for each in characters:
                    parts.append("\n  ".join([each.name, *(f"{label}: {text}" for label, text in each.facts)]))
            case Log(entries):
                parts.append(as_text(entries))
            case Table() | Chart():
                parts.append("\n".join(_text_table(block if isinstance(block, Table) else _chart_as_table(block))))
    return in_reading_order("\n\n".join(parts) + "\n")


def _escaped(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", line) for line in in_reading_order(text).splitlines())


def _markdown_table(table: Table) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    yield line(table.header)
    yield "|" + "".join("---:|" if index in table.figures else "---|" for index in range(len(table.header)))
    yield from map(line, table.rows)


def as_markdown(report: Report) -> str:
    parts = [f"# {_escaped(report.title)}", _escaped(report.subtitle)]
    for block in report.blocks:
        match block:
            case Heading(text):
                parts.append(f"## {_escaped(text)}")
            case Paragraph(text):
                parts.append(_escaped(text))
            case Characters(characters):
                for each in characters:
                    facts = (f"- **{_escaped(label)}**: {_escaped(text)}" for label, text in each.facts)
                    parts += (f"## {_escaped(each.name)}", "\n".join(facts))
            case Log(entries):
                parts.append("\n".join(f"- {_escaped(as_text([entry]))}" for entry in entries))
            case Table() | Chart():
                parts.append("\n".join(_markdown_table(block if isinstance(block, Table) else _chart_as_table(block))))
    return "\n\n".join(parts) + "\n"
