"""This module shows a checklist in an empty fight's middle panel: add the party, add enemies, start the fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.model.sheets import ENEMIES, PARTY
from core.session.state import SessionState
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, row
from gui.widgets.button import Button, Chip
from gui.widgets.text import Label

_WIDEST = 560


class AddCallbacks(NamedTuple):
    """An `AddCallbacks` holds a callback for each way to add combatants: by hand, from the library or a roster."""

    to_side: Callable[[str], object]
    from_library: Callable[[], object]
    from_roster: Callable[[], object]


class _Step(Box):
    def __init__(self, number: int, title: str, text: str, chips: Sequence[Chip] = ()) -> None:
        super().__init__("card")
        self._number, self.mark = number, Label("", "quiet", 20, bold=True)
        self.mark.setFixedWidth(px(26))
        words = column(Label(title, "text", 15, bold=True), Label(text, "quiet", 13, wrap=True), spacing=2)
        if chips:
            words.addLayout(row(*(Button(chip, 28) for chip in chips), None, spacing=6, margin=2))
        self.setLayout(row(self.mark, words, margin=10, grows=words))

    def present(self, *, done: bool, next_up: bool) -> None:
        self.mark.say("✓" if done else str(self._number), "good" if done else "accent" if next_up else "quiet")


class FirstSteps(QWidget):
    def __init__(self, adding: AddCallbacks) -> None:
        super().__init__()
        library = Chip(_("Library"), adding.from_library, icon="library")
        party = [
            Chip(_("Add a character"), partial(adding.to_side, PARTY), icon="add"),
            library,
            Chip(_("Import"), adding.from_roster, icon="import"),
        ]
        enemies = [Chip(_("Add an enemy"), partial(adding.to_side, ENEMIES), icon="add"), library]
        self.steps = [
            _Step(1, _("Seat the party"), _("Type a sheet, take an example, or bring a spreadsheet."), party),
            _Step(2, _("Bring on the enemies"), _("In the library, a name and “x6” add six at once."), enemies),
            _Step(3, _("Start the fight"), _("After initiative, click a target’s card and press Enter to attack.")),
        ]
        page = Box("page", column(*self.steps))
        page.setMaximumWidth(px(_WIDEST))
        middle = row(None, page, None, spacing=0)
        middle.setStretch(1, 100)
        self.setLayout(column(None, middle, None, spacing=0))

    def present(self, state: SessionState) -> None:
        sides = state.fight.sides()
        done = [PARTY in sides, any(side != PARTY for side in sides), False]
        for index, step in enumerate(self.steps):
            step.present(done=done[index], next_up=index == done.index(False))
