"""The strip above the panels: the fight's name, undo, and whether all is saved."""

from collections.abc import Sequence

from core.i18n import _
from core.session.log import step_entry
from gui import theme
from gui.desk import Desk
from gui.widgets.boxes import Box, row
from gui.widgets.chips import Button, Chip
from gui.widgets.text import Label, text_width, tooltip


def undo_text(desk: Desk) -> str:
    step = desk.last_step
    return _("Undo: {action}").format(action=step_entry(step).title) if step else _("Undo")


def redo_text(desk: Desk) -> str:
    undone = desk.controller.history.undone
    return _("Redo: {action}").format(action=step_entry(undone[-1]).title) if undone else _("Redo")


class TopBar(Box):
    def __init__(self, desk: Desk, tools: Sequence[Chip]) -> None:
        super().__init__("bar")
        self._desk, self._controller = desk, desk.controller
        self.title = Label("", "", 16, bold=True)
        self._session = Label("", theme.colours().quiet, 13)
        self.undo, self.redo = Button(Chip(""), 26), Button(Chip(""), 26)
        self.saved = Label("", "", 13)
        self.saved.setMinimumWidth(text_width(_("Not saved"), self.saved.font()) + 6)
        buttons = [Button(chip, 26) for chip in tools]
        layout = row(self.title, self._session, None, self.undo, self.redo, Label(" "), *buttons, self.saved, spacing=8)
        layout.setContentsMargins(14, 4, 8, 6)
        self.setLayout(layout)
        self._controller.saving_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        desk, controller, colours = self._desk, self._controller, theme.colours()
        state, history = controller.state, controller.history
        self.title.say(state.fight.name)
        self._session.say(f"{state.title} · {state.game.labels.title()}")
        undo = (lambda: desk.attempt(controller.undo)) if history.done else None
        redo = (lambda: desk.attempt(controller.redo)) if history.undone else None
        self.undo.present(Chip(undo_text(desk), undo, key="Ctrl+Z"))
        self.redo.present(Chip(_("Redo"), redo, tip=redo_text(desk), key="Ctrl+Shift+Z"))
        failure = controller.file.failure
        self.saved.say(_("Not saved") if failure else _("Saved"), colours.harm if failure else colours.good)
        self.saved.setToolTip(tooltip(str(failure or controller.file.path)))
