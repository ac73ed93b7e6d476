"""This module holds the players' screen, a window for a TV, which paints only what is made for the players."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.base.i18n import _, listed
from core.draft.players_call import players_call
from core.model.sheets import PARTY
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import PlayerScreen, StruckBody, player_screen
from gui.body.badges import badge_boxes, paint_badge
from gui.body.figure import figure_image, skin_of
from gui.controller import Controller
from gui.map.scene import MapScene
from gui.players.call import paint_call
from gui.players.cards import paint_cards
from gui.players.results import paint_results, results_height
from gui.style import sizes, theme
from gui.widgets.text import CENTRE, RIGHT, draw_fitted
from gui.widgets.verdict_text import TypeSize, draw_verdict

# The players' screen is laid out at this height, or taller in a narrow window, and then scaled to fit the window.
_HEIGHT = 720
_MARGIN = 28
_TOP = 110
_WORDS_HEIGHT = 230
_WORDS_HEIGHT_UNDER_A_MAP = 150
_BADGE_PIXELS = 30
_TYPE_SIZES = [
    TypeSize(headline, text, sizes.drawing_font)
    for headline, text in ((36, 25), (31, 22), (27, 19), (23, 17), (19, 15), (16, 13))
]


class PlayerView(QWidget):
    closing = Signal()
    # This signal carries a key press meant for the GM's window, which lost the focus when this one was opened or moved.
    key_passed_on = Signal(object)

    def __init__(self, controller: Controller) -> None:
        """Create the players' screen as a window with no parent.

        With a parent, the screen would always lie over the GM's window, and leave the TV whenever the GM's window is
        minimised.
        """
        super().__init__()
        self._controller = controller
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(_("Player view (double-click or F11 for full screen)"))
        self.resize(QSize(sizes.px(1120), sizes.px(630)).boundedTo(self.screen().availableSize() * 0.9))
        self._map = MapScene(self)
        controller.changed.connect(self.refresh)
        controller.view_changed.connect(self._refresh_call)
        self.refresh()

    def refresh(self) -> None:
        self._told = PlayersHistory(self._controller.history)
        self.content, self.call = player_screen(self._told), players_call(self._controller.view, self._told)
        if self.content.map:
            self._map.present(self.content.map)
        self._present()

    def _refresh_call(self) -> None:
        if (call := players_call(self._controller.view, self._told)) != self.call:
            self.call = call
            self._present()

    @property
    def _last_result(self) -> PlayerScreen:
        """Return the screen's content, without the last verdict if it could be taken for the awaited action's."""
        is_stale = self.call is not None and not self.call.is_for_round
        return self.content._replace(verdict=None, struck=None, results=None) if is_stale else self.content

    def _present(self) -> None:
        verdict = self._last_result.verdict
        told = [*([self.call.as_post] if self.call else []), *([verdict.text] if verdict else [])]
        cards = (listed([each.name, each.look, *each.statuses]) for each in self.content.cards)
        self.setAccessibleDescription("\n".join([*told, *cards]))
        self.update()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closing.emit()

    def switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.switch_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.switch_full_screen()
        elif event.key() in (Qt.Key.Key_F9, Qt.Key.Key_Escape):
            self.close()
        elif not event.isAutoRepeat():
            self.key_passed_on.emit(event)

    def _paint_body(self, painter: QPainter, box: QRect, struck: StruckBody, scale: float) -> None:
        colours = theme.colours()
        if figure := figure_image(struck.appearance, box.size(), scale * self.devicePixelRatioF()):
            tints, corner = (
                dict.fromkeys(struck.badges, QColor(colours.harm)),
                box.center() - QRect(QPoint(), figure.size).center(),
            )
            painter.drawImage(
                corner, figure.image(tints, skin_of(struck.appearance), struck.badges, QColor(colours.text))
            )
            centres = {location: point + corner for location, point in figure.centres.items()}
            font = sizes.drawing_font(min(_BADGE_PIXELS, box.height() // 9), bold=True)
            for location, badge in badge_boxes(struck.badges, centres, font, QRectF(box)).items():
                paint_badge(painter, badge, struck.badges[location], font)

    def _paint_middle(self, painter: QPainter, area: QRect, scale: float) -> None:
        content = self._last_result
        height = _WORDS_HEIGHT_UNDER_A_MAP if content.map else _WORDS_HEIGHT
        if self.call:
            shares = bool(content.map or content.verdict)
            room = area.adjusted(0, area.height() // 2 * shares, 0, 0)
            area = QRect(
                area.topLeft(), paint_call(painter, room, self.call, at_the_foot=shares).topRight() - QPoint(0, 12)
            )
            height = min(height, area.height() // 2) if content.verdict else 0
        if content.results:
            height = max(height, min(results_height(content.results), area.height() * 3 // 5))
        above = area.adjusted(0, 0, 0, -height - 8)
        body, words = above, area.adjusted(0, above.height() + 8, 0, 0)
        if content.map:
            part = self._map.part_in_play()
            size = part.size().scaled(above.size(), Qt.AspectRatioMode.KeepAspectRatio)
            target = QRectF(above.topLeft(), size)
            target.moveCenter(QRectF(above).center())
            self._map.render(painter, target, part)
            width = height * 3 // 4 if content.struck else 0
            body, words = words.adjusted(0, 0, width - words.width(), 0), words.adjusted(width + 12, 0, 0, 0)
        if content.struck:
            self._paint_body(painter, body, content.struck, scale)
        if content.verdict and content.results:
            paint_results(painter, words if content.map else area, content.verdict.headline, content.results)
        elif content.verdict:
            draw_verdict(
                painter, words if content.struck or content.map else area, content.verdict, _TYPE_SIZES, CENTRE
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, content = theme.colours(), self.content
        scale = min(self.height() / _HEIGHT, self.width() / (1.5 * _HEIGHT))
        page = QRect(0, 0, int(self.width() / scale), int(self.height() / scale)).adjusted(
            _MARGIN, _TOP, -_MARGIN, -_MARGIN
        )
        side = page.width() * (24 if content.map else 29) // 100
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.window))
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            heading = QRect(page.left(), _MARGIN, page.width(), 60)
            title = _("Round {number}").format(number=content.round) if content.round else content.title
            taken = draw_fitted(painter, heading, title, colours.text, sizes.drawing_font(44, bold=True))
            turn = _("{name}’s turn").format(name=content.acting) if content.acting else ""
            draw_fitted(
                painter,
                heading.adjusted(taken + 30, 0, 0, 0),
                turn,
                colours.accent,
                sizes.drawing_font(44, bold=True),
                RIGHT,
            )
            # The left is for those whose health the players know: the party, or the first of two duellists.
            left = next((each.side for each in content.cards if each.left is not None), PARTY)
            party = [each for each in content.cards if each.side == left]
            others = [each for each in content.cards if each.side != left]
            paint_cards(painter, page.adjusted(0, 0, side - page.width(), 0), party, 104)
            paint_cards(painter, page.adjusted(page.width() - side, 0, 0, 0), others, 84)
            self._paint_middle(painter, page.adjusted(side + 16, 0, -side - 16, 0), scale)
