"""This module has the foot of the middle panel: the rows of chips, the dice, the main button and the message line."""

from time import monotonic

from PySide6.QtCore import QRect
from PySide6.QtGui import QMouseEvent, QResizeEvent

from gui.attack.dice import DiceStrip
from gui.attack.prompts import ROLL_FOR_A_PLAYER_KEY
from gui.controller import Controller
from gui.style.sizes import px
from gui.widgets.boxes import Box
from gui.widgets.button import Button, Chip
from gui.widgets.fitted_line import FittedLine
from gui.widgets.still_chips import StillChipBar
from gui.widgets.text import RIGHT

_MARGIN, _MARGIN_ABOVE, _MARGIN_BELOW = 9, 6, 2
_DICE_HEIGHT = 54
_BUTTON_WIDTH, _NARROW_BUTTON_WIDTH = 176, 140
_NARROW_BELOW = 600
_SECONDS_BEFORE_A_ROLL = 1.0


class _MainButton(Button):
    """The main button ignores a click that would roll a player's die if it closely follows another click."""

    _pressed_at = 0.0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pressed_before, self._pressed_at = self._pressed_at, monotonic()
        if self.chip.key != ROLL_FOR_A_PLAYER_KEY or self._pressed_at - pressed_before > _SECONDS_BEFORE_A_ROLL:
            super().mousePressEvent(event)


class ActionBox(Box):
    """An `ActionBox` gives each of its parts a place that depends only on the box's width, and not on what they show.

    It has no Qt layout, since a layout would be worked out again after each change of a text.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__("card")
        self.weapons, self.options = StillChipBar(26, 1), StillChipBar(24, 2)
        self.dice, self.button = DiceStrip(controller), _MainButton(Chip(""), 42, prominent=True)
        # `details` has the chosen weapon's numbers or, once a verdict has replaced the odds, the chance that it had.
        self.details, self.message = FittedLine(RIGHT), FittedLine()
        for each in (self.weapons, self.options, self.details, self.dice, self.button, self.message):
            each.setParent(self)
        self.show_chips(shown=True)

    def show_chips(self, *, shown: bool) -> None:
        """Give the box its rows of chips, or take them away while the fight has nobody in it."""
        chips = self.weapons.height() + px(4) + self.options.height() + px(2) if shown else 0
        self.weapons.setVisible(shown)
        self.options.setVisible(shown)
        self.setFixedHeight(px(_MARGIN_ABOVE) + chips + px(_DICE_HEIGHT) + self.message.height() + px(_MARGIN_BELOW))

    def say_details(self, text: str) -> None:
        """Write a text after the weapons' chips or, if they leave too little room, among the offers."""
        self.details.say(text)
        rooms = (bar.spare_room(line).translated(bar.pos()) for bar, line in ((self.weapons, 0), (self.options, 1)))
        if room := next((each for each in rooms if text and self.details.fits(each.width())), None):
            self.details.setGeometry(room)
        self.details.setVisible(room is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        left, width = px(_MARGIN), self.width() - 2 * px(_MARGIN)
        self.weapons.setGeometry(left, px(_MARGIN_ABOVE), width, self.weapons.height())
        self.options.setGeometry(left, self.weapons.geometry().bottom() + 1 + px(4), width, self.options.height())
        foot = self.height() - px(_MARGIN_BELOW) - self.message.height()
        dice = QRect(left, foot - px(_DICE_HEIGHT), width, px(_DICE_HEIGHT))
        button = px(_NARROW_BUTTON_WIDTH if width < px(_NARROW_BELOW) else _BUTTON_WIDTH)
        self.dice.setGeometry(dice.adjusted(0, 0, -button - px(8), 0))
        top = dice.top() + (dice.height() - self.button.height()) // 2
        self.button.setGeometry(left + width - button, top, button, self.button.height())
        self.message.setGeometry(left, foot, width, self.message.height())
        self.say_details(self.details.text())
