"""This module finds a body drawing's shape on a coarse grid, with each location's centre and edge, to place labels."""

from functools import lru_cache
from math import floor
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QTransform
from PySide6.QtSvg import QSvgRenderer

from core.model.drawings import Drawing

GRID = 96
# A pixel counts as part of a shape if its alpha, out of 255, is at least this.
OPAQUE_ENOUGH = 96
_MOST_LINE_ENDS = 14
_DRAWINGS_KEPT = 32

# A `BitRows` has one integer for each row of the grid, with a bit set for each covered cell.
BitRows = tuple[int, ...]
Point = tuple[float, float]


class Outline(NamedTuple):
    """An `Outline` is a drawing's shape on a coarse grid. Its points run from 0 to 1 across and down the drawing."""

    size: QSizeF
    rows: BitRows
    columns: BitRows
    # Each drawn location has a centre, which lies well inside its visible part.
    centres: dict[str, Point]
    # The line from a location's label may end at these points, a little inside the location's edge and off the face.
    line_ends: dict[str, list[Point]]
    # `face` encloses the figure's face, which lines and badges avoid.
    face: QRectF
    # `cells` gives the location that covers each cell of the grid.
    cells: dict[tuple[int, int], str]

    def location_at(self, x: float, y: float) -> str | None:
        return self.cells.get((floor(x * GRID), floor(y * GRID)))


@lru_cache(maxsize=_DRAWINGS_KEPT)
def renderer_of(svg: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.encode()))


def bounds_of(renderer: QSvgRenderer, element: str) -> QRectF:
    """Return the bounds of an SVG element, measured from the top left corner of the view box."""
    drawn = renderer.transformForElement(element).mapRect(renderer.boundsOnElement(element))
    return drawn.translated(-renderer.viewBoxF().topLeft())


def drawn_locations(renderer: QSvgRenderer, locations: tuple[str, ...]) -> list[str]:
    """Return the ids of the body locations that have a shape in the SVG, in the order of painting: the largest first.

    Where shapes overlap, as the vital spot does, the smaller shape thus lies on top.
    """
    sizes = {each: bounds_of(renderer, each).size() for each in locations if renderer.elementExists(each)}
    return sorted(sizes, key=lambda each: sizes[each].width() * sizes[each].height(), reverse=True)


def render(
    renderer: QSvgRenderer, image: QImage, placing: QTransform, element: str | None, *, is_own: bool = False
) -> QImage:
    """Clear `image`, draw one element of an SVG on it, and return it. If `element` is None, draw the whole SVG.

    `placing` maps coordinates that start at the view box's corner to the image. `is_own` marks a GM's own drawing.
    """
    image.fill(Qt.GlobalColor.transparent)
    box = placing.mapRect(renderer.viewBoxF())
    device: QPaintDevice = image
    if is_own:
        from gui.body.long_lines import LongLineDevice

        device = LongLineDevice(image, max(box.width(), box.height()))
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(placing, True)
        if element is None:
            renderer.render(painter, QRectF(QPointF(), renderer.viewBoxF().size()))
        else:
            painter.translate(-renderer.viewBoxF().topLeft())
            painter.setTransform(renderer.transformForElement(element), True)
            renderer.render(painter, element, renderer.boundsOnElement(element))
    return image


def _bit_rows(image: QImage) -> BitRows:
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    bits = bytes(alpha.constBits()).translate(b"0" * OPAQUE_ENOUGH + b"1" * (256 - OPAQUE_ENOUGH))
    return tuple(int(bits[start : start + GRID][::-1], 2) for start in range(0, len(bits), GRID))


def _erosion_stages(rows: BitRows) -> list[BitRows]:
    """Return a list of ever smaller shapes: the given grid shape, then what is left as each outer layer is removed."""
    stages = []
    while any(rows):
        stages.append(rows)
        padded = (0, *rows, 0)
        rows = tuple(row & row << 1 & row >> 1 & padded[y] & padded[y + 2] for y, row in enumerate(rows))
    return stages


def _cells(rows: BitRows) -> list[tuple[int, int]]:
    return [(x, y) for y, row in enumerate(rows) if row for x in range(row.bit_length()) if row >> x & 1]


def _points(rows: BitRows) -> list[Point]:
    return [((x + 0.5) / GRID, (y + 0.5) / GRID) for x, y in _cells(rows)]


def _line_ends(stages: list[BitRows], face: QRectF) -> list[Point]:
    for stage in reversed(range(min(len(stages) // 2, 2) + 1)):
        # The rim is the first and the last covered cell of each row.
        rim = tuple(row and (row & -row | 1 << row.bit_length() - 1) for row in stages[stage])
        if points := [point for point in _points(rim) if not face.contains(*point)]:
            return points[:: len(points) // _MOST_LINE_ENDS | 1]
    return []


@lru_cache(maxsize=_DRAWINGS_KEPT)
def outline_of(drawing: Drawing, locations: tuple[str, ...]) -> Outline:
    renderer = renderer_of(drawing.svg)
    box = renderer.viewBoxF()
    size = box.size().expandedTo(QSizeF(1, 1))
    to_unit = QTransform.fromScale(1 / size.width(), 1 / size.height())
    face = to_unit.mapRect(QRectF(*drawing.face).translated(-box.topLeft())) if drawing.face else QRectF()

    def coarse(element: str | None) -> QImage:
        image = QImage(GRID, GRID, QImage.Format.Format_ARGB32_Premultiplied)
        return render(renderer, image, to_unit * QTransform.fromScale(GRID, GRID), element, is_own=drawing.is_own)

    centres, line_ends, covered = {}, {}, (0,) * GRID
    cells: dict[tuple[int, int], str] = {}
    for location in reversed(drawn_locations(renderer, locations)):
        rows = _bit_rows(coarse(location))
        if stages := _erosion_stages(tuple(row & ~above for row, above in zip(rows, covered, strict=True))):
            cells |= dict.fromkeys(_cells(stages[0]), location)
            deepest = _points(stages[-1])
            centres[location] = deepest[len(deepest) // 2]
            line_ends[location] = _line_ends(stages, face) or [centres[location]]
        covered = tuple(row | above for row, above in zip(rows, covered, strict=True))
    whole = coarse(None)
    transposed = whole.transformed(QTransform(0, 1, 1, 0, 0, 0))
    return Outline(size, _bit_rows(whole), _bit_rows(transposed), centres, line_ends, face, cells)
