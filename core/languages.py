"""The translations that come with Kyusho."""

import gettext

import assets
from core.i18n import use_translations

# Each language under its own name for itself, which is therefore not translated.
LANGUAGES = {"en": "English", "ja": "日本語", "it": "Italiano"}


def set_language(code: str) -> None:
    if code == "en":
        use_translations(gettext.NullTranslations())
    else:
        use_translations(gettext.translation("kyusho", assets.ROOT / "locale", [code]))
