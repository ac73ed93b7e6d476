"""This module words, for a post, the events that have no verdict, such as a note or a move."""

from core.base.i18n import _, ngettext
from core.model import events
from core.narration.timeline import LoggedEvent
from core.wording.verdicts import spoken_names


def sentence_without_verdict(logged: LoggedEvent) -> str:
    """Return a post's sentence for an event that has no verdict, such as a note or a move, or "" to leave it out."""
    event, moment = logged.event, logged.moment
    match event:
        case events.Noted():
            return event.text
        case events.FightStarted() if present := moment.after.fight.combatants:
            return _("The fight begins, with {names}.").format(names=spoken_names(moment, present))
        case events.Moved(involved=who):
            return ngettext("{names} moves.", "{names} move.", len(who)).format(names=spoken_names(moment, who))
    return ""
