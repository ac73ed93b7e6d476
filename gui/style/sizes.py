"""This module decides how large the interface is drawn.

Sizes in the code are written for a text size of 100%, and `px` and `font` scale them to the current text size.
"""

from functools import cache
from math import floor

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

# These are the sizes of ordinary and of small text, in pixels.
TEXT = 14
SMALL = 12
# These are the smallest window in which the panels show whole, and the window size that they are designed for.
LEAST_ROOM = QSize(1024, 640)
USUAL_ROOM = QSize(1366, 768)
LEAST_PERCENT = 85
# An automatic text size is at least this percentage, if that fits, and grows by this share of the window's growth.
_LEAST_AUTOMATIC_PERCENT = 90
_GROWTH = 0.5
PERCENT_STEP = 5
_POINTS_IN_AN_INCH = 72

_scale = 1.0
_points_in_a_pixel = 0.75


def _percent_of(window: QSize, room: QSize) -> float:
    return 100 * min(window.width() / room.width(), window.height() / room.height())


def text_percent(window: QSize, chosen: int | None, system_pixels: int = TEXT) -> int:
    """Return the interface's text size in percent: the GM's `chosen` size, or else an automatic size.

    The automatic size grows with the window and with the operating system's font. Either size is reduced to what fits
    in the window, but never below `LEAST_PERCENT`.
    """
    roomy = max(100 + (_percent_of(window, USUAL_ROOM) - 100) * _GROWTH, _LEAST_AUTOMATIC_PERCENT)
    suited = max(roomy, 100 * system_pixels / TEXT if system_pixels > TEXT else 0) + PERCENT_STEP / 2
    fitting = min(chosen or suited, _percent_of(window, LEAST_ROOM))
    return max(floor(fitting / PERCENT_STEP) * PERCENT_STEP, LEAST_PERCENT)


def apply_text_percent(application: QApplication, percent: int) -> None:
    global _scale, _points_in_a_pixel
    _scale, _points_in_a_pixel = percent / 100, _POINTS_IN_AN_INCH / application.primaryScreen().logicalDotsPerInch()
    _sized.cache_clear()


def px(length: float) -> int:
    return round(length * _scale)


@cache
def _sized(pixels: int, bold: bool) -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(pixels * _points_in_a_pixel)
    sized.setBold(bold)
    return sized


def font(size: float = TEXT, *, bold: bool = False) -> QFont:
    """Return the interface's font, `size` pixels high at a text size of 100% and scaled to the current text size.

    The font is shared, since each new QFont has to find its typeface again, so copy the font before changing it.
    """
    return _sized(px(size), bold)


def drawing_font(pixels: int, *, bold: bool = False) -> QFont:
    """Return a font that ignores the text size setting, for a picture that is scaled as a whole, such as the map."""
    sized = QApplication.font()
    sized.setPixelSize(pixels)
    sized.setBold(bold)
    return sized
