"""A name in Arabic or Hebrew leaves the words and numbers around it in their order."""

import pytest
from PySide6.QtGui import QImage, QPainter, QTextLayout

from core.base.direction import in_reading_order
from core.report.build import build_report
from core.report.plain import as_markdown, as_plain_text
from gui.style import sizes
from gui.widgets.text import draw_text, draw_wrapped
from tests.table import FANATIC_BLOOD, Table, example


@pytest.mark.parametrize(
    "parts", [("أحمد", " attacks ", "Wolf"), ("أحمد", " → ", "علي", ": ", "24"), ("Hit: ", "דוד", ", ", "أبو علي")]
)
def test_the_parts_of_a_line_run_from_left_to_right(qapp, parts):
    layout = QTextLayout(text := in_reading_order("".join(parts)))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(text.index(part) + 1)[0] for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize("text", ["Niccolò hits 山賊.", "هذا باب. هذا بيت."])
def test_other_text_and_a_whole_note_in_arabic_get_no_marks(text):
    assert in_reading_order(text) == text


@pytest.mark.parametrize("draw", [draw_text, draw_wrapped])
def test_a_line_that_starts_with_the_name_is_painted_with_the_name_on_the_left(at_table, draw):
    at_table("Knight", "Bandit")

    def painted(text):
        image = QImage(300, 30, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            draw(painter, image.rect(), text, "white", sizes.font(15))
        return image.copy(0, 0, 20, 30)

    assert painted("أحمدأحمد attacks") == painted("أحمدأحمد defends")


@pytest.mark.parametrize("written", [as_plain_text, as_markdown])
def test_a_summary_has_marks_only_if_it_has_such_a_name(written):
    def summary(name):
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", name=name), example(FANATIC_BLOOD, "Bandit"))
        return written(build_report(table.start(9, 1).history, "en"))

    assert ("\u200eأحمد\u200e" in summary("أحمد"), "\u200e" in summary("Niccolò")) == (True, False)
