"""Which figure a creature is drawn as."""

import pytest

from core.base.codec import Picture
from core.games.built_in_bodies import built_in_bodies
from core.games.registry import GAMES
from core.model.bodies import BodyPlan, Location
from core.model.figures import built_in_figures, figure_for, fits
from core.roster.writing import roster_csv
from tests.core.roster.reading import roster_in, sheets_in
from tests.table import FANATIC_BLOOD, SYSTEMS, empty_session


@pytest.mark.parametrize(
    ("body", "chosen", "name", "figure"),
    [
        ("biped", None, "Knight", "man"),
        ("biped", None, "Goblin 12", "goblin"),
        ("biped", None, "GOBLIN chief", "goblin"),
        ("biped", None, "ｺﾞﾌﾞﾘﾝの長", "goblin"),
        ("human", None, "Orco delle paludi", "brute"),
        ("biped", None, "Sorcerer", "man"),
        ("biped", "woman", "Goblin", "woman"),
        ("quadruped", None, "Dragon", "dragon"),
        ("quadruped", None, "Dire wolf", "wolf"),
        ("quadruped", None, "Cave bear", "bear"),
        ("quadruped", None, "Orso bruno", "bear"),
        ("quadruped", None, "大熊", "bear"),
        ("quadruped", None, "Bearded hound", "wolf"),
        ("quadruped", None, "ブラックマスティフ", "wolf"),
        ("winged_quadruped", None, "Griffin", "dragon"),
        ("many_legged", None, "Giant spider", "spider"),
        ("biped", None, "Dragon slayer", "man"),
        ("legless", "horse", "Eel", "snake"),
        ("biped", "from a later release", "Knight", "man"),
    ],
)
def test_the_chosen_figure_comes_before_the_names_and_the_bodys_if_it_fits(body, chosen, name, figure):
    assert figure_for(built_in_bodies()[body], chosen, name).id == figure


def test_a_drawing_of_the_gms_own_is_not_replaced_for_a_name():
    own = BodyPlan(id="Bat", svg=Picture("<svg/>"), locations=built_in_bodies()["biped"].locations)
    assert figure_for(own, None, "Goblin") is None


def test_a_figure_does_not_fit_a_plan_with_a_location_that_it_lacks():
    locations = (*built_in_bodies()["biped"].locations, Location(id="horn"))
    assert not fits(built_in_figures()["goblin"], BodyPlan(id="Horned", locations=locations))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_figure_can_be_used_in_each_game(system):
    for figure in built_in_figures().values():
        assert figure.body in GAMES[system].bodies
        assert fits(figure, built_in_bodies()[figure.body])


@pytest.mark.parametrize("language", ["en", "ja", "it"])
def test_a_roster_carries_the_figure_and_the_alias(language):
    sheets = sheets_in("name,hp,body,figure,alias\nMayor,9,many_legged,Spider,Shadow\nAnn,9,,woman,")
    assert [(each.figure, each.alias) for each in sheets] == [("spider", "Shadow"), ("woman", None)]
    assert sheets_in(roster_csv(GAMES[FANATIC_BLOOD], sheets, language, empty_session(FANATIC_BLOOD).bodies)) == sheets


@pytest.mark.parametrize("figure", ["dragon", "unheard of"])
def test_a_figure_that_cannot_be_drawn_is_named_and_refuses_no_roster(figure):
    roster = roster_in(f"name,hp,figure\nAnn,9,{figure}")
    assert roster.entries[0][0].figure is None
    assert roster.warnings == [f"Ann: there is no figure “{figure}” for the body Biped, so the usual one is drawn."]
