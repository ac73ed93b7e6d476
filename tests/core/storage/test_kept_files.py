"""The files in `kept/` were written by a release, and must open in every later one. Never regenerate them."""

import dataclasses
import shutil
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest
from tinydb import Query, TinyDB

from core.games.registry import GAMES
from core.storage.database import AtomicStorage
from core.storage.home import data_folder
from core.storage.library import LIBRARY, Library
from core.storage.records import SESSION
from core.storage.session_file import SessionFile, read_session
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS

KEPT = Path(__file__).parent / "kept"


def test_every_version_has_a_kept_file_and_a_way_to_the_next():
    for file_format, names in ((SESSION, [f"{each}-{{}}.kyusho" for each in SYSTEMS]), (LIBRARY, ["library-{}.json"])):
        assert list(file_format.migrations) == list(range(1, file_format.version))
        for version in range(1, file_format.version + 1):
            assert [file_format.load(KEPT / name.format(version)).version for name in names] == [version] * len(names)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_kept_session_holds_every_kind_of_event(system):
    history = read_session(KEPT / f"{system}-1.kyusho")
    assert {type(event) for step in history.done for event in step.events} >= set(GAMES[system].event_types)
    assert history.undone
    assert any(step.amends for step in history.done)


def test_the_kept_fanatic_blood_session():
    state = read_session(KEPT / "fanatic-blood-1.kyusho").state
    assert {each.name: each.sheet.hp_left for each in state.scene.combatants} == {
        "Knight": 48,
        "Mage": 32,
        "Priest": 40,
        "蝙蝠": 14,
        "Goblin 1": -1,
        "Goblin 2": 5,
    }
    assert (state.fight.round, state.rules.vital_multiplier, "bat" in state.bodies) == (2, Fraction(3, 2), True)


def test_the_kept_combattimenti_session():
    state = read_session(KEPT / "combattimenti-1.kyusho").state
    assert {each.name: each.sheet.wounds for each in state.scene.combatants} == {
        "Niccolò": {"face": Fraction(1600, 19), "right_arm": Fraction(60, 13)},
        "Bouncer": {"chest": Fraction(9200, 221)},
        "Thug": {"chest": Fraction(630, 17), "left_leg": Fraction(51, 2)},
    }


def test_the_kept_library():
    library = Library()
    shutil.copy(KEPT / "library-1.json", library.path)
    library.sync()
    assert [(each.sheet.name, bool(each.body)) for each in library.creatures(GAMES[FANATIC_BLOOD])] == [
        ("Mage", False),
        ("蝙蝠", True),
    ]
    assert library.creatures(GAMES[COMBATTIMENTI])[0].sheet.attack("Punch").coefficient == Fraction(3, 50)


def test_stock_tinydb_reads_what_we_write(tmp_path):
    with closing(SessionFile.open(Path(shutil.copy(KEPT / "fanatic-blood-1.kyusho", tmp_path)))) as file:
        file.redo()
    with TinyDB(file.path, encoding="utf-8") as database:
        assert database.table("kyusho").get(doc_id=1)["system"] == FANATIC_BLOOD
        assert database.table("log").count(Query().record == "do") == len(file.history.done)


def test_an_older_version_is_backed_up_before_it_is_migrated(tmp_path):
    path = Path(shutil.copy(KEPT / "library-1.json", tmp_path))
    older = path.read_bytes()
    future = dataclasses.replace(LIBRARY, version=2, migrations={1: lambda tables: {**tables, "creatures": {}}})

    storage, shelf = AtomicStorage.open(path, future)
    with closing(storage):
        assert (shelf, path.read_bytes()) == ({}, older)
        assert [each.read_bytes() for each in data_folder().glob("backups/*/format-1.json")] == [older]
        storage.save()
    assert future.load(path).version == 2
