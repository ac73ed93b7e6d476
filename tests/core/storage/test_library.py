import shutil

import pytest

from core.base import limits
from core.base.codec import Picture
from core.base.errors import FileError, InputError
from core.base.values import replace
from core.games.registry import GAMES
from core.roster.search import NameIndex, parse_query
from core.simulation import samples
from core.storage.library import Library
from core.storage.library_records import LIBRARY, Creature
from tests.table import FANATIC_BLOOD

GAME = GAMES[FANATIC_BLOOD]
EXAMPLES = [Creature(GAME.id, sheet) for sheet in samples.example_sheets(GAME)]
KNIGHT, ARCHER, *_ = EXAMPLES


def stored():
    library = Library()
    library.sync()
    return [each._replace(id="") for each in library.creatures(GAME)]


def test_two_windows_share_it_without_losing_each_others_creatures():
    one, other = Library(), Library()
    one.put([KNIGHT])
    other.put([ARCHER])
    one.put([KNIGHT._replace(sheet=replace(KNIGHT.sheet, hp=61))])
    assert [(each.sheet.name, each.sheet.hp) for each in stored()] == [("Knight", 61), ("Archer", 40)]


def test_an_import_and_a_removal_are_each_one_undo_step():
    library = Library()
    library.put([KNIGHT, ARCHER])
    library.remove(library.creatures(GAME)[1])
    library.undo()
    assert stored() == [KNIGHT, ARCHER]
    library.undo()
    assert stored() == []


def test_a_damaged_library_is_never_written_over_and_can_be_restored():
    library = Library()
    library.put([KNIGHT])
    library.path.write_bytes(b"{")
    library.put([ARCHER])
    assert library.path.read_bytes() == b"{"

    library.restore(library.copies()[0].path)
    assert stored() == [KNIGHT, ARCHER]
    assert (library.path.parent / "library damaged.json").read_bytes() == b"{"


def test_damage_to_a_creature_is_named_by_its_record_and_field():
    library = Library()
    library.put([KNIGHT, ARCHER])
    library.path.write_bytes(library.path.read_bytes().replace(b'"Archer"', b"7"))
    with pytest.raises(FileError, match=r"Record 2: sheet\.name: This must be text"):
        LIBRARY.load(library.path)


@pytest.mark.parametrize(
    ("typed", "query"),
    [("gob x6", ("gob", 6)), ("ごぶ×３", ("ごぶ", 3)), ("fox2", ("fox2", 1)), ("gob x", ("gob", 1)), ("x6", ("x6", 1))],
)
def test_a_search_may_end_in_a_count(typed, query):
    assert parse_query(typed) == query


def test_a_search_puts_beginnings_first_and_reads_hiragana_as_katakana():
    creatures = [*EXAMPLES, KNIGHT._replace(sheet=replace(KNIGHT.sheet, name="ゴブリン"))]
    index = NameIndex(creatures, lambda each: each.sheet.name)
    assert [each.sheet.name for each in index.matching("SLI")] == ["Slime", "Slinger"]
    assert [each.sheet.name for each in index.matching("ごぶ")] == ["ゴブリン"]


def test_a_creature_renamed_in_one_window_is_the_same_one_in_another():
    one, other = Library(), Library()
    one.put([KNIGHT, ARCHER])
    other.sync()
    knight, archer = other.creatures(GAME)
    one.edit(knight._replace(sheet=replace(knight.sheet, name="Paladin")))
    with pytest.raises(InputError, match="“Paladin” is used twice"):
        other.edit(archer._replace(sheet=replace(archer.sheet, name="Paladin")))
    other.remove(knight)
    assert stored() == [ARCHER]


def test_a_replacement_is_told_and_its_undo_and_redo_survive_a_restart():
    pictured = KNIGHT._replace(sheet=replace(KNIGHT.sheet, portrait=Picture("AAAA")))
    Library().put([pictured])
    assert Library().put([KNIGHT, ARCHER]).text == "Added to the library: Archer. Replaced in the library: Knight."
    assert Library().undo().text == "Replaced in the library: Knight. Removed from the library: Archer."
    assert stored() == [pictured]
    Library().redo()
    assert stored() == [KNIGHT, ARCHER]


def test_keeping_the_same_again_is_no_step():
    Library().put([KNIGHT])
    assert Library().put([KNIGHT]).text == "The library already has this."
    Library().undo()
    assert stored() == []


