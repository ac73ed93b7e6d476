"""This module rolls dice at random, from an optional seed. A game's rules never roll: they only ask for each die."""

from random import Random

from core.dice.steps import Roll


def seeded_roll(seed: int | str | None = None) -> Roll:
    # `random` is the only method of Random that is promised to repeat a seed's results in every version of Python.
    uniform = Random(seed).random
    return lambda faces: faces[int(uniform() * len(faces))]
