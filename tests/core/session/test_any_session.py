"""Any mix of commands, input to the draft, undo and restarts, with the properties that must hold throughout.

`KYUSHO_SESSIONS=500` makes a longer run of it.
"""

import os
import tempfile
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from random import Random

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from core.base.errors import InputError
from core.base.values import replace
from core.corrections.conflict_texts import conflicts_in_words
from core.dice.counting import count_to_end
from core.dice.random_dice import seeded_roll
from core.draft import correcting, on_map, targeting, transitions
from core.games.api.player import Memory
from core.games.combattimenti.actions import ChangeWounds, ComeBack, Flee, Grapple, MoveInOrder, SetHold
from core.games.combattimenti.scene import Hold
from core.games.fanatic_blood.actions import (
    Aim,
    AttackAction,
    BeginLongAction,
    BreakOffLongAction,
    ChangeHitPoints,
    UseSkill,
)
from core.games.registry import GAMES
from core.model.scene import Fate
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.report.build import build_report
from core.session import rounds
from core.session.commands import combatants, fights, maps, mobs
from core.session.commands.notes import WriteNote
from core.session.commands.resting import RestParty
from core.session.commands.setup import CallDice, CallSidesDice, SetHouseRules
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act, EndTurn, GiveStatus, GiveTurn, RollForRound
from core.session.history import History
from core.simulation import samples
from core.storage.session_file import SessionFile, read_session
from tests import properties
from tests.core.session.random_tuning import any_tuning
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, TODAY, play_on

picks = st.integers(0, 30)
adjustments = st.sampled_from(["-7", "-60", "+12", "+110", "=0", "=33"])


def picked(choices, pick):
    choices = list(choices)
    if not choices:
        raise InputError("There is nothing to pick.")
    return choices[pick % len(choices)]


def contents(history):
    steps = [*history.undo_steps, *history.redo_steps]
    entries = (entry for step in steps for entry in step.added)
    return len(history.undo_steps), properties.in_order(
        [(each.events, each.answers, each.after, each.decision, each.struck) for each in entries]
    )


