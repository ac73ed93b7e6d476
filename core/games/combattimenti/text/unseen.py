"""This module writes the players' verdict for a hold or a flight in which one of the two combatants is hidden."""

from fractions import Fraction

from core.base.i18n import _, pgettext
from core.base.numbers import show
from core.games.combattimenti.events import Ending, Fled, Grappled, HoldSet
from core.games.combattimenti.scene import Moment
from core.model.events import Event
from core.model.sight import UNSEEN
from core.wording.nouns import named
from core.wording.sentences import say
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone


def _struggle(*, free: bool) -> tuple[str, str]:
    if free:
        return pgettext("headline", "{name} breaks free"), _("{name} breaks free of the unseen grip.")
    return pgettext("headline", "{name} cannot get away"), _("{name} cannot break free of the unseen grip.")


def _hold(*, cornered: bool) -> tuple[str, str]:
    sentence = _("Something unseen has {name} cornered.") if cornered else _("Something unseen has a grip on {name}.")
    return pgettext("headline", "Out of nowhere"), sentence


def _flight(flight: Fled) -> tuple[str, str]:
    return {
        Ending.HELD: _struggle(free=False),
        Ending.AWAY: (pgettext("headline", "{name} is {gap} m away"), _("{name} runs, and is {gap} m away.")),
        Ending.CAUGHT: (pgettext("headline", "Out of nowhere"), _("Something unseen catches up with {name}.")),
        Ending.ESCAPED: (pgettext("headline", "{name} escapes"), _("{name} makes a run for it.")),
    }[flight.ending]


def _grab(*, won: bool) -> tuple[str, str]:
    if won:
        return pgettext("headline", "The grab holds"), _("{name} gets a grip on something unseen.")
    return pgettext("headline", "The grab fails"), _("{name} grabs at something unseen, in vain.")


def _chase(*, caught: bool) -> tuple[str, str]:
    headline = pgettext("headline", "{name} gives chase")
    if caught:
        return headline, _("{name} runs after something unseen, and catches up with it.")
    return headline, _("{name} runs after something unseen, in vain.")


def unseen_verdict(event: Event, moment: Moment) -> Verdict | None:
    """Return the verdict for a grab, a hold or a flight in which one combatant is hidden, naming only the other.

    Return None for any other event, and for an unseen pursuer's chase that changes nothing.
    """
    gap: Fraction | None = None
    match event:
        case Grappled(action=action) if action.breaking_free:
            who, templates = action.by, _struggle(free=event.won)
        case Grappled(action=action) if action.target == UNSEEN:
            who, templates = action.by, _grab(won=event.won)
        case Grappled(action=action):
            who, templates = action.target, _hold(cornered=False)
        case HoldSet() if event.hold:
            who, templates = event.who, _hold(cornered=event.hold.cornered)
        case Fled(action=action) if action.by == UNSEEN:
            who, templates = action.pursuer, _chase(caught=event.ending is Ending.CAUGHT)
        case Fled(action=action) if not (action.chasing and event.ending is Ending.AWAY):
            who, templates, gap = action.by, _flight(event), event.gap
        case _:
            return None
    headline, sentence = (say(each, name=named(moment, who), gap=show(gap or 0)) for each in templates)
    return Verdict(headline, [sentence], Tone.NOTABLE)
