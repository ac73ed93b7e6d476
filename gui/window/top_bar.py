"""This module holds the bar above the panels: the fight's name, undo and redo, the tools, and whether all is saved."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from core.base.i18n import _
from core.narration.log import short_undo_title, undo_title
from core.session.history import Revision
from gui.controller import Controller
from gui.style.sizes import px
from gui.widgets.boxes import Box, row
from gui.widgets.button import Button, Chip
from gui.widgets.text import Label, text_width, tooltip

_SPACING = 6
# The margins and the gaps between the groups take up this width.
_SPARE = 70
_ROOM_FOR_A_TITLE = 200
_ROOM_FOR_UNDO = 240
# The Undo button names its action if the bar can give the button the lesser of these widths.
_LEAST_UNDO_WITH_ACTION, _WIDEST_UNDO = 180, 250
_UNDO_ICON = 32


def undo_text(controller: Controller, title_of: Callable[[Revision], str] = undo_title) -> str:
    steps = controller.history.undo_steps
    return _("Undo: {action}").format(action=title_of(steps[-1])) if steps else _("Undo")


def redo_text(controller: Controller) -> str:
    steps = controller.history.redo_steps
    return _("Redo: {action}").format(action=undo_title(steps[-1])) if steps else _("Redo")


class TopBar(Box):
    """The `TopBar` is the strip of names and buttons above the panels.

    As the window narrows, the tools keep only their icons, the session's name is hidden, and then the Undo button stops
    naming the action that it would undo.
    """

    def __init__(self, controller: Controller, tools: Sequence[Chip], campaign_tools: Sequence[Chip]) -> None:
        """Build the bar. The `campaign_tools` stay out of sight until the session has an earlier evening."""
        super().__init__("bar")
        self._controller, self._undo_chip, self._room_for_action = controller, Chip(""), 0
        self.title = Label("", "text", 16, bold=True)
        self._session = Label("", "quiet", 13)
        self.undo, self.redo = Button(Chip(""), 26), Button(Chip("", icon="redo"), 26)
        self.redo.setFixedWidth(self.redo.minimumSizeHint().width())
        self.saved = Label("", "text", 13)
        self.saved.setFixedWidth(text_width(_("Not saved"), self.saved.font()) + px(6))
        self._usual_tools = [Button(chip, 26) for chip in tools]
        self._campaign_tools = [Button(chip, 26) for chip in campaign_tools]
        layout = row(
            self.title,
            self._session,
            None,
            self.undo,
            self.redo,
            Label(" "),
            *self._usual_tools,
            *self._campaign_tools,
            self.saved,
            spacing=_SPACING,
        )
        layout.setContentsMargins(px(14), px(3), px(4), px(5))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._controller.saving_changed.connect(self.refresh)
        self._controller.campaign_changed.connect(self._fit)
        self.refresh()

    def refresh(self) -> None:
        controller = self._controller
        state, history = controller.state, controller.history
        names = state.fight.name, f"{state.title} · {state.game.labels.title()}"
        is_renamed = names != (self.title.text(), self._session.text())
        self.title.say(names[0])
        self._session.say(names[1])
        undo = (lambda: controller.attempt(controller.undo)) if history.undo_steps else None
        redo = (lambda: controller.attempt(controller.redo)) if history.redo_steps else None
        self._undo_chip = Chip(undo_text(controller), undo, key="Ctrl+Z", icon="undo")
        self.redo.present(Chip(_("Redo"), redo, tip=redo_text(controller), key="Ctrl+Shift+Z", icon="redo"))
        failure = controller.file.failure
        self.saved.say(_("Not saved") if failure else _("Saved"), "harm" if failure else "good")
        self.saved.setToolTip(tooltip(str(failure or controller.file.path)))
        if is_renamed:
            self._fit()
        else:
            self._present_undo()

    def _present_undo(self) -> None:
        """Show the Undo button with as much of its action's name as the button has room for."""

        def fits(text: str) -> bool:
            return text_width(text, self.undo.font()) <= self._room_for_action - px(_UNDO_ICON)

        if not fits((chip := self._undo_chip).text):
            in_short = undo_text(self._controller, short_undo_title)
            chip = chip._replace(text=in_short if fits(in_short) else _("Undo"), tip=chip.text)
        self.undo.present(chip)

    def _fit(self) -> None:
        """Shorten or hide parts of the top bar to fit its width.

        No button's size depends on the last action, so that none moves during play.
        """
        room = self.width() - px(_SPARE) - self.saved.width() - self.redo.width()
        in_a_campaign = self._controller.file.has_earlier_evenings
        for tool in self._campaign_tools:
            tool.setVisible(in_a_campaign)
        tools = [*self._usual_tools, *(self._campaign_tools if in_a_campaign else ())]
        labelled = sum(each.sizeHint().width() + px(_SPACING) for each in tools)
        with_labels = labelled + px(_ROOM_FOR_A_TITLE + _ROOM_FOR_UNDO) <= room
        for tool in tools:
            tool.setFixedWidth((tool.sizeHint() if with_labels else tool.minimumSizeHint()).width())
            room -= tool.width() + px(_SPACING)
        room -= min(self.title.sizeHint().width(), room // 2)
        self._room_for_action = min(room, px(_WIDEST_UNDO)) if room >= px(_LEAST_UNDO_WITH_ACTION) else 0
        self._present_undo()
        self.undo.setFixedWidth(self._room_for_action or self.undo.full_width)
        self._session.setVisible(self._session.sizeHint().width() <= room - self.undo.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
