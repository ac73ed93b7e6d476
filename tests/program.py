"""The installed `kyusho` program, run as a user or a bot runs it."""

import os
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(sys.executable).with_name("kyusho")


def kyusho(*arguments, stdin="", folder=None, **environment):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | environment,
        check=False,
    )
