"""Checks the three archives of a release, and writes their checksums: `release.py TAG FOLDER`."""

import hashlib
import sys
from pathlib import Path

LARGEST_ARCHIVE = 75_000_000
SYSTEMS = ("windows", "darwin", "linux")


def require_size(archive: Path) -> None:
    if archive.stat().st_size > LARGEST_ARCHIVE:
        sys.exit(f"{archive.name} is over {LARGEST_ARCHIVE // 10**6} MB.")


def write_checksums(tag: str, folder: Path) -> None:
    lines = []
    for system in SYSTEMS:
        pattern = f"kyusho-{tag.removeprefix('v')}-{system}-*"
        if len(archives := list(folder.glob(pattern))) != 1:
            sys.exit(f"The tag {tag} needs one archive {pattern}, and there are {len(archives)}.")
        require_size(archives[0])
        lines.append(f"{hashlib.sha256(archives[0].read_bytes()).hexdigest()}  {archives[0].name}\n")
    (folder / "SHA256SUMS.txt").write_text("".join(lines), newline="\n")


if __name__ == "__main__":
    write_checksums(sys.argv[1], Path(sys.argv[2]))
