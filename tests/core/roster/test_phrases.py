"""Phrases in rosters."""

import pytest

from core.base.languages import LANGUAGES
from core.base.values import replace
from core.games.registry import GAMES
from core.roster.result import RosterError
from core.roster.writing import roster_csv
from core.simulation.samples import example_sheets
from tests.core.roster.reading import sheets_in
from tests.core.roster.workbooks import FORMATS
from tests.table import SYSTEMS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", SYSTEMS)
def test_phrases_read_back_whatever_they_hold(system, language):
    odd = {"phrase": 'l\'orso, "bruno"', "plural": "=orsi", "alias": "Ombra", "alias_phrase": "l’ombra {0}"}
    sheets = [replace(each, **odd) for each in example_sheets(GAMES[system])]
    assert sheets_in(roster_csv(GAMES[system], sheets, language, {}), system) == sheets


@pytest.mark.parametrize(
    "header",
    [
        "name,In a sentence,plural,hp,alias,alias phrase,attack,weapon phrase",
        "Nome,Nella frase,Plurale,PF,Alias,Alias nella frase,Arma,Arma nella frase",
        "名前,文中の表記,複数形,生命力,仮の名,仮の名の文中の表記,武器,武器の文中の表記",
    ],
)
@pytest.mark.parametrize("kind", FORMATS)
def test_each_phrase_has_a_column(header, kind):
    rows = [header.split(","), ["Orso", "l'orso", "orsi", 40, "Ombra", "l'ombra", "Morso", "un morso"]]
    (bear,) = sheets_in(FORMATS[kind]({"Foglio": [*rows, [*[None] * 6, "Zampata"]]}))
    assert (bear.phrase, bear.plural, bear.alias_phrase) == ("l'orso", "orsi", "l'ombra")
    assert [each.phrase for each in bear.attacks] == ["un morso", None]


def test_a_phrase_that_is_too_long_stops_the_import_at_its_cell():
    with pytest.raises(RosterError, match="phrase"):
        sheets_in(f"name,hp,phrase\nOrso,40,{'x' * 101}\n".encode())