class AnySession(RuleBasedStateMachine):
    """Anything may be refused, which must leave the file and the session alike."""

    @initialize(seed=st.integers(0, 99), actions=st.integers(0, 12), last_fight=st.booleans())
    def open_the_sample(self, seed, actions, last_fight):
        self.folder, self.roll = tempfile.TemporaryDirectory(), seeded_roll(seed)
        start = samples.sample_session(GAMES[self.system], TODAY)
        self.file = SessionFile.create(Path(self.folder.name, "night.kyusho"), History(start))
        if last_fight and len(start.fights) > 1:
            self.file.do(fights.OpenFight(max(start.fights)))
        play_on(self.file, actions, self.roll)

    def teardown(self):
        if hasattr(self, "file"):
            self.file.close()
            self.folder.cleanup()

    @property
    def state(self):
        return self.file.history.state

    def who(self, pick):
        return picked(self.state.fight.combatants, pick)

    def do(self, command):
        with suppress(InputError):
            properties.a_command_changes_only_what_it_names(self.file.do(command(), roll=self.roll))

    def an_attack(self, by, target):
        """What the tactics would do first if that were their only enemy: an attack with its reactions, or a skill."""
        scene, by, target = self.state.scene, self.who(by), self.who(target)
        if by == target:
            raise InputError("Nobody attacks themselves.")
        for who, combatant in scene.fight.combatants.items():
            side = "enemies" if who == target else "party"
            scene = scene.with_combatant(
                who, sheet=replace(combatant.sheet, side=side), withdrawn=None, down_overruled=False
            )
        turn = self.state.game.tactics.player(scene).turn(scene, by, Memory(), self.roll)
        return picked(islice(turn, 1), 0)

    def any_entry(self, pick):
        """Return the number of a recent entry, and perhaps one of the members of a mob who attacked in it."""
        entry = picked(self.file.history.entries[-20:], pick)
        return entry.number, picked([None, *(each.by for each in getattr(entry.decision.command, "attacks", ()))], pick)

    @rule(by=picks, other=picks)
    def attack(self, by, other):
        self.do(lambda: Act(self.an_attack(by, other)))

    @rule(turns=st.integers(1, 6))
    def go_on(self, turns):
        for _ in range(turns):
            self.do(RollForRound if rounds.awaits_dice(self.state.game, self.state.scene) else EndTurn)

    @rule(pick=picks, strike=st.booleans(), digits=st.lists(st.integers(0, 9), max_size=4), enters=st.integers(0, 2))
    def correct(self, pick, strike, digits, enters):
        change = self.file.change_draft
        with suppress(InputError):
            change(
                correcting.begin_striking_or_restoring if strike else correcting.begin_amending, *self.any_entry(pick)
            )
            self.file.type_dice("".join(map(str, digits)), self.roll)
            for conflict in conflicts_in_words(self.file.view.rerun)[: pick % 3] if self.file.view.rerun else ():
                change(correcting.decide, conflict.key, alternative=True)
            for _enter in range(enters):
                self.confirm()

    @rule(pick=picks, kind=st.integers(0, 2))
    def give_a_status(self, pick, kind):
        with suppress(InputError):
            self.file.do_or_roll(
                GiveStatus((self.who(pick),), self.state.game.status_type(name="Hex", **self.statuses[kind]))
            )

    @rule(pick=picks, kind=st.integers(0, 10), fate=st.sampled_from(Fate))
    def change_a_combatant(self, pick, kind, fate):
        commands = [
            lambda who: combatants.DuplicateCombatants((who,)),
            lambda who: combatants.RemoveCombatants(tuple({who, self.who(pick + 1)})),
            lambda _who: combatants.LeaveParty((picked(self.state.party, pick).id,)),
            lambda _who: combatants.BringBack(picked(self.state.away, pick)),
            lambda who: combatants.SetHidden((who,), hidden=not self.state.scene[who].hidden),
            lambda who: combatants.SetFate((who,), fate),
            lambda who: combatants.ChangeCounter(who, "矢", "+3"),
            lambda who: WriteNote("Line\nand line", (who,)),
            GiveTurn,
            lambda who: CallDice((who,), called=bool(pick % 3)),
            lambda who: CallSidesDice(self.state.scene[who].side, called=bool(pick % 3)),
        ]
        self.do(lambda: commands[kind](self.who(pick)))

    @rule(pick=picks, age=st.integers(0, 9), kind=st.integers(0, 2))
    def save_a_sheet_that_was_opened_earlier(self, pick, age, kind):
        with suppress(InputError):
            who, earlier = self.who(pick), [entry.before for entry in self.file.history.done[-1 - age :]]
            now, opened = self.state.scene[who].sheet, (*earlier, self.state)[0].scene[who].sheet
            ((field, value),) = [{"side": "party"}, {"notes": "Limps"}, self.sheet_edit][kind].items()
            self.file.do(EditSheet(who, opened, replace(opened, **{field: value})))
            saved = self.state.scene[who].sheet
            assert saved.fresh() == replace(now, **{field: getattr(saved, field)}).fresh()
            harm = ("hp_now", "harm", "wounds", "counters", "skills")
            assert field == "hp" or all(getattr(saved, each, None) == getattr(now, each, None) for each in harm)

    @rule(
        command=st.sampled_from([fights.StartFight, fights.PauseFight, fights.EndFight, RestParty, fights.PrepareFight])
    )
    def change_this_fight(self, command):
        self.do(command)

    @rule(pick=picks, command=st.sampled_from([fights.OpenFight, fights.DuplicateFight, fights.RemoveFight]))
    def change_any_fight(self, pick, command):
        self.do(lambda: command(picked(self.state.fights, pick)))

    @rule(seed=picks)
    def tune(self, seed):
        random = Random(seed)
        self.do(lambda: any_tuning(self.state, lambda choices: picked(choices, random.randrange(999))))

    @rule(pick=picks)
    def change_a_house_rule(self, pick):
        self.do(lambda: SetHouseRules(replace(self.state.rules, **picked(self.house_rules, pick))))

    @rule(pick=picks, digits=st.lists(st.integers(0, 9), max_size=3), kind=st.integers(0, 4))
    def work_on_the_draft(self, pick, digits, kind):
        change, before = self.file.change_draft, self.state
        with suppress(InputError):
            if kind == 0:
                change(correcting.begin_amending, *self.any_entry(pick))
            elif kind == 1:
                change(transitions.act_out_of_turn, self.who(pick + 1))
            elif kind == 2:
                change(transitions.abandon)
            change(transitions.pick, self.who(pick))
            self.file.type_dice("".join(map(str, digits)), self.roll)
        assert self.state is before

    @rule(pick=picks, size=st.integers(1, 4), grouping=st.booleans())
    def group_or_split(self, pick, size, grouping):
        def command():
            who = tuple({self.who(pick + offset) for offset in range(size)})
            return mobs.Group(who, f"Mob {pick % 2}") if grouping else mobs.Separate(who)

        self.do(command)

    @rule(pick=picks, digit=st.integers(0, 9), kind=st.integers(0, 3))
    def play_a_mob(self, pick, digit, kind):
        change = self.file.change_draft
        with suppress(InputError):
            self.file.do(GiveTurn(picked((each.id for each in self.state.scene.combatants if each.mob), pick)))
            if kind:
                change(targeting.assign, self.who(pick), 1)
                change(targeting.set_attackers, self.who(pick), digit)
            if kind < 3:
                change(targeting.spread)
            if kind < 2:
                self.confirm()

    @rule()
    def confirm(self):
        history, shown = self.file.history, self.file.view
        done = len(history.done)
        with suppress(InputError):
            self.file.confirm(self.roll)
        for entry in () if shown.correcting else history.done[done:]:
            properties.a_command_changes_only_what_it_names(entry)
            if shown.odds and shown.takes_dice:
                made = [event.action for event in entry.events if event.is_action]
                assert {each.by for each in made} <= {each.by for each in shown.actions}
                if not shown.mob_attacks:
                    assert made == [shown.action]
                    assert shown.odds == self.file.view.odds or self.file.view.result is None

    @rule(undos=st.integers(1, 3), redos=st.integers(0, 2))
    def undo_and_redo(self, undos, redos):
        with suppress(InputError):
            for travel in [self.file.undo] * undos + [self.file.redo] * redos:
                travel()

    @rule()
    def restart(self):
        draft = self.file.draft
        self.file.close()
        self.file = SessionFile.open(self.file.path)
        assert (self.file.draft, self.file.draft_was_damaged) == (draft, False)

    @invariant()
    def the_file_equals_the_live_session_in_order(self):
        assert self.file.failure is None
        assert contents(read_session(self.file.path)) == contents(self.file.history)

    @invariant()
    def whoever_should_be_down_is(self):
        properties.whoever_is_down_by_the_rules_and_not_overruled_is_down(self.file.history)

    @invariant()
    def the_odds_are_those_of_the_action_shown(self):
        view = self.file.view
        if view.odds and view.mob_attacks:
            assert view.odds == count_to_end(self.state.game.rules.count_mob_odds(view.scene, view.mob_attacks))
        elif view.odds:
            assert view.odds == self.state.game.rules.odds(view.scene, view.action)
            assert view.result is None or view.action == view.result.action

    @invariant()
    def the_players_see_nobody_hidden(self):
        screen, in_view = (
            player_screen(PlayersHistory(self.file.history)),
            {each.id for each in self.state.scene.combatants if not each.hidden},
        )
        assert len(screen.cards) <= len(in_view)
        assert screen.map is None or {each.who for each in screen.map.tokens} <= in_view

    @invariant()
    def the_summary_has_a_row_for_each_strike_and_the_players_no_more(self):
        history = self.file.history
        blows = [
            blow
            for entry in history.done
            for event in entry.events
            for blow in self.state.game.narrator.facts(event).blows
        ]
        gms, players = (build_report(history, "en", players=each, with_log=True) for each in (False, True))
        assert len(players.csv_rows) <= len(gms.csv_rows) == 1 + len(blows)


