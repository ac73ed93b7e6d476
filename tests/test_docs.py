"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest
from msgspec.structs import fields

from core.games.registry import GAMES
from tests.program import kyusho

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    """Each command of its `console` blocks, with the lines under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _newline, shown = example.partition("\n")
            yield shlex.split(command), shown


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_in(page))], ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(page, tmp_path):
    for (program, *arguments), shown in examples_in(page):
        if program == "cat":
            (tmp_path / arguments[0]).write_text(shown, "utf-8")
        else:
            run = kyusho(*arguments, folder=tmp_path)
            assert (program, run.returncode) == ("kyusho", 0), run.stderr
            assert doctest.OutputChecker().check_output(shown, run.stdout, doctest.ELLIPSIS), run.stdout


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (path or page.name)
            assert target.exists(), f"{page.name}: {path}"
            assert not anchor or anchor in anchors_in(target), f"{page.name}: {anchor}"


@pytest.mark.parametrize("system", GAMES)
def test_a_games_page_lists_its_house_rules(system):
    table = (ROOT / "docs" / f"{system}.md").read_text("utf-8").partition("## House rules")[2]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == [
        each.name for each in fields(GAMES[system].house_rules_type)
    ]


def test_the_manual_shows_exactly_the_pictures_that_are_made():
    made = set(runpy.run_path(str(ROOT / "packaging" / "screenshots.py"))["SHOWN"])
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+)\.png", page.read_text("utf-8"))}
    assert made == shown == {each.stem for each in (ROOT / "docs" / "images").iterdir()}


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?]\(docs/(.*?)\)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in PAGES[1:])
