"""This module gathers what the middle panel's body diagram shows for each of a combatant's locations."""

from core.draft.view import View
from core.narration.verdicts import badges_on
from gui.body.labels import Place
from gui.games.registry import GAME_UIS


def places_of(view: View, who: int) -> list[Place]:
    composer = GAME_UIS[view.game.id].composer
    body = view.now.body(who)
    notes, aimed = composer.location_notes(view, who), composer.aimed_location(view)
    chances = view.odds[who].locations if who in view.odds and view.result is None else {}
    struck = badges_on(view.game, view.blows, who)
    return [
        Place(
            id=spot.location,
            label=body.label_of(spot.location),
            details=" · ".join(filter(None, [notes.get(spot.location), spot.protection])),
            harm=spot.harm,
            severity=spot.severity,
            chance=chances.get(spot.location),
            aimed=spot.location == aimed and spot.location not in struck,
            badge=struck.get(spot.location, ""),
        )
        for spot in view.game.labels.location_states(view.now, who)
    ]
