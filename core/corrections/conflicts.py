"""This module fits a later command to a corrected fight, and reports a conflict for each part that no longer fits."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.corrections.correction import decision_of
from core.corrections.objections import (
    actor_of,
    belongs_to_its_fight,
    join_parts,
    objections_to,
    parts_of,
    refusal_of,
)
from core.corrections.subjects import without_the_absent
from core.corrections.turn_keeping import holders_of
from core.model.events import Event
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act
from core.session.decisions import Accepted, Command, Decision, Objection
from core.session.history import HistoryEntry
from core.session.state import SessionState

# The rules allow a command in spite of these objections, so the command stands unless the GM strikes it out.
_MERE_WARNINGS = (Objection.TARGET_DOWN, Objection.TOO_FAR)


class Conflict(NamedTuple):
    """A `Conflict` is a later command, or a mob member's part of it, that a correction makes impossible or futile."""

    key: str
    entry: HistoryEntry
    part: Command
    objection: Objection
    reason: str
    # These flags say whether the part is played in spite of the objection, and whether the GM can decide otherwise.
    is_kept: bool
    has_alternative: bool


class FittedDecision(NamedTuple):
    """A `FittedDecision` is a later entry's decision as adapted to a corrected fight, with the conflicts that arose."""

    decision: Decision
    # This is what is left to run of the decision's command, or None if all of the command is left out.
    command: Command | None
    conflicts: list[Conflict]


