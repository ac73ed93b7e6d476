"""The report model, and the formats that need no pictures."""

import csv
import io
from collections import Counter
from fractions import Fraction

import pytest

from core.base.errors import FileError, InputError
from core.base.spreadsheet import as_csv
from core.games.combattimenti.actions import ChangeWounds
from core.games.fanatic_blood.actions import UseSkill
from core.report.build import build_report
from core.report.export import export
from core.report.model import Characters, Chart, Log, Paragraph, Report, Series, Table
from core.report.page import as_html
from core.report.plain import as_markdown, as_plain_text
from core.session.commands.combatants import RemoveCombatants
from core.session.commands.fights import EndFight, PrepareFight, RenameFight
from core.session.commands.notes import WriteNote
from core.session.commands.resting import RestParty
from core.session.history import History
from core.storage.session_file import read_session
from tests import table as tables
from tests.core.storage.test_kept_files import KEPT
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, empty_session, example, played_sample


def rows_under(report, column):
    table = next(block for block in report.blocks if isinstance(block, Table) and column in block.header)
    return {row[0]: dict(zip(table.header, row, strict=True)) for row in table.rows}


def harm_of(sheet):
    return sum(sheet.wounds.values()) if hasattr(sheet, "wounds") else -sheet.hp_left


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_totals_equal_what_the_logged_attacks_did_to_the_sheets(system):
    history = played_sample(system, 200)
    dealt, taken, strikes = Counter(), Counter(), Counter()
    for step in history.done:
        event = step.events[0]
        is_attack = event.is_action and hasattr(event, "action")
        if is_attack:
            attacker = step.before.scene[event.actor].name
            strikes[attacker] += getattr(event.action, "strikes", 1)
        # Harm that no healing hides: an attack's on its targets and, by recoil, on its maker; and a status's.
        for each in step.after.scene.combatants if is_attack or len(step.events) > 1 else ():
            harm = (
                max(harm_of(each.sheet) - harm_of(step.before.scene[each.id].sheet), 0)
                if each.id in step.before.scene
                else 0
            )
            taken[each.name] += harm
            if is_attack and each.name != attacker:
                dealt[attacker] += harm

    rows, shown = rows_under(build_report(history, "en"), "Damage dealt"), history.state.game.labels.damage_text
    assert len(rows) >= 2
    for name, row in rows.items():
        assert (row["Damage dealt"], row["Damage taken"]) == (shown(dealt[name]), shown(taken[name]))
        assert row["Hits"].endswith(f" of {strikes[name]}")


def test_an_amended_attack_counts_once_and_an_undone_action_not_at_all():
    report = build_report(read_session(KEPT / "fanatic-blood-1.kyusho"), "en")
    rows = rows_under(report, "Damage dealt")
    assert list(rows["Knight"].values())[1:8] == ["1 of 1", "20", "27", "0", "15", "0", "0"]
    assert list(rows["Mage"].values())[1:8] == ["3 of 4", "56", "0", "0", "0", "1", "1"]
    assert "Not finished: it stands in round 2." in as_plain_text(report)


def test_the_chart_follows_hit_points_round_by_round():
    table = tables.Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin")).start(9, 1)
    table.end_turns()
    table.attack("Goblin", "Knife", "Knight", 40, 90)
    table.end_turns()
    table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.do(EndFight())
    table.do(RestParty())
    report = build_report(table.history, "en")
    (chart,) = (block for block in report.blocks if isinstance(block, Chart))
    assert dict(chart.series) == {"Knight": {0: 60, 1: 44, 2: 44}, "Goblin": {0: 12, 1: 12, 2: -15}}
    assert "60 → 44 → 44" in as_plain_text(report)


@pytest.mark.parametrize("secret", ["Goblin", "14 / 70", "Vital spot multiplier", "Overrides", "The bridge"])
def test_the_players_version_leaves_out_what_only_the_gm_knows(secret):
    history = read_session(KEPT / "fanatic-blood-1.kyusho")
    gms, players = (build_report(history, "en", players=each, with_log=True) for each in (False, True))
    assert secret in as_plain_text(gms)
    assert secret not in as_plain_text(players) + as_csv(players.csv_rows).decode()


def test_an_override_by_amendment_is_listed_once():
    table = tables.Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre")).start(9, 1)
    step = table.attack("Knight", "Longsword", "Ogre", 44)
    table.amend(step, location="head")
    overrides = build_report(table.history, "en").blocks[-1]
    assert overrides.rows == [["Fight 1", "1", "Amended: Knight attacks Ogre: critical, 26, Head"]]


def test_an_empty_session_says_so():
    text = as_plain_text(build_report(History(empty_session(COMBATTIMENTI)), "en"))
    assert "The party has nobody in it." in text
    assert "No fight has been played yet." in text


