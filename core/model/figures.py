"""The figures that creatures are drawn as. A figure is apart from the body plan, which alone says where blows land."""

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
_PLAINEST = "man"


class Fall(StrEnum):
    SIDEWAYS = "sideways"
    OVER = "over"
    FLAT = "flat"


class Figure(Value, frozen=True):
    id: str
    # The plan that a sheet changes to when the figure does not fit its own.
    body: str
    falls: Fall
    colour: str | None = None
    # Names by which a plan's `drawing` asks for it, besides its id.
    usual_for: tuple[str, ...] = ()
    # In a creature's name, these choose it for a sheet that names no figure.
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
            "dragon": pgettext("figure", "Dragon"),
            "spider": pgettext("figure", "Spider"),
            "snake": pgettext("figure", "Snake"),
            "slime": pgettext("figure", "Slime"),
        }[self.id]


class _Catalogue(Value, frozen=True):
    figures: list[Figure]
    # A part belongs to the first of these that a plan has.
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
    """All that some part of it can stand for."""
    return list(dict.fromkeys(each for part in _parts(figure.id) for each in _catalogue().locations_of_parts[part]))


def locations_by_part(figure: Figure, body: BodyPlan) -> Mapping[str, str | None]:
    present, candidates = {location.id for location in body.locations}, _catalogue().locations_of_parts
    return {part: next((each for each in candidates[part] if each in present), None) for part in _parts(figure.id)}


def usual_figure(body: BodyPlan) -> Figure | None:
    """None for a plan with a drawing of the GM's own, or with none."""
    named = (each for each in built_in_figures().values() if body.drawing in (each.id, *each.usual_for))
    return None if body.svg else next(named, None)


@lru_cache(maxsize=limits.LIST_LENGTH)
def fits(figure: Figure, body: BodyPlan) -> bool:
    """Whether it shows all that the plan's own drawing does, and has no part that a blow could never land on."""
    usual, placed = usual_figure(body), locations_by_part(figure, body)
    wanted = locations_by_part(usual, body).values() if usual else [each.id for each in body.locations]
    whole = all(location or part == VITAL for part, location in placed.items())
    return figure is usual or (whole and set(wanted) <= {None, *placed.values()})


@lru_cache(maxsize=limits.CREATURES)
def _suggested_by(name: str) -> list[Figure]:
    """Japanese has no spaces to tell a whole word by."""
    folded = normalize("NFKC", name).casefold()
    words = set(re.findall("[a-z]+", folded))
    return [
        figure
        for figure in built_in_figures().values()
        if any(word in (words if word.isascii() else folded) for word in figure.words)
    ]


def figure_for(body: BodyPlan, chosen: str | None = None, name: str = "") -> Figure | None:
    """The chosen one, or else one that the name suggests, or else the plan's own."""
    usual = usual_figure(body)
    wanted = [built_in_figures()[chosen]] if chosen in built_in_figures() else []
    return next((each for each in (*wanted, *(_suggested_by(name) if usual else ())) if fits(each, body)), usual)


def figure_for_alias(alias: str) -> Figure:
    """Return the drawing that the players see for someone under an alias.

    It is chosen from the alias's words alone, so that it cannot betray the true body. The default is a man.
    """
    return next(iter(_suggested_by(alias)), built_in_figures()[_PLAINEST])


class Appearance(NamedTuple):
    """All that is needed to draw someone."""

    body: BodyPlan
    figure: Figure | None
    portrait: Picture | None = None
    name: str = ""
    down: bool = False


def appearance_of(sheet: Sheet, body: BodyPlan, *, down: bool = False) -> Appearance:
    return Appearance(body, figure_for(body, sheet.figure, sheet.name), sheet.portrait, sheet.name, down)
