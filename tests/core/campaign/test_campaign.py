"""Three evenings of one party: a level-up, an absence and an unfinished fight, and what befalls their files."""

import json
import shutil
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from core.base import limits
from core.base.codec import encode
from core.base.errors import InputError
from core.base.languages import set_language
from core.base.values import replace
from core.campaign.keeping import older_evenings, with_evenings, with_left_out
from core.campaign.kept_notes import kept_notes, with_note_switched
from core.campaign.previously import last_time, standing_section
from core.campaign.sheet_changes import change_text, sheet_changes
from core.report.build import build_report
from core.report.cards import Cards
from core.report.model import Chart, Report
from core.report.plain import as_plain_text
from core.session.commands.combatants import BringBack, LeaveParty, RemoveCombatants, SetAlias
from core.session.commands.fights import EndFight, PrepareFight
from core.session.commands.notes import WriteNote
from core.session.commands.sheets import EditSheet
from core.session.history import History
from core.storage.saved_evening import read_evening
from core.storage.session_file import SessionFile
from tests.core.campaign.evenings import page_of, table_under, text_of, week_after
from tests.core.campaign.test_luck import fighter
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, TODAY, Table, empty_session, example

KEPT = Path(__file__).parents[1] / "storage" / "kept"
TOTALS = "How each character has fared"


def new_table(path, *sheets, day=TODAY, system=FANATIC_BLOOD):
    start = replace(empty_session(system), title=path.stem.capitalize(), date=day)
    return Table(system, *sheets, file=SessionFile.create(path, History(start)))


def next_table(table):
    return Table(FANATIC_BLOOD, file=week_after(table.session))


@pytest.fixture
def nights(tmp_path):
    table = new_table(tmp_path / "night 1.kyusho", fighter("Ann", "party", hp=62), fighter("Bo", "party"))
    table.add(fighter("Rat", "enemies", hp=10), 2)
    table.start(9, 1)
    table.attack("Ann", "Club", "Rat 1", 45, 90)
    table.attack("Bo", "Club", "Rat 2", 45, 90)
    table.do(WriteNote("The mayor owes us 50 gold", private=False, kept=True))
    table.do(WriteNote("The mayor is a vampire", kept=True))
    table.do(WriteNote("Buy crisps"))
    table.do(EndFight())
    table = next_table(table)
    table.edit("Ann", name="Annika", hp=68)
    table.add(fighter("Wyrm", "enemies"))
    table.do(SetAlias(table.ids("Wyrm"), "Beggar"))
    bo = table["Bo"].id
    table.start(9, 1)
    table.do(RemoveCombatants((bo,)))
    table.attack("Annika", "Club", "Wyrm", 45, 90)
    table.attack("Wyrm", "Club", "Annika", 45, 90)
    table = next_table(table)
    table.do(BringBack(bo))
    table.attack("Bo", "Club", "Wyrm", 80)
    table.session.close()
    return [tmp_path / f"night {number}.kyusho" for number in (1, 2, 3)]


def hits_in(path):
    return {name: row["Hits"] for name, row in table_under(page_of(path).report("en"), TOTALS).items()}


def test_the_page_has_each_characters_totals_records_absences_and_changes(nights):
    report = page_of(nights[2]).report("en")
    assert hits_in(nights[2]) == {"Annika": "2 of 2", "Bo": "1 of 2"}
    assert table_under(report, "Records")["Annika"]["The hardest blow taken"] == "20 (Wyrm, evening 2)"
    assert [row["Absent"] for row in table_under(report, "The evenings").values()] == ["–", "Bo", "–"]
    changes = table_under(report, "What changed on the sheets")
    assert changes == {
        "Annika": {"Name": "Annika", "Evening": "2", "Changes": "name Ann → Annika · hit points 62 → 68"}
    }
    (chart,) = (each for each in report.blocks if isinstance(each, Chart))
    assert dict(chart.series) == {"Annika": {1: 20, 2: 20, 3: 0}, "Bo": {1: 20, 3: 0}}
    assert [row[3:5] for row in report.csv_rows[1:]] == [
        ["Annika", 0],
        ["Bo", 0],
        ["Annika", 0],
        ["Bo", 1],
        ["Annika", 0],
        ["Bo", 0],
    ]


