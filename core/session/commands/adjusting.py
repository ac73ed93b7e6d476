"""This module holds the command with which the tuner changes a fight's opponents, as one step that can be undone."""

from collections import defaultdict
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from core.base import limits
from core.base.codec import encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number, require_not_negative, require_positive, whole
from core.base.values import replace
from core.grid.sets import each_square
from core.model import board
from core.model.dials import Adjustment, Dial
from core.model.events import Event, KeptWaiting, Placed, SheetEdited
from core.model.scene import AnyScene, Fate
from core.session.commands.base import PlainCommand
from core.session.commands.combatants import AddCombatants, RemoveCombatants, completed
from core.session.decisions import Change, Command
from core.session.names import stem_of
from core.session.state import SessionState

Copies = tuple[int, ...]


def opponents_by_creature(scene: AnyScene) -> list[Copies]:
    """Return the ids of the party's opponents who have yet to be beaten, with the copies of each creature together."""
    groups: defaultdict[object, list[int]] = defaultdict(list)
    for each in scene.combatants:
        if not each.in_party and (scene.fighting(each.id) or each.is_waiting):
            groups[each.is_waiting, encode(replace(each.sheet.fresh(), name=stem_of(each.name)))].append(each.id)
    return [tuple(ids) for ids in groups.values()]


def reading(state: SessionState, copies: Copies, dial: Dial) -> Number:
    """Return what one of a creature's dials is set to now."""
    scene = state.scene
    return (
        len(copies)
        if dial is Dial.NUMBER
        else state.game.dials.reading(scene[copies[0]].sheet, scene.body(copies[0]), dial)
    )


def _placed_beside(scene: AnyScene, newcomers: Copies, beside: int) -> AnyScene:
    """Return the scene with newcomers on the free squares that are nearest to a combatant, as far as there is room."""
    x, y = scene.fight.places[beside]
    for who in newcomers:
        # A gap left for someone hidden would give them away.
        others = [
            each for each in scene.fight.places if each in scene and (scene[who].hidden or not scene[each].hidden)
        ]
        free = each_square(board.corners_clear_of(scene, who, others))
        if corner := min(free, key=lambda each: (each[0] - x) ** 2 + (each[1] - y) ** 2, default=None):
            scene = scene.with_fight(places={**scene.fight.places, who: corner})
    return scene


def _with_more_copies(state: SessionState, copies: Copies, count: int, first_id: int) -> Change:
    """Add copies of a creature who are hidden, wait, stand and are named in cues as the others are."""
    last = state.scene[copies[-1]]
    events, state = AddCombatants([(last.sheet.fresh(), count)], hidden=last.hidden, first_id=first_id).change(state)
    scene, new = state.scene, events[0].involved
    if last.is_waiting and (not_waiting := tuple(who for who in new if not scene[who].is_waiting)):
        events += (KeptWaiting(not_waiting),)
        for who in not_waiting:
            scene = scene.with_fate(who, Fate.WAITING)
    cues = (
        each.with_members_added(set(copies), new, bringing_in=last.is_waiting, fewest=1) for each in scene.fight.cues
    )
    scene = scene.with_fight(cues=tuple(cues))
    if last.id in scene.fight.places:
        scene = _placed_beside(scene, new, last.id)
        events += (Placed(placed),) if (placed := tuple(who for who in new if who in scene.fight.places)) else ()
    return Change(events, state.with_scene(scene))


def _with_score_set(state: SessionState, adjustment: Adjustment) -> SessionState:
    scene, dials, dial = state.scene, state.game.dials, adjustment.dial
    require_positive(adjustment.value, "")
    value = whole(adjustment.value) if dials.is_whole(dial) else adjustment.value
    for who in adjustment.who:
        if (now := reading(state, (who,), dial)) <= 0:
            raise InputError(_("{name} has no such score to change. Edit the sheet.").format(name=scene[who].name))
        sheet = dials.scaled(scene[who].sheet, scene.body(who), dial, Fraction(value) / now)
        scene = scene.with_sheet(who, completed(state, sheet))
    return state.with_scene(scene)


class AdjustOpponents(PlainCommand, frozen=True, tag="adjust_opponents"):
    """This command sets dials of the current fight's opponents. It refuses to change a member of the party."""

    adjustments: Annotated[tuple[Adjustment, ...], Meta(min_length=1, max_length=len(Dial) * limits.COMBATANTS)]
    # This is the id of the first new combatant. None means the state's next unused id.
    first_id: int | None = None

    def made_explicit(self, state: SessionState, next_id: int) -> Command:
        return replace(self, first_id=self.first_id or next_id)

    def change(self, state: SessionState) -> Change:
        if member := next((who for each in self.adjustments for who in each.who if state.scene[who].in_party), None):
            raise InputError(_("{name} is in the party, which is never tuned.").format(name=state.scene[member].name))
        edited: dict[int, None] = {}
        # The scores come first, so that new copies have them too.
        for each in (each for each in self.adjustments if each.dial is not Dial.NUMBER):
            state, edited = _with_score_set(state, each), edited | dict.fromkeys(each.who)
        events: tuple[Event, ...] = ()
        next_id = self.first_id or state.next_id
        numbers = (each for each in self.adjustments if each.dial is Dial.NUMBER)
        # Removals come first, so that they make room, and no later event names someone who is then removed.
        for each in sorted(numbers, key=lambda each: each.value > len(each.who)):
            require_not_negative(each.value, "")
            if (more := whole(each.value) - len(each.who)) > 0:
                happened, state = _with_more_copies(state, each.who, more, next_id)
                events, next_id = events + happened, next_id + more
            elif more:
                happened, state = RemoveCombatants(each.who[more:]).change(state)
                events += happened
        if still_there := tuple(filter(state.scene.__contains__, edited)):
            events = (SheetEdited(still_there), *events)
        if not events:
            raise InputError(_("That changes nothing."))
        return Change(events, state)
