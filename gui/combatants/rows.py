"""This module builds the rows of the card list: each side's heading, cards and mobs."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from core.base.i18n import _
from core.draft.view import View
from core.model.fight import AnyCombatant, by_mob
from core.model.figures import Appearance
from core.model.scene import Fate
from core.model.sheets import ENEMIES, PARTY
from core.wording.phrases import fate_label
from core.wording.view_models import Health

# A `FoldKey` names a mob's card, which folds: it is the side and the name of the mob.
FoldKey = tuple[str, str | None]


class Card(NamedTuple):
    combatant: AnyCombatant
    appearance: Appearance
    health: Health
    fate: Fate
    acting: bool
    picked: bool
    # `strikes` counts the strikes of a volley, or the members of a mob, that are aimed at this combatant.
    strikes: int
    # `conditions` lists in words the combatant's fate, statuses and the like.
    conditions: Sequence[str]
    indented: bool = False
    # A combatant is reacting if they act during another combatant's turn.
    reacting: bool = False
    # `placing` is true while a volley or a skill is being aimed. A combatant who is only selected is then no target.
    placing: bool = False
    # This says whether the combatant's dice are called. It is None if the card has no switch for that.
    calls_dice: bool | None = None

    @property
    def fighting(self) -> bool:
        return self.fate is Fate.FIGHTING

    @property
    def role(self) -> str:
        if self.strikes or (self.picked and not self.placing):
            return f"×{self.strikes}" if self.strikes else _("target")
        return _("reacting") if self.reacting else _("acting") if self.acting else ""


class MobCard(NamedTuple):
    key: FoldKey
    members: Sequence[Card]
    opened: bool

    @property
    def ids(self) -> list[int]:
        return [each.combatant.id for each in self.members]

    @property
    def strength(self) -> str:
        if all(each.fate is Fate.WAITING for each in self.members):
            return fate_label(Fate.WAITING)
        fighting = sum(each.fighting for each in self.members)
        return _("{fighting} of {members}").format(fighting=fighting, members=len(self.members))


class SideHeading(NamedTuple):
    side: str
    calls_dice: bool


Row = Card | MobCard | SideHeading


def _card(view: View, combatant: AnyCombatant) -> Card:
    who, labels = combatant.id, view.game.labels
    fate, acting = view.now.fate(who), who in view.actors
    picked = view.action.targets if view.any_time and view.action else view.draft.selected
    known_as = view.players_names.get(who, None if combatant.is_open_to_players else combatant.sheet.alias)
    conditions = [
        *([] if fate is Fate.FIGHTING else [fate_label(fate)]),
        *([_("hidden")] if combatant.hidden and not combatant.is_waiting else []),
        *([_("seen as {name}").format(name=known_as)] if known_as else []),
        *labels.marks(view.now, who),
        *(status.name for status in combatant.statuses),
    ]
    called = view.called_dice
    calls_dice = called.of_combatant(combatant)
    return Card(
        combatant,
        view.now.appearance(combatant),
        labels.health(view.now, who),
        fate=fate,
        acting=acting,
        placing=view.placed is not None,
        picked=who in picked and (view.any_time or not acting or view.mob is not None),
        strikes=0 if view.any_time else view.strikes_on.get(who, 0),
        conditions=conditions,
        reacting=acting and view.is_a_reaction,
        calls_dice=calls_dice if calls_dice or (called.is_in_use and combatant.in_party) else None,
    )


def _side_rows(view: View, side: str, opened: Collection[FoldKey]) -> Iterator[Row]:
    """Yield the rows of one side. Nobody's fate changes the rows, so that cards keep their places."""
    for members in by_mob(view.now.fight.members(side)):
        cards, key = [_card(view, each) for each in members], (side, members[0].mob)
        if len(cards) == 1:
            yield cards[0]
            continue
        yield MobCard(key, cards, key in opened)
        yield from (each._replace(indented=True) for each in cards if key in opened)


def card_rows(view: View, opened: Collection[FoldKey]) -> list[Row]:
    """Return the rows of the card list, side after side.

    A fight with only the party has the enemies' heading too, because a click on that heading adds enemies.
    """
    sides = view.now.fight.sides()
    return [
        row
        for side in ([PARTY, ENEMIES] if sides == [PARTY] else sides)
        for row in (SideHeading(side, view.called_dice.of_side(side, view.now)), *_side_rows(view, side, opened))
    ]
