"""This module builds a page that shows every built-in body drawing twice, standing and down, for the self-test."""

from fractions import Fraction

from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.numbers import digits_label
from core.games.built_in_bodies import built_in_bodies
from core.model.figures import Appearance, Figure, built_in_figures, fits
from gui.body.labels import LocationDisplay
from gui.body.view import BodyView
from gui.portraits.editor import AvatarView
from gui.widgets.boxes import Box, column, row
from gui.widgets.text import Label

_ABREAST = 4


def _cell(figure: Figure) -> QWidget:
    """Return a panel that shows one body drawing twice: standing, with a sample hit on one location, and down.

    The figure is shown with its own body plan if it has one, or else with the first plan that fits.
    """
    plans = [each for each in built_in_bodies().values() if fits(figure, each) and each.has_table]
    body = next((each for each in plans if each.drawing == figure.id), plans[0])
    standing, fallen, avatar = BodyView(), BodyView(), AvatarView(56)
    displays = [LocationDisplay(each.id, body.label_of(each.id), digits_label(each.digits)) for each in body.locations]
    struck = [displays[0], displays[1]._replace(badge="−9", severity=Fraction(1, 2)), *displays[2:]]
    standing.present(Appearance(body, figure), struck)
    fallen.present(Appearance(body, figure, down=True), displays)
    avatar.present(Appearance(body, figure, name=figure.id))
    heading = row(avatar, column(Label(figure.label, size=18, bold=True), Label(body.label, "quiet"), spacing=0), None)
    layout = column(heading, standing, fallen, margin=10)
    layout.setStretch(1, 3)
    layout.setStretch(2, 2)
    return Box("panel", layout)


def figure_sheet() -> QWidget:
    grid = QGridLayout()
    for index, figure in enumerate(built_in_figures().values()):
        grid.addWidget(_cell(figure), *divmod(index, _ABREAST))
    sheet = Box("page", grid)
    sheet.resize(2200, 1860)
    return sheet
