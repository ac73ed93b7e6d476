"""This module holds the dialog in which the GM chooses the part of a picture that becomes a portrait."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from core.base.codec import Picture
from core.base.i18n import _
from gui.forms.dialog import Dialog
from gui.portraits.pictures import ENDINGS, default_crop, portrait_from, read_picture_file
from gui.style import theme
from gui.widgets.boxes import row
from gui.widgets.button import Look
from gui.widgets.file_dialogs import file_to_open
from gui.widgets.text import Label

# These sizes are for the crop's side, in percent of the largest square that fits the picture.
_SMALLEST = 10
_SIZE_STEP = 5
# An arrow key moves the crop by this share of the picture's shorter side.
_KEY_STEP = 0.04


class CropView(QWidget):
    # This signal carries the number of steps by which the crop should grow. A negative number shrinks the crop.
    size_wanted = Signal(int)

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.image, self.crop = image, default_crop(image)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setAccessibleName(_("Portrait"))

    def _image_to_widget(self) -> QTransform:
        scale = min(self.width() / self.image.width(), self.height() / self.image.height())
        spare = QSizeF(self.size()) - QSizeF(self.image.size()) * scale
        return QTransform(scale, 0, 0, scale, spare.width() / 2, spare.height() / 2)

    def _centre_on(self, point: QPointF) -> None:
        side = self.crop.width()
        left = min(max(point.x() - side / 2, 0), self.image.width() - side)
        self.crop.moveTo(left, min(max(point.y() - side / 2, 0), self.image.height() - side))
        self.update()

    def set_percent(self, percent: int) -> None:
        centre = self.crop.center()
        self.crop.setSize(default_crop(self.image).size() * (percent / 100))
        self._centre_on(centre)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._centre_on(self._image_to_widget().inverted()[0].map(event.position()))

    mouseMoveEvent = mousePressEvent

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turned := event.angleDelta().y():
            self.size_wanted.emit(-1 if turned > 0 else 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        moves: dict[int, tuple[int, int]] = {
            keys.Key_Left: (-1, 0),
            keys.Key_Right: (1, 0),
            keys.Key_Up: (0, -1),
            keys.Key_Down: (0, 1),
        }
        if event.key() in moves:
            self._centre_on(
                self.crop.center() + QPointF(*moves[event.key()]) * default_crop(self.image).width() * _KEY_STEP
            )
        elif event.text() in ("+", "-"):
            self.size_wanted.emit(1 if event.text() == "+" else -1)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, circle = (self._image_to_widget().mapRect(each) for each in (QRectF(self.image.rect()), self.crop))
        outside = QPainterPath()
        outside.addRect(whole)
        outside.addEllipse(circle)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(whole, self.image)
            painter.fillPath(outside, QColor(0, 0, 0, 150))
            painter.setPen(QPen(QColor(theme.colours().accent_fill if self.hasFocus() else "white"), 2))
            painter.drawEllipse(circle.adjusted(1, 1, -1, -1))


class CropDialog(Dialog):
    def __init__(self, parent: QWidget, image: QImage, take: Callable[[Picture], object]) -> None:
        super().__init__(parent, _("Portrait"), 560, 540)
        # The dialog is modal because saving the sheet behind it would close both windows and lose the picture.
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self._take, self.view = take, CropView(image)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(_SMALLEST, 100)
        self.slider.setValue(100)
        self.slider.setSingleStep(_SIZE_STEP)
        self.slider.setAccessibleName(_("Size of the circle"))
        self.slider.valueChanged.connect(self.view.set_percent)
        self.view.size_wanted.connect(lambda steps: self.slider.setValue(self.slider.value() + steps * _SIZE_STEP))
        self.lay_out(
            Label(
                _("Put the circle on the face: drag it, or use the arrow keys. + and − change its size."),
                "quiet",
                13,
                wrap=True,
            ),
            self.view,
            row(Label(_("Size of the circle")), self.slider, grows=self.slider),
            grows=self.view,
            main=self.button(_("Use it"), self._use, Look.CHOSEN),
            draft=True,
        )
        self.view.setFocus()

    def _use(self) -> None:
        self._take(portrait_from(self.view.image, self.view.crop))
        self.accept()


def choose_portrait(parent: QWidget, take: Callable[[Picture], object]) -> None:
    if path := file_to_open(parent, _("Portrait"), f"{_('Pictures')} ({' '.join('*' + each for each in ENDINGS)})"):
        CropDialog(parent, read_picture_file(path), take).show()
