"""The commands, in real processes."""

import json
import subprocess

import pytest

from core.storage.session_file import SessionFile, read_session
from tests.core.cli.test_requests import LINE
from tests.core.roster.reading import FILES
from tests.core.simulation.test_tuner import HERO, monster
from tests.core.storage.test_kept_files import KEPT
from tests.program import PROGRAM, kyusho
from tests.table import SYSTEMS, Table

SESSION = KEPT / "fanatic-blood-1.kyusho"


def test_each_request_is_answered_before_the_next_is_read():
    with subprocess.Popen([PROGRAM, "resolve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        for _ in range(2):
            bot.stdin.write(LINE.encode())
            bot.stdin.flush()
            assert json.loads(bot.stdout.readline())["strikes"][0]["target"] == "ゴブリン"
    assert bot.returncode == 0


def test_a_bestiary_larger_than_a_fight_is_printed_in_the_encoding_that_is_named(tmp_path):
    (tmp_path / "all.csv").write_bytes("name,hp,count\nD’Artagnan,9,1\nRat,1,200\nRat,2,1\nRat 7,3,1".encode("cp1252"))
    result = kyusho("roster", "all.csv", "--system", "fanatic-blood", "--encoding", "Windows-1252", folder=tmp_path)
    names = ["D’Artagnan", *(f"Rat {number}" for number in range(1, 201)), "Rat", "Rat 201"]
    assert [each["name"] for each in json.loads(result.stdout)] == names


def test_output_is_utf_8_whatever_the_locale():
    assert kyusho("summary", SESSION, LC_ALL="C", PYTHONIOENCODING="ascii").stdout.startswith("渡し場の夜")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["resolve"], "line 1: This is not valid JSON"),
        (["odds", "absent.json"], "Could not read “absent.json”: there is no such file"),
        (["roster", FILES / "combattimenti.csv", "--system", "fanatic-blood"], "columns are for Combattimenti"),
        (["roster", FILES / "ccfolia.json", "--system", "fanatic-blood", "--encoding", "rot13"], "Windows-1252"),
        (["summary", FILES / "ccfolia.json"], "another kind of file"),
        (["forecast", SESSION, "--fights", "0"], "a whole number from 1"),
        (["tune", SESSION, "--win", "70"], "from 1% to 99%"),
        (["tune", SESSION, "--win", "often"], "--win"),
        (["tune", SESSION, "--win", "0.7", "--keep", "Nobody"], "No opponent is called"),
        (["tune", SESSION, "--win", "0.7", "-o", SESSION], "the session itself"),
        (["sample", "fanatic-blood", SESSION], "already exists"),
        (["sample", "chess", "new.kyusho"], "chess"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(tmp_path, arguments, cause):
    result = kyusho(*arguments, stdin="{", folder=tmp_path)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cause in line


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_seeded_sample_repeats_and_goes_on_fight_after_fight(tmp_path, system):
    paths = [tmp_path / "one.kyusho", tmp_path / "two.kyusho"]
    for path in paths:
        assert kyusho("sample", system, path, "--actions", 200, "--seed", 3).returncode == 0
    one, two = map(read_session, paths)
    assert (len(one.done), one.state.fights) == (202, two.state.fights)
    assert len(one.state.fights) > 2


def test_a_roster_prints_its_sheets_numbered_and_its_warnings_apart():
    sheets = json.loads(kyusho("roster", FILES / "fanatic-blood.csv", "--system", "fanatic-blood").stdout)
    assert [sheet["name"] for sheet in sheets] == ["Knight", "Goblin 1", "Goblin 2", "Dire wolf"]
    assert "ignored 矢" in kyusho("roster", FILES / "ccfolia.json", "--system", "fanatic-blood").stderr


def test_a_forecast_repeats_and_leaves_the_session_alone():
    before = SESSION.read_bytes()
    one, two = (json.loads(kyusho("forecast", SESSION, "--fights", 50, "--seed", 1).stdout) for _ in range(2))
    assert one == two
    assert (sum(one["rounds"].values()), one["wins"]["party"]["chance"]) == (50, 1)
    assert SESSION.read_bytes() == before


def test_tune_writes_a_copy_that_meets_the_goal_and_leaves_the_session_alone(tmp_path):
    path, out = tmp_path / "night.kyusho", tmp_path / "tuned.kyusho"
    SessionFile.create(path, Table(SYSTEMS[0], HERO, monster(), monster("Imp", hp=5)).history).close()
    before = path.read_bytes()
    proposals = json.loads(kyusho("tune", path, "--win", "60%", "--keep", "imp", "-o", out).stdout)["proposals"]
    assert all("Orc" in each["text"] and "Imp" not in each["text"] and each["meets_goal"] for each in proposals)
    forecast = json.loads(kyusho("forecast", out).stdout)
    win, (low, high) = forecast["wins"]["party"]["chance"], forecast["range"]["wins"]["party"]
    assert (abs(win - 0.6) < 0.06, low <= win <= high, list(forecast["range"]["down"])) == (
        True,
        True,
        ["Hero", "Orc", "Imp"],
    )
    assert (path.read_bytes(), len(read_session(out).undo_steps)) == (before, 4)


@pytest.mark.parametrize("arguments", [["resolve"], ["summary", SESSION], ["forecast", SESSION]])
def test_commands_without_pictures_do_not_import_qt(arguments):
    imports = kyusho(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "msgspec" in imports
    assert "PySide6" not in imports
