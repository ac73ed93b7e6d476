"""The order of turns, rolled once a fight. The game's page has none, so all of this is our ruling."""

from fractions import Fraction

from core.dice import D20, Die, Steps
from core.fight import Bookkeeping, Deed, Event, Outcome
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules.blow import Face
from core.sheets import Value


class InitiativeRoll(Value, frozen=True):
    who: int
    face: Face
    reflexes: Fraction

    @property
    def total(self) -> Fraction:
        return self.face + self.reflexes


class InitiativeRolled(Event, frozen=True, tag="initiative_rolled"):
    rolls: tuple[InitiativeRoll, ...]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(each.who for each in self.rolls)


class InitiativeDie(Die, frozen=True):
    who: int


def _unplaced(scene: Scene) -> list[int]:
    return [each.id for each in scene.combatants if each.fighting and each.id not in scene.fight.flow.order]


def order(scene: Scene) -> list[int]:
    """Newcomers go last until the next round opens and they roll."""
    placed = (who for who in scene.fight.flow.order if who in scene.fight.combatants)
    return list(dict.fromkeys((*placed, *scene.fight.combatants)))


queue = order


def open_round(scene: Scene) -> Scene:
    return scene.with_round_state(rolling=bool(_unplaced(scene))).with_fight(acted=())


def awaits_dice(scene: Scene) -> bool:
    return scene.fight.flow.rolling and bool(_unplaced(scene))


def roll(scene: Scene) -> Steps[Outcome]:
    rolls = []
    for who in _unplaced(scene):
        face = yield InitiativeDie("initiative", who, D20, who)
        rolls.append(InitiativeRoll(who, face, scene[who].sheet.reflexes))
    totals = scene.fight.flow.initiative | {each.who: each.total for each in rolls}

    def rank(who: int) -> tuple[Fraction, Fraction]:
        return totals[who], scene[who].sheet.reflexes

    # Each is slotted in, not sorted, so that an order which the GM has changed stays as it is.
    placed = [who for who in scene.fight.flow.order if who in scene.fight.combatants]
    for each in rolls:
        slower = (index for index, who in enumerate(placed) if who in totals and rank(who) < rank(each.who))
        placed.insert(next(slower, len(placed)), each.who)
    scene = scene.with_round_state(order=tuple(placed), initiative=totals, rolling=False)
    return Outcome((InitiativeRolled(tuple(rolls)),), scene)


def start_with(scene: Scene, who: int) -> Scene:
    first = (who,) if not scene.fight.flow.order else ()
    return scene.with_round_state(order=tuple(dict.fromkeys((*first, *order(scene)))), rolling=False)


def is_main_phase(scene: Scene) -> bool:
    return True


def next_phase(scene: Scene) -> None:
    """A round has one phase."""


def close_round(scene: Scene) -> Outcome:
    return Outcome((), scene)


def move(scene: Scene, who: int, places: int) -> Outcome:
    """Moves someone later in the order or, below 0, earlier."""
    others = order(scene)
    index = others.index(who)
    others.insert(max(0, index + places), others.pop(index))
    return Outcome((Bookkeeping(Deed.ORDER_CHANGED, (who,)),), scene.with_round_state(order=tuple(others)))
