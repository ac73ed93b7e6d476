"""This module holds the welcome page, which shows while no session is open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from core.base.i18n import _
from core.games.api.game import Game
from core.games.built_in_bodies import built_in_bodies
from core.games.registry import GAMES
from core.model.bodies import VITAL
from core.model.figures import Appearance, built_in_figures
from gui.body.figure import figure_image, skin_of
from gui.games.registry import GAME_UIS
from gui.style import theme
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.menu_items import MenuCommand
from gui.widgets.text import Label
from gui.window.sessions import SessionManager

_CARD_WIDTH = 420


class WelcomePage(QWidget):
    def __init__(
        self,
        sessions: SessionManager,
        recent: Mapping[Path, str],
        switches: Sequence[MenuCommand],
        run: Callable[[Callable[[], object]], None],
    ) -> None:
        """Build the welcome page. Each of the `switches` is an on/off command, offered as a button while it is off."""
        super().__init__()
        self._sessions, self._run = sessions, run
        cards = row(*map(self._card, GAMES.values()), spacing=16)
        openers = ChipBar(30, 1)
        openers.present([Chip(label, partial(sessions.open, path)) for path, label in recent.items()])
        openers.chosen.connect(lambda opening: run(opening))
        browse = Button(Chip(_("Open…"), partial(run, sessions.choose_and_open), Look.OFFERED, key="Ctrl+O"))
        earlier = row(browse, *([Label(_("Recent:"), "quiet")] if recent else []), openers, grows=openers)
        title = Label("Kyusho  急所", "text", 38, bold=True)
        tagline = Label(_("Click a target, see where the blow lands, and print the evening."), "quiet", 16)
        offers = [self._offer(each) for each in switches if each.checked and not each.checked()]
        page = Box("page", column(title, tagline, cards, earlier, row(*offers, None), spacing=16))
        page.setFixedWidth(px(2 * _CARD_WIDTH + 16))
        self.setLayout(column(None, row(None, page, None), None))
        self.setFocusProxy(self.findChildren(Button)[0])

    def _offer(self, switch: MenuCommand) -> Button:
        def switch_on() -> None:
            if switch.checked and not switch.checked():
                switch.run()
            button.hide()

        button = Button(Chip(switch.text, partial(self._run, switch_on), Look.OFFERED), 26)
        return button

    def _picture(self, game: Game) -> QLabel:
        cover, colours = built_in_figures()[GAME_UIS[game.id].cover_figure], theme.colours()
        appearance = Appearance(built_in_bodies()[cover.body], cover)
        picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        picture.setFixedHeight(px(220))
        if figure := figure_image(appearance, QSize(px(_CARD_WIDTH - 60), px(220)), self.devicePixelRatioF()):
            tints = {appearance.body.locations[2].id: QColor(colours.accent_fill), VITAL: QColor(colours.harm)}
            picture.setPixmap(QPixmap.fromImage(figure.image(tints, skin_of(appearance))))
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
