"""This module gives read-only access to a session's history, for the players' screen, posts and summaries.

Those outputs read a `ToldHistory` instead of `History`, so the same code words the GM's version and the players'.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from core.dice.odds import Expectation
from core.model.fight import AnyCombatant, Stage
from core.narration.knowledge import knowledge_by_fight
from core.narration.late_phrases import LatePhrases
from core.narration.timeline import LoggedEntry, LoggedEvent, logged_entry
from core.session.history import History
from core.session.state import SessionState
from core.wording.event_facts import Blow


class MeasuredBlow(NamedTuple):
    """A `MeasuredBlow` is a strike with its true damage, and with what was to be expected of it if that is known."""

    blow: Blow
    expected: Expectation | None


class ToldHistory:
    """A `ToldHistory` is the GM's read-only, complete view of the history. `PlayersHistory` is the players' version."""

    for_players = False

    def __init__(self, history: History) -> None:
        self._history = history
        self._knowledge_of = knowledge_by_fight(history)
        self._late_phrases = LatePhrases(history)

    @property
    def state(self) -> SessionState:
        return self._history.state

    def round_resumed_in(self, fight_id: int) -> int:
        """Return the round in which a fight stood when it came from the last session, or 0 if it began in this one."""
        fight = self._history.start.fights.get(fight_id)
        return fight.round if fight else 0

    def party_at_the_start(self) -> list[AnyCombatant]:
        return self._history.start.party

    def entries(self, since: int = 0) -> Iterator[LoggedEntry]:
        done = self._history.done
        return (self._late_phrases.applied_to(logged_entry(done[index])) for index in range(since, len(done)))

    def entry(self, index: int) -> LoggedEntry:
        return next(self.entries(index))

    def entries_of_fight(self, fight_id: int) -> Iterator[LoggedEntry]:
        indices = [entry.index for entry in self._history.done if entry.fight_id == fight_id]
        within = takewhile(lambda each: each.entry_index <= indices[-1], self.entries(indices[0])) if indices else ()
        return (each for each in within if each.fight_id == fight_id)

    def latest_entries(self) -> Iterator[LoggedEntry]:
        """Yield the current fight's entries, the latest first."""
        return (self.entry(each.index) for each in self._history.this_fight())

    def fight_name(self, fight_id: int) -> str | None:
        """Return a fight's name as it is now, or None if the fight has been removed."""
        fight = self._history.state.fights.get(fight_id)
        return fight.name if fight else None

    def stage_of(self, fight_id: int) -> Stage:
        """Return the stage that a fight has reached.

        A removed fight counts as prepared, since only a prepared fight can be removed.
        """
        fight = self._history.state.fights.get(fight_id)
        return fight.stage if fight else Stage.PREPARED

    def knows_numbers_of(self, combatant: AnyCombatant) -> bool:
        """Return whether the reader may know a combatant's statistics and exact health."""
        return not self.for_players or combatant.in_party

    def measured_blows(self, logged: LoggedEvent) -> list[MeasuredBlow]:
        """Return those of an event's strikes whose damage and odds the reader may know."""
        expected = logged.game.rules.expectations(logged.moment.before, logged.event)
        return [MeasuredBlow(*each) for each in zip(logged.facts.blows, expected, strict=True)]

    def is_in_view(self, logged: LoggedEntry, combatant: AnyCombatant) -> bool:
        """Return whether the players could see a combatant at the time of an entry."""
        return self._knowledge_of(logged.fight_id).sees(logged.entry_index, logged.after.fight.stage, combatant)
