"""This module works out the party's exact chance to win a small fight, to check the forecast against.

It is written from the games' rules alone, and imports nothing of Kyusho's. It takes sheets as plain dictionaries.
Each side takes whichever choice gives it the best chance to win the whole fight, unless a `Habit` fixes the choice.
A fight has no last round here, and counterattacks have no limit, so the fights must not be ones that drag on.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

D20, D100 = range(1, 21), range(100)
BIPED = ("vital", "head", "arm", "arm", "torso", "torso", "torso", "leg", "leg", "foot")
CAN_DROP = {"human": ("face", "chest", "abdomen"), "amorphous": ("body", "vital")}
AT_RANDOM, THE_SAME_AGAIN, LAST_TO_HURT = "at random", "the same again", "the last to hurt"


class Habit(NamedTuple):
    """A `Habit` fixes some of one combatant's choices. None leaves a choice free."""

    weapon: str | None = None
    strikes: int | None = None
    reloads: bool | None = None
    location: str | None = None
    defence: str | None = None
    # This is the name of a foe to attack while they stand, or one of the three ways of picking above.
    target: str | None = None


def _chance(fight, start):
    """Return the party's chance to win from a position, which is a tuple whose first item is the harm so far.

    `fight.choices(position)` gives `max` or `min`, for whoever chooses, and each choice as a list of pairs: a chance,
    and the position that follows. Harm only grows, so only positions with equal harm can lead back to each other.
    Those are solved together, by iteration.
    """
    known = {}

    def solve(first):
        if (result := fight.result(first[0])) is not None:
            known[first] = result
            return
        found, waiting = {}, [first]
        while waiting:
            if (position := waiting.pop()) in found:
                continue
            best, choices = fight.choices(position)
            found[position] = best, []
            for choice in choices:
                settled, circling = 0.0, []
                for chance, then in choice:
                    if then not in known and then[0] != first[0]:
                        solve(then)
                    if then in known:
                        settled += chance * known[then]
                    else:
                        circling.append((chance, then))
                        waiting.append(then)
                found[position][1].append((settled, circling))
        values, change = dict.fromkeys(found, 0.0), 1
        while change > 1e-7:
            change = 0
            for position, (best, choices) in reversed(found.items()):
                value = best([part + sum([p * values[then] for p, then in rest]) for part, rest in choices])
                change, values[position] = max(change, value - values[position]), value
        known.update(values)

    for _chance_of_it, position in start:
        solve(position)
    return sum(chance * known[position] for chance, position in start)


def _with(values, index, value):
    return (*values[:index], value, *values[index + 1 :])


def _is_in_party(sheet):
    return sheet.get("side", "party") == "party"


def _strike(weapon, strikes, defender):
    """Return the chance of each amount of damage from one Fanatic Blood strike on an adjacent biped of equal size."""
    to_hit = (weapon["accuracy"] - (weapon.get("kind") == "ranged")) // strikes
    to_evade = defender.get("evade", 0) // strikes
    evades = sum(roll <= to_evade for roll in D100)
    parries = sum(to_evade < roll <= to_evade + defender.get("parry", 0) for roll in D100)
    ways = Counter()
    for roll in D100:
        full = weapon["power"] - defender.get("armour", {}).get(BIPED[roll % 10], 0)
        if roll > to_hit or roll == 99:
            ways[0] += 100
        elif roll % 11 == 0:
            ways[max(full, 0)] += 100
        else:
            ways[0] += evades
            ways[max(full - defender.get("parry_armour", 0), 0)] += parries
            ways[max(full, 0)] += 100 - evades - parries
    return {damage: count / 100**2 for damage, count in ways.items() if count}


