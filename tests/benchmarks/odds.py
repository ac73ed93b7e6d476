"""Our odds against icepool's, for the same rule."""

import icepool

from tests.benchmarks.measuring import Row, medians, timed
from tests.table import FANATIC_BLOOD, Table, example

POWER = 24


def by_icepool(strikes, hit_target, defender, body):
    """Each D100 is first collapsed to its few outcomes, and `@` does the sum."""
    evade = defender.evade // strikes
    armour = {digit: defender.armour.get(each.id, 0) for each in body.locations for digit in each.digits}
    d100 = icepool.Die(range(100))
    defence = d100.map(
        lambda roll: "evaded" if roll <= evade else "parried" if roll <= evade + defender.parry else "hit"
    )
    attack = d100.map(lambda roll: (roll % 11 == 0, armour[roll % 10]) if roll <= min(hit_target, 98) else (False, -1))

    def damage(attacked, defended):
        critical, stopped = attacked
        if stopped < 0 or (defended == "evaded" and not critical):
            return -1
        return max(0, POWER - stopped - (defender.parry_armour if defended == "parried" and not critical else 0))

    strike = icepool.map(damage, attack, defence, star=False)
    total = strikes @ strike.clip(0)
    lands = 1 - strike.probability(-1) ** strikes
    return lands, total.probability(">", 0), total.probability(">=", defender.hp), total.mean()


def compared(strikes):
    weapon = {"name": "Flurry", "accuracy": 60 * strikes, "power": POWER, "strikes": strikes}
    table = Table(FANATIC_BLOOD, {"name": "Hydra", "hp": 1, "attacks": [weapon]}, example(FANATIC_BLOOD, "Knight"))
    scene, action, chances = table.scene, table.action("Hydra", "Flurry", "Knight"), table.state.game.rules
    knight = table["Knight"]

    def ours():
        odds = chances.odds(scene, action)[knight.id]
        return odds.lands, odds.hurts, odds.downs, odds.mean

    def theirs():
        return by_icepool(strikes, 60, knight.sheet, scene.body(knight.id))

    assert ours() == theirs()
    return Row(f"Odds of {strikes} strikes", *medians(lambda: timed(ours), lambda: timed(theirs), times=101), ratio=0.2)


def counting():
    yield from map(compared, (3, 12))
