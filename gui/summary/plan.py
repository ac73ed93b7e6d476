"""This module paints the map of a prepared fight in black and white."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.grid.sets import runs
from core.model.sheets import PARTY
from core.narration.map_picture import Token
from core.report.model import Plan
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.slices import WIDTH, Next, Slice, width_of

_LARGEST_SQUARE, _SMALLEST_SQUARE = 28, 14
# A map is no higher than this, unless its squares would then be too small for a label.
_USUAL_HEIGHT = 300
_AROUND = 8


def _paint_token(painter: QPainter, token: Token, square: float) -> None:
    x, y, side = (each * square for each in token.footprint)
    box, is_unseen = QRectF(x, y, side, side).adjusted(1, 1, -1, -1), token.hidden or token.waiting
    is_dark = token.side != PARTY and not is_unseen
    ring = QPen(QColor("black"), 1.2, c=Qt.PenCapStyle.FlatCap)
    if is_unseen:
        ring.setDashPattern([3, 3])
    painter.setPen(ring)
    painter.setBrush(QColor("black" if is_dark else "#ddd" if is_unseen else "white"))
    painter.drawEllipse(box)
    font = paper_font(12, bold=True)
    scale = min((box.width() - 4.5) / width_of(token.label, font), box.height() / 18, 1.2)
    painter.save()
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.setFont(font)
    painter.setPen(QColor("white" if is_dark else "black"))
    painter.drawText(QRectF(-50, -10, 100, 20), Qt.AlignmentFlag.AlignCenter, token.label.translate(PAPER_SUBSTITUTES))
    painter.restore()


def plan_slice(plan: Plan) -> Slice:
    picture = plan.picture
    square = min(max(_USUAL_HEIGHT / picture.height, _SMALLEST_SQUARE), _LARGEST_SQUARE, WIDTH / picture.width)
    width, height = picture.width * square, picture.height * square

    def paint(painter: QPainter) -> None:
        painter.translate((WIDTH - width) / 2, _AROUND)
        for x, y, length in runs(picture.walls):
            painter.fillRect(QRectF(x * square, y * square, length * square, square), QColor("#888"))
        painter.setPen(QPen(QColor("#aaa"), 0.5))
        painter.drawLines([QLineF(x * square, 0, x * square, height) for x in range(picture.width + 1)])
        painter.drawLines([QLineF(0, y * square, width, y * square) for y in range(picture.height + 1)])
        painter.setPen(QPen(QColor("black"), 1))
        painter.drawRect(QRectF(0, 0, width, height))
        for token in picture.tokens:
            _paint_token(painter, token, square)

    # The map's key follows it.
    return Slice(height + 2 * _AROUND, paint, Next.SAME_PAGE)
