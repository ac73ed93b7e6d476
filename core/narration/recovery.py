"""This module words how each member of the party recovers as days pass, for the log and for the GM's preview."""

from collections.abc import Iterator

from core.base.i18n import _, listed
from core.session.state import SessionState
from core.wording.view_models import BreakdownLine


def recovery_lines(before: SessionState, after: SessionState) -> Iterator[BreakdownLine]:
    """Yield a line for each member of the party with their health before and after, and any statuses that end."""
    labels = after.game.labels
    old, new = (each.scene.with_fight(combatants={one.id: one for one in each.party}) for each in (before, after))
    for member in old.combatants:
        then, now = labels.condition(old, member.id), labels.condition(new, member.id)
        parts = [now if then == now else f"{then} → {now}"]
        parts += (
            [_("a fracture stays until it is treated")] if new[member.id].sheet.awaiting_treatment(after.rules) else []
        )
        parts += (_("{status} ends").format(status=each.name) for each in member.statuses)
        yield BreakdownLine(member.name, listed(parts))
