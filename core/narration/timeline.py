"""The timeline is the session as it is told: each event, with the fight just before and after it."""

from typing import NamedTuple

from core.games.api.game import Game
from core.model.events import Event, MobAttacked, SharedEvent
from core.model.fight import Stage
from core.model.moment import Moment
from core.model.scene import AnyScene
from core.session.history import EventPlace, HistoryEntry
from core.wording.event_facts import EventFacts


class Logged(NamedTuple):
    """One event as it is told. It holds no entry of the history, so the players' version of it leads to no secret."""

    game: Game
    place: EventPlace
    fight_id: int
    # The round in which its entry began.
    round: int
    event: Event
    moment: Moment

    @property
    def facts(self) -> EventFacts:
        return self.game.narrator.facts(self.event)


class LoggedEntry(NamedTuple):
    entry_index: int
    fight_id: int
    # The round in which it began.
    round: int
    # Resting after a fight has ended, or looking in on it later, is no part of how it went.
    is_play: bool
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
        after = entry.after.game.rules.scene_after(scene, event) if replayable else whole.after
        moments.append(whole._replace(before=scene, after=after))
        scene = after
    return moments


def logged_entry(entry: HistoryEntry) -> LoggedEntry:
    fight_id, earlier, after = entry.fight_id, entry.before.fights.get(entry.fight_id), entry.after.scene
    number = (earlier or after.fight).round
    events = [
        Logged(entry.after.game, EventPlace(entry.index, position), fight_id, number, event, moment)
        for position, (event, moment) in enumerate(zip(entry.events, moments_as_played(entry), strict=True))
    ]
    is_play = earlier is not None and Stage.RUNNING in (earlier.stage, after.fight.stage)
    return LoggedEntry(entry.index, fight_id, number, is_play, events, after)
