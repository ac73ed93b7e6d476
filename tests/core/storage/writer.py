"""A process to be killed. It writes without end, and prints a line each time that something is reported saved."""

import sys
import time
from itertools import count
from pathlib import Path

from core import samples
from core.draft import transitions
from core.session.commands.notes import WriteNote
from core.storage.library import Creature, Library
from core.storage.session_file import SessionFile
from core.values import replace
from tests.table import FANATIC_BLOOD, Table, empty_session, example


def session(path):
    file = SessionFile.open(path) if path.exists() else SessionFile.create(path, empty_session(FANATIC_BLOOD))
    while file.failure is None:
        yield len(file.history.done)
        file.do(WriteNote("note " * 50))


def draft(path):
    """Types one die, and waits to be killed."""
    file = SessionFile.create(path, empty_session(FANATIC_BLOOD))
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit"), file=file).start(
        9, 1
    )
    file.change_draft(transitions.pick, table["Bandit"].id)
    for digit in (4, 5):
        file.change_draft(transitions.type_digit, digit)
    yield 1
    time.sleep(60)


def library(_path):
    shelf, game = Library(), empty_session(FANATIC_BLOOD).game
    shelf.sync()
    sheet = samples.example_sheets(game)[0]
    for number in count(len(shelf.creatures(game))):
        yield number
        shelf.put([Creature(game.id, replace(sheet, name=f"Knight {number}"))])
        if shelf.failure:
            return


if __name__ == "__main__":
    for saved in {"session": session, "draft": draft, "library": library}[sys.argv[1]](Path(sys.argv[2])):
        print(saved, flush=True)
