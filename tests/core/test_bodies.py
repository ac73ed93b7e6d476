import pytest

from core.bodies import BodyPlan, Location
from core.built_in_bodies import built_in_bodies
from core.errors import InputError


@pytest.mark.parametrize(
    ("body", "from_0_to_9"),
    [
        ("biped", "vital head arm arm torso torso torso leg leg foot"),
        ("quadruped", "vital head back back back belly belly belly leg leg"),
        ("legless", "vital head head body body body body belly belly belly"),
        ("amorphous", "vital body body body body body body body body body"),
    ],
)
def test_each_table_is_the_games(body, from_0_to_9):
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