def test_previously_tells_the_last_evening_how_everyone_stands_and_every_kept_note(nights):
    history, campaign, _source = read_evening(nights[2])
    text = as_plain_text(
        Report("", "", "en", [*last_time(history.state, campaign, "en"), *standing_section(history.state)], ())
    )
    for part in ("Last time: Night 2 · 21 March 2026", "Wyrm", "Not finished: it stands in round 1.", "Absent: Bo"):
        assert part in text
    for part in ("hit points 62 → 68", "68 / 68", "Annika to Wyrm"):
        assert part in text
    assert [each.text for each in kept_notes(campaign.earlier)] == [
        "The mayor owes us 50 gold",
        "The mayor is a vampire",
    ]


def test_previously_names_only_the_opponents_whom_the_players_do_not_know(nights):
    def warnings(path):
        history, campaign, _source = read_evening(path)
        text = as_plain_text(Report("", "", "en", last_time(history.state, campaign, "en"), ()))
        return [line for line in text.splitlines() if line.startswith("Not to be read aloud")]

    assert warnings(nights[1]) == []
    assert warnings(nights[2]) == ["Not to be read aloud, since the players do not know of them: Wyrm"]


def test_a_note_that_is_done_with_leaves_both_pages_and_stays_so_when_its_evening_changes(nights):
    with closing(SessionFile.open(nights[2])) as file:
        file.set_earlier_evenings(with_note_switched(file.campaign.earlier, kept_notes(file.campaign.earlier)[0]))
    with closing(SessionFile.open(nights[0])) as file:
        file.do(WriteNote("The bridge is down", private=False, kept=True))
    for players in (False, True):
        assert [each in text_of(nights[2], players=players) for each in ("owes", "bridge")] == [False, True]


def test_a_fight_over_two_evenings_is_revealed_whole_once_it_is_over(nights):
    with closing(SessionFile.open(nights[2])) as file:
        file.do(EndFight())
    gms, players = (page_of(nights[2], players=each, reveal=True).report("en") for each in (False, True))
    assert table_under(players, TOTALS)["Annika"]["Damage dealt"] == "40"
    assert table_under(players, "Luck") == table_under(gms, "Luck")
    assert "Wyrm" not in as_plain_text(players)


def test_the_story_of_a_fight_from_last_time_does_not_open_it_again(nights):
    text = as_plain_text(build_report(read_evening(nights[2]).history, "en"))
    assert ("goes on from last time, in round 1" in text, "opens the fight" in text) == (True, False)


def test_the_players_page_has_no_secret_and_figures_only_of_revealed_fights_that_ended(nights):
    plain, revealed = (page_of(nights[2], players=True, reveal=each).report("en") for each in (False, True))
    for text in map(as_plain_text, (plain, revealed)):
        assert "Beggar" in text
        assert "owes us" in text
        assert "Wyrm" not in text
        assert "vampire" not in text
    assert not any(word in as_plain_text(plain) for word in ("Luck", "dealt"))
    assert {cell for row in plain.csv_rows[1:] for cell in row[-2:]} == {""}
    assert table_under(revealed, TOTALS)["Annika"]["Damage dealt"] == "20"


def test_a_record_is_worded_in_the_language_of_the_day(nights):
    set_language("it")
    text = as_plain_text(page_of(nights[2], language="it").report("it"))
    assert "punti ferita 62 → 68" in text
    assert "party" not in text


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-900])


def replace_with_another_session(path):
    shutil.copy(KEPT / "fanatic-blood-6.kyusho", path)


