"""This module holds the list that sums up one sheet in each row, for the library and for an import's preview."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from core.base.i18n import _
from core.games.api.game import Game
from core.model.bodies import BodyPlan
from core.model.fight import AnyFight, Combatant, Fight
from core.model.figures import appearance_of
from core.model.scene import Scene
from core.model.sheets import Sheet, side_label
from gui.portraits.avatar import draw_avatar
from gui.style.sizes import px
from gui.widgets.listing import Listing

_AVATAR = 36


def _cells(game: Game, sheet: Sheet, bodies: Mapping[str, BodyPlan], name: str, figures: Sequence[str]) -> list[str]:
    alone: AnyFight = Fight(
        name=sheet.name, round_state=game.round_type(), combatants={0: Combatant(id=0, sheet=sheet)}
    )
    scene, labels = Scene(alone, game.house_rules_type(), bodies), game.labels
    defences = " · ".join([bodies[sheet.body].label, *(figures or labels.defences(scene, 0))])
    attacks = "; ".join(labels.attacks(sheet)) or "–"
    return [name, side_label(sheet.side), labels.health(scene, 0).text, f"{defences}\n{attacks}"]


class SheetRow(NamedTuple):
    sheet: Sheet
    bodies: Mapping[str, BodyPlan]
    name: str
    # These are labelled values from the sheet, as text. If any are given, they replace the sheet's defences in the row.
    figures: Sequence[str] = ()


class _AvatarDelegate(QStyledItemDelegate):
    """An `_AvatarDelegate` draws a row's avatar as the row is painted, so that only portraits in view are decoded."""

    def __init__(self, listing: "SheetListing") -> None:
        super().__init__(listing)
        self._listing = listing
        self._room = QPixmap(listing.iconSize())
        self._room.fill(Qt.GlobalColor.transparent)

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.icon, option.decorationSize = QIcon(self._room), self._room.size()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        sheet, bodies, *_words = self._listing.row_at(index.row())
        box = QRect(option.rect.topLeft(), self._room.size())
        box.translate(px(5), (option.rect.height() - box.height()) // 2)
        draw_avatar(painter, box, appearance_of(sheet, bodies[sheet.body]))


class SheetListing(Listing):
    def __init__(self, name: str, game: Game, when_empty: str = "") -> None:
        super().__init__(name, [_("Name"), _("Side"), _("Condition"), _("Defences and attacks")], when_empty)
        self._game = game
        self.row_at: Callable[[int], SheetRow] = list[SheetRow]().__getitem__
        self.setIconSize(QSize(px(_AVATAR), px(_AVATAR)))
        self.setItemDelegateForColumn(0, _AvatarDelegate(self))

    def present_sheets(self, listed: Sequence[SheetRow], current: int | None = None) -> None:
        self.present_sheets_lazily(len(listed), listed.__getitem__, current)

    def present_sheets_lazily(self, count: int, row_at: Callable[[int], SheetRow], current: int | None) -> None:
        self.row_at = row_at
        self.present_lazily(count, lambda row: _cells(self._game, *row_at(row)), current)
