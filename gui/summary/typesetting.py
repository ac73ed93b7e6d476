"""A summary's blocks as slices: the strips of a page between which it may break."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QTextLayout, QTextOption

from core.report.model import BodyMap, BodyMaps, Chart, Heading, Paragraph, Report, Table
from gui.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.pictures import CHART_SIZE, MAP_SIZE, chart_image, map_image

# Pages are set this wide, then scaled to the paper, so that the preview, the PDF and the printer agree.
WIDTH = CHART_SIZE.width()

_LEADING = 1.35
_CELL_PADDING = QSizeF(7, 2.5)
_MAPS_IN_A_ROW = 5
# A row taller than this, such as a long note, may break.
_LINES_KEPT_TOGETHER = 20


class Slice(NamedTuple):
    height: float
    # Paints it with its top left corner at the origin.
    paint: Callable[[QPainter], None]
    keep_with_next: bool = False
    # A table's header, to be repeated if this row starts a page.
    header: "Slice | None" = None


class _Text(NamedTuple):
    lines: list[str]
    font: QFont
    left: float
    width: float
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft

    @property
    def height(self) -> float:
        return len(self.lines) * self.font.pixelSize() * _LEADING

    def paint(self, painter: QPainter, top: float) -> None:
        painter.setFont(self.font)
        step, flags = self.font.pixelSize() * _LEADING, self.align | Qt.AlignmentFlag.AlignVCenter
        for index, line in enumerate(self.lines):
            painter.drawText(
                QRectF(self.left, top + index * step, self.width, step), flags | Qt.TextFlag.TextDontClip, line
            )


def _wrapped(text: str, font: QFont, width: float) -> list[str]:
    lines, option = [], QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in text.translate(PAPER_SUBSTITUTES).splitlines():
        layout, units = QTextLayout(paragraph, font), paragraph.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
    return lines


def _strip(texts: Sequence[_Text], above: float, below: float, rule: QPen | None = None) -> Slice:
    height = above + max(text.height for text in texts) + below

    def paint(painter: QPainter) -> None:
        painter.setPen(QColor("black"))
        for text in texts:
            text.paint(painter, above)
        if rule:
            painter.setPen(rule)
            painter.drawLine(QLineF(0, height, WIDTH, height))

    return Slice(height, paint)


def _across(text: str, font: QFont) -> list[_Text]:
    return [_Text(_wrapped(text, font, WIDTH), font, 0, WIDTH)]


def _column_widths(table: Table, font: QFont) -> list[float]:
    """Narrow columns get what they need, and the wide ones share the rest."""
    metrics = QFontMetricsF(font)
    needed = [
        max(metrics.horizontalAdvance(line) for cell in set(column) for line in cell.split("\n"))
        + 2 * _CELL_PADDING.width()
        + 2
        for column in zip(table.header, *table.rows, strict=True)
    ]
    widths, room = needed[:], float(WIDTH)
    for done, index in enumerate(sorted(range(len(needed)), key=needed.__getitem__)):
        widths[index] = min(needed[index], room / (len(needed) - done))
        room -= widths[index]
    return [width + room / len(widths) for width in widths]


def _table(table: Table) -> Iterator[Slice]:
    font, widths = paper_font(12), _column_widths(table, paper_font(12))

    def cells(row: Sequence[str], font: QFont) -> list[_Text]:
        texts = []
        for index, cell in enumerate(row):
            left, width = sum(widths[:index]) + _CELL_PADDING.width(), widths[index] - 2 * _CELL_PADDING.width()
            align = Qt.AlignmentFlag.AlignRight if index in table.figures else Qt.AlignmentFlag.AlignLeft
            texts.append(_Text(_wrapped(cell, font, width), font, left, width, align))
        return texts

    padding = _CELL_PADDING.height()
    header = _strip(cells(table.header, paper_font(11, bold=True)), 2 * padding, padding, QPen(QColor("black"), 0.9))
    yield header._replace(keep_with_next=True)
    for number, row in enumerate(table.rows):
        texts = cells(row, font)
        # Neither the first row nor the last is left alone on a page.
        company = number in (0, len(table.rows) - 2) and number < len(table.rows) - 1
        for start in range(0, max(len(text.lines) for text in texts), _LINES_KEPT_TOGETHER):
            part = [text._replace(lines=text.lines[start : start + _LINES_KEPT_TOGETHER]) for text in texts]
            strip = _strip(part, padding, padding, QPen(QColor("#bbb"), 0.5))
            yield strip._replace(header=header, keep_with_next=company and not start)


def _draw(painter: QPainter, image: QImage, top_centre: QPointF) -> None:
    size = image.deviceIndependentSize()
    painter.drawImage(QRectF(top_centre - QPointF(size.width() / 2, 0), size), image)


def _chart(chart: Chart) -> Slice:
    image = chart_image(chart)
    return Slice(CHART_SIZE.height(), lambda painter: _draw(painter, image, QPointF(WIDTH / 2, 0)))


def _maps(maps: Sequence[BodyMap]) -> Slice:
    width = WIDTH / _MAPS_IN_A_ROW
    images = [map_image(each) for each in maps]

    def labels(texts: list[str], font: QFont) -> Slice:
        centred = Qt.AlignmentFlag.AlignHCenter
        placed = [
            _Text(_wrapped(text, font, width - 8), font, at * width, width, centred) for at, text in enumerate(texts)
        ]
        return _strip(placed, 0, 2)

    names = labels([each.name for each in maps], paper_font(12, bold=True))
    captions = labels([each.caption for each in maps], paper_font(10))

    def paint(painter: QPainter) -> None:
        for index, image in enumerate(images):
            if image:
                _draw(painter, image, QPointF((index + 0.5) * width, 0))
        painter.translate(0, MAP_SIZE.height())
        names.paint(painter)
        painter.translate(0, names.height)
        captions.paint(painter)

    return Slice(MAP_SIZE.height() + names.height + captions.height + 6, paint)


def slices_of(report: Report) -> Iterator[Slice]:
    yield _strip(_across(report.title, paper_font(26, bold=True)), 0, 0)
    yield _strip(_across(report.subtitle, paper_font(13)), 0, 6, QPen(QColor("black"), 1.8))
    for block in report.blocks:
        match block:
            case Heading(text):
                yield _strip(_across(text, paper_font(16, bold=True)), 18, 2)._replace(keep_with_next=True)
            case Paragraph(text):
                (whole,) = _across(text, paper_font(12))
                lines = [_strip([whole._replace(lines=[line])], 0, 2) for line in whole.lines]
                yield from (line._replace(keep_with_next=len(lines) == 1) for line in lines)
            case Table():
                yield from _table(block)
            case Chart():
                yield _chart(block)
            case BodyMaps(maps):
                yield from (_maps(maps[at : at + _MAPS_IN_A_ROW]) for at in range(0, len(maps), _MAPS_IN_A_ROW))
