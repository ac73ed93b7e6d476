"""Which statuses the players know by name: the party's own, and those that they saw someone else being given."""

from collections.abc import Callable, Iterator

from core.base.i18n import pgettext
from core.model.events import Event, StatusBegan
from core.model.fight import AnyCombatant, Stage
from core.model.scene import AnyScene
from core.model.sheets import PARTY
from core.model.statuses import Status
from core.narration.knowledge import START, FightKnowledge
from core.session.history import History, HistoryEntry


def _given_by(entry: HistoryEntry, event: Event, who: int) -> Iterator[Status]:
    if not isinstance(event, StatusBegan):
        yield from entry.after.game.rules.statuses_after((), who, event)
    elif who in event.who:
        yield from (each for each in entry.after.scene[who].statuses if each.name == event.text)


def _names_a_weapon_or_skill(status: Status, giver: AnyCombatant) -> bool:
    """A status often has the name of what gave it, as "Dragon's roar" has."""
    return status.name in giver.sheet.weapon_and_skill_names()


def _nameless() -> str:
    return pgettext("a status whose name is secret", "Unknown condition")


def shows_a_new_status(scene: AnyScene, who: int) -> bool:
    """Tell whether the players would see a status that the GM gave a combatant now, and did not mark as secret."""
    bearer = scene[who]
    is_in_play = scene.fight.stage is Stage.RUNNING and not bearer.sheet.alias
    return not bearer.hidden and (bearer.side == PARTY or is_in_play)


class KnownStatuses:
    def __init__(self, history: History, knowledge_of: Callable[[int], FightKnowledge]) -> None:
        self._history, self._knowledge_of = history, knowledge_of
        # The last answer for each bearer and status, with its entry's index. A later search can stop there.
        self._found: dict[tuple[int, str], tuple[int, str | None]] = {}

    def name_of_given(self, entry: HistoryEntry, giver: int | None, who: int, status: Status) -> str | None:
        """Return the players' name for a status that is given in an entry, by a combatant or else by the GM."""
        knowledge, moment, stage = self._knowledge_of(entry.fight_id), entry.moment, entry.after.fight.stage
        bearer, source = moment.combatant(who), None if giver is None else moment.combatant(giver)
        in_the_open = source is None or (
            knowledge.sees(entry.index, stage, source) and not knowledge.alias(entry.index, source)
        )
        if bearer.side == PARTY:
            return (
                _nameless() if source and not in_the_open and _names_a_weapon_or_skill(status, source) else status.name
            )
        if status.secret or not (in_the_open and knowledge.sees(entry.index, stage, bearer)):
            return None
        if source is None:
            return status.name if stage is Stage.RUNNING and not knowledge.alias(entry.index, bearer) else None
        # Outside a running fight, only what the party itself does happens at the table.
        return status.name if stage is Stage.RUNNING or source.side == PARTY else None

    def _names_given(self, entry: HistoryEntry, who: int, name: str) -> Iterator[str | None]:
        for event in entry.events:
            given = (each for each in _given_by(entry, event, who) if each.name == name)
            yield from (self.name_of_given(entry, event.actor, who, each) for each in given)

    def _search(self, index: int, bearer: AnyCombatant, status: Status) -> str | None:
        """Go back from an entry to those that gave the status. One giving that the players saw is enough."""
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
                return found or (status.name if bearer.side == PARTY else None)
        return earlier if searched_to != START else found or self._name_at_the_start(bearer, status)

    def _name_at_the_start(self, bearer: AnyCombatant, status: Status) -> str | None:
        """Return the name for a status that came along from the last session."""
        start = self._history.start
        versions = (start.find(bearer.id), *(fight.combatants.get(bearer.id) for fight in start.fights.values()))
        seen = first.seen_before if (first := next(filter(None, versions), None)) else None
        if status.name in seen.statuses if seen else bearer.side == PARTY:
            return status.name
        return _nameless() if bearer.side == PARTY else None

    def name_of_borne(self, index: int, bearer: AnyCombatant, status: Status) -> str | None:
        """Return the players' name for a status that someone has just before or just after an entry."""
        self._found[bearer.id, status.name] = index, (name := self._search(index, bearer, status))
        return name

    def is_known(self, index: int, bearer: AnyCombatant, status: Status) -> bool:
        """Tell whether the players know the true name of a status that someone has just before or after an entry."""
        return self.name_of_borne(index, bearer, status) == status.name