def replace_with_an_older_copy(path):
    tables = json.loads(path.read_bytes())
    tables["log"] = {key: record for key, record in tables["log"].items() if int(key) < 4}
    path.write_text(json.dumps(tables))


def replace_with_a_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "mishap",
    [
        Path.unlink,
        lambda path: path.rename(path.with_stem(f"moved {path.stem}")),
        cut_short,
        replace_with_another_session,
        replace_with_an_older_copy,
        replace_with_a_folder,
    ],
)
def test_whatever_befalls_an_earlier_file_costs_nothing(nights, mishap):
    before = text_of(nights[2])
    for path in nights[:2]:
        mishap(path)
    assert text_of(nights[2]) == before


@pytest.mark.parametrize("moved", [False, True], ids=["in place", "with the whole folder"])
def test_a_correction_to_an_earlier_file_reaches_the_campaign(nights, tmp_path, moved):
    if moved:
        (folder := tmp_path / "elsewhere").mkdir()
        nights = [path.rename(folder / path.name) for path in nights]
    with closing(SessionFile.open(nights[0])) as file:
        attack = next(each for each in file.history.done if each.events[0].actor)
        Table(FANATIC_BLOOD, file=file).strike_out(attack)
    assert hits_in(nights[2])["Annika"] == "1 of 1"


def test_a_damaged_record_is_named_and_spares_the_session_and_the_other_records(nights):
    tables = json.loads(nights[2].read_bytes())
    tables["campaign"]["1"]["evening"] = tables["campaign"]["1"]["evening"][40:]
    nights[2].write_text(json.dumps(tables))
    assert "The record of 1 earlier evening is damaged" in text_of(nights[2])
    assert hits_in(nights[2]) == {"Annika": "1 of 1", "Bo": "0 of 1"}
    add(nights[2], nights[0])
    assert "damaged" not in text_of(nights[2])
    assert hits_in(nights[2]) == {"Annika": "2 of 2", "Bo": "1 of 2"}


def add(path, older):
    with closing(SessionFile.open(path)) as file:
        file.set_earlier_evenings(with_evenings(file.campaign.earlier, older_evenings(file.evening(), older)))


def test_an_older_session_takes_its_place_by_date_and_its_characters_are_known_by_name(nights, tmp_path):
    sheets = fighter("Cy", "party"), fighter("Orc", "enemies"), fighter("ANN", "party")
    table = new_table(tmp_path / "prologue.kyusho", *sheets, day=TODAY - timedelta(30)).start(9, 1)
    table.attack("ANN", "Club", "Orc", 80)
    table.session.close()
    for _twice in range(2):
        add(nights[2], table.session.path)
    assert hits_in(nights[2]) == {"Cy": "–", "Annika": "2 of 3", "Bo": "1 of 2"}
    assert [each.account.title for each in page_of(nights[2]).evenings.values()] == [
        "Prologue",
        "Night 1",
        "Night 2",
        "Night 3",
    ]


def test_a_session_of_an_earlier_release_is_added_once_even_after_it_is_played_on(tmp_path):
    older = Path(shutil.copy(KEPT / "fanatic-blood-6.kyusho", tmp_path))
    (tonight := new_table(tmp_path / "tonight.kyusho", day=TODAY + timedelta(9000)).session).close()
    add(tonight.path, older)
    with closing(SessionFile.open(older)) as file:
        file.do(WriteNote("Remembered later", kept=True))
    assert "Remembered later" in text_of(tonight.path)
    add(tonight.path, older)
    assert len(read_evening(tonight.path).campaign.earlier) == 1


def test_an_added_session_brings_the_evenings_that_it_carries(nights, tmp_path):
    (tonight := new_table(tmp_path / "tonight.kyusho", day=TODAY + timedelta(90)).session).close()
    add(tonight.path, nights[2])
    assert hits_in(tonight.path) == hits_in(nights[2])


