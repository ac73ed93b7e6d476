"""A temperament in a roster."""

import pytest

from core.base.codec import convert
from core.base.languages import LANGUAGES
from core.games.built_in_bodies import bodies_for
from core.games.registry import GAMES
from core.model.temperaments import Temperament
from core.roster.writing import roster_csv
from tests.core.roster.reading import roster_in, sheets_in
from tests.table import FANATIC_BLOOD, SYSTEMS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_temperament_reads_back(system, language):
    game, temperaments, more = GAMES[system], [None, *Temperament], {"hp": 9} if system == FANATIC_BLOOD else {}
    sheets = [convert({"name": f"Imp {each}", "temperament": each, **more}, game.sheet_type) for each in temperaments]
    exported = roster_csv(game, sheets, language, bodies_for(game))
    assert [each.temperament for each in sheets_in(exported, system)] == temperaments


def test_other_words_are_understood_and_an_unknown_one_is_reported():
    roster = roster_in("name,hp,Temperamento\nA,9,Most Dangerous\nB,9,piu vicino\nC,9,復讐\nD,9,grumpy\n")
    assert [sheet.temperament for sheet, _count in roster.entries] == ["bold", "nearest", "vengeful", None]
    assert "grumpy" in roster.warnings[0]
