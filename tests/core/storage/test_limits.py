"""A session that has reached a limit can still be left, and put right."""

from contextlib import closing
from datetime import date
from itertools import islice

import pytest

from core.base import limits
from core.base.errors import InputError
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.model.fight import Stage
from core.narration.log import log_entry
from core.report.build import build_report
from core.session.commands import fights
from core.session.commands.notes import WriteNote
from core.session.commands.setup import RemoveBody, SaveBody
from core.session.history import History
from core.simulation import samples
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, empty_session, example, played_sample


@pytest.fixture
def table(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit"), file=file)
        table.path = file.path
        yield table


def test_a_full_session_refuses_more_but_undoes_and_redoes_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 3)
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        for _action in range(3):
            file.do(WriteNote("Fits"))
        with pytest.raises(InputError, match="This session is full"):
            file.do(WriteNote("Does not"))
        for step in [*[file.undo] * 3, *[file.redo] * 3] * 3:
            step()
            assert len(read_session(file.path).done) == len(file.history.done)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_that_a_full_session_could_not_finish_goes_on_in_the_next(system):
    state = played_sample(system, 3).state
    with closing(SessionFile.begin(fights.next_session(state, date.today(), rested=False))) as file:
        assert (file.history.state.fight, state.fight.stage) == (state.fight, Stage.RUNNING)
        roll = seeded_roll(1)
        for command in islice(samples.endless_play(file.history, roll), 40):
            file.do(command, roll=roll)
    assert build_report(read_session(file.path), "en", with_log=True).csv_rows[1:]


def test_the_last_fight_that_fits_does_not_stop_the_next_session(table, monkeypatch):
    monkeypatch.setattr(limits, "FIGHTS", 1)
    table.start(9, 1)
    with pytest.raises(InputError, match="New session with this party"):
        table.do(fights.PrepareFight())
    table.do(fights.EndFight())
    (fight,) = fights.next_session(table.state, date.today(), rested=True).fights.values()
    assert (fight.name, [each.name for each in fight.combatants.values()]) == ("Fight 1", ["Knight"])


def test_a_prepared_fight_that_the_party_has_outgrown_does_not_stop_it_either(table, monkeypatch):
    table.do(fights.PrepareFight())
    table.add(example(FANATIC_BLOOD, "Archer"))
    table.do(fights.StartFight())
    monkeypatch.setattr(limits, "COMBATANTS", 2)
    state = fights.next_session(table.state, date.today(), rested=False)
    assert (len(state.fights), [each.name for each in state.scene.combatants]) == (2, ["Knight", "Archer"])


def test_a_body_plan_that_nobody_has_makes_room_for_another(table, monkeypatch):
    bat, rat = (replace(table.state.bodies["biped"], id=name, name=name) for name in ("Bat", "Rat"))
    table.do(SaveBody(bat))
    monkeypatch.setattr("core.session.commands.setup.limits.LIST_LENGTH", len(table.state.bodies))
    with pytest.raises(InputError, match="Remove one that nobody has"):
        table.do(SaveBody(rat))
    table.edit("Bandit", body="Bat")
    table.start(9, 1).attack("Knight", "Longsword", "Bandit", 44)
    with pytest.raises(InputError, match="in use: Bandit"):
        table.do(RemoveBody("Bat"))
    table.edit("Bandit", body="biped")
    table.do(RemoveBody("Bat"))
    table.do(SaveBody(rat))
    history = read_session(table.path)
    assert log_entry(history.done[-2]).title == "Body plan removed: Bat"
    assert build_report(history, "en", with_log=True).csv_rows[1:]
