"""Bestiaries that were kept for another purpose: unfinished, computed, and with headers and words of their own."""

import io
import zipfile
from datetime import date
from fractions import Fraction

import pytest

from core.base.errors import InputError
from tests.core.roster.reading import FIGURES, FILES, fields, roster_in, sheets_in, zipped
from tests.core.roster.test_tabletops import ccfolia, udonarium
from tests.core.roster.workbooks import WORKBOOKS, Error, Formatted, Merged, Percent, ods, xlsx
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS


class TestUnfinishedRows:
    @pytest.mark.parametrize(
        ("hp", "cause"),
        [
            (None, "No hit points are given."),
            ("-", "No hit points are given."),
            ("???", "“???” is not a number."),
            ("2d6+3", "“2d6+3” is not a number."),
            (0, "This must be at least 1."),
        ],
    )
    def test_a_row_without_hit_points_is_listed_and_lends_its_attacks_to_nobody(self, read, hp, cause):
        rows = [["Hound", 14, "Bite"], ["Stalker", hp, "Claw"], [None, None, "Sting"], ["Beetle", 6]]
        roster = read([["name", "hp", "attack"], *rows])
        assert [(each.name, len(each.attacks)) for each, _count in roster.entries] == [("Hound", 1), ("Beetle", 0)]
        assert roster.warnings == [f"row 3, column “hp”: {cause} Stalker was left out."]

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_a_row_without_a_name_is_listed_and_lends_its_attacks_to_nobody(self, read, system):
        rows = [["Hound", 14, "Bite"], [None, 9, "Claw"], [None, None, "Sting"], ["Beetle", 6]]
        roster = read([["name", FIGURES[system][0], "attack"], *rows], system)
        assert [(each.name, len(each.attacks)) for each, _count in roster.entries] == [("Hound", 1), ("Beetle", 0)]
        assert roster.warnings == [
            "row 3: No name is given, so this was left out: 9, Claw",
            "Not used, in row 4: Sting",
        ]

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_a_count_of_0_leaves_out_its_row(self, read, system):
        roster = read([["name", FIGURES[system][0], "count"], ["Hound", 14, 0], ["Beetle", 6, 2]], system)
        assert fields(roster, "name") == [("Beetle",)]
        assert roster.warnings == ["row 2, column “count”: This must be at least 1. Hound was left out."]

    def test_a_formulas_error_in_an_unfinished_row_refuses_nothing(self, read):
        rows = [["Hound", 14, 5], ["Stalker", None, Error("#DIV/0!")], [None, 0, Error("#REF!")]]
        assert fields(read([["name", "hp", "evade"], *rows]), "name") == [("Hound",)]

    def test_an_error_in_a_finished_row_still_refuses_all(self, read):
        with pytest.raises(InputError, match=r"^row 4, column “hp”: The spreadsheet shows the error #REF! here\.$"):
            read([["name", "hp", "evade"], ["Hound", 14], ["Stalker", None, 3], ["Beetle", Error("#REF!")]])

    def test_with_no_finished_row_the_refusal_names_each(self, read):
        with pytest.raises(InputError, match=r"row 2, column “hp”: No hit.*\nrow 3, column “hp”: “lots”"):
            read([["name", "hp", "evade"], ["Hound", None, 3], ["Beetle", "lots"]])

    def test_hundreds_of_empty_template_rows_refuse_nothing(self):
        roster = roster_in("name,hp\nHound,14\n" + ",0\n" * 6000)
        assert (fields(roster, "name"), len(roster.warnings)) == ([("Hound",)], 201)

    def test_an_unfinished_token_shifts_no_picture(self):
        picture = '<data><data name="image"><data name="imageIdentifier">crab</data></data></data></character>'
        room = f"<room>{udonarium(name='影', HP='不明')}{udonarium(HP=9).replace('</character>', picture)}</room>"
        roster = roster_in(zipped({"data.xml": room, "crab.jfif": b"the crab"}))
        assert (fields(roster, "name"), roster.pictures[0]()) == ([("岩蟹",)], b"the crab")
        assert roster.warnings == ["影, HP: “不明” is not a number. 影 was left out."]