class FanaticBloodSession(AnySession):
    system, sheet_edit = FANATIC_BLOOD, {"hp": 10}
    house_rules = ({"defence_99_fails": True}, {"minimum_damage": 3}, {"diagonal_steps": True})
    statuses = ({"rounds": 1}, {"strength": 2, "damage": 5}, {"until_turn_of": 2, "cannot": ("act",)})

    @rule(pick=picks, typed=adjustments)
    def change_hit_points(self, pick, typed):
        self.do(lambda: Act(ChangeHitPoints.as_typed((self.who(pick),), typed)))

    @rule(pick=picks, skill=st.sampled_from(["Mend", "Ward", "Purify"]))
    def use_a_skill(self, pick, skill):
        def command():
            priest = picked((each for each in self.state.scene.combatants if each.name == "Priest"), 0)
            return Act(UseSkill(by=priest.id, skill=priest.sheet.skill(skill).id, on=(self.who(pick),)))

        self.do(command)

    @rule(pick=picks, square=st.tuples(st.integers(0, 12), st.integers(0, 8)), kind=st.integers(0, 8))
    def use_the_map(self, pick, square, kind):
        commands = [
            lambda: maps.SizeMap(square[0] + 1, square[1] + 1),
            maps.PlaceEveryone,
            maps.RemoveMap if pick < 5 else maps.PlaceEveryone,
            lambda: maps.PaintWalls([square], built=pick % 3 > 0),
            lambda: maps.TakeOffMap((self.who(pick),)),
            lambda: Act(on_map.closing_in(self.file.view)),
            *[lambda: on_map.move_command(self.file.view, self.who(pick), square)] * 3,
        ]
        self.do(commands[kind])

    @rule(victim=picks)
    def bite(self, victim):
        def command():
            snake = picked((each for each in self.state.scene.combatants if each.name == "Marsh snake"), 0)
            return Act(AttackAction(by=snake.id, weapon=snake.sheet.attacks[0].id, aims=(Aim(self.who(victim)),)))

        self.do(command)

    @rule(pick=picks, begin=st.booleans())
    def begin_or_break_off_a_long_action(self, pick, begin):
        self.do(
            lambda: Act(
                BeginLongAction(by=self.who(pick), name="Ritual", rounds=2)
                if begin
                else BreakOffLongAction(by=self.who(pick))
            )
        )


