"""This module holds the self-test's scene that imports workbooks.

A packaged Kyusho could lack the libraries that read workbooks, and show no other sign of it.
"""

from openpyxl import Workbook

from core.storage.home import data_folder
from gui.prep.importing import ImportDialog
from gui.selftest.driver import expect
from gui.selftest.playing import Shoot, open_sample

_FOES = [
    ["Friday at the ford"],
    ["side", "name", "hp", "size", "evade", "attack", "accuracy", "power", "loot"],
    ["enemies", "Orc", 24, 1, 10, "Axe", 0.6, 20, "12 silver"],
    [None, "Troll", 70, "huge", 5, "Club", 0.5, 34],
    [None, "Goblin chief", 18, 1, 35, "Spear", 0.65, 12, "a key"],
]


def workbooks(shoot: Shoot) -> None:
    driver, book = open_sample("fanatic-blood"), Workbook()
    foes = book.create_sheet("Foes")
    for row in _FOES:
        foes.append(row)
    foes.merge_cells("A3:A5")
    for cell in foes["G"]:
        cell.number_format = "0%"
    book.create_sheet("Treasure").append(["Ruby", 300])
    book.save(path := data_folder() / "friday.xlsx")
    driver.table.tools.import_file(path)
    shoot(preview := driver.opened(ImportDialog), "import")
    driver.press("Return", on=preview)
    expect(driver.combatant("Troll").side == "enemies", "a merged cell to be read")
    # Kyusho has no library that writes xls, so the refusal of a damaged file must show that the xls reader is there.
    (path := data_folder() / "cut.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    driver.table.tools.import_file(path)
    expect("cannot be read" in driver.opened(ImportDialog).remarks.toPlainText(), "a damaged xls to be refused")


SCENES = (workbooks,)
