"""The bundled font, without which a machine with no Japanese font draws and prints boxes."""

from functools import cache

from PySide6.QtGui import QFontDatabase

import assets


@cache
def bundled_family() -> str:
    """Registers the font with Qt, which needs a running application, and gives its family name."""
    font_ids = [QFontDatabase.addApplicationFont(str(path)) for path in sorted((assets.ROOT / "fonts").glob("*.ttf"))]
    return QFontDatabase.applicationFontFamilies(font_ids[0])[0]
