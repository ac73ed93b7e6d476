"""The order of turns, with one line for a mob."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from core.fight import Stage
from core.i18n import _, listed
from core.scene import Fate
from core.session import rounds
from core.session.commands.turns import GiveTurn
from core.session.state import SessionState
from core.view_models import fate_label, names_by_mob
from gui import theme
from gui.controller import Controller
from gui.widgets.rows import RowList
from gui.widgets.text import RIGHT, draw_text

ROW_HEIGHT = 22


class Turn(NamedTuple):
    # The one who would get the turn comes first.
    members: list[int]
    name: str
    side: str
    note: str
    acting: bool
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
            _("hidden") if all(each.hidden for each in fighting or [scene[who]]) else "",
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
        super().__init__(_("Order of turns"), ROW_HEIGHT)
        self._controller = controller

    def describe(self, row: Turn) -> str:
        return f"{listed(filter(None, [row.name, row.note]))}\n{_('Click to give them the turn.')}"

    def paint_row(self, painter: QPainter, box: QRect, row: Turn) -> None:
        colours = theme.colours()
        painter.setBrush(QColor(colours.of_side(row.side)))
        painter.drawRoundedRect(QRectF(1, box.top() + 4, 4, box.height() - 8), 2, 2)
        ink = colours.accent if row.acting else colours.text if row.waiting else colours.quiet
        taken = draw_text(painter, box.adjusted(box.width() // 3, 0, -4, 0), row.note, ink, theme.font(12), RIGHT)
        draw_text(painter, box.adjusted(14, 0, -taken - 10, 0), row.name, ink, theme.font(bold=row.acting))

    def press_row(self, row: Turn, box: QRect, event: QMouseEvent) -> None:
        if not row.acting:
            self._controller.attempt(partial(self._controller.do, GiveTurn(row.members[0])))
