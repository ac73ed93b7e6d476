"""A GM who plays at random with every kind of command, and gives each thing a word that nothing else has.

It keeps its own account of the words that the table has seen, by rules that share no code with Kyusho's.
"""

import re
from contextlib import suppress
from itertools import count
from random import Random

from core.base.codec import Picture, convert
from core.base.errors import InputError
from core.base.values import replace
from core.corrections.correction import Correction
from core.corrections.rerun import Rerun
from core.dice.formula import Formula
from core.dice.random_dice import seeded_roll
from core.dice.steps import advance, rolling
from core.games.combattimenti import actions as combattimenti
from core.games.combattimenti.scene import Hold
from core.games.fanatic_blood import actions as fanatic_blood
from core.model import events
from core.model.actions import Move
from core.model.bodies import Location
from core.model.fight import Stage
from core.model.scene import Fate
from core.model.temperaments import Temperament
from core.session import rounds
from core.session.commands import combatants, fights, maps, mobs, notes, setup, turns
from core.session.commands.mob_attack import MobAttack
from core.session.commands.resting import PassDays, RestParty
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act
from core.session.history import CorrectionKind
from tests.core.session.random_cues import any_cue, cue_commands
from tests.core.session.random_tuning import any_tuning
from tests.table import FANATIC_BLOOD, Table, finished_with_dice_rolled

WORD = re.compile(r"qq[a-z]+qq")
FORMS = ("qqphrase", "qqplural")


def words_in(*things):
    return set(WORD.findall(repr(things).lower()))


def phrase_of(name):
    return name and name.replace("qq", "qqphrase", 1)


def plural_of(name):
    return name.replace("qq", "qqplural", 1)


def is_in_view(combatant):
    return not (combatant.hidden or combatant.is_waiting)


