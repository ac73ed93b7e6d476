"""This module defines the colours of the dark and light themes, and applies a theme to the application."""

import re
from string import Template
from typing import Literal, NamedTuple

from PySide6.QtCore import QDir
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

import assets
from core.model.sheets import ENEMIES, PARTY
from core.wording.view_models import Tone
from gui.style.sizes import px

# An `Ink` names a theme's colour. A label stores the name, so that an open window follows a change of theme.
Ink = Literal["text", "quiet", "accent", "harm", "good", "party", "third_side"]


def ink_of_side(side: str) -> Ink:
    return "party" if side == PARTY else "harm" if side == ENEMIES else "third_side"


class Colours(NamedTuple):
    window: str
    panel: str
    card: str
    button: str
    field: str
    line: str
    # This colour is for outlines and disabled text. All other text has a contrast ratio of at least 4.5.
    faint: str
    quiet: str
    text: str
    accent: str
    accent_fill: str
    # This colour is for text on a background of `accent_fill`.
    on_accent: str
    harm: str
    good: str
    party: str
    third_side: str
    # This is the base colour of a drawn body.
    flesh: str

    def of_tone(self, tone: Tone) -> str:
        tones = {Tone.QUIET: self.quiet, Tone.GOOD: self.good, Tone.NOTABLE: self.accent, Tone.HARM: self.harm}
        return tones.get(tone, self.text)

    def of_ink(self, ink: Ink) -> str:
        return str(getattr(self, ink))

    def of_side(self, side: str) -> str:
        return self.of_ink(ink_of_side(side))


_DARK = Colours(
    window="#14171d",
    panel="#1c2028",
    card="#272c36",
    button="#313743",
    field="#14171d",
    line="#3a414f",
    faint="#727c8f",
    quiet="#a0a8b7",
    text="#e9ecf2",
    accent="#f2b44a",
    accent_fill="#f2b44a",
    on_accent="#1a1405",
    harm="#f0736b",
    good="#6fcb8f",
    party="#62a8ec",
    third_side="#b99af0",
    flesh="#a6aebe",
)
_LIGHT = Colours(
    window="#dfe2e8",
    panel="#fbfbfc",
    card="#edeff3",
    button="#dde1e8",
    field="#ffffff",
    line="#c5cad4",
    faint="#7f8796",
    quiet="#525a69",
    text="#171a21",
    accent="#855200",
    accent_fill="#f5bd5a",
    on_accent="#1a1405",
    harm="#b3281f",
    good="#186b3b",
    party="#175fa8",
    third_side="#6f42c1",
    flesh="#d3d8e2",
)
_THEMES = {"dark": _DARK, "light": _LIGHT}
_current = _DARK


def colours() -> Colours:
    return _current


def blend(start: str | QColor, end: str, share: float) -> QColor:
    first, last = QColor(start), QColor(end)
    return QColor.fromRgbF(
        first.redF() + (last.redF() - first.redF()) * share,
        first.greenF() + (last.greenF() - first.greenF()) * share,
        first.blueF() + (last.blueF() - first.blueF()) * share,
    )


def apply_theme(application: QApplication, name: str) -> None:
    global _current
    _current = theme = _THEMES[name]
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.panel))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText), theme.text),
        ((role.Base,), theme.field),
        ((role.PlaceholderText,), theme.quiet),
        ((role.Highlight, role.Accent), theme.accent_fill),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    application.setStyle("Fusion")
    application.setPalette(palette)
    QDir.setSearchPaths("icons", [str(assets.ROOT / "icons")])
    style = Template((assets.ROOT / "templates" / "style.qss").read_text("utf-8"))
    sized = re.sub(r"(\d+)px", lambda length: f"{px(int(length[1]))}px", style.substitute(theme._asdict()))
    application.setStyleSheet(sized)
