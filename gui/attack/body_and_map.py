"""This module shows the body diagram and the map: as two tabs, or side by side where there is room for both."""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.base.i18n import _
from core.draft.on_map import aims_an_area, moved_in_amendment
from gui.controller import Controller
from gui.style.sizes import px
from gui.widgets.boxes import row
from gui.widgets.button import Button, Chip, option

if TYPE_CHECKING:
    from gui.map.panel import MapPanel

# The body and the map go side by side from this width. A full HD screen is wide enough at its usual text size.
_BOTH_FROM_WIDTH = 820


class BodyAndMap(QWidget):
    """A `BodyAndMap` holds the body diagram and the map panel. The map panel is not built until a fight has a map."""

    # These two signals pass on the map view's signals of the same names.
    menu_wanted = Signal(QPoint, object)
    keyboard_released = Signal()

    def __init__(self, controller: Controller, body: QWidget) -> None:
        super().__init__()
        self._controller, self._body = controller, body
        self.map_if_built: MapPanel | None = None
        self.on_map, self._aiming = True, False
        self._tabs = Button(Chip(""), 26), Button(Chip(""), 26)
        self.switch = QWidget()
        self.switch.setLayout(row(*self._tabs, spacing=2))
        self._layout = row(body, spacing=14)
        self._layout.setStretch(0, 3)
        self.setLayout(self._layout)
        # Showing both must not keep the window from shrinking again.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        controller.view_changed.connect(self._follow)
        self._follow()

    @property
    def map(self) -> "MapPanel":
        if self.map_if_built is None:
            from gui.map.panel import MapPanel

            self.map_if_built = panel = MapPanel(self._controller)
            self._layout.insertWidget(0, panel, 4)
            panel.view.menu_wanted.connect(self.menu_wanted)
            panel.view.keyboard_released.connect(self.keyboard_released)
            for earlier, later in pairwise([self._tabs[-1], *panel.findChildren(Button)]):
                if earlier.window() is later.window():
                    self.setTabOrder(earlier, later)
        return self.map_if_built

    def bring_up(self, *, on_map: bool) -> None:
        self.on_map = on_map
        self._arrange()

    def _follow(self) -> None:
        """Update the layout, and switch to the map when the GM starts to aim an area or to amend a move."""
        view = self._controller.view
        was_aiming, self._aiming = self._aiming, aims_an_area(view) or bool(moved_in_amendment(view))
        self.bring_up(on_map=self.on_map or (self._aiming and not was_aiming))

    def _arrange(self) -> None:
        has_map = self._controller.view.state.fight.map is not None
        both = has_map and self.width() >= px(_BOTH_FROM_WIDTH)
        if has_map or self.map_if_built:
            self.map.setVisible(both or (has_map and self.on_map))
        self._body.setVisible(both or not (has_map and self.on_map))
        self.switch.setHidden(both or not has_map)
        for tab, text, on_map in zip(self._tabs, (_("Body"), _("Map")), (False, True), strict=True):
            chip = option(text, partial(self.bring_up, on_map=on_map), chosen=on_map == self.on_map, key="V")
            tab.present(chip._replace(icon="map" if on_map else "body"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