def test_a_session_that_cannot_be_an_earlier_evening_is_refused_with_the_reason(nights):
    replace_with_an_older_copy(nights[0])
    for path, reason in (
        (nights[1], "is this evening"),
        (nights[2], "is later"),
        (nights[0], "already has"),
        (KEPT / "combattimenti-6.kyusho", "is a session of Combattimenti"),
    ):
        with pytest.raises(InputError, match=reason):
            add(nights[1], path)


def test_an_evening_that_is_left_out_still_links_a_renamed_character(nights):
    with closing(SessionFile.open(nights[2])) as file:
        earlier = file.campaign.earlier
        file.set_earlier_evenings(with_left_out(earlier, earlier[1], left_out=True))
    assert hits_in(nights[2]) == {"Annika": "1 of 1", "Bo": "1 of 2"}


def test_a_newcomer_who_takes_a_name_that_was_given_up_is_someone_else(nights):
    with closing(SessionFile.open(nights[2])) as file:
        table = Table(FANATIC_BLOOD, file=file)
        table.edit("Bo", name="Sir Bo")
        table.add(fighter("Bo", "party"))
    assert hits_in(nights[2]) == {"Annika": "2 of 2", "Sir Bo": "1 of 2", "Bo": "–"}


def test_evenings_that_began_as_copies_of_one_file_are_told_apart(tmp_path):
    new_table(tmp_path / "party.kyusho", fighter("Ann", "party"), fighter("Orc", "enemies")).session.close()
    weeks = [Path(shutil.copy(tmp_path / "party.kyusho", tmp_path / f"week {each}.kyusho")) for each in range(3)]
    for path, faces in zip(weeks, ((45, 90), (80,), (81,)), strict=True):
        with closing(SessionFile.open(path)) as file:
            Table(FANATIC_BLOOD, file=file).start(9, 1).attack("Ann", "Club", "Orc", *faces)
    for older in weeks[:2] * 2:
        add(weeks[2], older)
    assert hits_in(weeks[2]) == {"Ann": "1 of 3"}


def test_newcomers_to_two_evenings_who_happen_to_share_an_id_are_two_characters(nights):
    ids = set()
    for path, name in zip(nights[1:], ("Cy", "Dee"), strict=True):
        with closing(SessionFile.open(path)) as file:
            (table := Table(FANATIC_BLOOD, fighter(name, "party"), file=file)).attack(name, "Club", "Wyrm", 80)
            ids.add(table[name].id)
    assert len(ids) == 1
    assert hits_in(nights[2]) == {"Annika": "2 of 2", "Bo": "1 of 2", "Cy": "0 of 1", "Dee": "0 of 1"}


def test_a_character_who_leaves_and_is_added_anew_that_evening_is_the_same(nights):
    with closing(SessionFile.open(nights[2])) as file:
        table = Table(FANATIC_BLOOD, file=file)
        table.do(LeaveParty(table.ids("Bo")))
        table.add(fighter("Bo", "party"))
        table.attack("Bo", "Club", "Wyrm", 45, 90)
    assert [(each.name, each.totals.counts.strikes) for each in page_of(nights[2]).careers] == [
        ("Annika", 2),
        ("Bo", 3),
    ]


def test_someone_added_after_the_last_fight_has_no_part_in_that_evening(nights):
    with closing(SessionFile.open(nights[0])) as file:
        Table(FANATIC_BLOOD, fighter("Cy", "party"), file=file)
    assert "Cy" not in text_of(nights[2])


def turn_traitor(table, name, /, **changes):
    table.do(PrepareFight("Betrayal"))
    sheet = table[name].sheet
    table.do(EditSheet(table[name].id, sheet, replace(sheet, side="enemies", **changes), stays_in_party=True))


