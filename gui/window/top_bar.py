"""The strip above the panels: the fight's name, undo, and whether all is saved."""

from collections.abc import Sequence

from core.i18n import _
from core.session.log import log_entry
from gui.controller import Controller
from gui.widgets.boxes import Box, row
from gui.widgets.chips import Button, Chip
from gui.widgets.text import Label, text_width, tooltip


def undo_text(controller: Controller) -> str:
    done = controller.history.done
    return _("Undo: {action}").format(action=log_entry(done[-1]).title) if done else _("Undo")


def redo_text(controller: Controller) -> str:
    undone = controller.history.undone
    return _("Redo: {action}").format(action=log_entry(undone[-1]).title) if undone else _("Redo")


class TopBar(Box):
    def __init__(self, controller: Controller, tools: Sequence[Chip]) -> None:
        super().__init__("bar")
        self._controller = controller
        self.title = Label("", "text", 16, bold=True)
        self._session = Label("", "quiet", 13)
        self.undo, self.redo = Button(Chip(""), 26), Button(Chip(""), 26)
        self.saved = Label("", "text", 13)
        self.saved.setMinimumWidth(text_width(_("Not saved"), self.saved.font()) + 6)
        buttons = [Button(chip, 26) for chip in tools]
        layout = row(self.title, self._session, None, self.undo, self.redo, Label(" "), *buttons, self.saved, spacing=8)
        layout.setContentsMargins(14, 4, 8, 6)
        self.setLayout(layout)
        self._controller.saving_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        controller = self._controller
        state, history = controller.state, controller.history
        self.title.say(state.fight.name)
        self._session.say(f"{state.title} · {state.game.labels.title()}")
        undo = (lambda: controller.attempt(controller.undo)) if history.done else None
        redo = (lambda: controller.attempt(controller.redo)) if history.undone else None
        self.undo.present(Chip(undo_text(controller), undo, key="Ctrl+Z"))
        self.redo.present(Chip(_("Redo"), redo, tip=redo_text(controller), key="Ctrl+Shift+Z"))
        failure = controller.file.failure
        self.saved.say(_("Not saved") if failure else _("Saved"), "harm" if failure else "good")
        self.saved.setToolTip(tooltip(str(failure or controller.file.path)))
