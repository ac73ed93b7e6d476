"""Correcting any entry of any session gives what playing the corrected commands from the start gives.

`KYUSHO_CORRECTIONS=1000` plays so many sessions of each game.
"""

import os
from contextlib import closing, suppress

import pytest

from core.base.codec import encode
from core.base.errors import InputError
from core.base.values import replace
from core.corrections.correction import Correction, action_of, dice_of, is_struck
from core.corrections.rerun import Rerun
from core.dice.steps import advance
from core.draft.session import Session
from core.model import board
from core.model.actions import Attack, Move
from core.model.fight_cues import held_back, trigger_holds
from core.narration.log import as_text, log_entry
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.post import Extent, post
from core.narration.told_history import ToldHistory
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session.commands.cues import AnswerCue
from core.session.commands.fights import EndFight
from core.session.commands.maps import Place
from core.session.commands.mob_attack import MobAttack
from core.session.commands.notes import WriteNote
from core.session.commands.turns import Act, EndTurn, GiveTurn, RollForRound
from core.session.history import CorrectionKind, History, Struck
from core.storage.session_file import SessionFile, read_session
from tests.core.session.random_gm import RandomGm, sample_start
from tests.table import SYSTEMS, finished, finished_with_dice_rolled

SESSIONS, BATCHES = int(os.environ.get("KYUSHO_CORRECTIONS", "40")), 4
# A correction takes these from the corrected fight again, or sets them where the GM keeps what has become impossible.
MAY_FOLLOW_THE_FIGHT = {"distance", "back_turned", "held", "overrule_range", "overrule_cost", "new_ids"}


def any_correction(gm):
    history = gm.session.history
    struck = [each for each in history.entries if each.struck]
    entry = gm.pick(struck if struck and gm.random.random() < 0.4 else history.entries)
    command = entry.decision.command
    member = gm.pick([None, *(each.by for each in command.attacks)]) if isinstance(command, MobAttack) else None
    if is_struck(entry, member):
        return Correction(CorrectionKind.RESTORE, entry.number, member)
    if gm.random.random() < 0.4:
        return Correction(CorrectionKind.STRIKE_OUT, entry.number, member)
    other = gm.another_version(Act(action_of(entry, member)) if member else command, entry.before)
    if member and not isinstance(other.action, Attack):
        raise InputError("A member of a mob can only attack.")
    dice = dice_of(entry, member) if gm.random.random() < 0.2 else {}
    return Correction(CorrectionKind.AMEND, entry.number, member, other, dice)


def carried_out(gm, correction):
    """Return the finished rerun, with every new die rolled and the alternative picked for some conflicts."""
    history = gm.session.history
    first = finished_with_dice_rolled(Rerun(history, correction), gm.roll)
    alternatives = tuple(each.key for each in first.conflicts if gm.random.random() < 0.3)
    return finished_with_dice_rolled(Rerun(history, first.correction._replace(alternatives=alternatives)), gm.roll)


def parts(command):
    """Return each actor's own part in a command, with that actor."""
    action = getattr(command, "action", None)
    if isinstance(action, Move):
        return {who: Act(Move(to={who: to})) for who, to in action.to.items()}
    if isinstance(command, MobAttack):
        return {each.by: Act(each) for each in command.attacks}
    return {action.actor if action else None: command}


def as_played(entry):
    """Return an entry's command without the parts and reactions that its events show to have been left out."""
    command, heading = entry.decision.command, entry.events[0]
    made = {each.actor: entry.after.game.rules.action_behind(each) for each in entry.events if each.is_action}
    if isinstance(command, MobAttack):
        return MobAttack(tuple(made.get(each.by, each) for each in command.attacks if each.by in heading.involved))
    if isinstance(action := getattr(command, "action", None), Move):
        return Act(Move(to={who: to for who, to in action.to.items() if who in heading.involved}))
    if isinstance(getattr(action or command, "who", None), tuple):
        there = tuple(filter(entry.before.find, (action or command).who))
        return Act(replace(action, who=there)) if action else replace(command, who=there)
    if isinstance(command, Place):
        return Place({who: to for who, to in command.at.items() if who in heading.involved})
    return Act(made[action.by]) if isinstance(action, Attack) else command


def what_the_gm_entered(value):
    if hasattr(value, "__struct_fields__"):
        fields = (each for each in value.__struct_fields__ if each not in MAY_FOLLOW_THE_FIGHT)
        return type(value), [what_the_gm_entered(getattr(value, each)) for each in fields]
    return [what_the_gm_entered(each) for each in value] if isinstance(value, tuple | list) else value


