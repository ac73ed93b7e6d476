"""Correcting a logged attack or flight without undoing what came after it."""

from core.actions import Action
from core.dice import Steps
from core.errors import InputError
from core.events import (
    Event,
    RoundsStand,
    WouldBeDown,
)
from core.fight import AnyCombatant
from core.i18n import _
from core.scene import AnyScene
from core.session.commands.turns import act
from core.session.history import Change, EventPlace, History
from core.session.replay import Statuses, before_every_amendment_since, overruling_after, sheet_after, statuses_after
from core.sheets import Sheet
from core.values import Value, replace


def can_amend(history: History, place: EventPlace) -> bool:
    if not history.holds(place):
        return False
    entry = history.done[place.entry]
    return entry.fight_id == history.state.current and not entry.amends and entry.events[place.position].amendable


def require_amendable(history: History, place: EventPlace) -> None:
    if not can_amend(history, place):
        raise InputError(_("Only an attack, a grab or a flight in the current fight can be amended."))


def _differing(old: Statuses, new: Statuses) -> list[str]:
    return list(dict.fromkeys(each.name for each in (*old, *new) if (each in old) != (each in new)))


def _revised(now: Statuses, old: Statuses, new: Statuses) -> Statuses:
    """Takes from the `new` replay only where it differs from the `old`, since older files do not record all."""
    if old == new:
        return now
    names, order = _differing(old, new), {each.name: position for position, each in enumerate(new)}
    kept = [*(each for each in now if each.name not in names), *(each for each in new if each.name in names)]
    return tuple(sorted(kept, key=lambda each: order.get(each.name, len(order))))


def _would_be_down(scene: AnyScene, who: int, sheet: Sheet) -> bool:
    return scene.fighting(who) and not scene.with_sheet(who, scene[who].sheet.with_harm_of(sheet)).fighting(who)


def _replay(
    history: History, place: EventPlace, corrected: Event, touched: set[int]
) -> tuple[dict[int, AnyCombatant], list[int]]:
    """Plays all that has been recorded since over those whom the attack `touched`, in either version.

    Gives them as that leaves them, and whoever has acted since but would have been down by then.
    """
    replayed: dict[int, AnyCombatant] = {}
    fallen = []
    for entry, position, standing in history.standing_events(before_every_amendment_since(history, place.entry)):
        replayed |= {who: found for who in touched - replayed.keys() if (found := entry.before.find(who))}
        event = corrected if (entry.index, position) == (place.entry, place.position) else standing
        later = entry.index > place.entry and entry.fight_id == history.state.current
        actor = replayed.get(event.actor) if later and event.actor is not None else None
        if actor and _would_be_down(entry.before.scene, actor.id, actor.sheet):
            fallen.append(actor.id)
        for who, each in replayed.items():
            sheet, statuses = (
                sheet_after(each.sheet, who, entry, event),
                statuses_after(each.statuses, who, entry, event),
            )
            overruled = overruling_after(each, sheet, entry, event)
            replayed[who] = replace(each, sheet=sheet, statuses=statuses, down_overruled=overruled)
    return replayed, list(dict.fromkeys(fallen))


def _since(history: History, place: EventPlace) -> list[Event]:
    """In the current fight."""
    return [
        event
        for entry, position, event in history.standing_events(place.entry)
        if entry.fight_id == history.state.current and (entry.index, position) > (place.entry, place.position)
    ]


class Amend(Value, frozen=True):
    """Judges `action` against the fight as it stood, and leaves everyone as it and all since would have left them."""

    attack: EventPlace
    action: Action

    def run(self, history: History) -> Steps[Change]:
        require_amendable(history, self.attack)
        state = history.state
        (corrected, *_rest), _scene = yield from act(self.action).steps(state.game, history.scene_before(self.attack))
        standing = history.standing(self.attack)
        if type(corrected) is not type(standing):
            raise InputError(_("An action can be amended only to another of its kind."))
        touched = {*standing.involved, *corrected.involved}
        unamended, _fallen = _replay(history, self.attack, standing, touched)
        amended, fallen = _replay(history, self.attack, corrected, touched)
        warnings: list[Event] = [WouldBeDown((who,)) for who in fallen if who in state.scene]
        rounds_passed = state.fight.round > history.done[self.attack.entry].before.fight.round
        for who, replayed in amended.items():
            if (combatant := state.find(who)) is None:
                continue
            sheet = combatant.sheet.with_harm_of(replayed.sheet).fitted(state.bodies[combatant.sheet.body])
            statuses = _revised(combatant.statuses, unamended[who].statuses, replayed.statuses)
            if rounds_passed:
                warnings += (RoundsStand((who,), text=name) for name in _differing(combatant.statuses, statuses))
            if replayed.down_overruled != unamended[who].down_overruled:
                combatant = replace(combatant, down_overruled=replayed.down_overruled)
            state = state.with_combatant(replace(combatant, sheet=sheet, statuses=statuses))
        games_warnings, scene = state.game.performing.amended(
            state.scene, history.scene_before(self.attack), (standing, corrected), _since(history, self.attack)
        )
        return Change((corrected, *warnings, *games_warnings), state.with_scene(scene), self.attack)
