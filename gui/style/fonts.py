"""This module loads the bundled font, without which a machine with no Japanese font would show Japanese as boxes."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

import assets

# The bundled font has ≤ and ≥ the wrong way round, and its curly apostrophe is as wide as a Japanese character.
PAPER_SUBSTITUTES = str.maketrans("≤≥’", "≦≧'")


@cache
def bundled_family() -> str:
    """Register the bundled font with Qt and return its family name. A Qt application must already be running."""
    font_ids = [QFontDatabase.addApplicationFont(str(path)) for path in sorted((assets.ROOT / "fonts").glob("*.ttf"))]
    return QFontDatabase.applicationFontFamilies(font_ids[0])[0]


def paper_font(pixels: int, *, bold: bool = False) -> QFont:
    font = QFont(bundled_family())
    font.setPixelSize(pixels)
    font.setBold(bold)
    # Text is measured on the screen and drawn on paper, so its widths must not depend on the device.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # The font's ligatures would lose "fi" and "fl" from the text of a PDF.
    font.setFeature(QFont.Tag("liga"), 0)
    return font
