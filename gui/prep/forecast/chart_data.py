"""This module defines what the forecast's charts show, apart from the charts, which cannot be imported at once."""

from typing import NamedTuple

from gui.style.theme import Ink


class Bar(NamedTuple):
    """A `Bar` is one row of a chart. It is solid up to `low` and faint from there to `high`, both from 0 to 1."""

    label: str
    low: float
    high: float
    figure: str
    ink: Ink = "accent"


class Gauge(NamedTuple):
    """A `Gauge` is a chance to win with its range, against named bands that each start at a chance."""

    win: float
    ends: tuple[float, float]
    bands: tuple[tuple[float, str, Ink], ...]
    goal: float | None
    earlier: tuple[float, ...]
