"""What the summary tells of a fight, and what it counts as a feat."""

from core.report.build import build_report
from core.report.plain import as_plain_text
from tests.core.campaign.test_luck import fighter
from tests.table import FANATIC_BLOOD, Table


def told(table):
    return " ".join(as_plain_text(build_report(table.history, "en")).split())


def skirmish(**anns):
    sheets = fighter("Ann", "party", **anns), fighter("Bo", "party"), fighter("Rat", "enemies", hp=10)
    return Table(FANATIC_BLOOD, *sheets, fighter("Orc", "enemies")).start(9, 1)


def test_a_fall_is_told_before_a_later_arrival_and_after_an_earlier_one():
    table = skirmish()
    table.attack("Ann", "Club", "Rat", 45, 90)
    while table.acting:
        table.end_turns()
    table.roll(9, 1)
    table.add(fighter("Imp", "enemies", hp=10))
    table.attack("Bo", "Club", "Imp", 45, 90)
    story = told(table)
    assert story.index("brings down Rat") < story.index("Imp appears") < story.index("brings down Imp")


def test_a_blow_at_someone_who_is_down_is_neither_a_best_moment_nor_a_long_shot():
    table = skirmish(attacks=[{"name": "Club", "accuracy": 9, "power": 20}])
    table.attack("Bo", "Club", "Rat", 45, 90)
    table.attack("Ann", "Club", "Rat", 8, 90)
    assert told(table).count("Best moment") == 1
    assert "10%" not in told(table)


def test_hits_that_armour_stopped_are_not_called_none():
    table = skirmish(armour={"torso": 50})
    table.attack("Orc", "Club", "Ann", 45, 90, location="torso")
    assert told(table).count("none that did damage") == 1
