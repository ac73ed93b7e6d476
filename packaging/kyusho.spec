# Run by freeze.py, which draws the icon first.
import plistlib
import re
import sys
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from core import __version__

ROOT = Path.cwd()
ICON = str(ROOT / "build" / {"win32": "kyusho.ico", "darwin": "kyusho.icns"}.get(sys.platform, "kyusho.png"))

# Qt's hooks bring these along, and Kyusho uses none of them. Each plugin would pull in its own libraries too.
UNUSED = re.compile(
    r"translations/(?!qtbase_(ja|it)\.)"
    r"|plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics[^/]*)/"
    r"|plugins/platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d)"
    r"|plugins/imageformats/(?!(lib)?q(svg|jpeg|webp|gif))"
    r"|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard|Eglfs|EglFS|EglFs)|opengl32sw"
    r"|pyqtgraph/(examples|colors/maps)/"
)


def used(entries):
    return [entry for entry in entries if not UNUSED.search(entry[0].replace("\\", "/"))]


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(__version__).release, 0)
    fields = {"ProductName": "Kyusho", "FileDescription": "Kyusho", "ProductVersion": __version__}
    strings = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([strings]), info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])])],
    )


analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in (ROOT / "assets").rglob("*.*")
        if path.suffix not in (".py", ".pyc", ".po")
    ],
    hookspath=[str(ROOT / "packaging" / "hooks")],
    excludes=[
        *("PySide6.QtNetwork", "pyqtgraph.examples", "pyqtgraph.opengl", "tkinter", "readline", "ssl", "sqlite3"),
        *("babel", "hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools"),
    ],
)
code = PYZ(analysis.pure)


def program(name, *, console):
    details = {"icon": ICON} if sys.platform != "linux" else {}
    if sys.platform == "win32":
        details["version"] = windows_version()
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **details)


programs = [program("kyusho", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("kyusho-window", console=False))
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="kyusho", upx=False)

if sys.platform == "darwin":
    from PyInstaller.building.osx import BUNDLE

    details = plistlib.loads((ROOT / "packaging" / "Info.plist").read_bytes())
    BUNDLE(
        folder, name="Kyusho.app", icon=ICON, version=__version__, bundle_identifier="app.kyusho", info_plist=details
    )
