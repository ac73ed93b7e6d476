"""This module gathers what the middle panel shows for each body location: protection, harm, aim and hit chance."""

from core.draft.view import View
from core.narration.verdicts import badges_on
from gui.body.labels import LocationDisplay
from gui.games.registry import GAME_UIS


def location_displays(view: View, who: int) -> list[LocationDisplay]:
    composer = GAME_UIS[view.game.id].composer
    body = view.now.body(who)
    notes, aimed = composer.location_notes(view, who), composer.aimed_location(view)
    odds = view.odds.get(who) if view.result is None else None
    # A location's chance includes parried blows. For an aimed blow, it would seem to contradict the chance to hit.
    chances = odds.locations if odds and not (odds.parried and len(odds.locations) == 1) else {}
    struck = badges_on(view.game, view.blows, who)
    return [
        LocationDisplay(
            id=state.location,
            label=body.label_of(state.location),
            details=" · ".join(filter(None, [notes.get(state.location), state.protection, state.gear])),
            covered=bool(state.gear),
            harm=state.harm,
            severity=state.severity,
            chance=chances.get(state.location),
            aimed=state.location == aimed and state.location not in struck,
            badge=struck.get(state.location, ""),
        )
        for state in view.game.labels.location_states(view.now, who)
    ]
