"""This module has the widget that lists the order of turns, with one line for each combatant or whole mob."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QResizeEvent

from core.base.i18n import _, listed
from core.draft import transitions
from core.model.fight import Stage
from core.model.scene import Fate
from core.session import rounds
from core.session.commands.turns import GiveTurn
from core.session.state import SessionState
from core.wording.phrases import fate_label, names_by_mob
from gui.controller import Controller
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.rows import RowList
from gui.widgets.text import RIGHT, draw_fitted

_ROW_HEIGHT = 22
_FEWEST_ROWS = 2
_MOST_ROWS = 10


class Turn(NamedTuple):
    # `members` has the id of a lone combatant, or the ids of a mob with the member who would get the turn first.
    members: list[int]
    name: str
    side: str
    note: str
    acting: bool
    # `waiting` is true if the first member is able to act and has not acted yet.
    waiting: bool


def turns_of(state: SessionState) -> list[Turn]:
    game, scene, fight = state.game, state.scene, state.fight
    running = fight.stage is Stage.RUNNING
    following, initiative = rounds.next_up(game, scene) if running else None, game.labels.initiative(scene)
    turns = []
    for members in scene.by_mob(game.turns.order(scene)):
        rolled = initiative.get(members[0], "")
        members.sort(key=lambda who: (not scene.fighting(who), not scene.able(who), who in fight.acted))
        who, fighting = members[0], [scene[each] for each in members if scene.fighting(each)]
        acting, done = running and fight.acting in members, running and who in fight.acted
        fate, stopped = scene.fate(who), scene.stopped_by(who)
        notes = [
            _("hidden") if all(each.hidden and not each.is_waiting for each in fighting or [scene[who]]) else "",
            "" if fate is Fate.FIGHTING else fate_label(fate),
            _("cannot act: {status}").format(status=stopped.name) if stopped and fate is Fate.FIGHTING else "",
            _("acting") if acting else _("next") if following in members else _("done") if done else "",
            rolled,
        ]
        name, note = names_by_mob(fighting or map(scene.__getitem__, members)), " · ".join(filter(None, notes))
        turns.append(Turn(members, name, scene[who].side, note, acting, scene.able(who) and not done))
    return turns


class TurnList(RowList[Turn]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Order of turns"), _ROW_HEIGHT, _("The order of turns appears here."))
        self._controller = controller
        controller.view_changed.connect(self._keep_ring_on_subject)

    def _keep_ring_on_subject(self) -> None:
        """Move the turn list's focus ring to the selected or shown combatant, whom menu commands would apply to."""
        for who in self._controller.view.subjects[-1:] if self.hasFocus() else ():
            if (at := next((index for index, turn in enumerate(self.rows) if who in turn.members), None)) is not None:
                self.set_current_row(at)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._keep_ring_on_subject()

    def reveal_acting(self) -> None:
        """Scroll the acting combatant's row into view, with the next two rows if there is room."""
        if (at := next((index for index, turn in enumerate(self.rows) if turn.acting), None)) is not None:
            self.reveal(min(at + 2, len(self.rows) - 1))
            self.reveal(at)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal_acting()

    def describe(self, row: Turn) -> str:
        return listed(filter(None, [row.name, row.note]))

    def advise(self, row: Turn) -> str:
        return _("Click to give them the turn.")

    def sizeHint(self) -> QSize:
        return QSize(0, min(max(len(self.rows), _FEWEST_ROWS), _MOST_ROWS) * px(_ROW_HEIGHT) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _FEWEST_ROWS * px(_ROW_HEIGHT) + 2)

    def paint_row(self, painter: QPainter, box: QRect, row: Turn) -> None:
        colours = theme.colours()
        painter.setBrush(QColor(colours.of_side(row.side)))
        painter.drawRoundedRect(QRectF(1, box.top() + px(4), px(4), box.height() - px(8)), 2, 2)
        ink = colours.accent if row.acting else colours.text if row.waiting else colours.quiet
        taken = draw_fitted(painter, box.adjusted(box.width() // 3, 0, -px(4), 0), row.note, ink, sizes.font(12), RIGHT)
        draw_fitted(painter, box.adjusted(px(14), 0, -taken - px(10), 0), row.name, ink, sizes.font(bold=row.acting))

    def visit_row(self, row: Turn) -> None:
        self._controller.change_draft(transitions.pick, row.members[0])

    def activate_row(self, row: Turn) -> None:
        if not row.acting:
            self._controller.attempt(partial(self._controller.do, GiveTurn(row.members[0])))
