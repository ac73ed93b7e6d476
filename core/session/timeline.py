"""The session as it is told: each event once, as last amended, with the fight just before and after it."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

from core.events import Event, MobAttacked, SharedEvent
from core.moment import Moment
from core.scene import AnyScene
from core.session.history import EventPlace, History, HistoryEntry
from core.session.replay import before_every_amendment_since, sheet_after
from core.sheets import Sheet


class Logged(NamedTuple):
    entry: HistoryEntry
    position: int
    event: Event
    moment: Moment

    @property
    def place(self) -> EventPlace:
        return EventPlace(self.entry.index, self.position)

    @property
    def amended(self) -> bool:
        return self.event is not self.entry.events[self.position]

    @property
    def round(self) -> int:
        return self.entry.before.fights.get(self.entry.fight_id, self.entry.after.fight).round


class LoggedEntry(NamedTuple):
    entry: HistoryEntry
    # An amendment has only its warnings here, since what it corrects stands in its own place.
    events: list[Logged]
    after: AnyScene

    @property
    def is_a_mobs(self) -> bool:
        return isinstance(self.entry.events[0], MobAttacked)


def moments_as_played(entry: HistoryEntry) -> list[Moment]:
    """Only the game's own events can be told apart in what they did. A shared one that leads has the whole."""
    whole, moments = entry.moment, []
    if len(entry.events) == 1:
        return [whole]
    own = [position for position, event in enumerate(entry.events) if not isinstance(event, SharedEvent)]
    scene = whole.before if own else whole.after
    for position, event in enumerate(entry.events):
        if position not in own:
            moments.append(whole._replace(before=whole.after) if position else whole)
            continue
        replayable = position != own[-1] and all(who in scene for who in event.involved)
        after = entry.after.game.performing.scene_after(scene, event) if replayable else whole.after
        moments.append(whole._replace(before=scene, after=after))
        scene = after
    return moments


def _with_harm(scene: AnyScene, sheets: Mapping[int, Sheet]) -> AnyScene:
    for who, sheet in sheets.items():
        if who in scene:
            scene = scene.with_combatant(who, sheet=scene[who].sheet.with_harm_of(sheet).fitted(scene.body(who)))
    return scene


def _outdated(history: History) -> dict[int, dict[int, int]]:
    """By amended entry: those whom its amendments touch, each with the last entry whose kept state is behind."""
    outdated: dict[int, dict[int, int]] = {}
    for entry in history.amendments:
        place = entry.place(0)
        touched = (*history.done[place.entry].events[place.position].involved, *entry.events[0].involved)
        outdated.setdefault(place.entry, {}).update(dict.fromkeys(touched, entry.index))
    return outdated


def logged_entries(history: History, since: int = 0) -> Iterator[LoggedEntry]:
    """Between an attack and its amendment the kept states are out of date, so the harm in them is replayed."""
    outdated, scene_after = _outdated(history), history.state.game.performing.scene_after
    sheets: dict[int, Sheet] = {}
    until: dict[int, int] = {}
    for index in range(before_every_amendment_since(history, since), len(history.done)):
        entry, events = history.done[index], []
        for who, last in outdated.get(index, {}).items():
            if found := entry.before.find(who):
                sheets.setdefault(who, found.sheet)
                until[who] = max(until.get(who, 0), last)
        for position, moment in enumerate(moments_as_played(entry)):
            event = played = entry.events[position]
            if entry.amends and position == 0:
                continue
            if index in outdated and (event := history.standing(EventPlace(index, position))) is not played:
                moment = moment._replace(after=scene_after(moment.before, event))
            if sheets:
                before = _with_harm(moment.before, sheets)
                sheets = {who: sheet_after(sheet, who, entry, event) for who, sheet in sheets.items()}
                moment = moment._replace(before=before, after=_with_harm(moment.after, sheets))
            events.append(Logged(entry, position, event, moment))
        after = _with_harm(entry.after.scene, sheets)
        sheets = {who: sheet for who, sheet in sheets.items() if until[who] > index}
        if index >= since:
            yield LoggedEntry(entry, events, after)


def logged_entry(history: History, index: int) -> LoggedEntry:
    return next(logged_entries(history, index))


def entries_of_fight(history: History, fight_id: int) -> Iterator[LoggedEntry]:
    indices = [entry.index for entry in history.done if entry.fight_id == fight_id] or [len(history.done)]
    within = takewhile(lambda each: each.entry.index <= indices[-1], logged_entries(history, indices[0]))
    return (each for each in within if each.entry.fight_id == fight_id)
