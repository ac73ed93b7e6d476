"""Portraits and aliases, from a picture as the GM has it to every place that shows a face."""

import json
import re
import socket
import struct
import zlib
from base64 import b64decode
from random import Random

import pytest
from PySide6.QtCore import QBuffer, QMimeData, QPoint, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter

from core.base import limits
from core.base.codec import Picture
from core.session.commands.combatants import SetPortrait
from gui.combatants.sheet_dialog import SheetDialog
from gui.players.view import PlayerView
from gui.portraits.cropping import CropDialog
from gui.portraits.pictures import decode_portrait, default_crop, portrait_from, read_picture
from gui.prep.importing import ImportDialog
from gui.prep.library import LibraryDialog
from tests.core.roster.reading import zipped
from tests.gui.gm import dragged_file, shown_text
from tests.table import FANATIC_BLOOD, example

# The window has neither of these colours.
LEFT, RIGHT = QColor("#ff00ff"), QColor("#00ff00")


def two_halves():
    image = QImage(600, 300, QImage.Format.Format_RGB32)
    image.fill(LEFT)
    with QPainter(image) as painter:
        painter.fillRect(300, 0, 300, 300, RIGHT)
    return image


def noise(side):
    return QImage(Random(1).randbytes(side * side * 4), side, side, QImage.Format.Format_RGB32).copy()


