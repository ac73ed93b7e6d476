import pytest

from core.dice.random_dice import seeded_roll
from core.session.history import History
from core.storage.session_file import SessionFile
from core.storage.settings import Settings, save_settings
from gui.app.application import Application
from gui.selftest.driver import settle
from gui.window.main_window import MainWindow
from tests.gui.gm import Gm
from tests.table import FANATIC_BLOOD, Table, empty_session, example


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture
def launch(qapp, qtbot):
    """Starts the window, as the program does. With `qtbot`, an exception in a slot fails the test."""
    save_settings(Settings(language="en"))
    windows = []

    def start(path=None):
        windows.append(MainWindow(qapp, seeded_roll(1), path))
        return Gm(windows[-1])

    yield start
    for window in windows:
        if window.table:
            window.table.end_interactions()
            window.table.tools.close_windows()
            window.table.controller.close()
        window.deleteLater()
    settle()


@pytest.fixture
def at_table(launch, tmp_path):
    """Opens a session with these sheets or examples, which is running if it has `initiative`."""

    def open_with(*sheets, system=FANATIC_BLOOD, initiative=(9, 1), prepare=None):
        file = SessionFile.create(tmp_path / "night.kyusho", History(empty_session(system)))
        table = Table(system, *(example(system, each) if isinstance(each, str) else each for each in sheets), file=file)
        if prepare:
            prepare(table)
        if initiative:
            table.start(*initiative)
        file.close()
        return launch(file.path)

    return open_with
