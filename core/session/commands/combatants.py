"""This module holds the commands that add, hide and remove combatants, and make small changes to them."""

from collections.abc import Callable, Sequence
from typing import Generic

from core.base.codec import Picture, validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import parse_adjustment, plain, whole
from core.base.values import replace
from core.model.bodies import BodyPlan
from core.model.events import (
    BroughtBack,
    CameIn,
    CounterSet,
    Event,
    FateSet,
    Hidden,
    Joined,
    KeptWaiting,
    LeftParty,
    MarkedAbsent,
    Removed,
    Revealed,
    SheetEdited,
)
from core.model.fight import Combatant, SheetT
from core.model.fight_cues import with_newcomers_in_cues
from core.model.scene import Fate
from core.model.sheets import PARTY, Sheet, find_body
from core.session.commands.base import PlainCommand
from core.session.commands.mobs import with_copies_in_mobs
from core.session.commands.setup import with_bodies
from core.session.decisions import Change, Command
from core.session.history import History
from core.session.names import copy_names
from core.session.party import (
    on_the_partys_side,
    require_room,
    with_party_in,
)
from core.session.state import SessionState


def completed(state: SessionState, sheet: Sheet) -> Sheet:
    """Return a sheet with its defaults filled in, or raise `InputError` if this session cannot use the sheet."""
    return validated(sheet).completed(find_body(state.bodies, sheet.body))


def names_in_use(state: SessionState) -> set[str]:
    return {each.name for each in (*state.scene.combatants, *state.away.values())}


def side_last_used(history: History) -> str:
    """Return the name of the side of the combatant who was added last, as the default side for the next combatant."""
    for entry in reversed(history.done):
        if isinstance(event := entry.events[0], Joined) and event.who:
            return entry.moment.combatant(event.who[-1]).side
    return next((each.side for each in reversed(list(history.state.scene.combatants))), PARTY)


class AddCombatants(PlainCommand, Generic[SheetT], frozen=True, tag="add_combatants"):
    """This command adds the given number of copies of each sheet to the fight.

    Any of the body plans in `bodies` that the session lacks are added too.
    """

    sheets: Sequence[tuple[SheetT, int]]
    hidden: bool = False
    bodies: Sequence[BodyPlan] = ()
    # This is the id of the first new combatant. None means the state's next unused id.
    first_id: int | None = None

    def made_explicit(self, state: SessionState, next_id: int) -> Command:
        return replace(self, first_id=self.first_id or next_id)

    def change(self, state: SessionState) -> Change:
        state = with_bodies(state, [body for body in self.bodies if body.id not in state.bodies])
        combatants = dict(state.fight.combatants)
        first_id = next_id = self.first_id or state.next_id
        there_before, retired = names_in_use(state), state.fight.retired_names
        present = set(there_before)
        for entered, count in self.sheets:
            require_room(len(combatants) + count)
            sheet = completed(state, entered)
            for name in copy_names(sheet.name, count, there_before, present, retired):
                combatants[next_id] = Combatant(id=next_id, sheet=replace(sheet, name=name), hidden=self.hidden)
                present.add(name)
                next_id += 1
        if next_id == first_id:
            raise InputError(_("There is nobody to add."))
        joined = Joined(tuple(range(first_id, next_id)))
        grouped, scene = with_copies_in_mobs(state.scene.with_fight(combatants=combatants), joined.who)
        scene = with_newcomers_in_cues(scene, joined.who)
        waiting = tuple(who for who in joined.who if scene[who].is_waiting)
        events = (joined, *grouped, *([KeptWaiting(waiting)] if waiting else []))
        return Change(events, replace(state.with_scene(scene), next_id=max(next_id, state.next_id)))


class DuplicateCombatants(PlainCommand, frozen=True, tag="duplicate_combatants"):
    """This command adds an unhurt copy of each given combatant.

    All the copies are hidden if any original is hidden, and wait to come in if all the originals do.
    """

    who: tuple[int, ...]
    # This is the id of the first new combatant. None means the state's next unused id.
    first_id: int | None = None

    def made_explicit(self, state: SessionState, next_id: int) -> Command:
        return replace(self, first_id=self.first_id or next_id)

    def change(self, state: SessionState) -> Change:
        originals = [state.scene[each] for each in self.who]
        sheets = [(each.sheet.fresh(), 1) for each in originals]
        adding = AddCombatants(sheets, hidden=any(each.hidden for each in originals), first_id=self.first_id)
        events, state = adding.change(state)
        for who in events[0].involved if all(each.is_waiting for each in originals) else ():
            state = state.with_scene(state.scene.with_fate(who, Fate.WAITING))
        return Change(events, state)


def _with_each_sheet(state: SessionState, who: tuple[int, ...], edit: Callable[[Sheet], Sheet]) -> Change:
    scene = state.scene
    for each in who:
        scene = scene.with_sheet(each, validated(edit(scene[each].sheet)))
    return Change((SheetEdited(who),), state.with_scene(scene))