def as_file(image, kind="PNG"):
    buffer = QBuffer()
    assert image.save(buffer, kind)
    return bytes(buffer.data().data())


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    small = as_file(two_halves())
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def shows(picture, colour):
    image = picture if isinstance(picture, QImage) else picture.grab().toImage()
    pixels = (image.pixelColor(x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return any(max(abs(a - b) for a, b in zip(each.getRgb(), colour.getRgb(), strict=True)) < 30 for each in pixels)


def portrait_of(gm, name):
    return gm.combatant(name).sheet.portrait


@pytest.fixture
def face(qapp):
    return portrait_from(two_halves(), default_crop(two_halves()))


@pytest.fixture
def picture(qapp, tmp_path):
    (tmp_path / "face.PNG").write_bytes(as_file(two_halves()))
    return tmp_path / "face.PNG"


def test_a_picture_dropped_on_a_card_is_cropped_where_the_gm_clicks_and_can_be_undone(at_table, picture):
    gm = at_table("Knight", "Bandit")
    gm.drop(dragged_file(picture), gm.table.cards.viewport(), gm.card_point("Bandit"))
    crop = gm.opened(CropDialog)
    gm.click(crop.view, QPoint(crop.view.width() - 5, crop.view.height() // 2))
    gm.click_button("Use it", crop)
    assert portrait_of(gm, "Knight") is None
    assert (shows(gm.table.cards, LEFT), shows(gm.table.cards, RIGHT)) == (False, True)
    gm.press("Ctrl+Z")
    assert not shows(gm.table.cards, RIGHT)


def test_a_pasted_picture_is_cropped_by_keys_and_goes_to_all_who_are_selected(at_table, tmp_path):
    gm = at_table("Knight", "Bandit", "Ogre", initiative=None)
    gm.select("Bandit", "Ogre")
    QGuiApplication.clipboard().setImage(two_halves())
    gm.press("Ctrl+V")
    gm.press("-", "-", *["Left"] * 20, "Return", on=gm.opened(CropDialog))
    portrait = portrait_of(gm, "Bandit")
    assert portrait == portrait_of(gm, "Ogre")
    assert (shows(decode_portrait(portrait), LEFT), shows(decode_portrait(portrait), RIGHT)) == (True, False)
    gm.press("Ctrl+D")
    assert (tmp_path / "night.kyusho").read_text("utf-8").count(portrait) == 1


def test_a_portrait_is_chosen_in_the_sheet_and_removed_there(at_table, picture):
    gm = at_table("Knight", initiative=None)
    for button, kept in (("Portrait…", True), ("×", False)):
        gm.click_card("Knight")
        gm.press("E")
        editor = gm.opened(SheetDialog)
        if kept:
            gm.choose_file(picture)
        gm.click_button(button, editor.figure)
        if kept:
            assert QGuiApplication.modalWindow() is gm.opened(CropDialog).windowHandle()
            gm.press("Return", on=gm.opened(CropDialog))
        gm.click_button("Save", editor)
        assert (portrait_of(gm, "Knight") is not None) == kept


def test_a_portrait_shows_on_the_token_the_players_screen_the_library_and_the_summary(at_table, face, tmp_path):
    def prepare(table):
        table.do(SetPortrait(table.ids("Knight"), face))
        table.lay_out(6, 4, {"Knight": (1, 1), "Bandit": (2, 1)})

    gm = at_table("Knight", "Bandit", prepare=prepare)
    assert shows(gm.table.attack.tabs.map.view, RIGHT)
    gm.press("F9")
    assert shows(gm.opened(PlayerView), RIGHT)
    gm.click_card("Knight")
    gm.menu("Combatant", "Keep in the library")
    gm.press("Ctrl+L")
    gm.type("Knight", on=gm.opened(LibraryDialog))
    assert shows(gm.opened(LibraryDialog), RIGHT)
    gm.press("Ctrl+P")
    assert shows(gm.summary(), RIGHT)
    gm.export("HTML", tmp_path / "night.html")
    pictures = re.findall('data:image/png;base64,([^"]+)', (tmp_path / "night.html").read_text("utf-8"))
    assert any(shows(QImage.fromData(b64decode(each)), RIGHT) for each in pictures)


def test_an_alias_hides_the_name_and_the_face_from_the_players_until_it_is_taken_off(at_table, face):
    gm = at_table("Knight", "Bandit", prepare=lambda table: table.do(SetPortrait(table.ids("Bandit"), face)))
    gm.click_card("Bandit")
    gm.menu("Combatant", "Alias…")
    gm.answer(alias="<b>Hooded</b>")
    gm.press("F9")
    players = gm.opened(PlayerView)
    assert (players.content.cards[1].name, shows(players, RIGHT)) == ("<b>Hooded</b>", False)
    assert shows(gm.table.cards, RIGHT)
    gm.menu("Combatant", "Unmask")
    assert (players.content.verdict.text, gm.log[-1]) == ("<b>Hooded</b> turns out to be Bandit.", "Unmasked: Bandit")
    assert (players.content.cards[1].name, shows(players, RIGHT)) == ("Bandit", True)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_even_a_large_picture_of_noise_is_stored_in_22_kb(qapp, kind):
    image = read_picture(as_file(noise(300).scaled(2400, 2400), kind))
    assert image.width() == 2048
    assert 5_000 < len(portrait_from(image, default_crop(image))) < 22_000


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a PNG, JPEG, WebP, GIF or BMP"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG, WebP, GIF or BMP"),
        (lambda: as_file(noise(200))[:9000], "damaged or cut short"),
        (lambda: as_file(noise(200), "JPEG")[:9000], "damaged or cut short"),
        (lambda: png_that_claims(30_000, 30_000), "30000 × 30000 pixels"),
        (lambda: bytes(limits.PICTURE_BYTES + 1), "limit"),
    ],
    ids=["empty", "drawing", "cut PNG", "cut JPEG", "many pixels", "many bytes"],
)
def test_a_bad_picture_is_refused_with_its_name_and_the_cause(at_table, tmp_path, content, cause):
    gm = at_table("Knight", "Bandit")
    (tmp_path / "bad.png").write_bytes(content())
    before = gm.state
    gm.drop(dragged_file(tmp_path / "bad.png"), gm.table.cards.viewport(), gm.card_point("Knight"))
    told = gm.message + shown_text(gm.window.notice)
    assert "bad.png" in told
    assert cause in told
    assert gm.state is before


def test_a_portrait_that_was_spoilt_in_the_file_gives_way_to_the_figures_head(at_table):
    def cards(portrait):
        gm.table.controller.do(SetPortrait((gm.combatant("Knight").id,), portrait))
        return gm.table.cards.grab().toImage()

    gm = at_table("Knight", "Bandit")
    assert cards(Picture("not base64!")) == cards(None)


def udonarium(name, picture):
    return f"""<character location.name="table"><data name="character">
        <data name="image"><data type="image" name="imageIdentifier">{picture}</data></data>
        <data name="common"><data name="name">{name}</data></data>
        <data name="detail"><data type="numberResource" currentValue="9" name="HP">9</data></data></data></character>"""


def test_an_udonarium_zip_brings_its_portraits_and_a_broken_one_costs_only_itself(at_table, tmp_path):
    gm = at_table(initiative=None)
    room = f"<room>{udonarium('狼', 'a1')}{udonarium('鬼', 'b2')}{udonarium('蛇', 'none')}</room>"
    members = {"data.xml": room, "a1.png": as_file(two_halves()), "b2.png": b"broken"}
    (tmp_path / "room.zip").write_bytes(zipped(members))
    gm.drop(dragged_file(tmp_path / "room.zip"))
    preview = gm.opened(ImportDialog)
    assert preview.remarks.toPlainText().splitlines() == [
        "All of these are in the party. If they are enemies, pick their side below.",
        "鬼 has no portrait. This is not a PNG, JPEG, WebP, GIF or BMP picture.",
    ]
    gm.press("Return", on=preview)
    assert [portrait_of(gm, each) is not None for each in "狼鬼蛇"] == [True, False, False]


def test_a_pictures_address_is_never_fetched(at_table):
    gm = at_table("Knight", initiative=None)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/face.png"
        character = {"name": "狼", "iconUrl": address, "status": [{"label": "HP", "value": 9, "max": 9}]}
        QGuiApplication.clipboard().setText(json.dumps({"kind": "character", "data": character}))
        gm.press("Ctrl+V")
        gm.press("Return", on=gm.opened(ImportDialog))
        link = QMimeData()
        link.setUrls([QUrl(address)])
        gm.click_card("Knight")
        gm.press("E")
        gm.drop(link, editor := gm.opened(SheetDialog))
        assert "Copy the picture itself" in editor.fault.text()
        assert portrait_of(gm, "狼") is None
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_card_shows_its_alias_while_the_fight_is_prepared(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Bandit", alias="Beggar"), initiative=None)
    assert gm.table.cards.rows[-1].conditions == ["seen as Beggar"]


@pytest.mark.parametrize(("name", "kind"), [("face.jfif", "JPEG"), ("face.bmp", "BMP")])
def test_a_jfif_and_a_bmp_are_taken_as_pictures(at_table, tmp_path, name, kind):
    gm = at_table("Knight", "Bandit")
    (tmp_path / name).write_bytes(as_file(two_halves(), kind))
    gm.drop(dragged_file(tmp_path / name), gm.table.cards.viewport(), gm.card_point("Bandit"))
    gm.click_button("Use it", gm.opened(CropDialog))
    assert portrait_of(gm, "Bandit")
