"""This module implements `kyusho roster`, which reads a roster file and prints its sheets as JSON."""

import sys
from argparse import Namespace

from core.base.codec import encode_for_people
from core.base.decoding import ENCODINGS
from core.base.errors import InputError
from core.base.i18n import _, listed
from core.base.ids import without_ids
from core.base.values import replace
from core.games.built_in_bodies import bodies_for
from core.games.registry import find_game
from core.model.sheets import Sheet
from core.roster.reading import RosterReader
from core.roster.result import Options, require_few_sheets
from core.session.names import copy_names, number_of, stem_of


def _copies(entries: list[tuple[Sheet, int]]) -> list[Sheet]:
    """Return one sheet for each copy that a roster asks for, with the names numbered as a fight would number them."""
    require_few_sheets(sum(count for _sheet, count in entries))
    copies: dict[str, Sheet] = {}
    # This maps each name without its number to the highest numbered name so far, to avoid searching thousands.
    highest: dict[str, str] = {}
    for sheet, count in entries:
        stem = stem_of(sheet.name)
        namesakes = [name for name in (sheet.name, stem, highest.get(stem)) if name and name in copies]
        names = copy_names(sheet.name, count, (), namesakes)
        copies |= {name: replace(sheet, name=name) for name in names}
        highest[stem] = max(*namesakes, *names, stem, key=lambda name: number_of(name) or 0)
    return list(copies.values())


def print_roster(arguments: Namespace) -> None:
    game = find_game(arguments.system)
    advice = _("For another encoding, give --encoding with one of: {choices}.").format(
        choices=listed(ENCODINGS.values())
    )
    reader = RosterReader(game, bodies_for(game), Options(encoding=arguments.encoding), advice)
    try:
        roster = reader.read_file(arguments.file)
        sheets = _copies(roster.entries)
    except InputError as error:
        raise InputError(str(error), str(arguments.file)) from error
    for warning in roster.warnings:
        print("kyusho:", *warning.split(), file=sys.stderr)
    sys.stdout.buffer.write(encode_for_people([without_ids(sheet.by_name()) for sheet in sheets]) + b"\n")
