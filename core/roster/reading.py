"""Reading a roster, whose kind is told by its content and not by its name."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from core import limits
from core.bodies import BodyPlan
from core.decoding import text_of
from core.errors import InputError
from core.game import Game
from core.games.registry import TABLETOP_GAME
from core.i18n import _
from core.roster.grids import require_small_sheets, text_grid, workbook_grids
from core.roster.sheet_builder import Roster
from core.roster.table import read_table
from core.roster.tabletops import read_ccfolia, read_udonarium
from core.storage.atomic import read_at_most, require_size

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_XLS = b"\xd0\xcf\x11\xe0"
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
_PICTURES_AND_SOUNDS = (*_PICTURES, ".mp3", ".ogg", ".wav", ".m4a")


def _require_tabletop_game(game: Game) -> None:
    if game is not TABLETOP_GAME:
        raise InputError(
            _("CCFOLIA and Udonarium give sheets for {game} only.").format(game=TABLETOP_GAME.labels.title())
        )


@contextmanager
def _archive(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(_("This zip file cannot be read ({reason}).").format(reason=error)) from error


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _unpacked(data: bytes) -> dict[str, bytes]:
    """Without a room's pictures and sounds, which may be large."""
    with _archive(data) as archive:
        members = [each for each in archive.infolist() if not each.filename.lower().endswith(_PICTURES_AND_SOUNDS)]
        if sum(each.file_size for each in members) > limits.ROSTER_BYTES:
            limit = limits.ROSTER_BYTES // 1024
            raise InputError(_("Unpacked, this is larger than the limit of {limit} kB.").format(limit=limit))
        return {member.filename: _content(archive, member) for member in members}


def _pictures_in(data: bytes) -> dict[str, Callable[[], bytes]]:
    """By their names less the ending. One is unpacked only if a character has it."""

    def read(member: zipfile.ZipInfo) -> bytes:
        require_size(PurePosixPath(member.filename).name, member.file_size, limits.PICTURE_BYTES)
        with _archive(data) as archive:
            return _content(archive, member)

    with _archive(data) as archive:
        members = (each for each in archive.infolist() if each.filename.lower().endswith(_PICTURES))
        return {PurePosixPath(each.filename).stem: partial(read, each) for each in members}


def _read_zip(data: bytes, game: Game, bodies: Mapping[str, BodyPlan]) -> Roster:
    members = _unpacked(data)
    if "[Content_Types].xml" in members or "mimetype" in members:
        for xml in members.values():
            require_small_sheets(xml)
        return read_table(workbook_grids(data), game, bodies)
    _require_tabletop_game(game)
    documents = (xml for name, xml in members.items() if name.lower().endswith(".xml") and "__MACOSX" not in name)
    return read_udonarium(documents, bodies, _pictures_in(data))


def read_text(text: str, game: Game, bodies: Mapping[str, BodyPlan]) -> Roster:
    """A file's text, or what was pasted."""
    require_size(_("Pasted text"), len(text), limits.ROSTER_BYTES)
    start = text.lstrip()
    if start.startswith("{"):
        _require_tabletop_game(game)
        return read_ccfolia(start, bodies)
    if start.startswith(("<?xml", "<room", "<character", "<!")):
        _require_tabletop_game(game)
        return read_udonarium([start], bodies, {})
    return read_table([text_grid(text)], game, bodies)


def read_file(path: Path, game: Game, bodies: Mapping[str, BodyPlan]) -> Roster:
    data = read_at_most(path, limits.FILE_BYTES)
    if data.startswith(_ZIP):
        return _read_zip(data, game, bodies)
    require_size(path, len(data), limits.ROSTER_BYTES)
    if data.startswith(_XLS):
        return read_table(workbook_grids(data), game, bodies)
    return read_text(text_of(data), game, bodies)
