"""Our readers, each with files of the project's to start from. Any error but a `KyushoError` is a fault."""

import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

import assets
from core.base.codec import encode_for_people, validated
from core.base.errors import KyushoError
from core.cli import requests
from core.dice.formula import Formula
from core.dice.replies import dice_in_reply
from core.model.svg import self_contained
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.report.build import build_report
from core.roster.writing import roster_csv
from core.storage.formats import file_bytes
from core.storage.home import data_folder
from core.storage.library_records import LIBRARY, store_contents
from core.storage.records import SESSION
from core.storage.salvage import salvage
from tests.core.cli.test_requests import SOUND as REQUESTS
from tests.core.roster import workbooks
from tests.core.roster.reading import FILES, reader_for, roster_in, zipped
from tests.core.roster.test_tabletops import character
from tests.core.storage.test_kept_files import KEPT
from tests.table import SYSTEMS


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def _file(data):
    (path := data_folder() / "fuzzed").write_bytes(data)
    return path


def _roster(data):
    for system in SYSTEMS:
        with suppress(KyushoError):
            sheets = [sheet for sheet, _count in roster_in(data, system).entries]
            assert sheets == list(map(validated, sheets))
            encode_for_people([sheet.by_name() for sheet in sheets])
            headers = reader_for(system).headers
            roster_csv(headers.game, sheets, "en", headers.bodies)


_MESSY = [
    [workbooks.Merged("Friday", columns=3)],
    ["side", "name", "hp", "evade", "attack", "accuracy", "luck"],
    ["PARTY"],
    [workbooks.Merged("enemies", 2), "Orc", 20, workbooks.Error("#REF!"), "Axe", workbooks.Percent(0.5), 1],
    [None, "Troll", workbooks.Footnoted("5"), 3.5],
]


def _parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _inside(kind, part):
    """A change to a zip's own bytes would get no further than its checksum."""
    books = [_parts((FILES / f"fanatic-blood.{kind}").read_bytes()), _parts(workbooks.WORKBOOKS[kind]({"A": _MESSY}))]
    return Target(lambda data: _roster(zipped(books[0] | {part: data})), lambda: [book[part] for book in books])


def _text_rosters():
    files = [path.read_bytes() for path in FILES.iterdir() if path.suffix in (".csv", ".json")]
    turned = "name,Knight,Goblin\nhp,60,12\nevade,30,25"
    return [*files, *(each.encode() for each in (workbooks.FORMATS["csv"]({"": _MESSY}), turned, character("狼")))]


def _binary_rosters():
    room = zipped({"data.xml": f"<room>{character('狼')}</room>", "chat.xml": "<chat-tab-list/>"})
    return [
        room,
        workbooks.xls({"A": _MESSY}),
        *((FILES / f"fanatic-blood.{each}").read_bytes() for each in ("xls", "ods")),
    ]


def _session(data):
    with suppress(KyushoError):
        history, tables = salvage(_file(data), SESSION)
        assert build_report(history, "en", with_log=True).title == player_screen(PlayersHistory(history)).title
        SESSION.items(tables)


def _short_sessions():
    """Their first records alone, which are read many times faster."""
    sessions = [json.loads(path.read_bytes()) for path in KEPT.glob("*.kyusho")]
    starts = (each | {"log": dict(list(each["log"].items())[:12])} for each in sessions)
    return [json.dumps(each, ensure_ascii=False, separators=(",", ":")).encode() for each in starts]


def _library(data):
    try:
        contents, tables = salvage(_file(data), LIBRARY)
    except KyushoError:
        return
    store_contents(tables, contents)
    assert LIBRARY.load(_file(file_bytes(tables))).content == contents


def _requests(data):
    for answer in (requests.resolve, requests.odds):
        with suppress(KyushoError), _file(data).open("rb") as source:
            requests.answer_all(source, answer, output := io.BytesIO())
            assert all(isinstance(json.loads(line), dict) for line in output.getvalue().splitlines())


def _svg(data):
    try:
        cleaned = self_contained(data)
    except KyushoError:
        return
    assert all(each.get("href", "#").startswith("#") for each in fromstring(cleaned).iter())
    self_contained(cleaned)


def _drawings():
    entities = '<!DOCTYPE svg [<!ENTITY a "fill:red">]><svg xmlns:xlink="http://www.w3.org/1999/xlink">'
    shapes = '<switch><a xlink:href="x"><path id="b" style="&a;"/></a></switch><use href="#b"/><text>a</text></svg>'
    return [(entities + shapes).encode(), (assets.ROOT / "figures" / "slime.svg").read_bytes()]


def _dice(data):
    try:
        formula = Formula.as_typed(data.decode(errors="replace"))
    except KyushoError:
        return
    with suppress(KyushoError):
        again = Formula.as_typed(str(formula))
        assert (sorted(again.dice), again.bonus) == (sorted(formula.dice), formula.bonus)


def _reply(data):
    with suppress(KyushoError):
        dice_in_reply(data.decode(errors="replace"))


TARGETS = {
    "reply": Target(_reply, lambda: [b"Caio: d20 -> 11+4", "(2D100<=70) ＞ 49[37,12] ＞ 成功".encode()]),
    "roster-text": Target(_roster, _text_rosters),
    "roster-binary": Target(_roster, _binary_rosters),
    "roster-xlsx": _inside("xlsx", "xl/worksheets/sheet1.xml"),
    "roster-ods": _inside("ods", "content.xml"),
    "session": Target(_session, _short_sessions),
    "library": Target(_library, lambda: [path.read_bytes() for path in KEPT.glob("library-*.json")]),
    "requests": Target(_requests, lambda: [json.dumps(each).encode() for each in REQUESTS]),
    "svg": Target(_svg, _drawings),
    "dice": Target(_dice, lambda: [b"2d6+3", b"d100 - 1d4", "３ｄ６ー１".encode()]),
}
