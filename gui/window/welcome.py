"""The page that shows while no session is open."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from core.bodies import VITAL
from core.built_in_bodies import built_in_bodies
from core.game import Game
from core.games.registry import GAMES
from core.i18n import _
from gui import theme
from gui.body.figure import figure_of
from gui.games.registry import GAME_UIS
from gui.widgets.boxes import Box, column, row
from gui.widgets.chips import Button, Chip, Look
from gui.widgets.text import Label
from gui.window.sessions import Sessions

_CARD_WIDTH = 420
_RECENT_SHOWN = 4


class WelcomePage(QWidget):
    def __init__(
        self, sessions: Sessions, recent: Mapping[Path, str], run: Callable[[Callable[[], object]], None]
    ) -> None:
        super().__init__()
        self._sessions, self._run = sessions, run
        cards = row(*map(self._card, GAMES.values()), spacing=16)
        openers = [
            Button(Chip(label, partial(run, partial(sessions.open, path))))
            for path, label in list(recent.items())[:_RECENT_SHOWN]
        ]
        browse = Button(Chip(_("Open…"), partial(run, sessions.choose_and_open), Look.OFFERED, key="Ctrl+O"))
        earlier = row(*([Label(_("Recent:"), "quiet")] if openers else []), *openers, browse, None)
        title = Label("Kyusho  急所", "text", 38, bold=True)
        tagline = Label(_("Click a target, see where the blow lands, and print the evening."), "quiet", 16)
        page = Box("page", column(title, tagline, cards, earlier, spacing=16))
        page.setFixedWidth(2 * _CARD_WIDTH + 16)
        self.setLayout(column(None, row(None, page, None), None))
        self.setFocusProxy(self.findChildren(Button)[0])

    def _picture(self, game: Game) -> QLabel:
        body, colours = built_in_bodies()[GAME_UIS[game.id].cover_body], theme.colours()
        picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        picture.setFixedHeight(220)
        if figure := figure_of(body, QSize(_CARD_WIDTH - 80, 210), self.devicePixelRatioF()):
            tints = {body.locations[1].id: QColor(colours.accent_fill), VITAL: QColor(colours.harm)}
            picture.setPixmap(QPixmap.fromImage(figure.image(tints, QColor(colours.flesh))))
        return picture

    def _card(self, game: Game) -> Box:
        def button(text: str, start: Callable[[Game], None], look: Look) -> Button:
            made = Button(Chip(text, partial(self._run, partial(start, game)), look), 38, prominent=True)
            made.setAccessibleDescription(game.labels.title())
            return made

        blurb = Label(GAME_UIS[game.id].blurb(), "quiet", wrap=True)
        sample = button(_("Try the sample"), self._sessions.begin_sample, Look.CHOSEN)
        buttons = row(sample, button(_("New session"), self._sessions.begin_empty, Look.PLAIN))
        name = Label(game.labels.title(), "text", 22, bold=True)
        return Box("panel", column(self._picture(game), name, blurb, None, buttons, spacing=10, margin=20))
