"""The body plans and drawings that come with Kyusho."""

from contextlib import suppress
from functools import cache

import assets
from core.bodies import BodyPlan
from core.codec import decode
from core.errors import InputError
from core.game import Game
from core.svg import self_contained

_FOLDER = assets.ROOT / "bodies"


@cache
def built_in_bodies() -> dict[str, BodyPlan]:
    bodies: list[BodyPlan] = decode((_FOLDER / "plans.json").read_bytes(), list[BodyPlan])
    for body in bodies:
        body.check()
    return {body.id: body for body in bodies}


def bodies_for(game: Game) -> dict[str, BodyPlan]:
    return {body_id: built_in_bodies()[body_id] for body_id in game.bodies}


@cache
def _built_in_drawing(name: str) -> str:
    return (_FOLDER / f"{name}.svg").read_text("utf-8")


def drawing_of(body: BodyPlan) -> str | None:
    """The SVG that shows a body, or None for a plain list of locations."""
    if body.svg is not None:
        # A drawing that an earlier release let in must not stop the session from showing.
        with suppress(InputError):
            return self_contained(body.svg)
        return None
    return _built_in_drawing(body.drawing) if body.drawing in built_in_bodies() else None
