"""The sessions that are measured."""

from itertools import chain, islice

from core.dice.random_dice import seeded_roll
from core.session.commands.fights import StartFight
from core.session.history import History
from core.simulation.samples import endless_play
from core.storage.session_file import SessionFile
from gui.forms.unsaved_input import as_plain
from tests.table import FANATIC_BLOOD, Table, example

SIXTEEN = {"Knight": 2, "Archer": 2, "Mage": 2, "Priest": 2, "Goblin": 6, "Dire wolf": 1, "Dragon": 1}


def _as_in_the_release(name):
    """Enter is compared with release 1.7.0 on the same fight, so two examples that were retuned since are put back."""
    sheet = as_plain(example(FANATIC_BLOOD, name))
    for skill in sheet["skills"]:
        if skill["name"] == "Fury":
            skill |= {"rounds": 0, "effects": [{"do": "modify", "modifiers": {"power": 4}}]}
        if skill["name"] == "Sleep":
            skill["effects"][0]["status"]["ends_when_hurt"] = False
    return sheet | ({"hp": 70, "hp_now": 70} if name == "Dragon" else {})


def write_evening(path, actions):
    """Fight after fight between 16 combatants."""
    table, roll = Table(FANATIC_BLOOD), seeded_roll(1)
    for name, count in SIXTEEN.items():
        table.add(_as_in_the_release(name), count)
    history = History(table.state)
    for command in islice(chain([StartFight()], endless_play(history, roll)), actions):
        history.do(command, roll=roll)
    SessionFile.create(path, history).close()
    return path
