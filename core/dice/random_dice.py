"""This module rolls dice at random. The rules have no randomness of their own, and only ask for faces."""

from random import Random

from core.dice.steps import Roll


def seeded_roll(seed: int | None = None) -> Roll:
    # `random` is the only method of Random that is promised to repeat a seed's results in every version of Python.
    uniform = Random(seed).random
    return lambda faces: faces[int(uniform() * len(faces))]