class CombattimentiSession(AnySession):
    system, sheet_edit = COMBATTIMENTI, {"reflexes": Fraction(7)}
    house_rules = ({"recoil": False}, *({"wound_tiers": (Fraction(tier),) * 4} for tier in (20, 100)))
    statuses = ({"rounds": 1}, {"modifiers": {"skill": 2}}, {"until_turn_of": 2})

    @rule(pick=picks, typed=adjustments, location=st.sampled_from(["face", None]))
    def change_a_wound(self, pick, typed, location):
        self.do(lambda: Act(ChangeWounds.as_typed((self.who(pick),), location, typed)))

    @rule(by=picks, other=picks, kind=st.integers(0, 4), flag=st.booleans())
    def flee_or_grapple(self, by, other, kind, flag):
        actions = [
            lambda by, other: Flee(by=by, pursuer=other, held=flag),
            lambda by, other: Flee(by=by, pursuer=other, chasing=True),
            lambda by, other: Grapple(by=by, target=other, breaking_free=flag),
            lambda by, other: SetHold(who=other, hold=Hold(by) if flag else None),
            lambda by, _other: ComeBack(who=by),
        ]
        self.do(lambda: Act(actions[kind](self.who(by), self.who(other))))

    @rule(pick=picks, places=st.sampled_from([-1, 1]))
    def reorder(self, pick, places):
        self.do(lambda: Act(MoveInOrder(who=self.who(pick), places=places)))


TestFanaticBlood, TestCombattimenti = FanaticBloodSession.TestCase, CombattimentiSession.TestCase
TestFanaticBlood.settings = TestCombattimenti.settings = settings(
    max_examples=int(os.environ.get("KYUSHO_SESSIONS", "30")),
    stateful_step_count=30,
    # Shrinking a failure here takes minutes.
    phases=[Phase.generate],
)
