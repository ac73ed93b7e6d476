"""This module makes up duels that are small enough for `exact` to solve, in which both sides have choices to make."""

from random import Random

from tests.core.simulation.exact import BIPED, CAN_DROP

RELOAD = {"name": "Reload", "effects": [{"do": "refill", "counter": "Shots"}]}
SIDES = (("Ada", "party"), ("Bo", "enemies"))


def _fanatic_blood_sheet(random):
    between = random.randint
    attacks = [
        {"name": "Light", "accuracy": between(75, 140), "power": between(11, 16), "strikes": between(1, 3)},
        {"name": "Heavy", "accuracy": between(40, 70), "power": between(17, 26)},
    ]
    armour = between(0, 8)
    sheet = {
        "hp": between(20, 36),
        "evade": between(0, 50),
        "parry": random.choice([0, 20, 50]),
        "parry_armour": between(2, 10),
        "armour": dict.fromkeys(BIPED[1:], armour) | {"torso": armour + random.choice([0, 4])},
        "attacks": attacks,
    }
    if random.random() < 0.4:
        gun = {"kind": "ranged", "accuracy": between(60, 95), "power": between(16, 28), "spend": {"Shots": 1}}
        attacks.append({"name": "Gun", **gun})
        most = between(1, 2)
        sheet |= {"counters": {"Shots": between(0, most)}, "counter_limits": {"Shots": most}, "skills": [RELOAD]}
    return sheet


def weapon(name, force, speed, **fields):
    """Return a Combattimenti weapon whose blow has `force` for each point of the d20 and the skill."""
    return {"name": name, "coefficient": f"{force / speed**2:.10f}", "speed": speed, "skill": "Arms", **fields}


def _combattimenti_sheet(random):
    between = random.randint
    sheet = {
        "reflexes": between(0, 6),
        "skills": {"Arms": between(0, 6)},
        "resistance": {at: between(60, 110) for at in CAN_DROP["human"]},
        "defence": random.choice(["dodge", "parry"]),
        "attacks": [weapon("Quick", 3, random.choice([20, 25])), weapon("Slow", 6, random.choice([16, 20]))],
    }
    if random.random() < 0.4:
        sheet["wounds"] = {random.choice(CAN_DROP["human"]): between(20, 60)}
    if random.random() < 0.4:
        sheet["attacks"].append(weapon("Knife", 6, 25, kind="ranged", bonus=between(0, 8), spend={"Shots": 1}))
        sheet["counters"] = {"Shots": 1}
    return sheet


def _duel(make_sheet, seed):
    random = Random(seed)
    return [{"name": name, "side": side, **make_sheet(random)} for name, side in SIDES]


def fanatic_blood_duel(seed):
    return _duel(_fanatic_blood_sheet, seed)


def combattimenti_duel(seed):
    return _duel(_combattimenti_sheet, seed)
