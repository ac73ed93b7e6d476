"""Strict mypy sees through the games' types, and so refuses mistakes that would otherwise wait for a fight."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
GAME = (ROOT / "core" / "games" / "fanatic_blood" / "game.py").read_text("utf-8")
MISTAKES = {
    "miswired": (
        GAME.replace("staticmethod(perform.prepare)", "staticmethod(other_games.prepare)").replace(
            "\nclass _Turns", "from core.games.combattimenti.rules import perform as other_games\nclass _Turns"
        ),
        "Incompatible types in assignment",
    ),
    "unknown_field": ("{scene}\n    return scene[1].sheet.no_such_field", 'has no attribute "no_such_field"'),
    "misspelt_change": ("{scene}\n    return scene.with_fight(actng=3)", 'Unexpected keyword argument "actng"'),
    "misspelt_replace": ("{scene}\n    return replace(scene.fight, actng=3)", 'Unexpected keyword argument "actng"'),
}
IN_SHARED_CODE = """
from core.session.state import SessionState
from core.base.values import replace
def mistaken(state: SessionState) -> object:
    scene = state.scene"""


def test_each_mistake_is_refused(tmp_path):
    for name, (source, _cause) in MISTAKES.items():
        (tmp_path / f"{name}.py").write_text(source.replace("{scene}", IN_SHARED_CODE), "utf-8")
    command = [sys.executable, "-m", "mypy", *tmp_path.glob("*.py")]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False).stdout
    errors = re.findall(r"(\w+)\.py:\d+: error: (.*)", report)
    assert sorted(name for name, error in errors if MISTAKES[name][1] in error) == sorted(MISTAKES), report
    assert len(errors) == len(MISTAKES), report
