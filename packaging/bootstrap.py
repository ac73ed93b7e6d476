"""Sets Kyusho up in .venv from pinned versions, then runs, tests or builds it. It needs only the standard library."""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)

# Debian names most library packages after the library and its version. These it does not.
DEBIAN_PACKAGES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libz.so.1": "zlib1g",
}

STEPS = {
    "run": [["kyusho"]],
    "test": [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["mypy", "--platform=win32", "--cache-dir=.mypy_cache/win32", "gui/association"],
        ["lint-imports"],
        ["pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4"],
    ],
    "build": [["python", "packaging/freeze.py"]],
    "benchmark": [["python", "-m", "tests.benchmarks"]],
    "catalogues": [["python", "packaging/catalogues.py"]],
    "screenshots": [["python", "packaging/screenshots.py"]],
}


def call(*command: str | Path, folder: Path | None = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def fingerprint() -> str:
    inputs = [ROOT / "pyproject.toml", CONSTRAINTS, *sorted(ROOT.glob("assets/locale/*/*/*.po"))]
    return hashlib.sha256(b"".join([os.fsencode(ROOT), *(path.read_bytes() for path in inputs)])).hexdigest()


def install(*, with_tools: bool) -> None:
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    if fingerprint() in installed and ("tools" in installed or not with_tools):
        return
    if not installed and subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, run: sudo apt-get install python3-venv")
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS)
    # The build's own tools are installed first, since pip's isolated builds would not heed the pins.
    call(*pip, "hatchling", "editables", "babel")
    call(*pip, "--no-build-isolation", "--editable", ".[dev]" if with_tools else ".")
    stamp.write_text(fingerprint() + (" tools" if with_tools else ""))


def debian_package(library: str) -> str:
    name, _so, version = library.lower().partition(".so.")
    return DEBIAN_PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def advice(missing: list[str], *, dnf: bool) -> str:
    if dnf:
        command = "sudo dnf install " + " ".join(f"'{library}()(64bit)'" for library in missing)
    else:
        command = "sudo apt-get install " + " ".join(dict.fromkeys(map(debian_package, missing)))
    return f"Qt needs system libraries that are missing: {', '.join(missing)}. To install them, run:\n\n    {command}\n"


def require_system_libraries(platform_plugin: str) -> None:
    """Qt's own message blames libxcb-cursor0 for whichever library is missing."""
    plugins = list(ENVIRONMENT.glob(f"lib/*/site-packages/PySide6/Qt/plugins/platforms/libq{platform_plugin}.so"))
    if plugins and shutil.which("ldd"):
        report = subprocess.run(["ldd", plugins[0]], capture_output=True, text=True, check=False).stdout
        if missing := sorted(set(re.findall(r"(\S+) => not found", report))):
            sys.exit(advice(missing, dnf=bool(shutil.which("dnf"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=STEPS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the task's last program")
    options = parser.parse_args()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Kyusho needs Python 3.11 or later.")
    install(with_tools=options.task != "run")
    opens_window = options.task == "run" and not options.arguments
    require_system_libraries("xcb" if opens_window or options.task == "build" else "offscreen")
    *earlier, last = STEPS[options.task]
    for program, *arguments in (*earlier, last + options.arguments):
        call(PROGRAMS / program, *arguments, folder=None if options.task == "run" else ROOT)


if __name__ == "__main__":
    main()
