"""Combatants without portraits have faces of their own."""

from itertools import combinations

import pytest

from core.base.languages import set_language
from core.games.registry import GAMES
from core.model.faces import face_for
from core.model.figures import appearance_of, built_in_figures
from core.simulation import samples
from tests.table import SYSTEMS, empty_session


def examples(system, language):
    set_language(language)
    bodies = empty_session(system).bodies
    return [appearance_of(each, bodies[each.body]) for each in samples.example_sheets(GAMES[system])]


@pytest.mark.parametrize("language", ["en", "it", "ja"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_examples_who_share_a_figure_differ_in_what_shows_at_a_cards_size(system, language):
    pairs = [(a, b) for a, b in combinations(examples(system, language), 2) if a.figure is b.figure]
    assert pairs
    for pair in pairs:
        one, other = (face_for(each.name, each.figure) for each in pair)
        assert (one.headgear, one.skin) != (other.headgear, other.skin), pair
        assert not one.cloth or (one.cloth != other.cloth and one.headgear != other.headgear), pair


def test_hardly_any_two_names_share_a_face():
    faces = {face_for(f"Villager no{number}", built_in_figures()["woman"]) for number in range(100)}
    assert len(faces) >= 99
