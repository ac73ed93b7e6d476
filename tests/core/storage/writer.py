"""A process to be killed. It writes without end, and prints a line each time that something is reported saved."""

import sys
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from core import samples
from core.session import play
from core.storage.library import Creature, Library
from core.storage.session_file import SessionFile
from tests.table import FANATIC_BLOOD, empty_session


def session(path):
    file = SessionFile.open(path) if path.exists() else SessionFile.create(path, empty_session(FANATIC_BLOOD))
    while file.failure is None:
        yield len(file.history.done)
        file.apply(play.write_note(file.history.state, "note " * 50))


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
    for saved in {"session": session, "library": library}[sys.argv[1]](Path(sys.argv[2])):
        print(saved, flush=True)
