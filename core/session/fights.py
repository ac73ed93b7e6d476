"""Commands for the evening's list of fights, and for the party that goes through them."""

from datetime import date

from msgspec.structs import replace

from core import limits
from core.bodies import Name
from core.codec import convert
from core.errors import InputError
from core.fight import Bookkeeping, Combatant, Deed, Fate, Fight, Outcome, Stage
from core.i18n import _
from core.session import rounds
from core.session.names import numbered
from core.session.play import require_running, settle
from core.session.roster import require_room
from core.session.state import Change, SessionState, fight_name
from core.sheets import PARTY, Sheet, Value


def _arriving(member: Combatant[Sheet], fight: Fight[Sheet, Value]) -> Combatant[Sheet]:
    """Having surrendered or fled belongs to one fight. Being down comes along."""
    there = fight.combatants.get(member.id)
    if there and there.fate in (Fate.SURRENDERED, Fate.FLED):
        return replace(member, fate=there.fate)
    return member if member.fate is Fate.DOWN else replace(member, fate=Fate.FIGHTING)


def _switch(state: SessionState, fight_id: int) -> SessionState:
    """Pauses the current fight, and carries the party as it stands into another."""
    left, entered = state.fight, state.fights[fight_id]
    party = {each.id: _arriving(each, entered) for each in left.members(PARTY)}
    others = {each.id: each for each in entered.combatants.values() if each.side != PARTY and each.id not in party}
    require_room(len(party) + len(others))
    combatants = party | others
    entered = replace(entered, combatants=combatants, acting=entered.acting if entered.acting in combatants else None)
    if left.stage is Stage.RUNNING:
        state = state.with_fight(state.current, replace(left, stage=Stage.PAUSED))
    return replace(state.with_fight(fight_id, entered), current=fight_id)


def _with_new(state: SessionState, fight: Fight[Sheet, Value], ids_used: int) -> Change:
    if len(state.fights) >= limits.FIGHTS:
        raise InputError(_("This may have {limit} entries at most.").format(limit=limits.FIGHTS), "fights")
    fight_id = state.next_id + ids_used
    state = _switch(replace(state.with_fight(fight_id, fight), next_id=fight_id + 1), fight_id)
    return Change((Bookkeeping(Deed.FIGHT_PREPARED, text=fight.name),), state)


def prepare(state: SessionState) -> Change:
    return _with_new(state, Fight(name=fight_name(len(state.fights) + 1), flow=state.game.round_type()), 0)


def duplicate(state: SessionState, fight_id: int) -> Change:
    """A prepared copy, with the same opponents under the same names, unhurt, and hidden as they are."""
    source = state.fights[fight_id]
    opponents = [each for each in source.combatants.values() if each.side != PARTY]
    copies = {
        new_id: Combatant(id=new_id, sheet=each.sheet.rested(), hidden=each.hidden)
        for new_id, each in enumerate(opponents, state.next_id)
    }
    (name,) = numbered(source.name, 1, [each.name for each in state.fights.values()])
    fight = Fight(name=name, flow=state.game.round_type(), combatants=copies, reminders=source.reminders)
    return _with_new(state, fight, len(copies))


def open_fight(state: SessionState, fight_id: int) -> Change:
    if fight_id == state.current:
        raise InputError(_("This fight is already open."))
    return Change((Bookkeeping(Deed.FIGHT_OPENED, text=state.fights[fight_id].name),), _switch(state, fight_id))


def open_next(state: SessionState) -> Change:
    """The first fight that has not ended, or else a new one."""
    waiting = (fight_id for fight_id, fight in state.fights.items() if fight.stage is not Stage.ENDED)
    return open_fight(state, fight_id) if (fight_id := next(waiting, None)) is not None else prepare(state)


def _set_stage(state: SessionState, stage: Stage, deed: Deed) -> Change:
    event = Bookkeeping(deed, text=state.fight.name)
    return settle(state, Outcome((event,), state.scene.with_fight(stage=stage)))


def start(state: SessionState) -> Change:
    """Starts a prepared fight, or goes on with one that was paused or ended."""
    if state.fight.stage is Stage.RUNNING:
        raise InputError(_("This fight is already running."))
    if not any(each.fighting for each in state.scene.combatants):
        raise InputError(_("Nobody here is able to fight."))
    if state.fight.stage is not Stage.PREPARED:
        return _set_stage(state, Stage.RUNNING, Deed.FIGHT_RESUMED)
    opening, scene = rounds.open_round(state.game, state.scene.with_fight(stage=Stage.RUNNING))
    return settle(state, Outcome((Bookkeeping(Deed.FIGHT_STARTED, text=state.fight.name), *opening), scene))


def pause(state: SessionState) -> Change:
    require_running(state)
    return _set_stage(state, Stage.PAUSED, Deed.FIGHT_PAUSED)


def end(state: SessionState) -> Change:
    if state.fight.stage not in (Stage.RUNNING, Stage.PAUSED):
        raise InputError(_("This fight is not running."))
    return _set_stage(state, Stage.ENDED, Deed.FIGHT_ENDED)


def rename(state: SessionState, fight_id: int, name: str) -> Change:
    fight = replace(state.fights[fight_id], name=convert(name, Name))
    return Change((Bookkeeping(Deed.FIGHT_RENAMED, text=name),), state.with_fight(fight_id, fight))


def remove(state: SessionState, fight_id: int) -> Change:
    """Only a prepared fight: one that was played is part of the evening's record."""
    fight = state.fights[fight_id]
    others = [each for each in state.fights if each != fight_id]
    if fight.stage is not Stage.PREPARED or not others:
        raise InputError(_("Only a prepared fight can be removed, and not the last one."))
    if fight_id == state.current:
        state = _switch(state, others[-1])
    state = replace(state, fights={each: state.fights[each] for each in others})
    return Change((Bookkeeping(Deed.FIGHT_REMOVED, text=fight.name),), state)


def rest(state: SessionState) -> Change:
    scene, party = state.scene, state.fight.members(PARTY)
    if not party:
        raise InputError(_("The party has nobody in it."))
    for member in party:
        sheet = member.sheet.rested()
        fate = member.fate
        if fate is Fate.DOWN and not sheet.is_down(state.rules, scene.body(member.id)):
            fate = Fate.FIGHTING
        scene = scene.with_combatant(member.id, sheet=sheet, fate=fate, statuses=())
    return settle(state, Outcome((Bookkeeping(Deed.RESTED, tuple(each.id for each in party)),), scene))


def next_session(state: SessionState, today: date, *, rested: bool) -> SessionState:
    """A new session with this party, these house rules and bodies, and any fights still only prepared."""
    if rested and state.fight.members(PARTY):
        state = rest(state).state
    unplayed = [fight_id for fight_id, fight in state.fights.items() if fight.stage is Stage.PREPARED]
    if not unplayed:
        state = prepare(state).state
        state = state.with_fight(state.current, replace(state.fight, name=fight_name(1)))
        unplayed = [state.current]
    elif state.current != unplayed[0]:
        state = _switch(state, unplayed[0])
    (title,) = numbered(state.title, 1, [state.title])
    return replace(state, title=title, date=today, fights={each: state.fights[each] for each in unplayed})
