"""Reading a roster from bytes, as a file would give them."""

import io
import zipfile
from pathlib import Path

from core.games.built_in_bodies import bodies_for
from core.games.registry import GAMES
from core.roster.reading import RosterReader
from core.roster.result import Options
from core.storage.home import data_folder
from tests.table import COMBATTIMENTI, FANATIC_BLOOD

FILES = Path(__file__).parent / "files"
# A number that each game's sheet has, and a second one.
FIGURES = {FANATIC_BLOOD: ("hp", "evade"), COMBATTIMENTI: ("reflexes", "agility")}


def reader_for(system=FANATIC_BLOOD, **options):
    return RosterReader(GAMES[system], bodies_for(GAMES[system]), Options(**options))


def roster_in(content, system=FANATIC_BLOOD, **options):
    path = data_folder() / "roster"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return reader_for(system, **options).read_file(path)


def sheets_in(content, system=FANATIC_BLOOD, **options):
    return [sheet for sheet, _count in roster_in(content, system, **options).entries]


def fields(roster, *names):
    return [tuple(getattr(sheet, name) for name in names) for sheet, _count in roster.entries]


def zipped(members):
    with io.BytesIO() as data:
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()
