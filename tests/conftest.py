"""What every test gets: no screen, a data folder of its own, English, and repeatable random examples."""

import os
import sys

import pytest
from hypothesis import HealthCheck, settings

import assets
from core.base.languages import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # There, Qt with no screen knows none of the system's fonts, and warns unless it is given a folder.
    os.environ.setdefault("QT_QPA_FONTDIR", str(assets.ROOT / "fonts"))

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


def pytest_configure(config):
    # On Windows, each new combo box starts a timer of 20 ms, for which Qt asks the system for a precise one. A sheet
    # has more combo boxes than the 16 precise timers that Wine gives a process, and Qt then takes an ordinary timer.
    config.addinivalue_line("qt_log_ignore", "Failed to create a precise timer")


@pytest.fixture(autouse=True)
def _isolated(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("KYUSHO_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("share")))
    if sys.platform == "win32":
        monkeypatch.setattr("gui.association.windows.CLASSES", rf"Software\Kyusho tests\{os.getpid()}")
    yield
    set_language("en")