def test_a_name_stays_text_in_every_format():
    names = ["<b>x</b>", "a|b", "=1+1"]
    table = tables.Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, "Knight", name=name) for name in names)).start()
    table.attack("=1+1", "Longsword", "a|b", 45, 90)
    table.do(WriteNote("{name} [x](y)", table.ids("<b>x</b>")))
    report = build_report(table.history, "en", with_log=True)

    html, markdown = as_html(report, lambda _figure: None), as_markdown(report)
    (row,) = csv.DictReader(io.StringIO(as_csv(report.csv_rows).decode("utf-8-sig")))

    assert "&lt;b&gt;x&lt;/b&gt;" in html
    assert "<b>x" not in html + markdown
    assert all(each in markdown for each in (r"| a\|b |", r"\<b\>x\</b\>", r"{name} \[x\](y)"))
    assert (row["Attacker"], row["Target"], row["Damage"]) == ("'=1+1", "a|b", "18")


def test_a_failed_export_names_the_cause(tmp_path):
    report = build_report(History(empty_session(FANATIC_BLOOD)), "en")
    with pytest.raises(InputError, match="must end in one of: md, txt, csv"):
        export(report, tmp_path / "summary.docx", "a4", {})
    with pytest.raises(FileError, match="no such file or folder"):
        export(report, tmp_path / "nowhere" / "summary.md", "a4", {})


def test_the_summary_counts_skills_statuses_and_checks_as_they_stand():
    table = tables.Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Mage", "Knight", "Ogre"))).start(
        9, 1
    )
    for fields, face in (
        ({"type": "skill", "skill": "Sleep", "targets": ["Ogre"]}, (0, 90)),
        ({"type": "check", "ability": "Might"}, (7, 8)),
    ):
        for each in face:
            table.act(table.state.game.read_request(table.scene, fields | {"by": "Mage"})[0], each)

    rows = rows_under(build_report(table.history, "en"), "Skills used")
    assert {name: list(row.values())[1:] for name, row in rows.items()} == {"Mage": ["Sleep ×2", "Sleep ×1", "1 of 2"]}


def test_the_closest_call_counts_the_damage_of_a_status():
    table = tables.Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", hp_now=9), example(FANATIC_BLOOD, "Bandit"))
    table.start(9, 1).inflict("Knight", status="Burning", damage=2)
    table.end_turns(2)
    assert "Knight: 7 / 60" in as_plain_text(build_report(table.history, "en"))


def facts_of(table, name, *, players=False):
    report = build_report(table.history, "en", players=players)
    characters = next(block for block in report.blocks if isinstance(block, Characters)).characters
    return next(each for each in characters if each.name == name)


def best_moment_of(table, name):
    return next((text for label, text in facts_of(table, name).facts if label.startswith("Best moment")), None)


def test_an_action_that_drops_an_ally_is_no_best_moment():
    blast = {"name": "Blast", "volley": 2, "weapon": {"kind": "magic", "accuracy": 90, "power": 20}}
    mage = {"name": "Mage", "hp": 9, "skills": [blast], "unarmed_accuracy": 90, "unarmed_power": 1}
    table = tables.Table(
        FANATIC_BLOOD, mage, {"name": "Priest", "hp": 5}, {"name": "Ogre", "side": "enemies", "hp": 99}
    )
    table.start(9, 1).attack("Mage", "unarmed", "Ogre", 45, 90)
    plain_hit = best_moment_of(table, "Mage")
    volley = {
        "type": "volley",
        "by": "Mage",
        "skills": ["Blast"],
        "targets": [{"target": "Priest"}, {"target": "Ogre"}],
    }
    table.act(table.state.game.read_request(table.scene, volley)[0], 11, 22)
    assert (table.fighting("Priest"), best_moment_of(table, "Mage")) == (False, plain_hit)


def test_a_heal_of_nothing_is_no_best_moment_and_no_part_of_one():
    skills = [{"name": "Mend", "heals": 10}]
    table = tables.Table(FANATIC_BLOOD, *({"name": name, "hp": 30, "skills": skills} for name in "ABCD"))
    mend = UseSkill(by=table["A"].id, skill=table["A"].sheet.skills[0].id, on=table.ids(*"ABCD"))
    table.act(mend)
    assert best_moment_of(table, "A") is None
    table.edit("D", hp_now=5)
    table.act(mend)
    assert "D regains 10" in (best := best_moment_of(table, "A"))
    assert best.count("regains") == 1


