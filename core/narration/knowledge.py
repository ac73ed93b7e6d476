"""This module works out whom the players have seen in a fight, and their names for combatants, mobs and sides."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from string import ascii_uppercase
from sys import maxsize
from typing import NamedTuple

from core.base.i18n import pgettext
from core.base.values import replace
from core.model import events
from core.model.copy_numbers import split_name
from core.model.fight import AnyCombatant, Stage
from core.model.sheets import ENEMIES, PARTY
from core.session.history import History, HistoryEntry
from core.session.names import FEWEST_COPIES, number_of, stem_of

# This index stands for the state with which a session starts, before its first entry.
START = -1
_COMING_IN = (events.FightStarted, events.Joined, events.Revealed, events.CameIn)
# A tuning of the opponents is one entry, which can have any of these events, and starts with one of them.
_TUNING = (events.SheetEdited, events.Joined, events.Removed)
_CHANGING_THE_VIEW = (
    *_COMING_IN,
    events.SheetEdited,
    events.Removed,
    events.FightResumed,
    events.Grouped,
    events.CueAnswered,
)
_LETTERED = re.compile(r"(.*) [B-Z]")
# Shorter words, such as "the" and "del", are part of too many names to give one away.
_TELLING_WORD = re.compile(r"\w{4,}")


def mentions(text: str, name: str, *, whole: bool = False) -> bool:
    """Return whether a text contains a combatant's name or, unless `whole`, any word of it with four or more letters.

    Case is ignored, and so is a number at the end of the name.
    """
    text, stem = text.casefold(), stem_of(name).casefold()
    parts = [stem] if whole else [stem, *_TELLING_WORD.findall(stem)]
    # A match must start a word: "Rats" names a rat, and "pirate" does not. Only a Latin letter before the match rules
    # it out, because Japanese has no spaces between words.
    return any(re.search(f"(?<![a-z]){re.escape(part)}", text) for part in parts if part in text)


def _never_seen(history: History, leaving: HistoryEntry, gone: Iterable[int]) -> Iterator[tuple[int, range]]:
    """Yield those of `gone`, outside the party, whom an entry hid or removed before they were involved in any action.

    Each is yielded as an id and the range of entry indices during which they count as never having been in view.
    """
    before = leaving.before.scene
    waiting = {who for who in gone if who in before and not before[who].is_open_to_players and before.fighting(who)}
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


class _Sighting(NamedTuple):
    """A `_Sighting` records that the players saw a combatant outside the party, and under which alias."""

    combatant: AnyCombatant
    alias: str | None
    # This is the number by which the players told the combatant from other copies in the last session.
    number: int | None = None

    @property
    def stem(self) -> str:
        return stem_of(self.alias or self.combatant.name)


class FightKnowledge:
    """A `FightKnowledge` says which combatants of one fight the players have seen, and what they call them.

    Some facts apply backwards in time, so that the GM can make up for a slip. An alias that is given late holds from
    the start, and a combatant who is hidden or removed before taking any part in the fight was never there.
    """

    def __init__(self, history: History, fight_id: int) -> None:
        self._history, self._fight_id = history, fight_id
        # This has, by combatant id, each alias that the GM gave only after the fight had started.
        self._late_aliases: dict[int, str] = {}
        # This has the last phrase that the GM gave to each combatant's alias, by combatant id and alias.
        self._alias_phrases: dict[tuple[int, str | None], str | None] = {}
        # This has, by combatant id, the index of the entry in which the GM removed the combatant's alias.
        self._unmasked_at: dict[int, int] = {}
        for entry in self._entries(events.SheetEdited):
            for who in entry.events[0].involved:
                before, after = entry.before.scene[who].sheet.alias, entry.after.scene[who].sheet.alias
                self._alias_phrases[who, after] = entry.after.scene[who].sheet.alias_phrase
                if after and not before:
                    self._late_aliases[who] = after
                elif before and not after:
                    self._unmasked_at[who] = entry.index
        self._out_of_view: defaultdict[int, list[range]] = defaultdict(list)
        for who, indices in self._times_out_of_view():
            self._out_of_view[who].append(indices)
        # The sightings are in the order in which the combatants came into view.
        self._sightings = list(self._find_sightings())
        # This maps a name such as "Goblin" to the players' number for each copy that they saw, by combatant id.
        self._copies: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for each in self._sightings:
            copies = self._copies[each.stem]
            if each.combatant.id not in copies:
                copies[each.combatant.id] = each.number or max(copies.values(), default=0) + 1
        fight = history.state.fights.get(fight_id)
        self._present = list(fight.combatants.values()) if fight else []
        # This maps a name such as "Goblin" to the GM's names for its copies, past and present, such as "Goblin 3".
        self._namesakes: defaultdict[str, set[str]] = defaultdict(set)
        for name in (*(fight.retired_names if fight else ()), *(each.name for each in self._present)):
            self._namesakes[stem_of(name)].add(name)
        # An enemy who shares a party member's name is not renumbered, since the number tells the two apart.
        for member in (each for each in self._present if each.is_open_to_players):
            self._copies.pop(stem_of(member.name), None)

    def _entries(self, *kinds: type[events.Event]) -> list[HistoryEntry]:
        """Return the fight's entries whose first event is of one of these kinds, except those of its preparation."""
        found = (entry for entry in self._history.entries_starting_with(*kinds) if entry.fight_id == self._fight_id)
        return [entry for entry in found if entry.after.fight.stage is not Stage.PREPARED]

    def _joined_or_removed(
        self, kind: type[events.Joined | events.Removed]
    ) -> list[tuple[HistoryEntry, tuple[int, ...]]]:
        """Return an entry and the combatants' ids for each time that some were added to, or removed from, the fight."""
        return [(entry, one.who) for entry in self._entries(*_TUNING) for one in entry.events if isinstance(one, kind)]

    def _times_out_of_view(self) -> Iterator[tuple[int, range]]:
        """Yield an id and a range of entry indices for each time that a combatant who is not hidden counts as unseen.

        For instance, an enemy who is added to a paused fight is unseen until the fight resumes.
        """
        for entry in self._entries(events.Hidden, events.KeptWaiting, events.CueSet):
            yield from _never_seen(self._history, entry, entry.events[0].involved)
        for entry, removed in self._joined_or_removed(events.Removed):
            yield from _never_seen(self._history, entry, removed)
        resumed = [entry.index for entry in self._entries(events.FightResumed)]

        def until_resumed(index: int) -> range:
            return range(index, next((each for each in resumed if each > index), maxsize))

        # A combatant who is added while the fight is not running is the GM's preparation, and is unseen until it
        # resumes.
        for entry, joined in self._joined_or_removed(events.Joined):
            if entry.after.fight.stage is not Stage.RUNNING:
                yield from ((who, until_resumed(entry.index)) for who in joined)
        if (carried := self._history.start.fights.get(self._fight_id)) and carried.stage is Stage.PAUSED:
            yield from ((who, until_resumed(START)) for who, each in carried.combatants.items() if not each.seen_before)

    def _find_sightings(self) -> Iterator[_Sighting]:
        carried = self._history.start.fights.get(self._fight_id)
        for each in carried.combatants.values() if carried else ():
            if each.seen_before and not each.is_open_to_players:
                yield _Sighting(each, self.alias(START, each), each.seen_before.number)
        looks = [(START, carried, list(carried.combatants))] if carried else []
        for entry in self._entries(*_CHANGING_THE_VIEW):
            named = {who for event in entry.events for who in event.involved} if entry.events[0].involved else None
            looks.append((entry.index, entry.after.fight, sorted(named or entry.after.fight.combatants)))
        for index, fight, named_then in looks:
            for each in filter(None, map(fight.combatants.get, named_then)):
                if not each.is_open_to_players and self.sees(index, fight.stage, each):
                    yield _Sighting(each, self.alias(index, each))

    def sees(self, index: int, stage: Stage, combatant: AnyCombatant) -> bool:
        """Return whether the players see a combatant at the entry with this index, when the fight is at `stage`."""
        if combatant.hidden or combatant.is_open_to_players:
            return not combatant.hidden
        return stage is not Stage.PREPARED and not any(
            index in each for each in self._out_of_view.get(combatant.id, ())
        )

    def before_changing_sides(self, index: int, member: AnyCombatant) -> AnyCombatant | None:
        """Return a party member as they were before the GM moved them to another side, or None if that is unknown."""
        edits = (each for each in self._history.entries_starting_with(events.SheetEdited) if each.index <= index)
        earlier = [each.before.scene[member.id] for each in edits if member.id in each.events[0].involved]
        planned = self._history.start.fights.get(self._fight_id)
        if planned and (carried := planned.combatants.get(member.id)) and carried.loyal_sheet:
            earlier.insert(0, replace(carried, sheet=carried.loyal_sheet, stays_in_party=False))
        return next((each for each in reversed(earlier) if each.side == PARTY), None)

    def alias(self, index: int, combatant: AnyCombatant) -> str | None:
        if combatant.is_open_to_players:
            return None
        is_unmasked = index >= self._unmasked_at.get(combatant.id, maxsize)
        return combatant.sheet.alias or (None if is_unmasked else self._late_aliases.get(combatant.id))

    def phrase(self, combatant: AnyCombatant, alias: str | None) -> str | None:
        """Return the phrase of the name that the players know a combatant by, which may be an alias given late."""
        if alias is None:
            return combatant.sheet.phrase
        return combatant.sheet.alias_phrase if combatant.sheet.alias else self._alias_phrases[combatant.id, alias]

    def name(self, combatant: AnyCombatant, alias: str | None) -> str:
        """Return the players' name for a combatant in view.

        Copies of a creature are numbered ("Goblin 2") by counting only the copies that the players have seen.
        """
        if combatant.is_open_to_players:
            return combatant.name
        name = alias or combatant.name
        stem = stem_of(name)
        copies = self._copies.get(stem, {})
        if combatant.id in copies and (len(copies) > 1 or copies[combatant.id] > 1):
            return split_name(name).numbering.name(stem, copies[combatant.id])
        return stem if copies and number_of(name) and len(self._namesakes[stem]) > 1 else name

    def numbers(self) -> dict[int, int]:
        """Return, by id, the number in the players' name for each non-party combatant they saw: 2 for "Goblin 2".

        A combatant who has no copies gets 1.
        """
        return {
            each.combatant.id: self._copies.get(each.stem, {}).get(each.combatant.id, 1) for each in self._sightings
        }

    @cached_property
    def known_stems(self) -> set[str]:
        """Return the combatants' true names that the players know, without the numbers that tell copies apart."""
        party = (stem_of(each.name) for each in self._present if each.is_open_to_players and not each.hidden)
        return {*party, *(each.stem for each in self._sightings if not each.alias)}

    @cached_property
    def strangers(self) -> dict[int, AnyCombatant]:
        """Return, by id, the fight's combatants whose true name the players do not know, such as a hidden enemy.

        A combatant who was removed while hidden or under an alias is included.
        """
        removed = (
            entry.before.scene[who] for entry in self._entries(events.Removed) for who in entry.events[0].involved
        )
        everyone = (*self._present, *(each for each in removed if each.hidden or each.sheet.alias))
        return {
            each.id: each
            for each in everyone
            if (each.sheet.alias and not each.is_open_to_players) or stem_of(each.name) not in self.known_stems
        }

    @cached_property
    def _strangers_labels(self) -> set[str | None]:
        """Return the names of the sides and mobs that have or had a member whose true name is secret."""
        earlier = (each.combatant for each in self._sightings if each.combatant.id in self.strangers)
        return {label for each in (*self.strangers.values(), *earlier) for label in (each.side, each.mob)}

    @cached_property
    def secret_names(self) -> set[str]:
        """Return the true names that the players have yet to learn, even of combatants gone in an earlier session."""
        carried = self._history.start.fights.get(self._fight_id)
        earlier = (name for name in (carried.secret_names if carried else ()) if stem_of(name) not in self.known_stems)
        return {*earlier, *(each.name for each in self.strangers.values())}

    def _gives_away(self, label: str) -> bool:
        """Return whether the name of a side or a mob could reveal a combatant whose true name is secret."""
        return label in self._strangers_labels or any(mentions(label, name) for name in self.secret_names)

    @cached_property
    def _secret_sides(self) -> list[str]:
        sides = dict.fromkeys(each.combatant.side for each in self._sightings)
        return [side for side in sides if side not in (PARTY, ENEMIES) and self._gives_away(side)]

    def side_name(self, side: str) -> str:
        """Return the players' name for a side, which is "Strangers" if the true name could reveal a secret."""
        if side in (PARTY, ENEMIES) or not self._gives_away(side):
            return side
        neutral = pgettext("a side whose name is secret", "Strangers")
        place = self._secret_sides.index(side) if side in self._secret_sides else 0
        return f"{neutral} {place + 1}" if place else neutral

    def _safe_mob(self, combatant: AnyCombatant, alias: str | None) -> str | None:
        """Return the name of a combatant's mob, or the combatant's alias or name if the mob's could reveal a secret."""
        if combatant.mob and (alias or self._gives_away(combatant.mob)):
            return alias or stem_of(combatant.name)
        return combatant.mob

    @cached_property
    def _mobs(self) -> list[str]:
        """Return the names of the mobs of which the players saw at least `FEWEST_COPIES` members, first seen first."""
        members: defaultdict[str | None, set[int]] = defaultdict(set)
        for each in self._sightings:
            members[self._safe_mob(each.combatant, each.alias)].add(each.combatant.id)
        return [mob for mob, seen in members.items() if mob and len(seen) >= FEWEST_COPIES]

    def mob_name(self, combatant: AnyCombatant, alias: str | None) -> str | None:
        """Return the players' name for a combatant's mob, or None if the players know of no such mob.

        Mobs of the same name are lettered ("Goblin B") by counting only the mobs that the players have seen.
        """

        def without_letter(name: str) -> str:
            return lettered[1] if (lettered := _LETTERED.fullmatch(name)) else name

        mob = self._safe_mob(combatant, alias)
        if combatant.is_open_to_players:
            return mob
        if mob is None or mob not in self._mobs:
            return None
        place = [each for each in self._mobs if without_letter(each) == without_letter(mob)].index(mob)
        return f"{without_letter(mob)} {ascii_uppercase[place]}" if place else without_letter(mob)


def knowledge_by_fight(history: History) -> Callable[[int], FightKnowledge]:
    """Return a function from a fight's id to what the players know of it. Each fight is worked out only once."""
    return cache(partial(FightKnowledge, history))


def names_that_differ(history: History) -> dict[int, str]:
    """Return, by id, the players' name for each combatant in view, if the GM's name for them is different."""
    fight, index = history.state.fight, len(history.done) - 1
    knowledge = FightKnowledge(history, history.state.current)
    in_view = (each for each in fight.combatants.values() if knowledge.sees(index, fight.stage, each))
    names = ((each, knowledge.name(each, knowledge.alias(index, each))) for each in in_view)
    # A name that differs only by the number 1 is left out, since that difference is no news to the GM.
    return {each.id: name for each, name in names if each.name not in (name, name.removesuffix(" 1"))}
