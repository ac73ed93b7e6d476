"""A GM who plays a sample at random, with every kind of command, and who can think of another version of any entry."""

from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

from core.base.codec import Picture
from core.base.errors import InputError
from core.base.values import replace
from core.dice.formula import Formula
from core.dice.random_dice import seeded_roll
from core.games.api.player import Memory
from core.games.combattimenti import actions as combattimenti
from core.games.combattimenti.scene import Hold
from core.games.fanatic_blood import actions as fanatic_blood
from core.games.registry import GAMES
from core.model.actions import Attack, Move
from core.model.fight import Stage
from core.model.scene import Fate
from core.model.temperaments import Temperament
from core.session.commands import combatants, fights, maps, mobs, notes, setup, turns
from core.session.commands.resting import PassDays, RestParty
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act
from core.simulation import autoplay, samples
from tests.core.session.random_cues import any_cue, cue_commands
from tests.core.session.random_tuning import any_tuning
from tests.table import FANATIC_BLOOD, TODAY

STATUSES = {
    FANATIC_BLOOD: [
        {"rounds": 2, "modifiers": {"armour": -6}},
        {"strength": 2, "damage": 5},
        {"rounds": 1, "cannot": ("act",)},
        {"until_turn_of": 2},
        {"cannot": ("evade",), "ends_when_hurt": True},
    ],
    None: [
        {"rounds": 2, "modifiers": {"reflexes": -4}},
        {"until_turn_ends": True},
        {"until_turn_of": 2},
        {"ends_when_hurt": True, "modifiers": {"reflexes": -9}},
    ],
}


def sample_start(system):
    return samples.sample_session(GAMES[system], TODAY)


