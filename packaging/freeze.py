"""Builds dist/kyusho, which needs no Python, and an archive of it."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import notices
import release
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import assets
from core import __version__

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
ICON = assets.ROOT / "icons" / "kyusho.svg"


def draw_icon() -> None:
    ending, size = {"win32": ("ico", 256), "darwin": ("icns", 512)}.get(sys.platform, ("png", 256))
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    BUILD.mkdir(exist_ok=True)
    if not image.save(str(BUILD / f"kyusho.{ending}")):
        sys.exit(f"Qt cannot write an icon as {ending}.")


def pack(folder: Path) -> Path:
    name = DIST / f"kyusho-{__version__}-{platform.system().lower()}-{platform.machine().lower()}"
    archive = Path(
        shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "xztar", folder.parent, folder.name)
    )
    release.require_size(archive)
    return archive


def main() -> None:
    shutil.rmtree(DIST, ignore_errors=True)
    draw_icon()
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--clean", "--log-level=WARN", "packaging/kyusho.spec"], check=True
    )
    folder = shipped = DIST / "kyusho"
    if sys.platform == "darwin":
        # The app is signed, so the licences go beside it and not into it.
        shipped = DIST / f"Kyusho {__version__}"
        shutil.copytree(DIST / "Kyusho.app", shipped / "Kyusho.app", symlinks=True)
    notices.gather(folder, shipped / "licences")
    if sys.platform == "linux":
        for extra in (*(assets.ROOT / "desktop").iterdir(), ICON):
            shutil.copy(extra, folder)
    archive = pack(shipped)
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 10**6:.1f} MB")


if __name__ == "__main__":
    main()
