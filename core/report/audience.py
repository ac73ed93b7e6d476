"""What the reader of a summary may see: the GM everything, and the players what they saw at the table."""

from core.fight import Bookkeeping, Combatant, Deed, Event
from core.report.chronicle import Chronicle
from core.session.history import HistoryEntry
from core.session.log import event_entry, is_logged
from core.session.players import blows_as_seen
from core.sheets import PARTY, Sheet
from core.view_models import LogEntry

_DONE_IN_THE_OPEN = {Deed.ROUND_BEGAN, Deed.NOTED, Deed.FATE_SET, Deed.STATUS_BEGAN, Deed.STATUS_ENDED, Deed.RESTED}


class Audience:
    def __init__(self, chronicle: Chronicle, *, players: bool) -> None:
        self.players = players
        self._chronicle = chronicle

    def knows_of(self, combatant: Combatant[Sheet]) -> bool:
        in_plain_sight = combatant.side == PARTY and not combatant.hidden
        return not self.players or in_plain_sight or combatant.id in self._chronicle.revealed

    def knows_numbers_of(self, combatant: Combatant[Sheet]) -> bool:
        return self.knows_of(combatant) and (not self.players or combatant.side == PARTY)

    def entry(self, step: HistoryEntry, event: Event) -> LogEntry | None:
        if not is_logged(event):
            return None
        game, moment = self._chronicle.state.game, step.moment
        entry = event_entry(game, event, moment)
        if not self.players:
            return entry
        involved = [moment.combatant(who) for who in event.involved]
        if not all(map(self.knows_of, involved)):
            return None
        if isinstance(event, Bookkeeping):
            return entry if event.deed in _DONE_IN_THE_OPEN else None
        if blows := list(game.log.blows(event)):
            return LogEntry(entry.title, blows_as_seen(game, blows, moment))
        if game.log.is_override(event) or not involved:
            return None
        return entry if all(map(self.knows_numbers_of, involved)) else LogEntry(entry.title)