def test_a_combattimenti_body_on_the_first_page_has_the_wounds_as_they_stand():
    paw = {"name": "Paw", "coefficient": "0.1", "speed": 9}
    table = tables.Table(COMBATTIMENTI, {"name": "Livia"}, {"name": "Bear", "side": "enemies", "attacks": [paw]})
    table.start(5, 15).attack("Bear", "Paw", "Livia", 20, 1, location="left_arm")
    table.act(ChangeWounds.as_typed(table.ids("Livia"), "left_arm", "-30"))
    table.act(ChangeWounds.as_typed(table.ids("Livia"), "face", "+25"))
    for players in (False, True):
        wounds = facts_of(table, "Livia", players=players).wounds
        assert {place: each.badge for place, each in wounds.items()} == {"left_arm": "132%", "face": "25%"}


def blocks_of(table, kind, **options):
    return [block for block in build_report(table.history, "en", **options).blocks if isinstance(block, kind)]


def knight_mage_and_ogre():
    return tables.Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Mage", "Ogre")))


def test_a_fight_has_charts_only_from_its_second_round():
    table = knight_mage_and_ogre().start(9, 1)
    table.attack("Knight", "Longsword", "Ogre", 44)
    assert blocks_of(table, Chart) == []
    table.end_turns(3)
    assert [each.name for each in blocks_of(table, Chart)[0].series] == ["Knight", "Mage", "Ogre"]
    assert [each.name for each in blocks_of(table, Chart, players=True)[0].series] == ["Knight", "Mage"]


def test_every_character_keeps_a_chart_when_a_crowd_shares_one():
    party = [{"name": f"Hero{letter}", "hp": 9} for letter in "ABCDEFGHIJKL"]
    crowd = [{"name": f"Foe{letter}", "hp": 9, "side": "enemies"} for letter in "ABCDEFGHIJK"]
    table = tables.Table(FANATIC_BLOOD, *party, *crowd).start(9, 1)
    table.end_turns(23)
    (chart,) = blocks_of(table, Chart)
    assert [each.name for each in chart.series] == [*(each["name"] for each in party), "Enemies (average)"]


@pytest.mark.parametrize("write", [as_plain_text, as_markdown])
def test_a_chart_by_evening_numbers_its_evenings_and_marks_an_absence_in_text(write):
    chart = Chart("Luck", [Series("Mage", {2: Fraction(-3, 2), 4: 7}), Series("Knight", {})], by_evening=True)
    text = write(Report("", "", "en", [chart], []))
    assert "Luck, evening by evening" in text
    assert "1: – · 2: −1.5 · 3: – · 4: 7" in text


@pytest.mark.parametrize("players", [False, True])
def test_whoever_missed_a_fight_or_the_evening_is_marked(players):
    def marks():
        (first_page,) = blocks_of(table, Characters, players=players)
        absences = [each.text for each in blocks_of(table, Paragraph, players=players) if "Absent" in each.text]
        return [each.name for each in first_page.characters], absences

    table = knight_mage_and_ogre()
    table.do(RemoveCombatants(table.ids("Mage")))
    table.start(9, 1).attack("Knight", "Longsword", "Ogre", 44)
    table.do(EndFight())
    assert marks() == (["Knight", "Mage (absent)"], ["Absent from this fight: Mage"])

    table.do(PrepareFight())
    table.add(example(FANATIC_BLOOD, "Priest"))
    table.add(example(FANATIC_BLOOD, "Goblin"))
    table.start(9, 1).attack("Knight", "Longsword", "Goblin", 44)
    assert marks() == (["Knight", "Mage", "Priest"], ["Absent from this fight: Mage"])


def test_bookkeeping_is_left_out_and_health_changed_by_hand_says_how():
    table = knight_mage_and_ogre()
    table.edit("Mage", hp=40)
    table.start(9, 1).edit("Knight", evade=50)
    table.do(RenameFight(table.state.current, "Bridge"))
    table.edit("Ogre", hp_now=30)
    changed = "Changed by hand", "Ogre 80 / 80 hit points → 30 / 80 hit points"
    (log,) = blocks_of(table, Log, with_log=True)
    assert [each[:2] for each in log.entries if not each.title.startswith(("Added", "Round", "Init"))] == [
        ("Fight started: Fight 1", ""),
        changed,
    ]
    assert blocks_of(table, Table)[-1].rows == [["Bridge", "1", ": ".join(changed)]]


@pytest.mark.parametrize("write", [as_plain_text, as_markdown, lambda report: as_html(report, lambda _figure: None)])
def test_the_gms_log_has_its_arithmetic_in_every_format(write):
    table = knight_mage_and_ogre().start(9, 1)
    table.attack("Knight", "Longsword", "Ogre", 44)
    assert "44 ≤ 75" in write(build_report(table.history, "en", with_log=True))
