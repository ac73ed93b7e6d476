"""Sets Kyusho up in .venv from pinned versions, then runs, tests or builds it. It needs only the standard library."""

# Python 3.6 must be able to load this file, in order to say that it is too old. So it has no `:=` and no `match`,
# and newer kinds of annotation are in quotes.

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)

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


def dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))


def require_supported_python() -> None:
    """Exit with one sentence on a Python for which PySide or another of Kyusho's libraries has no build."""
    version, supported = tuple(sys.version_info[:2]), f"{dotted(OLDEST_PYTHON)} to {dotted(NEWEST_PYTHON)}"
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON:
        sys.exit(f"Kyusho needs Python {supported}, and this is Python {dotted(version)}.")
    if sys.implementation.name != "cpython" or sys.maxsize < 2**32 or sysconfig.get_config_var("Py_GIL_DISABLED"):
        sys.exit(f"Kyusho needs the ordinary 64-bit build of Python {supported}, and this is another build.")


def call(*command: "str | Path", folder: "Path | None" = ROOT) -> None:
    status = subprocess.call(command, cwd=folder)
    if status:
        sys.exit(status)


def fingerprint() -> str:
    inputs = [ROOT / "pyproject.toml", CONSTRAINTS, *sorted(ROOT.glob("assets/locale/*/*/*.po"))]
    return hashlib.sha256(b"".join([os.fsencode(ROOT), *(path.read_bytes() for path in inputs)])).hexdigest()


def environment_has_this_python() -> bool:
    """Tell whether .venv was made with this version of Python, and that Python is still installed."""
    settings = ENVIRONMENT / "pyvenv.cfg"
    if not (settings.exists() and shutil.which("python", path=PROGRAMS)):
        return False
    return f"version = {dotted(sys.version_info[:2])}." in settings.read_text("utf-8")


def install(*, with_tools: bool) -> None:
    if not environment_has_this_python() and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        # A half-made one would pass for a whole one next time.
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        sys.exit("Python could not make .venv. On Debian or Ubuntu, run: sudo apt-get install python3-venv")
    stamp = ENVIRONMENT / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() else []
    if fingerprint() in installed and ("tools" in installed or not with_tools):
        return
    print("Installing into .venv. This happens once, and takes a minute or two.", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", CONSTRAINTS)
    # The build's own tools are installed first, since pip's isolated builds would not heed the pins.
    call(*pip, "hatchling", "editables", "babel")
    call(*pip, "--no-build-isolation", "--editable", ".[dev]" if with_tools else ".")
    stamp.write_text(fingerprint() + (" tools" if with_tools else ""))


def debian_package(library: str) -> str:
    name, _so, version = library.lower().partition(".so.")
    return DEBIAN_PACKAGES.get(library, f"{name}-{version}" if name[-1].isdigit() else name + version)


def advice(missing: "list[str]", *, dnf: bool) -> str:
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
        missing = sorted(set(re.findall(r"(\S+) => not found", report)))
        if missing:
            sys.exit(advice(missing, dnf=bool(shutil.which("dnf"))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=STEPS)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the task's last program")
    options = parser.parse_args()
    require_supported_python()
    install(with_tools=options.task != "run")
    opens_window = options.task == "run" and not options.arguments
    require_system_libraries("xcb" if opens_window or options.task == "build" else "offscreen")
    *earlier, last = STEPS[options.task]
    for program, *arguments in (*earlier, last + options.arguments):
        call(PROGRAMS / program, *arguments, folder=None if options.task == "run" else ROOT)


if __name__ == "__main__":
    main()