class SecretiveGm:
    def __init__(self, system, seed):
        self.system, self.table, self.random, self.roll = system, Table(system), Random(seed), seeded_roll(seed)
        self._numbers, self.kinds_done = count(), set()
        # The words that the table has seen, and those whom it knows by their true names.
        self.seen, self.named = set(), set()
        self.sides = ["enemies", self.word("side"), self.word("side")]
        self.do(self.new_body())
        self.do(setup.RemoveBody(self.body))
        self.do(self.new_body())
        for _ in range(2):
            self.do(combatants.AddCombatants([(self.sheet("party"), 1)]))
        self.do(fights.PrepareFight())
        self.do(fights.RemoveFight(self.state.current))
        self.prepare()

    @property
    def state(self):
        return self.table.state

    def word(self, kind):
        return f"qq{kind}{''.join(chr(ord('a') + int(digit)) for digit in str(next(self._numbers)))}qq"

    def named_thing(self, kind):
        """A phrase is a word of its own, which the table may see only if it sees the name."""
        name = self.word(kind)
        return {"name": name, "phrase": phrase_of(name)}

    def pick(self, choices):
        if not (choices := list(choices)):
            raise InputError("There is nothing to pick.")
        return self.random.choice(choices)

    def chance(self, share):
        return self.random.random() < share

    def anyone(self):
        return self.pick(self.state.fight.combatants)

    def outsider(self):
        return self.pick(who for who, each in self.state.fight.combatants.items() if not each.in_party)

    def new_body(self):
        plan = self.state.bodies["winged_quadruped"]
        places = tuple(Location(id=each.id, name=self.word("place"), digits=each.digits) for each in plan.locations)
        self.body = self.word("body")
        return setup.SaveBody(replace(plan, id=self.body, name=self.body, locations=places))

    def status(self, **fields):
        more = [{"rounds": 1}, {"rounds": 2}, {}, {"ends_when_hurt": True}]
        if self.system == FANATIC_BLOOD:
            more += [{"damage": -3}, {"damage": 4, "strength": 2}, {"rounds": 1, "cannot": ["act"]}]
        return {**self.named_thing("status"), **self.pick(more), **fields}

    def sheet(self, side):
        fields = {**self.named_thing("name"), "side": side, "notes": self.word("remark")}
        fields |= {"plural": plural_of(fields["name"]), "alias_phrase": self.word("unused")}
        fields["temperament"] = self.pick([None, *Temperament])
        if side != "party":
            fields["body"] = self.body if self.chance(0.4) else self.state.game.bodies[0]
            fields["alias"] = self.word("alias") if self.chance(0.4) else None
            fields["alias_phrase"] = phrase_of(fields["alias"]) or fields["alias_phrase"]
        if self.system == FANATIC_BLOOD:
            gives = [{"do": "status", "status": self.status()}]
            fields |= {"hp": 60, "evade": 20, "parry": 20, "resist": 50, "abilities": {self.word("ability"): 50}}
            fields["counters"] = {(shots := self.word("counter")): 0}
            fields["attacks"] = [{**self.named_thing("weapon"), "accuracy": 80, "power": 20, "effects": gives}]
            fields["skills"] = [
                {"name": self.word("skill"), "modifiers": {"power": 2}, "rounds": 1},
                {
                    "name": self.word("skill"),
                    "effects": [
                        {"do": "cure"},
                        {"do": "heal", "amount": 5},
                        {"do": "refill", "counter": shots, "amount": 1},
                    ],
                },
                {"name": self.word("skill"), "volley": 3},
                {"name": self.word("skill"), "timing": "reaction", "effects": [{"do": "cover"}]},
            ]
        else:
            skill = self.word("skill")
            weapon = {**self.named_thing("weapon"), "skill": skill, "coefficient": "0.02", "speed": 13}
            fields |= {"speed": self.pick([4, 6]), "skills": {skill: 5}, "attacks": [weapon]}
            fields["gear"] = [{"name": self.word("gear"), "modifiers": {"toughness": 1}}]
        return convert(fields, self.state.game.sheet_type)

    def newcomers(self):
        sheet = self.sheet(self.pick(self.sides))
        return combatants.AddCombatants([(sheet, self.pick([1, 1, 3]))], hidden=self.chance(0.4))

    def prepare(self):
        self.do(fights.RenameFight(self.state.current, self.word("title")))
        for _ in range(3):
            self.do(self.newcomers())
            self.do(self.give_status())
        self.do(notes.WriteNote(self.word("note")))
        if self.system == FANATIC_BLOOD:
            self.do(maps.SizeMap(12, 9))
            self.do(maps.PlaceEveryone())

    def give_status(self):
        until = self.pick([{}, {}, {"rounds": None, "until_turn_of": self.anyone()}])
        return turns.GiveStatus((self.anyone(),), convert(self.status(**until), self.state.game.status_type))

    def attack(self, by=None):
        by, target = self.state.scene[by or self.anyone()], self.state.scene[self.anyone()]
        weapon = by.sheet.attacks[0].id
        if self.system != FANATIC_BLOOD:
            location, defence = self.pick(self.state.scene.body(target.id).locations), self.pick(["dodge", "parry"])
            fields = {"by": by.id, "weapon": weapon, "target": target.id, "location": location.id, "speed": 13}
            return convert(fields | {"defence": defence}, combattimenti.AttackAction)
        coverer, volley = self.state.scene[self.anyone()], self.chance(0.3)
        skills = [fanatic_blood.skill_modifier(by.id, by.sheet.skills[2 if volley else 0])] * (
            volley or self.chance(0.5)
        )
        skills += [fanatic_blood.skill_modifier(coverer.id, coverer.sheet.skills[3], 1)] * self.chance(0.2)
        aims = tuple(map(fanatic_blood.Aim, sorted({target.id, self.anyone() if volley else target.id})))
        return fanatic_blood.AttackAction(by=by.id, weapon=weapon, aims=aims, volley=volley, modifiers=tuple(skills))

    def correction(self):
        """Roll an entry's dice anew, or strike it out. The table is taken to have seen the session as it then is."""
        history = self.table.history
        entry = self.pick(each for each in history.done[-12:] if each.answers)
        kind, command = self.pick([CorrectionKind.AMEND, CorrectionKind.STRIKE_OUT]), entry.decision.command
        dice = advance(command.run(entry.before), rolling(self.roll)).answers
        rerun = finished_with_dice_rolled(Rerun(history, Correction(kind, entry.number, dice=dice)), self.roll)
        if rerun.revision:
            self.table.session._correct(rerun.revision, ())
            self.kinds_done.add(Correction)
            for each in history.done[entry.index :]:
                self._watch(each)
        return rerun.revision

    def own_actions(self):
        who, other = self.anyone(), self.anyone()
        sheet = self.state.scene[who].sheet
        if self.system == FANATIC_BLOOD:
            return [
                fanatic_blood.UseSkill(by=who, skill=self.pick(sheet.skills[:2]).id, on=tuple({other, self.anyone()})),
                fanatic_blood.Check(who=(who,), ability=next(iter(sheet.abilities))),
                fanatic_blood.ChangeHitPoints.as_typed((who,), self.pick(["-9", "+5", "=0", "=60"])),
                fanatic_blood.BeginLongAction(by=who, name=self.word("ritual"), rounds=2),
                fanatic_blood.BreakOffLongAction(by=who),
                fanatic_blood.SetBonuses(bonuses={sheet.side: 2}),
                Move(to={who: (self.random.randrange(12), self.random.randrange(9))}),
            ]
        return [
            combattimenti.Flee(by=who, pursuer=other, held=self.chance(0.3), chasing=self.chance(0.3)),
            combattimenti.Grapple(by=who, target=other, breaking_free=self.chance(0.3)),
            combattimenti.SetHold(who=who, hold=Hold(other)),
            combattimenti.ComeBack(who=who),
            combattimenti.SetWorn(wearer=who, gear=sheet.gear[0].id, worn=self.chance(0.5)),
            combattimenti.Check(who=(who,), ability=next(iter(sheet.skills)), against=12),
            combattimenti.Check(who=(who,), ability="agility", opponent=other),
            combattimenti.ChangeWounds.as_typed((who,), self.state.scene.body(who).locations[0].id, "+60"),
            combattimenti.MoveInOrder(who=who, places=1),
        ]

    def next_turn(self):
        if self.state.fight.stage is not Stage.RUNNING:
            return fights.StartFight()
        return turns.RollForRound() if rounds.awaits_dice(self.state.game, self.state.scene) else turns.EndTurn()

    def renaming(self):
        sheet = self.state.scene[who := self.outsider()].sheet
        renamed = self.named_thing("name")
        change = self.pick([renamed | {"plural": plural_of(renamed["name"])}, {"side": self.pick(self.sides)}])
        return EditSheet(who, sheet, replace(sheet, **change))

    def masking(self):
        who, alias = self.outsider(), self.word("alias") if self.chance(0.5) else None
        return combatants.SetAlias((who,), alias, phrase_of(alias))

    def cued_status(self):
        return convert(self.status(), self.state.game.status_type)

    def cue_on_a_sheet(self):
        sheet = self.state.scene[who := self.anyone()].sheet
        cue = any_cue(self.state.scene, self.pick, self.cued_status(), self.word("cue"), owner=who)
        return EditSheet(who, sheet, replace(sheet, cues=(cue,)))

    def command(self):
        state, word, anyone = self.state, self.word, self.anyone
        common = [
            self.next_turn,
            self.next_turn,
            lambda: Act(self.attack()),
            lambda: Act(self.attack(self.pick(each.id for each in state.party if each.id in state.scene))),
            lambda: Act(self.pick(self.own_actions())),
        ]
        telling = [
            self.give_status,
            *[lambda: self.pick(cue_commands(state.scene, self.pick, self.cued_status, lambda: word("cue")))()] * 4,
            lambda: MobAttack(tuple(map(self.attack, state.scene.mob_of(self.outsider())))),
            lambda: combatants.SetHidden((self.outsider(),), hidden=self.chance(0.4)),
            self.masking,
            lambda: any_tuning(state, self.pick),
            lambda: setup.CallDice((self.outsider(),), called=False),
            lambda: setup.CallSidesDice("party", called=False),
            lambda: notes.WriteNote(word("note"), kept=True),
            lambda: notes.WriteNote(word("shared"), private=False, kept=True),
        ]
        rare = [
            self.newcomers,
            self.renaming,
            self.new_body,
            lambda: turns.LiftStatus(who := anyone(), self.pick(state.scene[who].statuses).name),
            lambda: turns.GiveTurn(anyone()),
            lambda: turns.RollDice(Formula.as_typed("2d6")),
            lambda: combatants.DuplicateCombatants((self.outsider(),)),
            lambda: combatants.SetPortrait((self.outsider(),), Picture(word("portrait"))),
            lambda: combatants.RemoveCombatants((anyone(),)),
            lambda: combatants.BringBack(self.pick(state.away)),
            lambda: combatants.LeaveParty((self.pick(state.party[1:]).id,)),
            lambda: combatants.SetFate((anyone(),), self.pick(Fate)),
            lambda: combatants.ChangeCounter(self.outsider(), word("counter"), "3"),
            lambda: mobs.Group(tuple({self.outsider() for _ in range(4)}), word("mob")),
            lambda: mobs.Separate((anyone(),)),
            self.cue_on_a_sheet,
            lambda: PassDays(2),
            lambda: fights.PrepareDuel(self.pick(state.party).id, self.pick(state.party).id),
            lambda: setup.RenameSession(f"Against {state.scene[self.outsider()].name}"),
            lambda: setup.SetHouseRules(state.rules),
            lambda: maps.PaintWalls([(5, self.random.randrange(9))]),
            lambda: maps.Place({anyone(): (1, 1)}),
            lambda: maps.TakeOffMap((anyone(),)),
            lambda: self.pick([fights.OpenFight, fights.DuplicateFight, fights.RemoveFight])(self.pick(state.fights)),
            lambda: fights.RenameFight(state.current, word("title")),
            *(maps.RemoveMap, fights.PrepareFight, lambda: fights.opening_the_next_fight(state)),
            *(fights.PauseFight, fights.EndFight, RestParty),
        ]
        return self.pick(self.random.choices([common, telling, rare], [6, 2, 2])[0])()

    def play(self):
        """Try one command or correction, and return None if it was refused."""
        with suppress(InputError):
            return self.correction() if self.chance(0.04) else self.do(self.command())
        return None

    def do(self, command):
        entry = self.table.session.do(command, roll=self.roll)
        self.kinds_done.add(type(command))
        self._watch(entry)
        return entry

    def _watch(self, entry):
        """Note the words that the table may now know."""
        state, fight = entry.after, entry.after.fight
        party = {each.id for each in state.party}
        self.seen |= words_in(
            [replace(each.sheet, notes="", cues=(), alias_phrase=None) for each in state.party],
            [m.mob for m in state.party],
        )
        outsiders = [each for each in fight.combatants.values() if each.id not in party]
        started = fight.stage is not Stage.PREPARED
        in_view = [each for each in outsiders if started and is_in_view(each)]
        for each in in_view:
            sheet = each.sheet
            if sheet.alias:
                self.seen.add(sheet.alias)
            else:
                self.named |= words_in(sheet.name)
                self.seen |= words_in(sheet.name, sheet.portrait, state.bodies[sheet.body])
        # An alias that is given late holds from the start, so it shows even while its owner is hidden again.
        self.seen |= words_in([each.sheet.alias for each in outsiders if words_in(each.name) <= self.named])
        strangers = [each for each in outsiders if each.sheet.alias or not words_in(each.name) <= self.named]
        labels = {label for each in strangers for label in (each.side, each.mob)}
        self.seen |= words_in([label for each in in_view for label in (each.side, each.mob) if label not in labels])
        # A stranger may leave a side or a mob for good, and those who stay in it are then known by its name.
        left = {label for each in entry.before.scene.combatants for label in (each.side, each.mob)} - labels
        self.seen |= words_in(left) & words_in([(each.side, each.mob) for each in self._ever_in_view(entry)])
        if started and not strangers:
            self.seen |= words_in(fight.name)
        self._watch_events(entry, party)
        self.seen |= {form(name) for name in self.seen for form in (phrase_of, plural_of) if not name.startswith(FORMS)}

    def _ever_in_view(self, entry):
        fights_so_far = (each.after.fight for each in self.table.history.done if each.fight_id == entry.fight_id)
        started = (fight for fight in fights_so_far if fight.stage is not Stage.PREPARED)
        return (each for fight in started for each in fight.combatants.values() if is_in_view(each))

    def _watch_events(self, entry, party):
        then = entry.after.fight
        in_view = party | {w for w, c in then.combatants.items() if then.stage is not Stage.PREPARED and is_in_view(c)}
        known = party | {who for who in in_view - party if not then.combatants[who].sheet.alias}
        for event in entry.events:
            given = [(who, event.text) for who in event.who] if isinstance(event, events.StatusBegan) else []
            given += [(each.who, each.status) for each in event.rolls] if getattr(event, "given", None) else []
            given += [
                (each.who, each.status.name) for each in getattr(event, "consequences", ()) if hasattr(each, "status")
            ]
            in_the_open = event.actor is None or event.actor in known
            for who, name in given:
                if (in_the_open and who in in_view) or (who in party and "skill" not in name):
                    self.seen.add(name)
            if event.actor in known:
                self.seen |= words_in([getattr(event, each, "") for each in ("weapon_name", "skill_name", "name")])
            elif event.actor is None and known.issuperset(event.involved):
                self.seen |= words_in(
                    getattr(event, "name", ""), getattr(getattr(event, "action", None), "ability", "")
                )
            used = getattr(getattr(event, "action", None), "modifiers", ())
            self.seen |= words_in([each.name for each in used if each.skill and each.skill.owner in known])
            if isinstance(event, events.Noted) and "shared" in event.text:
                self.seen.add(event.text)
