"""This module pairs each event of the history with the fight just before and after it, ready to be put into words."""

from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from core.games.api.game import Game
from core.model.events import (
    CameIn,
    CueAnswered,
    Event,
    FateSet,
    MobAttacked,
    Removed,
    SharedEvent,
    StatusBegan,
    StatusEnded,
    TurnSkipped,
)
from core.model.fight import Stage
from core.model.moment import Moment
from core.model.scene import AnyScene
from core.session.history import EventPlace, HistoryEntry
from core.wording.event_facts import EventFacts


class LoggedEvent(NamedTuple):
    """A `LoggedEvent` holds one event with all that is needed to word it, such as the fight before and after it.

    It has no reference to the history's entry, so that code which words the players' version cannot reach the GM's.
    """

    game: Game
    place: EventPlace
    fight_id: int
    # This is the round in which the event's entry began.
    round: int
    event: Event
    moment: Moment

    @property
    def facts(self) -> EventFacts:
        return self.game.narrator.facts(self.event)


class LoggedEntry(NamedTuple):
    """A `LoggedEntry` holds the events of one history entry, ready to be put into words, and the scene after them."""

    entry_index: int
    fight_id: int
    # This is the round in which the entry began.
    round: int
    # This says whether the fight was running before or after the entry. A rest after the fight has ended, or a later
    # look at the fight, is no part of how the fight went.
    is_play: bool
    events: list[LoggedEvent]
    after: AnyScene

    @property
    def is_mob_attack(self) -> bool:
        return bool(self.events) and isinstance(self.events[0].event, MobAttacked)


def _after_step_of_a_cue(entry: HistoryEntry, scene: AnyScene, event: Event) -> AnyScene:
    if not isinstance(event, SharedEvent):
        return entry.after.game.rules.scene_after(scene, event)
    for who in event.who:
        match event:
            case CameIn():
                scene = scene.with_brought_in(who)
            case FateSet():
                scene = scene.with_fate(who, event.fate)
            case StatusBegan() | StatusEnded():
                scene = scene.with_combatant(who, statuses=entry.after.scene[who].statuses)
    return scene


def _moments_of_a_cue(entry: HistoryEntry) -> list[Moment]:
    """Return a `Moment` for each event of a cue, whose steps can be both shared events and the game's own."""
    scenes = accumulate(entry.events, partial(_after_step_of_a_cue, entry), initial=entry.before.scene)
    return [entry.moment._replace(before=before, after=after) for before, after in pairwise(scenes)]


def _before_later_event(whole: Moment, event: Event) -> AnyScene:
    """Return the scene before an event that both games share, and that is not the first of its entry."""
    if isinstance(event, Removed):
        return whole.before
    scene = whole.after
    # A status that has ended is put back, so that a sentence can find its phrase.
    for who in event.who if isinstance(event, StatusEnded | TurnSkipped) else ():
        if who in whole.before and who in scene:
            scene = scene.with_combatant(who, statuses=whole.before[who].statuses)
    return scene


def moments_as_played(entry: HistoryEntry) -> list[Moment]:
    """Return a `Moment` for each event of an entry: the fight just before and just after that event.

    Only a game's own events, such as attacks, can be replayed one by one. An event that both games share spans the
    whole entry if it comes first, and otherwise gets the entry's final scene as both its before and its after. A
    removal always spans the whole entry, since the final scene lacks those whom it names.
    """
    whole, moments = entry.moment, []
    if len(entry.events) == 1:
        return [whole]
    if isinstance(entry.events[0], CueAnswered):
        return _moments_of_a_cue(entry)
    own = [position for position, event in enumerate(entry.events) if not isinstance(event, SharedEvent)]
    scene = whole.before if own else whole.after
    for position, event in enumerate(entry.events):
        if position not in own:
            moments.append(whole._replace(before=_before_later_event(whole, event)) if position else whole)
            continue
        replayable = position != own[-1] and all(who in scene for who in event.involved)
        after = entry.after.game.rules.scene_after(scene, event) if replayable else whole.after
        moments.append(whole._replace(before=scene, after=after))
        scene = after
    return moments


def logged_entry(entry: HistoryEntry) -> LoggedEntry:
    fight_id, earlier, after = entry.fight_id, entry.before.fights.get(entry.fight_id), entry.after.scene
    number = (earlier or after.fight).round
    events = [
        LoggedEvent(entry.after.game, EventPlace(entry.index, position), fight_id, number, event, moment)
        for position, (event, moment) in enumerate(zip(entry.events, moments_as_played(entry), strict=True))
    ]
    is_play = earlier is not None and Stage.RUNNING in (earlier.stage, after.fight.stage)
    return LoggedEntry(entry.index, fight_id, number, is_play, events, after)
