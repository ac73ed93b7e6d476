"""This module carries the party from one fight to another."""

from collections.abc import Collection, Iterable, Mapping

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.model.bodies import BodyPlan
from core.model.fight import AnyCombatant, AnyFight, Stage
from core.model.sheets import PARTY, Sheet, find_body
from core.session.state import SessionState


def require_room(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise InputError(_("A fight may have {limit} combatants at most.").format(limit=limits.COMBATANTS), "count")


def _sheet_without_plan(traitor: AnyCombatant) -> Sheet:
    """Return a member's sheet without what the GM has changed on it for a betrayal that has yet to start."""
    sheet, loyal = replace(traitor.sheet, side=PARTY), traitor.loyal_sheet
    # If the plan changes only the side, then any harm that was done while its fight was open is the character's own.
    return sheet if loyal is None or sheet.fresh() == loyal.fresh() else loyal


def _sheet_with_plan(sheet: Sheet, planned: AnyCombatant, bodies: Mapping[str, BodyPlan]) -> Sheet:
    """Return a member's present sheet with the changes that the GM has planned for their betrayal."""
    if planned.loyal_sheet is None:
        return sheet
    if sheet == planned.loyal_sheet and _sheet_without_plan(planned) is planned.loyal_sheet:
        return planned.sheet
    changed = sheet.with_edits(planned.loyal_sheet.fresh(), planned.sheet.fresh()).as_hurt_as(sheet)
    return changed.fitted(find_body(bodies, changed.body))


def on_the_partys_side(member: AnyCombatant) -> AnyCombatant:
    """Return a member as they are outside the fight in which they are a traitor or a duellist."""
    if not member.stays_in_party:
        return member
    # A traitor's mob is one of the other side's. A duellist's is still the party's own.
    mob = member.mob if member.in_a_duel else None
    sheet = _sheet_without_plan(member)
    return replace(member, sheet=sheet, loyal_sheet=None, stays_in_party=False, in_a_duel=False, mob=mob)


def with_betrayals_begun(fight: AnyFight) -> AnyFight:
    """Return a fight that is starting, with the sheets that were planned for its traitors now their only ones."""
    begun = {who: replace(each, loyal_sheet=None) for who, each in fight.combatants.items() if each.loyal_sheet}
    return replace(fight, combatants={**fight.combatants, **begun}) if begun else fight


def as_a_duellist(member: AnyCombatant) -> AnyCombatant:
    sheet = replace(member.sheet, side=member.name)
    return replace(member, sheet=sheet, stays_in_party=True, in_a_duel=True, withdrawn=None)


def _is_a_duel(fight: AnyFight) -> bool:
    return any(each.in_a_duel for each in fight.combatants.values())


def _member_entering_fight(member: AnyCombatant, fight: AnyFight, bodies: Mapping[str, BodyPlan]) -> AnyCombatant:
    """Return a party member as they enter a fight, with the side and any surrender or flight that they last had in it.

    Surrendering, fleeing and changing sides each apply only to the fight in which they happened.
    """
    member, there = on_the_partys_side(member), fight.combatants.get(member.id)
    if there is None and _is_a_duel(fight):
        return as_a_duellist(member)
    if there and there.stays_in_party:
        is_a_plan = fight.stage is Stage.PREPARED and not there.in_a_duel
        member = replace(member, loyal_sheet=member.sheet if is_a_plan else None)
        sheet = replace(_sheet_with_plan(member.sheet, there, bodies), side=there.side)
        member = replace(member, sheet=sheet, stays_in_party=True, in_a_duel=there.in_a_duel, mob=there.mob)
    return replace(member, withdrawn=there.withdrawn if there else None)


def _order_with_arrivals(there: Iterable[int], party: Collection[int]) -> list[int]:
    """Return a fight's combatant ids in order, with each newly arrived party member inserted after the previous member.

    Combatants who are already in the fight keep their order, because the order breaks ties in initiative.
    """
    order = list(there)
    place = min((order.index(who) for who in party if who in order), default=0)
    for who in party:
        if who not in order:
            order.insert(place, who)
        place = order.index(who) + 1
    return order


def is_in_another_fight(state: SessionState, who: int) -> bool:
    others = (fight for fight_id, fight in state.fights.items() if fight_id != state.current)
    return any(who in fight.combatants or who in fight.absent for fight in others)


def with_party_in(state: SessionState, fight_id: int) -> SessionState:
    """Return the session's state with a fight made current and the party carried into it, except its absent members."""
    entered, members = state.fights[fight_id], {member.id: member for member in state.party}
    if fight_id != state.current and _is_a_duel(entered):
        # Someone who has joined the party since the duel was prepared has no part in it.
        entered = replace(entered, absent=tuple(who for who in members if who not in entered.combatants))
    present = {
        who: _member_entering_fight(member, entered, state.bodies)
        for who, member in members.items()
        if who not in entered.absent
    }
    others = {who: each for who, each in entered.combatants.items() if not each.in_party and who not in members}
    everyone = present | others
    order = _order_with_arrivals(filter(everyone.__contains__, entered.combatants), present)
    combatants = {who: everyone[who] for who in order}
    require_room(len(combatants))
    entered = replace(entered, combatants=combatants, acting=entered.acting if entered.acting in combatants else None)
    away = {who: on_the_partys_side(member) for who, member in members.items() if who not in present}
    return replace(state.with_fight(fight_id, entered), current=fight_id, away=away)


def switched_to_fight(state: SessionState, fight_id: int) -> SessionState:
    """Return the session's state with another fight made current and the party carried into it.

    The fight that is left is paused if it was running.
    """
    if state.fight.stage is Stage.RUNNING:
        state = state.with_scene(state.scene.with_fight(stage=Stage.PAUSED))
    return with_party_in(state, fight_id)
