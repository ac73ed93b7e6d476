"""This module records whose dice are called: rolled at the table and typed in, and never rolled by Kyusho unasked."""

from core.base.values import Name, Value
from core.dice.steps import Owner
from core.model.fight import AnyCombatant
from core.model.scene import AnyScene
from core.model.sheets import PARTY


class CalledDice(Value, frozen=True, omit_defaults=True):
    """`CalledDice` says, for each side and for single combatants, whether their dice are called or Kyusho rolls them.

    A combatant who is not listed follows their side, and a side that is not listed has its dice rolled.
    """

    sides: dict[Name, bool] = {}
    combatants: dict[int, bool] = {}

    @property
    def is_in_use(self) -> bool:
        return any(self.sides.values()) or any(self.combatants.values())

    def of_combatant(self, combatant: AnyCombatant) -> bool:
        # A character who has changed sides still has a player.
        side = PARTY if combatant.in_party else combatant.side
        return self.combatants.get(combatant.id, self.sides.get(side, False))

    def of_side(self, side: str, scene: AnyScene) -> bool:
        """Return whether a side's initiative die is called, which it is if the side's or all its members' dice are."""
        members = scene.fight.members(side)
        return self.sides.get(side, False) or (bool(members) and all(map(self.of_combatant, members)))

    def of_owner(self, owner: Owner, scene: AnyScene) -> bool:
        if isinstance(owner, str):
            return self.of_side(owner, scene)
        return owner is not None and self.of_combatant(scene[owner])
