"""This module holds the commands that prepare, open, start and end fights.

It also builds the next session from the party and the fights that are left to play.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from core.base import limits
from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import Name, replace
from core.model.events import (
    Event,
    FightEnded,
    FightOpened,
    FightPaused,
    FightPrepared,
    FightRemoved,
    FightRenamed,
    FightResumed,
    FightStarted,
    StatusEnded,
)
from core.model.fight import AnyCombatant, AnyFight, Combatant, Fight, Stage, Withdrawal
from core.model.fight_cues import is_decided
from core.model.statuses import Status
from core.session import rounds
from core.session.commands.base import PlainCommand
from core.session.commands.resting import RestParty
from core.session.commands.turns import require_running
from core.session.decisions import Change, Command
from core.session.names import numbered
from core.session.party import as_a_duellist, switched_to_fight, with_betrayals_begun
from core.session.state import SessionState, fight_name


def _fight(state: SessionState, fight_id: int) -> AnyFight:
    if fight_id not in state.fights:
        raise InputError(_("That fight is not in this session."))
    return state.fights[fight_id]


def _add_and_open_fight(state: SessionState, fight_id: int, fight: AnyFight) -> SessionState:
    next_id = max(state.next_id - 1, fight_id, *fight.combatants) + 1
    return switched_to_fight(replace(state.with_fight(fight_id, fight), next_id=next_id), fight_id)


def _prepare_new_fight(state: SessionState, fight_id: int, fight: AnyFight) -> Change:
    if len(state.fights) >= limits.FIGHTS:
        message = _("A session may have {limit} fights at most. Go on with “New session with this party”.")
        raise InputError(message.format(limit=limits.FIGHTS))
    return Change((FightPrepared(text=fight.name),), _add_and_open_fight(state, fight_id, fight))


def _change_stage(state: SessionState, stage: Stage, event: Event) -> Change:
    return Change((event,), state.with_scene(state.scene.with_fight(stage=stage)))


def _without_statuses(state: SessionState, ends: Callable[[int, Status], bool]) -> tuple[list[Event], SessionState]:
    """Remove each status for which `ends(bearer's id, status)` holds, and return the events and the new state.

    This covers the current fight's combatants and the absent members of the party.
    """
    events: list[Event] = []
    for each in (*state.scene.combatants, *state.away.values()):
        if ended := [status for status in each.statuses if ends(each.id, status)]:
            events += (StatusEnded((each.id,), text=status.name) for status in ended)
            kept = tuple(status for status in each.statuses if status not in ended)
            state = state.with_combatant(replace(each, statuses=kept))
    return events, state


class PrepareFight(PlainCommand, frozen=True, tag="prepare_fight"):
    # If the name is empty, the fight gets a numbered name such as "Fight 2".
    name: str = ""
    new_id: int | None = None

    def made_explicit(self, state: SessionState, next_id: int) -> "PrepareFight":
        return PrepareFight(self.name or fight_name(len(state.fights) + 1), self.new_id or next_id)

    def change(self, state: SessionState) -> Change:
        explicit = self.made_explicit(state, state.next_id)
        fight: AnyFight = Fight(name=convert(explicit.name, Name), round_state=state.game.round_type())
        return _prepare_new_fight(state, self.new_id or state.next_id, fight)


class PrepareDuel(PlainCommand, frozen=True, tag="prepare_duel"):
    """This command prepares and opens a fight between two members of the party, from which the others are absent.

    Each of the two is on a side of their own name, in this fight alone.
    """

    first: int
    second: int
    name: str = ""
    new_id: int | None = None

    def _members(self, state: SessionState) -> list[AnyCombatant]:
        members = [each for each in state.party if each.id in (self.first, self.second)]
        if len(members) != 2:
            raise InputError(_("A duel is between two different members of the party."), "second")
        return members

    def made_explicit(self, state: SessionState, next_id: int) -> "PrepareDuel":
        first, second = self._members(state)
        name = _("{first} against {second}").format(first=first.name, second=second.name)[: limits.NAME_LENGTH]
        return replace(self, name=self.name or name, new_id=self.new_id or next_id)

    def change(self, state: SessionState) -> Change:
        duellists = {each.id: as_a_duellist(each) for each in self._members(state)}
        duel: AnyFight = Fight(
            name=convert(self.made_explicit(state, state.next_id).name, Name),
            round_state=state.game.round_type(),
            combatants=duellists,
            absent=tuple(each.id for each in state.party if each.id not in duellists),
        )
        return _prepare_new_fight(state, self.new_id or state.next_id, duel)


def _as_prepared(opponent: AnyCombatant, new_id: int) -> AnyCombatant:
    waits = opponent.is_reinforcement
    return Combatant(
        id=new_id,
        sheet=opponent.sheet.fresh(),
        hidden=opponent.hidden or waits,
        withdrawn=Withdrawal.WAITING if waits else None,
        mob=opponent.mob,
        is_reinforcement=waits,
    )


class DuplicateFight(PlainCommand, frozen=True, tag="duplicate_fight"):
    """This command prepares and opens a copy of a fight, with the same map and with its opponents unhurt.

    The opponents keep their names and their mobs, hidden opponents stay hidden, and reinforcements wait again.
    """

    fight_id: int
    # This maps the id of each opponent, and of the fight itself, to the id of its copy.
    new_ids: dict[int, int] = {}

    def made_explicit(self, state: SessionState, next_id: int) -> "DuplicateFight":
        opponents = (who for who, each in _fight(state, self.fight_id).combatants.items() if not each.in_party)
        without_id = (each for each in (*opponents, self.fight_id) if each not in self.new_ids)
        return replace(self, new_ids=self.new_ids | {each: new_id for new_id, each in enumerate(without_id, next_id)})

    def change(self, state: SessionState) -> Change:
        source, ids = _fight(state, self.fight_id), self.made_explicit(state, state.next_id).new_ids
        opponents = [each for each in source.combatants.values() if not each.in_party]
        changed_sides = {who: each for who, each in source.combatants.items() if each.stays_in_party}
        new_ids = {each.id: ids[each.id] for each in opponents}
        (name,) = numbered(source.name, 1, [each.name for each in state.fights.values()])
        copy: AnyFight = Fight(
            name=name,
            round_state=state.game.round_type(),
            combatants={new_ids[each.id]: _as_prepared(each, new_ids[each.id]) for each in opponents}
            | {who: replace(each, withdrawn=None) for who, each in changed_sides.items()},
            cues=tuple(each.with_ids_replaced(lambda who: new_ids.get(who, who)) for each in source.cues),
            absent=source.absent,
            map=source.map,
            places={new_ids.get(who, who): corner for who, corner in source.places.items()},
        )
        return _prepare_new_fight(state, ids[self.fight_id], copy)


class OpenFight(PlainCommand, frozen=True, tag="open_fight"):
    fight_id: int

    def change(self, state: SessionState) -> Change:
        if self.fight_id == state.current:
            raise InputError(_("This fight is already open."))
        return Change((FightOpened(text=_fight(state, self.fight_id).name),), switched_to_fight(state, self.fight_id))


def opening_the_next_fight(state: SessionState) -> Command:
    """Return the command that opens the first fight which has not ended, or else prepares a new one."""
    waiting = (OpenFight(key) for key, fight in state.fights.items() if fight.stage is not Stage.ENDED)
    return next(waiting, PrepareFight())


class StartFight(PlainCommand, frozen=True, tag="start_fight"):
    """This command starts a prepared fight, or resumes a fight that was paused or ended."""

    def change(self, state: SessionState) -> Change:
        fight = state.fight
        if fight.stage is Stage.RUNNING:
            raise InputError(_("This fight is already running."))
        if not state.scene.sides_fighting():
            raise InputError(_("Nobody here is able to fight."))
        if fight.stage is not Stage.PREPARED:
            return _change_stage(state, Stage.RUNNING, FightResumed(text=fight.name))
        # A status that waits for the turn of someone who is not here came from a fight that was left without being
        # ended.
        ended, state = _without_statuses(
            state, lambda _who, status: status.until_turn_of not in (None, *fight.combatants)
        )
        state = state.with_fight(state.current, with_betrayals_begun(state.fight))
        opening, scene = rounds.open_round(state.game, state.scene.with_fight(stage=Stage.RUNNING))
        return Change((FightStarted(text=fight.name), *ended, *opening), state.with_scene(scene))


class PauseFight(PlainCommand, frozen=True, tag="pause_fight"):
    def change(self, state: SessionState) -> Change:
        require_running(state)
        return _change_stage(state, Stage.PAUSED, FightPaused(text=state.fight.name))


class EndFight(PlainCommand, frozen=True, tag="end_fight"):
    def change(self, state: SessionState) -> Change:
        if state.fight.stage is not Stage.PAUSED:
            require_running(state)
        state = state.with_scene(state.scene.with_fight(stage=Stage.ENDED))
        expired, state = _without_statuses(state, lambda _who, status: status.ends_with_the_fight)
        return Change((FightEnded(text=state.fight.name), *expired), state)


class RenameFight(PlainCommand, frozen=True, tag="rename_fight"):
    fight_id: int
    name: str

    def change(self, state: SessionState) -> Change:
        fight = replace(_fight(state, self.fight_id), name=convert(self.name, Name))
        return Change((FightRenamed(text=self.name),), state.with_fight(self.fight_id, fight))


class RemoveFight(PlainCommand, frozen=True, tag="remove_fight"):
    """This command removes a fight that has not started. A fight that has started, or the only fight, is refused."""

    fight_id: int

    def change(self, state: SessionState) -> Change:
        fight = _fight(state, self.fight_id)
        others = [each for each in state.fights if each != self.fight_id]
        if fight.stage is not Stage.PREPARED or not others:
            raise InputError(_("Only a prepared fight can be removed, and not the last one."))
        if self.fight_id == state.current:
            state = switched_to_fight(state, others[-1])
        return Change(
            (FightRemoved(text=fight.name),), replace(state, fights={each: state.fights[each] for each in others})
        )


def _open_first_fight_with_room(state: SessionState, fight_ids: list[int]) -> SessionState:
    """Return the state with the party in the first of the given fights that has room, or else in a new fight.

    The party may have grown too large for a fight since that fight was prepared.
    """
    for fight_id in fight_ids:
        with suppress(InputError):
            return state if fight_id == state.current else switched_to_fight(state, fight_id)
    return _add_and_open_fight(
        state, state.next_id, Fight(name=fight_name(len(fight_ids) + 1), round_state=state.game.round_type())
    )


def unfinished_fights(state: SessionState) -> list[int]:
    """Return the ids of the running or paused fights that no side has won yet, the current fight first."""
    under_way = (key for key, fight in state.fights.items() if fight.stage in (Stage.RUNNING, Stage.PAUSED))
    undecided = [key for key in under_way if not is_decided(replace(state, current=key).scene)]
    return sorted(undecided, key=lambda key: key != state.current)


def finished_fights(state: SessionState) -> set[int]:
    """Return the ids of the fights that were ended, or that one side has won."""
    begun = {key for key, fight in state.fights.items() if fight.stage is not Stage.PREPARED}
    return begun.difference(unfinished_fights(state))


def next_session(state: SessionState, today: date, *, rested: bool) -> SessionState:
    """Return the next session's starting state, with this one's party, house rules, body plans and fights to play."""
    unfinished = unfinished_fights(state)
    if not unfinished:
        # A fight that was decided but never ended counts as over, so its timed statuses end.
        played = (fight for fight in state.fights.values() if fight.stage is not Stage.PREPARED)
        statuses_in_played_fights = {
            (who, each.name) for fight in played for who, one in fight.combatants.items() for each in one.statuses
        }
        _ended, state = _without_statuses(
            state, lambda who, each: each.ends_with_the_fight and (who, each.name) in statuses_in_played_fights
        )
    if rested and state.party:
        state = RestParty().change(state).state
    prepared = [fight_id for fight_id, fight in state.fights.items() if fight.stage is Stage.PREPARED]
    state = _open_first_fight_with_room(state, [*unfinished, *prepared])
    carried = [fight_id for fight_id in state.fights if fight_id in {*unfinished, *prepared}]
    (title,) = numbered(state.title, 1, [state.title])
    fights = {each: state.fights[each] for each in (*carried, state.current)}
    return replace(state, title=title, date=today, fights=fights)
