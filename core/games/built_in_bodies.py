"""This module loads the body plans that come with Kyusho."""

from functools import cache

import assets
from core.base.codec import decode
from core.games.api.game import Game
from core.model.bodies import BodyPlan


@cache
def built_in_bodies() -> dict[str, BodyPlan]:
    bodies: list[BodyPlan] = decode((assets.ROOT / "bodies.json").read_bytes(), list[BodyPlan])
    for body in bodies:
        body.check()
    return {body.id: body for body in bodies}


def bodies_for(game: Game) -> dict[str, BodyPlan]:
    return {body_id: built_in_bodies()[body_id] for body_id in game.bodies}
