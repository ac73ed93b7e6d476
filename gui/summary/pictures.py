"""This module draws the summary's portraits and grey body diagrams, and encodes them and the charts for HTML."""

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from core.model.figures import Appearance
from core.report.model import Character, Chart, Picture
from gui.body.badges import badge_boxes
from gui.body.figure import figure_image
from gui.portraits.avatar import avatar_image
from gui.portraits.pictures import PORTRAIT_SIDE
from gui.style.fonts import paper_font
from gui.summary.charts import chart_svg

_BODY_ON_A_PAGE = QSize(330, 270)
# A body is drawn at this multiple of its size on the page, so that it prints sharply.
SHARPNESS = 3


def body_image(character: Character, room: QSize) -> QImage | None:
    """Return a grey picture of a character's body for the summary, with each damaged location shaded and labelled.

    More damage gives a darker shade. Return None if the body has no drawing.
    """
    figure = figure_image(character.appearance, room, SHARPNESS)
    if figure is None:
        return None
    tints = {place: QColor.fromHsvF(0, 0, 0.92 - 0.16 * float(each.share)) for place, each in character.wounds.items()}
    image = figure.image(tints, QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(paper_font(12, bold=True))
        painter.setBrush(QColor("white"))
        badges = {place: each.badge for place, each in character.wounds.items()}
        for place, badge in badge_boxes(badges, figure.centres, painter.font(), QRectF(QPointF(), figure.size)).items():
            painter.drawRoundedRect(badge, 6, 6)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, badges[place])
    return image


def portrait_image(appearance: Appearance) -> QImage:
    return avatar_image(appearance, PORTRAIT_SIDE)


def paint_portrait(painter: QPainter, circle: QRectF, appearance: Appearance) -> None:
    """Paint a portrait on paper. A drawn face is made paler, since its colours would print as one dark grey."""
    image = portrait_image(appearance)
    if not appearance.portrait:
        original, image = image, image.copy()
        with QPainter(image) as lightener:
            lightener.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
            lightener.drawImage(0, 0, original)
    painter.drawImage(circle, image)
    painter.drawEllipse(circle)


def picture_of(figure: Chart | Character | Appearance) -> Picture | None:
    if isinstance(figure, Chart):
        return Picture("image/svg+xml", chart_svg(figure))
    image = portrait_image(figure) if isinstance(figure, Appearance) else body_image(figure, _BODY_ON_A_PAGE)
    if image is None:
        return None
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return Picture("image/png", bytes(buffer.data().data()))
