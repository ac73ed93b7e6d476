"""Work for a process that is to be killed. Each goes on without end, and yields whatever is reported saved."""

import os
import time
from itertools import count

from core.base.values import replace
from core.draft import correcting, transitions
from core.session.commands.notes import WriteNote
from core.session.history import History
from core.simulation import samples
from core.storage.library import Library
from core.storage.library_records import Creature
from core.storage.session_file import SessionFile
from tests.table import FANATIC_BLOOD, Table, empty_session, example


def session(path):
    """It yields -1 before it opens a file, so that a kill can fall within a migration."""
    yield -1
    file = SessionFile.open(path)
    while file.failure is None:
        yield len(file.history.done)
        file.do(WriteNote("note " * 50))


def draft(path):
    """Types a die anew between each two actions."""
    file = SessionFile.open(path)
    bandit = next(each.id for each in file.history.state.scene.combatants if each.name == "Bandit")
    while file.failure is None:
        yield len(file.history.done)
        for _attempt in range(3):
            file.change_draft(transitions.pick, bandit)
            file.type_dice("4", None)
            file.change_draft(transitions.abandon)
        file.do(WriteNote("note"))


def holder(path):
    """Goes on even if a save fails, as one does on Windows while a slow reader has the file open."""
    file = SessionFile.open(path)
    while True:
        yield len(file.history.done)
        file.do(WriteNote("note"))


def corrections(path):
    """Strikes the first of many notes out and restores it, by the draft as the window does."""
    file = SessionFile.open(path)
    while len(file.history.entries) < 30:
        file.do(WriteNote("note"))
    while file.failure is None:
        yield len(file.history.undo_steps)
        if not file.view.correcting:
            file.change_draft(correcting.begin_striking_or_restoring, 4)
        file.confirm(None)


def one_die(path):
    """Types one die, and waits to be killed."""
    file = SessionFile.create(path, History(empty_session(FANATIC_BLOOD)))
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit"), file=file)
    file.change_draft(transitions.pick, table.start(9, 1)["Bandit"].id)
    file.type_dice("45", None)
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


def run(work, path, home, pipe):
    os.environ["KYUSHO_HOME"] = home
    for saved in work(path):
        pipe.send(saved)
