"""This module derives the players' history: the session's history without what the GM keeps secret.

The players' screen, posts and summary are made from this history alone. Fights, combatants and events are rebuilt from
chosen fields, so a new field in these, or a new kind of event, is secret until it is added. Some values pass whole, and
any new field in them does too: a party member's sheet (but for its notes, alias, cues and temperament), the map, the
house rules and the body plans.
"""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from itertools import chain, takewhile

from core.grid.maps import Route
from core.model import events
from core.model.events import Event, SharedEvent
from core.model.fight import STAGES_WITH_SHARED_NOTES, AnyCombatant, Stage
from core.model.moment import Moment
from core.model.sight import SOMEWHERE
from core.narration.knowledge import START, mentions
from core.narration.known_statuses import KnownStatuses
from core.narration.players_scenes import EventSight, PlayersScenes
from core.narration.timeline import LoggedEntry, LoggedEvent, logged_entry
from core.narration.told_history import MeasuredBlow, ToldHistory
from core.session.history import History
from core.session.names import stem_of
from core.session.state import SessionState, StateOf, fight_name
from core.wording.event_facts import Blow


def _shared_event(event: SharedEvent, moment: Moment, sight: EventSight) -> Event | None:
    """Return the players' version of an event that both games have, or None if the players do not see the event.

    `moment` must already be the players' version.
    """
    seen = tuple(filter(sight.sees, event.who))
    match event:
        case events.RoundBegan():
            return events.RoundBegan(number=event.number)
        case events.FightStarted() | events.FightResumed() | events.FightEnded():
            return type(event)(text=moment.after.fight.name)
        case events.Rested():
            return events.Rested(seen)
        case events.DaysPassed():
            return events.DaysPassed(seen, number=event.number)
        case events.MobAttacked():
            return events.MobAttacked(seen, text="")
        case events.Joined() | events.Revealed() | events.CameIn() if seen:
            return type(event)(seen)
        case events.SheetEdited() if unmasked := [who for who in seen if who in moment.before and moment.unmasked(who)]:
            return events.SheetEdited(tuple(unmasked))
        case events.StatusBegan() | events.StatusEnded() | events.TurnSkipped():
            names = {who: name for who in seen if (name := sight.name_of_existing_status(who, event.text))}
            return type(event)(tuple(names), text=next(iter(names.values()))) if names else None
        case events.Moved() if routes := [each for each in event.routes if sight.sees(each.who)]:
            return events.Moved(routes=tuple(Route(who=each.who, path=each.path, cost=0, allowed=0) for each in routes))
        case events.Noted() if not event.private and seen == event.who:
            # A file from 1.7.0 or before does not mark the notes of a fight's preparation as private.
            is_shared = moment.after.fight.stage in STAGES_WITH_SHARED_NOTES
            return events.Noted(seen, text=event.text, kept=event.kept) if is_shared else None
    return None


def _change_of_fate(event: Event, moment: Moment) -> Event | None:
    """Return a `FateSet` event for the combatants whom `event` made fall, surrender, flee or come back, or None.

    The players see such a change even when they do not see its cause.
    """
    # The moment of any other shared event spans its whole entry, so a fall that a later event caused would come twice.
    if isinstance(event, SharedEvent) and not isinstance(event, events.FateSet | events.SheetEdited):
        return None
    before, after = moment.before, moment.after
    changed = [who for who in event.involved if who in before and who in after and before.fate(who) != after.fate(who)]
    return events.FateSet(tuple(changed), fate=after.fate(changed[0])) if changed else None


