"""Brings the translations' .po files in line with the source: new messages are added, and old ones dropped."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import assets
from core.samples import sample_words
from core.session.registry import GAMES

ROOT = Path(__file__).resolve().parent.parent


def messages_in_source() -> Catalog:
    catalog = Catalog()
    for package in ("core", "gui"):
        for _file, _line, message, _comments, context in extract_from_dir(ROOT / package):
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
            write_po(file, catalog, width=120, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    main()
