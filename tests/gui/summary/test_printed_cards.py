"""The cards on paper, as `kyusho cards` makes them."""

import re
import shutil
import subprocess

import pytest

from core.model.bodies import BodyPlan, Location
from core.session.commands.setup import SaveBody
from core.storage.session_file import SessionFile
from tests.gui.summary.test_summary import needs_poppler
from tests.program import kyusho
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example, played_sample


def saved(history, folder):
    SessionFile.create(folder / "evening.kyusho", history).close()
    return folder / "evening.kyusho"


def printed(history, folder, *options):
    """Return the text of each page. Only what lies on the paper is read."""
    result = kyusho("cards", saved(history, folder), "-o", folder / "cards.pdf", *options)
    assert result.returncode == 0, result.stderr
    return subprocess.check_output(["pdftotext", "-raw", folder / "cards.pdf", "-"], encoding="utf-8").split("\f")[:-1]


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "it", "ja"])
def test_two_cards_go_on_a_page_with_no_title_above_them(tmp_path, language, paper):
    history = played_sample(FANATIC_BLOOD, 0)
    pages = printed(history, tmp_path, "--lang", language, "--paper", paper)
    assert [re.findall("Knight|Archer|Mage|Priest", page) for page in pages] == [
        ["Knight", "Archer"],
        ["Mage", "Priest"],
    ]
    assert pages[0].startswith("Knight")


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_long_sheet_goes_on_to_further_cards_with_every_word_inside_a_frame(tmp_path, paper):
    words = iter(f"w{number}x" for number in range(10_000))
    skills = [
        {"name": next(words), "uses": uses, "text": " ".join(next(words) for _ in range(600 if uses == 7 else 4))}
        for uses in range(1, 41)
    ]
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", skills=skills), example(FANATIC_BLOOD, "Mage"))
    text = "".join(printed(table.history, tmp_path, "--paper", paper))
    assert re.findall(r"w\d+x", text) == " ".join(f"{each['name']} {each['text']}" for each in skills).split()
    numbers = re.findall(r"Card ?(\d+) ?of ?(\d+)", text)
    assert numbers == [(str(number), str(len(numbers))) for number in range(1, max(len(numbers), 3) + 1)]

    boxes = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "cards.pdf", "-"], encoding="utf-8")
    found = re.findall(r'yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">(w\d+x|Knight|Page)<', boxes)
    first, second = sorted({round(float(top)) for top, _right, _bottom, word in found if word == "Knight"})
    edge = max(float(right) for _top, right, _bottom, word in found)
    for top, _right, bottom, word in found:
        # A card's frame ends a little above the next card's name.
        assert (
            word[0] != "w" or (float(top) - first) % (second - first) + float(bottom) - float(top) < second - first - 20
        )
    assert edge < float(re.search(r'page width="([\d.]+)', boxes)[1]) - 48


@needs_poppler
def test_a_body_without_a_drawing_is_listed(tmp_path):
    table = Table(COMBATTIMENTI)
    table.do(SaveBody(BodyPlan(id="cloud", name="Cloud", locations=(Location(id="core", name="Eye"),))))
    table.add({"name": "Nimbus", "body": "cloud", "resistance": {"core": 77}})
    assert re.search(r"Eye\s*resistance\s*77", printed(table.history, tmp_path)[0])


@needs_poppler
@pytest.mark.parametrize(("options", "has_secrets"), [((), False), (("--gm",), True)])
def test_only_the_gms_cards_have_the_prepared_fights(tmp_path, options, has_secrets):
    ogre = example(FANATIC_BLOOD, "Ogre", notes="Bribable", alias="Beggar")
    pages = printed(Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), ogre).history, tmp_path, *options)
    assert [word in "".join(pages) for word in ("Ogre", "Bribable", "Beggar")] == [has_secrets] * 3
    assert [page.split()[0] for page in pages] == ["Knight", "Fight"][: 1 + has_secrets]


@pytest.mark.parametrize(
    ("sheet", "session", "output", "cause"),
    [
        ("Knight", "evening.kyusho", "cards.html", "must end in .pdf"),
        ("Ogre", "evening.kyusho", "cards.pdf", "nobody in it"),
        ("Knight", "evening.pdf", "./evening.pdf", "the session itself"),
        ("Knight", "evening.kyusho", "nowhere/cards.pdf", "no such file or folder"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(tmp_path, sheet, session, output, cause):
    def files():
        return {each: each.read_bytes() for each in tmp_path.iterdir() if each.is_file()}

    shutil.move(saved(Table(FANATIC_BLOOD, example(FANATIC_BLOOD, sheet)).history, tmp_path), tmp_path / session)
    before = files()
    result = kyusho("cards", session, "-o", output, folder=tmp_path)
    assert (result.returncode, cause in result.stderr, files()) == (2, True, before)
