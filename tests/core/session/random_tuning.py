"""A tuning of a fight's opponents at random, for the GMs who play with every kind of command."""

from fractions import Fraction

from core.model.dials import Adjustment, Dial
from core.session.commands.adjusting import AdjustOpponents, opponents_by_creature, reading


def any_tuning(state, pick):
    """Turn up to three dials, of one creature or of several, up or down."""
    adjustments = []
    for _ in range(pick([1, 2, 3])):
        copies, dial = pick(opponents_by_creature(state.scene)), pick([Dial.NUMBER, *Dial])
        now = Fraction(reading(state, copies, dial))
        value = pick([now - 1, now + 1, now + 2] if dial is Dial.NUMBER else [now * 2, Fraction(now // 2 + 1)])
        adjustments.append(Adjustment(copies, dial, value))
    return AdjustOpponents(tuple(adjustments))
