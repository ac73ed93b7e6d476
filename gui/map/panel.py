"""This module holds the map panel: the GM's map, its tool buttons and a line of hints."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.model import board
from core.session.commands.maps import PlaceEveryone
from core.wording.phrases import names_by_mob
from core.wording.view_models import Tone
from gui.controller import Controller
from gui.map.gestures import Aiming, Moving
from gui.map.size_question import ask_map_size
from gui.map.view import MapView
from gui.style import theme
from gui.widgets.boxes import column, on_screen, row
from gui.widgets.button import Button, Chip, Look, toggle
from gui.widgets.fitted_line import FittedLine

# The panel has five buttons. The first three change the map, and are hidden while the map shows a past moment.
_TOOLS, _TOOLS_THAT_EDIT = 5, 3
_INKS: dict[Tone, theme.Ink] = {Tone.HARM: "harm", Tone.NOTABLE: "accent"}


class MapPanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.view = MapView(controller)
        self.hint = FittedLine()
        self._tools = [Button(Chip(""), 22) for _tool in range(_TOOLS)]
        line = row(self.hint, *self._tools, spacing=4, grows=self.hint)
        self.setLayout(column(line, self.view, spacing=0, grows=self.view))
        self.view.presented.connect(self._refresh)

    def _hint(self, unplaced: list[int]) -> str:
        view = self.view
        if view.painting_walls:
            return _("Drag to build or remove walls, or: Space, arrows, Space. Esc ends.")
        if self._controller.view.shows_the_past:
            return _("This is the map as it was then.")
        if unplaced:
            names = names_by_mob(self._controller.view.state.scene[who] for who in unplaced)
            return _("Click a card, then a square, to place: {names}").format(names=names)
        return _("Click a token to target it. Drag it, or press J, to move.")

    def _refresh(self) -> None:
        controller, view = self._controller, self.view
        if (size := controller.view.state.fight.map) is None:
            return
        unplaced = board.off_the_map(controller.view.state.scene)
        if view.preview.text:
            self.hint.say(view.preview.text, _INKS.get(view.preview.tone, "text"))
        else:
            self.hint.say(self._hint(unplaced), "quiet")
        chips = [
            Chip(_("Place everyone"), partial(controller.do, PlaceEveryone()), Look.CHOSEN, key="Shift+P"),
            toggle(_("Walls"), view.switch_wall_tool, on=view.painting_walls, key="Shift+W"),
            Chip(
                f"{size.width} × {size.height}", partial(ask_map_size, controller), Look.OFFERED, _("Size of the map")
            ),
            Chip("−", partial(view.zoom_on_the_actor, -1), Look.OFFERED, _("Zoom out"), "Ctrl+-"),
            Chip("+", partial(view.zoom_on_the_actor, 1), Look.OFFERED, _("Zoom in"), "Ctrl++"),
        ]
        for button, chip in zip(self._tools, chips, strict=True):
            button.present(chip._replace(run=partial(self._run, chip, button)))
        # The hint needs the buttons' room while a token is being moved or an area is being aimed.
        is_past = controller.view.shows_the_past
        for index, button in enumerate(self._tools[1:], 1):
            button.setHidden(isinstance(view.gesture, Moving | Aiming) or (is_past and index < _TOOLS_THAT_EDIT))
        self._tools[0].setVisible(bool(unplaced) and not (view.gesture or view.painting_walls or is_past))

    def _run(self, chip: Chip, button: Button) -> None:
        if chip.run:
            self._controller.attempt(chip.run, on_screen(button))
