"""The fight on either side of an event, as whoever is told of it may know it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from core.bodies import BodyPlan
from core.fight import AnyCombatant
from core.i18n import listed
from core.scene import AnyScene, Fate
from core.sheets import PARTY

SceneT = TypeVar("SceneT", bound=AnyScene, covariant=True)
# A combatant under the name by which the players know them, or None for one whom they do not see.
Sight = Callable[[AnyCombatant], AnyCombatant | None]


class MomentOf(NamedTuple, Generic[SceneT]):
    before: SceneT
    after: SceneT
    # Members of the party who take no part in the fight.
    away: Mapping[int, AnyCombatant]
    # None for the GM, who sees all.
    sight: Sight | None = None

    def _seen(self, who: int) -> AnyCombatant | None:
        actual = self.after.fight.combatants.get(who) or self.away.get(who) or self.before[who]
        return self.sight(actual) if self.sight else actual

    def unmasked(self, who: int) -> str | None:
        """The alias that they have just lost, if any."""
        return self.before[who].sheet.alias if self.after[who].sheet.alias is None else None

    def sees(self, who: int) -> bool:
        return self._seen(who) is not None

    def shows_numbers_of(self, who: int) -> bool:
        """Even the damage done to an enemy would give away its armour or resistance."""
        return self.sight is None or (self.sees(who) and self.combatant(who).side == PARTY)

    def combatant(self, who: int) -> AnyCombatant:
        """It is a fault to ask after someone who is not seen."""
        seen = self._seen(who)
        assert seen is not None
        return seen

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