def is_refused(state, command):
    try:
        advance(command.run(state), lambda _ask: None)
    except InputError:
        return True
    return False


def cannot_act(state, who):
    return who is not None and not (who in state.scene and state.scene.able(who))


def has_happened(state, answer):
    """Return whether what an answered cue waits for has happened."""
    return not is_refused(state, answer) and trigger_holds(state.scene, answer.found_in(state.scene))


def may_lapse(state, who, part):
    """Say, in the test's own words, what a correction may strike out."""
    action, scene = getattr(part, "action", None), state.scene
    if cannot_act(state, who) or is_refused(state, part) or (isinstance(part, EndFight) and scene.is_contested):
        return True
    if isinstance(part, AnswerCue):
        return not has_happened(state, part)
    if action is None or who is None:
        return False
    if any(each in scene and not scene.fighting(each) for each in action.targets):
        return True
    if getattr(action, "skill", None) in held_back(scene, who):
        return True
    if state.game.on_map:
        # On a map its distance may be another by now.
        is_measured = isinstance(action, Attack | Move) and bool(scene.fight.places)
        return is_measured or who in scene.fight.round_state.long_actions or who in scene.fight.acted
    has_to_answer = getattr(action, "counter", False) or getattr(action, "breaking_free", False)
    return has_to_answer or not scene.has_the_turn(who) or bool(scene.fight.round_state.gaps)


def check_parts(fresh, old, new, rerun):
    """Check that an entry has kept each part that it could, and no other."""
    played, stood = ({} if each.struck else parts(as_played(each)) for each in (new, old))
    decided = {each.entry.number for each in rerun.conflicts if each.is_kept}
    for who, part in parts(new.decision.command).items():
        if who in played:
            was_unable = cannot_act(old.before, who)
            assert (
                was_unable
                or old.number in decided
                or (who, "unable") in old.decision.despite
                or not cannot_act(fresh.state, who)
            )
            assert who not in new.decision.struck_members
            if isinstance(part, AnswerCue) and old.number not in decided and has_happened(old.before, part):
                assert has_happened(fresh.state, part) or (who, "not_due") in old.decision.despite
        elif who not in new.decision.struck_members:
            attacks = getattr(new.decision.command, "attacks", ())
            no_targets_left = any(cannot_act(fresh.state, each.targets[0]) for each in attacks)
            assert no_targets_left or fresh.state.current != old.before.current or may_lapse(fresh.state, who, part)
            assert who not in stood or any(each.entry.number == old.number for each in rerun.conflicts)


def check_turn_and_distance(fresh, old, new):
    """Check that an entry is played no earlier than it was, in its actor's own turn, at the distance on the map."""
    turn, fight, scene = old.decision.turn, fresh.state.fight, fresh.state.scene
    if turn and fresh.state.current == turn.fight and fight.stage == "running" and scene.sides_fighting():
        assert fight.round >= turn.round
        who, phase = new.events[0].actor, fresh.state.game.turns.phase_number(scene)
        # Someone who is now busy with a long action has no turn, so what the GM keeps of theirs is played outside one.
        is_overruled = who and new.decision.is_override and fresh.state.game.labels.instead_of_attacking(scene, who)
        if who and who == turn.acting and (fight.round, phase) == (turn.round, turn.phase) and not is_overruled:
            assert scene.has_the_turn(who) or who in fight.acted or not scene.able(who)
    action = getattr(old.decision.command, "action", None)
    if hasattr(action, "aims") and not action.volley and not old.struck and not new.corrected:
        then, now = (board.distance_between(each, action.by, action.targets[0]) for each in (old.before.scene, scene))
        measured = now if then == action.aims[0].distance and now else action.aims[0].distance
        assert new.events[0].action.aims[0].distance == measured


