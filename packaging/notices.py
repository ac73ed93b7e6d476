"""Gathers the licences of all that the executable bundles."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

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
        texts = [
            file
            for file in distribution.files or ()
            if file.parts[0].endswith(".dist-info")
            and ("licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING")))
        ]
        for text in texts:
            _copy(Path(text.locate()), target.joinpath(name, *text.parent.parts[2:]))
        # Qt's wheels have none, and README.txt covers them.
        if not texts and not name.lower().startswith(("pyside6", "shiboken6")):
            sys.exit(f"{name} comes with no licence text.")


def _gather_python(target: Path) -> None:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy(next(place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()), target / "Python")


def _gather_system_libraries(libraries: Path, target: Path) -> None:
    """Those that PyInstaller took from a Debian or Ubuntu build machine."""
    patterns = [f"*/{library.name}" for library in libraries.glob("lib*.so*") if not library.is_symlink()]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False)
    for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        if (notice := Path("/usr/share/doc") / package / "copyright").exists():
            _copy(notice, target / "system" / package)


def gather(program_folder: Path, target: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "licences", target)
    _gather_python_packages(target)
    _gather_python(target)
    if shutil.which("dpkg-query"):
        _gather_system_libraries(program_folder / "_internal", target)
