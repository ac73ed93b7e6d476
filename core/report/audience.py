"""What the reader of a summary may see: the GM everything, and the players what they saw at the table."""

from core import events
from core.events import Event, SharedEvent
from core.fight import AnyCombatant
from core.report.chronicle import Chronicle
from core.session.history import HistoryEntry
from core.session.log import is_logged, word_event
from core.session.players import blows_as_seen
from core.sheets import PARTY
from core.view_models import LogEntry

_DONE_IN_THE_OPEN = (
    events.RoundBegan,
    events.Noted,
    events.FateSet,
    events.StatusBegan,
    events.StatusEnded,
    events.TurnSkipped,
    events.Rested,
)


class Audience:
    def __init__(self, chronicle: Chronicle, *, players: bool) -> None:
        self.players = players
        self._chronicle = chronicle

    def knows_of(self, combatant: AnyCombatant) -> bool:
        in_plain_sight = combatant.side == PARTY and not combatant.hidden
        return not self.players or in_plain_sight or combatant.id in self._chronicle.revealed

    def knows_numbers_of(self, combatant: AnyCombatant) -> bool:
        return self.knows_of(combatant) and (not self.players or combatant.side == PARTY)

    def entry(self, entry: HistoryEntry, event: Event) -> LogEntry | None:
        if not is_logged(event):
            return None
        game, moment = self._chronicle.state.game, entry.moment_of(event)
        worded = word_event(game, event, moment)
        if not self.players:
            return worded
        involved = [moment.combatant(who) for who in event.involved]
        if not all(map(self.knows_of, involved)):
            return None
        if isinstance(event, SharedEvent):
            return worded if isinstance(event, _DONE_IN_THE_OPEN) else None
        if blows := list(game.log.blows(event)):
            return LogEntry(worded.title, blows_as_seen(game, blows, moment))
        if game.log.is_override(event) or not involved:
            return None
        return worded if all(map(self.knows_numbers_of, involved)) else LogEntry(worded.title)
