"""This module words each stage of an attempt to flee in Combattimenti, for both the draft and the verdict."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from core.base.i18n import _
from core.base.numbers import show
from core.games.combattimenti.events import Ending, Fled
from core.wording.grammar import Words
from core.wording.sentences import Link, Sentence, say


class Runners(NamedTuple):
    """`Runners` holds the names of a fugitive and a pursuer, and words each stage of their flight."""

    fugitive: Words
    pursuer: Words
    # This is true if the pursuer has something to throw or shoot.
    armed: bool = False

    def say(self, template: str, gap: Fraction | None = None) -> Sentence:
        return say(template, name=self.fugitive, pursuer=self.pursuer, gap=show(gap or 0))

    def struggle(self, *, free: bool) -> Sentence:
        return self.say(_("{name} breaks free of {pursuer}.") if free else _("{name} cannot break free of {pursuer}."))

    def dash(self, flight: Fled) -> list[Sentence]:
        is_late = flight.notice and flight.notice.fugitive_wins
        return [
            self.say(_("{name} makes a run for it.")),
            self.say(_("{name} gains a lead of {gap} m."), flight.gap),
            self.say(_("{pursuer} is slow to notice.") if is_late else _("{pursuer} notices at once.")),
        ]

    def pursuit(self, *, chasing: bool, let_go: bool = False) -> Sentence:
        if chasing or let_go:
            return self.say(_("{pursuer} gives chase.") if chasing else _("{pursuer} gives up the chase."))
        return self.say(
            _("{pursuer} stays behind to attack from afar.") if self.armed else _("{pursuer} stays behind.")
        )

    def ending(self, flight: Fled) -> Sentence:
        if flight.ending is Ending.CAUGHT:
            hard_won = _("{pursuer} catches up with {name} after a hard race.")
            return self.say(hard_won if flight.chase else _("{pursuer} soon catches up with {name}."))
        if flight.closed is None:
            escaped = flight.ending is Ending.ESCAPED
            return self.say(_("{name} gets away.") if escaped else _("{name} stays {gap} m away."), flight.gap)
        if flight.ending is Ending.ESCAPED:
            return self.say(_("{pursuer} falls behind for good.")).linked(Link.BUT)
        return self.say(_("{pursuer} cannot close the gap.")).linked(Link.BUT)

    def whole(self, flight: Fled) -> Iterator[Sentence]:
        if flight.hold:
            yield self.struggle(free=flight.hold.fugitive_wins)
        if flight.ending is Ending.HELD:
            return
        if flight.notice:
            yield from self.dash(flight)
            chasing = flight.closed is not None
            pursuit = self.pursuit(chasing=chasing, let_go=flight.let_go)
            yield pursuit if chasing or flight.notice.fugitive_wins else pursuit.linked(Link.BUT)
        else:
            yield self.say(_("{pursuer} runs after {name}."))
        # Without a chase, the gap has been told already, and an escape is announced like any other.
        if flight.closed is not None:
            yield self.ending(flight)
