"""Where an attack's title has no room, its shorter form still names both combatants."""

import pytest

from gui.style import sizes
from tests.table import FANATIC_BLOOD, example


@pytest.fixture
def gm(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Knight", name="Bartholomew"), "Dire wolf")
    gm.attack("Dire wolf", "4791")
    return gm


@pytest.mark.parametrize(("width", "title"), [(900, "Bartholomew attacks Dire wolf"), (200, "Bartholomew → Dire wolf")])
def test_a_line_of_the_log(gm, width, title):
    log = gm.table.log.list
    assert log.fitted_title(log.rows[-1], width, sizes.font(13))[0] == title


def test_the_undo_button_loses_the_verb_before_it_loses_the_names(gm):
    texts = set()
    for width in range(1000, 1500, 20):
        gm.resize(width, 768)
        texts.add(gm.table.top_bar.undo.chip.text)
    assert "Undo: Bartholomew → Dire wolf" in texts
