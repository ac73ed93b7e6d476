"""The translations that come with Kyusho."""

import gettext
import sys

import assets
from core.base.i18n import use_translations

# Each language under its own name for itself, which is therefore not translated.
LANGUAGES = {"en": "English", "ja": "日本語", "it": "Italiano"}


class _WithMacKeys(gettext.NullTranslations):
    """On a Mac, Qt gives the Command key all that Ctrl does elsewhere."""

    def __init__(self, translations: gettext.NullTranslations) -> None:
        super().__init__()
        self.add_fallback(translations)

    def gettext(self, message: str) -> str:
        return super().gettext(message).replace("Ctrl", "Cmd")


def set_language(code: str) -> None:
    english = gettext.NullTranslations()
    translations = english if code == "en" else gettext.translation("kyusho", assets.ROOT / "locale", [code])
    use_translations(_WithMacKeys(translations) if sys.platform == "darwin" else translations)
