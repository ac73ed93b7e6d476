"""Where chance comes in. The rules themselves only ask for faces."""

from random import Random

from core.dice.steps import Roll


def seeded_roll(seed: int | None = None) -> Roll:
    # Of Random's methods only `random` is promised to repeat a seed in every version of Python.
    uniform = Random(seed).random
    return lambda faces: faces[int(uniform() * len(faces))]
