from hypothesis import given
from hypothesis import strategies as st

from core.base.overlay import Overlay, as_dict, keys_that_may_differ

KEYS = st.integers(0, 4)


@given(st.dictionaries(KEYS, st.integers()), st.lists(st.tuples(KEYS, st.integers())))
def test_overlays_are_the_dictionaries_that_copying_would_give(start, changes):
    overlays, copies = [start], [dict(start)]
    for key, value in changes:
        overlays.append(Overlay(overlays[-1], key, value))
        copies.append(copies[-1] | {key: value})
    for overlay, copy in zip(overlays, copies, strict=True):
        assert list(overlay.items()) == list(as_dict(overlay).items()) == list(copy.items())
        assert [key in overlay for key in range(5)] == [key in copy for key in range(5)]
        for other in overlays:
            assert {key for key in other if other[key] != overlay.get(key)} <= set(keys_that_may_differ(overlay, other))
