"""This module moves combatants on the map who no longer fit where they stand."""

from core.base.values import replace
from core.grid.sets import contains, each_square
from core.model import board
from core.model.actions import Outcome
from core.model.events import Event, Placed, TakenOffMap
from core.model.obstacles import Obstacles
from core.model.scene import AnyScene
from core.session.state import SessionState


def _takes_more_room(before: AnyScene, after: AnyScene, who: int) -> bool:
    """Tell whether a combatant may need room on the map, having joined, grown, been revealed or resumed fighting."""
    now, earlier = after[who], before.fight.combatants.get(who)
    if earlier is None or now.sheet.squares_across > earlier.sheet.squares_across:
        return True
    return (earlier.hidden and not now.hidden) or (after.fighting(who) and not before.fighting(who))


def with_room_for_everyone(earlier: SessionState, state: SessionState) -> Outcome[AnyScene]:
    """Do what `with_room_made` does, for all that a command has changed in the current fight."""
    # A fight that has just been opened is compared with its own state when it was last open.
    fight = earlier.fights.get(state.current) or replace(state.fight, combatants={})
    return with_room_made(replace(earlier.scene, fight=fight), state.scene)


def with_room_made(before: AnyScene, after: AnyScene) -> Outcome[AnyScene]:
    """Move combatants who no longer fit where they stand to the nearest free square, and return the events and scene.

    Only a combatant who has just joined, grown, been revealed or resumed fighting is moved, so combatants whom the GM
    has placed on the same square stay there. A combatant for whom there is no room is taken off the map.
    """
    scene, moved, taken_off = after, list[int](), list[int]()
    for who, (x, y) in after.fight.places.items():
        unchanged = before.fight.combatants.get(who) is after.fight.combatants.get(who)
        if unchanged or not (board.footprint_of(after, who) and _takes_more_room(before, after, who)):
            continue
        free = Obstacles(scene).vacant_for(who) if scene.fighting(who) else board.corners_clear_of(scene, who, ())
        if contains(free, (x, y)):
            continue
        places = {each: corner for each, corner in scene.fight.places.items() if each != who}
        nearest = min(each_square(free), key=lambda corner: (corner[0] - x) ** 2 + (corner[1] - y) ** 2, default=None)
        (moved if nearest else taken_off).append(who)
        scene = scene.with_fight(places={**scene.fight.places, who: nearest} if nearest else places)
    events: list[Event] = [Placed(tuple(moved), displaced=True), TakenOffMap(tuple(taken_off))]
    return Outcome(tuple(event for event in events if event.involved), scene)