@pytest.mark.parametrize("write", WORKBOOKS.values(), ids=WORKBOOKS)
class TestNumberFormats:
    @pytest.mark.parametrize(
        ("cell", "evade"),
        [
            (Formatted(37.5, "0", "38"), 38),
            (Formatted(36.5, "#", "37"), 37),
            (Formatted(37.96, "0.0", "38,0"), 38),
            (Formatted(1250.4, "#,##0", "1.250"), 1250),
            (Formatted(0.375, "0%", "38%"), 38),
            (Formatted(37.5, '0" pts."', "38 pts."), 38),
            (Formatted(37.5, "0_);[Red](0)", "38"), 38),
            (Formatted(-2.5, "0.00;[Red]-0", "-3"), -3),
            (Formatted(0.2, "0", "0"), 0),
        ],
    )
    def test_a_rounded_number_is_read_as_shown(self, write, cell, evade):
        roster = roster_in(write({"Roster": [["name", "hp", "evade"], ["Al", 9, cell]]}))
        assert fields(roster, "evade") == [(evade,)]
        assert [each.split(":")[0] for each in roster.warnings] == [
            "Under “evade”, the spreadsheet shows rounded numbers, which were taken as shown"
        ]

    @pytest.mark.parametrize(
        ("cell", "speed", "is_rounded"),
        [
            (Formatted(16 / 3, "0.00", "5.33"), "5.33", True),
            (Formatted(5.5, "0.00", "5.50"), "5.5", False),
            (Formatted(5.25, "General", "5.25"), "5.25", False),
            (Formatted(5.25, "# ?/?", "5 1/4"), "5.25", False),
            (Formatted(5.255, "0.0E+00", "5.3E+00"), "5.255", False),
            (Formatted(5250.5, '0,"k"', "5k"), "5250.5", False),
        ],
    )
    def test_decimals_are_kept_unless_the_cell_hides_them(self, write, cell, speed, is_rounded):
        roster = roster_in(write({"Roster": [["name", "speed"], ["Al", cell]]}), COMBATTIMENTI)
        assert (fields(roster, "speed"), bool(roster.warnings)) == ([(Fraction(speed),)], is_rounded)


@pytest.mark.parametrize("wound", [Percent(0.3), "30%", "30 %", "３０％", 30])
def test_a_wound_is_a_percentage(read, wound):
    assert fields(read([["nome", "ferita petto"], ["Bravo", wound]], COMBATTIMENTI), "wounds") == [({"chest": 30},)]


def test_a_space_before_the_percent_sign_makes_a_coefficient_no_clearer(read):
    with pytest.raises(InputError, match="could mean two things"):
        read([["name", "attack", "coefficient"], ["Caio", "Punch", "6\u00a0%"]], COMBATTIMENTI)


@pytest.mark.parametrize("shown", ["#FIELD!", "#スピル!", "Errore:502", "エラー:508"])
def test_newer_and_translated_errors_are_refused(read, shown):
    with pytest.raises(InputError, match="row 2, column “evade”: The spreadsheet shows the error"):
        read([["name", "hp", "evade"], ["Al", 9, shown]])


@pytest.mark.parametrize("shown", ["#BEZUG!", "#NV", "Fehler:502"])
def test_an_error_that_is_stored_as_zero_is_refused_in_any_language(shown):
    with pytest.raises(InputError, match="row 2, column “evade”: The spreadsheet shows the error"):
        roster_in(ods({"Roster": [["name", "hp", "evade"], ["Al", 9, Error(shown)]]}))


@pytest.mark.parametrize(
    ("system", "header", "ignored"),
    [
        (FANATIC_BLOOD, ["hp", "defense", "speed"], "defense, speed"),
        (FANATIC_BLOOD, ["vita", "difesa", "agilità"], "difesa, agilità"),
        (COMBATTIMENTI, ["reflexes", "hp", "size"], "hp, size"),
    ],
)
def test_columns_that_the_other_game_knows_are_only_listed(read, system, header, ignored):
    roster = read([["name", *header], ["Hound", 14, 2, 3]], system)
    assert (fields(roster, FIGURES[system][0]), roster.warnings) == ([(14,)], [f"Columns ignored: {ignored}"])


WORDS = ["raggio 2.5", "cone 3", "3 squares", "marcia 2", "1/2 move", "30/120", "2 m²", "2d6*", "半径2", "10年に1度"]


@pytest.mark.parametrize("words", WORDS)
def test_words_in_a_range_or_a_number_are_listed(read, words):
    roster = read([["name", "hp", "evade", "attack", "range"], ["Al", 9, words, "Whip", words]])
    assert roster.entries[0][0].attacks[0].range == (1, 1)
    assert [each.split(" (row 2)")[0] for each in roster.warnings] == [
        f"Not understood under “{header}”, and left out: {words}" for header in ("evade", "range")
    ]


