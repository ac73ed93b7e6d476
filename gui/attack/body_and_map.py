"""The body and the map: two tabs where the fight has a map, and side by side where there is room."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.draft.on_map import aims_an_area
from core.i18n import _
from gui.controller import Controller
from gui.sizes import px
from gui.widgets.boxes import row
from gui.widgets.button import Button, Chip, option

_BOTH_FROM_WIDTH = 860


class BodyAndMap(QWidget):
    def __init__(self, controller: Controller, body: QWidget, map_panel: QWidget) -> None:
        super().__init__()
        self._controller, self._body, self._map = controller, body, map_panel
        self.on_map, self._aiming = True, False
        self._tabs = Button(Chip(""), 26), Button(Chip(""), 26)
        self.switch = QWidget()
        self.switch.setLayout(row(*self._tabs, spacing=2))
        layout = row(map_panel, body, spacing=14)
        layout.setStretch(0, 4)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        # Showing both must not keep the window from shrinking again.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        controller.view_changed.connect(self._follow)
        self._follow()

    def bring_up(self, *, on_map: bool) -> None:
        self.on_map = on_map
        self._arrange()

    def _follow(self) -> None:
        """Taking up an area brings the map up."""
        was_aiming, self._aiming = self._aiming, aims_an_area(self._controller.view)
        self.bring_up(on_map=self.on_map or (self._aiming and not was_aiming))

    def _arrange(self) -> None:
        has_map = self._controller.state.fight.map is not None
        both = has_map and self.width() >= px(_BOTH_FROM_WIDTH)
        self._map.setVisible(both or (has_map and self.on_map))
        self._body.setVisible(both or not (has_map and self.on_map))
        self.switch.setHidden(both or not has_map)
        for tab, text, on_map in zip(self._tabs, (_("Body"), _("Map")), (False, True), strict=True):
            chip = option(text, partial(self.bring_up, on_map=on_map), chosen=on_map == self.on_map, key="V")
            tab.present(chip._replace(icon="map" if on_map else "body"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
