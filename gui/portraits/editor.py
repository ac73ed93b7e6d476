"""This module holds the widget that shows a sheet's portrait and lets the GM choose, paste or remove it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.base.codec import Picture, convert
from core.base.i18n import _
from core.model.figures import Appearance
from gui.forms.unsaved_input import note_edit
from gui.portraits.avatar import draw_avatar
from gui.portraits.cropping import CropDialog, choose_portrait
from gui.portraits.pictures import picture_from_mime_data
from gui.style import sizes, theme
from gui.widgets.boxes import column, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.text import Label

_SIDE = 72


class AvatarView(QLabel):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.appearance: Appearance | None = None
        self.setFixedSize(sizes.px(side), sizes.px(side))
        self.setAccessibleName(_("Portrait"))

    def present(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.appearance:
            with QPainter(self) as painter:
                draw_avatar(painter, self.rect().adjusted(2, 2, -2, -2), self.appearance, theme.colours().line)


class PortraitEditor(QWidget):
    changed = Signal()

    def __init__(self, attempt: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._portrait: Picture | None = None
        self.avatar = AvatarView(_SIDE)
        choose = Chip(_("Portrait…"), partial(attempt, partial(choose_portrait, self, self.set_value)), icon="picture")
        paste = Chip(_("Paste"), partial(attempt, self.paste))
        self._remove = Button(Chip("×", partial(self.set_value, None), Look.OFFERED, _("Remove the portrait")), 26)
        hint = Label(_("Or drop a picture here."), "quiet", sizes.SMALL, wrap=True)
        tools = column(
            None, row(Button(choose, 26), Button(paste, 26), self._remove, None, spacing=4), hint, None, spacing=4
        )
        self.setLayout(row(self.avatar, tools, grows=tools))
        self._remove.hide()

    def take(self, data: QMimeData) -> None:
        CropDialog(self, picture_from_mime_data(data), self.set_value).show()

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def value(self) -> Picture | None:
        return self._portrait

    def set_value(self, value: Picture | None) -> None:
        self._portrait = value
        self._remove.setVisible(value is not None)
        self.changed.emit()
        note_edit(self)

    def typed(self) -> str:
        return str(self._portrait or "")

    def retype(self, typed: object) -> None:
        self.set_value(Picture(content) if (content := convert(typed, str)) else None)
