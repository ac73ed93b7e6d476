"""This module decides the order of turns in Combattimenti, which is rolled once a fight.

The game has no initiative of its own, so all of this is Kyusho's ruling.
"""

from fractions import Fraction
from itertools import chain

from core.base.values import replace
from core.dice.steps import D20, Die, Steps
from core.games.combattimenti.actions import MoveInOrder
from core.games.combattimenti.events import InitiativeRoll, InitiativeRolled
from core.games.combattimenti.rules.positions import without_kept_reflex, without_lapsed_holds
from core.games.combattimenti.scene import Outcome, Scene
from core.model.events import OrderChanged


class InitiativeDie(Die, frozen=True):
    """An `InitiativeDie` asks for the initiative d20 of one combatant, or of a whole mob.

    A mob has its turn at the total of the quickest of its `members`.
    """

    who: int
    members: tuple[int, ...]

    @property
    def owner(self) -> int:
        return self.who


def _not_yet_in_order(scene: Scene) -> list[int]:
    """Return the ids of the fighting combatants who are not in the turn order, and have no mob member who is."""
    placed = set(scene.fight.round_state.order)
    mobs = (members for members in scene.by_mob(scene.fight.combatants) if placed.isdisjoint(members))
    return list(filter(scene.fighting, chain(*mobs)))


def order(scene: Scene) -> list[int]:
    """Return the combatants' ids in turn order, with each mob together at the position of its first member.

    Newcomers go last until they roll, which they do when the next round opens.
    """
    placed = (who for who in scene.fight.round_state.order if who in scene.fight.combatants)
    return list(chain(*scene.by_mob(dict.fromkeys((*placed, *scene.fight.combatants)))))


def open_round(scene: Scene) -> Scene:
    """Return the scene at the start of a round, awaiting initiative if anyone has no place in the turn order.

    If the GM named who starts, newcomers do not roll, since there are no totals to compare their rolls with.
    """
    state = scene.fight.round_state
    rolling = bool(_not_yet_in_order(scene)) and bool(state.initiative or not state.order)
    return scene.with_fight(round_state=replace(state, rolling=rolling), acted=())


def awaits_dice(scene: Scene) -> bool:
    return scene.fight.round_state.rolling and bool(_not_yet_in_order(scene))


def _reflexes(scene: Scene, who: int) -> Fraction:
    """Return the reflexes that count for initiative. Gear counts, but not a status, which the order outlasts."""
    return scene[who].sheet.reflexes + scene[who].sheet.gear_modifier("reflexes")


def roll(scene: Scene) -> Steps[Outcome]:
    rolls: list[InitiativeRoll] = []
    for members in scene.by_mob(_not_yet_in_order(scene)):
        quickest = max(members, key=lambda who: _reflexes(scene, who))
        face = yield InitiativeDie("initiative", quickest, D20, quickest, tuple(members))
        rolls += (InitiativeRoll(who, face, _reflexes(scene, who)) for who in members)
    totals = scene.fight.round_state.initiative | {each.who: each.total for each in rolls}
    rank = {who: (total, _reflexes(scene, who)) for who, total in totals.items() if who in scene}

    # New rolls are inserted without sorting, so that an order which the GM has changed stays as it is.
    placed = [who for who in scene.fight.round_state.order if who in scene.fight.combatants]
    for each in rolls:
        slower = (index for index, who in enumerate(placed) if who in rank and rank[who] < rank[each.who])
        placed.insert(next(slower, len(placed)), each.who)
    state = replace(scene.fight.round_state, order=tuple(placed), initiative=totals, rolling=False)
    return Outcome((InitiativeRolled(tuple(rolls)),), scene.with_fight(round_state=state))


def start_with(scene: Scene, who: int) -> Scene:
    first = (who,) if not scene.fight.round_state.order else ()
    placed = tuple(dict.fromkeys((*first, *order(scene))))
    return scene.with_fight(round_state=replace(scene.fight.round_state, order=placed, rolling=False))


def begin_turn(scene: Scene, who: int) -> Scene:
    """Return the scene without the reflex total that a combatant kept from a flight, which lapses on their turn."""
    state = scene.fight.round_state
    return scene.with_fight(round_state=without_kept_reflex(state, who)) if who in state.kept_reflex else scene


def phase_number(scene: Scene) -> int:
    """Return 0 while nobody has the turn, as when initiative is awaited, and 1 during the turns."""
    return 0 if scene.fight.acting is None else 1


def close_round(scene: Scene) -> Outcome:
    return Outcome((), without_lapsed_holds(scene))


def move(scene: Scene, action: MoveInOrder) -> Outcome:
    turns, mob = scene.by_mob(order(scene)), scene.mob_of(scene[action.who].id)
    index = next(index for index, members in enumerate(turns) if action.who in members)
    turns.insert(max(0, index + action.places), turns.pop(index))
    state = replace(scene.fight.round_state, order=tuple(chain(*turns)))
    return Outcome((OrderChanged(tuple(mob)),), scene.with_fight(round_state=state))
