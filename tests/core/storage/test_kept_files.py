"""The files in `kept/` were written by a release, and must open in every later one. Never regenerate them."""

import json
import re
import shutil
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

import pytest
from tinydb import Query, TinyDB

from core.base.codec import encode_for_people
from core.base.errors import InputError
from core.base.ids import without_ids
from core.base.spreadsheet import as_csv
from core.base.values import replace
from core.games.fanatic_blood.skill import Skill
from core.games.registry import GAMES
from core.model.bodies import RULED_BODIES, BodyPlan
from core.model.events import SHARED_EVENTS
from core.narration.log import as_text, log_entry
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session.commands.base import DiceCommand, PlainCommand
from core.session.commands.notes import WriteNote
from core.session.commands.turns import Act
from core.session.history import CorrectionKind, Struck
from core.storage.home import data_folder
from core.storage.library import Library
from core.storage.library_records import LIBRARY, Creature, Preset
from core.storage.records import SESSION
from core.storage.session_file import SessionFile, read_session
from tests.core.campaign.evenings import text_of
from tests.table import FANATIC_BLOOD, SYSTEMS

KEPT = Path(__file__).parent / "kept"
SESSIONS = sorted(KEPT.glob("*.kyusho"))
LIBRARIES = sorted(KEPT.glob("library-*.json"))


def expected(path, ending):
    """What the release that wrote the file made of it. The log and the summary have its figures in today's words."""
    return (KEPT / "expected" / f"{path.stem}.{ending}").read_text("utf-8-sig")


def plain(value):
    return json.loads(encode_for_people(value))


def printed(sheet):
    return plain(without_ids(sheet.by_name()) | {"portrait": sheet.portrait and sheet.portrait.digest})


def without_additions(value, released):
    """A later release may have further fields, which must be empty for a file that never had them."""
    if isinstance(value, dict) and isinstance(released, dict):
        return {
            key: without_additions(each, released.get(key)) for key, each in value.items() if key in released or each
        }
    if isinstance(value, list) and isinstance(released, list):
        return [without_additions(each, was) for each, was in zip_longest(value, released)]
    return value


def has_in_order(lines, released):
    """A later release may have further sections."""
    left = iter(lines)
    return all(line in left for line in released)


def full_log(history):
    """Return the working of each undo step, and how everyone stood after it, by undoing all and redoing each."""
    lines, done = [], len(history.undo_steps)
    while history.undo_steps:
        history.undo()
    while history.redo_steps:
        step = history.redo()
        entry, scene, fight, labels = step.entry, history.state.scene, history.state.fight, history.state.game.labels
        standing = (
            f"{each.name} {labels.condition(scene, each.id)} {scene.fate(each.id)}" for each in scene.combatants
        )
        worded = as_text(log_entry(entry, position) for position in range(len(entry.events)))
        lines.append(f"{step.kind}" if step.kind else worded)
        lines.append(" | ".join([f"=> {fight.name} {fight.stage} {fight.round} {fight.acting}", *standing]))
    while len(history.undo_steps) > done:
        history.undo()
    return "\n".join(lines).splitlines()


def expected_log(path):
    """Up to version 6 an amendment had lines of its own. It is still one undo step, which leads to the same state."""
    return re.sub(r"^Amended: (.*\n)+?(?==> )", "amend\n", expected(path, "log.txt"), flags=re.MULTILINE).splitlines()


def final_state(history):
    state = history.state

    def fight_as_it_stands(fight):
        scene = state.scene.with_fight(combatants=fight.combatants)
        combatants = [
            {
                "id": who,
                "fate": scene.fate(who),
                "hidden": each.hidden,
                "mob": each.mob,
                "statuses": each.statuses,
                "sheet": printed(each.sheet),
            }
            for who, each in fight.combatants.items()
        ]
        fields = ("name", "stage", "round", "acting", "acted", "round_state", "cue_answers")
        on_the_map = ("map", "places", "moved")
        cues = [replace(each, id=0) for each in fight.cues]
        stored = {field: getattr(fight, field) for field in (*fields, *on_the_map)}
        return stored | {"cues": cues, "combatants": combatants}

    bodies = {
        body.id: {
            "name": body.name,
            "svg": body.svg and str(body.svg),
            "locations": [each.id for each in body.locations],
        }
        for body in state.bodies.values()
    }
    fights = {key: fight_as_it_stands(fight) for key, fight in state.fights.items()}
    counts = {"done": len(history.undo_steps), "undone": len(history.redo_steps)}
    return plain(
        {
            "title": state.title,
            **counts,
            "current": state.current,
            "rules": state.rules,
            "bodies": bodies,
            "fights": fights,
        }
    )