def played_from_the_start(history, rerun):
    """Play the corrected commands in a new session, and check on the way that they are the GM's own."""
    step, fresh, correction = rerun.revision, History(history.start), rerun.correction
    for entry in (each for each in history.entries[: step.first] if not each.struck):
        fresh.do(as_played(entry), entry.answers)
    kept = [each.number for each in step.removed if not each.decision.is_automatic]
    assert [origin for origin in step.origins if origin is not None] == kept
    for origin, new in zip(step.origins, step.added, strict=True):
        old, command = None if origin is None else step.removed[origin - step.first], new.decision.command
        is_amended = origin == step.first and correction.kind is CorrectionKind.AMEND
        if old is None:
            assert isinstance(command, EndTurn | GiveTurn | RollForRound)
        elif is_amended:
            assert new.corrected
            if isinstance(correction.command, Act):
                assert what_the_gm_entered(correction.command) in map(
                    what_the_gm_entered, [command, *parts(command).values()]
                )
        elif not isinstance(command, EndTurn):
            assert what_the_gm_entered(command) == what_the_gm_entered(old.decision.command)
            assert old.answers.items() <= new.answers.items()
            assert new.corrected == old.corrected
            assert (new.struck is Struck.BY_THE_GM) == (old.struck is Struck.BY_THE_GM) or origin == step.first
            if new.struck is not Struck.BY_THE_GM and not isinstance(command, RollForRound):
                check_parts(fresh, old, new, rerun)
        if old and not new.struck:
            check_turn_and_distance(fresh, old, new)
        if not new.struck:
            fresh.do(as_played(new), new.answers)
    return fresh


def all_that_is_shown(history):
    """Return the states, the log, the posts, the players' screen and both summaries, without any mark."""
    plain = History.of(history.start, [replace(each, corrected=False, decision=None) for each in history.done])
    last_of_fight = {entry.fight_id: entry.index for entry in history.done}
    reports = [build_report(each, "en", players=each is history, with_log=True) for each in (plain, history)]
    return {
        "states": [encode(entry.after) for entry in history.done],
        "log": [as_text(log_entry(entry, at) for at in range(len(entry.events))) for entry in history.done],
        "posts": [
            post(told(history), index, 0, Extent.FIGHT)
            for told in (ToldHistory, PlayersHistory)
            for index in last_of_fight.values()
        ],
        "screen": player_screen(PlayersHistory(history)),
        "summaries": [(as_plain_text(each), each.csv_rows) for each in reports],
    }


def contents(history):
    return [encode([getattr(entry, field) for field in entry.__struct_fields__]) for entry in history.entries]


def check_a_session(system, seed, path):
    """Return the number of corrections that were made and checked."""
    gm, made = RandomGm(Session(History(sample_start(system))), seed), 0
    history = gm.session.history
    for steps in (24, 2, 0):
        gm.play(steps)
        before, rerun = contents(history), None
        for _attempt in range(10):
            with suppress(InputError):
                rerun = rerun if rerun and rerun.revision else carried_out(gm, any_correction(gm))
        assert contents(history) == before
        if rerun and rerun.revision:
            made += 1
            gm.session._correct(rerun.revision, ())
            corrected = contents(history)
            assert all_that_is_shown(history) == all_that_is_shown(played_from_the_start(history, rerun))
            gm.session.undo()
            assert contents(history) == before
            gm.session.redo()
            assert contents(history) == corrected
    with closing(SessionFile.create(path, history)):
        restarted = read_session(path)
    assert all_that_is_shown(restarted) == all_that_is_shown(history)
    while made and history.undo_steps:
        assert contents(restarted) == contents(history)
        made_before = history.undo().kind
        restarted.undo()
        if made_before and not any(each.kind for each in history.undo_steps):
            break
    return made


@pytest.mark.parametrize("batch", range(BATCHES))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_correction_gives_what_playing_the_corrected_commands_gives(system, batch, tmp_path):
    made = 0
    for seed in range(batch, SESSIONS, BATCHES):
        print("seed", seed)
        made += check_a_session(system, seed, tmp_path / f"{seed}.kyusho")
    assert made > 2 * SESSIONS // BATCHES


@pytest.mark.parametrize("system", SYSTEMS)
def test_running_every_command_again_changes_nothing_and_raises_no_conflict(system):
    # Seed 140 replays the lapsed end of a turn that an earlier correction has already reported as missed.
    for seed in {*range(SESSIONS), 140}:
        gm = RandomGm(Session(History(sample_start(system))), seed)
        history = gm.session.history
        gm.session.do(WriteNote("First"))
        gm.session.do(WriteNote("An undo may take this one back"))
        gm.play(24)
        for _correction in range(seed % 3):
            with suppress(InputError):
                if (step := carried_out(gm, any_correction(gm)).revision) and step.first:
                    gm.session._correct(step, ())
        before = [encode((each.events, each.after)) for each in history.done[1:]]
        rerun = finished(Rerun(history, Correction(CorrectionKind.AMEND, 0, command=WriteNote("Amended"))))
        assert (seed, rerun.conflicts, rerun.missed_turns, rerun.awaited) == (seed, [], {}, None)
        history.apply(rerun.revision)
        assert (seed, [encode((each.events, each.after)) for each in history.done[1:]]) == (seed, before)
