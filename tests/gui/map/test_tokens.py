"""A token shows its combatant's own face, which its label leaves clear."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from core.games.built_in_bodies import built_in_bodies
from core.grid.footprints import Footprint
from core.model.figures import Appearance, built_in_figures
from core.narration.map_picture import Token
from gui.map.token import SQUARE, TokenItem

ZOOM = 4


def face_of(name, label, side=1):
    """Return the pixels of a token from the top of its avatar down to the chin."""
    appearance = Appearance(built_in_bodies()["biped"], built_in_figures()["man"], name=name)
    item = TokenItem(
        Token(1, Footprint(0, 0, side), label, appearance, "party", fighting=True, hidden=False, left=None)
    )
    image = QImage(SQUARE * side * ZOOM, SQUARE * side * ZOOM, QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(ZOOM, ZOOM)
        item.paint(painter, QStyleOptionGraphicsItem())
    box = item.avatar_box
    return image.copy(
        QRectF(box.topLeft() * ZOOM, box.size() * ZOOM).adjusted(0, 0, 0, -box.height() * ZOOM * 0.15).toRect()
    )


@pytest.mark.parametrize("side", [1, 2, 4])
def test_a_label_leaves_the_face_clear(qapp, side):
    assert face_of("Knight", "Kn", side) == face_of("Knight", "ゴブ12", side)


def test_copies_share_a_face_and_others_do_not(qapp):
    assert face_of("Thug 1", "T") == face_of("Thug 7", "T") != face_of("Tizio", "T")