class _FanaticBlood:
    """A position has everyone's hit points, who has yet to act this round, their shots, and whom each has in mind.

    The winner of initiative goes first. A sheet with a limit to its "Shots" can spend a turn to fill them.
    """

    def __init__(self, sheets, habits):
        self.sheets, self.habits = sheets, [habits.get(each["name"], Habit()) for each in sheets]
        self.party = tuple(who for who, each in enumerate(sheets) if _is_in_party(each))
        self.enemies = tuple(who for who in range(len(sheets)) if who not in self.party)
        self.damage = cache(self._damage)

    def start(self):
        shots = tuple(each.get("counters", {}).get("Shots", 0) for each in self.sheets)
        return [(1, (tuple(each["hp"] for each in self.sheets), (), shots, (None,) * len(self.sheets)))]

    def result(self, hp):
        if not any(hp[who] for who in self.party):
            return 0
        return None if any(hp[who] for who in self.enemies) else 1

    def _damage(self, by, weapon, strikes, target):
        one, total = _strike(self.sheets[by]["attacks"][weapon], strikes, self.sheets[target]), {0: 1}
        for _ in range(strikes):
            before, total = total, defaultdict(float)
            for (so_far, chance), (more, its_chance) in product(before.items(), one.items()):
                total[min(so_far + more, self.sheets[target]["hp"])] += chance * its_chance
        return total

    def _attacks(self, position, target):
        hp, (by, *others), shots, in_mind = position
        habit, others = self.habits[by], tuple(others)
        if habit.target == THE_SAME_AGAIN or (habit.target == LAST_TO_HURT and in_mind[by] != target):
            in_mind = _with(in_mind, by, target)
        once_hurt = _with(in_mind, target, by) if self.habits[target].target == LAST_TO_HURT else in_mind
        for index, weapon in enumerate(self.sheets[by]["attacks"]):
            left = _with(shots, by, shots[by] - weapon.get("spend", {}).get("Shots", 0))
            if left[by] < 0 or habit.weapon not in (None, weapon["name"]):
                continue
            for strikes in [habit.strikes] if habit.strikes else range(1, weapon.get("strikes", 1) + 1):
                yield [
                    (p, (_with(hp, target, max(hp[target] - done, 0)), others, left, once_hurt if done else in_mind))
                    for done, p in self.damage(by, index, strikes, target).items()
                ]

    def choices(self, position):
        hp, to_act, shots, in_mind = position
        if not to_act:
            orders = self.party + self.enemies, self.enemies + self.party
            return max, [[(0.5, (hp, order, shots, in_mind)) for order in orders]]
        by, passing = to_act[0], [(1, (hp, to_act[1:], shots, in_mind))]
        if not hp[by]:
            return max, [passing]
        best, habit = max if by in self.party else min, self.habits[by]
        foes = [who for who in (self.enemies if by in self.party else self.party) if hp[who]]
        foes = [who for who in foes if who == in_mind[by] or self.sheets[who]["name"] == habit.target] or foes
        by_foe = [list(self._attacks(position, who)) for who in foes]
        if habit.target in (AT_RANDOM, THE_SAME_AGAIN, LAST_TO_HURT):
            choices = [[(p / len(foes), then) for one in each for p, then in one] for each in product(*by_foe)]
        else:
            choices = [choice for each in by_foe for choice in each]
        if shots[by] < (most := self.sheets[by].get("counter_limits", {}).get("Shots", 0)):
            reloading = [(1, (hp, to_act[1:], _with(shots, by, most), in_mind))]
            if habit.reloads is None:
                choices.append(reloading)
            elif habit.reloads and not shots[by]:
                choices = [reloading]
        return best, choices or [passing]


def fanatic_blood(*sheets, **habits):
    """Return the party's chance to win a fight of Fanatic Blood. Each habit is given under its combatant's name."""
    fight = _FanaticBlood(sheets, habits)
    return _chance(fight, fight.start())


def _resistance(sheet, location):
    worn = (each["resistance"].get(location, 0) for each in sheet.get("gear", ()) if each.get("worn", True))
    return sheet.get("resistance", {}).get(location, 100) + sum(worn)


def _recoil(attacker, weapon, defender, location):
    """Return the force that an unarmed blow which lands puts on its attacker's "body", the one limb that drops them."""
    if weapon.get("kind") != "unarmed" or attacker.get("body") != "amorphous":
        return 0
    own = {each: _resistance(attacker, each) for each in CAN_DROP["amorphous"]}
    if 5 * _resistance(defender, location) <= 6 * own.get(location, max(own.values())):
        return 0
    return max(defender.get("constitution", 0) - attacker.get("constitution", 0), 0)


def _blow(attacker, weapon, defender, location, defence):
    """Return the chance of each result of a blow: the force that wounds, the recoil, and if it allows a counter."""
    skill, speed = attacker.get("skills", {}).get(weapon.get("skill"), 0), weapon["speed"]
    hits = stopped = 0
    for reflex, precision in product((die + defender.get("reflexes", 0) for die in D20), D20):
        if weapon.get("kind") != "ranged" or reflex <= precision + skill + weapon.get("bonus", 0):
            hits, stopped = (hits + 1, stopped) if speed > 1.25 * reflex else (hits, stopped + 1)
    parries = stopped if defence == "parry" else 0
    resistance, recoil = _resistance(defender, location), _recoil(attacker, weapon, defender, location)
    factors = Counter(min(max(1 + Fraction(die + defender.get("toughness", 0), 20), 1), 2) for die in D20)
    ways = Counter({(0, 0, True): (400 - hits - parries) * 400})
    for die in D20:
        force = (die + skill) * Fraction(weapon["coefficient"]) * speed**2
        ways[(float(force), recoil, False) if 5 * force >= resistance else (0, recoil, True)] += hits * 20
        for factor, count in factors.items():
            ways[float(force / factor) if 5 * force / factor >= resistance else 0, recoil, True] += parries * count
    return {result: count / 400**2 for result, count in ways.items() if count}