@pytest.mark.parametrize("written", [ccfolia, udonarium])
def test_a_tabletops_label_may_have_a_prefix_and_its_range_words(written):
    roster = roster_in(written(敵HP=25, 威力=7, 射程="radius 2.5"))
    assert fields(roster, "hp") == [(25,)]
    assert roster.warnings[0].startswith("Not understood under “射程”")


def test_a_date_among_the_notes_is_kept():
    (sheet,) = sheets_in(xlsx({"Roster": [["name", "hp", "notes"], ["Al", 9, date(2026, 2, 12)]]}))
    assert sheet.notes == "2026-02-12"


NAME_HEADERS = [
    *("なまえ", "ナマエ", "ﾅﾏｴ", "ネーム", "敵の名前", "エネミー名", "もんすたー", "日本語名", "名前（日本語）"),
    *("EnemyName", "enemy_name", "MONSTERNAME", "NPC Name", "Creature’s name", "DisplayName", "Name (EN)", "Enemy"),
    *("NomeMostro", "Nome del nemico", "name of the monster"),
]


@pytest.mark.parametrize("system", SYSTEMS)
class TestHeaders:
    @pytest.mark.parametrize("header", NAME_HEADERS)
    def test_a_header_for_names(self, system, header):
        roster = roster_in(f"id,{header},{FIGURES[system][0]}\n1,どろ人形,16", system)
        assert fields(roster, "name", FIGURES[system][0]) == [("どろ人形", 16)]

    @pytest.mark.parametrize(
        "header", ["PlayerName", "file_name", "Skill name", "プレイヤー名", "武器名", "Nameless", "Name: Bob"]
    )
    def test_the_name_of_something_else_is_not_taken(self, system, header):
        with pytest.raises(InputError, match="Nothing here gives the names"):
            roster_in(f"{header},{FIGURES[system][0]}\nAl,16", system)

    def test_the_plainest_header_for_names_wins(self, read, system):
        rows = [["InternalName", "EnemyName", "name", FIGURES[system][0]], ["e01", "Golem", "Al", 16]]
        assert fields(read(rows, system), "name") == [("Al",)]
        assert fields(read([[*row[:2], row[3]] for row in rows], system), "name") == [("Golem",)]

    def test_every_header_may_have_the_prefix(self, read, system):
        one, two = FIGURES[system]
        roster = read([["EnemyName", f"Enemy{one}", f"{two} del mostro", "enemy_side"], ["Al", 9, 3, "Orcs"]], system)
        assert (fields(roster, one, two, "side"), roster.warnings) == ([(9, 3, "Orcs")], [])

    def test_a_creature_or_a_side_called_enemy_starts_no_table(self, read, system):
        rows = [["Al", "enemy", None, "Attack"], ["Monster", None, None, "Attack"], ["Bo", "enemy", 9]]
        roster = read([["name", "side", FIGURES[system][0], "attack"], *rows], system)
        finished = ["Bo"] if system == FANATIC_BLOOD else ["Al", "Monster", "Bo"]
        assert fields(roster, "name") == [(name,) for name in finished]

    def test_a_second_table_may_have_a_loose_header_for_names(self, read, system):
        one = FIGURES[system][0]
        roster = read([["name", one], ["Al", 9], [], [one, "EnemyName"], [3, "Bo"]], system)
        assert fields(roster, "name", one) == [("Al", 9), ("Bo", 3)]


def test_a_loose_header_for_names_may_stand_over_two_rows(read):
    rows = [["EnemyName", "hp", Merged("armour", columns=2)], [None, None, "head", "arm"], ["Al", 9, 4, 10]]
    assert fields(read(rows), "armour") == [({"head": 4, "arm": 10},)]


def test_a_strict_xlsx_gives_what_an_ordinary_one_does():
    def strict(xml):
        for part in (b"spreadsheetml", b"officeDocument"):
            xml = xml.replace(b"schemas.openxmlformats.org/%s/2006" % part, b"purl.oclc.org/ooxml/" + part)
        return xml

    ordinary = (FILES / "fanatic-blood.xlsx").read_bytes()
    with zipfile.ZipFile(io.BytesIO(ordinary)) as archive:
        content = zipped({name: strict(archive.read(name)) for name in archive.namelist()})
    assert sheets_in(content) == sheets_in(ordinary)
