"""Gathers the licences of all that the executable bundles."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import qVersion

ROOT = Path(__file__).resolve().parent.parent


def _distributions(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    distribution = found[metadata.distribution(name).name] = metadata.distribution(name)
    for requirement in map(Requirement, distribution.requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            _distributions(requirement.name, found)
    return found


def _copy(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, folder)


def _gather_python_packages(target: Path) -> None:
    bundled = _distributions("kyusho", {"PyInstaller bootloader": metadata.distribution("pyinstaller")})
    for name, distribution in bundled.items():
        # Qt's wheels have no licence, or only the commercial one, which is not the one in use. README.txt covers them.
        if name.lower().startswith(("pyside6", "shiboken6")):
            continue
        texts = [
            file
            for file in distribution.files or ()
            if file.parts[0].endswith(".dist-info")
            and ("licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING")))
        ]
        for text in texts:
            _copy(Path(text.locate()), target.joinpath(name, *text.parent.parts[2:]))
        if not texts:
            sys.exit(f"{name} comes with no licence text.")


def _gather_python(target: Path) -> None:
    """Python.txt is always there. An installation's own text, where it has one, also covers the libraries in it."""
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for text in Path(place).glob("LICENSE*.txt"):
            _copy(text, target / "Python")


def _gather_system_libraries(libraries: Path, target: Path) -> None:
    """Those that PyInstaller took from a Debian or Ubuntu build machine."""
    patterns = [f"*/{library.name}" for library in libraries.glob("lib*.so*") if not library.is_symlink()]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        if (notice := Path("/usr/share/doc") / package / "copyright").exists():
            _copy(notice, target / "system" / package)


def gather(program_folder: Path, target: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "licences", target)
    readme = target / "README.txt"
    versions = {"qt": qVersion(), "series": qVersion().rpartition(".")[0], "pyside": metadata.version("shiboken6")}
    readme.write_text(readme.read_text("utf-8").format_map(versions), "utf-8")
    _gather_python_packages(target)
    _gather_python(target)
    if shutil.which("dpkg-query"):
        _gather_system_libraries(program_folder / "_internal", target)
