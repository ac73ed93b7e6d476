"""This module finds and replaces a command's subjects: the combatants whom a heal or a status, say, is for."""

from typing import Any

from core.base.values import replace
from core.session.commands.combatants import DuplicateCombatants
from core.session.commands.maps import Place
from core.session.commands.turns import Act
from core.session.decisions import Command
from core.session.state import SessionState


def subjects_of(command: Command | None) -> tuple[int, ...]:
    """Return the ids of the combatants whom a command such as a heal or a status is for.

    Return an empty tuple if an amendment cannot give the command to other combatants.
    """
    who = getattr(command.action if isinstance(command, Act) else command, "who", ())
    # Duplicating is excluded, because more copies would take ids that belong to combatants who were added later.
    return who if isinstance(who, tuple) and not isinstance(command, DuplicateCombatants) else ()


def with_subjects(command: Any, who: tuple[int, ...]) -> Command:
    """Return a copy of a command, such as a heal or a status, that applies to the combatants `who` instead."""
    changed: Command = Act(replace(command.action, who=who)) if isinstance(command, Act) else replace(command, who=who)
    return changed


def without_the_absent(command: Command, state: SessionState) -> Command:
    """Return a command such as a heal, a status or a placement without the combatants whom `state` does not have.

    Return the command unchanged if that would leave nobody, or if it is of another kind, such as an attack.
    """
    if isinstance(command, Place) and (at := {who: to for who, to in command.at.items() if who in state.scene}):
        return Place(at)
    subjects = subjects_of(command)
    present = tuple(filter(state.find, subjects))
    return with_subjects(command, present) if present and present != subjects else command
