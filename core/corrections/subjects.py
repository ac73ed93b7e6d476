"""This module finds whom a command is for, so that an amendment can give it to others."""

from typing import Any

from core.base.values import replace
from core.session.commands.combatants import DuplicateCombatants
from core.session.commands.maps import Place
from core.session.commands.turns import Act
from core.session.decisions import Command
from core.session.state import SessionState


def subjects_of(command: Command | None) -> tuple[int, ...]:
    """Return those who were selected for a command, such as a heal or a status. It is empty if they cannot change."""
    who = getattr(command.action if isinstance(command, Act) else command, "who", ())
    # More copies would take ids that belong to later newcomers.
    return who if isinstance(who, tuple) and not isinstance(command, DuplicateCombatants) else ()


def for_subjects(command: Any, who: tuple[int, ...]) -> Command:
    """Return a command that has subjects, with these in their place."""
    changed: Command = Act(replace(command.action, who=who)) if isinstance(command, Act) else replace(command, who=who)
    return changed


def without_the_absent(command: Command, state: SessionState) -> Command:
    """Return a command for several combatants without those who are not there, as long as one of them is."""
    if isinstance(command, Place) and (at := {who: to for who, to in command.at.items() if who in state.scene}):
        return Place(at)
    subjects = subjects_of(command)
    present = tuple(filter(state.find, subjects))
    return for_subjects(command, present) if present and present != subjects else command
