"""The preview of a roster that is unfinished, in an old encoding, or has pictures."""

from PySide6.QtGui import QGuiApplication

from gui.prep.importing import ImportDialog
from tests.core.roster.reading import zipped
from tests.core.roster.test_tabletops import udonarium
from tests.gui.portraits.test_portraits import as_file, two_halves
from tests.gui.prep.test_preparing import previewed


def test_an_unfinished_row_is_listed_and_the_others_are_added(at_table):
    gm = at_table(initiative=None)
    QGuiApplication.clipboard().setText("name\tlevel\thp\nHound\t2\t14\nStalker\t3\t\nBeetle\t1\t6")
    gm.press("Ctrl+V")
    preview = gm.opened(ImportDialog)
    assert "row 3, column “hp”: No hit points are given. Stalker was left out." in preview.remarks.toPlainText()
    gm.click_button("Add to the fight", preview)
    assert gm.names == ["Hound", "Beetle"]


def test_a_dos_file_that_is_refused_says_how_to_pick_its_encoding(at_table, tmp_path):
    gm = at_table(initiative=None)
    preview = previewed(gm, tmp_path / "dos.csv", "nome;pf\r\nColibrì;6\r\nNiccolò;60".encode("cp850"))
    assert "under “Encoding”" in preview.remarks.toPlainText()
    gm.enter(preview.choices.encoding, "DOS-850")
    assert "read as DOS-850" in preview.remarks.toPlainText()
    gm.click_button("Add to the fight", preview)
    assert gm.names == ["Colibrì", "Niccolò"]


def test_a_bmp_in_a_udonarium_zip_becomes_a_portrait(at_table, tmp_path):
    gm = at_table(initiative=None)
    picture = '<data><data name="image"><data name="imageIdentifier">a1</data></data></data></character>'
    members = {"data.xml": udonarium(HP=9).replace("</character>", picture), "a1.bmp": as_file(two_halves(), "BMP")}
    gm.click_button("Add to the fight", previewed(gm, tmp_path / "crab.zip", zipped(members)))
    assert gm.combatant("岩蟹").sheet.portrait is not None