def with_reminders_as_cues(state):
    """Up to version 9 a fight had reminders, and no house rule said how fast wounds heal."""
    for fight in state["fights"].values():
        if "reminders" in fight:
            reminders = fight.pop("reminders")
            fight["cues"] = [
                {"when": {"on": "round", "round": each["round"]}, "text": each["text"]} for each in reminders
            ]
    state["rules"].setdefault("daily_healing", 20 if "vital_multiplier" in state["rules"] else 10)
    return state


def creatures_in(shelf):
    return [
        {
            "system": each.system,
            "sheet": printed(each.sheet),
            "svg": each.body and each.body.svg,
            "body": each.body and each.body.label,
        }
        for each in shelf
    ]


def test_every_version_has_a_kept_file_and_a_way_to_the_next():
    for file_format, names in ((SESSION, [f"{each}-{{}}.kyusho" for each in SYSTEMS]), (LIBRARY, ["library-{}.json"])):
        assert list(file_format.migrations) == list(range(1, file_format.version))
        for version in range(1, file_format.version + 1):
            assert [file_format.load(KEPT / name.format(version)).version for name in names] == [version] * len(names)


def test_the_kept_sessions_hold_every_kind_of_command_and_correction():
    histories = [read_session(path) for path in SESSIONS]
    entries = [entry for history in histories for entry in history.entries if entry.decision]
    held = {type(getattr(each.decision.command, "action", each.decision.command)) for each in entries}
    actions = {kind for game in GAMES.values() for kind in game.action_types}
    assert held | {Act} == {*PlainCommand.__subclasses__(), *DiceCommand.__subclasses__(), *actions}
    assert {step.kind for history in histories for step in history.undo_steps} == {None, *CorrectionKind}
    assert {entry.struck for entry in entries} == {None, *Struck}


def test_the_kept_sessions_hold_every_kind_of_event():
    held = {type(event) for path in SESSIONS for entry in read_session(path).entries for event in entry.events}
    assert held == {*SHARED_EVENTS, *(kind for game in GAMES.values() for kind in game.event_types)}


@pytest.mark.parametrize("rewritten", [False, True], ids=["as kept", "saved again"])
@pytest.mark.parametrize("path", SESSIONS, ids=lambda path: path.stem)
def test_a_kept_session_gives_its_log_state_summary_and_strikes(tmp_path, path, rewritten):
    copy = Path(shutil.copy(path, tmp_path))
    if rewritten:
        with closing(SessionFile.open(copy)) as file:
            file.save()
        assert SESSION.load(copy).version == SESSION.version
    history = read_session(copy)
    report = build_report(history, "en")
    assert history.redo_steps
    assert any(entry.corrected for entry in history.done)
    assert full_log(history) == expected_log(path)
    state = with_reminders_as_cues(json.loads(expected(path, "state.json")))
    final = final_state(history)
    assert final["bodies"].keys() - state["bodies"].keys() <= set(RULED_BODIES)
    final["bodies"] = {each: final["bodies"][each] for each in state["bodies"]}
    assert without_additions(final, state) == state
    # The overrides had a row for each amendment, and now have one for each entry that was amended.
    released = [line for line in expected(path, "summary.txt").splitlines() if not re.search("Amended:|^---", line)]
    assert has_in_order(as_plain_text(report).splitlines(), released)
    assert as_csv(report.csv_rows).decode("utf-8-sig").splitlines() == expected(path, "strikes.csv").splitlines()


@pytest.mark.parametrize("path", [KEPT / f"{each}-12.kyusho" for each in SYSTEMS], ids=lambda path: path.stem)
def test_a_kept_session_gives_its_campaign_to_the_gm_and_to_the_players(path):
    assert text_of(path) + text_of(path, players=True, reveal=True) == expected(path, "campaign.txt")


@pytest.mark.parametrize("path", LIBRARIES, ids=lambda path: path.stem)
def test_a_kept_library_gives_its_creatures_before_and_after_it_is_written_again(path):
    library, creatures = Library(), json.loads(expected(path, "creatures.json"))
    shutil.copy(path, library.path)
    before = LIBRARY.load(library.path).content.entries
    shelf = [each for each in before.values() if isinstance(each, Creature)]
    assert without_additions(creatures_in(shelf), creatures) == creatures
    library.remove(shelf[0])
    library.undo()
    assert LIBRARY.load(library.path).version == LIBRARY.version
    assert LIBRARY.load(library.path).content.entries == before
    assert library.path.read_text("utf-8").count("<svg") == 1


