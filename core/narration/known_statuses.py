"""This module decides which statuses the players know by name: the party's, and any that they saw being given."""

from collections.abc import Callable, Iterator

from core.base.i18n import pgettext
from core.model.events import Event, StatusBegan
from core.model.fight import AnyCombatant, Stage
from core.model.scene import AnyScene
from core.model.statuses import Status
from core.narration.knowledge import START, FightKnowledge
from core.session.history import History, HistoryEntry


def _given_by(entry: HistoryEntry, event: Event, who: int) -> Iterator[Status]:
    if not isinstance(event, StatusBegan):
        yield from entry.after.game.rules.statuses_after((), who, event)
    elif who in event.who:
        yield from (each for each in entry.after.scene[who].statuses if each.name == event.text)


def _names_a_weapon_or_skill(status: Status, giver: AnyCombatant) -> bool:
    """Return whether a status is named after one of its giver's weapons or skills, as "Dragon's roar" might be."""
    return status.name in giver.sheet.weapon_and_skill_names()


def _secret_status_name() -> str:
    return pgettext("a status whose name is secret", "Unknown condition")


def shows_a_new_status(scene: AnyScene, who: int) -> bool:
    """Return whether the players would see a status that the GM gave a combatant now without marking it as secret."""
    bearer = scene[who]
    is_in_play = scene.fight.stage is Stage.RUNNING and not bearer.sheet.alias
    return not bearer.hidden and (bearer.is_open_to_players or is_in_play)


class KnownStatuses:
    """A `KnownStatuses` finds the players' name for a status, by searching the history for how it was given."""

    def __init__(self, history: History, knowledge_of: Callable[[int], FightKnowledge]) -> None:
        self._history, self._knowledge_of = history, knowledge_of
        # This caches the last answer for each bearer and status, with its entry's index, so a later search can stop
        # there.
        self._found: dict[tuple[int, str], tuple[int, str | None]] = {}

    def name_of_given(self, entry: HistoryEntry, giver: int | None, who: int, status: Status) -> str | None:
        """Return the players' name for a status that an entry gives, or None if they do not learn of the status.

        `giver` is the id of the combatant who gives the status, or None for the GM. A party member's status is called
        "Unknown condition" if its name would give away a hidden or disguised giver.
        """
        knowledge, moment, stage = self._knowledge_of(entry.fight_id), entry.moment, entry.after.fight.stage
        bearer, source = moment.combatant(who), None if giver is None else moment.combatant(giver)
        in_the_open = source is None or (
            knowledge.sees(entry.index, stage, source) and not knowledge.alias(entry.index, source)
        )
        if bearer.is_open_to_players:
            return (
                _secret_status_name()
                if source and not in_the_open and _names_a_weapon_or_skill(status, source)
                else status.name
            )
        if status.secret or not (in_the_open and knowledge.sees(entry.index, stage, bearer)):
            return None
        if source is None:
            return status.name if stage is Stage.RUNNING and not knowledge.alias(entry.index, bearer) else None
        # Outside a running fight, only what the party itself does happens at the table.
        return status.name if stage is Stage.RUNNING or source.is_open_to_players else None

    def _names_given(self, entry: HistoryEntry, who: int, name: str) -> Iterator[str | None]:
        for event in entry.events:
            given = (each for each in _given_by(entry, event, who) if each.name == name)
            yield from (self.name_of_given(entry, event.actor, who, each) for each in given)

    def _search(self, index: int, bearer: AnyCombatant, status: Status) -> str | None:
        """Return the players' name for a status, by searching back from an entry for the entries that gave it.

        The players know the true name if they saw the status being given even once.
        """
        searched_to, earlier = self._found.get((bearer.id, status.name), (START, None))
        searched_to = searched_to if searched_to <= index else START
        found = None
        for at in range(index, searched_to, -1):
            entry = self._history.done[at]
            before, after = entry.before.find(bearer.id), entry.after.find(bearer.id)
            if before is None or after is None or before.statuses == after.statuses:
                continue
            for name in self._names_given(entry, bearer.id, status.name):
                if name == status.name:
                    return name
                found = found or name
            if all(each.name != status.name for each in before.statuses):
                return found or (status.name if bearer.is_open_to_players else None)
        return earlier if searched_to != START else found or self._name_at_the_start(bearer, status)

    def _name_at_the_start(self, bearer: AnyCombatant, status: Status) -> str | None:
        """Return the players' name for a status that a combatant already had when the session started.

        A secret status is called "Unknown condition" on a party member, and is None on anyone else.
        """
        start = self._history.start
        versions = (start.find(bearer.id), *(fight.combatants.get(bearer.id) for fight in start.fights.values()))
        seen = first.seen_before if (first := next(filter(None, versions), None)) else None
        if status.name in seen.statuses if seen else bearer.is_open_to_players:
            return status.name
        return _secret_status_name() if bearer.is_open_to_players else None

    def name_of_existing_status(self, index: int, bearer: AnyCombatant, status: Status) -> str | None:
        """Return the players' name for a status that a combatant has just before or just after an entry.

        Return None if the players do not know of the status.
        """
        self._found[bearer.id, status.name] = index, (name := self._search(index, bearer, status))
        return name

    def is_known(self, index: int, bearer: AnyCombatant, status: Status) -> bool:
        """Return whether the players know the true name of a status that a combatant has before or after an entry."""
        return self.name_of_existing_status(index, bearer, status) == status.name
