"""Brings the translations' .po files in line with the source: new messages are added, and old ones dropped."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

import assets
from core.games.registry import GAMES
from core.simulation.samples import sample_words

ROOT = Path(__file__).resolve().parent.parent


def _calls(source: Path) -> Iterator[tuple[str, list[str]]]:
    """Babel's own extractor does not look inside f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            texts = [each.value for each in node.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]
            yield node.func.id, texts


def messages_in_source() -> Catalog:
    catalog = Catalog()
    for source in sorted([*ROOT.glob("core/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        for call in _calls(source):
            match call:
                case "_", [message]:
                    catalog.add(message)
                case "ngettext", [singular, plural]:
                    catalog.add((singular, plural))
                case "pgettext", [context, message]:
                    catalog.add(message, context=context)
    for game in GAMES.values():
        for word in sample_words(game):
            catalog.add(word, context="example")
    return catalog


def main() -> None:
    for path in assets.ROOT.glob("locale/*/*/*.po"):
        with path.open("rb") as file:
            catalog = read_po(file)
        catalog.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=120, no_location=True, ignore_obsolete=True, sort_output=True)


if __name__ == "__main__":
    main()
