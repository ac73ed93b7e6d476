"""The geometry, against the same things said square by square."""

from collections import deque
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base import limits
from core.grid.areas import Shape, area, is_blocked, straight_line
from core.grid.footprints import Footprint, at_distance, distance, steps_between
from core.grid.paths import Paths
from core.grid.sets import EVERY_SQUARE, corners_touching, covered_from, each_square, rectangle, set_of

LAST = limits.MAP_SIDE - 1
# The edges are where a row could run into the next.
coordinates = st.integers(0, 7) | st.integers(LAST - 7, LAST)
squares = st.tuples(coordinates, coordinates)
footprints = st.builds(
    lambda corner, side: Footprint(*(min(each, LAST + 1 - side) for each in corner), side),
    squares,
    st.sampled_from([1, 2, 3, 4, 8]),
)
near = st.tuples(st.integers(0, 6), st.integers(0, 6))
BOARD = list(product(range(limits.MAP_SIDE), repeat=2))


def listed(footprint):
    return [(footprint.x + x, footprint.y + y) for x, y in product(range(footprint.side), repeat=2)]


@given(st.sets(squares))
def test_a_set_gives_back_its_squares(chosen):
    assert each_square(set_of(chosen)) == sorted(chosen, key=lambda square: square[::-1])


@given(footprints, footprints, st.booleans())
def test_distance_is_symmetric_and_that_of_the_nearest_squares(one, other, diagonal):
    nearest = min(steps_between(a, b, diagonal=diagonal) for a in listed(one) for b in listed(other))
    assert distance(one, other, diagonal=diagonal) == distance(other, one, diagonal=diagonal) == max(nearest, 1)


@given(footprints, st.integers(0, 4), st.integers(0, 4), st.booleans())
def test_the_squares_in_reach_are_those_at_a_distance_in_range(footprint, nearest, more, diagonal):
    within = [
        each for each in BOARD if nearest <= distance(footprint, Footprint(*each), diagonal=diagonal) <= nearest + more
    ]
    assert at_distance(footprint.squares, nearest, nearest + more, diagonal=diagonal) == set_of(within)


@given(footprints, st.sets(squares, max_size=4))
def test_a_footprint_touches_what_it_covers(footprint, chosen):
    corner = set_of([footprint.corner])
    assert covered_from(corner, footprint.side) == footprint.squares == set_of(listed(footprint))
    assert bool(corners_touching(set_of(chosen), footprint.side) & corner) == bool(chosen & set(listed(footprint)))


def costs_by_search(start, free, diagonal):
    costs, queue = {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        for across, down in product((-1, 0, 1), repeat=2):
            slanted = across and down
            passable = not slanted or (diagonal and {(x + across, y), (x, y + down)} & free)
            if passable and (there := (x + across, y + down)) in free and there not in costs:
                costs[there] = costs[here] + 1
                queue.append(there)
    return costs


@given(near, near, st.sets(near, max_size=22), st.booleans())
def test_a_path_is_a_shortest_one_and_never_costs_less_than_the_distance(start, end, walls, diagonal):
    free = set(product(range(7), repeat=2)) - walls | {start}
    costs, paths = costs_by_search(start, free, diagonal), Paths(start, set_of(free), diagonal)
    path = paths.to_nearest(set_of([end]))
    assert paths.within(3) == set_of(each for each, cost in costs.items() if cost <= 3)
    if end not in costs:
        assert path is None
        return
    assert (path[0], path[-1], len(path) - 1) == (start, end, costs[end])
    assert costs[end] >= steps_between(start, end, diagonal=diagonal)
    assert all(costs_by_search(one, free, diagonal)[other] == 1 for one, other in pairwise(path))


@given(st.sampled_from(Shape), st.integers(1, 9), footprints, squares, st.booleans())
def test_an_area_stays_within_its_size_and_only_a_burst_covers_its_user(shape, size, user, aimed_at, diagonal):
    covered = area(shape, size, user, aimed_at, diagonal=diagonal)
    assert not covered & ~EVERY_SQUARE
    if shape is Shape.BURST:
        assert covered == set_of(each for each in BOARD if steps_between(each, aimed_at, diagonal=diagonal) <= size)
    else:
        assert not covered & ~at_distance(user.squares, 1, size, diagonal=diagonal)
        assert not covered & user.squares
        in_range = aimed_at not in listed(user) and distance(user, Footprint(*aimed_at), diagonal=diagonal) <= size
        assert bool(covered & set_of([aimed_at])) == in_range


@pytest.mark.parametrize(
    ("shape", "diagonal", "picture"),
    [
        (Shape.LINE, False, ["......", "......", "......", "..###.", "......", "......"]),
        (Shape.CONE, False, ["......", "......", "..##..", "..###.", "..##..", "......"]),
        (Shape.CONE, True, ["....#.", "...##.", "..###.", "..###.", "..###.", "...##."]),
    ],
)
def test_a_line_and_a_cone_start_at_the_edge_of_a_large_user(shape, diagonal, picture):
    covered = area(shape, 3, Footprint(0, 2, 2), (9, 3), diagonal=diagonal) & rectangle(0, 0, 6, 6)
    assert ["".join("#" if covered & set_of([(x, y)]) else "." for x in range(6)) for y in range(6)] == picture


@given(squares, squares)
def test_a_straight_line_has_no_gap(start, end):
    line = straight_line(start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(steps_between(*pair, diagonal=True) == 1 for pair in pairwise(line))


@given(footprints, footprints, st.sets(squares, max_size=30))
def test_a_wall_is_between_two_from_either_end_and_never_between_neighbours(one, other, walls):
    blocked = is_blocked(one, other, set_of(walls))
    assert blocked == is_blocked(other, one, set_of(walls))
    assert is_blocked(one, other, EVERY_SQUARE) == (distance(one, other, diagonal=True) > 1) >= blocked
