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
    """Return the next session's first state, with a record of whom and which statuses the players know.

    The record is needed because the history, from which that is otherwise worked out, does not carry over.
    """
    state, last = next_session(history.state, today, rested=rested), len(history.done) - 1
    knowledge_of = knowledge_by_fight(history)
    statuses = KnownStatuses(history, knowledge_of)

    def with_seen_before(combatant: AnyCombatant, copy_numbers: dict[int, int]) -> AnyCombatant:
        """Return a combatant with `seen_before` set to what the players know of them, or to None if that is implied.

        `copy_numbers` has the ids of the non-party combatants whom the players saw, each with the number that the
        players know them by, such as the 2 of "Goblin 2".
        """
        known_names = [each.name for each in combatant.statuses if statuses.is_known(last, combatant, each)]
        # Without a record, the players know all of a party member's statuses, and have never seen anyone else.
        needs_a_record = (
            len(known_names) < len(combatant.statuses) if combatant.is_open_to_players else combatant.id in copy_numbers
        )
        return replace(
            combatant,
            seen_before=SeenBefore(copy_numbers.get(combatant.id, 1), tuple(known_names)) if needs_a_record else None,
        )

    for fight_id, fight in state.fights.items():
        knowledge = knowledge_of(fight_id) if fight.stage is not Stage.PREPARED else None
        copy_numbers = knowledge.numbers() if knowledge else {}
        combatants = {who: with_seen_before(each, copy_numbers) for who, each in fight.combatants.items()}
        # A combatant who is gone before the players learned their true name must not be given away later by the name of
        # a fight, side or mob, so their names are kept as secrets.
        gone = (each for who, each in (knowledge.strangers if knowledge else {}).items() if who not in combatants)
        names = {name for each in gone for name in (each.name, each.side, each.mob) if name} - {PARTY, ENEMIES}
        secret_names = tuple(sorted(names.union(fight.secret_names)))
        state = state.with_fight(fight_id, replace(fight, combatants=combatants, secret_names=secret_names))
    return replace(state, away={who: with_seen_before(each, {}) for who, each in state.away.items()})
