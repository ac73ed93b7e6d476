"""What every test gets: no screen, a data folder of its own, English, and repeatable random examples."""

import os

import pytest
from hypothesis import HealthCheck, settings

from core.languages import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _isolated(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("KYUSHO_HOME", str(tmp_path_factory.mktemp("home")))
    yield
    set_language("en")