class SetPortrait(PlainCommand, frozen=True, tag="set_portrait"):
    who: tuple[int, ...]
    portrait: Picture | None

    def change(self, state: SessionState) -> Change:
        return _with_each_sheet(state, self.who, lambda sheet: replace(sheet, portrait=self.portrait))


class SetAlias(PlainCommand, frozen=True, tag="set_alias"):
    who: tuple[int, ...]
    alias: str | None
    phrase: str | None = None

    def change(self, state: SessionState) -> Change:
        phrase = self.phrase if self.alias else None
        return _with_each_sheet(state, self.who, lambda sheet: replace(sheet, alias=self.alias, alias_phrase=phrase))


def _without_combatants(state: SessionState, who: Sequence[int]) -> SessionState:
    fight = state.fight
    scene = state.scene.with_fight(
        combatants={each: combatant for each, combatant in fight.combatants.items() if each not in who},
        retired_names=(*fight.retired_names, *(fight.combatants[each].name for each in who if each not in state.away)),
        acting=None if fight.acting in who else fight.acting,
    )
    return state.with_scene(scene)


class RemoveCombatants(PlainCommand, frozen=True, tag="remove_combatants"):
    """This command removes combatants from the current fight. A party member is only marked absent from that fight."""

    who: tuple[int, ...]

    def change(self, state: SessionState) -> Change:
        members = {each: on_the_partys_side(state.scene[each]) for each in self.who if state.scene[each].in_party}
        others = tuple(each for each in self.who if each not in members)
        events: list[Event] = [event for event in (Removed(others), MarkedAbsent(tuple(members))) if event.who]
        state = _without_combatants(state, self.who)
        state = state.with_scene(state.scene.with_fight(absent=(*state.fight.absent, *members)))
        return Change(tuple(events), replace(state, away={**state.away, **members}))


class BringBack(PlainCommand, frozen=True, tag="bring_back"):
    """This command brings an absent member of the party back into the current fight."""

    who: int

    def change(self, state: SessionState) -> Change:
        if self.who not in state.away:
            raise InputError(_("That combatant is not absent."))
        absent = tuple(each for each in state.fight.absent if each != self.who)
        state = with_party_in(state.with_scene(state.scene.with_fight(absent=absent)), state.current)
        return Change((BroughtBack((self.who,)),), state)


class LeaveParty(PlainCommand, frozen=True, tag="leave_party"):
    """This command takes members out of the party, and so out of this fight and every fight that is opened later.

    A member who has changed sides stays in the current fight.
    """

    who: tuple[int, ...]

    def change(self, state: SessionState) -> Change:
        if not set(self.who) <= {member.id for member in state.party}:
            raise InputError(_("That combatant is not in the party."))
        away = {each: member for each, member in state.away.items() if each not in self.who}
        changed_sides = [each for each in self.who if each in state.scene and state.scene[each].stays_in_party]
        for each in changed_sides:
            state = state.with_scene(
                state.scene.with_combatant(each, stays_in_party=False, in_a_duel=False, loyal_sheet=None)
            )
        state = _without_combatants(state, [each for each in self.who if each not in changed_sides])
        return Change((LeftParty(self.who),), replace(state, away=away))


class SetFate(PlainCommand, frozen=True, tag="set_fate"):
    who: tuple[int, ...]
    fate: Fate

    def change(self, state: SessionState) -> Change:
        scene = state.scene
        for each in self.who:
            scene = scene.with_fate(each, self.fate)
        return Change((FateSet(self.who, fate=self.fate),), state.with_scene(scene))


class SetHidden(PlainCommand, frozen=True, tag="set_hidden"):
    """This command hides combatants from the players or reveals them. Revealing someone who waits brings them in."""

    who: tuple[int, ...]
    hidden: bool

    def change(self, state: SessionState) -> Change:
        scene = state.scene
        waiting = () if self.hidden else tuple(each for each in self.who if scene[each].is_waiting)
        others = tuple(each for each in self.who if each not in waiting)
        for each in self.who:
            scene = scene.with_brought_in(each) if each in waiting else scene.with_combatant(each, hidden=self.hidden)
        events = CameIn(waiting), Hidden(others) if self.hidden else Revealed(others)
        return Change(tuple(each for each in events if each.who), state.with_scene(scene))


class ChangeCounter(PlainCommand, frozen=True, tag="change_counter"):
    """This command changes a combatant's counter, such as arrows, by what the GM typed: -1, +5 or =20.

    A bare number sets the value.
    """

    who: int
    name: str
    typed: str

    def change(self, state: SessionState) -> Change:
        sheet, typed = state.scene[self.who].sheet, plain(self.typed)
        sign, amount = parse_adjustment(f"={typed}" if typed[:1].isdigit() else typed, _("Type -1, +5 or =20."))
        now = sheet.counters.get(self.name, 0)
        value = whole({"-": now - amount, "+": now + amount, "=": amount}[sign])
        sheet.require_within_limit(self.name, value)
        sheet = validated(replace(sheet, counters={**sheet.counters, self.name: value}))
        event = CounterSet((self.who,), text=self.name, number=value, change=None if sign == "=" else value - now)
        return Change((event,), state.with_scene(state.scene.with_combatant(self.who, sheet=sheet)))