@pytest.mark.parametrize("changes", [{"name": "Bo the Vampire", "hp": 333}, {"alias": "Masked man"}])
def test_a_betrayal_that_is_planned_weeks_ahead_stays_secret(nights, changes):
    table = Table(FANATIC_BLOOD, file=SessionFile.open(nights[0]))
    before = Cards(table.history, players=True).report("en").blocks
    turn_traitor(table, "Bo", **changes)
    for path in nights[1:]:
        path.unlink()
    for _week in range(2):
        table = next_table(table)
        assert Cards(table.history, players=True).report("en").blocks == before
        assert "Vampire" not in text_of(table.session.path, players=True)
    table.session.close()


def test_a_traitor_keeps_what_he_did_for_the_party_that_evening(nights):
    with closing(SessionFile.open(nights[0])) as file:
        turn_traitor(table := Table(FANATIC_BLOOD, file=file), "Bo")
        table.start(9, 1).attack("Ann", "Club", "Bo", 80)
    assert table_under(page_of(nights[2], players=True).report("en"), TOTALS)["Bo"]["Hits"] == "1 of 2"


def test_an_evening_of_which_the_players_know_nothing_is_not_on_their_page(tmp_path):
    table = new_table(tmp_path / "the mayor did it.kyusho", fighter("Ann", "party"))
    table.do(WriteNote("Truly", kept=True))
    (tonight := next_table(table).session).close()
    assert ["mayor" in text_of(tonight.path, players=each) for each in (False, True)] == [True, False]


def test_the_warning_of_a_lost_record_outlasts_the_record(nights):
    tables = json.loads(nights[2].read_bytes())
    tables["campaign"]["1"]["evening"] = tables["campaign"]["1"]["evening"][40:]
    nights[2].write_text(json.dumps(tables))
    (tonight := week_after(SessionFile.open(nights[2]))).close()
    assert "The record of 1 earlier evening is damaged" in text_of(tonight.path)


def test_records_that_unpack_to_more_than_a_file_may_hold_count_as_damaged(nights, monkeypatch):
    with closing(SessionFile.open(nights[2])) as file:
        monkeypatch.setattr(limits, "FILE_BYTES", len(encode(file.campaign.earlier[0])) + 10)
        assert (len(file.campaign.earlier), file.campaign.unreadable) == (1, 1)


def test_a_garbled_record_does_not_cost_the_evenings_own_log(nights):
    state = read_evening(nights[2]).history.state
    nights[2].write_bytes(nights[2].read_bytes().replace(b'"evening":', b'"evening"\xff', 1))
    with closing(SessionFile.recover(nights[2])) as file:
        assert file.history.state == state
        assert file.campaign.unreadable


def changes_between(system, name, edit):
    table = Table(system, example(system, name))
    before = table[name].sheet
    table.edit(name, **edit(before))
    return [
        change_text(table.state.game, each, "en") for each in sheet_changes(table.state.game, before, table[name].sheet)
    ]


def test_a_sheets_lasting_changes_are_told_and_its_wounds_and_notes_are_not():
    def edit(sheet):
        sword, *others = sheet.attacks
        spear = replace(sword, name="Spear", id=0)
        attacks = (replace(sword, power=sword.power + 2), *others, spear)
        return {
            "hp_now": 3,
            "notes": "A spy",
            "armour": sheet.armour | {"head": 77},
            "attacks": attacks,
            "skills": sheet.skills[:-1],
        }

    sheet = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"))["Knight"].sheet
    power = sheet.attacks[0].power
    assert changes_between(FANATIC_BLOOD, "Knight", edit) == [
        f"armour head {sheet.armour['head']} → 77",
        f"Longsword: power {power} → {power + 2}",
        "gained Spear",
        f"lost {sheet.skills[-1].name}",
    ]


def test_a_score_with_decimals_is_told_exactly():
    (told,) = changes_between(
        COMBATTIMENTI, "Tizio", lambda sheet: {"reflexes": sheet.reflexes / 8, "wounds": {"face": sheet.reflexes}}
    )
    before = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"))["Tizio"].sheet.reflexes
    assert told == f"reflexes {before} → {float(before / 8):g}"
