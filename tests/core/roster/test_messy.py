"""Tables as people lay them out, in every kind of file that can hold them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.codec import encode
from core.base.errors import InputError
from core.games.roster_columns import NAME, CellKind, Column
from tests.core.roster.reading import FIGURES, fields, roster_in
from tests.core.roster.workbooks import FORMATS, WORKBOOKS, Error, Footnoted, Formula, Merged, Percent
from tests.table import COMBATTIMENTI, SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
class TestBothGames:
    def test_a_second_table_has_its_own_columns(self, read, system):
        one, two = FIGURES[system]
        rows = [["name", one, two], ["Knight", 6, 3], [], ["Enemies"], [two, "name", one], [2, "Goblin", 1]]
        roster = read(rows, system)
        assert fields(roster, "name", "side", one, two) == [("Knight", "party", 6, 3), ("Goblin", "enemies", 1, 2)]
        assert roster.warnings == []

    def test_section_rows_give_the_side(self, read, system):
        rows = [["name", FIGURES[system][0]], ["PARTY"], ["Caio", 3], [Merged("Nemici:", columns=2)], ["Tizio", 2]]
        assert fields(read(rows, system), "name", "side") == [("Caio", "party"), ("Tizio", "enemies")]

    def test_characters_in_columns(self, read, system):
        one, two = FIGURES[system]
        roster = read([["name", "Knight", "Goblin"], [one, 6, 1], [two, 3, 2]], system)
        assert fields(roster, "name", one, two) == [("Knight", 6, 3), ("Goblin", 1, 2)]

    def test_a_merged_side_holds_for_all_its_rows(self, read, system):
        rows = [["side", "name", FIGURES[system][0]], ["party", "Knight", 6], [Merged("enemies", 3), "Goblin", 1]]
        roster = read([*rows, [None, "Orc", 2], [None, "Troll", 5]], system)
        assert fields(roster, "side") == [("party",), *[("enemies",)] * 3]

    @pytest.mark.parametrize(
        ("cell", "cause"),
        [
            (Error("#REF!"), "the error #REF!"),
            (Error("#DIV/0!"), "#DIV/0!"),
            (Footnoted("6"), "“6¹”"),
            ("1②", "footnote"),
        ],
    )
    def test_a_number_that_would_be_misread_is_refused_by_its_cell(self, read, system, cell, cause):
        one, two = FIGURES[system]
        with pytest.raises(InputError, match=f"row 3, column “{two}”: .*{cause}"):
            read([["Title"], ["name", one, two], ["Knight", 6, cell]], system)

    def test_a_word_in_an_optional_column_costs_only_itself(self, read, system):
        one, two = FIGURES[system]
        roster = read([["name", "type", two, one, "body"], ["Hound", "beast", "big", 21, "blob"]], system)
        assert fields(roster, one, two, "attacks") == [(21, 0, ())]
        assert [each.split(":")[0] for each in roster.warnings] == [
            f"Not understood under “{header}”, and left out" for header in ("type", two, "body")
        ]

    def test_a_number_under_attack_is_no_weapon(self, read, system):
        roster = read([["name", FIGURES[system][0], "attack"], ["Hound", 21, 14]], system)
        assert fields(roster, "attacks") == [((),)]
        assert roster.warnings == ["row 2, column “attack”: “14” is a number, but this column is for an attack’s name."]

    def test_a_name_merged_over_its_attacks_is_one_combatant(self, read, system):
        rows = [
            ["name", FIGURES[system][0], "attack"],
            [Merged("Knight", 2), Merged("6", 2), "Sword"],
            [None, None, "Bow"],
        ]
        ((knight, _count),) = read(rows, system).entries
        assert [each.name for each in knight.attacks] == ["Sword", "Bow"]


def test_a_percentage_is_what_the_cell_shows(read):
    ((knight, _count),) = read([["name", "hp", "attack", "accuracy"], ["Knight", 60, "Sword", Percent(1)]]).entries
    assert knight.attacks[0].accuracy == 100


def test_a_percentage_that_could_be_a_share_is_refused(read):
    with pytest.raises(InputError, match="“6%” could mean two things"):
        read([["name", "attack", "coefficient"], ["Caio", "Punch", Percent(0.06)]], COMBATTIMENTI)


def test_health_is_hit_points_only_where_nothing_else_is(read):
    assert fields(read([["name", "health"], ["Hound", 21]]), "hp") == [(21,)]
    assert fields(read([["name", "health", "hp"], ["Hound", 21, 9]]), "hp") == [(9,)]


def test_without_hit_points_one_message_names_the_headers_and_the_gm_can_say_which(read):
    rows = [["Wer", "LP"], ["Hound", 21], ["Sprite", 6]]
    with pytest.raises(InputError, match=r"^row 1: Nothing here gives the hit points.*saw: Wer, LP\.$"):
        read(rows, meanings={"Wer": NAME})
    said = {"Wer": NAME, "LP": Column("hp", CellKind.WHOLE, "hp")}
    assert fields(read(rows, meanings=said), "name", "hp") == [("Hound", 21), ("Sprite", 6)]


def test_a_header_of_two_rows(read):
    rows = [[Merged("name", 2), Merged("hp", 2), Merged("armour", columns=2), None], [None, None, "head", "arm"]]
    roster = read([*rows, ["Knight", 60, 4, 10]])
    assert (fields(roster, "armour"), roster.warnings) == ([({"head": 4, "arm": 10},)], [])


@pytest.mark.parametrize("above", [[None, Merged("Skills", columns=3)], ["Skills"]])
def test_a_title_does_not_turn_the_columns_that_we_know_into_skills(read, above):
    rows = [above, ["name", "Swords", "reflexes", "luck", "agility", "mood"], ["Caio", 1, 3, None, 4, 9]]
    ((caio, _count),) = read(rows, COMBATTIMENTI).entries
    assert (caio.reflexes, caio.agility, caio.skills) == (3, 4, {"Swords": 1} if above[0] is None else {})


@pytest.mark.parametrize(
    "further", [[None, None, "Attack", "Parry", "reaction"], ["-", "-", "Bite"], [None, None, "Bite"]]
)
@pytest.mark.parametrize("repeated", [False, True])
def test_a_further_row_is_neither_a_header_nor_a_title(read, further, repeated):
    header = ["name", "hp", "attack", "skill", "timing"]
    roster = read([header, ["Orc", 10, "Axe"], further, *[header] * repeated, ["Monster", 5, "Attack"]])
    assert [(sheet.name, len(sheet.attacks)) for sheet, _count in roster.entries] == [("Orc", 2), ("Monster", 1)]


@pytest.mark.parametrize("heading", ["Bandits", "# Bandits"])
def test_a_heading_left_of_the_names_ends_the_party(read, heading):
    rows = [["no", "name", "hp"], [heading.replace("Bandits", "Party")], [1, "Al", 9], [heading], [2, "Bob", 9]]
    assert fields(read(rows), "side") == [("party",), ("enemies",)]


def test_a_section_that_runs_on_into_another_table_is_named(read):
    roster = read([["name", "hp"], ["Enemies"], ["Orc", 9], ["name", "hp", "evade"], ["Al", 9, 1]])
    assert roster.warnings == ["No side is given for Al. They were put in “Enemies”."]


def test_a_row_of_explanations_leaves_the_header_as_it_is(read):
    roster = read([["name", "hp", "evade"], [None, "points", "chance"], ["Al", 9, 3]])
    assert (fields(roster, "hp", "evade"), roster.warnings) == ([(9, 3)], ["Not used, in row 2: points, chance"])


def test_a_weapons_name_under_its_group_is_not_the_creatures(read):
    rows = [
        [Merged("Name", 2), Merged("Weapon", columns=3)],
        [None, "Name", "Skill", "Damage"],
        ["Lupo", "Morso", None, 3],
    ]
    ((wolf, _count),) = read(rows, COMBATTIMENTI).entries
    assert (wolf.name, wolf.attacks[0].name) == ("Lupo", "Morso")


def test_hit_points_as_a_card_shows_them_and_a_header_with_its_unit(read):
    assert fields(read([["name", "HP", "Parry %"], ["Al", "28/34", 40]]), "hp_now", "hp", "parry") == [(28, 34, 40)]


def test_two_columns_with_one_header_can_be_told_apart(read):
    rows = [["name", "hp", "attack", "To hit", "hp", "To hit"], ["Al", 9, "Axe", 50, 7, 30]]
    said = {"To hit": Column("accuracy", CellKind.WHOLE, "accuracy", "attacks")}
    with pytest.raises(InputError, match=r"“hp \(column E\)”: This says the same as the column “hp”"):
        read(rows, meanings=said)
    ((al, _count),), warnings, _pictures = read(rows, meanings=said | {"hp (column E)": None})
    assert (al.hp, al.attacks[0].accuracy) == (9, 50)
    assert warnings == ["Columns ignored: hp (column E), To hit (column F)"]


def test_columns_for_a_second_attack_say_where_it_goes(read):
    roster = read([["name", "hp", "attack", "attack 2"], ["Al", 9, "Axe", "Bow"]])
    assert roster.warnings[0].startswith("A further attack, skill or piece of gear goes on a row of its own")


def test_a_footnote_or_a_last_heading_takes_nobody_for_an_enemy(read):
    roster = read([["name", "hp"], ["Party"], ["Al", 9], ["* sleeps by day"], ["Bo", 9], ["The end"]])
    assert fields(roster, "side") == [("party",)] * 2
    assert roster.warnings == [
        "row 6: “The end” has no hit points, so it was taken for a heading.",
        "Not used, in row 4: * sleeps by day",
    ]


def test_the_other_games_columns_are_read_once_the_gm_has_said_what_one_is(read):
    rows = [["name", "hp", "evade"], ["Al", 9, 3]]
    with pytest.raises(InputError, match="These columns are for Fanatic Blood"):
        read(rows, COMBATTIMENTI)
    said = {"evade": Column("agility", CellKind.NUMBER, "agility")}
    assert fields(read(rows, COMBATTIMENTI, meanings=said), "agility") == [(3,)]


def test_an_empty_side_below_an_enemy_is_named(read):
    roster = read([["side", "name", "hp"], ["enemies", "Goblin", 12], [None, "Knight", 60]])
    assert roster.warnings == ["No side is given for Knight. They were put in “Party”."]


def test_another_heading_ends_the_party_and_says_so(read):
    roster = read([["name", "hp"], ["Party"], ["Knight", 60], ["The cave"], ["Bat", 2]])
    assert fields(roster, "side") == [("party",), ("enemies",)]
    assert roster.warnings == ["Those under “The cave”, in row 4, were taken for enemies."]


def test_a_table_of_something_else_is_listed_and_lends_nothing_to_the_last_combatant(read):
    roster = read([["name", "hp", "evade"], ["Knight", 60, 5], [], ["weapon", "accuracy", "power"], ["Axe", 50, 9]])
    assert fields(roster, "name", "attacks") == [("Knight", ())]
    assert roster.warnings[-1] == "Not used, in row 5: Axe, 50, 9"


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_formula_with_no_stored_value_is_refused(kind):
    with pytest.raises(InputError, match="row 2, column “evade”: This formula was saved without its value"):
        roster_in(WORKBOOKS[kind]({"Roster": [["name", "hp", "evade"], ["Knight", 60, Formula("=1+2")]]}))


@pytest.mark.parametrize("write", WORKBOOKS.values(), ids=WORKBOOKS)
class TestWorkbooks:
    def test_the_first_visible_roster_is_read_unless_the_gm_picks_another(self, write):
        sheets = {"Old": [["name", "hp"], ["Ghost", 1]], "Loot": [["name", "price"], *[["Gem", 5]] * 6000], "Empty": []}
        content = write(sheets | {"Now": [["name", "hp"], ["Knight", 60]]}, hidden=["Old"])
        roster = roster_in(content)
        assert fields(roster, "name") == [("Knight",)]
        assert roster.warnings == ["The sheet “Now” was read. Sheets ignored: Loot, Old"]
        assert fields(roster_in(content, sheet="Old"), "name") == [("Ghost",)]

    def test_a_row_whose_other_cells_are_merged_is_no_heading(self, write):
        rows = [
            ["name", "hp", Merged("attack", columns=2)],
            ["Gob 1", Merged("7", 2), Merged("Knife", columns=2)],
            ["Gob 2"],
        ]
        roster = roster_in(write({"Roster": [*rows, [None, None, Merged("Bite", columns=2)]]}))
        assert [(each.hp, each.attacks[0].name) for each, _count in roster.entries] == [(7, "Knife"), (7, "Bite")]

    def test_a_merged_name_is_never_two_combatants(self, write):
        rows = [
            ["name", "hp", "attack", "parry"],
            [Merged("Gob", 2), Merged("7", 2), "Knife", 5],
            [None, None, "Axe", 9],
        ]
        with pytest.raises(InputError, match="row 3, column “parry”: This row has no name"):
            roster_in(write({"Roster": rows}))

    def test_a_worksheets_name_may_give_the_side(self, write):
        roster = roster_in(write({"Bestiary": [["name", "hp"], ["Orc", 9]]}))
        assert roster.warnings == ["No side is given for Orc. They were put in “Enemies”."]

    def test_sheets_with_one_far_cell_each_do_not_hide_the_roster(self, write):
        sheets = {f"Sheet {number}": {(65_000, 255): "stray"} for number in range(59)}
        assert fields(roster_in(write(sheets | {"Last": [["name", "hp"], ["Al", 9]]})), "name") == [("Al",)]

    def test_a_far_cell_is_listed(self, write):
        cells = {(0, 0): "name", (0, 1): "hp", (1, 0): "Knight", (1, 1): 60, (65_000, 255): "stray"}
        assert roster_in(write({"Roster": cells})).warnings == ["Not used, in row 65001: stray"]


HEADERS = ["name", "hp", "evade", "side", "attack", "accuracy", "notes", "type", "reflexes", "luck", "skill", ""]


@st.composite
def messy_rows(draw):
    """Each word and each number stands once, so that it can be looked for."""
    rows, numbers = [], iter(range(101, 999))

    def cell(header):
        usual = "number" if header in ("hp", "evade", "accuracy", "reflexes") else "word"
        kind = draw(st.sampled_from([usual] * 8 + ["word", "number", None]))
        return kind and (next(numbers) if kind == "number" else f"w{next(numbers)}")

    for _table in range(draw(st.integers(1, 2))):
        header = draw(
            st.permutations(["name", "hp", *draw(st.lists(st.sampled_from(HEADERS[2:]), unique=True, max_size=4))])
        )
        rows += [[cell("")] for _title in range(draw(st.integers(0, 1)))]
        rows.append(header)
        for _row in range(draw(st.integers(1, 4))):
            kept = draw(st.sampled_from([header, header, header, header[:1], [*header, ""], []]))
            rows.append([cell(each) for each in kept])
    return rows


@settings(max_examples=400)
@given(rows=messy_rows(), kind=st.sampled_from(["csv", "ods"]), system=st.sampled_from(SYSTEMS), turned=st.booleans())
def test_every_cell_is_in_a_sheet_or_a_warning_or_else_the_roster_is_refused(rows, kind, system, turned):
    width = max(map(len, rows))
    rows = [[*row, *[None] * (width - len(row))] for row in rows]
    try:
        roster = roster_in(FORMATS[kind]({"Roster": list(zip(*rows, strict=True)) if turned else rows}), system)
    except InputError:
        return
    told = encode(roster.entries).decode() + "\n".join(roster.warnings)
    ignored = "".join(each for each in roster.warnings if each.startswith(("Columns ignored", "Rows ignored")))
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell and cell not in HEADERS:
                # A table may be read either way round.
                headers = [*(above[x] for above in rows[:y]), *row[:x]]
                is_under_ignored = any(each and str(each) in ignored for each in headers)
                # An unfinished combatant is left out with all their rows, and is listed by name.
                is_unfinished = any(f"{each} was left out" in told for above in rows[: y + 1] for each in above)
                assert str(cell) in told or is_under_ignored or is_unfinished
