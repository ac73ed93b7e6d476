"""This module finds whom a command is for, so that an amendment can give it to others."""

from typing import Any

from core.session.commands.combatants import DuplicateCombatants
from core.session.commands.turns import Act
from core.session.decisions import Command
from core.values import replace


def subjects_of(command: Command | None) -> tuple[int, ...]:
    """Return those who were selected for a command, such as a heal or a status. It is empty if they cannot change."""
    who = getattr(command.action if isinstance(command, Act) else command, "who", ())
    # More copies would take ids that belong to later newcomers.
    return who if isinstance(who, tuple) and not isinstance(command, DuplicateCombatants) else ()


def for_subjects(command: Any, who: tuple[int, ...]) -> Command:
    """Return a command that has subjects, with these in their place."""
    changed: Command = Act(replace(command.action, who=who)) if isinstance(command, Act) else replace(command, who=who)
    return changed
