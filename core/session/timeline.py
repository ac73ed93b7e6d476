"""The session as it is told: each event once, as last amended, with the fight just before and after it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.events import Event, MobAttacked, SharedEvent
from core.fight import Stage
from core.game import Game
from core.moment import Moment
from core.scene import AnyScene
from core.session.history import EventPlace, History, HistoryEntry
from core.session.replay import before_every_amendment_since, sheet_after
from core.sheets import Sheet


class Logged(NamedTuple):
    """One event as it is told. It holds no entry of the history, so the players' version of it leads to no secret."""

    game: Game
    place: EventPlace
    fight_id: int
    # The round in which its entry began.
    round: int
    event: Event
    moment: Moment
    amended: bool


class LoggedEntry(NamedTuple):
    entry_index: int
    fight_id: int
    # The round in which it began.
    round: int
    # Resting after a fight has ended, or looking in on it later, is no part of how it went.
    is_play: bool
    # An amendment has only its warnings here, since what it corrects stands in its own place.
    events: list[Logged]
    after: AnyScene

    @property
    def is_mob_attack(self) -> bool:
        return bool(self.events) and isinstance(self.events[0].event, MobAttacked)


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
    game, outdated = history.state.game, _outdated(history)
    sheets: dict[int, Sheet] = {}
    until: dict[int, int] = {}
    for index in range(before_every_amendment_since(history, since), len(history.done)):
        entry, events = history.done[index], []
        fight_id, earlier = entry.fight_id, entry.before.fights.get(entry.fight_id)
        number = (earlier or entry.after.fight).round
        for who, last in outdated.get(index, {}).items():
            if found := entry.before.find(who):
                sheets.setdefault(who, found.sheet)
                until[who] = max(until.get(who, 0), last)
        for position, moment in enumerate(moments_as_played(entry)):
            event = played = entry.events[position]
            if entry.amends and position == 0:
                continue
            if index in outdated and (event := history.standing(EventPlace(index, position))) is not played:
                moment = moment._replace(after=game.performing.scene_after(moment.before, event))
            if sheets:
                before = _with_harm(moment.before, sheets)
                sheets = {who: sheet_after(sheet, who, entry, event) for who, sheet in sheets.items()}
                moment = moment._replace(before=before, after=_with_harm(moment.after, sheets))
            events.append(
                Logged(game, EventPlace(index, position), fight_id, number, event, moment, event is not played)
            )
        after = _with_harm(entry.after.scene, sheets)
        sheets = {who: sheet for who, sheet in sheets.items() if until[who] > index}
        if index >= since:
            is_play = earlier is not None and Stage.RUNNING in (earlier.stage, after.fight.stage)
            yield LoggedEntry(index, fight_id, number, is_play, events, after)


def logged_entry(history: History, index: int) -> LoggedEntry:
    return next(logged_entries(history, index))
