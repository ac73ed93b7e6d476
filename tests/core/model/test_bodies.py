import pytest

from core.base.codec import convert
from core.base.errors import InputError
from core.base.values import replace
from core.games.built_in_bodies import built_in_bodies
from core.model.bodies import BodyPlan, Location
from core.session.commands.setup import SaveBody, with_bodies
from core.storage.library_records import creature_of
from tests.table import FANATIC_BLOOD, empty_session


@pytest.mark.parametrize(
    ("body", "from_0_to_9"),
    [
        ("biped", "vital head arm arm torso torso torso leg leg foot"),
        ("quadruped", "vital head back back back belly belly belly leg leg"),
        ("legless", "vital head head body body body body belly belly belly"),
        ("amorphous", "vital body body body body body body body body body"),
        ("winged_biped", "vital head wing wing arm torso torso torso leg foot"),
        ("winged_quadruped", "vital head wing wing back back belly belly leg tail"),
        ("many_legged", "vital head back back belly belly front_legs front_legs hind_legs hind_legs"),
    ],
)
def test_each_table_is_the_games_or_is_called_our_ruling(body, from_0_to_9):
    assert ("our ruling" in built_in_bodies()[body].label) == ("wing" in from_0_to_9 or "hind" in from_0_to_9)
    table = {digit: each.id for each in built_in_bodies()[body].locations for digit in each.digits}
    assert [table[digit] for digit in range(10)] == from_0_to_9.split()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([("vital", [0]), ("wing", range(1, 9))], "No location has the digit 9"),
        ([("vital", [0]), ("wing", range(1, 10)), ("tail", [4])], "digit 4 is used twice"),
        ([("vital", [0, 1]), ("wing", range(2, 10))], "vital spot"),
        ([("wing", []), ("wing", [])], "“wing” is used twice"),
    ],
)
def test_a_table_with_a_gap_or_an_overlap_is_refused(table, cause):
    locations = tuple(Location(id=name, digits=tuple(digits)) for name, digits in table)
    with pytest.raises(InputError, match=cause):
        BodyPlan(id="bat", locations=locations).check()


def test_a_gms_older_plan_with_the_id_of_a_ruled_one_stays_their_own():
    locations = (Location(id="shell", digits=tuple(range(1, 10))), Location(id="vital", digits=(0,)))
    own, ours = BodyPlan(id="many_legged", name="many_legged", locations=locations), empty_session(FANATIC_BLOOD)
    older = with_bodies(ours, [own])
    crab = convert({"name": "Crab", "hp": 9, "body": "many_legged"}, ours.game.sheet_type)
    assert [creature_of(ours.game, crab, each.bodies).body for each in (older, ours)] == [own, None]
    renamed = SaveBody(replace(own, name="Crab"))
    assert renamed.change(older).state.bodies["many_legged"].label == "Crab"
    with pytest.raises(InputError, match="used twice"):
        renamed.change(ours)
