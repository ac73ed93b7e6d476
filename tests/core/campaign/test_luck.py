"""Luck is what the dice gave, less the mean over every way in which they could have fallen."""

from fractions import Fraction

import pytest

from core.base.values import replace
from core.dice.steps import Die, advance
from core.narration.told_history import ToldHistory
from core.report.build import Summary
from core.report.model import Heading
from core.report.plain import as_plain_text
from core.session.commands.fights import EndFight
from core.session.commands.turns import Act
from tests.core.campaign.evenings import table_under
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example, played_sample


def fighter(name, side, **fields):
    return {"name": name, "side": side, "hp": 500, "attacks": [{"name": "Club", "accuracy": 49, "power": 20}], **fields}


def skirmish():
    """Each strike hits on 50 faces, of which 5 are criticals, and an ordinary hit is evaded on 20."""
    table = Table(
        FANATIC_BLOOD,
        *(fighter(name, side, evade=19) for name, side in (("Ann", "party"), ("Bo", "party"), ("Orc", "enemies"))),
    )
    table.start(9, 1)
    for _ in range(2):
        table.attack("Ann", "Club", "Orc", 45, 90)
    table.attack("Bo", "Club", "Orc", 80)
    table.attack("Orc", "Club", "Bo", 45, 90)
    return table


def summary_of(table, **options):
    return Summary(table.history, with_log=False, **{"players": False} | options).report("en")


def test_luck_is_the_damage_dealt_above_expectation_and_taken_below_it():
    report = summary_of(skirmish())
    rows = table_under(report, "Luck")
    # A strike lands 5% + 45% × 80% = 41% of the time, for 8.2 damage on average.
    assert list(rows["Ann"].values()) == ["Ann", "2 (0.8)", "40 (16.4)", "–", "–", "+23.6"]
    assert list(rows["Bo"].values()) == ["Bo", "0 (0.4)", "0 (8.2)", "1 (0.4)", "20 (8.2)", "−20"]
    assert "The luckiest is Ann, with 23.6 damage in their favour. The unluckiest is Bo" in as_plain_text(report)


def test_damage_that_the_gm_set_is_dealt_but_is_not_luck():
    table = skirmish()
    table.act(replace(table.action("Bo", "Club", "Orc"), overruled_damage={1: 99}), 80)
    report = summary_of(table)
    assert table_under(report, "Luck")["Bo"]["Luck"] == "−20"
    assert table_under(report, "How each character fared")["Bo"]["Damage dealt"] == "99"


def test_the_players_get_the_figures_only_if_revealed_and_only_of_fights_that_have_ended():
    def has_figures(**options):
        report = summary_of(table, players=True, **options)
        return Heading("Luck") in report.blocks, "Damage dealt" in table_under(report, "How each character fared")[
            "Ann"
        ]

    table = skirmish()
    assert has_figures() == has_figures(reveal=True) == (False, False)
    table.do(EndFight())
    assert has_figures() == (False, False)
    assert table_under(summary_of(table, players=True, reveal=True), "Luck") == table_under(summary_of(table), "Luck")


def test_what_a_strike_did_to_someone_unseen_is_never_revealed():
    table = skirmish()
    table.add(fighter("Ghost", "enemies"), hidden=True)
    table.attack("Ann", "Club", "Ghost", 45, 90)
    table.do(EndFight())
    dealt = [
        table_under(summary_of(table, **each), "How each character fared")["Ann"]["Damage dealt"]
        for each in ({}, {"players": True, "reveal": True})
    ]
    assert dealt == ["60", "40"]


def enumerated(state, action):
    """Play an attack with every face of every die, and return the mean number of hits and the mean damage."""

    def mean(faces):
        left = iter(faces)
        progress = advance(Act(action).run(state), lambda ask: next(left, None) if isinstance(ask, Die) else 0)
        if progress.result is None:
            branches = [mean((*faces, face)) for face in progress.wanted.faces]
            return tuple(Fraction(sum(each), len(branches)) for each in zip(*branches, strict=True))
        (blow,) = state.game.narrator.facts(progress.result.events[0]).blows
        return int(bool(blow.location)), blow.damage

    return mean(())


@pytest.mark.parametrize(
    ("system", "by", "weapon", "target", "faces", "fields"),
    [
        (FANATIC_BLOOD, "Knight", "Longsword", "Dire wolf", (45, 90), {}),
        (COMBATTIMENTI, "Tizio", "Stone", "Guard", (18, 15, 2), {"location": "face"}),
    ],
)
def test_a_strikes_expectation_is_its_mean_over_all_the_dice(system, by, weapon, target, faces, fields):
    table = Table(
        system, example(system, by), example(system, target, **({"defence": "dodge"} if fields else {}))
    ).start(9, 1)
    entry = table.attack(by, weapon, target, *faces, **fields)
    told = ToldHistory(table.history)
    ((_blow, expected),) = told.measured_blows(told.entry(entry.index).events[0])
    assert expected == enumerated(entry.before, entry.events[0].action)


@pytest.mark.parametrize("system", SYSTEMS)
def test_over_a_long_evening_of_fair_dice_the_hits_come_near_their_expectation(system):
    told = ToldHistory(played_sample(system, 900))
    measured = [each for entry in told.entries() for logged in entry.events for each in told.measured_blows(logged)]
    hits, expected = sum(bool(blow.location) for blow, _ in measured), sum(each.lands for _, each in measured)
    variance = sum(each.lands * (1 - each.lands) for _, each in measured)
    assert len(measured) > 200
    assert (hits - expected) ** 2 < 9 * variance
