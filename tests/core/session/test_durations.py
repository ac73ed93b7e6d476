"""When statuses run out, and what they have cost by then."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dice.random_dice import seeded_roll
from core.model import events
from core.session import rounds
from core.session.commands.combatants import RemoveCombatants
from core.session.commands.fights import EndFight, PrepareFight, StartFight, next_session
from core.session.commands.turns import EndTurn, GiveTurn, RollForRound
from core.wording.phrases import status_details
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table


def fight_of(system, seed=1):
    numbers = {"hp": 30} if system == FANATIC_BLOOD else {}
    sides = {"Warden": "party", "Squire": "party", "Brigand": "enemies"}
    table = Table(system, *({"name": name, "side": side, **numbers} for name, side in sides.items()))
    table.roll_with = seeded_roll(seed)
    table.do(StartFight())
    table.session.do(RollForRound(), roll=table.roll_with)
    return table


def pass_turns(table, count):
    """Return the events of so many turns."""
    first = len(table.history.done)
    for _ in range(count):
        table.do(EndTurn())
        if rounds.awaits_dice(table.state.game, table.scene):
            table.session.do(RollForRound(), roll=table.roll_with)
    return [event for entry in table.history.done[first:] for event in entry.events]


@given(seed=st.integers(0, 9), turns_before=st.integers(0, 5), length=st.integers(1, 3))
def test_a_stun_of_so_many_rounds_costs_that_many_turns_whenever_it_is_given(seed, turns_before, length):
    table = fight_of(FANATIC_BLOOD, seed)
    pass_turns(table, turns_before)
    # Stunned in their own turn, before they have used it, they lose that one.
    lost = int(table.acting == "Brigand")
    table.inflict("Brigand", status="Stunned", rounds=length, cannot=["act"])
    lost += sum(isinstance(event, events.TurnSkipped) for event in pass_turns(table, 12))
    assert (lost, table.statuses("Brigand")) == (length, {})


def test_a_stun_shows_the_turns_that_it_has_yet_to_cost():
    table = fight_of(FANATIC_BLOOD)
    table.inflict("Brigand", status="Stunned", rounds=2, cannot=["act"])
    assert status_details(table.statuses("Brigand")["Stunned"], table.scene, []) == "2 turns"


def test_a_stun_on_someone_who_is_down_still_runs_out():
    table = fight_of(FANATIC_BLOOD)
    table.inflict("Squire", status="Stunned", rounds=1, cannot=["act"])
    table.edit("Squire", hp_now=0)
    pass_turns(table, 3)
    assert table.statuses("Squire") == {}


@pytest.mark.parametrize("system", SYSTEMS)
@given(seed=st.integers(0, 9), turns_before=st.integers(0, 5))
def test_a_status_until_the_end_of_their_next_turn_lasts_through_exactly_that_turn(system, seed, turns_before):
    table = fight_of(system, seed)
    pass_turns(table, turns_before)
    table.inflict("Brigand", status="Dazzled", until_turn_ends=True)
    pass_turns(table, 1)
    while table.acting != "Brigand":
        pass_turns(table, 1)
    assert "Dazzled" in table.statuses("Brigand")
    pass_turns(table, 1)
    assert table.statuses("Brigand") == {}


def test_a_turn_that_is_given_away_before_it_was_used_has_not_ended():
    table = fight_of(COMBATTIMENTI)
    table.inflict("Brigand", status="Dazzled", until_turn_ends=True)
    table.do(GiveTurn(table["Brigand"].id))
    table.do(GiveTurn(table["Warden"].id))
    assert "Dazzled" in table.statuses("Brigand")


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("absent", [False, True])
@pytest.mark.parametrize("duration", [{"until_turn_of": 4}, {"until_turn_ends": True}, {"rounds": 3}])
def test_a_status_that_waits_for_a_turn_or_counts_rounds_ends_with_the_fight(system, absent, duration):
    table = fight_of(system)
    table.inflict("Warden", status="Stunned", **duration)
    table.inflict("Warden", status="Cursed")
    if absent:
        table.do(RemoveCombatants(table.ids("Warden")))
    table.do(EndFight())
    for state in (table.state, next_session(table.state, TODAY, rested=False)):
        assert [each.name for each in state.party[0].statuses] == ["Cursed"]


def test_a_status_does_not_wait_in_the_next_fight_for_a_turn_of_one_that_was_never_ended():
    table = fight_of(FANATIC_BLOOD)
    table.inflict("Warden", status="Stunned", until_turn_of=table["Brigand"].id)
    table.edit("Brigand", hp_now=0)
    table.do(PrepareFight())
    table.inflict("Warden", status="Blessed", rounds=2)
    assert [each.name for each in next_session(table.state, TODAY, rested=False).party[0].statuses] == ["Blessed"]
    table.add({"name": "Wolf", "side": "enemies", "hp": 9})
    table.do(StartFight())
    assert list(table.statuses("Warden")) == ["Blessed"]
