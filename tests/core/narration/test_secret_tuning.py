"""The players learn nothing of a temperament or of a tuning, beyond who is there to be seen."""

from fractions import Fraction

import pytest

from core.model.dials import Adjustment, Dial
from core.narration.log import log_entry, side_effects
from core.narration.players_history import PlayersHistory
from core.session.commands.adjusting import AdjustOpponents, reading
from core.session.commands.cues import KeepWaiting
from core.session.commands.fights import PauseFight, StartFight
from tests.core.narration.test_secrets import all_that_is_told
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example

CAST = {FANATIC_BLOOD: ("Knight", "Goblin", "Dire wolf"), COMBATTIMENTI: ("Tizio", "Thug", "Guard")}


def fight(system, *, hidden=False, **fields):
    hero, many, one = (example(system, each, **fields) for each in CAST[system])
    table = Table(system, hero)
    table.add(many | {"name": "Imp"}, 3, hidden=hidden)
    table.add(one | {"name": "Boss"})
    if system == FANATIC_BLOOD:
        table.lay_out(9, 9, {name: (index, index) for index, name in zip(range(5), table.names, strict=True)})
    return table


def turned(table, stem, dial, factor):
    copies = tuple(each.id for each in table.scene.combatants if each.name.startswith(stem))
    return Adjustment(copies, dial, Fraction(reading(table.state, copies, dial) * factor))


def tune(table, *turns):
    return table.do(AdjustOpponents(tuple(turned(table, *each) for each in turns)))


def names_seen(table):
    return [each.name for each in PlayersHistory(table.history).state.scene.combatants][1:]


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_temperament_is_in_the_players_history(system):
    table = fight(system, temperament="vengeful")
    table.do(StartFight())
    told = PlayersHistory(table.history)
    assert len(names_seen(table)) == 4
    assert "vengeful" not in repr((told.state, list(told.entries()))).lower()


@pytest.mark.parametrize("dial", [Dial.TOUGHNESS, Dial.FORCE, Dial.ACCURACY])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_changed_score_changes_nothing_that_is_told(system, dial):
    table = fight(system)
    table.do(StartFight())
    before = all_that_is_told(table)
    tune(table, ("Imp", dial, 2))
    assert all_that_is_told(table) == before


@pytest.mark.parametrize("waiting", [False, True], ids=["hidden", "waiting"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_copies_of_the_unseen_are_unseen(system, waiting):
    table = fight(system, hidden=not waiting)
    if waiting:
        table.do(KeepWaiting(table.ids("Imp 1", "Imp 2", "Imp 3")))
    table.do(StartFight())
    before = all_that_is_told(table)
    tune(table, ("Imp", Dial.FORCE, 2), ("Imp", Dial.NUMBER, 2))
    assert (all_that_is_told(table), names_seen(table)) == (before, ["Boss"])


@pytest.mark.parametrize("system", SYSTEMS)
def test_copies_added_in_a_pause_are_unseen_until_the_fight_resumes(system):
    table = fight(system)
    table.do(StartFight())
    table.do(PauseFight())
    tune(table, ("Boss", Dial.FORCE, 2), ("Imp", Dial.NUMBER, Fraction(4, 3)))
    assert "Imp 4" not in names_seen(table)
    table.do(StartFight())
    assert "Imp 4" in names_seen(table)


@pytest.mark.parametrize("system", SYSTEMS)
def test_copies_who_are_changed_and_removed_at_once_leave_no_trace(system):
    table = fight(system)
    table.do(StartFight())
    entry = tune(table, ("Imp", Dial.FORCE, 2), ("Imp", Dial.NUMBER, Fraction(2, 3)))
    assert list(side_effects(entry)) == []
    assert log_entry(entry, 1).title == "Removed: Imp 3"
    assert "Imp 3" not in repr(list(PlayersHistory(table.history).entries()))