@pytest.mark.parametrize(("mishap", "told"), [("deleted", "deleted or moved"), ("replaced", "has replaced")])
def test_a_lost_library_is_told_and_comes_back_after_any_number_of_edits(mishap, told):
    Library().put([ARCHER])
    older = Library().path.read_bytes()
    Library().put([KNIGHT])
    library = Library()
    library.path.unlink() if mishap == "deleted" else library.path.write_bytes(older)
    library.look_for_loss()
    assert told in library.loss
    for creature in EXAMPLES[2:]:
        library.put([creature])
    library.restore(next(copy.path for copy in library.copies() if copy.has_what_was_lost))
    assert (sorted(each.name for each in stored()), library.loss) == (sorted(each.name for each in EXAMPLES), None)
    assert not any(copy.has_what_was_lost for copy in library.copies())


def test_a_library_that_is_moved_back_is_no_longer_lost(tmp_path):
    library = Library()
    library.put([KNIGHT])
    library.path.rename(tmp_path / "away")
    library.look_for_loss()
    (tmp_path / "away").rename(library.path)
    library.look_for_loss()
    assert (library.loss, len(library.creatures(GAME))) == (None, 1)


def test_with_the_whole_data_folder_gone_what_is_in_memory_is_offered():
    library = Library()
    library.put([KNIGHT])
    shutil.rmtree(library.path.parent)
    library.look_for_loss()
    assert "Entries lost: 1" in library.loss
    library.restore(library.copies()[0].path)
    assert stored() == [KNIGHT]


def test_a_removal_whose_backup_was_never_written_is_no_loss(monkeypatch):
    library, other = Library(), Library()
    library.put([KNIGHT, ARCHER])
    monkeypatch.setattr("core.storage.backups.back_up", lambda _path, _data: None)
    library.remove(library.creatures(GAME)[0])
    other.look_for_loss()
    assert (other.loss, len(other.creatures(GAME))) == (None, 1)


def test_an_undo_that_was_offered_does_not_take_back_another_windows_change():
    library = Library()
    library.put([KNIGHT])
    offered = library.undo_outcome
    Library().put([ARCHER])
    with pytest.raises(InputError, match="has changed since"):
        library.undo(offered)
    assert stored() == [KNIGHT, ARCHER]


def test_a_damaged_library_comes_back_with_its_undo():
    library = Library()
    library.put([KNIGHT, ARCHER])
    library.remove(library.creatures(GAME)[1])
    library.path.write_bytes(b"")
    library.restore(library.copies()[0].path)
    assert [copy.holds for copy in library.copies()] == [1, 2]
    library.undo()
    assert stored() == [KNIGHT, ARCHER]


def test_a_loss_that_was_accepted_is_not_told_again():
    library, later = Library(), Library()
    library.put([KNIGHT])
    library.path.unlink()
    library.sync()
    library.accept_loss()
    later.look_for_loss()
    assert (later.loss, later.creatures(GAME), max(copy.holds for copy in later.copies())) == (None, [], 1)


def test_a_library_cut_short_with_no_backup_gives_its_whole_creatures():
    library = Library()
    library.put([KNIGHT, ARCHER])
    library.path.write_bytes(library.path.read_bytes().partition(b'"Archer"')[0])
    shutil.rmtree(library.path.parent / "backups")
    (remains,) = Library().copies()
    Library().restore(remains.path)
    assert stored() == [KNIGHT]


def test_a_library_past_its_limit_refuses_only_to_grow(monkeypatch):
    library = Library()
    library.put(EXAMPLES[:3])
    monkeypatch.setattr(limits, "CREATURES", 1)
    with pytest.raises(InputError, match="1 entries at most"):
        library.put(EXAMPLES[3:4])
    assert library.remove(library.creatures(GAME)[2]).removed == [EXAMPLES[2].name]


def test_undo_gives_way_before_the_file_would_be_too_large(monkeypatch):
    library = Library()
    library.put([KNIGHT, ARCHER])
    library.remove(library.creatures(GAME)[0])
    monkeypatch.setattr(limits, "FILE_BYTES", library.path.stat().st_size + 100)
    library.put([KNIGHT])
    assert (library.failure, stored()) == (None, [ARCHER, KNIGHT])
