"""This module reads a roster from a file or from pasted text. The content decides the format, not the file's name."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from core.base import limits
from core.base.decoding import ENCODINGS, decode_as, detect_and_decode
from core.base.errors import InputError
from core.base.i18n import _, join_sentences, listed_briefly
from core.games.api.game import Game
from core.games.registry import GAMES, TABLETOP_GAME
from core.model.bodies import BodyPlan
from core.roster.files.archive import Archive, unzipping
from core.roster.files.delimited import delimited_grid
from core.roster.files.ods import ods_worksheets
from core.roster.files.workbooks import reading_workbook
from core.roster.grid import Grid, Worksheet, rows_of
from core.roster.headers import Headers
from core.roster.layout import Fit, best_fit
from core.roster.result import Options, Roster, excerpt
from core.roster.table import read_table
from core.roster.tabletops import is_room_or_character, read_ccfolia, read_udonarium
from core.storage.atomic import read_at_most, require_size

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_XLS = b"\xd0\xcf\x11\xe0"
_PICTURES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp", ".bmp")
_BYTES_TO_A_ROOT_TAG = 512
_CELLS_TO_A_HEADER = 2_000


def _pictures_in(archive: Archive, data: bytes) -> dict[str, Callable[[], bytes]]:
    """Map the name of each picture in a zip, without its suffix, to a function that unpacks the picture's bytes."""

    def read(name: str) -> bytes:
        require_size(PurePosixPath(name).name, archive.getinfo(name).file_size, limits.PICTURE_BYTES)
        return Archive(data, limits.PICTURE_BYTES).whole(name)

    names = (name for name in archive.namelist() if name.lower().endswith(_PICTURES))
    return {PurePosixPath(name).stem: partial(read, name) for name in names}


def _start_of(worksheet: Worksheet) -> Grid | None:
    """Return a grid of a worksheet's first cells, or None if the worksheet is unreadable.

    That is no error, since the roster may be on another worksheet.
    """
    try:
        with reading_workbook():
            return Grid(rows_of(islice(worksheet.cells(), _CELLS_TO_A_HEADER)))
    except InputError:
        return None