class PlayersHistory(ToldHistory):
    """A `PlayersHistory` is the session's history as the players know it, with the GM's secrets left out."""

    for_players = True

    def __init__(self, history: History, *, revealed: Collection[int] = ()) -> None:
        """`revealed` has the ids of the fights whose strikes `measured_blows` gives, with their damage and odds."""
        super().__init__(history)
        self._revealed = revealed
        # A mob's attack is one entry with many events, which are asked for one after another.
        self._gms_entry = lru_cache(1)(lambda index: logged_entry(history.done[index]))
        self._statuses = KnownStatuses(history, self._knowledge_of)
        self._scenes = PlayersScenes(history.state.game, self._knowledge_of, self._statuses, self._title_of)

    def _title_of(self, fight_id: int) -> str:
        """Return the players' title for a fight.

        The title is a number, such as "Fight 2", until the players know everyone in the fight, since any word of the
        true title may be a hint.
        """
        fights = self._history.state.fights
        if self.stage_of(fight_id) is not Stage.PREPARED and not self._knowledge_of(fight_id).secret_names:
            title = fights[fight_id].name
            if not self._names_a_stranger(title, whole=True):
                return title
        return fight_name(list(fights).index(fight_id) + 1 if fight_id in fights else 1)

    def fight_name(self, fight_id: int) -> str:
        return self._scenes.title_of(fight_id)

    @cached_property
    def _every_name(self) -> set[str]:
        """Return the names ("Goblin" for "Goblin 2") of all who are or were in any fight, except the party in view."""
        state = self._history.state
        names = {each.name for fight in state.fights.values() for each in fight.combatants.values()}
        names.update(*(fight.retired_names for fight in state.fights.values()))
        return set(map(stem_of, names)) - {
            stem_of(each.name) for each in state.party if each.is_open_to_players and not each.hidden
        }

    def _names_a_stranger(self, title: str, *, whole: bool) -> bool:
        """Return whether a title names a combatant, of any fight, whose true name the players have yet to learn."""
        named = {name for name in self._every_name if mentions(title, name, whole=whole)}
        for fight_id in self._history.state.fights if named else ():
            if named and self.stage_of(fight_id) is not Stage.PREPARED:
                named -= self._knowledge_of(fight_id).known_stems
        return bool(named)

    @cached_property
    def state(self) -> SessionState:
        """Return the players' version of the session's latest state, which holds the open fight and no other fight."""
        state, index = self._history.state, len(self._history.done) - 1
        scene = self._scenes.scene(index, state.current, state.scene, state.away)
        return StateOf(
            system=state.system,
            title=state.game.labels.title() if self._names_a_stranger(state.title, whole=False) else state.title,
            date=state.date,
            rules=scene.rules,
            bodies=scene.bodies,
            fights={state.current: scene.fight},
            current=state.current,
            next_id=0,
            away=self._scenes.in_view(index, state.current, state.scene, state.away),
        )

    def party_at_the_start(self) -> list[AnyCombatant]:
        start = self._history.start
        seen = self._scenes.in_view(START, start.current, start.scene, {each.id: each for each in start.party})
        return [each for each in seen.values() if each.in_party]

    @cached_property
    def acting(self) -> list[int]:
        """Return the ids of the combatants whom the players see as having the turn.

        While a hidden combatant has the turn, return the last combatants in view who had the turn or, early in a round,
        the first who will. A pause with nobody's turn would tell the players that someone is hidden.
        """
        scene, seen = self._history.state.scene, self.state.scene
        if scene.fight.stage is not Stage.RUNNING or scene.fight.acting is None:
            return []
        fights = chain([scene.fight], (entry.before.fights.get(entry.fight_id) for entry in self._history.this_fight()))
        so_far = takewhile(lambda who: who is not None, (fight and fight.acting for fight in fights))
        to_come = filter(scene.able, self._history.state.game.turns.order(scene))
        for who in chain(so_far, to_come):
            if who and who in scene and (in_view := list(filter(seen.__contains__, scene.mob_of(who)))):
                return list(filter(seen.fighting, in_view)) or in_view
        return []

    def _logged(self, logged: LoggedEvent) -> LoggedEvent | None:
        entry, event = self._history.done[logged.place.entry], logged.event
        moment = self._scenes.moment(entry, logged.moment)
        sight = EventSight(entry, event.actor, logged.moment, moment, self._statuses)
        if isinstance(event, SharedEvent):
            seen = _shared_event(event, moment, sight)
        else:
            seen = logged.game.narrator.players_event(event, sight)
        seen = seen or _change_of_fate(event, moment)
        return logged._replace(event=seen, moment=moment) if seen else None

    def entries(self, since: int = 0) -> Iterator[LoggedEntry]:
        for logged in super().entries(since):
            seen = list(filter(None, map(self._logged, logged.events)))
            if logged.is_mob_attack and not any(each.event.is_action for each in seen):
                del seen[0]
            away = self._history.done[logged.entry_index].after.away
            yield logged._replace(
                events=seen, after=self._scenes.scene(logged.entry_index, logged.fight_id, logged.after, away)
            )

    def measured_blows(self, logged: LoggedEvent) -> list[MeasuredBlow]:
        if logged.fight_id not in self._revealed:
            return []
        seen = {(each.by, each.target) for each in logged.facts.blows}
        measured = super().measured_blows(self._gms_entry(logged.place.entry).events[logged.place.position])
        # Only the numbers pass, since the weapon and the location could give away someone who has an alias.
        return [
            MeasuredBlow(Blow(blow.by, blow.target, "", (), "", blow.location and SOMEWHERE, blow.damage), expected)
            for blow, expected in measured
            if (blow.by, blow.target) in seen
        ]

    def is_in_view(self, logged: LoggedEntry, combatant: AnyCombatant) -> bool:
        """Return True, because the players' entries contain only the combatants whom they saw."""
        return True