class RandomGm:
    def __init__(self, session, seed):
        self.session, self.random, self.roll = session, Random(seed), seeded_roll(seed)

    @property
    def state(self):
        return self.session.history.state

    def pick(self, options):
        if not (options := list(options)):
            raise InputError("There is nothing to pick.")
        return self.random.choice(options)

    def play(self, steps):
        """Most steps are a stretch of ordinary play, so that the rounds go by and people fall."""
        for _step in range(steps):
            with suppress(InputError):
                for command in self._ordinary_play() if self.random.random() < 0.5 else [self.any_command(self.state)]:
                    self.session.do(command, roll=self.roll)
                if self.random.random() < 0.04:
                    self.session.undo()

    def _ordinary_play(self):
        fight = self.state.fight
        if fight.stage is Stage.ENDED:
            yield fights.opening_the_next_fight(self.state)
        elif fight.stage is not Stage.RUNNING:
            yield fights.StartFight()
        elif not self.state.scene.is_contested:
            yield fights.EndFight()
        else:
            for command in islice(autoplay.play_out(self.session.history, self.roll), 12):
                yield command
                yield from self._answer()
                if isinstance(command, turns.EndTurn) and self.random.random() < 0.4:
                    return

    def _answer(self):
        """Yield a counterattack or a flight, now and then, if the last attack gave the right to one."""
        view = self.session.view
        if view.offers and self.random.random() < 0.4:
            by, target, choices = self.pick(view.offers)
            yield Act(view.game.drafting.action(view.setup._replace(by=by, target=target, choices=choices)))

    def attack(self, state, by, target):
        """Return what the tactics would do first if that were the only enemy."""
        scene = state.scene
        if by == target:
            raise InputError("Nobody attacks themselves.")
        for who, each in scene.fight.combatants.items():
            sheet = replace(each.sheet, side="enemies" if who == target else "party")
            scene = scene.with_combatant(who, sheet=sheet, withdrawn=None, down_overruled=False)
        return self.pick(islice(state.game.tactics.player(scene).turn(scene, by, Memory(), self.roll), 1))

    def status(self, state):
        return state.game.status_type(
            name=self.pick(["Hex", "Daze"]), **self.pick(STATUSES.get(state.system, STATUSES[None]))
        )

    def any_command(self, state):
        pick, scene = self.pick, state.scene
        who, other, fight = pick(scene.fight.combatants), pick(scene.fight.combatants), pick(state.fights)
        sheet = scene[who].sheet
        body = replace(state.bodies[sheet.body], id="ours", name="Ours")
        shared = [
            lambda: Act(self.attack(state, who, other)),
            lambda: turns.GiveStatus((who,), self.status(state)),
            lambda: turns.GiveStatus((who,), self.status(state)),
            lambda: turns.LiftStatus(*pick((each.id, one.name) for each in scene.combatants for one in each.statuses)),
            lambda: turns.GiveTurn(who),
            lambda: turns.RollDice(Formula.as_typed(pick(["2d6+1", "d20"]))),
            turns.EndTurn,
            lambda: notes.WriteNote(pick(["A door slams", "It rains"]), pick([(), (who,)]), pick([True, False]), True),
            *cue_commands(scene, pick, lambda: self.status(state), lambda: "Bells"),
            lambda: EditSheet(
                who,
                sheet,
                replace(sheet, cues=(any_cue(scene, pick, self.status(state), "Roar", owner=who),)),
                also=tuple(each for each in scene.mob_of(who) if each != who),
            ),
            lambda: pick([PassDays(pick([1, 3])), fights.PrepareDuel(pick(state.party).id, pick(state.party).id)]),
            lambda: combatants.AddCombatants([(sheet.fresh(), pick([1, 3]))], hidden=pick([True, False])),
            lambda: combatants.DuplicateCombatants((who,)),
            *[lambda: any_tuning(state, pick)] * 2,
            lambda: EditSheet(who, sheet, replace(sheet, **pick(self._sheet_edits(state)))),
            lambda: combatants.SetPortrait((who,), pick([None, Picture("/9j/2Q==")])),
            lambda: combatants.SetAlias((who,), pick([None, "Stranger"])),
            lambda: combatants.RemoveCombatants((who,)),
            lambda: combatants.BringBack(pick(state.away)),
            lambda: combatants.LeaveParty((pick(state.party).id,)),
            lambda: combatants.SetFate((who,), pick(Fate)),
            lambda: combatants.SetHidden((who,), not scene[who].hidden),
            lambda: combatants.ChangeCounter(who, "Arrows", pick(["+3", "=1"])),
            lambda: mobs.Group(tuple({who, other}), "Pack"),
            lambda: mobs.Separate((who,)),
            lambda: pick([setup.CallDice((who,), called=False), setup.CallSidesDice(sheet.side, called=False)]),
            lambda: pick([fights.PauseFight(), fights.EndFight(), RestParty(), fights.PrepareFight()]),
            lambda: pick([fights.OpenFight, fights.DuplicateFight, fights.RemoveFight])(fight),
            lambda: pick([fights.RenameFight(fight, "The ford"), setup.RenameSession("Tuesday")]),
            lambda: pick([setup.SaveBody(body), setup.RemoveBody(body.id)]),
        ]
        own = self._fanatic_blood if state.system == FANATIC_BLOOD else self._combattimenti
        return pick([*shared, *own(state, who, other)])()

    @staticmethod
    def _sheet_edits(state):
        own = {"hp": 12} if state.system == FANATIC_BLOOD else {"reflexes": Fraction(7)}
        return [own, own, {"side": "party"}, {"side": "enemies"}, {"temperament": Temperament.VENGEFUL}]

    def _fanatic_blood(self, state, who, other):
        pick, actions = self.pick, fanatic_blood
        square = self.random.randrange(10), self.random.randrange(7)

        def skill():
            user = pick(each for each in state.scene.combatants if each.sheet.skills)
            return actions.UseSkill(by=user.id, skill=pick(user.sheet.skills).id, on=(who,))

        return [
            *[lambda: Act(actions.ChangeHitPoints.as_typed((who,), pick(["-7", "-60", "+12", "=1"])))] * 3,
            *[lambda: Act(skill())] * 3,
            *[lambda: Act(Move(to={who: square}))] * 2,
            lambda: Act(actions.Check(who=tuple({who, other}), ability="resist")),
            lambda: Act(actions.BeginLongAction(by=who, name="Ritual", rounds=2)),
            lambda: Act(actions.BreakOffLongAction(by=pick(state.fight.round_state.long_actions))),
            lambda: Act(actions.SetBonuses(bonuses={"party": 3})),
            lambda: setup.SetHouseRules(replace(state.rules, minimum_damage=pick([0, 3]))),
            lambda: pick([maps.SizeMap(10, 7), maps.PlaceEveryone(), maps.PlaceEveryone(), maps.RemoveMap()]),
            lambda: pick([maps.PaintWalls([square]), maps.Place({who: square}), maps.TakeOffMap((who,))]),
        ]

    def _combattimenti(self, state, who, other):
        pick, actions = self.pick, combattimenti
        wound = pick(["+30", "+110", "-20", "=0"])
        return [
            *[lambda: Act(actions.ChangeWounds.as_typed((who,), pick(["face", "chest", None]), wound))] * 3,
            lambda: Act(actions.Flee(by=who, pursuer=other)),
            lambda: Act(actions.Flee(by=pick(state.fight.round_state.gaps), pursuer=other, chasing=True)),
            lambda: Act(actions.Grapple(by=who, target=other)),
            lambda: Act(actions.SetHold(who=who, hold=pick([None, Hold(other)]))),
            lambda: Act(actions.ComeBack(who=who)),
            lambda: Act(self._changing_gear(state)),
            lambda: Act(actions.Check(who=(who,), ability="reflexes", against=15)),
            lambda: Act(actions.MoveInOrder(who=who, places=pick([-1, 1]))),
            lambda: setup.SetHouseRules(replace(state.rules, recoil=pick([True, False]))),
        ]

    def _changing_gear(self, state):
        wearer = self.pick(each for each in state.scene.combatants if each.sheet.gear)
        piece = self.pick(wearer.sheet.gear)
        return combattimenti.SetWorn(wearer=wearer.id, gear=piece.id, worn=not piece.worn)

    def another_version(self, command, state):
        """Return a command of the same kind that the GM might have meant, in the state that it was given in."""
        action = getattr(command, "action", None)
        if isinstance(action, Attack) and self.random.random() < 0.5:
            return Act(self.attack(state, action.by, self.pick(state.scene.foes_of(action.by))))
        for _attempt in range(0 if isinstance(action, Attack) else 200):
            with suppress(InputError):
                other = self.any_command(state)
                if (type(other), type(getattr(other, "action", None))) == (type(command), type(action)):
                    return other
        return command