@pytest.mark.parametrize("path", LIBRARIES, ids=lambda path: path.stem)
def test_a_kept_library_that_is_written_again_lacks_nothing_of_its_old_backup(path):
    library = Library()
    shutil.copy(path, library.path)
    library.accept_loss()
    assert [(copy.lacks, copy.extra_count) for copy in library.copies()] == [(0, 0)]


def test_a_kept_librarys_undo_and_redo_still_work():
    library, earlier = Library(), LIBRARY.load(KEPT / "library-6.json").content.entries
    shutil.copy(KEPT / "library-6a.json", library.path)
    library.sync()
    assert len(library.redo_outcome.removed) == 1
    library.undo()
    assert LIBRARY.load(library.path).content.entries == earlier


def test_a_migrated_session_keeps_its_older_file_its_undo_and_one_copy_of_a_drawing(tmp_path):
    path = Path(shutil.copy(KEPT / "fanatic-blood-1a.kyusho", tmp_path))
    older = path.read_bytes()
    with closing(SessionFile.open(path)) as file:
        assert path.read_bytes() == older
        file.redo()
        assert file.history.done[-1].events[0].text == "Undone"
        file.do(WriteNote("Played on"))
        while file.history.undo_steps:
            file.undo()
    assert [each.read_bytes() for each in data_folder().glob("backups/*/format-1*")] == [older]
    assert read_session(path).state == read_session(KEPT / path.name).start
    assert path.read_text("utf-8").count("<svg") == 1


@pytest.mark.parametrize("path", SESSIONS, ids=lambda path: path.stem)
def test_a_stricter_release_would_not_condemn_a_kept_session(monkeypatch, path):
    def refuse(*_arguments):
        raise InputError("Too strict")

    state = read_session(path).state
    monkeypatch.setattr(state.game.sheet_type, "completed", refuse)
    monkeypatch.setattr(state.game.house_rules_type, "check", refuse)
    monkeypatch.setattr(BodyPlan, "check", refuse)
    assert read_session(path).state == state


def test_stock_tinydb_reads_what_we_write(tmp_path):
    with closing(SessionFile.open(Path(shutil.copy(KEPT / "fanatic-blood-1.kyusho", tmp_path)))) as file:
        file.redo()
    with TinyDB(file.path, encoding="utf-8") as database:
        assert database.table("kyusho").get(doc_id=1)["system"] == FANATIC_BLOOD
        assert database.table("log").count(Query().record == "do") == sum(
            not step.kind for step in file.history.undo_steps
        )


def test_a_kept_library_gives_its_statuses_skills_and_weapons():
    library = Library()
    shutil.copy(KEPT / "library-3.json", library.path)
    library.sync()
    presets = {system: plain(library.presets(GAMES[system])) for system in SYSTEMS}
    assert presets == json.loads(expected(library.path.with_stem("library-3"), "presets.json"))


def with_an_ignored_attack(path, folder):
    """Copy a kept file, giving each plain skill an `attack`, which the release that wrote the file ignored."""
    changed = []

    def changing(fields):
        is_plain = not any(map(fields.get, ("volley", "effects", "area", "spend", "affects", "weapon")))
        if is_plain and isinstance(fields.get("name"), str) and {"timing", "heals", "uses"} & fields.keys():
            changed.append(fields)
            return fields | {"attack": "unarmed"}
        return fields

    copy = folder / path.name
    copy.write_text(json.dumps(json.loads(path.read_bytes(), object_hook=changing)), "utf-8")
    assert changed
    return copy


def test_a_skill_whose_attack_was_ignored_is_still_used_as_it_was(tmp_path):
    session, library = KEPT / "fanatic-blood-2.kyusho", KEPT / "library-1a.json"
    kept, changed = read_session(session), read_session(with_an_ignored_attack(session, tmp_path))
    assert [each.after for each in changed.entries] == [each.after for each in kept.entries]
    assert LIBRARY.load(with_an_ignored_attack(library, tmp_path)).content == LIBRARY.load(library).content


def test_a_kept_skill_in_the_library_loses_only_an_attack_that_was_ignored():
    library, plain_skill = Library(), Skill(name="Lunge", attack="Spear", modifiers={"power": 5})
    for skill in (plain_skill, Skill(name="Hail", attack="Bow", volley=3)):
        library.keep(Preset(FANATIC_BLOOD, "skill", skill))
    assert LIBRARY.load(library.path).content.entries[f"{FANATIC_BLOOD} skill Lunge"].value == plain_skill
    library.path.write_bytes(library.path.read_bytes().replace(b'"version":%d' % LIBRARY.version, b'"version":6'))
    migrated = LIBRARY.load(library.path).content.entries.values()
    assert {each.name: each.value.attack for each in migrated} == {"Lunge": None, "Hail": "Bow"}
