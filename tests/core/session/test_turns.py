"""The turn, names and timed statuses: where other trackers have gone wrong."""

import pytest

from core.base.errors import InputError
from core.model.cues import CueOf, RoundOpens
from core.model.events import ReminderDue
from core.model.fight_cues import is_decided
from core.model.scene import Fate
from core.session import rounds
from core.session.commands.combatants import DuplicateCombatants, RemoveCombatants, SetFate, SetHidden
from core.session.commands.cues import SetCue
from core.session.commands.turns import GiveTurn
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table


def sheet(table, name, side="party", **fields):
    return {"name": name, "side": side, **({"hp": 10} if table.state.system == FANATIC_BLOOD else {}), **fields}


def next_round(table):
    number = table.state.fight.round
    while table.state.fight.round == number:
        table.end_turns()
    if rounds.awaits_dice(table.state.game, table.scene):
        table.roll(9, 1)


@pytest.fixture(params=SYSTEMS)
def table(request):
    """Ann, Bob, Cid and the orc act in that order, and it is Bob's turn."""
    table = Table(request.param)
    for name, side in (("Ann", "party"), ("Bob", "party"), ("Cid", "party"), ("Orc", "enemies")):
        table.add(sheet(table, name, side))
    table.start(*{FANATIC_BLOOD: (9, 1), COMBATTIMENTI: (20, 15, 10, 5)}[request.param])
    table.end_turns()
    return table


DISTURBANCES = {
    "joins": lambda table, _name: table.add(sheet(table, "Abe")),
    "leaves": lambda table, name: table.do(RemoveCombatants(table.ids(name))),
    "falls": lambda table, name: table.do(SetFate(table.ids(name), Fate.DOWN)),
    "is hidden": lambda table, name: table.do(SetHidden(table.ids(name), hidden=True)),
    "is renamed": lambda table, name: table.edit(name, name="Zed"),
}


@pytest.mark.parametrize("other", ["Ann", "Cid"])
@pytest.mark.parametrize("what", DISTURBANCES)
def test_the_turn_stays_with_the_same_combatant_when_another(table, what, other):
    DISTURBANCES[what](table, other)
    assert table.acting == "Bob"


def test_the_turn_passes_on_when_its_holder_is_removed(table):
    table.do(RemoveCombatants(table.ids("Bob")))
    assert table.acting == "Cid"


@pytest.mark.parametrize("fate", [Fate.DOWN, Fate.SURRENDERED, Fate.FLED])
def test_whoever_is_out_is_skipped(table, fate):
    table.do(SetFate(table.ids("Cid"), fate))
    table.end_turns()
    assert table.acting == "Orc"


def test_after_someone_is_given_the_turn_it_returns(table):
    table.do(GiveTurn(table["Cid"].id))
    table.end_turns()
    assert table.acting == "Bob"
    table.end_turns()
    assert table.acting == "Orc"


def test_a_fight_with_one_side_left_goes_on_until_the_gm_ends_it(table):
    table.do(SetFate(table.ids("Orc"), Fate.SURRENDERED))
    next_round(table)
    assert is_decided(table.state.scene)
    assert table.acting == "Ann"


def test_copies_number_themselves_only_where_names_clash(table):
    table.add(sheet(table, "Goblin"), 2)
    table.add(sheet(table, "Wolf"))
    table.do(DuplicateCombatants(table.ids("Orc", "Goblin 1")))
    assert table.names[3:] == ["Orc", "Goblin 1", "Goblin 2", "Wolf", "Orc 2", "Goblin 3"]


@pytest.mark.parametrize("what", ["leaves", "is renamed"])
def test_a_number_is_never_reused_within_a_fight(table, what):
    table.add(sheet(table, "Goblin", "enemies"), 2)
    DISTURBANCES[what](table, "Goblin 2")
    table.add(sheet(table, "Goblin"))
    assert table.names[-1] == "Goblin 3"


def test_a_rename_cannot_take_anothers_name(table):
    with pytest.raises(InputError, match="“Bob” is used twice"):
        table.edit("Ann", name="Bob")


def test_a_status_that_ends_on_someones_turn_lasts_until_that_turn(table):
    table.inflict("Orc", status="Pinned", until_turn_of=table["Bob"].id)
    next_round(table)
    assert (table.acting, list(table.statuses("Orc"))) == ("Ann", ["Pinned"])
    table.end_turns()
    assert (table.acting, table.statuses("Orc")) == ("Bob", {})


def test_undo_brings_an_expired_status_back_with_its_timer(table):
    table.inflict("Orc", status="Blessed", rounds=2)
    next_round(table)
    table.end_turns(4)
    assert table.statuses("Orc") == {}
    table.history.undo()
    assert table.statuses("Orc")["Blessed"].rounds == 1


def test_a_status_renews_and_does_not_stack(table):
    table.inflict("Orc", status="Blessed", rounds=1)
    table.inflict("Orc", status="Blessed", rounds=3)
    assert [status.rounds for status in table["Orc"].statuses] == [3]


def test_a_reminder_falls_due_as_its_round_opens(table):
    table.do(SetCue(CueOf(when=RoundOpens(round=2), text="The bridge gives way")))
    table.end_turns(3)
    last = table.history.done[-1].events[-1]
    assert last == ReminderDue(text="The bridge gives way")


def test_a_fight_has_room_for_200(table):
    table.add(sheet(table, "Rat"), 196)
    with pytest.raises(InputError, match="200 combatants at most"):
        table.add(sheet(table, "Rat"))
