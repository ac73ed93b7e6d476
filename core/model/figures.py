"""This module lists the figures (the built-in drawings of creatures), and chooses the figure for a sheet.

A figure is only a picture. The body plan alone says where blows land.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

import assets
from core.base import limits
from core.base.codec import Picture, decode
from core.base.i18n import pgettext
from core.base.values import Value
from core.model.bodies import VITAL, BodyPlan
from core.model.sheets import Sheet

FOLDER = assets.ROOT / "figures"
_DEFAULT_FIGURE = "man"


class Fall(StrEnum):
    """A `Fall` says how a figure is drawn when it is down: on its side, upside down or flattened."""

    SIDEWAYS = "sideways"
    OVER = "over"
    FLAT = "flat"


class Figure(Value, frozen=True):
    id: str
    # A sheet changes to this body plan if the figure does not fit the plan that the sheet has.
    body: str
    falls: Fall
    colour: str | None = None
    # A body plan's `drawing` can ask for the figure by any of these names, as well as by its id.
    usual_for: tuple[str, ...] = ()
    # If a sheet names no figure, any of these words in the creature's name selects this figure.
    words: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return {
            "man": pgettext("figure", "Man"),
            "woman": pgettext("figure", "Woman"),
            "goblin": pgettext("figure", "Goblin"),
            "brute": pgettext("figure", "Hulking brute"),
            "winged_biped": pgettext("figure", "Winged being"),
            "wolf": pgettext("figure", "Wolf"),
            "horse": pgettext("figure", "Horse"),
            "bear": pgettext("figure", "Bear"),
            "dragon": pgettext("figure", "Dragon"),
            "spider": pgettext("figure", "Spider"),
            "snake": pgettext("figure", "Snake"),
            "slime": pgettext("figure", "Slime"),
        }[self.id]


class _Catalogue(Value, frozen=True):
    figures: list[Figure]
    # This maps each part of a figure to the ids of the body locations that it can stand for. The first that a body plan
    # has is used.
    locations_of_parts: dict[str, list[str]]


@cache
def _catalogue() -> _Catalogue:
    catalogue: _Catalogue = decode((FOLDER / "figures.json").read_bytes(), _Catalogue)
    return catalogue


@cache
def built_in_figures() -> dict[str, Figure]:
    return {figure.id: figure for figure in _catalogue().figures}


@cache
def svg_of(figure_id: str) -> str:
    return (FOLDER / f"{figure_id}.svg").read_text("utf-8")


@cache
def _parts(figure_id: str) -> list[str]:
    return [part for part in _catalogue().locations_of_parts if f'<g id="{part}"' in svg_of(figure_id)]


def drawable_locations(figure: Figure) -> list[str]:
    """Return the id of every body location, such as "head", that some part of a built-in creature drawing can show."""
    return list(dict.fromkeys(each for part in _parts(figure.id) for each in _catalogue().locations_of_parts[part]))


def locations_by_part(figure: Figure, body: BodyPlan) -> Mapping[str, str | None]:
    present, candidates = {location.id for location in body.locations}, _catalogue().locations_of_parts
    return {part: next((each for each in candidates[part] if each in present), None) for part in _parts(figure.id)}


def usual_figure(body: BodyPlan) -> Figure | None:
    """Return a body plan's default built-in drawing, or None if the plan has the GM's own SVG or no drawing at all."""
    named = (each for each in built_in_figures().values() if body.drawing in (each.id, *each.usual_for))
    return None if body.svg else next(named, None)


@lru_cache(maxsize=limits.LIST_LENGTH)
def fits(figure: Figure, body: BodyPlan) -> bool:
    """Tell whether a figure, one of the built-in drawings of creatures, can be used to show a body plan.

    The figure must show every location that the plan's default figure shows, and must have no part, other than the
    vital spot, on which a blow could never land.
    """
    usual, placed = usual_figure(body), locations_by_part(figure, body)
    wanted = locations_by_part(usual, body).values() if usual else [each.id for each in body.locations]
    whole = all(location or part == VITAL for part, location in placed.items())
    return figure is usual or (whole and set(wanted) <= {None, *placed.values()})


@lru_cache(maxsize=limits.CREATURES)
def _figures_suggested_by(name: str) -> list[Figure]:
    """Return the figures (built-in creature drawings) that have one of their keywords in a creature's name.

    An ASCII keyword must be a whole word. Any other keyword may be anywhere in the name, as Japanese has no spaces.
    """
    folded = normalize("NFKC", name).casefold()
    words = set(re.findall("[a-z]+", folded))
    return [
        figure
        for figure in built_in_figures().values()
        if any(word in (words if word.isascii() else folded) for word in figure.words)
    ]


def figure_for(body: BodyPlan, chosen: str | None = None, name: str = "") -> Figure | None:
    """Return the built-in drawing for a creature: the chosen one, else one that its name suggests, else the default.

    A drawing that does not fit the body plan is passed over. The default is the body plan's, and may be None.
    """
    usual = usual_figure(body)
    wanted = [built_in_figures()[chosen]] if chosen in built_in_figures() else []
    return next(
        (each for each in (*wanted, *(_figures_suggested_by(name) if usual else ())) if fits(each, body)), usual
    )


def figure_for_alias(alias: str) -> Figure:
    """Return the built-in creature drawing that the players see for a combatant who is under an alias (a false name).

    The figure is chosen from the alias's words alone, so that it cannot betray the true body. The default is a man.
    """
    return next(iter(_figures_suggested_by(alias)), built_in_figures()[_DEFAULT_FIGURE])


class Appearance(NamedTuple):
    """An `Appearance` holds everything that is needed to draw a combatant."""

    body: BodyPlan
    figure: Figure | None
    portrait: Picture | None = None
    name: str = ""
    down: bool = False


def appearance_of(sheet: Sheet, body: BodyPlan, *, down: bool = False) -> Appearance:
    return Appearance(body, figure_for(body, sheet.figure, sheet.name), sheet.portrait, sheet.name, down)
