"""This module draws a combatant's round avatar: their portrait, or else their drawn head, or else their initial."""

from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from core.base.codec import Picture
from core.base.lazy import LazyFunctions
from core.model.faces import face_for
from core.model.figures import Appearance, Figure
from core.session.names import stem_of
from gui.style.sizes import drawing_font

# The first paint shows only initials, and does not wait for these modules.
if TYPE_CHECKING:
    from core.model import drawings
    from gui.body import outline
    from gui.portraits import pictures
else:
    drawings, outline, pictures = map(
        LazyFunctions, ("core.model.drawings", "gui.body.outline", "gui.portraits.pictures")
    )

_AVATARS_KEPT = 256


class _Avatar(NamedTuple):
    portrait: Picture | None
    figure: Figure | None
    # The name has no trailing number, so that copies of a creature share one avatar.
    name: str
    down: bool


def _blank(side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _square_image(avatar: _Avatar, side: int) -> QImage:
    if avatar.portrait and (portrait := pictures.decode_portrait(avatar.portrait)):
        return portrait.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    square, face = _blank(side), face_for(avatar.name, avatar.figure)
    square.fill(QColor.fromHsl(face.hue, 90, 84))
    with QPainter(square) as painter:
        if avatar.figure:
            renderer = outline.renderer_of(drawings.head_svg(avatar.figure, face, down=avatar.down))
            scale = side / renderer.viewBoxF().width()
            head = outline.render(renderer, _blank(side), QTransform.fromScale(scale, scale), None)
            painter.drawImage(0, 0, head)
        else:
            painter.setFont(drawing_font(max(side // 2, 1), bold=True))
            painter.setPen(QColor("white"))
            painter.drawText(square.rect(), Qt.AlignmentFlag.AlignCenter, avatar.name[:1].upper())
    return square


@lru_cache(maxsize=_AVATARS_KEPT)
def _round_image(avatar: _Avatar, side: int) -> QImage:
    square, disc = _square_image(avatar, side), _blank(side)
    with QPainter(disc) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(square.convertToFormat(QImage.Format.Format_Grayscale8) if avatar.down else square))
        painter.drawEllipse(disc.rect())
    return disc


def avatar_image(appearance: Appearance, side: int) -> QImage:
    """Return a circular image of a combatant's portrait, head or initial, `side` pixels across, grey if down."""
    return _round_image(
        _Avatar(appearance.portrait, appearance.figure, stem_of(appearance.name), appearance.down), max(side, 1)
    )


def draw_avatar(painter: QPainter, box: QRect | QRectF, appearance: Appearance, ring: str | None = None) -> None:
    circle = QRectF(box)
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(circle, avatar_image(appearance, ceil(painter.deviceTransform().mapRect(circle).width())))
    if ring:
        painter.setPen(QPen(QColor(ring), max(circle.width() / 24, 1.2)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(circle)
    painter.restore()
