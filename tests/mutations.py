"""Sound JSON with one thing wrong, which reaches deeper into a reader than random bytes do."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [None, True, -1, 0, 1, 3, 99, 10**30, 0.5, "", "x", "-1", "0", "1/0", "head", [], [0], [[]], {}, {"9": {}}]
_REMOVE = object()


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


@st.composite
def mutated(draw, sound):
    changed = copy.deepcopy(sound)
    places = list(_places(changed))
    # Hypothesis favours the first few of a list, and the fault should be anywhere.
    owner, key = draw(st.randoms(use_true_random=True)).choice(places)
    if (value := draw(st.sampled_from([_REMOVE, *ODD_VALUES]))) is _REMOVE:
        del owner[key]
    else:
        owner[key] = value
    return changed
