"""A whole fight among the examples, in the current language, in which a GM adds to what the tactics choose."""

from contextlib import suppress
from random import Random

import msgspec

from core.base.codec import convert
from core.base.errors import InputError
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.games.combattimenti import actions as combattimenti
from core.games.fanatic_blood import actions as fanatic_blood
from core.model.scene import Fate
from core.session.commands import combatants, fights
from core.session.commands.turns import Act, EndTurn, GiveStatus
from core.simulation import autoplay, samples
from tests.table import FANATIC_BLOOD, Table

# Each group is the place of an example among its game's, and a number of copies.
PARTIES = {True: [0, 1, 2, 3], False: [0, 1]}
ENEMIES = {True: [(4, 5), (5, 2), (6, 1)], False: [(2, 3)]}
HIDDEN = {True: 7, False: 4}
ALIASED = {True: 9, False: 3}


def without_phrases(value):
    if isinstance(value, msgspec.Struct):
        fields = {name: without_phrases(each) for name, each in msgspec.structs.asdict(value).items()}
        return type(value)(**fields | {name: None for name in ("phrase", "plural") if name in fields})
    return tuple(map(without_phrases, value)) if isinstance(value, tuple) else value


class VariedFight:
    def __init__(self, system, seed, *, phrases=True, alias=("Shape", "the shape")):
        self.table, self.random, self.roll = Table(system), Random(seed), seeded_roll(seed)
        self.is_fanatic, game = system == FANATIC_BLOOD, self.table.state.game
        kept = (lambda each: each) if phrases else without_phrases
        sheets = [kept(each) for each in samples.example_sheets(game)]
        self.statuses = [kept(each) for each in samples.example_presets(game, "status")]
        party = [(sheets[place], 1) for place in PARTIES[self.is_fanatic]]
        self.do(combatants.AddCombatants([*party, *((sheets[at], count) for at, count in ENEMIES[self.is_fanatic])]))
        self.hidden = (
            self.do(combatants.AddCombatants([(sheets[HIDDEN[self.is_fanatic]], 1)], hidden=True)).events[0].who
        )
        self.aliased = self.do(combatants.AddCombatants([(sheets[ALIASED[self.is_fanatic]], 1)])).events[0].who
        self.do(combatants.SetAlias(self.aliased, alias[0], alias[1] if phrases else None))
        self.do(fights.StartFight())
        self._play()
        self.do(fights.EndFight())

    def do(self, command):
        return self.table.session.do(command, roll=self.roll)

    def _play(self):
        table, turns = self.table, 0
        player = table.state.game.tactics.player(table.scene)
        while True:
            for command in autoplay.play_out(table.history, self.roll, player):
                self.do(command)
                if isinstance(command, EndTurn):
                    break
            else:
                return
            turns += 1
            with suppress(InputError, IndexError):
                self.do(self._addition(turns))

    def _attack(self, by, target):
        scene, pick = self.table.scene, self.random.choice
        weapon = pick(scene[by].sheet.attacks)
        if self.is_fanatic:
            reactions = [
                fanatic_blood.skill_modifier(each.id, skill, 1)
                for each in scene.combatants
                for skill in each.sheet.skills
                if skill.timing == "reaction"
                and each.side == scene[target].side
                and (each.id == target) == (skill is each.sheet.skills[2])
            ]
            modifiers = (pick(reactions),) if reactions else ()
            return fanatic_blood.AttackAction(
                by=by, weapon=weapon.id, aims=(fanatic_blood.Aim(target),), modifiers=modifiers
            )
        fields = {"by": by, "weapon": weapon.id, "target": target, "speed": int(weapon.speed)}
        fields |= {"location": pick(scene.body(target).locations).id, "defence": pick(["dodge", "parry"])}
        fields |= {"distance": 4} if weapon.kind == "ranged" else {"running": pick([0, 3])}
        return convert(fields, combattimenti.AttackAction)

    def _addition(self, turns):
        scene, pick = self.table.scene, self.random.choice
        fighting = [each for each in scene.combatants if scene.fighting(each.id) and not each.hidden]
        hero, foe = (pick([each.id for each in fighting if each.in_party is wanted]) for wanted in (True, False))
        if turns == 1:
            return Act(self._attack(self.hidden[0], hero))
        if turns == 12:
            return combatants.SetAlias(self.aliased, None)
        if turns == 15:
            return combatants.SetFate((foe,), Fate.SURRENDERED)
        if turns == 4 and not self.is_fanatic:
            return Act(combattimenti.Flee(by=foe, pursuer=hero))
        one, other = self.random.sample([hero, foe], 2)
        status = pick(self.statuses)
        if self.is_fanatic:
            party = [each for each in fighting if each.in_party]
            user, skill = pick([(each, skill) for each in party for skill in each.sheet.skills[:2]])
            actions = [
                fanatic_blood.UseSkill(by=user.id, skill=skill.id, on=(foe if skill.affects == "enemies" else hero,)),
                fanatic_blood.Check(who=tuple(each.id for each in party), ability=next(iter(user.sheet.abilities))),
                fanatic_blood.ChangeHitPoints.as_typed((one,), pick(["-4", "+5"])),
            ]
        else:
            actions = [
                combattimenti.Flee(by=foe, pursuer=hero, held=pick([True, False])),
                combattimenti.Grapple(by=one, target=other),
                combattimenti.ChangeWounds.as_typed((hero,), "chest", pick(["+20", "-15"])),
            ]
        attacks = [Act(self._attack(one, other))] if scene[one].sheet.attacks else []
        return pick([*map(Act, actions), *attacks, *attacks, GiveStatus((one,), replace(status, rounds=2))])
