"""No two labels of a body run together, with any built-in figure and body plan."""

from itertools import combinations

import pytest
from PySide6.QtCore import QSize

from core.model.drawings import drawing_of
from gui.body.callouts import beside_the_drawing
from tests.gui.body.test_figures import PAIRS

# Each is a label's size and the room around the drawing: on a sheet, and in the middle panel of a small window.
SIZES = [((96, 50), (310, 387)), ((96, 34), (310, 387)), ((112, 34), (310, 387)), ((112, 34), (500, 220))]


@pytest.mark.parametrize("appearance", PAIRS)
def test_labels_side_by_side_have_a_gap_wider_than_a_space(launch, appearance):
    launch()
    locations = tuple(each.id for each in appearance.body.locations)
    tried = (beside_the_drawing(drawing_of(appearance), locations, QSize(*one), QSize(*room)) for one, room in SIZES)
    arranged = list(filter(None, tried))
    assert arranged
    for each in arranged:
        boxes = [callout.box for callout in each.callouts.values()]
        assert not any(one.adjusted(-10, 0, 10, 0).intersects(other) for one, other in combinations(boxes, 2))
