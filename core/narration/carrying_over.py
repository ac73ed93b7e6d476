"""This module builds the next session's first state, with what the players know of the combatants carried over."""

from datetime import date

from core.base.values import replace
from core.model.fight import AnyCombatant, SeenBefore, Stage
from core.model.sheets import ENEMIES, PARTY
from core.narration.knowledge import knowledge_by_fight
from core.narration.known_statuses import KnownStatuses
from core.session.commands.fights import next_session
from core.session.history import History
from core.session.state import SessionState


def carried_over(history: History, today: date, *, rested: bool) -> SessionState:
    """Return the next session's first state. It records what the players have seen, since no history carries over."""
    state, last = next_session(history.state, today, rested=rested), len(history.done) - 1
    knowledge_of = knowledge_by_fight(history)
    statuses = KnownStatuses(history, knowledge_of)

    def remembered(combatant: AnyCombatant, numbers: dict[int, int]) -> AnyCombatant:
        named = [each.name for each in combatant.statuses if statuses.is_known(last, combatant, each)]
        # The players know all of a party member's statuses, unless a `SeenBefore` record says otherwise.
        is_needed = len(named) < len(combatant.statuses) if combatant.side == PARTY else combatant.id in numbers
        return replace(
            combatant, seen_before=SeenBefore(numbers.get(combatant.id, 1), tuple(named)) if is_needed else None
        )

    for fight_id, fight in state.fights.items():
        knowledge = knowledge_of(fight_id) if fight.stage is not Stage.PREPARED else None
        numbers = knowledge.numbers() if knowledge else {}
        combatants = {who: remembered(each, numbers) for who, each in fight.combatants.items()}
        gone = (each for who, each in (knowledge.strangers if knowledge else {}).items() if who not in combatants)
        names = {name for each in gone for name in (each.name, each.side, each.mob) if name} - {PARTY, ENEMIES}
        secret_names = tuple(sorted(names.union(fight.secret_names)))
        state = state.with_fight(fight_id, replace(fight, combatants=combatants, secret_names=secret_names))
    return replace(state, away={who: remembered(each, {}) for who, each in state.away.items()})