class RosterReader:
    """A `RosterReader` reads one roster from a file or a text.

    The worksheets, encoding and headers that it found stay available after an error, so that the GM can choose others.
    `encoding_advice` is the sentence that tells the GM how to pick an encoding, in the window or on the command line.
    """

    def __init__(self, game: Game, bodies: Mapping[str, BodyPlan], options: Options, encoding_advice: str = "") -> None:
        self._options, self._encoding_advice = options, encoding_advice
        self.headers = Headers(game, bodies, options.meanings)
        # These are the names of the workbook's worksheets that have content, and of the worksheet that was read.
        self.sheets: list[str] = []
        self.sheet: str | None = None
        # These say whether the roster is a text file with more than ASCII, and which encoding it was read in.
        self.has_encoding = False
        self.encoding = options.encoding

    def read_file(self, path: Path) -> Roster:
        data = read_at_most(path, limits.FILE_BYTES)
        if data.startswith(_ZIP):
            return self._read_zip(data)
        require_size(path, len(data), limits.ROSTER_BYTES)
        if data.startswith(_XLS):
            # The two libraries for workbooks are slow to import.
            from core.roster.files.xls import xls_worksheets

            return self._read_workbook(xls_worksheets, data)
        return self._read_encoded(data)

    def read_text(self, text: str) -> Roster:
        """Read a roster from a file's text or pasted text, which may be a table, CCFOLIA's JSON or Udonarium's XML."""
        require_size(_("Pasted text"), len(text), limits.ROSTER_BYTES)
        start = text.lstrip()
        if start.startswith("{"):
            self._require_tabletop_game()
            return read_ccfolia(start, self.headers)
        if start.startswith(("<?xml", "<room", "<character", "<!")):
            self._require_tabletop_game()
            return read_udonarium([start], self.headers, {})
        return read_table(delimited_grid(text, self._fit), self.headers)

    def _fit(self, grid: Grid) -> Fit:
        return best_fit(grid, self.headers)[0]

    def _require_tabletop_game(self) -> None:
        if self.headers.game.id != TABLETOP_GAME:
            message = _("CCFOLIA and Udonarium give sheets for {game} only.")
            raise InputError(message.format(game=GAMES[TABLETOP_GAME].labels.title()))

    def _read_encoded(self, data: bytes) -> Roster:
        self.has_encoding = not data.isascii() or b"\0" in data
        try:
            decoded = decode_as(data, self.encoding) if self.encoding else detect_and_decode(data)
        except InputError as error:
            raise InputError(join_sentences([str(error), self._encoding_advice])) from error
        self.encoding = decoded.encoding
        read_as = _("The text was read as {encoding}.").format(encoding=ENCODINGS[decoded.encoding])
        told = join_sentences([read_as, self._encoding_advice])
        is_doubtful = self.has_encoding and not decoded.is_unicode
        try:
            roster = self.read_text(decoded.text)
        except InputError as error:
            if is_doubtful or self._options.encoding:
                raise InputError(f"{error}\n{told}") from error
            raise
        return roster._replace(warnings=[told, *roster.warnings]) if is_doubtful else roster

    def _read_zip(self, data: bytes) -> Roster:
        archive = Archive(data)
        names = archive.namelist()
        if "[Content_Types].xml" in names:
            from core.roster.files.xlsx import xlsx_worksheets

            return self._read_workbook(xlsx_worksheets, data)
        if "mimetype" in names:
            return self._read_workbook(ods_worksheets, data)
        self._require_tabletop_game()
        documents = [name for name in dict.fromkeys(names) if name.lower().endswith(".xml") and "__MACOSX" not in name]
        with unzipping():
            wanted = [name for name in documents if is_room_or_character(archive.open(name).read(_BYTES_TO_A_ROOT_TAG))]
        return read_udonarium(map(archive.whole, wanted), self.headers, _pictures_in(archive, data))

    def _choose(self, worksheets: list[Worksheet]) -> Worksheet:
        """Return the worksheet to read: the GM's choice, or the first with all required columns, or the likeliest.

        Among equally good worksheets, the hidden ones come last.
        """
        ranks = {}
        # The GM's choice is read before the others can use up the limits.
        starts = {
            each: _start_of(each) for each in sorted(worksheets, key=lambda each: each.name != self._options.sheet)
        }
        for worksheet in sorted(worksheets, key=lambda each: each.hidden):
            if not (start := starts[worksheet]):
                ranks[worksheet] = False, False, True
            elif start.rows:
                fit = self._fit(start)
                ranks[worksheet] = fit.has_required and fit.known > 1, fit.has_name, fit.known > 1
        self.sheets = [each.name for each in ranks]
        if not ranks:
            raise InputError(_("There is no character in this."))
        return max(ranks, key=lambda each: (each.name == self._options.sheet, ranks[each]))

    def _read_workbook(self, open_worksheets: Callable[[bytes], list[Worksheet]], data: bytes) -> Roster:
        with reading_workbook():
            worksheets = open_worksheets(data)
        if len(worksheets) > limits.ROSTER_SHEETS:
            raise InputError(_("A workbook may have {limit} sheets at most.").format(limit=limits.ROSTER_SHEETS))
        chosen = self._choose(worksheets)
        self.sheet, others = chosen.name, [excerpt(name) for name in self.sheets if name != chosen.name]
        try:
            with reading_workbook():
                chosen.require_size()
                grid = Grid(rows_of(chosen.cells()), name=chosen.name)
            roster = read_table(grid, self.headers)
        except InputError as error:
            if not others:
                raise
            raise InputError(_("In the sheet “{sheet}”:\n{faults}").format(sheet=chosen.name, faults=error)) from error
        if others:
            told = _("The sheet “{sheet}” was read. Sheets ignored: {names}")
            roster.warnings.insert(0, told.format(sheet=excerpt(chosen.name), names=listed_briefly(others)))
        return roster