class Fitting(NamedTuple):
    """A `Fitting` adapts an entry's command to the state that the entry meets after a correction.

    A mob's command is checked in parts, one for each member. Any other command is a single part.
    """

    entry: HistoryEntry
    state: SessionState
    # These are the earlier actions of the entry's turn, the latest first, before and after the correction.
    turn_then: Sequence[Event]
    turn_now: Sequence[Event]
    # These are the keys of the conflicts for which the GM has picked the alternative.
    alternatives: Collection[str]
    # These are the actors whose parts the GM is restoring. None stands for a part that has no actor.
    restored: Collection[int | None]

    def fitted(self) -> FittedDecision:
        """Return an entry's decision adapted to the corrected fight, the parts that can run, and any new conflicts."""
        decision, accepted = decision_of(self.entry), self.accepted()
        meant, played, conflicts = list[Command](), list[Command](), list[Conflict]()
        still_holding, is_override = set[Accepted](), False
        for part in map(self._updated_for_rerun, parts_of(decision.command)):
            who = actor_of(part)
            if who not in decision.struck_members:
                present = without_the_absent(part, self.state)
                found = self._objections(present)
                new = {each: reason for each, reason in found.items() if (who, each) not in accepted}
                to_play, conflict = self._part_to_play(present, found, new)
                conflicts += [conflict] if conflict else []
                if to_play:
                    played.append(to_play)
                    still_holding |= {(who, each) for each in found}
                    is_override |= decision.is_override and bool(found)
                if to_play and conflict and conflict.is_kept and conflict.objection not in _MERE_WARNINGS:
                    part, is_override = to_play, True
            meant.append(part)
        command, despite = join_parts(decision.command, meant), sorted_objections(accepted - still_holding)
        decision = replace(decision, command=command, is_override=is_override, despite=despite)
        return FittedDecision(decision, join_parts(command, played) if played else None, conflicts)

    def accepted(self) -> set[Accepted]:
        """Return the objections to an entry that cause no new conflict, as pairs of an actor's id and an objection.

        These objections already applied at some time while the entry was not struck out, so the GM has accepted them.
        """
        decision, before = decision_of(self.entry), self.entry.before
        stood = filter(self._stood, parts_of(decision.command))
        held = {(actor_of(part), each) for part in stood for each in objections_to(before, part, self.turn_then)}
        return held.union(decision.despite)

    def _stood(self, part: Command) -> bool:
        """Return whether a part of the entry's command took effect when the entry was last played."""
        command = decision_of(self.entry).command
        has_several = isinstance(command, MobAttack) or len(parts_of(command)) > 1
        return not self.entry.struck and (not has_several or actor_of(part) in self.entry.events[0].involved)

    def _updated_for_rerun(self, part: Command) -> Command:
        """Return a command with its action's measured facts, such as a distance, taken from the corrected fight."""
        if isinstance(part, Act):
            # A part that names a weapon or a skill which is gone is refused when it is run.
            with suppress(InputError):
                return Act(
                    self.state.game.rules.updated_for_rerun(self.entry.before.scene, self.state.scene, part.action)
                )
        return part

    def _objections(self, part: Command) -> dict[Objection, str]:
        """Return a sentence for each objection to a command's part in the corrected state, the most serious first."""
        state, scene, who, entry = self.state, self.state.scene, actor_of(part), self.entry
        found: dict[Objection, str] = {}
        if state.current != entry.before.current and belongs_to_its_fight(entry, part):
            found[Objection.OTHER_FIGHT] = _("{fight} is not the open fight.").format(fight=entry.before.fight.name)
        had_the_turn = who in holders_of(decision_of(entry).turn, entry.before.scene)
        if who and had_the_turn and who in scene and not scene.has_the_turn(who):
            if who in scene.fight.acted:
                found[Objection.NO_RIGHT] = _("{name} has already acted this turn.").format(name=scene[who].name)
            else:
                # The mob that shared the turn has been split, or the round has no turn left for the actor.
                state = state.with_scene(scene.with_fight(acting=who))
        found |= objections_to(state, part, self.turn_now)
        if refusal := refusal_of(self.state, self._without_lapsed_reactions(part)):
            found[Objection.REFUSED] = refusal
        if isinstance(decision_of(entry).command, MobAttack):
            # By the mob's own rule, a member whose target is out of the fight keeps the turn.
            found.pop(Objection.TARGET_DOWN, None)
            found.pop(Objection.TARGET_GONE, None)
        return {each: found[each] for each in Objection if each in found} if found else found

    def _without_lapsed_reactions(self, part: Command) -> Command:
        if not isinstance(part, Act):
            return part
        return Act(self.state.game.rules.without_lapsed_reactions(self.state.scene, part.action))

    def _overruled(self, part: Command, found: Collection[Objection]) -> Command | None:
        """Return a command's part with rules such as range and cost waived as needed, or None if still refused."""
        if isinstance(part, Act) and (Objection.REFUSED in found or Objection.REACTION in found):
            with suppress(InputError):
                part = Act(self.state.game.rules.with_overrides(self.state.scene, part.action))
        return None if refusal_of(self.state, part) else part

    def _part_to_play(
        self, part: Command, found: Collection[Objection], new: dict[Objection, str]
    ) -> tuple[Command | None, Conflict | None]:
        """Return the version of a command's part to play, or None to leave it out, and the conflict to report, if any.

        `found` has all the objections to the part, and `new` has the objections that the GM has not yet accepted.
        """
        if not new:
            return self._without_lapsed_reactions(part) if Objection.REACTION in found else part, None
        objection = next(iter(new))
        without = self._without_lapsed_reactions(part) if objection is Objection.REACTION else None
        is_restored = actor_of(part) in self.restored
        if not (self._stood(part) or is_restored):
            # The GM has already seen a conflict over this part, in an earlier correction.
            return without, None
        key, kept = f"{self.entry.number} {actor_of(part)}", self._overruled(part, found)
        is_kept = kept is not None and (objection in _MERE_WARNINGS or is_restored) != (key in self.alternatives)
        conflict = Conflict(key, self.entry, part, objection, new[objection], is_kept, kept is not None)
        return kept if is_kept else without, conflict


def sorted_objections(accepted: Collection[Accepted]) -> tuple[Accepted, ...]:
    """Return the objections that the GM has accepted in a fixed order, so that the same set is always stored alike."""
    return tuple(sorted(accepted, key=str))
