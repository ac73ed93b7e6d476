"""Enter, beside the same key in release 1.7.0."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.benchmarks.measuring import Row, medians

RELEASE, COMMIT = "1.7.0", "432ed06"
BATCHES = 5
STARTS = 11
PROCESS = Path(__file__).resolve().with_name("enter_process.py")


class Source:
    """A tree of source, with its own settings in `home`. It writes an evening, or takes the one that is given."""

    def __init__(self, tree, home, evening=None):
        home.mkdir()
        self._tree, self._home, self.evening, self._copies = tree, home, home / "evening.kyusho", 0
        for package in ("core", "gui"):
            compileall.compile_dir(tree / package, quiet=1)
        if evening:
            shutil.copy(evening, self.evening)
        self._run(PROCESS, "write", self.evening)
        self._run("-m", "tests.benchmarks.window_process", self._copy(), "--place")

    def _run(self, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self._tree), "KYUSHO_HOME": str(self._home)}
        return subprocess.check_output([sys.executable, *arguments], cwd=self._tree, env=environment)

    def _copy(self):
        self._copies += 1
        return shutil.copy(self.evening, self.evening.with_stem(f"evening {self._copies}"))

    def measure(self, play):
        taken, size = json.loads(self._run(PROCESS, play, self._copy()))
        assert size == [1366, 768], f"the window is {size}, so the screen may be too small"
        return taken


def _exported_release(folder):
    """None without git, or without the release's commit, as in a shallow clone."""
    archive = folder / "release.zip"
    command = ["git", "archive", "--output", archive, COMMIT]
    if not shutil.which("git") or subprocess.run(command, capture_output=True, check=False).returncode:
        return None
    shutil.unpack_archive(archive, folder / "release")
    return folder / "release"


def beside_the_release(folder):
    if release := _exported_release(folder):
        theirs, note = Source(release, folder / "its home"), ""
        sources = [Source(Path.cwd(), folder / "our home", theirs.evening), theirs]
    else:
        sources = [Source(Path.cwd(), folder / "our home")]
        note = f" (not compared with {RELEASE}: git or the commit {COMMIT} is missing)"
    batches = medians(*(partial(each.measure, "batch") for each in sources), times=BATCHES)
    yield Row(f"Enter to painted and saved, 95th percentile{note}", *batches, ratio=0.75 if release else None)
    starts = medians(*(partial(each.measure, "first") for each in sources), times=STARTS)
    yield Row(f"Enter straight after the start{note}", *starts)
