"""After any mix of actions, undo and redo, the reopened file equals the live session."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from core import samples
from core.errors import InputError
from core.fight import Fate, Status
from core.games.combattimenti.rules.adjustments import change_wound_as_typed
from core.games.combattimenti.rules.flight import Flee
from core.games.combattimenti.rules.turns import move
from core.games.fanatic_blood.rules.adjustments import change_hp_as_typed, use_skill
from core.games.fanatic_blood.rules.turns import begin_long_action
from core.games.registry import GAMES
from core.random_dice import seeded_roll
from core.report.build import build_report
from core.session import fights, play, roster, rounds, setup
from core.session.amend import amend, can_amend
from core.session.autoplay import rolled
from core.session.players import player_screen
from core.storage.session_file import SessionFile, read_session
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, TODAY

picks = st.integers(0, 30)
adjustments = st.sampled_from(["-7", "-60", "+12", "+110", "=0", "=33"])


def picked(choices, pick):
    choices = list(choices)
    if not choices:
        raise InputError("There is nothing to pick.")
    return choices[pick % len(choices)]


def contents(history):
    steps = [*history.done, *history.undone]
    return len(history.done), [
        (each.events, each.answers, each.after, each.amends and each.amends.index) for each in steps
    ]


class AnyEvening(RuleBasedStateMachine):
    """A command may be refused, which must leave the file and the session alike."""

    @initialize(seed=st.integers(0, 99))
    def open_the_sample(self, seed):
        self.folder, self.roll = tempfile.TemporaryDirectory(), seeded_roll(seed)
        start = samples.sample_session(GAMES[self.system], TODAY)
        self.file = SessionFile.create(Path(self.folder.name, "evening.kyusho"), start)
        for each in samples.opening_moves(start, self.roll):
            self.file.apply(*each)

    def teardown(self):
        if hasattr(self, "file"):
            self.file.close()
            self.folder.cleanup()

    @property
    def state(self):
        return self.file.history.state

    def who(self, pick):
        return picked(self.state.fight.combatants, pick)

    def change(self, command):
        with suppress(InputError):
            self.file.apply(command(self.state))

    def settle(self, outcome):
        self.change(lambda state: play.settle(state, outcome(state.scene)))

    def roll_for(self, steps):
        with suppress(InputError):
            self.file.apply(*rolled(steps(self.state), self.roll))

    @rule(by=picks, target_pick=picks)
    def attack(self, by, target_pick):
        tactics = self.state.game.tactics
        self.roll_for(lambda state: play.act(state, tactics.attack(state.scene, self.who(by), self.who(target_pick))))

    @rule(turns=st.integers(1, 6))
    def go_on(self, turns):
        for _ in range(turns):
            if rounds.awaits_dice(self.state.game, self.state.scene):
                self.roll_for(play.roll_for_round)
            else:
                self.change(play.end_turn)

    @rule(pick=picks)
    def amend_an_attack(self, pick):
        history = self.file.history
        if steps := [step for step in history.done if can_amend(history, step)]:
            step = picked(steps, pick)
            self.roll_for(lambda _state: amend(history, step, step.events[0].action))

    @rule(pick=picks, kind=st.sampled_from([{"rounds": 1}, {"strength": 2, "damage": 5}, {"until_turn_of": 2}]))
    def inflict(self, pick, kind):
        self.roll_for(lambda state: play.inflict(state, [self.who(pick)], Status(name="Hex", **kind)))

    @rule(
        pick=picks,
        command=st.sampled_from(
            [
                lambda state, who: roster.duplicate(state, [who]),
                lambda state, who: roster.remove(state, [who]),
                lambda state, who: roster.set_hidden(state, [who], hidden=not state.scene[who].hidden),
                lambda state, who: roster.set_fate(state, [who], Fate.SURRENDERED),
                lambda state, who: roster.set_counter(state, who, "矢", 3),
                lambda state, who: roster.edit(state, who, replace(state.scene[who].sheet, side="party", counters={})),
                lambda state, who: play.write_note(state, "Line\nand line", [who]),
                play.give_turn,
            ]
        ),
    )
    def change_a_combatant(self, pick, command):
        self.change(lambda state: command(state, self.who(pick)))

    @rule(command=st.sampled_from([fights.start, fights.pause, fights.end, fights.rest, fights.prepare]))
    def change_this_fight(self, command):
        self.change(command)

    @rule(pick=picks, command=st.sampled_from([fights.open_fight, fights.duplicate, fights.remove]))
    def change_any_fight(self, pick, command):
        self.change(lambda state: command(state, picked(state.fights, pick)))

    @rule()
    def change_a_house_rule(self):
        flipped = {self.house_rule: not getattr(self.state.rules, self.house_rule)}
        self.change(lambda state: setup.set_house_rules(state, replace(state.rules, **flipped)))

    @rule(undos=st.integers(1, 3), redos=st.integers(0, 2))
    def undo_and_redo(self, undos, redos):
        with suppress(InputError):
            for travel in [self.file.undo] * undos + [self.file.redo] * redos:
                travel()

    @rule()
    def restart(self):
        self.file.close()
        self.file = SessionFile.open(self.file.path)

    @invariant()
    def the_file_equals_the_live_session(self):
        assert self.file.failure is None
        assert contents(read_session(self.file.path)) == contents(self.file.history)

    @invariant()
    def the_players_see_nobody_hidden(self):
        shown = [figure.name for figure in player_screen(self.file.history).figures]
        assert len(shown) <= sum(not each.hidden for each in self.state.scene.combatants)

    @invariant()
    def the_summary_has_a_row_for_each_strike(self):
        history = self.file.history
        blows = [blow for _step, event in history.standing_events() for blow in self.state.game.log.blows(event)]
        assert len(build_report(history, "en", with_log=True).strikes) == 1 + len(blows)


class FanaticBloodEvening(AnyEvening):
    system, house_rule = FANATIC_BLOOD, "defence_99_fails"

    @rule(pick=picks, typed=adjustments)
    def change_hit_points(self, pick, typed):
        self.settle(lambda scene: change_hp_as_typed(scene, [self.who(pick)], typed))

    @rule(pick=picks, skill=st.sampled_from(["Mend", "Ward"]))
    def use_a_skill(self, pick, skill):
        for priest in [each.id for each in self.state.scene.combatants if each.name == "Priest"][:1]:
            self.settle(lambda scene, by=priest: use_skill(scene, by, skill, [self.who(pick)]))

    @rule(pick=picks)
    def begin_a_long_action(self, pick):
        self.settle(lambda scene: begin_long_action(scene, self.who(pick), "Ritual", 2))


class CombattimentiEvening(AnyEvening):
    system, house_rule = COMBATTIMENTI, "recoil"

    @rule(pick=picks, typed=adjustments)
    def change_a_wound(self, pick, typed):
        self.settle(lambda scene: change_wound_as_typed(scene, [self.who(pick)], "face", typed))

    @rule(by=picks, pursuer=picks, held=st.booleans())
    def flee(self, by, pursuer, held):
        self.roll_for(lambda state: play.act(state, Flee(by=self.who(by), pursuer=self.who(pursuer), held=held)))

    @rule(pick=picks, places=st.sampled_from([-1, 1]))
    def reorder(self, pick, places):
        self.settle(lambda scene: move(scene, self.who(pick), places))


TestFanaticBlood, TestCombattimenti = FanaticBloodEvening.TestCase, CombattimentiEvening.TestCase
TestFanaticBlood.settings = TestCombattimenti.settings = settings(max_examples=25, stateful_step_count=30)
