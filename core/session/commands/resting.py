"""This module holds the commands by which the party recovers between fights: a rest, and the passing of days."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from core.base import limits
from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.model.events import DaysPassed, Rested
from core.model.fight import AnyCombatant
from core.model.sheets import Sheet
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.state import SessionState


def _recovered(state: SessionState, new_sheet: Callable[[AnyCombatant], Sheet]) -> tuple[tuple[int, ...], SessionState]:
    """Return the ids of the party's members, and the state in which each has a new sheet and no statuses."""
    if not (party := state.party):
        raise InputError(_("The party has nobody in it."))
    for member in party:
        sheet = new_sheet(member)
        # Someone whom the GM kept up does not fall for healing too slowly, and someone whom the GM put down gets up.
        overruled = None if member.down_overruled else state.scene.down_overruled_after_edit(member, sheet)
        loyal = member.loyal_sheet and new_sheet(replace(member, sheet=member.loyal_sheet))
        rested = replace(member, sheet=sheet, loyal_sheet=loyal, statuses=(), down_overruled=overruled)
        state = state.with_combatant(rested)
    return tuple(member.id for member in party), state


class RestParty(PlainCommand, frozen=True, tag="rest_party"):
    def change(self, state: SessionState) -> Change:
        who, state = _recovered(state, lambda member: member.sheet.rested())
        return Change((Rested(who),), state)


class PassDays(PlainCommand, frozen=True, tag="pass_days"):
    """This command lets days pass, which restores what a rest does but heals the party only by the house rule."""

    days: Annotated[int, Meta(ge=1, le=limits.NUMBER)]
    # This has, by the id of a member, the body locations whose fractures are treated as the days begin.
    treated: dict[int, tuple[str, ...]] = {}

    def change(self, state: SessionState) -> Change:
        days, rules = validated(self).days, state.rules
        who, state = _recovered(
            state, lambda member: member.sheet.with_treated(self.treated.get(member.id, ())).after_days(days, rules)
        )
        return Change((DaysPassed(who, number=days),), state)
