"""This module defines a moment: the fight before and after an event, as the GM or the players know it."""

from collections.abc import Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from core.base.i18n import listed
from core.model.bodies import BodyPlan
from core.model.fight import AnyCombatant
from core.model.scene import AnyScene, Fate
from core.model.sight import UNSEEN

SceneT = TypeVar("SceneT", bound=AnyScene, covariant=True)


class MomentOf(NamedTuple, Generic[SceneT]):
    before: SceneT
    after: SceneT
    # These combatants can be named but take no part in the fight: absent members of the party and, in the players'
    # history, `UNSEEN`.
    away: Mapping[int, AnyCombatant]
    # This is true in the players' history, where only the party's sheets have their true scores and health.
    for_players: bool = False

    def unmasked(self, who: int) -> str | None:
        """Return the alias (false name) that a combatant had before this event and no longer has, or else None."""
        return self.before[who].sheet.alias if self.after[who].sheet.alias is None else None

    def sees(self, who: int) -> bool:
        return who != UNSEEN

    def shows_numbers_of(self, who: int) -> bool:
        return not self.for_players or self.combatant(who).in_party

    def shows_totals_of(self, who: int, against: int) -> bool:
        """Return whether the reader knows the speed and totals of a combatant who acts against another.

        An enemy in view declares those against the party, as anyone at the table would.
        """
        return self.shows_numbers_of(who) or (self.sees(who) and self.shows_numbers_of(against))

    def combatant(self, who: int) -> AnyCombatant:
        return self.after.fight.combatants.get(who) or self.away.get(who) or self.before[who]

    def name(self, who: int) -> str:
        return self.combatant(who).name

    def names(self, who: Iterable[int]) -> str:
        return listed(self.name(each) for each in who)

    def body(self, who: int) -> BodyPlan:
        return self.after.bodies[self.combatant(who).sheet.body]

    def location(self, who: int, location_id: str) -> str:
        return self.body(who).label_of(location_id)

    def fell(self, who: int) -> bool:
        present = who in self.before and who in self.after
        return present and self.before.fighting(who) and self.after.fate(who) is Fate.DOWN


Moment = MomentOf[AnyScene]
