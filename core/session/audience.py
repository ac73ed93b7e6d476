"""Who may know what. The players' screen, posts and the summary all ask here, and nowhere else.

The GM knows everything. The players know:

- of the party, all;
- of anyone else, nothing while they are hidden or their fight is only prepared, nor if they were hidden or removed
  again before they had any part in it;
- of those whom they see, what they did, how they look and what befell them, and no number
  (see `Moment.shows_numbers_of`);
- someone with an alias by that alone, with no portrait, and drawn as the alias suggests, as a plain man or not at all;
- copies by numbers, and mobs by letters, that count only those seen;
- the notes that were written during play, unless the GM kept them private.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from math import inf
from string import ascii_uppercase

from core import events
from core.fight import AnyCombatant, Stage
from core.figures import UNKNOWN
from core.moment import Moment
from core.session.history import History, HistoryEntry
from core.session.names import FEWEST_COPIES, number_of, stem_of
from core.session.timeline import Logged
from core.sheets import PARTY
from core.values import replace

STAGES_IN_THE_OPEN = (Stage.RUNNING, Stage.ENDED)

_COMING_IN = (events.FightStarted, events.Joined, events.Revealed)
_RENAMING = (events.SheetEdited, events.Grouped)
_LETTERED = re.compile(r"(.*) [B-Z]")


def _never_seen(history: History, leaving: HistoryEntry) -> Iterator[tuple[int, range]]:
    """Those whom an entry hid or removed before they had any part in the fight, with the entries since they came."""
    before = leaving.before.scene
    waiting = {
        who
        for who in leaving.events[0].involved
        if who in before and before[who].side != PARTY and before.fighting(who)
    }
    for index in reversed(range(leaving.index)):
        entry = history.done[index]
        if not waiting:
            return
        for event in entry.events if entry.fight_id == leaving.fight_id else ():
            if event.actor is not None:
                waiting -= set(event.involved)
            elif isinstance(event, _COMING_IN):
                came = waiting & set(event.who) if event.who else waiting
                yield from ((who, range(index, leaving.index + 1)) for who in came)
                waiting = waiting - came


class _Seen:
    """Whom the players have seen in one fight, and what they call them."""

    def __init__(self, history: History, fight_id: int) -> None:
        def entries(*kinds: type[events.Event]) -> list[HistoryEntry]:
            found = (entry for entry in history.opening_with(*kinds) if entry.fight_id == fight_id)
            return [entry for entry in found if entry.after.fight.stage is not Stage.PREPARED]

        # An alias that is given late holds from the start. One that is taken away held until then.
        self._aliases = {
            who: alias
            for entry in entries(events.SheetEdited)
            for who in entry.events[0].involved
            if (alias := entry.after.scene[who].sheet.alias) and not entry.before.scene[who].sheet.alias
        }
        self._unmasked = {
            who: entry.index
            for entry in entries(events.SheetEdited)
            for who in entry.events[0].involved
            if entry.before.scene[who].sheet.alias and not entry.after.scene[who].sheet.alias
        }
        self._unseen: defaultdict[int, list[range]] = defaultdict(list)
        for entry in entries(events.Hidden, events.Removed):
            for who, indices in _never_seen(history, entry):
                self._unseen[who].append(indices)
        # In the order in which they came into view.
        self._copies: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._mobs: defaultdict[str, set[int]] = defaultdict(set)
        for entry in entries(*_COMING_IN, *_RENAMING):
            present = entry.after.fight.combatants
            for who in sorted(
                {who for event in entry.events for who in event.involved} if entry.events[0].involved else present
            ):
                if who in present and present[who].side != PARTY and self.sees(entry, present[who]):
                    self._note(self._under_alias(entry, present[who]))
        fight = history.state.fights.get(fight_id)
        names = (
            [*fight.retired_names, *(each.name for each in fight.combatants.values() if not each.sheet.alias)]
            if fight
            else []
        )
        self._namesakes: defaultdict[str, set[str]] = defaultdict(set)
        for name in names:
            self._namesakes[stem_of(name)].add(name)
        # An enemy keeps the number that tells them from a member of the party.
        for member in fight.members(PARTY) if fight else ():
            self._copies.pop(stem_of(member.name), None)

    def _under_alias(self, entry: HistoryEntry, combatant: AnyCombatant) -> AnyCombatant:
        unmasked = entry.index >= self._unmasked.get(combatant.id, inf)
        if (alias := combatant.sheet.alias or (None if unmasked else self._aliases.get(combatant.id))) is None:
            return combatant
        sheet = replace(combatant.sheet, name=alias, alias=None, portrait=None, figure=UNKNOWN)
        return replace(combatant, sheet=sheet, mob=combatant.mob and alias)

    def _note(self, combatant: AnyCombatant) -> None:
        copies = self._copies[stem_of(combatant.name)]
        copies.setdefault(combatant.id, len(copies) + 1)
        if combatant.mob:
            self._mobs[combatant.mob].add(combatant.id)

    def sees(self, entry: HistoryEntry, combatant: AnyCombatant) -> bool:
        if combatant.hidden or combatant.side == PARTY:
            return not combatant.hidden
        glimpsed = any(entry.index in indices for indices in self._unseen.get(combatant.id, ()))
        return entry.after.fight.stage is not Stage.PREPARED and not glimpsed

    def _name(self, combatant: AnyCombatant) -> str:
        stem = stem_of(combatant.name)
        copies = self._copies.get(stem, {})
        if len(copies) > 1 and combatant.id in copies:
            return f"{stem} {copies[combatant.id]}"
        return stem if copies and number_of(combatant.name) and len(self._namesakes[stem]) > 1 else combatant.name

    def _mob(self, mob: str | None) -> str | None:
        def unlettered(name: str) -> str:
            return lettered[1] if (lettered := _LETTERED.fullmatch(name)) else name

        if mob is None or len(self._mobs.get(mob, ())) < FEWEST_COPIES:
            return None
        alike = [
            name
            for name, members in self._mobs.items()
            if unlettered(name) == unlettered(mob) and len(members) >= FEWEST_COPIES
        ]
        place = alike.index(mob)
        return f"{unlettered(mob)} {ascii_uppercase[place]}" if place else unlettered(mob)

    def as_known(self, entry: HistoryEntry, combatant: AnyCombatant) -> AnyCombatant | None:
        if not self.sees(entry, combatant):
            return None
        if combatant.side == PARTY:
            return combatant
        combatant = self._under_alias(entry, combatant)
        return replace(
            combatant, sheet=replace(combatant.sheet, name=self._name(combatant)), mob=self._mob(combatant.mob)
        )


class Audience:
    """For the history as it stands."""

    def __init__(self, history: History, *, players: bool) -> None:
        self.history, self.players = history, players
        self._seen_in = cache(partial(_Seen, history))

    def as_known(self, entry: HistoryEntry | None, combatant: AnyCombatant) -> AnyCombatant | None:
        """Just after that entry, or before the first. None for one who is not seen."""
        if not self.players:
            return combatant
        if entry is None:
            return combatant if combatant.side == PARTY and not combatant.hidden else None
        return self._seen_in(entry.fight_id).as_known(entry, combatant)

    def sees(self, entry: HistoryEntry, combatant: AnyCombatant) -> bool:
        return not self.players or self._seen_in(entry.fight_id).sees(entry, combatant)

    def as_known_now(self, combatant: AnyCombatant) -> AnyCombatant | None:
        return self.as_known(self.history.done[-1] if self.history.done else None, combatant)

    def knows_numbers_of(self, combatant: AnyCombatant) -> bool:
        return not self.players or combatant.side == PARTY

    def statuses_known(self, combatant: AnyCombatant) -> list[str]:
        """An enemy's are those that they gained in view, from nobody hidden."""
        names = [status.name for status in combatant.statuses]
        if self.knows_numbers_of(combatant):
            return names
        waiting, known = set(names), set[str]()
        for entry in self.history.this_fight() if waiting else ():
            if not waiting or (before := entry.before.find(combatant.id)) is None:
                break
            if gained := waiting - {status.name for status in before.statuses}:
                parts = {combatant.id, *(event.actor for event in entry.events if event.actor is not None)}
                known |= gained if all(self.sees(entry, entry.moment.combatant(who)) for who in parts) else set()
                waiting -= gained
        return [name for name in names if name in known]

    def moment(self, logged: Logged) -> Moment:
        return logged.moment._replace(sight=partial(self.as_known, logged.entry)) if self.players else logged.moment

    def may_read(self, note: Logged) -> bool:
        """One that was written while the fight was not being played is the GM's preparation."""
        private = isinstance(note.event, events.Noted) and note.event.private
        in_the_open = not private and note.entry.after.fight.stage in STAGES_IN_THE_OPEN
        return not self.players or (in_the_open and all(map(self.moment(note).sees, note.event.involved)))


def names_that_differ(history: History) -> dict[int, str]:
    """What the players call those in view whom the GM knows by another name or number. A first copy's is plain."""
    audience, present = Audience(history, players=True), history.state.fight.combatants
    known = filter(None, map(audience.as_known_now, present.values()))
    return {each.id: each.name for each in known if each.name.removesuffix(" 1") != present[each.id].name != each.name}
