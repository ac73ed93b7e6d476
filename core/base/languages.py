"""This module lists the languages that Kyusho is translated into, and switches between them."""

import gettext
import sys

import assets
from core.base.i18n import use_translations

# Each language is listed under its own name for itself, so these names are not translated.
LANGUAGES = {"en": "English", "ja": "日本語", "it": "Italiano"}


class _WithMacKeys(gettext.NullTranslations):
    """This translation says "Cmd" for "Ctrl", because on a Mac Qt moves the Ctrl shortcuts to the Command key."""

    def __init__(self, translations: gettext.NullTranslations) -> None:
        super().__init__()
        self.add_fallback(translations)

    def gettext(self, message: str) -> str:
        return super().gettext(message).replace("Ctrl", "Cmd")


def set_language(code: str) -> None:
    english = gettext.NullTranslations()
    translations = english if code == "en" else gettext.translation("kyusho", assets.ROOT / "locale", [code])
    use_translations(_WithMacKeys(translations) if sys.platform == "darwin" else translations)
