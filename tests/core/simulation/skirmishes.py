"""This module makes up fights with sheets, skills, statuses, mobs and maps of every kind."""

from contextlib import suppress
from random import Random

from msgspec.json import decode

from core.base.codec import encode
from core.base.errors import InputError
from core.games.registry import GAMES
from core.model.temperaments import Temperament
from core.session.commands.maps import PaintWalls, Place, SizeMap
from core.session.commands.turns import GiveStatus
from core.simulation.samples import example_presets
from tests.core.simulation.duels import weapon
from tests.core.simulation.exact import BIPED, CAN_DROP
from tests.table import FANATIC_BLOOD, Table

WIDTH, HEIGHT = 8, 6
COSTS = [{}, {}, {"Shots": 1}, {"Shots": 2}, {"Mana": 1}]
TEMPLATES = {each.name: decode(encode(each)) for each in example_presets(GAMES[FANATIC_BLOOD], "skill")}


def _spell(random):
    """Return an attack on an area or on everyone, which strikes allies too."""
    area = {"area": {"shape": random.choice(["burst", "burst", "cone", "line"]), "size": random.randint(1, 4)}}
    magic = {"kind": "magic", "accuracy": 85, "power": random.randint(8, 22), "range": [1, 7]}
    return {"name": "Storm", "weapon": magic, "affects": "all", **random.choice([area, area, {"everyone": True}])}


def _skill(random, template):
    changes = {
        "timing": random.choice(["first", "sub", "main", "support", "reaction"]),
        "uses": random.choice([None, 0, 1]),
        "spend": random.choice(COSTS),
        "range": random.choice([[0, 1], [2, 4]]),
        "affects": random.choice(["self", "allies", "enemies", "all"]),
        "everyone": True,
        "area": {"shape": random.choice(["burst", "cone", "line"]), "size": 2},
    }
    return template | {field: value for field, value in changes.items() if random.random() < 0.15}


def _fanatic_blood_sheet(random, with_areas):
    between = random.randint
    sword = {"name": "Sword", "accuracy": between(50, 110), "power": between(8, 18), "strikes": between(1, 3)}
    bow = {"name": "Bow", "kind": "ranged", "accuracy": 80, "power": between(8, 22), "range": [between(1, 3), 6]}
    skills = [_skill(random, each) for each in random.sample(list(TEMPLATES.values()), between(0, 5))]
    if with_areas and random.random() < 0.5:
        skills.append(TEMPLATES["Cover"])
    return {
        "hp": between(20, 60) if with_areas else between(8, 45),
        "size": random.choice([1, 1, 1, 1, 2]),
        "move": random.choice([None, None, 0, 2]),
        "evade": between(0, 40),
        "parry": between(0, 30),
        "parry_armour": between(0, 5),
        "resist": between(0, 70),
        "armour": {at: between(0, 6) for at in BIPED[1:]},
        "counters": {"Shots": between(0, 2), "Mana": between(0, 3)},
        "counter_limits": {"Shots": 2},
        "attacks": random.choice([[sword], [sword], [bow], [sword, bow | {"spend": random.choice(COSTS)}]]),
        "skills": [*skills, _spell(random)] if random.random() < (0.6 if with_areas else 0.1) else skills,
    }


def _combattimenti_sheet(random, _with_areas):
    between = random.randint
    attacks = [
        weapon("Fist", between(1, 4), 20, kind="unarmed"),
        weapon("Club", between(2, 6), 16),
        weapon("Bow", between(2, 8), 25, kind="ranged", spend=random.choice(COSTS)),
    ]
    sheet = {
        "reflexes": between(-2, 8),
        "constitution": between(0, 20),
        "toughness": between(0, 8),
        "skills": {"Arms": between(0, 6)},
        "counters": {"Shots": between(0, 3), "Mana": between(0, 1)},
        "defence": random.choice(["dodge", "parry"]),
        "body": random.choice(["human", "human", "amorphous"]),
        "attacks": random.sample(attacks, between(1, 3)),
    }
    locations = CAN_DROP[sheet["body"]]
    return sheet | {
        "resistance": {at: between(50, 150) for at in locations},
        "wounds": {random.choice(locations): random.choice([0, 40])},
        "gear": [{"name": "Mail", "resistance": {random.choice(locations): 40}, "worn": random.random() < 0.5}],
    }


def _lay_out(table, random):
    squares = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
    table.do(SizeMap(WIDTH, HEIGHT))
    table.do(PaintWalls(random.sample(squares, random.randint(1, 8))))
    for who in table.scene.fight.combatants:
        # Someone who does not fit on their square stays off the map.
        with suppress(InputError):
            table.do(Place({who: squares.pop(random.randrange(len(squares)))}))


def skirmish(system, seed, *, with_areas=False):
    """Return a table whose fight has just started. `with_areas` gives many a spell that would strike their allies."""
    random, table = Random(seed), Table(system)
    make_sheet = _fanatic_blood_sheet if system == FANATIC_BLOOD else _combattimenti_sheet
    names = iter(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
    for side in ["party", "party", "enemies", "enemies", random.choice(["party", "enemies", "wolves"])]:
        own = {"name": next(names), "side": side, "temperament": random.choice(list(Temperament))}
        count, hidden = (1, False) if side == "party" else (random.choice([1, 1, 1, 3]), random.random() < 0.15)
        while not any(each.startswith(own["name"]) for each in table.names):
            # A skill's changed fields may not fit together, and the sheet is then made up anew.
            with suppress(InputError):
                table.add(make_sheet(random, with_areas) | own, count, hidden=hidden)
    if system == FANATIC_BLOOD and random.random() < 0.7:
        _lay_out(table, random)
    table.start()
    statuses = random.sample(example_presets(table.state.game, "status"), 2)
    for who, status in zip(random.sample(list(table.scene.fight.combatants), 2), statuses, strict=True):
        table.history.do(GiveStatus((who,), status), roll=lambda faces: faces[-1])
    return table
