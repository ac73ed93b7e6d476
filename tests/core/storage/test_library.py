import pytest

from core import samples
from core.errors import FileError, InputError
from core.games.registry import GAMES
from core.roster.search import matching, parse_query
from core.storage.library import LIBRARY, Creature, Library
from core.values import replace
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

    library.restore(library.failure.backup)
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
    assert [each.sheet.name for each in matching(creatures, "SLI", lambda each: each.sheet.name)] == [
        "Slime",
        "Goblin slinger",
    ]
    assert [each.sheet.name for each in matching(creatures, "ごぶ", lambda each: each.sheet.name)] == ["ゴブリン"]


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
