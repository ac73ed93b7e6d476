"""This module defines `Scene`: a fight with its house rules and body plans, which is all that a game's rules see.

The scene also works out who is still fighting.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Generic, Self, TypedDict, TypeVar, Unpack

from msgspec import Struct

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.base.values import replace
from core.grid.maps import Map
from core.grid.sets import Square
from core.model.bodies import BodyPlan
from core.model.cues import CueAnswer, CueOf
from core.model.fight import (
    AnyCombatant,
    Combatant,
    Fight,
    RoundState,
    RoundT,
    SheetT,
    Stage,
    StatusT,
    Withdrawal,
    by_mob,
)
from core.model.figures import Appearance, appearance_of
from core.model.sheets import HouseRules, Sheet, party_first
from core.model.statuses import Status, after_damage, with_status, without_status

RulesT = TypeVar("RulesT", bound=HouseRules, covariant=True)


class Fate(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    SURRENDERED = "surrendered"
    FLED = "fled"
    WAITING = "waiting"


class _FightChanges(TypedDict, Generic[SheetT, StatusT, RoundT], total=False):
    round_state: RoundT
    stage: Stage
    combatants: Mapping[int, Combatant[SheetT, StatusT]]
    round: int
    acting: int | None
    acted: tuple[int, ...]
    cued_to_act: tuple[int, ...]
    cues: tuple[CueOf[StatusT], ...]
    cue_answers: dict[str, CueAnswer]
    retired_names: tuple[str, ...]
    absent: tuple[int, ...]
    map: Map | None
    places: dict[int, Square]
    moved: dict[int, int]


class _CombatantChanges(TypedDict, Generic[SheetT, StatusT], total=False):
    sheet: SheetT
    hidden: bool
    statuses: tuple[StatusT, ...]
    withdrawn: Withdrawal | None
    down_overruled: bool | None
    mob: str | None
    stays_in_party: bool
    loyal_sheet: None
    in_a_duel: bool
    is_reinforcement: bool


class Scene(Struct, Generic[SheetT, StatusT, RoundT, RulesT], frozen=True):
    """A `Scene` is one fight together with the session's house rules and body plans."""

    fight: Fight[SheetT, StatusT, RoundT]
    rules: RulesT
    bodies: Mapping[str, BodyPlan]

    def __getitem__(self, who: int) -> Combatant[SheetT, StatusT]:
        try:
            return self.fight.combatants[who]
        except KeyError:
            raise InputError(_("That combatant is not in this fight.")) from None

    def __contains__(self, who: int | None) -> bool:
        return who in self.fight.combatants

    @property
    def combatants(self) -> Iterable[Combatant[SheetT, StatusT]]:
        return self.fight.combatants.values()

    def body(self, who: int) -> BodyPlan:
        return self.bodies[self[who].sheet.body]

    def _down_by_rules(self, sheet: Sheet) -> bool:
        return sheet.is_down(self.rules, self.bodies[sheet.body])

    def _is_fighting(self, combatant: Combatant[SheetT, StatusT]) -> bool:
        if combatant.withdrawn or combatant.down_overruled is not None:
            return not (combatant.withdrawn or combatant.down_overruled)
        return not combatant.sheet.is_down(self.rules, self.bodies[combatant.sheet.body])

    def fighting(self, who: int) -> bool:
        return self._is_fighting(self[who])

    def fate(self, who: int) -> Fate:
        combatant = self[who]
        if self._is_fighting(combatant):
            return Fate.FIGHTING
        return Fate(combatant.withdrawn) if combatant.withdrawn else Fate.DOWN

    def appearance(self, combatant: AnyCombatant) -> Appearance:
        """Return the `Appearance` of a combatant: their body plan, figure, portrait, name and whether they are down.

        `combatant` may be the GM's version or the players' version.
        """
        down = self.fate(combatant.id) is Fate.DOWN
        return appearance_of(combatant.sheet, self.bodies[combatant.sheet.body], down=down)

    def stopped_by(self, who: int) -> StatusT | None:
        """Return the status that keeps a combatant from acting, or None if no status does."""
        for status in self[who].statuses:
            if status.stops_acting:
                return status
        return None

    def able(self, who: int) -> bool:
        combatant = self[who]
        return self._is_fighting(combatant) and not (combatant.statuses and self.stopped_by(who))

    def lethal_damage(self, who: int, by_the_rules: Number | None) -> Number | None:
        """Return the least damage that leaves a combatant down, given the amount that the rules alone would need.

        The result is 0 for a combatant who is already down, and None if no damage can drop the combatant, as when they
        have fled or surrendered. Someone who waits to come in can be dropped, and then comes in down.
        """
        if self.fate(who) is Fate.DOWN:
            return 0
        return by_the_rules if self.fighting(who) or self[who].is_waiting else None

    def foes_of(self, who: int) -> list[int]:
        """Return the ids of the combatants who are still fighting on any side other than this combatant's."""
        side = self[who].sheet.side
        return [each.id for each in self.combatants if each.sheet.side != side and self._is_fighting(each)]

    def mob_of(self, who: int) -> list[int]:
        """Return the ids of all the members of a combatant's mob, even the fallen, or their own id if in no mob."""
        mob, side = self[who].mob, self[who].side
        return [each.id for each in self.combatants if each.mob == mob and each.sheet.side == side] if mob else [who]

    def by_mob(self, who: Iterable[int]) -> list[list[int]]:
        return [[each.id for each in group] for group in by_mob(map(self.__getitem__, who))]

    def has_the_turn(self, who: int) -> bool:
        """Tell whether it is a combatant's turn. The members of a mob share one turn."""
        if who == self.fight.acting:
            return True
        acting, other = self.fight.combatants.get(self.fight.acting or 0), self[who]
        return bool(acting and acting.mob and (acting.mob, acting.side) == (other.mob, other.side))

    def sides_fighting(self) -> list[str]:
        return party_first([each.sheet.side for each in self.combatants if self._is_fighting(each)])

    @property
    def is_contested(self) -> bool:
        """Tell whether at least two sides are still fighting."""
        first = None
        for each in self.fight.combatants.values():
            if each.sheet.side != first and self._is_fighting(each):
                if first is not None:
                    return True
                first = each.sheet.side
        return False

    def with_fight(self, **changes: Unpack[_FightChanges[SheetT, StatusT, RoundT]]) -> Self:
        return replace(self, fight=replace(self.fight, **changes))

    def with_combatant(self, who: int, **changes: Unpack[_CombatantChanges[SheetT, StatusT]]) -> Self:
        combatants = {**self.fight.combatants, who: replace(self[who], **changes)}
        return replace(self, fight=replace(self.fight, combatants=combatants))

    def down_overruled_after_edit(self, combatant: AnyCombatant, sheet: Sheet) -> bool | None:
        """Return what the GM's decision that a combatant is down (True) or up (False) becomes when their sheet changes.

        Such a decision goes against the rules, and covers only the harm so far. It lapses to None when the rules come
        to agree with it, or when new harm drops the combatant.
        """
        overruled, before = combatant.down_overruled, combatant.sheet
        if overruled is None or overruled in (self._down_by_rules(before), self._down_by_rules(sheet)):
            return None
        dropped_again = not overruled and sheet.is_dropped_since(before, self.rules, self.bodies[sheet.body])
        return None if dropped_again else overruled

    # The type errors here are ignored because a game's scene is passed as `AnyScene`, and callers hand back only the
    # sheets and statuses of that same game.
    def with_sheet(self, who: int, sheet: SheetT) -> Self:  # type: ignore[misc]
        before = self[who]
        after = replace(before, sheet=sheet, down_overruled=self.down_overruled_after_edit(before, sheet))
        return replace(self, fight=replace(self.fight, combatants={**self.fight.combatants, who: after}))

    def with_status(self, who: int, status: StatusT) -> Self:  # type: ignore[misc]
        return self.with_combatant(who, statuses=with_status(self[who].statuses, status))

    def without_status(self, who: int, name: str) -> Self:
        return self.with_combatant(who, statuses=without_status(self[who].statuses, name))

    def after_damage_to(self, who: int) -> Self:
        """Return the scene without a combatant's statuses that end when they are hurt, or this scene if none does."""
        statuses = after_damage(self[who].statuses)
        return self if statuses is self[who].statuses else self.with_combatant(who, statuses=statuses)

    def with_brought_in(self, who: int) -> Self:
        """Return the scene in which a combatant has stopped waiting, and is in the players' view.

        Someone who stops waiting before the fight starts is no longer a reinforcement, so will not wait in its copy.
        """
        is_reinforcement = self.fight.stage is not Stage.PREPARED
        return self.with_combatant(who, withdrawn=None, hidden=False, is_reinforcement=is_reinforcement)

    def with_fate(self, who: int, fate: Fate) -> Self:
        if fate is Fate.WAITING:
            if self[who].in_party:
                raise InputError(_("{name} is in the party, and cannot wait to come in.").format(name=self[who].name))
            waiting = self.with_combatant(who, withdrawn=Withdrawal.WAITING, hidden=True, is_reinforcement=True)
            return waiting.with_fight(acting=None) if self.fight.acting == who else waiting
        if fate in (Fate.SURRENDERED, Fate.FLED):
            return self.with_combatant(who, withdrawn=Withdrawal(fate), down_overruled=None)
        down = fate is Fate.DOWN
        overruled = None if down == self._down_by_rules(self[who].sheet) else down
        return self.with_combatant(who, withdrawn=None, down_overruled=overruled)

    def having_acted(self, who: int) -> Self:
        """Return the scene with a combatant's turn marked as used. Acting out of turn does not use up the turn."""
        if who in self.fight.acted or not self.has_the_turn(who):
            return self
        return self.with_fight(acted=(*self.fight.acted, who))


AnyScene = Scene[Sheet, Status, RoundState, HouseRules]
SceneT = TypeVar("SceneT", bound=AnyScene)
