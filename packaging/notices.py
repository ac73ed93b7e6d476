"""Gathers the licences of all that the executable bundles."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path
from urllib.parse import quote

from packaging.requirements import Requirement
from PySide6.QtCore import qVersion

ROOT = Path(__file__).resolve().parent.parent
# These archives keep the source of every version that was ever published, which the mirrors do not.
_SOURCE_ARCHIVES = {
    "debian": "https://snapshot.debian.org/package/{source}/{version}/",
    "ubuntu": "https://launchpad.net/ubuntu/+source/{source}/{version}",
}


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


def _dpkg_query(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout


def _source_of(package: str) -> str:
    """Return a text that names the exact source of an installed Debian or Ubuntu package, and says where it is."""
    source, version = _dpkg_query("--show", "--showformat=${source:Package} ${source:Version} ", package).split()[:2]
    system = platform.freedesktop_os_release()
    if system["ID"] not in _SOURCE_ARCHIVES:
        return f"The source is what `apt-get source {source}={version}` fetches on {system['PRETTY_NAME']}.\n"
    address = _SOURCE_ARCHIVES[system["ID"]].format(source=source, version=quote(version))
    return f"The source is the package {source} {version} of {system['PRETTY_NAME']}, at\n{address}\n"


def _gather_system_libraries(libraries: Path, target: Path) -> None:
    """Gather the notice and the source's address of each library that PyInstaller took from Debian or Ubuntu."""
    patterns = [f"*/{library.name}" for library in libraries.glob("lib*.so*") if not library.is_symlink()]
    for package in {line.partition(":")[0] for line in _dpkg_query("--search", *patterns).splitlines()}:
        if (notice := Path("/usr/share/doc") / package / "copyright").exists():
            _copy(notice, target / "system" / package)
            (target / "system" / package / "SOURCE.txt").write_text(_source_of(package), "utf-8")
            # A notice only names the file of a common licence, such as the LGPL, which the user's system may lack.
            named = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text("utf-8", "replace"))
            for text in filter(Path.is_file, map(Path, named)):
                _copy(text, target / "system" / "common-licenses")


def gather(program_folder: Path, target: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "licences", target)
    versions = {"qt": qVersion(), "series": qVersion().rpartition(".")[0], "pyside": metadata.version("shiboken6")}
    for path in (target / "README.txt", target / "Qt-components.txt"):
        text = re.sub(r"\{(qt|series|pyside)\}", lambda field: versions[field[1]], path.read_text("utf-8"))
        path.write_text(text, "utf-8")
    _gather_python_packages(target)
    _gather_python(target)
    if shutil.which("dpkg-query"):
        _gather_system_libraries(program_folder / "_internal", target)