class _Combattimenti:
    """A position of a duel has both fighters' wounds, whose turn it is, who strikes, their shots, and any blow begun.

    A wound is kept as the force that caused it, so it is a fracture once it reaches the location's resistance. The
    party's fighter comes first.
    """

    def __init__(self, sheets, habits):
        self.sheets, self.habits = sheets, [habits.get(each["name"], Habit()) for each in sheets]
        self.locations = [CAN_DROP[each.get("body", "human")] for each in sheets]
        self.resistances = [[_resistance(sheets[who], at) for at in self.locations[who]] for who in (0, 1)]
        self.old_wounds = tuple(
            tuple(sheet.get("wounds", {}).get(at, 0) * _resistance(sheet, at) / 100 for at in locations)
            for sheet, locations in zip(sheets, self.locations, strict=True)
        )
        self.blow, self.aims = cache(self._blow), cache(self._aims)

    def start(self):
        one, other = (each.get("reflexes", 0) for each in self.sheets)
        first = sum((mine + one, one) >= (theirs + other, other) for mine, theirs in product(D20, D20)) / 400
        shots = tuple(each.get("counters", {}).get("Shots", 0) for each in self.sheets)
        return [(first, (self.old_wounds, 0, 0, shots, None)), (1 - first, (self.old_wounds, 1, 1, shots, None))]

    def result(self, wounds):
        down = [any(map(float.__ge__, wounds[who], self.resistances[who])) for who in (0, 1)]
        return 0 if down[0] else 1 if down[1] else None

    def _blow(self, by, weapon, at, defence):
        attacker = self.sheets[by]
        return _blow(attacker, attacker["attacks"][weapon], self.sheets[1 - by], self.locations[1 - by][at], defence)

    def _aims(self, by, wounds):
        """Return the locations to aim at, without any that is both harder and further from a fracture than another.

        To keep the positions few, someone who has wounded a human keeps to that location.
        """
        if location := self.habits[by].location:
            return [self.locations[1 - by].index(location)]
        if self.sheets[1 - by].get("body") != "amorphous" and wounds != self.old_wounds[1 - by]:
            return [at for at, wound in enumerate(wounds) if wound != self.old_wounds[1 - by][at]]
        places = [(hard, hard - wounds[at], at) for at, hard in enumerate(self.resistances[1 - by])]
        return [each[2] for each in places if not any(other < each and other[1] <= each[1] for other in places)]

    def _results(self, position, defence):
        wounds, turn, by, shots, (weapon, at) = position
        for (force, recoil, allows_a_counter), chance in self.blow(by, weapon, at, defence).items():
            theirs = _with(wounds[1 - by], at, wounds[1 - by][at] + force)
            own = _with(wounds[by], 0, wounds[by][0] + recoil) if recoil else wounds[by]
            after = (theirs, own) if by else (own, theirs)
            turn_then, by_then = (turn, 1 - by) if allows_a_counter else (1 - turn, 1 - turn)
            yield chance, (after, turn_then, by_then, shots, None)

    def choices(self, position):
        wounds, turn, by, shots, begun = position
        if begun:
            # A parry lets damage through and a dodge does not, so without recoil there is nothing to weigh.
            free = ["dodge", "parry"] if self.sheets[by].get("body") == "amorphous" else ["dodge"]
            defences = [self.habits[1 - by].defence] if self.habits[1 - by].defence else free
            return max if by else min, [list(self._results(position, each)) for each in defences]
        choices = []
        for index, weapon in enumerate(self.sheets[by]["attacks"]):
            left = _with(shots, by, shots[by] - weapon.get("spend", {}).get("Shots", 0))
            if left[by] >= 0 and self.habits[by].weapon in (None, weapon["name"]):
                choices += [[(1, (wounds, turn, by, left, (index, at)))] for at in self.aims(by, wounds[1 - by])]
        return min if by else max, choices or [[(1, (wounds, 1 - turn, 1 - turn, shots, None))]]


def combattimenti(ours, theirs, **habits):
    """Return the chance that `ours` wins a duel of Combattimenti. Each habit is given under its combatant's name."""
    fight = _Combattimenti((ours, theirs), habits)
    return _chance(fight, fight.start())
