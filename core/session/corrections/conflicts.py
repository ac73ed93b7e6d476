"""This module fits a later command to a corrected fight, and reports a conflict for each part that no longer fits."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from core.errors import InputError
from core.events import Event
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act
from core.session.corrections.correction import decision_of
from core.session.corrections.objections import actor_of, joined, objections_to, parts_of, refusal_of
from core.session.decisions import Command, Decision, Objection
from core.session.history import HistoryEntry
from core.session.state import SessionState
from core.values import replace


class Conflict(NamedTuple):
    """A conflict is a later command, or one member's part in it, that the correction has made impossible or futile."""

    key: str
    entry: HistoryEntry
    part: Command
    objection: Objection
    reason: str
    # Whether it stands in spite of the objection, and whether the GM can decide otherwise.
    is_kept: bool
    has_alternative: bool


class Fitted(NamedTuple):
    decision: Decision
    # What is left to run of the decision's command, if anything.
    command: Command | None
    conflicts: list[Conflict]


class Fitting(NamedTuple):
    """A fitting holds an entry as it was last played against the state that it now meets."""

    entry: HistoryEntry
    state: SessionState
    # The actions that went before it in its turn, the latest first: as they were, and as they now are.
    turn_then: Sequence[Event]
    turn_now: Sequence[Event]
    alternatives: Collection[str]
    # The members whose parts the GM is restoring. None stands for a part that has no actor.
    restored: Collection[int | None]

    def fitted(self) -> Fitted:
        decision, conflicts = decision_of(self.entry), []
        meant, played, is_override = [], [], decision.is_override
        for old in parts_of(decision.command):
            part = self._restated(old)
            to_play: Command | None = None
            if actor_of(part) not in decision.struck_members:
                to_play, conflict = self._part_to_play(old, part)
                conflicts += [conflict] if conflict else []
                if conflict and conflict.is_kept and to_play and conflict.objection is not Objection.TARGET_DOWN:
                    part, is_override = to_play, True
            meant.append(part)
            played += [to_play] if to_play else []
        decision = replace(decision, command=joined(decision.command, meant), is_override=is_override)
        return Fitted(decision, joined(decision.command, played) if played else None, conflicts)

    def accepted(self, part: Command) -> Collection[Objection]:
        """Return the objections that already held when the GM let a part stand."""
        if not self._stood(part):
            return decision_of(self.entry).despite
        return objections_to(self.entry.before, part, self.turn_then).keys() - {Objection.REFUSED}

    def _stood(self, part: Command) -> bool:
        has_several = len(parts_of(decision_of(self.entry).command)) > 1
        return not self.entry.struck and (not has_several or actor_of(part) in self.entry.events[0].involved)

    def _restated(self, part: Command) -> Command:
        if isinstance(part, Act):
            # A part that names a weapon or a skill which is gone is refused when it is run.
            with suppress(InputError):
                return Act(self.state.game.rerunning.restated(self.entry.before.scene, self.state.scene, part.action))
        return part

    def _without_lapsed_reactions(self, part: Command) -> Command:
        assert isinstance(part, Act)
        return Act(self.state.game.performing.without_lapsed_reactions(self.state.scene, part.action))

    def _overruled(self, part: Command, found: Collection[Objection]) -> Command | None:
        """Return the part as it can be kept, or None if not even the GM can make it possible."""
        if isinstance(part, Act) and (Objection.REFUSED in found or Objection.REACTION in found):
            with suppress(InputError):
                part = Act(self.state.game.rerunning.overruled(self.state.scene, part.action))
        return None if refusal_of(self.state, part) else part

    def _part_to_play(self, old: Command, part: Command) -> tuple[Command | None, Conflict | None]:
        found = objections_to(self.state, part, self.turn_now)
        if isinstance(decision_of(self.entry).command, MobAttack):
            # By the mob's own rule, a member whose target is out of the fight keeps the turn.
            found.pop(Objection.TARGET_DOWN, None)
            found.pop(Objection.TARGET_GONE, None)
        accepted = self.accepted(old) if found else ()
        objection = next((each for each in found if each not in accepted), None)
        if objection is None:
            return self._without_lapsed_reactions(part) if Objection.REACTION in found else part, None
        without = self._without_lapsed_reactions(part) if objection is Objection.REACTION else None
        is_restored, is_possible = actor_of(part) in self.restored, objection is Objection.TARGET_DOWN
        if not (self._stood(old) or is_restored):
            # The GM has seen this conflict, in an earlier correction.
            return without, None
        key, kept = f"{self.entry.number} {actor_of(part)}", self._overruled(part, found)
        is_kept = kept is not None and (is_possible or is_restored) != (key in self.alternatives)
        conflict = Conflict(key, self.entry, part, objection, found[objection], is_kept, kept is not None)
        return kept if is_kept else without, conflict
