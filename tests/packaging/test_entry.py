import subprocess
import sys
from pathlib import Path

ENTRY = Path(__file__).parents[2] / "packaging" / "entry.py"
# PyInstaller makes `freeze_support` work on every system, much as this does.
AS_IF_FROZEN = f"""
import multiprocessing.spawn, runpy
multiprocessing.freeze_support = multiprocessing.spawn.freeze_support
runpy.run_path({str(ENTRY)!r})
"""


def test_a_worker_whose_parent_has_already_gone_ends_with_no_exception_for_pyinstaller_to_show():
    closed_pipe = "pipe_handle=9996"
    command = [sys.executable, "-c", AS_IF_FROZEN, "--multiprocessing-fork", closed_pipe]
    result = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert (result.returncode, result.stderr) == (1, b"")
