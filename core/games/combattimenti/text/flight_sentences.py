"""This module words each stage of an attempt to flee in Combattimenti, for both the draft and the verdict."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from core.base.i18n import _
from core.base.numbers import show
from core.games.combattimenti.events import Ending, Fled


def escape_template(flight: Fled) -> str:
    return _("{name} gets away.") if flight.let_go else _("{name} pulls ahead, and gets away for good.")


class Runners(NamedTuple):
    """`Runners` holds the names of a fugitive and a pursuer, and words each stage of their flight."""

    fugitive: str
    pursuer: str
    # This is true if the pursuer has something to throw or shoot.
    armed: bool = False

    def say(self, template: str, gap: Fraction | None = None) -> str:
        return template.format(name=self.fugitive, pursuer=self.pursuer, gap=show(gap or 0))

    def struggle(self, *, free: bool) -> str:
        return self.say(_("{name} breaks free of {pursuer}.") if free else _("{name} cannot break free of {pursuer}."))

    def dash(self, flight: Fled) -> str:
        if flight.notice and flight.notice.fugitive_wins:
            return self.say(_("{name} runs, and is {gap} m away before {pursuer} notices."), flight.gap)
        return self.say(_("{name} runs, but {pursuer} notices at once, {gap} m behind."), flight.gap)

    def pursuit(self, *, chasing: bool, let_go: bool = False) -> str:
        if chasing or let_go:
            return self.say(_("{pursuer} gives chase.") if chasing else _("{pursuer} lets {name} go."))
        return self.say(
            _("{pursuer} does not follow, but has a shot.") if self.armed else _("{pursuer} does not follow.")
        )

    def ending(self, flight: Fled) -> str:
        if flight.ending is Ending.ESCAPED:
            return self.say(escape_template(flight))
        if flight.ending is Ending.CAUGHT:
            hard_won = _("{pursuer} wins the race, and catches up with {name}.")
            return self.say(hard_won if flight.chase else _("{pursuer} is the faster, and catches up with {name}."))
        if flight.chase:
            return self.say(_("{pursuer} keeps {name} in sight, but is too slow to close the {gap} m."), flight.gap)
        return self.say(_("{name} stays {gap} m away."), flight.gap)

    def whole(self, flight: Fled) -> Iterator[str]:
        if flight.hold:
            yield self.struggle(free=flight.hold.fugitive_wins)
        if flight.notice:
            yield self.dash(flight)
        if flight.ending is not Ending.HELD:
            yield self.pursuit(chasing=flight.closed is not None, let_go=flight.let_go)
            yield self.ending(flight)
