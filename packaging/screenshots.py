"""This script runs the self-test, and copies the screenshots that the manual shows into docs/images."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SHOWN = (
    "dragon",
    "figures",
    "sheet",
    "fanatic-blood",
    "verdict",
    "correction",
    "combattimenti",
    "flight",
    "cue",
    "volley",
    "skills",
    "mob",
    "map",
    "player-view",
    "called-die",
    "players-waiting",
    "forecast",
    "tuner",
    "import",
    "previously",
    "campaign",
    "cards",
    "fanatic-blood-summary",
    "first-fight-empty",
    "first-fight-sheet",
    "first-fight-library",
    "first-fight-odds",
    "first-fight-verdict",
    "first-fight-correction",
    "first-fight-summary",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as shots:
        command = [str(Path(sys.executable).with_name("kyusho")), "selftest", "--shots", shots]
        subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
        IMAGES.mkdir(parents=True, exist_ok=True)
        for name in SHOWN:
            shutil.copy(Path(shots) / f"{name}.png", IMAGES)


if __name__ == "__main__":
    main()
