"""The language in which messages are worded, looked up each time so that it can change while running."""

from gettext import NullTranslations

_active = NullTranslations()


def use_translations(translations: NullTranslations) -> None:
    global _active
    _active = translations


def _(message: str) -> str:
    return _active.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _active.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _active.pgettext(context, message)
