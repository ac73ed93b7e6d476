"""The players' screen, for a TV. It paints what `player_screen` allows and has access to nothing else."""

from math import ceil

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.i18n import _, listed
from core.session.players import Figure, Struck, player_screen
from core.sheets import PARTY
from gui import theme
from gui.body.badges import badge_boxes, paint_badge
from gui.body.figure import figure_of
from gui.controller import Controller
from gui.map.scene import MapScene
from gui.widgets.text import CENTRE, RIGHT, draw_text, text_width
from gui.widgets.verdict_text import TypeSize, draw_verdict

# It is laid out at this height, and scaled to the window's.
_HEIGHT = 720
_MARGIN = 28
_TOP = 110
_MOST_IN_A_COLUMN = 16
_WORDS_HEIGHT = 230
_WORDS_HEIGHT_UNDER_A_MAP = 150
_BADGE_PIXELS = 30
_TYPE_SIZES = (
    TypeSize(36, 25),
    TypeSize(31, 22),
    TypeSize(27, 19),
    TypeSize(23, 17),
    TypeSize(19, 15),
    TypeSize(16, 13),
)


class PlayerView(QWidget):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._controller = controller
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(_("Player view (double-click for full screen)"))
        self.resize(1120, 630)
        self._map = MapScene(self)
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.content = player_screen(self._controller.history)
        if self.content.map:
            self._map.present(self.content.map)
        told = [self.content.verdict.text] if self.content.verdict else []
        self.setAccessibleDescription(
            "\n".join([*told, *(listed([each.name, each.look]) for each in self.content.figures)])
        )
        self.update()

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._switch_full_screen()

    @staticmethod
    def _paint_card(painter: QPainter, box: QRect, figure: Figure) -> None:
        colours = theme.colours()
        painter.setBrush(QColor(colours.card if figure.fighting else colours.panel))
        painter.setPen(QColor(colours.accent) if figure.acting else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(QRectF(box), 10, 10)
        ink = colours.accent if figure.acting else colours.text if figure.fighting else colours.quiet
        name, inner = f"▶ {figure.name}" if figure.acting else figure.name, box.adjusted(14, 0, -14, 0)
        look = listed([figure.look, *figure.statuses])
        fits_a_line = text_width(f"{name} {look}", theme.font(26, bold=True)) <= inner.width()
        if figure.left is not None and box.height() >= 84:
            draw_text(
                painter, QRect(inner.left(), box.top() + 4, inner.width(), 38), name, ink, theme.font(28, bold=True)
            )
            draw_text(
                painter, QRect(inner.left(), box.top() + 40, inner.width(), 28), look, colours.text, theme.font(22)
            )
        elif figure.left is None and box.height() >= 56 and not fits_a_line:
            draw_text(painter, inner.adjusted(0, 2, 0, -24), name, ink, theme.font(24, bold=True))
            draw_text(painter, inner.adjusted(0, inner.height() - 27, 0, -3), look, colours.quiet, theme.font(19))
        else:
            pixels = min(box.height() * 11 // 20, box.width() // 10, 26)
            room = inner.adjusted(inner.width() * 2 // 5, 0, 0, 0)
            taken = draw_text(painter, room, look, colours.quiet, theme.font(pixels * 5 // 6), RIGHT)
            draw_text(painter, inner.adjusted(0, 0, -taken - 8, 0), name, ink, theme.font(pixels, bold=True))
        if figure.left is not None:
            thick = box.height() // 10
            for colour, share in ((colours.window, 1), (colours.party, float(figure.left))):
                painter.fillRect(
                    QRectF(inner.left(), box.bottom() - 2 * thick, inner.width() * share, thick), QColor(colour)
                )

    def _paint_column(self, painter: QPainter, area: QRect, figures: list[Figure], tallest: int) -> None:
        columns = ceil(len(figures) / _MOST_IN_A_COLUMN)
        for index, figure in enumerate(figures):
            width, height = area.width() // columns, min(area.height() // ceil(len(figures) / columns), tallest)
            corner = area.topLeft()
            box = QRect(
                corner.x() + index % columns * width, corner.y() + index // columns * height, width - 4, height - 5
            )
            self._paint_card(painter, box, figure)

    def _paint_body(self, painter: QPainter, box: QRect, struck: Struck, scale: float) -> None:
        colours = theme.colours()
        if figure := figure_of(struck.body, box.size(), scale * self.devicePixelRatioF()):
            tints, corner = (
                dict.fromkeys(struck.badges, QColor(colours.harm)),
                box.center() - QRect(QPoint(), figure.size).center(),
            )
            painter.drawImage(corner, figure.image(tints, QColor(colours.flesh), struck.badges, QColor(colours.text)))
            anchors = {location: point + corner for location, point in figure.anchors.items()}
            pixels = min(_BADGE_PIXELS, box.height() // 9)
            for location, badge in badge_boxes(struck.badges, anchors, theme.font(pixels, bold=True)).items():
                paint_badge(painter, badge, struck.badges[location], pixels)

    def _paint_middle(self, painter: QPainter, area: QRect, scale: float) -> None:
        content = self.content
        height = _WORDS_HEIGHT_UNDER_A_MAP if content.map else _WORDS_HEIGHT
        above = area.adjusted(0, 0, 0, -height - 8)
        body, words = above, area.adjusted(0, above.height() + 8, 0, 0)
        if content.map:
            part = self._map.part_in_play()
            size = part.size().scaled(above.size(), Qt.AspectRatioMode.KeepAspectRatio)
            target = QRectF(above.topLeft(), size)
            target.moveCenter(QRectF(above).center())
            self._map.render(painter, target, part)
            width = height * 3 // 4 if content.struck else 0
            body, words = words.adjusted(0, 0, width - words.width(), 0), words.adjusted(width, 0, 0, 0)
        if content.struck:
            self._paint_body(painter, body, content.struck, scale)
        if content.verdict:
            draw_verdict(
                painter, words if content.struck or content.map else area, content.verdict, _TYPE_SIZES, CENTRE
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, content = theme.colours(), self.content
        scale = min(self.height() / _HEIGHT, self.width() / (1.5 * _HEIGHT))
        page = QRect(0, 0, int(self.width() / scale), int(self.height() / scale)).adjusted(
            _MARGIN, _TOP, -_MARGIN, -_MARGIN
        )
        side = page.width() * (22 if content.map else 30) // 100
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.window))
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            heading = QRect(page.left(), _MARGIN, page.width(), 60)
            title = _("Round {number}").format(number=content.round) if content.round else content.title
            taken = draw_text(painter, heading, title, colours.text, theme.font(44, bold=True))
            turn = _("{name}’s turn").format(name=content.acting) if content.acting else ""
            draw_text(
                painter, heading.adjusted(taken + 30, 0, 0, 0), turn, colours.accent, theme.font(44, bold=True), RIGHT
            )
            party = [each for each in content.figures if each.side == PARTY]
            others = [each for each in content.figures if each.side != PARTY]
            self._paint_column(painter, page.adjusted(0, 0, side - page.width(), 0), party, 104)
            self._paint_column(painter, page.adjusted(page.width() - side, 0, 0, 0), others, 62)
            self._paint_middle(painter, page.adjusted(side + 16, 0, -side - 16, 0), scale)
